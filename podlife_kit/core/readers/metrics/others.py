"""Nodes, workloads and budgets, as far as their metrics show them."""

from podlife_kit.core.kube.schema import (
    Condition,
    Metadata,
    NodeInfo,
    Object,
    Reference,
    Rolling,
    Spec,
    Status,
    Strategy,
    Taint,
)
from podlife_kit.core.readers.metrics.facts import Facts

# Older exporters give no reason, and newer ones only some.
_USUAL_REASONS = {("Progressing", "false"): "ProgressDeadlineExceeded", ("ReplicaFailure", "true"): "FailedCreate"}


def shaped(kind: str, facts: Facts) -> Object:
    return {"Node": _node, "PodDisruptionBudget": _budget}.get(kind, _workload)(facts)


def _node(facts: Facts) -> Object:
    taints = [Taint(key, effect, facts.since("spec_taint", key, effect)) for key, effect in facts.each("spec_taint")]
    return Object(
        metadata=Metadata(),
        spec=Spec(taints=taints, unschedulable=facts.flag("spec_unschedulable")),
        status=Status(conditions=_conditions(facts), node_info=NodeInfo(facts.said("info"))),
    )


def _budget(facts: Facts) -> Object:
    allowed = facts.number("status_pod_disruptions_allowed")
    since = facts.since("status_pod_disruptions_allowed") if allowed == 0 else None
    status = Status(
        conditions=[Condition("DisruptionAllowed", "False", last_transition_time=since)] if since else None,
        disruptions_allowed=allowed,
        current_healthy=facts.number("status_current_healthy"),
        desired_healthy=facts.number("status_desired_healthy"),
        expected_pods=facts.number("status_expected_pods"),
    )
    return Object(metadata=Metadata(), status=status)


def _workload(facts: Facts) -> Object:
    """No two kinds give one name two meanings, so this serves them all."""
    rolling = Rolling(*(facts.number(f"spec_strategy_rollingupdate_max_{what}") for what in ("unavailable", "surge")))
    replicas = facts.number("spec_replicas")
    return Object(
        metadata=Metadata(owner_references=owners(facts)),
        spec=Spec(
            replicas=facts.number("replicas") if replicas is None else replicas,
            completions=facts.number("spec_completions"),
            parallelism=facts.number("spec_parallelism"),
            paused=facts.flag("spec_paused"),
            suspend=facts.flag("spec_suspend"),
            strategy=None if rolling.max_unavailable is None else Strategy("RollingUpdate", rolling),
        ),
        status=Status(
            conditions=_conditions(facts) + _outcome(facts),
            replicas=facts.number("status_replicas"),
            ready_replicas=facts.number("status_replicas_ready"),
            number_ready=facts.number("status_number_ready"),
            desired_number_scheduled=facts.number("status_desired_number_scheduled"),
            current_number_scheduled=facts.number("status_current_number_scheduled"),
            updated_replicas=facts.number("status_replicas_updated"),
            updated_number_scheduled=facts.number("status_updated_number_scheduled"),
            current_revision=facts.said("status_current_revision"),
            update_revision=facts.said("status_update_revision"),
            last_successful_time=facts.time("status_last_successful_time"),
            active=facts.number("status_active"),
            succeeded=facts.number("status_succeeded"),
        ),
    )


def owners(facts: Facts) -> list[Reference]:
    return [
        Reference(kind=kind, name=name, controller=is_controller == "true")
        for kind, name, is_controller in facts.each("owner")
        if name not in ("", "<none>")
    ]


def _conditions(facts: Facts) -> list[Condition]:
    conditions = []
    for (type_,) in facts.each("status_condition"):
        status, reason = (facts.said("status_condition", type_, place=place) or "" for place in (0, 1))
        reason = _USUAL_REASONS.get((type_, status), "") if reason in ("", "Unknown") else reason
        since = facts.since("status_condition", type_)
        conditions.append(Condition(type_, status.capitalize(), reason or None, last_transition_time=since))
    return conditions


def _outcome(facts: Facts) -> list[Condition]:
    """Of a Job. One that had failed at first sight may have done so as early as it began."""
    reason = next((why for (why,) in facts.each("status_failed") if why and facts.flag("status_failed", why)), None)
    if reason or facts.flag("failed"):
        turned = facts.turned("status_failed", reason) if reason else facts.turned("failed")
        return [Condition("Failed", "True", reason, last_transition_time=turned or facts.time("status_start_time"))]
    done = Condition("Complete", "True", last_transition_time=facts.time("status_completion_time"))
    return [done] if facts.flag("complete") else []
