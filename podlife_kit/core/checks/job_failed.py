"""Has a Job failed, or is its work done while another container keeps it open?"""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, Row, collected, seconds
from podlife_kit.core.capture.lives import owners
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_events import Events, events_like
from podlife_kit.core.frames.pod_states import container_states, pod_states
from podlife_kit.core.frames.window import covers
from podlife_kit.core.frames.workload_states import workload_states
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import Alert, Cause, CausedBy, Check, Figure
from podlife_kit.core.kube.reasons import JOB_FAILURES

ENDINGS = Events([*JOB_FAILURES, "Completed"])
_CAUSES = {"BackoffLimitExceeded": "backoff-limit", "DeadlineExceeded": "deadline", "PodFailurePolicy": "policy"}
_OF_PODS = (
    "workload_kind",
    "workload",
    "owner_kind",
    "deadline",
    "finished",
    "watched",
    "printed_status",
    "shows_containers",
    "reason",
)
_OF_WORKLOADS = (
    "workload",
    "kind",
    "created",
    "current",
    "completions",
    "succeeded",
    "suspended",
    "phase",
    "reason",
    "failed",
    "ended",
    "last_success",
)


def rows(capture: Capture, held_s: float = 300) -> pl.LazyFrame:
    workloads = workload_states(capture, *_OF_WORKLOADS).lazy().drop("source", "line")
    workloads = workloads.join(_runs(capture), on=WORKLOAD, how="full", coalesce=True, nulls_equal=True)
    workloads = workloads.join(_pods(capture), on=WORKLOAD, how="left", nulls_equal=True)
    is_made_good = (pl.col("last_success") > pl.col("failed_at")).fill_null(False) | pl.col("is_made_good")
    has_failed, is_held = pl.col("failure").is_not_null() & ~is_made_good, pl.col("held_s") >= held_s
    is_job = pl.col("workload_kind").is_in(["Job", "CronJob"])
    would_show = pl.col("shows_history") | covers(capture, "Job") | covers(capture, "Job", "watched")
    workloads = decide(
        workloads,
        (pl.col("suspended"), False),
        (has_failed | is_held, True),
        (pl.col("held_s").is_not_null(), rules.TOO_YOUNG),
        (
            pl.col("is_failing") & is_job.fill_null(True),
            "its latest pods failed, and the data does not show the Job's end",
        ),
        (pl.col("may_be_held"), "one of its containers may have ended, and the data does not show them"),
        (pl.col("has_ended"), False),
        (
            (pl.col("workload_kind") == "Job") & (pl.col("live_pods") == 0) & ~pl.col("has_succeeded").fill_null(False),
            "it has neither a pod nor an end",
        ),
        (is_job & ~pl.col("shows_status") & ((pl.col("current") > 0) | ~pl.col("pods_listed")), rules.NOT_SHOWN),
        (would_show, False),
        otherwise="a Job that failed may leave no pod, and no list of Jobs or of events was read",
    )
    failure = pl.col("failure").replace_strict(_CAUSES, default="unknown")
    return workloads.with_columns(
        cause=pl.when(is_held & ~has_failed.fill_null(False)).then(pl.lit("held-open")).otherwise(failure),
        noted=pl.col("failure").is_not_null(),
        pods=pl.when(is_held).then("held_pods").otherwise("pods"),
        start=pl.coalesce("failed_at", "held_since"),
        end=pl.when(is_held).then(capture.clock.now).otherwise("failed_at"),
        source=pl.coalesce("source", "pod_source"),
        failed_pods=pl.max_horizontal("failed", pl.col("pods").list.len().replace(0, None)),
    )


def _runs(capture: Capture) -> pl.LazyFrame:
    """How the Jobs of each workload ended, by their objects and their events."""
    common = ("namespace", "name", "source", "line")
    stated = capture.workloads.lazy().filter(
        pl.col("kind") == "Job",
        pl.any_horizontal(pl.col("phase", "failure").is_not_null()) | (pl.col("succeeded") >= pl.col("completions")),
    )
    stated = stated.select(
        *common,
        time=pl.coalesce("ended", "created"),
        failure=pl.coalesce("failure", pl.when(phase="Failed").then("phase")),
    )
    reported = (
        events_like(capture, ENDINGS)
        .filter(kind="Job")
        .select(*common, time="last", failure=pl.col("reason").replace("Completed", None))
    )
    every = pl.concat([stated, reported]).with_columns(owner_kind=pl.lit("Job"), owner_name="name")
    latest = collected(
        every.sort("time", pl.col("failure").ne_missing("Failed")).unique(["namespace", "name"], keep="last")
    )
    ends = owners.with_top_owner(latest, capture.workloads).lazy()
    has_failed, succeeded = pl.col("failure").is_not_null(), pl.when(pl.col("failure").is_null()).then("time")
    is_open = has_failed & (pl.col("time") > pl.col("succeeded")).fill_null(True)
    return (
        ends.with_columns(succeeded=succeeded.max().over("namespace", owners.family()))
        .sort(has_failed, "time", "name")
        .group_by(WORKLOAD)
        .agg(
            pl.last("failure", "source", "line"),
            job=pl.last("name"),
            failed_at=pl.col("time").filter(has_failed).last(),
            failed_runs=is_open.sum(),
            is_made_good=~is_open.any(),
            has_ended=True,
        )
    )


