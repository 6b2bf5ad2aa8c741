"""The fields of a describe of a node, a quota, a claim, a budget or a workload. Pods have describe_pod.py.

Each function takes the text of every field by its key, with the lines under it, and fills the object.
"""

import re
from functools import partial

from podlife_kit.core.kube.schema import Condition, NodeInfo, Quantity, Rolling, Strategy, Taint
from podlife_kit.core.readers.text.blocks import PrintedObject
from podlife_kit.core.readers.text.describe_fields import QUOTA_ROW, QUOTA_TABLE, amounts
from podlife_kit.core.readers.text.times import DATE, parse_date

_NODE_CONDITION = re.compile(
    rf"(?<!\S)(\w{{1,60}}+)\s+(True|False|Unknown)\s+({DATE})\s+({DATE})"  # type, status, heartbeat and transition
    r"(?:[ \t]+(\w+)"  # reason
    r"(?:[ \t]+((?:(?!\s\w+\s+(?:True|False|Unknown)\s)[^\n]){1,400}))?)?"  # message, up to the next condition
)
_TAINT = re.compile(r"(?<![^\s,])([\w./-]{1,317}+)(?:=[\w.-]{0,63})?:((?:Prefer)?No\w+)")  # gpu=true:NoSchedule
_QUOTA_ROWS = re.compile(rf"(?:[-─\s]*+{QUOTA_ROW.pattern})++")
_WORKLOAD_CONDITION = re.compile(r"(?<!\S)(\w{1,60}+)\s+(True|False|Unknown)(?:[ \t]+([A-Z]\w+))?")
_ROLLING_LIMITS = re.compile(r"(\d{1,9}%?) max unavailable, (\d{1,9}%?) max surge")


def node(text: dict[str, str], seen: PrintedObject) -> None:
    """
    Taints:         node.kubernetes.io/unreachable:NoSchedule
    Unschedulable:  false
    Conditions:
      Ready  Unknown  Mon, 06 May 2024 10:00:00 +0000  Mon, 06 May 2024 10:01:00 +0000  NodeStatusUnknown  Kubelet ...
    """
    seen.status.conditions = [
        Condition(name, status, reason or None, message.strip() or None, parse_date(changed), parse_date(heartbeat))
        for name, status, heartbeat, changed, reason, message in _NODE_CONDITION.findall("\n".join(text.values()))
    ] or None
    seen.spec.taints = [Taint(key=key, effect=effect) for key, effect in _TAINT.findall(text.get("Taints", ""))] or None
    seen.spec.unschedulable = text.get("Unschedulable", "").startswith("true") or None
    seen.status.allocatable = amounts(text.get("Allocatable", ""))
    if version := re.match(r"v\S+", text.get("Kubelet Version", "")):
        seen.status.node_info = NodeInfo(kubelet_version=version[0])
    # A living kubelet renews its lease every few seconds, which dates the describe better than any condition.
    seen.alive_at = parse_date(text.get("RenewTime"))


def quota(text: dict[str, str], seen: PrintedObject) -> None:
    """
    Resource    Used  Hard
    --------    ----  ----
    limits.cpu  1500m 2
    """
    table = _QUOTA_ROWS.match(text.get(QUOTA_TABLE, ""))  # a sentence may follow on the same line
    rows = QUOTA_ROW.findall(table[0]) if table else []
    used: dict[str, Quantity] = {resource: amount for resource, amount, _ in rows}
    seen.status.used, seen.status.hard = used, {resource: amount for resource, _, amount in rows}


def claim(text: dict[str, str], seen: PrintedObject) -> None:
    """
    StorageClass:  fast
    Status:        Pending
    """
    seen.status.phase = text.get("Status", "").partition(" ")[0].strip() or None
    seen.spec.storage_class_name = text.get("StorageClass", "").strip() or None


def budget(text: dict[str, str], seen: PrintedObject) -> None:
    """
    Allowed disruptions:  0
    Current:              2
    Desired:              2
    Total:                2
    """
    status, number = seen.status, partial(_number, text)
    status.disruptions_allowed, status.expected_pods = number("Allowed disruptions"), number("Total")
    status.current_healthy, status.desired_healthy = number("Current"), number("Desired")


