"""Quota refusals, and a quota's usage over time."""

import polars as pl

from podlife_kit.core.capture.lives import owners
from podlife_kit.core.capture.lives.identity import CREATIONS
from podlife_kit.core.kube.reasons import FINISHED_PHASES

_EXCEEDED = r"(?i)exceeded quota: ([\w.-]+)"
_OLD_FORM = r"(?i)limited to (\d{1,9}) pods"
_INCOMPLETE = r"(?i)failed quota: ([\w.-]+): must specify"
_GAVE_UP = r"(?i)stop retrying"
_UNCOVERED = r"(?i)insufficient quota to (?:match these scopes|consume)"
IS_QUOTA = "(?i)" + "|".join(one.removeprefix("(?i)") for one in (_EXCEEDED, _OLD_FORM, _INCOMPLETE, _UNCOVERED))
# Whose pod it is, where the refusal names no owner.
REFUSED_STEM = pl.col("message").str.extract(r'(?i)pods? "([^"]+?)(?:-[a-z0-9]{5}|-)?" is forbidden')
_USUAL_GRACE_S = 30


def refusals(events: pl.DataFrame, workloads: pl.DataFrame) -> pl.DataFrame:
    """One row for each event or condition in which a quota refuses a workload's pod."""
    is_failure = pl.col("reason").str.contains(r"(?i)fail|error|cannot")
    reported = events.filter(is_failure).select(
        "uid", "namespace", "kind", "name", "message", "count", "first", "last", "source", "line"
    )
    since = pl.coalesce("failing_since", "at")
    stated = workloads.drop_nulls("message").select(
        "uid",
        "namespace",
        "kind",
        "name",
        "message",
        count=pl.lit(1, pl.Int64),
        first=since,
        last=since,
        source="source",
        line="line",
    )
    is_quota = pl.col("message").str.contains(IS_QUOTA)
    # Quotas also refuse Services and claims, and a cloud's quota refuses machines.
    is_of_pod = pl.col("message").str.contains(r"(?i)\bpods?\b|^Error creating: insufficient")
    rows = pl.concat([reported.with_columns(is_event=True), stated.with_columns(is_event=False)]).filter(
        is_quota, is_of_pod
    )
    message = pl.col("message")
    rows = rows.with_columns(
        owner_kind="kind",
        owner_name=pl.coalesce("name", REFUSED_STEM),
        quota=pl.coalesce(message.str.extract(_EXCEEDED), message.str.extract(_INCOMPLETE)),
        requested=message.str.extract(r"requested: (\S+?),? used"),
        used=message.str.extract(r"used: (\S+?),? limited"),
        limited=message.str.extract(r"limited: (\S+)"),
        old_limit=message.str.extract(_OLD_FORM).cast(pl.Float64),
        incomplete=message.str.contains(f"{_INCOMPLETE}|{_UNCOVERED}"),
        uncovered=message.str.contains(_UNCOVERED),
        gave_up=message.str.contains(_GAVE_UP),
    ).drop_nulls("owner_name")
    rows = owners.with_top_owner(rows, workloads)
    # A condition repeats what the events say, and is needed only once they have expired.
    return rows.filter(pl.col("is_event") | ~pl.col("is_event").any().over("namespace", "subject"))


def holders(lives: pl.DataFrame) -> pl.DataFrame:
    """Lives with the span in which each counted against a quota on pods: `held_from` and `held_to`."""
    # With no sight of its end, a deleted pod is taken to have used up its grace period.
    assumed_end = pl.col("deletion_requested") + pl.duration(seconds=_USUAL_GRACE_S)
    deleted_end = pl.when(pl.col("seen_as") == "events").then(pl.coalesce(assumed_end, "gone")).otherwise("gone")
    is_done = pl.col("phase").is_in(FINISHED_PHASES)
    # A pod that is stuck Terminating stops counting one more grace period after its deadline.
    written_off = pl.col("deadline") + (pl.col("deadline") - pl.col("deletion_requested"))
    written_off = pl.when(written_off < pl.col("last_seen")).then(written_off)
    held_to = pl.min_horizontal(pl.coalesce("finished", pl.when(is_done).then("first_seen")), deleted_end, written_off)
    return lives.with_columns(held_from="first_seen", held_to=held_to).drop_nulls("held_from")


def creations(lives: pl.DataFrame, events: pl.DataFrame, workloads: pl.DataFrame) -> pl.DataFrame:
    """When each workload got a pod: (namespace, subject, time)."""
    reported = events.filter(pl.col("reason").is_in(CREATIONS), pl.col("kind") != "Pod").select(
        "namespace", owner_kind="kind", owner_name="name", time="last"
    )
    by_events = owners.with_top_owner(reported, workloads).select("namespace", "subject", "time")
    return pl.concat([lives.select("namespace", "subject", time="created"), by_events]).drop_nulls("time").unique()
