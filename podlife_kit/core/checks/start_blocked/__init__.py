"""Is a scheduled pod unable to start, for want of a sandbox, a volume, a device or its configuration?

It is if its latest set-up error has had no progress after it, or if it is still being created after `silent_s`.
"""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.start_blocked import wording
from podlife_kit.core.frames.pod_events import EVENT_COLUMNS, Events, from_a_sibling, with_events
from podlife_kit.core.frames.pod_states import container_states, pod_states
from podlife_kit.core.frames.window import clock_is_tight, is_recent
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.alerts import waiting_for, with_init
from podlife_kit.core.judge.deciding import decide, first_fitting
from podlife_kit.core.judge.declaration import Alert, CausedBy, Check, Figure
from podlife_kit.core.kube.reasons import (
    MISCONFIGURED,
)

_CAUSE_OF_REASON = {
    **dict.fromkeys(("FailedCreatePodSandBox", "FailedCreatePodContainer", "NetworkNotReady"), "sandbox"),
    **dict.fromkeys(("FailedMount", "FailedMapVolume"), "mount"),
    "FailedAttachVolume": "attach",
    "FailedPrepareDynamicResources": "device",
}
SET_UP = Events(
    list(_CAUSE_OF_REASON),
    vague="Unable to (?:attach or )?mount volumes.*(?:timed out|timeout expired|deadline exceeded)",
)
_OF_CONFIGURATION = (
    "(?:secret|configmap|couldn't find key|runAsNonRoot|subPath|environment|no command specified|cannot find volume)"
)
# An event says `Error: no command specified`, and a kubelet's log `no command specified (CreateContainerError)`.
CONFIGURATION = Events(
    ["Failed"],
    rf"(?i)^Error: .*{_OF_CONFIGURATION}|{_OF_CONFIGURATION}.*\(\w+Error\)$|CreateContainer(?:Config)?Error",
)
ATTACHED = Events(["SuccessfulAttachVolume"])
_OUT_OF_MEMORY = "OOM-killed"
_HOPELESS = f"runAsNonRoot|no command specified|no runtime for|{_OUT_OF_MEMORY}"

_IS_MISCONFIGURED = pl.col("waits").is_in(MISCONFIGURED).fill_null(False)
# The kubelet turns to the containers only once the sandbox and the volumes are in place.
_REACHED_CONTAINERS = pl.max_horizontal("last_pulling", "last_pulled", "last_created", "last_start")


def rows(capture: Capture, min_s: float = 60, recent_s: float = 900, silent_s: float = 900) -> pl.LazyFrame:
    # A running pod also reports FailedMount, when a Secret cannot be refreshed.
    may_not_have_started = ~pl.col("shows_states") & pl.col("started").is_null() & is_recent(capture, "last", recent_s)
    is_blocked = _IS_MISCONFIGURED | ((pl.col("is_starting") | may_not_have_started) & _error_is_last_word())
    is_silent = _is_silent()
    own_error = pl.coalesce(pl.when(_IS_MISCONFIGURED).then("wait_message"), "said")
    siblings_error = pl.when(_IS_MISCONFIGURED, own_error.is_null()).then(from_a_sibling("config_"))
    pods = _with_latest_error(capture).with_columns(
        start=pl.coalesce("first", "scheduled", "created"),
        end=pl.when(is_blocked | is_silent).then("until").otherwise("last"),
        said=pl.coalesce(own_error, siblings_error),
        is_borrowed=siblings_error.is_not_null(),
        how=pl.when(siblings_error.is_not_null()).then(pl.lit("inferred")).otherwise("how"),
        container=pl.when(_IS_MISCONFIGURED).then("wait_container"),
        waits_for_old_pod=_waits_for_old_pod(),
        noted=is_blocked | pl.col("count").is_not_null(),
        is_waiting=is_blocked | is_silent,
        errors="count",
    )
    is_deadlocked = pl.col("waits_for_old_pod") & (pl.col("serving") > 0)
    lasted = rules.has_lasted(capture, "start", min_s)
    pods = decide(
        pods,
        *rules.while_failing(
            capture,
            is_blocked,
            count="count",
            first="first",
            lasted=lasted,
            is_hopeless=pl.col("said").str.contains(_HOPELESS) | is_deadlocked,
        ),
        (is_silent & (seconds("until", "start") >= silent_s) & clock_is_tight(capture), True),
        (pl.col("is_starting") & (seconds("until", "start") < min_s), rules.TOO_YOUNG),
        (pl.col("is_starting"), "it is being created, and the data does not show what it waits for"),
        (pl.col("shows_states"), False),
        otherwise=rules.NOT_SHOWN,
    )
    return pods.with_columns(blocked_s=seconds("end", "start").clip(0), rank="errors").filter(rules.IS_JUDGED)


