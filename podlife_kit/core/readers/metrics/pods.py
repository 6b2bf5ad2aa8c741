"""A pod, as far as its metrics show it."""

from datetime import datetime

from podlife_kit.common.units import quantity
from podlife_kit.core.kube.schema import (
    Amounts,
    Condition,
    Container,
    ContainerStatus,
    Metadata,
    Object,
    Reference,
    Resources,
    Spec,
    State,
    StateDetail,
    Status,
    Taint,
)
from podlife_kit.core.readers.metrics.facts import Facts
from podlife_kit.core.readers.metrics.others import owners

# kube_pod_status_reason also reports the reasons of conditions.
_DISRUPTIONS, _GATED = ("PreemptionByScheduler", "TerminationByKubelet"), "SchedulingGated"
_TIMED = {"PodScheduled": "scheduled", "Initialized": "initialized", "ContainersReady": "container_ready"}

Starts = dict[tuple[str, int], datetime]  # of each container's runs, as earlier scrapes showed them


def pod(facts: Facts, starts: Starts) -> Object:
    reasons = [reason for (reason,) in facts.each("status_reason")]
    main, init = (_containers(facts, role, starts) for role in ("container", "init_container"))
    return Object(
        metadata=Metadata(
            deletion_timestamp=facts.time("deletion_timestamp"),
            owner_references=owners(facts) or _creator(facts),
        ),
        spec=Spec(
            # A pod without a node can bear the exporter's.
            node_name=None if facts.flag("status_unschedulable") else facts.said("info"),
            restart_policy=facts.said("restart_policy"),
            containers=[spec for spec, _ in main],
            init_containers=[spec for spec, _ in init],
            tolerations=_tolerations(facts),
        ),
        status=Status(
            phase=facts.said("status_phase"),
            reason=next((reason for reason in reasons if reason not in (*_DISRUPTIONS, _GATED)), None),
            start_time=facts.time("start_time"),
            conditions=_conditions(facts, reasons),
            container_statuses=[status for _, status in main],
            init_container_statuses=[status for _, status in init],
        ),
    )


def _creator(facts: Facts) -> list[Reference] | None:
    """kube_pod_info names the owner too, in `created_by_kind` and `created_by_name`."""
    kind, name = facts.said("info", place=1), facts.said("info", place=2)
    return None if name in (None, "<none>") else [Reference(kind=kind, name=name)]


def _tolerations(facts: Facts) -> list[Taint] | None:
    seconds, key = facts.said("tolerations") or "", facts.said("tolerations", place=1)
    return [Taint(key, toleration_seconds=int(seconds))] if seconds.isdecimal() else None


def _conditions(facts: Facts, reasons: list[str]) -> list[Condition]:
    conditions = [
        Condition(type_, "True", last_transition_time=time)
        for type_, step in _TIMED.items()
        if (time := facts.time(f"status_{step}_time"))
    ]
    if (is_ready := facts.flag("status_ready")) is not None:
        # One that was Ready at first sight has been so for an unknown time, which is not since that scrape.
        ready_since = facts.time("status_ready_time") or facts.turned("status_ready")
        since = ready_since if is_ready else facts.since("status_ready")
        conditions.append(Condition("Ready", str(is_ready), last_transition_time=since))
    if facts.flag("status_unschedulable") or _GATED in reasons:
        conditions.append(Condition("PodScheduled", "False", _GATED if _GATED in reasons else "Unschedulable"))
    return conditions + [
        Condition("DisruptionTarget", "True", reason, last_transition_time=facts.turned("status_reason", reason))
        for reason in reasons
        if reason in _DISRUPTIONS
    ]


def _containers(facts: Facts, role: str, starts: Starts) -> list[tuple[Container, ContainerStatus]]:
    containers = []
    for (name,) in facts.each(f"{role}_"):
        limit = facts.number(f"{role}_resource_limits", name)
        spec = Container(
            name,
            image=facts.said(f"{role}_info", name) or facts.said(f"{role}_info", name, place=1),
            restart_policy=facts.said(f"{role}_info", name, place=2),
            resources=Resources(limits=Amounts(memory=quantity(limit, "memory"))) if limit else None,
        )
        state, restarts = _state(facts, role, name, spec), facts.number(f"{role}_status_restarts_total", name)
        if restarts is not None and (started := facts.time(f"{role}_state_started", name)):
            starts[name, restarts] = started
        ended = StateDetail(
            reason=facts.said(f"{role}_status_last_terminated_reason", name),
            exit_code=facts.number(f"{role}_status_last_terminated_exitcode", name),
            finished_at=facts.time(f"{role}_status_last_terminated_timestamp", name),
        )
        has_ended = ended != StateDetail()
        if has_ended:
            # The count rises only when the next run starts.
            ended.started_at = starts.get((name, (restarts or 0) - (not state.waiting)))
        ready = facts.flag(f"{role}_status_ready", name)
        last_state = State(terminated=ended) if has_ended else None
        status = ContainerStatus(name, ready=ready, restart_count=restarts, state=state, last_state=last_state)
        containers.append((spec, status))
    return containers


def _state(facts: Facts, role: str, name: str, spec: Container) -> State:
    """Empty where the metrics that would tell have been dropped."""
    is_waiting, is_running = facts.flag(f"{role}_status_waiting", name), facts.flag(f"{role}_status_running", name)
    waits_for = facts.said(f"{role}_status_waiting_reason", name)
    if is_waiting or (waits_for and is_waiting is None):
        return State(waiting=StateDetail(waits_for))
    is_init = role != "container" and spec.restart_policy != "Always"
    has_ended = bool(facts.said(f"{role}_status_terminated_reason", name))
    if (is_waiting, is_running, has_ended) == (False, None, False):
        is_running = _must_be_running(facts, is_init) or None
    if is_running:
        return _running(facts, role, name, is_init)
    return _terminated(facts, role, name) if has_ended or (is_waiting, is_running) == (False, False) else State()


def _must_be_running(facts: Facts, is_init: bool) -> bool:
    """OpenShift drops the metric. A container that neither waits nor has ended runs, if the phase allows it."""
    phase = facts.said("status_phase")
    return phase == "Pending" or (phase == "Running" and not is_init)


def _running(facts: Facts, role: str, name: str, is_init: bool) -> State:
    # No metric dates an init container's run, so the scrape that first showed it does.
    started = facts.changed(f"{role}_status_", name) if is_init else facts.time(f"{role}_state_started", name)
    return State(running=StateDetail(started_at=started))


def _terminated(facts: Facts, role: str, name: str) -> State:
    reason = facts.said(f"{role}_status_terminated_reason", name)
    detail = StateDetail(
        reason,
        exit_code=0 if reason == "Completed" else None,  # that is what the word means
        started_at=facts.time(f"{role}_state_started", name),
        finished_at=facts.time("completion_time") if role == "container" else None,
    )
    return State(terminated=detail)
