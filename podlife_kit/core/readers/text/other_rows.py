"""Rows of nodes, quotas, budgets, claims and workloads. Each function gives None for a text that is no such row."""

import re

from podlife_kit.core.kube.kinds import WORKLOAD_KINDS
from podlife_kit.core.kube.schema import Condition, NodeInfo, Quantity, selector_terms
from podlife_kit.core.readers.text import pod_rows
from podlife_kit.core.readers.text.blocks import PrintedObject
from podlife_kit.core.readers.text.headers import Header
from podlife_kit.core.readers.text.names import MASKED_NAME, NAME, NAMESPACE, split_reference
from podlife_kit.core.readers.text.times import AGE, parse_age

_NODE = re.compile(
    rf"(?:nodes?/)?(?P<name>{MASKED_NAME})\s+"  # n1
    r"(?P<status>Ready|NotReady|Unknown)(?P<marks>(?:,\w{1,30}){0,3})"  # Ready,SchedulingDisabled
    rf"(?:\s+(?!{AGE}(?!\S))(?P<roles>\S{{1,200}}+))?"  # worker; an old kubectl has no such column
    rf"(?:\s+(?P<age>{AGE}))?(?:\s+(?P<version>v\d\S{{0,60}}))?(?!\S)"  # 9d  v1.30.0
)
_USAGE = re.compile(r"(?<![^\s,])([a-z][\w./-]{0,200}+): (\d[\w.]{0,30})/(\d[\w.]{0,30})")  # limits.cpu: 1500m/2
# What stands before a quota's first usage: shop  compute  9d
_QUOTA = re.compile(rf"(?:({NAMESPACE})\s+)??(?:resourcequotas?/)?({NAME})\s+(?:({AGE})\s+)?(?=[a-z][\w./-]*+: \d)")
_BUILD_STATUS = re.compile(r"\s(New|Pending|Running|Complete|Failed|Error|Cancelled)(?: \((\w+)\))?(?!\S)")
_COMPLETIONS = re.compile(r"\s(\d{1,9})/(\d{1,9})(?: of (\d{1,9}))?")  # 2/5, or 0/1 of 3
_MOST_WORDS = 12  # the counts and the age of a workload are among its first words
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
    """Unless a header or a command says that it `is_expected`, the row must have an age and a version.

    >>> row = node("n1   Ready,SchedulingDisabled   worker   9d   v1.30.0", 1, is_expected=False)
    >>> row.name, row.spec.unschedulable, row.status.node_info.kubelet_version
    ('n1', True, 'v1.30.0')
    """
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
    """
    >>> row = quota("compute   9d   pods: 3/10   limits.cpu: 1500m/2", 1)
    >>> row.status.used, row.status.hard
    ({'pods': '3', 'limits.cpu': '1500m'}, {'pods': '10', 'limits.cpu': '2'})
    """
    found, usage = _QUOTA.match(text), _USAGE.findall(text)
    if not found or not usage:
        return None
    row = PrintedObject("ResourceQuota", found[2], line, namespace=found[1])
    row.age = parse_age(found[3]) or parse_age(text.split()[-1])
    used: dict[str, Quantity] = {resource: amount for resource, amount, _ in usage}
    row.status.used, row.status.hard = used, {resource: amount for resource, _, amount in usage}
    return row


def budget_or_claim(text: str, line: int, kind: str, header: Header) -> PrintedObject | None:
    """
    NAME   MIN AVAILABLE   MAX UNAVAILABLE   ALLOWED DISRUPTIONS   AGE
    web    2               N/A               0                     9d

    NAME   STATUS    VOLUME   CAPACITY   ACCESS MODES   STORAGECLASS   AGE
    data   Pending                                      fast           5m
    """
    cells = header.cells(text)
    name, age = split_reference(cells.get("NAME", ""))[1], parse_age(text.split()[-1])
    row = PrintedObject(kind, name, line, namespace=cells.get("NAMESPACE"), age=parse_age(cells.get("AGE")) or age)
    if cells.get("STATUS") in ("Pending", "Bound", "Lost", "Terminating"):
        row.status.phase = cells["STATUS"]
        # A claim that is not bound has empty cells, which shift once the spacing is lost.
        row.spec.storage_class_name = cells.get("STORAGECLASS") if "AGE" in cells else None
    row.status.disruptions_allowed = _number(cells.get("ALLOWEDDISRUPTIONS"))
    shows_state = row.status.phase or row.status.disruptions_allowed is not None
    return row if shows_state and re.fullmatch(NAME, name) else None


