r"""Cuts a describe into its fields. It goes by the keys, because indentation is the first thing that trackers lose.

>>> text = ["Labels:  app=web", "tier=front", "app:", "Image:  web:1", "Environment:", "TOKEN:  hunter2"]
>>> [(one.key, one.text) for one in fields([Line(1, line) for line in text])]
[('Labels', 'app=web\ntier=front'), ('container', 'app'), ('Image', 'web:1'), ('Environment', '')]
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from podlife_kit.core.kube.reasons import WAITING
from podlife_kit.core.kube.schema import Amounts
from podlife_kit.core.readers.text.lines import Line

CONTAINER = "container"  # the key given to the line that names a container
QUOTA_TABLE = "Resource Used Hard"  # the key given to a quota's table
QUOTA_ROW = re.compile(
    r"(?<!\S)([a-z][\w./-]{0,200}+)\s+(\d[\w.]{0,30})\s+(\d[\w.]{0,30})(?!\S)"
)  # limits.cpu  1500m  2

# Only these keys end a section of free text, such as an environment, whose own lines may look like any other key.
_FIRM_KEYS = {
    *("Status", "Containers", "Init Containers", "Ephemeral Containers", "State", "Last State", "Ready"),
    *("Restart Count", "Limits", "Requests", "Liveness", "Readiness", "Startup", "Environment", "Mounts"),
    *("Environment Variables from", "Environment Variables", "Conditions", "Volumes", "QoS Class", "QoS Tier"),
    *("Node-Selectors", "Tolerations", "Events", "Annotations", "Command", "Args", "Controlled By", "Controllers"),
    *("CreationTimestamp", "Taints", "Unschedulable", "Selector", "Replicas", "Parallelism", "Completions"),
    *("Pod Template", "Template", "Volume Claims", "OldReplicaSets", "NewReplicaSet", "Latest Version", "Schedule"),
    *("Desired Number of Nodes Scheduled", "API Version", "Last Termination State", "Build Config", "Build Pod"),
    *("Readiness Gates", "Subsets"),
}
_KEYS = {
    *_FIRM_KEYS,
    *("Name", "Namespace", "Node", "Start Time", "Labels", "Reason", "Message", "IP", "IPs", "Priority", "Kind"),
    *("Termination Grace Period", "Service Account", "Security Policy", "Container ID", "Image", "Image ID"),
    *("Port", "Ports", "Host Port", "Host Ports", "Exit Code", "Started", "Finished", "Signal", "Created By"),
    *("Created", "Image(s)"),
    *("Roles", "Role", "Lease", "RenewTime", "Addresses", "Capacity", "Allocatable", "System Info", "Kubelet Version"),
    *("StrategyType", "RollingUpdateStrategy", "MinReadySeconds", "Pods Status", "Pods Statuses", "Update Strategy"),
    *("MaxUnavailable", "Strategy", "Suspend", "BuildConfig", "Current Number of Nodes Scheduled", "Scopes"),
    *("Priority Class Name", "PriorityClassName", "Nominated Node Name", "NominatedNodeName", "Finalizers", "Duration"),
    *("Restart Policy", "SeccompProfile", "Runtime Class Name", "Completed At", "Node-Selector"),
    *("Min available", "Max unavailable", "Allowed disruptions", "Current", "Desired", "Total", "StorageClass"),
    *("Type", "TargetPort", "Endpoints", "Session Affinity", "External Name"),
    *("Partition", "Number of Nodes Scheduled with Up-to-date Pods", "Number of Nodes Scheduled with Available Pods"),
}
KEY_PATTERN = "|".join(re.escape(key) for key in sorted(_KEYS, key=lambda key: (-len(key), key)))

_QUOTA_HEADER = re.compile(r"Resource\s+Used\s+Hard\b")
_NAME = re.compile(r"Name:\s+\S+")
_CONTAINER_NAME = re.compile(r"([a-z0-9][a-z0-9-]{0,62}):")
# What stands under these keys may be secret, and is never kept.
_FREE_TEXT = (
    *("Environment", "Environment Variables", "Environment Variables from", "Command", "Args", "Annotations"),
    *("Volumes", "Mounts", "Volume Claims"),
)
# The keys that come second in a describe.
_AFTER_NAME = (
    *("Namespace", "Roles", "Role", "Labels", "Priority", "Node", "Status", "Selector", "CreationTimestamp"),
    *("Created", "Image(s)", "Start Time", "Containers", "Init Containers", "Service Account", "Scopes", QUOTA_TABLE),
    *("Min available", "Max unavailable"),
)
_WAITING = re.compile(rf"Reason:\s+(?:{'|'.join(WAITING)})$")
_OPENS_FRAGMENT = re.compile(
    r"Status:\s+Terminating \("  # Status:  Terminating (lasts 3h)
    r"|(?:Last )?State:\s+(?:Running|Waiting|Terminated)$|(?:Init )?Containers:$|Resource\s+Used\s+Hard"
    r"|Start Time:\s+\w{3}, \d"  # Start Time:  Mon, 06 May
    r"|Node:\s+\S+/[\d.]*$"  # Node:  n1/10.0.0.7
    r"|Replicas:\s+\d+ (?:desired|current)"
    rf"|{_WAITING.pattern}"  # Reason:  CrashLoopBackOff
)


class Field(Struct):
    key: str
    value: str
    line: Line
    more: list[str] = []  # the lines under it that have no known key

    @property
    def text(self) -> str:
        return "\n".join((self.value, *self.more))


@lru_cache(4096)  # most lines are the same in every pod of a workload
def key_of(text: str) -> str | None:
    key, colon, rest = text.partition(":")
    if colon and key in _KEYS and not rest[:1].strip():
        return key
    return QUOTA_TABLE if text.startswith("Resource") and _QUOTA_HEADER.match(text) else None


def opens_describe(lines: Sequence[Line], index: int) -> bool:
    """Whether a whole describe starts here. A volume has a `Name:` too, but no namespace or labels after it."""
    if not _NAME.fullmatch(lines[index].text):
        return False
    following = [line.text for line in lines[index + 1 : index + 6] if line.text and not line.is_filler]
    return bool(following) and key_of(following[0]) in _AFTER_NAME


def opens_fragment(lines: Sequence[Line], index: int) -> bool:
    """Whether a describe that lost its head starts here."""
    text = lines[index].text
    below = [line for line in lines[index + 1 : index + 4] if line.text]
    following = [line.text for line in below]
    if text == "Conditions:" or text.startswith("Conditions: Type"):
        opening = " ".join((text, *following[:1]))
        return "LastHeartbeatTime" in opening or bool(re.search(r"Type\s+Status\s+Reason$", opening))
    if re.fullmatch(r"Status:\s+(?:Failed|Pending|Running|Succeeded)", text):
        return bool(following) and key_of(following[0]) in ("Reason", "IP", "Controlled By", "Containers")
    return bool(_OPENS_FRAGMENT.match(text)) or _names_container(text, below)


def fields(lines: Sequence[Line]) -> list[Field]:
    # A piece that opens with `Reason: CrashLoopBackOff` was cut just under `State: Waiting`.
    found = [Field("State", "Waiting", lines[0])] if _WAITING.match(lines[0].text) else []
    lines = [line for line in lines if line.text and not line.is_filler]
    for index, line in enumerate(lines):
        opened = _field_at(lines, index)
        if found and _is_free_text(line, opened, found[-1]):
            continue  # dropped here, so that no later step can leak it
        if opened:
            found.append(opened)
        elif found:
            found[-1].more.append(line.text)
    return found


def first_of(found: Sequence[Field]) -> dict[str, Field]:
    """The first field with each key."""
    return {one.key: one for one in reversed(found)}


def amounts(text: str) -> Amounts | None:
    """What stands under Requests, Limits or Allocatable."""
    stated = dict(re.findall(r"(?<!\S)(cpu|memory):\s+(\d\S{0,30})", text))
    return Amounts(stated.get("cpu"), stated.get("memory")) if stated else None


def _field_at(lines: Sequence[Line], index: int) -> Field | None:
    line = lines[index]
    key = key_of(line.text)
    if key is None:
        is_container = line.text.endswith(":") and _names_container(line.text, lines[index + 1 : index + 2])
        return Field(CONTAINER, line.text[:-1], line) if is_container else None
    if key in _FREE_TEXT:
        return Field(key, "", line)
    value = _QUOTA_HEADER.sub("", line.text, 1) if key == QUOTA_TABLE else line.text[len(key) + 1 :]
    return Field(key, value.strip(), line)


def _is_free_text(line: Line, opened: Field | None, section: Field) -> bool:
    if section.key not in _FREE_TEXT:
        return False
    is_firm = opened is not None and (opened.key in _FIRM_KEYS or opened.key in (CONTAINER, QUOTA_TABLE))
    return line.indent > section.line.indent or not is_firm


def _names_container(text: str, following: Sequence[Line]) -> bool:
    """As `app:` does, if a container's first key follows."""
    is_name = bool(_CONTAINER_NAME.fullmatch(text))
    return is_name and bool(following) and key_of(following[0].text) in ("Container ID", "Image", "State", "Port")
