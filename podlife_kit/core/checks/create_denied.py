"""Is a controller refused the pods that it wants?"""

import polars as pl

from podlife_kit.core.capture import shown
from podlife_kit.core.capture.expressions import WORKLOAD, collected, seconds
from podlife_kit.core.capture.lives import owners
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks import quota_stall
from podlife_kit.core.checks.quota_waits import controller_states
from podlife_kit.core.frames import quota
from podlife_kit.core.frames.pod_events import Events, events_like
from podlife_kit.core.frames.window import clock_is_tight, is_recent
from podlife_kit.core.frames.workload_states import workload_states
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import Alert, Cause, Check, Figure
from podlife_kit.core.kube.kinds import WORKLOAD_KINDS
from podlife_kit.core.kube.schema import UNNAMED

_PASSING = "already exists|being terminated|has been modified"
REFUSALS = Events(["FailedCreate", "FailedRetry", "CannotCreateBuildPod"], unless=_PASSING)
_POLICY = r"PodSecurity|security context constraint|SecurityContext\.|pod ?security ?policy|ValidatingAdmissionPolicy"
_LIMITS = r"(?:maximum|minimum) \S+ usage per|limit to request ratio"
_UNSTATED, _NO_CLASS = "failed quota: .*must specify|insufficient quota to", "no PriorityClass with name"
# A new namespace gets its default account within moments.
_HOPELESS = (
    rf'(?i){_POLICY}|{_LIMITS}|{_UNSTATED}|{_NO_CLASS}|denied the request|is invalid|serviceaccount "(?:[^d]|d[^e])'
)
_OF_WORKLOADS = (
    "form",
    "workload",
    "change",
    "kind",
    "current",
    "ready",
    "phase",
    "reason",
    "message",
    "failing_since",
)


def rows(capture: Capture, min_s: float = 60, recent_s: float = 3600) -> pl.LazyFrame:
    has_all = pl.coalesce("current", "ready") >= pl.col("replicas")
    makes_no_pods = (
        pl.col("phase").is_in(["Complete", "Failed"])
        | (pl.col("workload_kind") == "Pod")
        | (pl.col("role") == "static")
    )
    workloads = decide(
        workload_states(capture, *_OF_WORKLOADS),
        (pl.col("shows_history") | makes_no_pods | (has_all & shown.IS_WHOLE), False),
        otherwise="refusals show in events, and no list of events was read",
    ).select(*WORKLOAD, "serving", "shows_status", "pods_listed", "holds", "why")
    refused = _refusals(capture)
    if refused.is_empty():
        return workloads
    facts = workloads.drop("holds", "why")
    judged = _judged(capture, refused, facts, min_s, recent_s)
    return pl.concat(
        [judged, workloads.join(judged, on=WORKLOAD, how="anti", nulls_equal=True)], how="diagonal_relaxed"
    )


def _refusals(capture: Capture) -> pl.DataFrame:
    """One row for each workload, from events and ReplicaFailure conditions."""
    is_of_pods = pl.col("kind").is_in(WORKLOAD_KINDS).fill_null(True) | pl.col("message").str.contains('pods? "')
    common = ("namespace", "kind", "name", "message", "source", "line")
    reported = events_like(capture, REFUSALS).filter(is_of_pods).select(*common, "count", "first", "last")
    stated = capture.workloads.lazy().filter(
        pl.col("reason").is_in(REFUSALS.reasons), pl.col("change").ne_missing("DELETED")
    )
    stated = stated.filter(~pl.col("message").str.contains(_PASSING).fill_null(False))
    each = collected(
        pl.concat([reported, stated.select(*common, first="failing_since", is_stated=True)], how="diagonal")
    )
    if each.is_empty():
        return each
    each = each.with_columns(
        owner_kind="kind",
        owner_name=pl.coalesce("name", quota.REFUSED_STEM, pl.lit(UNNAMED)),
    )
    return (
        owners.with_top_owner(each, capture.workloads)
        .sort(pl.col("message").is_not_null(), "last", "message")
        .group_by(WORKLOAD)
        .agg(
            pl.last("source", "line", "workload_kind"),
            pl.any("is_stated"),
            said=pl.last("message").str.replace(r"^.*(?:is forbidden|Error creating): ", ""),
            refusals=pl.sum("count").replace(0, None),
            start=pl.min("first"),
            last=pl.max("last"),
        )
    )