def _pods(capture: Capture) -> pl.LazyFrame:
    has_exited, runs = pl.col("state") == "terminated", pl.col("state") == "running"
    of_jobs = (
        pod_states(capture, *_OF_PODS)
        .lazy()
        .filter(pl.col("owner_kind").fill_null(pl.col("workload_kind")).fill_null("Job") == "Job")
    )
    containers = (
        container_states(capture)
        .lazy()
        .join(of_jobs, on="uid", how="semi", maintain_order="left")
        .filter(role="main")
        .group_by("uid")
        .agg(
            pl.col("exit_code").filter(pl.col("exit_code") != 0).first(),
            done=pl.col("container").filter(has_exited).first(),
            done_at=pl.max("finished"),
            holder=pl.col("container").filter(runs).first(),
        )
    )
    is_failed = pl.col("phase") == "Failed"
    is_held = (
        pl.col("is_live") & (pl.col("role") == "task") & pl.col("holder").is_not_null() & pl.col("done").is_not_null()
    )
    # Older kubectl prints Running, and newer NotReady, for a pod of which one container has ended.
    is_partly_running = pl.col("printed_status").is_in(["Running", "NotReady"]) & pl.col("is_ready").ne_missing(True)
    is_partly_running &= ~pl.col("shows_containers") & (
        (pl.col("role") == "task") | (pl.col("printed_status") != "Running")
    )
    return (
        of_jobs.join(containers, on="uid", how="left")
        .sort("created", "name")
        .group_by(WORKLOAD)
        .agg(
            pl.col("done", "holder").filter(is_held).first(),
            pl.col("exit_code").filter(is_failed).last(),
            pod_source=pl.last("source"),
            pods=pl.col("name").filter(is_failed).reverse(),
            held_pods=pl.col("name").filter(is_held),
            held_since=pl.col("done_at").filter(is_held).min(),
            held_s=seconds("until", "done_at").filter(is_held).max(),
            is_failing=is_failed.any() & ~(pl.col("phase") == "Succeeded").last(),
            has_succeeded=(pl.col("phase") == "Succeeded").any(),
            may_be_held=(pl.col("is_live") & is_partly_running).any(),
        )
    )


def _summary(row: Row) -> str:
    if row["cause"] == "held-open":
        return "Container {done} of {who} ended {held_s} ago, and {holder} runs on and keeps the Job open."
    which = (
        "Its last {failed_runs} runs failed[, the latest {means}]"
        if row["failed_runs"] > 1
        else "Job {job} failed[ {means}]"
    )
    return which + "[, leaving {failed_pods:failed pod}].[ The last exit code was {exit_code}.]"


_LOGS = "[Read why: `{kubectl} logs {pods}`.]"
_AGAIN = "A failed Job never runs again; make a new one. Risk: its work may have been done in part."

CHECK = Check(
    name="job-failed",
    rows=rows,
    judges="workload",
    clear="No Job has failed or is held open.",
    summary=_summary,
    passed="Job {job} failed[ {means}]. A later run made it good, or it is suspended.",
    explanation="As designed: a Job gives up at its limit, and nothing tries it again.",
    causes=[
        Cause("backoff-limit", "at its back-off limit", [_LOGS, _AGAIN]),
        Cause(
            "deadline",
            "at its deadline",
            ["Find out what was slow, or raise activeDeadlineSeconds. Risk: a hang is noticed later.", _AGAIN],
            explanation="As designed: at activeDeadlineSeconds the Job's pods are deleted, and their logs with them.",
        ),
        Cause("policy", "by its podFailurePolicy", [_LOGS, _AGAIN]),
        Cause("unknown", remedies=["Read its conditions: `{kubectl} describe job {job}`."]),
        Cause(
            "held-open",
            remedies=[
                "If {holder} is only a helper, make it an init container with restartPolicy Always (Kubernetes 1.29 or "
                "later), or have the work stop it. Risk: it is then stopped as soon as the work ends."
            ],
            explanation="As designed: a pod ends only when all its ordinary containers have.",
        ),
    ],
    figures={
        "failed_runs": Figure(harm=True, grows=True),
        "failed_pods": Figure(),
        "exit_code": Figure(),
        "held_s": Figure(harm=True),
    },
    reads_columns=["workload_revisions.phase"],
    needs=["Job", "CronJob", "Pod"],
    claims=[ENDINGS],
    caused_by=[
        CausedBy(check) for check in ("create-denied", "image-pull", "unschedulable", "start-blocked", "init-stuck")
    ],
    proof=proofs.all_have(pl.col("phase") == "Succeeded", "succeeded"),
    notebook="rollout",
    alert=Alert(
        'max by (cluster, namespace, job_name) (kube_job_failed{condition="true"}) == 1',
        "Job {{ $labels.namespace }}/{{ $labels.job_name }} has failed.",
        misses=["held-open"],
    ),
)
