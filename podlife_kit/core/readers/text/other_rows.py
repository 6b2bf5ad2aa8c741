"""Rows of nodes, quotas and workloads."""

import re

from podlife_kit.common.patterns import regex
from podlife_kit.core.kube.kinds import WORKLOAD_KINDS
from podlife_kit.core.kube.schema import Condition, NodeInfo, Quantity
from podlife_kit.core.readers.text import pod_rows
from podlife_kit.core.readers.text.blocks import PrintedObject
from podlife_kit.core.readers.text.headers import Header
from podlife_kit.core.readers.text.names import MASKED_NAME, NAME, NAMESPACE, split_reference
from podlife_kit.core.readers.text.times import AGE, parse_age

_NODE = regex(
    rf"(?:nodes?/)?(?P<name>{MASKED_NAME})\s+(?P<status>Ready|NotReady|Unknown)(?P<marks>(?:,\w{{1,30}}){{0,3}})"
    rf"(?:\s+(?!{AGE}(?!\S))(?P<roles>\S{{1,200}}+))?(?:\s+(?P<age>{AGE}))?(?:\s+(?P<version>v\d\S{{0,60}}))?(?!\S)"
)
_USAGE = regex(r"(?<![^\s,])([a-z][\w./-]{0,200}+): (\d[\w.]{0,30})/(\d[\w.]{0,30})")
_QUOTA = regex(rf"(?:({NAMESPACE})\s+)??(?:resourcequotas?/)?({NAME})\s+(?:({AGE})\s+)?(?=[a-z][\w./-]*+: \d)")
_BUILD = regex(r"\s(New|Pending|Running|Complete|Failed|Error|Cancelled)(?: \((\w+)\))?(?!\S)")
# The columns of today's kubectl, for rows that lost their header.
_USUAL_COLUMNS = {
    "Deployment": ("READY", "UPTODATE", "AVAILABLE", "AGE"),
    "ReplicaSet": ("DESIRED", "CURRENT", "READY", "AGE"),
    "ReplicationController": ("DESIRED", "CURRENT", "READY", "AGE"),
    "StatefulSet": ("READY", "AGE"),
    "DaemonSet": ("DESIRED", "CURRENT", "READY", "UPTODATE", "AVAILABLE"),
    "DeploymentConfig": ("REVISION", "DESIRED", "CURRENT"),
    "Job": ("COMPLETIONS", "DURATION", "AGE"),
}


def node(text: str, line: int, is_expected: bool) -> PrintedObject | None:
    found = _NODE.match(text.replace("|", " ").strip())
    if not found or not (is_expected or (found["age"] and found["version"])):
        return None
    if found["status"] == "Unknown" and not found["version"]:
        return None
    row = PrintedObject("Node", found["name"], line, age=parse_age(found["age"]))
    row.printed.status = found["status"] + found["marks"]
    is_ready = found["status"] == "Ready"
    # The table prints NotReady both for a kubelet that says so and for one that says nothing.
    row.status.conditions = [Condition(type="Ready", status="True" if is_ready else "Unknown")]
    row.status.node_info = NodeInfo(kubelet_version=found["version"]) if found["version"] else None
    if re.search("master|control-plane", found["roles"] or found["marks"]):
        row.metadata.labels = {"node-role.kubernetes.io/control-plane": ""}
    row.spec.unschedulable = "SchedulingDisabled" in found["marks"] or None
    return row


def quota(text: str, line: int) -> PrintedObject | None:
    found, usage = _QUOTA.match(text), _USAGE.findall(text)
    if not found or not usage:
        return None
    row = PrintedObject("ResourceQuota", found[2], line, namespace=found[1])
    row.age = parse_age(found[3]) or parse_age(text.split()[-1])
    used: dict[str, Quantity] = {resource: amount for resource, amount, _ in usage}
    row.status.used, row.status.hard = used, {resource: amount for resource, _, amount in usage}
    return row


