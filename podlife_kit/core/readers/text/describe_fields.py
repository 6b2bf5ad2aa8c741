"""Cuts a describe into its fields. It goes by the keys, because indentation is the first thing that trackers lose."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from podlife_kit.common.patterns import regex
from podlife_kit.core.kube.reasons import WAITING
from podlife_kit.core.readers.text.lines import Line

CONTAINER = "container"  # the key given to the line that names a container
QUOTA_TABLE = "Resource Used Hard"

# Only these keys end a section of free text, such as an environment, whose own lines may look like any other key.
_FIRM_KEYS = {
    *("Status", "Containers", "Init Containers", "Ephemeral Containers", "State", "Last State", "Ready"),
    *("Restart Count", "Limits", "Requests", "Liveness", "Readiness", "Startup", "Environment", "Mounts"),
    *("Environment Variables from", "Environment Variables", "Conditions", "Volumes", "QoS Class", "QoS Tier"),
    *("Node-Selectors", "Tolerations", "Events", "Annotations", "Command", "Args", "Controlled By", "Controllers"),
    *("CreationTimestamp", "Taints", "Unschedulable", "Selector", "Replicas", "Parallelism", "Completions"),
    *("Pod Template", "Template", "Volume Claims", "OldReplicaSets", "NewReplicaSet", "Latest Version", "Schedule"),
    *("Desired Number of Nodes Scheduled", "API Version", "Last Termination State", "Build Config", "Build Pod"),
    "Readiness Gates",
}
_KEYS = {
    *_FIRM_KEYS,
    *("Name", "Namespace", "Node", "Start Time", "Labels", "Reason", "Message", "IP", "IPs", "Priority", "Kind"),
    *(
        "Termination Grace Period",
        "Service Account",
        "Security Policy",
        "Container ID",
        "Image",
        "Image ID",
        "Image(s)",
    ),
    *(
        "Port",
        "Ports",
        "Host Port",
        "Host Ports",
        "Exit Code",
        "Started",
        "Finished",
        "Signal",
        "Created By",
        "Created",
    ),
    *("Roles", "Role", "Lease", "RenewTime", "Addresses", "Capacity", "Allocatable", "System Info", "Kubelet Version"),
    *("StrategyType", "RollingUpdateStrategy", "MinReadySeconds", "Pods Status", "Pods Statuses", "Update Strategy"),
    *("MaxUnavailable", "Strategy", "Suspend", "BuildConfig", "Current Number of Nodes Scheduled", "Scopes"),
    *("Priority Class Name", "PriorityClassName", "Nominated Node Name", "NominatedNodeName", "Finalizers", "Duration"),
    *("Restart Policy", "SeccompProfile", "Runtime Class Name", "Completed At", "Node-Selector"),
    *("Min available", "Max unavailable", "Allowed disruptions", "Current", "Desired", "Total", "StorageClass"),
    *("Partition", "Number of Nodes Scheduled with Up-to-date Pods", "Number of Nodes Scheduled with Available Pods"),
}
KEY_PATTERN = "|".join(re.escape(key) for key in sorted(_KEYS, key=lambda key: (-len(key), key)))

_QUOTA_HEADER = regex(r"Resource\s+Used\s+Hard\b")
_NAME = regex(r"Name:\s+\S+")
_CONTAINER_NAME = regex(r"([a-z0-9][a-z0-9-]{0,62}):")
_FREE_TEXT = (
    *("Environment", "Environment Variables", "Environment Variables from", "Command", "Args", "Annotations"),
    *("Volumes", "Mounts", "Volume Claims"),
)
_AFTER_NAME = (
    *("Namespace", "Roles", "Role", "Labels", "Priority", "Node", "Status", "Selector", "CreationTimestamp"),
    *("Created", "Image(s)", "Start Time", "Containers", "Init Containers", "Service Account", "Scopes", QUOTA_TABLE),
    *("Min available", "Max unavailable"),
)
_WAITING = regex(rf"Reason:\s+(?:{'|'.join(WAITING)})$")
_OPENS_FRAGMENT = regex(
    r"Status:\s+Terminating \(|(?:Last )?State:\s+(?:Running|Waiting|Terminated)$|(?:Init )?Containers:$"
    r"|Resource\s+Used\s+Hard|Start Time:\s+\w{3}, \d|Node:\s+\S+/[\d.]*$|Replicas:\s+\d+ (?:desired|current)"
    rf"|{_WAITING.pattern}"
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
    """A volume has a `Name:` too, but no namespace or labels after it."""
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
    found = [Field("State", "Waiting", lines[0])] if _WAITING.match(lines[0].text) else []  # cut just under that line
    lines = [line for line in lines if line.text and not line.is_filler]
    for index, line in enumerate(lines):
        key, section = key_of(line.text), found[-1] if found else None
        is_container = not key and line.text.endswith(":") and _names_container(line.text, lines[index + 1 : index + 2])
        if section and section.key in _FREE_TEXT:
            is_firm = is_container or key == QUOTA_TABLE or key in _FIRM_KEYS
            if line.indent > section.line.indent or not is_firm:
                continue  # dropped here, so that no later step can leak it
        if is_container:
            found.append(Field(CONTAINER, line.text[:-1], line))
        elif key:
            value = _QUOTA_HEADER.sub("", line.text, 1) if key == QUOTA_TABLE else line.text[len(key) + 1 :]
            found.append(Field(key, "" if key in _FREE_TEXT else value.strip(), line))
        elif section:
            section.more.append(line.text)
    return found


def first_of(found: Sequence[Field]) -> dict[str, Field]:
    return {one.key: one for one in reversed(found)}


def _names_container(text: str, following: Sequence[Line]) -> bool:
    is_name = bool(_CONTAINER_NAME.fullmatch(text))
    return is_name and bool(following) and key_of(following[0].text) in ("Container ID", "Image", "State", "Port")
