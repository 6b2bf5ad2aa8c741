"""The fields of `describe pod`.

Node:          worker-1/192.0.2.1
Status:        Terminating (lasts 5m)
Containers:
  app:
    Ports:          8080/TCP (http), 9090/TCP
    State:          Waiting
      Reason:       CrashLoopBackOff
    Restart Count:  7
    Liveness:       http-get http://:8080/ delay=0s timeout=1s period=10s #success=1 #failure=3
Conditions:
  Type    Status
  Ready   False
Tolerations:   node.kubernetes.io/unreachable:NoExecute op=Exists for 300s
"""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from podlife_kit.core.kube.reasons import PHASES
from podlife_kit.core.kube.schema import (
    Condition,
    Container,
    ContainerPort,
    ContainerStatus,
    Gate,
    Probe,
    Resources,
    State,
    StateDetail,
    Taint,
    Template,
    TemplateContainer,
    TemplateMetadata,
    TemplateSpec,
)
from podlife_kit.core.readers.text.blocks import PrintedObject
from podlife_kit.core.readers.text.describe_fields import CONTAINER, Field, amounts, first_of
from podlife_kit.core.readers.text.names import MASKED_NAME
from podlife_kit.core.readers.text.pod_rows import labels
from podlife_kit.core.readers.text.times import parse_age, parse_date

Item = TypeVar("Item")

_SECTIONS = ("Init Containers", "Containers", "Ephemeral Containers")
_STATE_KEYS = ("State", "Last State", "Last Termination State")
_OF_CONTAINERS = (*_SECTIONS, CONTAINER, *_STATE_KEYS)
_LISTS = ("Conditions", "Readiness Gates", "Node-Selectors", "Tolerations")
_MOST_FIELDS = 100  # of one container; more are prose that was taken for fields
_AFTER_CONTAINERS = ("Conditions", "Volumes", "QoS Class", "Tolerations")
_CONDITION = re.compile(r"(?<!\S)([A-Za-z][\w./-]{0,200}+)\s+(True|False|Unknown)\b")
_GATE = re.compile(r"(?m)^(\S+)\s+(?:True|False|<none>)")
_TOLERATION = re.compile(r"(?<![^\s,])([\w./-]{1,317}+)(?:=\S{0,63}?)?:(No\w+)(?: op=\w+)?(?: for (\d{1,9})s)?")
_PORT = re.compile(r"(?<![^\s,])(\d{1,5})/(TCP|UDP|SCTP)(?: \(([\w-]{1,15})\))?")
_PROBE = re.compile(r"delay=(\d{1,9})s timeout=\d+s period=(\d{1,9})s #success=\d+ #failure=(\d{1,9})")


def read(found: Sequence[Field], pod: PrintedObject) -> None:
    # `Reason` and `Message` are the pod's own only before its containers, which have these keys too.
    head_end = next((at for at, one in enumerate(found) if one.key in _OF_CONTAINERS), len(found))
    value = {key: one.value for key, one in first_of(found[:head_end]).items()}
    anywhere = first_of(found)
    node = re.match(MASKED_NAME, value.get("Node", ""))
    pod.spec.node_name = node[0] if node and node[0] != "<none>" else None
    pod.status.start_time = parse_date(value.get("Start Time"))
    pod.status.reason, pod.status.message = _word(value.get("Reason")), value.get("Message") or None
    _read_lists({key: one.text for key, one in anywhere.items() if key in _LISTS}, pod)
    for section, own in _containers(found[head_end:]):
        _add_container(pod, section, own)
    _read_status(pod, value)
    pod.shows_deletion = "Status" in value
    pod.shows_spec = "Containers" in anywhere and bool(anywhere.keys() & _AFTER_CONTAINERS)


def template(found: Sequence[Field]) -> Template | None:
    """A workload's describe has a pod's labels and containers under `Pod Template:`."""
    start = next((at for at, one in enumerate(found) if one.key == "Pod Template"), None)
    if start is None:
        return None
    stated = first_of(found[start : start + 2]).get("Labels")
    main = (first_of(own) for section, own in _containers(found[start:]) if section == "Containers")
    containers = [Container(own[CONTAINER].value, ports=_ports(own)) for own in main if CONTAINER in own]
    metadata = TemplateMetadata(labels=labels(stated.text) if stated else None)
    return Template(metadata=metadata, spec=TemplateSpec([TemplateContainer(one.ports) for one in containers] or None))


def _read_lists(text: dict[str, str], pod: PrintedObject) -> None:
    conditions = _CONDITION.findall(text.get("Conditions", ""))
    pod.status.conditions = [Condition(type=name, status=status) for name, status in conditions] or None
    if "Readiness Gates" in text:
        pod.spec.readiness_gates = [Gate(name) for name in _GATE.findall(text["Readiness Gates"])]
    pod.spec.node_selector = labels(text.get("Node-Selectors", ""))
    pod.spec.tolerations = [
        Taint(key=key, effect=effect, toleration_seconds=int(seconds) if seconds else None)
        for key, effect, seconds in _TOLERATION.findall(text.get("Tolerations", ""))
    ] or None


