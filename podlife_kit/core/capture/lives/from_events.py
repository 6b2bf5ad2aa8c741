"""What events alone say of each pod's life."""

import polars as pl

from podlife_kit.core.capture.lives import identity
from podlife_kit.core.kube.reasons import (
    COMBINED,
    DELETED_WHILE_QUEUED,
    IS_REJECTION,
    PROBE_KILL,
    REJECTED_UNDER_PRESSURE,
)

_RESTART = r"will be restarted|re-created|FailedPostStartHook"


def summarize(events: pl.DataFrame, pods: pl.DataFrame) -> pl.LazyFrame:
    """One row for each pod that an event names. Columns are prefixed `event_`."""
    reason, message = pl.col("reason"), pl.col("message")

    def when(reasons: list[str], pattern: str, value: str = "first") -> pl.Expr:
        # Masking first keeps the pattern away from the great majority of messages.
        return pl.when(pl.when(reason.is_in(reasons)).then(message).str.contains(pattern)).then(value)

    def first(*reasons: str) -> pl.Expr:
        return pl.when(reason.is_in(reasons)).then("first")

    killing = pl.when(reason == "Killing").then(message)
    is_stop = ~killing.str.contains(f"{PROBE_KILL}|{_RESTART}")
    by_controller = pl.col("kind").ne_missing("Pod")
    evicted_by_taint = when(["TaintManagerEviction"], "^Marking for deletion")
    asked = first("PodDeleteRequested", "PodEvictionRequested")
    is_rejection = reason.is_in(_rejection_reasons(events)) | when(["Evicted"], REJECTED_UNDER_PRESSURE).is_not_null()
    marks = _with_repeats(events, pods).select(
        "pod_uid",
        "namespace",
        "pod",
        "source",
        "first",
        "last",
        node=pl.coalesce(pl.when(reason == "Scheduled").then(message).str.extract(r" to (\S+)$"), "host"),
        owner_kind=pl.when(by_controller).then("kind"),
        owner_name=pl.when(by_controller).then("name"),
        created=first(*identity.CREATIONS),
        queued=first("Scheduled", "FailedScheduling"),
        scheduled=first("Scheduled"),
        started=pl.when((reason == "Started") & ~pl.col("init")).then("first"),
        last_start=pl.when(reason == "Started").then("last"),
        stop=pl.when(is_stop).then("first"),
        last_stop=pl.when(is_stop).then("last"),
        deleted=pl.coalesce(
            first("SuccessfulDelete", "Preempted"),
            asked,
            evicted_by_taint,
            when(["FailedScheduling"], DELETED_WHILE_QUEUED),
        ),
        failed=pl.when(is_rejection | reason.is_in(["Evicted", "DeadlineExceeded"])).then("first"),
        rejection=pl.when(is_rejection).then(reason),
        gone=first("PodGone"),
        deleter=pl.coalesce(
            pl.when(reason == "SuccessfulDelete").then(pl.col("kind") + "/" + pl.col("name")),
            pl.when(evicted_by_taint.is_not_null()).then(pl.lit("the taint manager")),
            pl.when(reason == "Preempted").then(pl.lit("the scheduler")),
        ),
        asked=asked,
        asker=pl.when(asked.is_not_null()).then("actor"),
    )
    earliest = ("namespace", "pod", "source", "node", "owner_kind", "owner_name", "rejection", "deleter", "first")
    earliest_times = ("created", "queued", "scheduled", "started", "stop", "deleted", "failed")
    summary = marks.group_by("pod_uid").agg(
        pl.col(*earliest, *earliest_times).min(), pl.col("last", "last_start", "last_stop", "gone").max()
    )
    askers = marks.drop_nulls("asker").sort("asked").unique("pod_uid", keep="first").select("pod_uid", "asker")
    # A container that started again was not stopped for good.
    final_stop = pl.coalesce(
        pl.when((pl.col(stop) >= pl.col("last_start")).fill_null(True)).then(stop) for stop in ("stop", "last_stop")
    )
    summary = summary.join(askers, on="pod_uid", how="left").with_columns(stop=final_stop)
    return summary.select(pl.col("pod_uid").alias("uid"), pl.exclude("pod_uid").name.prefix("event_"))


def _rejection_reasons(events: pl.DataFrame) -> list[str]:
    reasons = events["reason"].unique()
    return reasons.filter(reasons.str.contains(IS_REJECTION)).to_list()


def _with_repeats(events: pl.DataFrame, pods: pl.DataFrame) -> pl.LazyFrame:
    """A StatefulSet's "create Pod db-0" is one event for all bearers of the name: its last time is the last one's."""
    # A combined event keeps the first time of its series, and names the latest pod.
    is_combined = (pl.col("kind") != "Pod") & pl.col("message").str.starts_with(COMBINED)
    about_pods = events.lazy().filter(pl.col("pod_uid").is_not_null())
    about_pods = about_pods.with_columns(first=pl.when(is_combined).then("last").otherwise("first"))
    repeats = (pl.col("kind") == "StatefulSet") & (pl.col("count") > 1) & pl.col("pod_uid").is_not_null()
    if not events.select(repeats.any()).item():
        return about_pods
    again = events.filter(repeats).with_columns(first="last")
    same_names = events.join(again, on=["namespace", "pod"], how="semi", nulls_equal=True)
    mentions = pl.concat([again, same_names]).select(
        "namespace", "pod", "reason", time="first", uid=pl.when(pl.col("kind") == "Pod").then("object_uid")
    )
    again = again.with_columns(pod_uid=identity.resolve(mentions, pods).head(again.height))
    return pl.concat([about_pods.with_columns(last=pl.when(repeats).then("first").otherwise("last")), again.lazy()])