def workload(text: str, line: int, kind: str, header: Header) -> PrintedObject | None:
    """A row that names its own kind, as those of `get all` do, is of that kind.

    >>> row = workload("web   2/3   3   2   9d", 1, "Deployment", Header(("NAME", *_USUAL_COLUMNS["Deployment"])))
    >>> row.status.ready_replicas, row.spec.replicas
    (2, 3)
    """
    cells = header.cells(text)
    stated, name = split_reference(cells.get("NAME", ""))
    kind = stated or kind
    if kind not in WORKLOAD_KINDS or not re.fullmatch(NAME, name):
        return None
    age = parse_age(cells.get("AGE", "").partition(" ")[0])
    row = PrintedObject(kind, name, line, namespace=cells.get("NAMESPACE"), age=age)
    row.metadata.labels = pod_rows.labels(cells.get("LABELS", ""))
    if selector := pod_rows.labels(cells.get("SELECTOR", "")):
        row.spec.selector_terms = selector_terms(dict(selector))
    if kind == "Build":
        return _build(row, text)
    if kind in ("CronJob", "CatalogSource"):
        return _by_age_alone(row, text)
    if kind == "Job":
        return _job(row, text, cells)
    return _with_replicas(row, cells)


def bare_workload(text: str, line: int, listed_kind: str | None) -> PrintedObject | None:
    """A workload's row without a header, known by its `kind/` prefix or by the command above it.

    >>> bare_workload("statefulset.apps/db   1/3   9d", 1, None).key
    ('StatefulSet', None, 'db')
    """
    words = text.split()[:_MOST_WORDS]
    first_count = next((index for index, word in enumerate(words[:3]) if re.fullmatch(r"\d+(?:/\d+)?", word)), 0)
    if not first_count:
        return None
    names, counts = words[:first_count], words[first_count:]
    kind = split_reference(names[-1])[0] or listed_kind or ""
    has_age = kind == "DeploymentConfig" or any(map(parse_age, counts))  # its table has no AGE
    if kind not in _USUAL_COLUMNS or not has_age:
        return None
    columns = _USUAL_COLUMNS[kind]
    if kind == "Deployment" and "/" not in counts[0]:  # an old kubectl has two columns in place of READY
        columns = ("DESIRED", "CURRENT", *columns[1:])
    header = Header((*("NAMESPACE", "NAME")[-len(names) :], *columns, ""))  # the last takes whatever is left
    return workload(" ".join(words), line, kind, header)


def _build(row: PrintedObject, text: str) -> PrintedObject | None:
    """web-3   Source   Git   Failed (CannotCreateBuildPod)   5 minutes ago"""
    status = _BUILD_STATUS.search(text)
    if not status:
        return None
    row.status.phase, row.status.reason = status.groups()
    return row


def _by_age_alone(row: PrintedObject, text: str) -> PrintedObject | None:
    """A schedule such as `*/5 * * * *` and a display name hold blanks, so the cells after them cannot be trusted."""
    row.age = row.age or parse_age(text.split()[-1])
    row.spec.suspend = " True " in text or None
    return row if row.age else None


def _job(row: PrintedObject, text: str, cells: dict[str, str]) -> PrintedObject | None:
    """backup   Failed   0/1   5m   5m"""
    spec, status = row.spec, row.status
    if done := _COMPLETIONS.search(text):
        status.succeeded, spec.completions = int(done[1]), int(done[2])
    else:
        status.succeeded, spec.completions = _number(cells.get("SUCCESSFUL")), _number(cells.get("DESIRED"))
    # A Job that never started has no duration, which shifts its age one column left.
    row.age = row.age or parse_age(text.split()[-1])
    if outcome := re.search(r"\s(Complete|Failed|Suspended)\s", text):
        status.conditions, spec.suspend = [Condition(type=outcome[1], status="True")], outcome[1] == "Suspended"
    return row if status.succeeded is not None else None


def _with_replicas(row: PrintedObject, cells: dict[str, str]) -> PrintedObject | None:
    spec, status = row.spec, row.status
    ready, _, wanted = cells.get("READY", "").partition("/")
    spec.replicas = _number(wanted or cells.get("DESIRED"))
    status.ready_replicas = _number(ready or cells.get("AVAILABLE"))
    status.replicas, status.updated_replicas = _number(cells.get("CURRENT")), _number(cells.get("UPTODATE"))
    if spec.replicas is None:
        return None
    available, are_all_ready = _number(cells.get("AVAILABLE")), (status.ready_replicas or 0) >= spec.replicas
    if are_all_ready and available is not None and available < spec.replicas:
        status.ready_replicas = None  # the counts disagree, so neither is proof
    if row.kind == "DaemonSet":
        status.desired_number_scheduled, status.current_number_scheduled = spec.replicas, status.replicas
        spec.replicas = status.replicas = None
    return row


def _number(cell: str | None) -> int | None:
    return int(cell) if cell and re.fullmatch(r"[0-9]{1,9}", cell) else None
