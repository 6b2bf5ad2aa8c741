"""Decides for each workload whether its controller is still refused a pod that it wants."""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, collected, moment, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.quota_stall.rows import no_longer_short_of_room
from podlife_kit.core.frames.pod_events import Events, events_like
from podlife_kit.core.frames.quota import IS_QUOTA
from podlife_kit.core.frames.refusals import creations, demands, refusals_in
from podlife_kit.core.frames.window import clock_is_tight, is_recent
from podlife_kit.core.frames.workload_states import workload_states
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.kube.kinds import WORKLOAD_KINDS

# A controller that races with itself, or whose namespace is being deleted, is refused as a matter of course.
_ROUTINE = "already exists|being terminated|has been modified"
REFUSALS = Events(["FailedCreate", "FailedRetry", "CannotCreateBuildPod"], unless=_ROUTINE)

# What refusals say.
POLICY = r"PodSecurity|security context constraint|SecurityContext\.|pod ?security ?policy|ValidatingAdmissionPolicy"
LIMIT_RANGE = r"(?:maximum|minimum) \S+ usage per|limit to request ratio"
UNFIT_FOR_QUOTA = "failed quota: .*must specify|insufficient quota to"
NO_PRIORITY_CLASS = "no PriorityClass with name"
_NO_OWN_ACCOUNT = 'serviceaccount "(?:[^d]|d[^e])'  # not "default", which a new namespace gets within moments
# Waiting cures none of these.
HOPELESS = "(?i)" + "|".join(
    [POLICY, LIMIT_RANGE, UNFIT_FOR_QUOTA, NO_PRIORITY_CLASS, _NO_OWN_ACCOUNT, "denied the request", "is invalid"]
)

# A workload with no Ready pod need not wait for all of `min_s`, once it has been refused so often.
_AGAIN_AND_AGAIN, _SHARE_OF_MIN_S = 3, 1 / 4


def rows(capture: Capture, min_s: float = 60, recent_s: float = 3600) -> pl.LazyFrame:
    refused = _judged(capture, _refused_workloads(capture), min_s, recent_s)
    refused_first = pl.concat([refused, _without_refusals(capture)], how="diagonal")
    return refused_first.unique(WORKLOAD, keep="first", maintain_order=True)


def _without_refusals(capture: Capture) -> pl.LazyFrame:
    """A workload with no refusal is clear only if one would have shown, or it lacks no pod."""
    has_all_its_pods = (pl.coalesce("current", "ready") >= pl.col("replicas")) & pl.col("shows_counts")
    has_no_controller = (pl.col("workload_kind") == "Pod") | (pl.col("role") == "static")
    has_finished = pl.col("phase").is_in(["Complete", "Failed"])
    return decide(
        workload_states(capture, "current", "ready", "phase", "shows_counts"),
        (pl.col("shows_history") | has_all_its_pods | has_no_controller | has_finished, False),
        otherwise="refusals show in events, and no list of events was read",
    ).select(*WORKLOAD, "holds", "why")


def _refused_workloads(capture: Capture) -> pl.DataFrame:
    """One row for each, from events and ReplicaFailure conditions. The latest message speaks for it."""
    is_of_a_pod = pl.col("kind").is_in(WORKLOAD_KINDS).fill_null(True) | pl.col("message").str.contains('pods? "')
    events = collected(events_like(capture, REFUSALS).filter(is_of_a_pod))
    conditions = capture.workloads.filter(
        pl.col("reason").is_in(REFUSALS.reasons),
        pl.col("change").ne_missing("DELETED"),
        ~pl.col("message").str.contains(_ROUTINE).fill_null(False),
    )
    return collected(
        refusals_in(events, conditions, capture.workloads)
        .lazy()
        .sort(pl.col("message").is_not_null(), "last", "message", maintain_order=True)
        .group_by(WORKLOAD)
        .agg(
            pl.last("source", "line"),
            has_condition=~pl.all("is_event"),
            said=pl.last("message").str.replace(r"^.*(?:is forbidden|Error creating): ", ""),
            refusals=pl.sum("count").replace(0, None),
            start=pl.min("first"),
            last=pl.max("last"),
        )
    )