def _judged(
    capture: Capture, refused: pl.DataFrame, facts: pl.LazyFrame, min_s: float, recent_s: float
) -> pl.LazyFrame:
    wants = controller_states(capture, refused).lazy().group_by(WORKLOAD).agg(pl.max("wants_pod"))
    created = (
        quota.creations(capture.lives, capture.events, capture.workloads)
        .lazy()
        .group_by(WORKLOAD)
        .agg(got_pod=pl.max("time"))
    )
    workloads = refused.lazy()
    for context in (facts, wants, created, quota_stall.with_room(capture)):
        workloads = workloads.join(context, on=WORKLOAD, how="left", nulls_equal=True)
    was_answered = (pl.col("got_pod") > pl.col("last")).fill_null(False)
    is_over = ~pl.col("is_stated") & (was_answered | pl.col("wants_pod").eq_missing(False))
    # Refusals and creations within one second have no order.
    is_last_word = is_recent(capture, "last", recent_s) & (pl.col("got_pod") < pl.col("last")).fill_null(True)
    goes_on = pl.col("is_stated") | pl.col("wants_pod") | is_last_word
    now = pl.lit(capture.clock.now)
    is_down = (pl.col("shows_status") | pl.col("pods_listed")) & (pl.col("serving") == 0)
    repeats = (pl.col("refusals") >= 3) & (pl.col("serving").fill_null(0) == 0) & (seconds(now, "start") >= min_s / 4)
    lasted = (seconds(now, "start") >= min_s).fill_null(True) | (not clock_is_tight(capture))
    workloads = decide(
        workloads,
        (is_over | pl.col("has_room"), False),
        (goes_on & (lasted | repeats | pl.col("said").str.contains(_HOPELESS)), True),
        (goes_on, rules.TOO_YOUNG),
        otherwise="it was refused, and the data does not show whether it still lacks a pod",
    )
    end = pl.when(is_over).then(pl.max_horizontal("last", "start")).otherwise(now)
    return workloads.with_columns(
        noted=~pl.col("said").str.contains(quota.IS_QUOTA).fill_null(False),  # quota-stall tells of those that passed
        is_down=is_down,
        end=end,
        refused_s=pl.when(end > pl.col("start")).then(seconds(end, "start")),
        refused_workloads=1,
        is_repeated=pl.col("refusals") > 1,  # a table of events prints no counts
        webhook=pl.col("said").str.extract(r'webhook \\?"([^"\\]+)'),
    )


_RETRY = "Its controller tries again by itself, at most 17 min later."

CHECK = Check(
    name="create-denied",
    rows=rows,
    judges="workload",
    clear="No controller is being refused its pods.",
    summary="Its pods were refused[{is_repeated} {refusals:times}][ {means}][, starting {refused_s} ago].[ {said}.]",
    passed="Its pods were refused for a while[ {means}].[ {said}.]",
    explanation=f"As designed: a refused pod never exists, so no list of pods shows this. {_RETRY}",
    causes=[
        Cause(
            "quota",
            "by a quota that they do not fit",
            ["Give each container the requests, limits or priority class that the message names."],
            said=_UNSTATED,
        ),
        Cause(
            "quota",
            "by a full quota",
            [
                "See what holds it: `{kubectl} describe quota`. Ask for less, or raise it. Risk: that takes room "
                "from others."
            ],
            said=quota.IS_QUOTA,
        ),
        Cause(
            "webhook",
            "by the webhook {webhook}",
            ["Change the pod template as the webhook asks, or ask its owner for an exception."],
            said=r"webhook \S+ denied",
        ),
        Cause(
            "webhook",
            "since the webhook {webhook} cannot be called",
            [
                "Restore the pods, Service and certificate behind it. Find them with `kubectl get "
                "mutatingwebhookconfigurations,validatingwebhookconfigurations`. Risk of removing it instead: "
                "pods pass unchecked."
            ],
            said=r'webhook \\?"|call(?:ing)? (?:admission )?webhook',
        ),
        Cause(
            "policy",
            "by a LimitRange",
            ["Fit the requests and limits to it: `{kubectl} describe limitrange`."],
            said=_LIMITS,
        ),
        Cause(
            "policy",
            "by a security policy",
            [
                "Change the pod template as the message asks. Risk of relaxing the policy instead: it holds for "
                "other pods too."
            ],
            said=_POLICY,
        ),
        Cause(
            "service-account",
            "for want of their service account",
            ["Create that account, or correct serviceAccountName."],
            said="service ?account",
        ),
        Cause(
            "priority-class",
            "for want of their priority class",
            ["Create that class, or correct priorityClassName."],
            said=_NO_CLASS,
        ),
        Cause(
            "unknown", remedies=["Read the whole refusal: `{kubectl} get events --field-selector reason=FailedCreate`."]
        ),
    ],
    figures={"refused_workloads": Figure(harm=True), "refusals": Figure(grows=True), "refused_s": Figure()},
    needs=["Pod", "Event", "ReplicaSet"],
    claims=[REFUSALS],
    looks_for=_HOPELESS,
    cites="FailedCreate",
    proof=proofs.has_pods,
    notebook="rollout",
    alert=Alert(
        """
        max by (cluster, namespace, deployment) (
          kube_deployment_status_condition{condition="ReplicaFailure", status="true"}
        ) == 1
        """,
        "Deployment {{ $labels.namespace }}/{{ $labels.deployment }} is refused its pods.",
        lasting="min_s",
    ),
)
