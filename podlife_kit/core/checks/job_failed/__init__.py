"""Has a Job failed, or is its work done while another container keeps it open?"""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.job_failed import wording
from podlife_kit.core.checks.job_failed.runs import ENDINGS, ended_runs, job_pods
from podlife_kit.core.frames.window import has_all
from podlife_kit.core.frames.workload_states import workload_states
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import Alert, CausedBy, Check, Figure

_CAUSE_OF_REASON = {
    "BackoffLimitExceeded": "backoff-limit",
    "DeadlineExceeded": "deadline",
    "PodFailurePolicy": "policy",
}


def rows(capture: Capture, held_s: float = 300) -> pl.LazyFrame:
    workloads = (
        workload_states(capture, "suspended", "current", "failed", "last_success")
        .lazy()
        .rename({"source": "own_source", "line": "own_line"})
        .join(ended_runs(capture), on=WORKLOAD, how="full", coalesce=True, nulls_equal=True)
        .join(job_pods(capture), on=WORKLOAD, how="left", nulls_equal=True)
    )
    # A CronJob remembers its last success, though it has deleted that Job.
    is_made_good = pl.col("is_made_good") | (pl.col("last_success") > pl.col("failed_at")).fill_null(False)
    has_failed = pl.col("failure").is_not_null() & ~is_made_good
    is_held_open = pl.col("held_s") >= held_s

    is_job = pl.col("workload_kind").is_in(["Job", "CronJob"])
    has_no_pod = (pl.col("live_pods") == 0) & ~pl.col("has_succeeded").fill_null(False)
    has_unseen_pods = ~pl.col("shows_status") & ((pl.col("current") > 0) | ~pl.col("pods_listed"))
    workloads = decide(
        workloads,
        (pl.col("suspended"), False),
        (has_failed | is_held_open, True),
        (pl.col("held_s").is_not_null(), rules.TOO_YOUNG),
        (
            pl.col("is_failing") & is_job.fill_null(True),
            "its latest pods failed, and the data does not show the Job's end",
        ),
        (pl.col("may_be_held"), "one of its containers may have ended, and the data does not show them"),
        (pl.col("has_ended"), False),
        ((pl.col("workload_kind") == "Job") & has_no_pod, "it has neither a pod nor an end"),
        (is_job & has_unseen_pods, rules.NOT_SHOWN),
        (pl.col("shows_history") | has_all(capture, "Job"), False),
        otherwise="a Job that failed may leave no pod, and no list of Jobs or of events was read",
    )
    shows_the_job = (pl.col("workload_kind") == "Job") & pl.col("shows_status") & pl.col("own_source").is_not_null()
    by_reason = pl.col("failure").replace_strict(_CAUSE_OF_REASON, default="unknown")
    return workloads.with_columns(
        cause=pl.when(is_held_open & ~has_failed.fill_null(False)).then(pl.lit("held-open")).otherwise(by_reason),
        noted=pl.col("failure").is_not_null(),
        pods=pl.when(is_held_open).then("held_pods").otherwise("pods"),
        failed_pod=pl.col("pods").list.first(),
        start=pl.coalesce("failed_at", "held_since"),
        end=pl.when(is_held_open).then(capture.clock.now).otherwise("failed_at"),
        # It is the Job's status that is cited, though an event may have told of its end.
        source=pl.when(shows_the_job).then("own_source").otherwise(pl.coalesce("source", "pod_source")),
        line=pl.when(shows_the_job).then("own_line").otherwise("line"),
        failed_pods=pl.max_horizontal("failed", pl.col("pods").list.len().replace(0, None)),
    )


CHECK = Check(
    name="job-failed",
    rows=rows,
    judges="workload",
    clear="No Job has failed or is held open.",
    summary=wording.summary,
    passed="Job {job} failed[ {means}]. A later run made it good, or it is suspended.",
    explanation="As designed: a Job gives up at its limit, and nothing tries it again.",
    causes=wording.CAUSES,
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
