"""Of each pod's containers that have failed, the one that is worst off, and how it stands.

A snapshot catches a crash loop at any point of its round:

    running ──▶ exited ──▶ backing-off ──▶ running again ("between-crashes") ──▶ ...

The last is the hard case: a container that runs may have recovered, or may not have crashed yet.
"""

import polars as pl

from podlife_kit.core.capture.expressions import TIME, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_states import container_states, pod_states
from podlife_kit.core.judge.deciding import first_fitting
from podlife_kit.core.kube.reasons import CRASHING

LOOPING = ["backing-off", "exited", "between-crashes"]
STABLE_S = 600  # the kubelet forgets its back-off after a run this long
_SHORTEST_RECOVERY_S = 60  # a run shorter than this proves nothing, however short the last was
# Runs too long to back off are still a loop, if they have ended ten times, and once an hour or more.
_MANY_RESTARTS, _SLOWEST_LOOP_S = 10, 3600

_HAS_EXITED = pl.col("state").eq_missing("terminated")
_IS_BACKING_OFF = pl.col("reason").is_in(CRASHING)
_RESTARTS_OFTEN = pl.col("mean_run_s") <= _SLOWEST_LOOP_S


def worst_containers(capture: Capture) -> pl.LazyFrame:
    """One row for each pod that has one. `stage` is one of LOOPING, `undated` or `recovered`."""
    stages = {
        "backing-off": _IS_BACKING_OFF,
        "exited": _has_just_crashed(),
        "between-crashes": _is_in_quick_loop()
        | _is_in_slow_loop()
        | (_is_undated() & _RESTARTS_OFTEN & ~pl.col("ready")),
        "undated": _is_undated(),
    }
    return (
        _with_last_run(_failed_containers(capture))
        .with_columns(stage=first_fitting(stages, "recovered"))
        .sort(pl.col("stage").is_in(LOOPING), "restarts", "container")
        .unique("uid", keep="last")
        .select(
            *("uid", "container", "stage", "memory_limit", "exited", "last_run_s"),
            is_init=pl.col("role") == "init",
            own_restarts="restarts",
            exit_code=pl.when(_HAS_EXITED).then("exit_code").otherwise("last_exit_code"),
            exit_reason=pl.when(_HAS_EXITED).then("reason").otherwise("last_reason"),
            probe_budget_s=pl.min_horizontal("startup_budget_s", "liveness_budget_s"),
        )
    )


def _failed_containers(capture: Capture) -> pl.LazyFrame:
    pods = pod_states(capture, "accepted", "restart_policy").lazy()
    has_failed = (pl.col("restarts") > 0) | _IS_BACKING_OFF | (_HAS_EXITED & pl.col("exit_code").ne_missing(0))
    of_pod = pods.select(
        *("uid", "until", "restart_policy"),
        born=pl.coalesce("created", "accepted"),
        is_task=pl.col("role") == "task",
        pod_has_failed=pl.col("phase").eq_missing("Failed"),
    )
    containers = container_states(capture).lazy().filter(has_failed).join(of_pod, on="uid")
    return containers.join(_restarts_seen(capture), on=["uid", "container"], how="left", nulls_equal=True)


def _restarts_seen(capture: Capture) -> pl.LazyFrame:
    """When a watch, or a later listing, last saw a container's count rise. Rows of text have no other date for it."""
    if capture.pod_revisions.height == capture.pods.height:
        return pl.LazyFrame(schema={"uid": pl.String, "container": pl.String, "seen_restarting": TIME})
    times = capture.pod_revisions.lazy().select("uid", "revision", "at")
    counts = times.join(capture.tables["container_revisions"].lazy(), on="revision", maintain_order="left")
    rises = counts.filter(pl.col("restarts").diff().over("uid", "container") > 0)
    return rises.group_by("uid", pl.col("container").replace("", None)).agg(seen_restarting=pl.max("at"))


def _with_last_run(containers: pl.LazyFrame) -> pl.LazyFrame:
    exited = pl.coalesce(pl.when(_HAS_EXITED).then("finished"), "last_finished", "seen_restarting")
    this_run_s, earlier_run_s = seconds("finished", "started"), seconds("last_finished", "last_started")
    return containers.with_columns(
        exited=exited,
        last_run_s=pl.when(_HAS_EXITED).then(this_run_s).otherwise(earlier_run_s),
        mean_run_s=seconds("until", "born") / pl.col("restarts"),
        uptime_s=pl.when(state="running").then(seconds("until", pl.coalesce("started", exited))),
    )


def _has_just_crashed() -> pl.Expr:
    """It has exited after a short run, and the kubelet will start it again."""
    did_its_work = ((pl.col("role") == "init") | pl.col("is_task")) & pl.col("exit_code").eq_missing(0)
    # A row of text shows no restart policy. A task that failed at its first try has Never.
    failed_for_good = pl.col("is_task") & pl.col("pod_has_failed") & (pl.col("restarts") == 0)
    stays_down = did_its_work | pl.col("restart_policy").eq_missing("Never") | failed_for_good
    exited_lately = (seconds("until", "exited") < STABLE_S).fill_null(True)
    ran_briefly = (pl.col("last_run_s") < STABLE_S).fill_null(True)
    return _HAS_EXITED & ~stays_down & exited_lately & (ran_briefly | _RESTARTS_OFTEN)


def _is_in_quick_loop() -> pl.Expr:
    """Its last run was short, and this one has yet to outlast that twice over and be ready."""
    ran_briefly = pl.coalesce(pl.col("last_run_s") < STABLE_S, _RESTARTS_OFTEN | ~pl.col("ready"), True)
    proof_s = pl.max_horizontal(2 * pl.col("last_run_s"), _SHORTEST_RECOVERY_S)
    has_recovered = (pl.col("uptime_s") >= proof_s) & pl.col("ready")
    return ran_briefly & (pl.col("uptime_s") < STABLE_S) & ~has_recovered


def _is_in_slow_loop() -> pl.Expr:
    """It dies time after time, as with a leak, and this run is not yet twice as long as usual."""
    keeps_dying = _RESTARTS_OFTEN & (pl.col("restarts") >= _MANY_RESTARTS)
    last_run_fits = (pl.col("last_run_s") <= _SLOWEST_LOOP_S).fill_null(True)
    return keeps_dying & last_run_fits & (pl.col("uptime_s") < 2 * pl.coalesce("last_run_s", "mean_run_s"))


def _is_undated() -> pl.Expr:
    """It has restarted often, and nothing says when it last did, as in the RESTARTS column before kubectl 1.22."""
    is_suspicious = (_RESTARTS_OFTEN.fill_null(True) & (pl.col("restarts") > 2)) | (
        pl.col("restarts") >= _MANY_RESTARTS
    )
    return ~_HAS_EXITED & pl.col("uptime_s").is_null() & is_suspicious