def _read_status(pod: PrintedObject, value: dict[str, str]) -> None:
    status = value.get("Status", "")
    if not status.startswith("Terminating"):
        phase = _word(status)
        pod.status.phase = phase if phase in PHASES else None
        return
    pod.printed.deleting = True
    if grace := re.match(r"(\d{1,9})s", value.get("Termination Grace Period", "")):
        pod.metadata.deletion_grace_period_seconds = int(grace[1])
    if expires := re.search(r"\(expires (.+)", status):
        pod.metadata.deletion_timestamp = parse_date(expires[1])
    elif lasts := re.search(r"\(lasts ([^)]*)\)", status):
        # The age of the deadline, which is negative, and so invalid, until the grace period is over.
        pod.printed.within_grace = lasts[1] in ("<invalid>", "") or None
        pod.overdue = None if pod.printed.within_grace else parse_age(lasts[1])
    if any(one.state and one.state.running for one in pod.status.container_statuses or ()):
        pod.status.phase = "Running"


def _containers(found: Sequence[Field]) -> Iterator[tuple[str, list[Field]]]:
    """Each container's fields, with the section that lists it."""
    section, own = "Containers", list[Field]()
    for one in found:
        starts_next = one.key == CONTAINER or (one.key == "State" and any(held.key == "State" for held in own))
        if own and (starts_next or one.key in (*_SECTIONS, *_AFTER_CONTAINERS)):
            yield section, own
            own = []
        if one.key in (*_SECTIONS, *_AFTER_CONTAINERS):
            section = one.key
        elif section in _SECTIONS and len(own) < _MOST_FIELDS:
            own.append(one)
    if own:
        yield section, own


def _add_container(pod: PrintedObject, section: str, own: list[Field]) -> None:
    """A describe that lost its head may show a state and no name, and one that was cut a name and no state."""
    by_key = first_of(own)
    value = {key: one.value for key, one in by_key.items()}
    name, image = value.get(CONTAINER, ""), value.get("Image", "").partition(" ")[0] or None
    spec = _spec(Container(name, image, restart_policy=_word(value.get("Restart Policy"))), by_key)
    status = _status(ContainerStatus(name, image), own, value)
    specs, statuses = [spec] if name else [], [status] if status else []
    if section == "Init Containers":
        pod.spec.init_containers = _extended(pod.spec.init_containers, specs)
        pod.status.init_container_statuses = _extended(pod.status.init_container_statuses, statuses)
    elif section == "Containers":
        pod.spec.containers = _extended(pod.spec.containers, specs)
        pod.status.container_statuses = _extended(pod.status.container_statuses, statuses)


def _spec(spec: Container, by_key: dict[str, Field]) -> Container:
    spec.liveness_probe, spec.startup_probe = _probe(by_key.get("Liveness")), _probe(by_key.get("Startup"))
    spec.readiness_probe = _probe(by_key.get("Readiness"))
    spec.ports = _ports(by_key)
    requests, limits = (amounts(by_key[key].text) if key in by_key else None for key in ("Requests", "Limits"))
    spec.resources = Resources(requests, limits) if requests or limits else None
    return spec


def _status(status: ContainerStatus, own: list[Field], value: dict[str, str]) -> ContainerStatus | None:
    status.ready = {"True": True, "False": False}.get(_word(value.get("Ready")) or "")
    restarts = re.match(r"\d{1,9}", value.get("Restart Count", ""))
    status.restart_count = int(restarts[0]) if restarts else None
    status.state, status.last_state = _state(own, _STATE_KEYS[:1]), _state(own, _STATE_KEYS[1:])
    return status if status.state or status.last_state or restarts else None


def _extended(held: list[Item] | None, fresh: list[Item]) -> list[Item] | None:
    if held is None:
        return fresh or None
    held += fresh
    return held


def _state(own: list[Field], keys: tuple[str, ...]) -> State | None:
    start = next((at for at, one in enumerate(own) if one.key in keys), None)
    if start is None:
        return None
    value: dict[str, str] = {}
    for one in own[start + 1 :]:
        if one.key not in ("Reason", "Message", "Exit Code", "Signal", "Started", "Finished"):
            break
        value.setdefault(one.key, one.value)
    code = re.match(r"-?\d{1,10}", value.get("Exit Code", ""))
    detail = StateDetail(reason=_word(value.get("Reason")), exit_code=int(code[0]) if code else None)
    detail.started_at, detail.finished_at = parse_date(value.get("Started")), parse_date(value.get("Finished"))
    match _word(own[start].value):
        case "Running":
            return State(running=detail)
        case "Terminated":
            messages = (one.text for one in own[start : start + 3] if one.key == "Message")
            detail.message = next(messages, None) if detail.exit_code else None  # only a failure has last words
            return State(terminated=detail)
        case "Waiting":
            detail.message = value.get("Message")
            return State(waiting=detail)
    return None


def _ports(by_key: dict[str, Field]) -> list[ContainerPort] | None:
    found = by_key.get("Port") or by_key.get("Ports")
    ports = _PORT.findall(found.text) if found else []
    return [ContainerPort(name or None, int(number), protocol) for number, protocol, name in ports] or None


def _probe(found: Field | None) -> Probe | None:
    numbers = _PROBE.search(found.text) if found else None
    return Probe(*map(int, numbers.groups())) if numbers else None


def _word(text: str | None) -> str | None:
    found = re.match(r"[\w./-]+", text or "")
    return found[0] if found else None
