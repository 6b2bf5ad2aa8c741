"""Reads one `describe`: finds where it ends, tells its kind, and reads nodes, quotas and workloads."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial

from podlife_kit.common.patterns import regex
from podlife_kit.core.kube.kinds import KINDS
from podlife_kit.core.kube.schema import Condition, NodeInfo, Quantity, Reference, Rolling, Selector, Strategy, Taint
from podlife_kit.core.readers.text import (
    commands,
    describe_fields,
    describe_pod,
    event_rows,
    event_tables,
    headers,
    pod_rows,
    tables,
)
from podlife_kit.core.readers.text.blocks import Block, PrintedObject
from podlife_kit.core.readers.text.describe_fields import QUOTA_TABLE, Field
from podlife_kit.core.readers.text.lines import Line
from podlife_kit.core.readers.text.names import MASKED_NAME, NAME, NAMESPACE
from podlife_kit.core.readers.text.times import CLOCK_READING, DATE, parse_age, parse_date

# The first entry with a key that is present names the kind.
_SIGNS = (
    ("ResourceQuota", {QUOTA_TABLE}),
    ("PodDisruptionBudget", {"Allowed disruptions"}),
    ("Node", {"Roles", "Taints", "Unschedulable", "Allocatable", "System Info"}),
    ("DeploymentConfig", {"Latest Version"}),
    ("Build", {"Build Config", "BuildConfig", "Build Pod"}),
    ("Deployment", {"StrategyType", "RollingUpdateStrategy", "NewReplicaSet"}),
    ("DaemonSet", {"Desired Number of Nodes Scheduled"}),
    ("CronJob", {"Schedule"}),
    ("Job", {"Parallelism", "Completions"}),
    ("StatefulSet", {"Update Strategy", "Volume Claims"}),
    ("ReplicaSet", {"Replicas"}),
    ("Pod", {"Node", "Start Time", "QoS Class", "Restart Count", "State", "Last State", "Termination Grace Period"}),
)
_NODE_CONDITION = regex(
    rf"(?<!\S)(\w{{1,60}}+)\s+(True|False|Unknown)\s+({DATE})\s+({DATE})"
    r"(?:[ \t]+(\w+)(?:[ \t]+((?:(?!\s\w+\s+(?:True|False|Unknown)\s)[^\n]){1,400}))?)?"
)
_WORKLOAD_CONDITION = regex(r"(?<!\S)(\w{1,60}+)\s+(True|False|Unknown)(?:[ \t]+([A-Z]\w+))?")
_QUOTA_ROW = regex(r"(?<!\S)([a-z][\w./-]{0,200}+)\s+(\d[\w.]{0,30})\s+(\d[\w.]{0,30})(?!\S)")
_QUOTA_ROWS = regex(rf"(?:[-─\s]*+{_QUOTA_ROW.pattern})++")


def read(lines: Sequence[Line], start: int, block: Block) -> int:
    """Adds the object and its events to the block, and returns the index of the first line after them."""
    end = _end_of(lines, start)
    found = describe_fields.fields(lines[start:end])
    by_key = describe_fields.first_of(found)
    value = {key: one.value for key, one in by_key.items()}
    kind = _kind(by_key, block.command.kind if block.command.verb == "describe" else None)
    name = re.match(MASKED_NAME, value["Name"]) if found and found[0].key == "Name" else None
    namespace = re.match(rf"{NAMESPACE}(?!\S)", value.get("Namespace", ""))
    seen = PrintedObject(
        kind or "", name[0] if name else None, lines[start].number, "describe", namespace and namespace[0]
    )
    if kind in KINDS and kind != "Event":
        _read_fields(found, by_key, seen)
        block.objects.append(seen)
    elif kind:
        block.unused_kinds.append(kind)
    if end < len(lines) and (lines[end].text.startswith("Events:") or _is_event(lines[end])):
        end = event_tables.read(lines, end + lines[end].text.startswith("Events:"), block, None)
        for event in block.events:
            event.kind, event.namespace, event.name = event.kind or kind, seen.namespace, event.name or seen.name
    return end


def _end_of(lines: Sequence[Line], start: int) -> int:
    section, margin = None, lines[start].indent + 2
    for index in range(start + 1, len(lines)):
        line = lines[index]
        key = describe_fields.key_of(line.text)
        if (
            line.is_fence
            or line.text.startswith("Events:")
            or (key == "Name" and describe_fields.opens_describe(lines, index))
        ):
            return index
        if key:
            section = key
        elif section == QUOTA_TABLE:
            if line.text and not (line.is_rule or line.is_filler or _QUOTA_ROW.match(line.text)):
                return index
        # A container's script may hold anything, but deeper down, if indentation has survived.
        elif line.text and section not in ("Command", "Args") and line.indent <= margin and _starts_other(line.text):
            return index
    return len(lines)


@lru_cache(1024)  # conditions and volumes are much the same in every pod
def _starts_other(text: str) -> bool:
    line = Line(0, text)
    if commands.is_prompt(text) or commands.parse(text) or re.fullmatch(CLOCK_READING, text):
        return True
    if text.startswith(("apiVersion:", '{"apiVersion"', '{"kind"')) or (text.isupper() and headers.parse(text)):
        return True
    if text in ("status:", "metadata:", "spec:") or tables.bare_row(line, commands.NO_COMMAND):
        return True
    return _is_event(line) or event_rows.parse(text, 0) is not None


def _is_event(line: Line) -> bool:
    header = headers.parse(line.text)
    is_header = header is not None and {"SOURCE", "MESSAGE"} <= {*header.columns} and not line.text.isupper()
    event = None if is_header else event_rows.parse(line.text, line.number)
    return is_header or (event is not None and event.name is None)


def _kind(by_key: dict[str, Field], asked_for: str | None) -> str | None:
    if "API Version" in by_key and "Kind" in by_key:  # a custom resource, whose fields may have any names
        return by_key["Kind"].value or None
    if "Conditions" in by_key and "LastHeartbeatTime" in by_key["Conditions"].text:
        return "Node"
    if "Capacity" in by_key and not {"Allocatable", "Roles", "Taints", "System Info"} & by_key.keys():
        return "PersistentVolumeClaim" if "Namespace" in by_key else "PersistentVolume"
    kind = next((kind for kind, keys in _SIGNS if keys & by_key.keys()), None)
    status = by_key["Status"].value if "Status" in by_key else ""
    if kind == "ReplicaSet":
        replicas = by_key["Replicas"].value
        if "|" in replicas:
            return "Deployment" if "updated" in replicas else "StatefulSet"
        is_old_style = "Labels" in by_key and "deployment-config" in by_key["Labels"].text
        return "ReplicationController" if asked_for == "ReplicationController" or is_old_style else kind
    is_pod = status.startswith("Terminating (") or (status and {"Containers", "Reason", "IP"} & by_key.keys())
    is_deployment = "Conditions" in by_key and re.search(r"Progressing\s+[TF]", by_key["Conditions"].text)
    return kind or asked_for or ("Pod" if is_pod else "Deployment" if is_deployment else None)


def _read_fields(found: list[Field], by_key: dict[str, Field], seen: PrintedObject) -> None:
    text = {key: one.text for key, one in by_key.items()}
    seen.metadata.labels = pod_rows.labels(text.get("Labels", ""))
    seen.metadata.creation_timestamp = parse_date(text.get("CreationTimestamp"))
    owner = text.get("Controlled By") or text.get("Controllers") or text.get("Created By") or ""
    if controller := re.match(rf"(\w+)/({NAME})", owner):
        seen.metadata.owner_references = [Reference(kind=controller[1], name=controller[2], controller=True)]
    if pairs := re.findall(r"(?<![^\s,])([\w./-]{1,317})=([\w.-]{0,63})", text.get("Selector", "")):
        seen.spec.selector = Selector(dict(pairs))
    if seen.kind == "Pod":
        describe_pod.read(found, seen)
    elif seen.kind == "Node":
        _read_node(text, seen)
    elif seen.kind == "ResourceQuota":
        table = _QUOTA_ROWS.match(text.get(QUOTA_TABLE, ""))  # a sentence may follow on the same line
        rows = _QUOTA_ROW.findall(table[0]) if table else []
        used: dict[str, Quantity] = {resource: amount for resource, amount, _ in rows}
        seen.status.used, seen.status.hard = used, {resource: amount for resource, _, amount in rows}
    elif seen.kind == "PersistentVolumeClaim":
        seen.status.phase = text.get("Status", "").partition(" ")[0].strip() or None
        seen.spec.storage_class_name = text.get("StorageClass", "").strip() or None
    elif seen.kind == "PodDisruptionBudget":
        status, counts = (
            seen.status,
            (_number(text, key) for key in ("Allowed disruptions", "Current", "Desired", "Total")),
        )
        status.disruptions_allowed, status.current_healthy, status.desired_healthy, status.expected_pods = counts
    else:
        seen.age = parse_age(by_key["Created"].value) if "Created" in by_key else None
        _read_workload(text, seen)


def _read_node(text: dict[str, str], seen: PrintedObject) -> None:
    seen.status.conditions = [
        Condition(name, status, reason or None, message.strip() or None, parse_date(changed), parse_date(heartbeat))
        for name, status, heartbeat, changed, reason, message in _NODE_CONDITION.findall("\n".join(text.values()))
    ] or None
    taints = re.findall(r"(?<![^\s,])([\w./-]{1,317}+)(?:=[\w.-]{0,63})?:((?:Prefer)?No\w+)", text.get("Taints", ""))
    seen.spec.taints = [Taint(key=key, effect=effect) for key, effect in taints] or None
    seen.spec.unschedulable = text.get("Unschedulable", "").startswith("true") or None
    if version := re.match(r"v\S+", text.get("Kubelet Version", "")):
        seen.status.node_info = NodeInfo(kubelet_version=version[0])
    # A living kubelet renews its lease every few seconds, which dates the describe better than any condition.
    seen.alive_at = parse_date(text.get("RenewTime"))


def _number(text: dict[str, str], key: str, word: str = "") -> int | None:
    stated = text.get(key, "")
    found = re.search(rf"(?<!\d)(\d{{1,9}}) (?:{word})", stated) if word else re.match(r"(\d{1,9})\b", stated)
    return int(found[1]) if found else None


def _read_workload(text: dict[str, str], seen: PrintedObject) -> None:
    spec, status, number = seen.spec, seen.status, partial(_number, text)
    status.updated_replicas = number("Replicas", "updated")
    status.updated_number_scheduled = number("Number of Nodes Scheduled with Up-to-date Pods")
    status.number_ready = number("Number of Nodes Scheduled with Available Pods")
    spec.replicas = number("Replicas") if seen.kind == "DeploymentConfig" else number("Replicas", "desired")
    status.replicas, status.ready_replicas = number("Replicas", "current|total"), number("Replicas", "available")
    status.desired_number_scheduled = number("Desired Number of Nodes Scheduled")
    status.current_number_scheduled = number("Current Number of Nodes Scheduled")
    spec.parallelism, spec.completions = number("Parallelism"), number("Completions")
    spec.suspend = text.get("Suspend", "").lower().startswith("true") or None
    running, wanted = number("Pods Status", "Running"), spec.replicas or status.desired_number_scheduled
    if running is not None and running < (wanted or 0) and status.ready_replicas is status.number_ready is None:
        status.ready_replicas = running  # at most; and where all run, that does not show them Ready
    if seen.kind == "Job":
        status.failed = number("Pods Statuses", "Failed")
        status.active, status.succeeded = (
            number("Pods Statuses", "Running|Active"),
            number("Pods Statuses", "Succeeded"),
        )
    if seen.kind == "Build" and (phase := re.match(r"(\w+)(?: \((.+)\))?", text.get("Status", ""))):
        status.phase, detail = phase.groups()
        status.reason, status.message = (None, detail) if " " in (detail or "") else (detail, None)
    conditions = _WORKLOAD_CONDITION.findall(text.get("Conditions", ""))
    status.conditions = [Condition(name, holds, reason or None) for name, holds, reason in conditions] or None
    stated = text.get("StrategyType") or text.get("Update Strategy") or text.get("Strategy") or ""
    limits = re.match(r"(\d{1,9}%?) max unavailable, (\d{1,9}%?) max surge", text.get("RollingUpdateStrategy", ""))
    style = re.match(r"Rolling\w*|Recreate|OnDelete", stated)
    if style or limits:
        amounts: list[Quantity] = [int(one) if one.isdecimal() else one for one in limits.groups()] if limits else []
        rolling = Rolling(amounts[0], amounts[1]) if amounts else Rolling(partition=number("Partition"))
        strategy = Strategy(type=style[0] if style else "RollingUpdate", rolling_update=rolling)
        spec.strategy, spec.update_strategy = (None, strategy) if seen.kind == "StatefulSet" else (strategy, None)