def _judged(capture: Capture, refused: pl.DataFrame, min_s: float, recent_s: float) -> pl.LazyFrame:
    now, got_pod = moment(capture.clock.now), pl.col("got_pod")
    # A condition is taken away when a pod is made. An event stays, so other things must tell whether it still holds.
    # A refusal and a creation within one second have no order, and then neither of these is true.
    was_answered = (got_pod > pl.col("last")).fill_null(False)
    is_last_word = (got_pod < pl.col("last")).fill_null(True) & is_recent(capture, "last", recent_s)
    is_over = ~pl.col("has_condition") & (was_answered | pl.col("wants_pod").eq_missing(False))
    goes_on = pl.col("has_condition") | pl.col("wants_pod") | is_last_word

    end = pl.when(is_over).then(pl.max_horizontal("last", "start")).otherwise(now)
    return decide(
        _with_context(capture, refused),
        (is_over | pl.col("has_room"), False),
        (goes_on & _counts(capture, min_s), True),
        (goes_on, rules.TOO_YOUNG),
        otherwise="it was refused, and the data does not show whether it still lacks a pod",
    ).select(
        *(*WORKLOAD, "holds", "why", "is_young", "start", "said", "refusals", "shows_status", "source", "line"),
        noted=~pl.col("said").str.contains(IS_QUOTA).fill_null(False),  # quota-stall tells of those that passed
        is_down=(pl.col("shows_status") | pl.col("pods_listed")) & (pl.col("serving") == 0),
        end=end,
        refused_s=pl.when(end > pl.col("start")).then(seconds(end, "start")),
        refused_workloads=1,
        quotas=pl.when(pl.col("said").is_null()).then("quotas"),
        is_repeated=pl.col("refusals") > 1,  # a table of events prints no counts
        webhook=pl.col("said").str.extract(r'webhook \\?"([^"\\]+)'),
    )


def _with_context(capture: Capture, refused: pl.DataFrame) -> pl.LazyFrame:
    contexts = (
        workload_states(capture).lazy().select(*WORKLOAD, "serving", "shows_status", "pods_listed"),
        demands(capture, refused).lazy().group_by(WORKLOAD).agg(pl.max("wants_pod")),
        creations(capture, refused).lazy().group_by(WORKLOAD).agg(got_pod=pl.max("time")),
        no_longer_short_of_room(capture).with_columns(has_room=True),
    )
    workloads = refused.lazy()
    for context in contexts:
        workloads = workloads.join(context, on=WORKLOAD, how="left", nulls_equal=True)
    return workloads.join(_quotas(capture, refused), on="namespace", how="left", nulls_equal=True)


def _quotas(capture: Capture, refused: pl.DataFrame) -> pl.LazyFrame:
    """Those of each namespace. Where a paste does not show a workload's namespace, any may be its own."""
    quotas = capture.quotas.lazy().filter(kind="ResourceQuota").select("name", own="namespace").unique()
    pairs = refused.lazy().select("namespace").unique().join(quotas, how="cross")
    alike = pairs.filter((pl.col("namespace") == pl.col("own")).fill_null(True))
    return alike.group_by("namespace").agg(quotas=pl.col("name").unique().sort())


def _counts(capture: Capture, min_s: float) -> pl.Expr:
    """It has lasted, for all that the data shows; or it leaves the workload with nothing; or waiting cannot cure it."""
    refused_s = seconds(moment(capture.clock.now), "start")
    has_lasted = (refused_s >= min_s).fill_null(True) | (not clock_is_tight(capture))
    repeats = (pl.col("refusals") >= _AGAIN_AND_AGAIN) & (refused_s >= min_s * _SHARE_OF_MIN_S)
    return has_lasted | (repeats & (pl.col("serving").fill_null(0) == 0)) | pl.col("said").str.contains(HOPELESS)