def budget_or_claim(text: str, line: int, kind: str, header: Header) -> PrintedObject | None:
    cells = header.cells(text)
    name, age = split_reference(cells.get("NAME", ""))[1], parse_age(text.split()[-1])
    row = PrintedObject(kind, name, line, namespace=cells.get("NAMESPACE"), age=parse_age(cells.get("AGE")) or age)
    if cells.get("STATUS") in ("Pending", "Bound", "Lost", "Terminating"):
        row.status.phase = cells["STATUS"]
        # A claim that is not bound has empty cells, which shift once the spacing is lost.
        row.spec.storage_class_name = cells.get("STORAGECLASS") if "AGE" in cells else None
    row.status.disruptions_allowed = _number(cells.get("ALLOWEDDISRUPTIONS"))
    return (
        row if re.fullmatch(NAME, name) and (row.status.phase or row.status.disruptions_allowed is not None) else None
    )


def workload(text: str, line: int, kind: str, header: Header) -> PrintedObject | None:
    cells = header.cells(text)
    stated, name = split_reference(cells.get("NAME", ""))
    kind = stated or kind
    if kind not in WORKLOAD_KINDS or not re.fullmatch(NAME, name):
        return None
    row = PrintedObject(
        kind, name, line, namespace=cells.get("NAMESPACE"), age=parse_age(cells.get("AGE", "").partition(" ")[0])
    )
    row.metadata.labels = pod_rows.labels(cells.get("LABELS", ""))
    spec, status = row.spec, row.status
    if kind == "Build":
        if not (phase := _BUILD.search(text)):
            return None
        status.phase, status.reason = phase.groups()
    elif kind in ("CronJob", "CatalogSource"):
        # Their schedules and display names hold spaces, so the cells before the age cannot be trusted.
        row.age = row.age or parse_age(text.split()[-1])
        spec.suspend = " True " in text or None
        return row if row.age else None
    elif kind == "Job":
        done = re.search(r"\s(\d{1,9})/(\d{1,9})(?: of (\d{1,9}))?", text)
        status.succeeded = int(done[1]) if done else _number(cells.get("SUCCESSFUL"))
        spec.completions = int(done[2]) if done else _number(cells.get("DESIRED"))
        # A Job that never started has no duration, which shifts its age one column left.
        row.age = row.age or parse_age(text.split()[-1])
        if outcome := re.search(r"\s(Complete|Failed|Suspended)\s", text):
            status.conditions, spec.suspend = [Condition(type=outcome[1], status="True")], outcome[1] == "Suspended"
        return row if status.succeeded is not None else None
    else:
        ready, _, wanted = cells.get("READY", "").partition("/")
        spec.replicas = _number(wanted or cells.get("DESIRED"))
        status.ready_replicas = _number(ready or cells.get("AVAILABLE"))
        status.replicas, status.updated_replicas = _number(cells.get("CURRENT")), _number(cells.get("UPTODATE"))
        if spec.replicas is None:
            return None
        available, are_all_ready = _number(cells.get("AVAILABLE")), (status.ready_replicas or 0) >= spec.replicas
        if are_all_ready and available is not None and available < spec.replicas:
            status.ready_replicas = None  # the counts disagree, so neither is proof
        if kind == "DaemonSet":
            status.desired_number_scheduled, status.current_number_scheduled = spec.replicas, status.replicas
            spec.replicas = status.replicas = None
    return row


def bare_workload(text: str, line: int, listed_kind: str | None) -> PrintedObject | None:
    """A workload's row without a header, known by its `kind/` prefix or by the command above it."""
    words = text.split()[:12]
    at = next((index for index, word in enumerate(words[:3]) if re.fullmatch(r"\d+(?:/\d+)?", word)), 0)
    kind = (split_reference(words[at - 1])[0] or listed_kind) if at else None
    if kind not in _USUAL_COLUMNS or not kind or not (kind == "DeploymentConfig" or any(map(parse_age, words[at:]))):
        return None
    columns = _USUAL_COLUMNS[kind]
    if kind == "Deployment" and "/" not in words[at]:
        columns = ("DESIRED", "CURRENT", *columns[1:])
    return workload(" ".join(words), line, kind, Header((*("NAMESPACE", "NAME")[-at:], *columns, "")))


def _number(cell: str | None) -> int | None:
    return int(cell) if cell and re.fullmatch(r"[0-9]{1,9}", cell) else None