def workload(text: dict[str, str], seen: PrintedObject) -> None:
    """
    Replicas:               3 desired | 1 updated | 4 total | 2 available | 2 unavailable
    StrategyType:           RollingUpdate
    RollingUpdateStrategy:  25% max unavailable, 1 max surge
    Conditions:
      Progressing    False   ProgressDeadlineExceeded
    """
    _read_counts(text, seen)
    seen.spec.suspend = text.get("Suspend", "").lower().startswith("true") or None
    conditions = _WORKLOAD_CONDITION.findall(text.get("Conditions", ""))
    seen.status.conditions = [Condition(name, holds, reason or None) for name, holds, reason in conditions] or None
    if seen.kind == "StatefulSet":
        seen.spec.update_strategy = _strategy(text)
    else:
        seen.spec.strategy = _strategy(text)
    if seen.kind == "Build":
        _read_build_status(text.get("Status", ""), seen)


def _read_counts(text: dict[str, str], seen: PrintedObject) -> None:
    spec, status, number = seen.spec, seen.status, partial(_number, text)
    spec.replicas = number("Replicas") if seen.kind == "DeploymentConfig" else number("Replicas", "desired")
    status.replicas, status.ready_replicas = number("Replicas", "current|total"), number("Replicas", "available")
    status.updated_replicas = number("Replicas", "updated")
    status.desired_number_scheduled = number("Desired Number of Nodes Scheduled")
    status.current_number_scheduled = number("Current Number of Nodes Scheduled")
    status.updated_number_scheduled = number("Number of Nodes Scheduled with Up-to-date Pods")
    status.number_ready = number("Number of Nodes Scheduled with Available Pods")
    spec.parallelism, spec.completions = number("Parallelism"), number("Completions")
    if seen.kind == "Job":
        status.active = number("Pods Statuses", "Running|Active")
        status.succeeded, status.failed = number("Pods Statuses", "Succeeded"), number("Pods Statuses", "Failed")
    # `Pods Status: 1 Running / 2 Waiting` shows that at most 1 is Ready. All running would not show them all Ready.
    running, wanted = number("Pods Status", "Running"), spec.replicas or status.desired_number_scheduled
    states_ready = status.ready_replicas is not None or status.number_ready is not None
    if not states_ready and running is not None and running < (wanted or 0):
        status.ready_replicas = running


def _strategy(text: dict[str, str]) -> Strategy | None:
    stated = text.get("StrategyType") or text.get("Update Strategy") or text.get("Strategy") or ""
    name = re.match(r"Rolling\w*|Recreate|OnDelete", stated)
    if limits := _ROLLING_LIMITS.match(text.get("RollingUpdateStrategy", "")):
        rolling = Rolling(_count_or_percent(limits[1]), _count_or_percent(limits[2]))
        return Strategy(type=name[0] if name else "RollingUpdate", rolling_update=rolling)
    return Strategy(type=name[0], rolling_update=Rolling(partition=_number(text, "Partition"))) if name else None


def _count_or_percent(amount: str) -> Quantity:
    return int(amount) if amount.isdecimal() else amount


def _read_build_status(stated: str, seen: PrintedObject) -> None:
    """`Failed (CannotCreateBuildPod)` has a reason in its brackets, and `New (Failed creating build pod)` a message."""
    found = re.match(r"(\w+)(?: \((.+)\))?", stated)
    if not found:
        return
    seen.status.phase, detail = found.groups()
    if " " in (detail or ""):
        seen.status.message = detail
    else:
        seen.status.reason = detail


def _number(text: dict[str, str], key: str, word: str = "") -> int | None:
    """The number before a word, as in `3 desired`. Without a word, the number that the field starts with."""
    stated = text.get(key, "")
    found = re.search(rf"(?<!\d)(\d{{1,9}}) (?:{word})", stated) if word else re.match(r"(\d{1,9})\b", stated)
    return int(found[1]) if found else None
