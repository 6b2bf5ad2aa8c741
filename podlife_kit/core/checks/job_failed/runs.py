"""How each workload's Jobs ended, and how their pods stand. A CronJob is one workload with many runs."""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, collected, seconds
from podlife_kit.core.capture.lives import owners
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_events import Events, events_like
from podlife_kit.core.frames.pod_states import container_states, pod_states
from podlife_kit.core.kube.reasons import JOB_FAILURES

ENDINGS = Events([*JOB_FAILURES, "Completed"])


def ended_runs(capture: Capture) -> pl.LazyFrame:
    """One row for each workload with a Job that has ended. It tells of the latest failure, if there is one."""
    has_failed = pl.col("failure").is_not_null()
    latest_success = pl.when(~has_failed).then("time").max().over("namespace", owners.family())
    is_unanswered = has_failed & (pl.col("time") > pl.col("latest_success")).fill_null(True)
    return (
        owners.with_top_owner(_endings(capture), capture.workloads)
        .lazy()
        .with_columns(latest_success=latest_success)
        .sort(has_failed, "time", "name")
        .group_by(WORKLOAD)
        .agg(
            pl.last("failure", "source", "line"),
            job=pl.last("name"),
            failed_at=pl.col("time").filter(has_failed).last(),
            failed_runs=is_unanswered.sum(),
            is_made_good=~is_unanswered.any(),
            has_ended=True,
        )
    )


def _endings(capture: Capture) -> pl.DataFrame:
    """One row for each Job that has ended, by its object or an event. `failure` is null for a success."""
    common = ("namespace", "name", "source", "line")
    # A row of `get jobs` may show only its COMPLETIONS.
    has_ended = pl.any_horizontal(pl.col("phase", "failure").is_not_null()) | (
        pl.col("succeeded") >= pl.col("completions")
    )
    stated = (
        capture.workloads.lazy()
        .filter(has_ended, kind="Job")
        .select(
            *common,
            time=pl.coalesce("ended", "created"),
            failure=pl.coalesce("failure", pl.when(phase="Failed").then("phase")),
        )
    )
    events = events_like(capture, ENDINGS).filter(kind="Job")
    reported = events.select(*common, time="last", failure=pl.col("reason").replace("Completed", None))
    gives_a_reason = pl.col("failure").ne_missing("Failed")
    latest = pl.concat([stated, reported]).sort("time", gives_a_reason).unique(["namespace", "name"], keep="last")
    return collected(latest.with_columns(owner_kind=pl.lit("Job"), owner_name="name"))


def job_pods(capture: Capture) -> pl.LazyFrame:
    """One row for each workload whose pods may be a Job's: those that failed, and those that are held open."""
    may_be_of_a_job = pl.coalesce("owner_kind", "workload_kind", pl.lit("Job")) == "Job"
    pods = pod_states(
        capture, "owner_kind", "workload_kind", "printed_status", "shows_containers", "failed_container"
    ).lazy()
    pods = pods.filter(may_be_of_a_job)

    is_task, is_failed, has_succeeded = (
        pl.col("role") == "task",
        pl.col("phase") == "Failed",
        pl.col("phase") == "Succeeded",
    )
    is_held = pl.col("is_live") & is_task & pl.col("holder").is_not_null() & pl.col("done").is_not_null()
    # For a pod of which one container has ended, newer kubectl prints NotReady, and older Running.
    status = pl.col("printed_status")
    looks_held = ((status == "NotReady") | ((status == "Running") & is_task)) & pl.col("is_ready").ne_missing(True)
    return (
        pods.join(_containers(capture, pods), on="uid", how="left")
        .sort("created", "name")
        .group_by(WORKLOAD)
        .agg(
            pl.col("done", "holder").filter(is_held).first(),
            pl.col("exit_code").filter(is_failed).last(),
            container=pl.col("failed_container").filter(is_failed).last(),
            pod_source=pl.last("source"),
            pods=pl.col("name").filter(is_failed).reverse(),
            held_pods=pl.col("name").filter(is_held),
            held_since=pl.col("done_at").filter(is_held).min(),
            held_s=seconds("until", "done_at").filter(is_held).max(),
            is_failing=is_failed.any() & ~has_succeeded.last(),
            has_succeeded=has_succeeded.any(),
            may_be_held=(pl.col("is_live") & looks_held & ~pl.col("shows_containers")).any(),
        )
    )


def _containers(capture: Capture, pods: pl.LazyFrame) -> pl.LazyFrame:
    """Of each pod, a container that is `done`, and a `holder` that runs on."""
    containers = container_states(capture).lazy().join(pods, on="uid", how="semi", maintain_order="left")
    return (
        containers.filter(role="main")
        .group_by("uid")
        .agg(
            pl.col("exit_code").filter(pl.col("exit_code") != 0).first(),
            done=pl.col("container").filter(pl.col("state") == "terminated").first(),
            done_at=pl.max("finished"),
            holder=pl.col("container").filter(pl.col("state") == "running").first(),
        )
    )