def _with_latest_error(capture: Capture) -> pl.LazyFrame:
    """Each pod with its events on set-up, or those on configuration if it has come that far, and their `cause`."""
    progress = ("last_pulling", "last_pulled", "last_created", "last_start")
    of_state = ("scheduled", "started", "has_run", "wait_message", "wait_container", "shows_containers")
    pods = pod_states(capture, *of_state, *progress, "event_reasons", "workload_kind", "owner_name").lazy()
    pods = pods.join(_memory_limits(capture), on="uid", how="left", maintain_order="left")
    for events, prefix in ((SET_UP, ""), (CONFIGURATION, "config_"), (ATTACHED, "attach_")):
        pods = with_events(pods, capture, events, prefix)
    config_failed_last = pl.col("config_count").is_not_null() & (pl.col("config_last") >= pl.col("last")).fill_null(
        True
    )
    is_config = _IS_MISCONFIGURED | config_failed_last
    by_reason = pl.col("event_reason").replace_strict(_CAUSE_OF_REASON, default="unknown")
    causes = {"oom": pl.col("said").str.contains(_OUT_OF_MEMORY), "config": is_config}
    return pods.with_columns(
        *(pl.when(is_config).then(f"config_{name}").otherwise(name).alias(name) for name in EVENT_COLUMNS),
        cause=pl.coalesce(first_fitting(causes), by_reason),
    )


def _memory_limits(capture: Capture) -> pl.LazyFrame:
    """A sandbox is set up under the sum of its containers' limits."""
    limited = container_states(capture).lazy().filter(pl.col("role") != "init").drop_nulls("memory_limit")
    return limited.group_by("uid").agg(pl.col("memory_limit").str.join(" + "))


def _waits_for_old_pod() -> pl.Expr:
    """In a rolling update the old pod keeps the volume until the new one is Ready, which then never happens."""
    is_rolling = pl.col("owner_name").filter("is_live").n_unique().over(WORKLOAD) > 1
    # Volume is already used by pod(s) web-5d9c7b-x7k2p
    holder = pl.col("said").str.extract(r"used by pod\(s\) ([\w.-]+)")
    holder_is_ours = holder.str.starts_with(pl.col("subject").str.strip_prefix("Deployment/") + "-")
    holder_is_older = holder_is_ours & ~holder.str.starts_with(pl.col("owner_name"))
    is_held = pl.col("said").str.contains("Multi-Attach") & (pl.col("workload_kind") == "Deployment")
    return (is_held & pl.coalesce(holder_is_older, is_rolling)).fill_null(False)


def _error_is_last_word() -> pl.Expr:
    was_attached = pl.when(cause="attach").then("attach_last")
    # The image is pulled again before each attempt at configuration, so only a start shows progress there.
    moved_on = (
        pl.when(cause="config").then("last_start").otherwise(pl.max_horizontal(_REACHED_CONTAINERS, was_attached))
    )
    return pl.col("count").is_not_null() & (moved_on < pl.col("last")).fill_null(True)


def _is_silent() -> pl.Expr:
    """It is being created, with neither an error nor any progress."""
    has_done_nothing = pl.col("count").is_null() & _REACHED_CONTAINERS.is_null() & ~pl.col("has_run")
    # A bare `Init:0/1` may as well be an init container that runs.
    shows_that_it_waits = pl.col("shows_containers") | pl.col("waits").is_not_null()
    return pl.col("is_live") & pl.col("is_starting") & has_done_nothing & shows_that_it_waits


CHECK = Check(
    name="start-blocked",
    rows=rows,
    clear="No pod is blocked from starting.",
    summary=wording.summary,
    passed="{who} had {cause} errors that no longer hold.[ {said}.]",
    explanation="As designed, the kubelet keeps trying, and the pod starts by itself once the cause is gone.",
    causes=wording.CAUSES,
    figures={"affected_pods": Figure("count", harm=True), "blocked_s": Figure("max"), "errors": Figure("sum")},
    claims=[SET_UP, CONFIGURATION],
    looks_for=_HOPELESS,
    cites="status.containerStatuses",
    caused_by=[CausedBy("node-lost"), CausedBy("node-lost", ["attach"], anywhere=True)],
    proof=proofs.all_have(proofs.HAS_STARTED, "started"),
    alert=Alert(
        f"""
        max by ($pod) (
          {with_init(waiting_for(MISCONFIGURED))} == 1
          or (
            {waiting_for(["ContainerCreating"])} == 1
            or kube_pod_init_container_status_waiting == 1 unless on ($pod) (
              kube_pod_init_container_status_waiting == 0
              or kube_pod_init_container_status_waiting_reason{{reason!~"PodInitializing|ContainerCreating"}} == 1
            )
          ) and on ($pod) time() - kube_pod_start_time >= $silent_s
        )
        """,
        "Pod {{ $labels.namespace }}/{{ $labels.pod }} cannot start.",
        lasting="min_s",
    ),
)
