"""Each change of a workload's pod template, and what it took to carry it out. docs/frames.md describes each column."""

import polars as pl

from podlife_kit.core.capture.changes.revisions import DIFFERENCES
from podlife_kit.core.capture.coverage import IS_WATCHED
from podlife_kit.core.capture.expressions import WORKLOAD, collected, moment, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.caching import once_per_capture
from podlife_kit.core.frames.over_time import pod_counts

_ROLLOUT = [*WORKLOAD, "revision"]
# OpenShift's operators note each input's hash in the template: operator.openshift.io/dep-NAMESPACE.NAME.configmap
_INPUT = r"^annotations operator\.openshift\.io/dep-[^.]+\.(?<name>\S+)\.(?<kind>configmap|secret)\b"


def rollouts(capture: Capture) -> pl.DataFrame:
    """One row for each revision but a workload's first: its trigger, length, pods replaced and lowest availability.

    It needs the ReplicaSets, ControllerRevisions or ReplicationControllers, with their templates.

    >>> from podlife_kit import load
    >>> rollouts(load("example:churn")).columns[:5]
    ['namespace', 'subject', 'revision', 'start', 'trigger']
    """
    begun = _begun(capture)
    ended = begun.join(_pods_of(begun, capture), on=_ROLLOUT, how="left", nulls_equal=True)
    # Of an older one, the pods have left no trace.
    is_in_history = (pl.col("start") >= moment(capture.history_start)) | (pl.col("pods_replaced") > 0)
    unfinished = pl.when(pl.col("next_start").is_null()).then(pl.lit("unfinished")).otherwise(pl.lit("superseded"))
    ended = ended.with_columns(
        pods_replaced=pl.when(is_in_history & pl.col("is_bounded")).then(pl.col("pods_replaced").fill_null(0)),
        end=pl.when(is_in_history & pl.col("is_complete") & (pl.col("how") == "observed")).then("end"),
        outcome=pl.when(is_in_history & pl.col("is_complete"))
        .then(pl.lit("complete"))
        .when(~pl.col("is_complete"))
        .then(unfinished),
    )
    return collected(
        ended.join(_lowest_available(ended, capture), on=_ROLLOUT, how="left", nulls_equal=True)
        .with_columns(length_s=seconds("end", "start").round(1))
        .select(
            *_ROLLOUT,
            "start",
            "trigger",
            "by",
            "note",
            "outcome",
            "end",
            "length_s",
            "pods_replaced",
            "lowest_available",
            "fields",
        )
        .sort(_ROLLOUT)
    )


@once_per_capture
def revision_names(capture: Capture) -> pl.DataFrame:
    """For each rollout, the `name` of the object that holds its template, and that of the `previous` one."""
    subject = pl.format("{}/{}", "owner_kind", "owner_name")
    named = capture.tables[DIFFERENCES].select(
        "namespace", "name", "previous", "is_whole", subject=subject, revision="number"
    )
    return named.unique(maintain_order=True)


def _begun(capture: Capture) -> pl.LazyFrame:
    field, is_last = pl.col("field"), pl.col("revision") == pl.max("revision").over(WORKLOAD)
    found = field.str.extract_groups(_INPUT).struct
    named_input = found["kind"].replace({"configmap": "ConfigMap", "secret": "Secret"}) + "/" + found["name"]
    changes = capture.changes.lazy().filter(what="template").rename({"object": "subject", "time": "start"})
    return (
        changes.group_by(_ROLLOUT)
        .agg(pl.first("start", "by", "note", "how"), fields=field.sort(), inputs=named_input.drop_nulls().sort())
        .with_columns(
            trigger=pl.when(pl.col("inputs").list.len() > 0).then("inputs").otherwise("fields").list.join(", ")
        )
        .join(revision_names(capture).lazy(), on=_ROLLOUT, nulls_equal=True)
        .sort(_ROLLOUT)
        .with_columns(next_start=pl.col("start").shift(-1).over(WORKLOAD))
        # A rollback may have no known time, and then neither it nor the rollout before it can be measured.
        .with_columns(is_bounded=pl.col("start").is_not_null() & (pl.col("next_start").is_not_null() | is_last))
    )


def _pods_of(begun: pl.LazyFrame, capture: Capture) -> pl.LazyFrame:
    """A rollout is complete once the pods of other revisions are gone, and those that came for them are Ready."""
    lives = capture.lives.lazy().filter(pl.col("revision").is_not_null() | pl.col("only_in_events"))
    left = pl.coalesce("deletion_requested", "gone")
    lives = lives.select(*WORKLOAD, "first_seen", "ready", "gone", of="revision", left=left)
    until = pl.col("next_start").fill_null(moment(capture.clock.end) + pl.duration(seconds=1))
    start = pl.col("start").dt.truncate("1s")
    pods = begun.join(lives, on=WORKLOAD, nulls_equal=True).filter(
        pl.col("first_seen") < until, (pl.col("left") >= start).fill_null(True)
    )
    # A DaemonSet's pods bear only the hash at the end of their revision's name.
    is_new = pl.col("name").str.ends_with(pl.col("of")).fill_null(pl.col("first_seen") >= start)
    pods = pods.filter(is_new | (pl.col("first_seen") <= start))  # any other is the next rollout's
    is_replaced = ~is_new & (pl.col("left") < until).fill_null(False)
    last_gone = pl.coalesce("gone", "left").filter(is_replaced).max()
    is_successor = is_new & (pl.col("first_seen") <= last_gone + pl.duration(seconds=2)).fill_null(True)
    never_served = is_successor & pl.col("ready").is_null() & pl.col("left").is_null()
    return (
        pods.filter("is_bounded")
        .group_by(_ROLLOUT)
        .agg(
            pods_replaced=is_replaced.sum().cast(pl.Int64),
            is_complete=(is_new | is_replaced).all() & is_new.any() & ~never_served.any(),
            end=pl.max_horizontal(
                pl.col("left").filter(is_replaced).max(),
                pl.col("ready").filter(is_successor & (pl.col("ready") < until)).max(),
                pl.first("start"),
            ),
        )
    )


def _lowest_available(ended: pl.LazyFrame, capture: Capture) -> pl.LazyFrame:
    """Only a watch shows the readiness of pods that are gone."""
    watched_from = capture.coverage.filter(pl.col("kind") == "Pod", IS_WATCHED).select(pl.min("watched_from")).item()
    counts = pod_counts(capture).lazy().select(*WORKLOAD, "available", time="start", held_until="end")
    during = ended.filter(pl.col("start") >= moment(watched_from).dt.truncate("1s")).join(
        counts, on=WORKLOAD, nulls_equal=True
    )
    during = during.filter(
        (pl.col("held_until") > pl.col("start")).fill_null(True),
        (pl.col("time") <= pl.coalesce("end", "next_start")).fill_null(True),
    )
    return during.group_by(_ROLLOUT).agg(lowest_available=pl.min("available"))
