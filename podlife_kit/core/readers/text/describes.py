"""Reads one `describe`, or a piece of one: finds where it ends, tells its kind, and reads what all kinds share.

    Name:           web-5d9c7b-x7k2p
    Namespace:      shop
    Node:           n1/10.0.0.7
    Controlled By:  ReplicaSet/web-5d9c7b
    Events:
      Warning  BackOff  5s  kubelet  Back-off restarting failed container

This gives a Pod with its owner, and one event about that pod. `describe_fields` cuts the text into fields, and
`describe_pod` and `describe_others` read those of each kind.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from podlife_kit.core.kube.kinds import JUDGED_KINDS
from podlife_kit.core.kube.schema import Reference, selector_terms
from podlife_kit.core.readers.text import (
    commands,
    describe_fields,
    describe_others,
    describe_pod,
    event_rows,
    event_subjects,
    event_tables,
    headers,
    pod_rows,
    services,
    tables,
)
from podlife_kit.core.readers.text.blocks import Block, PrintedObject
from podlife_kit.core.readers.text.describe_fields import QUOTA_ROW, QUOTA_TABLE, Field
from podlife_kit.core.readers.text.lines import Line
from podlife_kit.core.readers.text.names import MASKED_NAME, NAME, NAMESPACE
from podlife_kit.core.readers.text.times import CLOCK_READING, parse_age, parse_date

# A describe does not state its kind. The first entry with a key that is present names it.
_KINDS_BY_KEY = (
    ("ResourceQuota", {QUOTA_TABLE}),
    ("PodDisruptionBudget", {"Allowed disruptions"}),
    ("Service", {"TargetPort", "Session Affinity", "External Name", "Subsets"}),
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
_READER_OF_KIND = {
    "Node": describe_others.node,
    "ResourceQuota": describe_others.quota,
    "PersistentVolumeClaim": describe_others.claim,
    "PodDisruptionBudget": describe_others.budget,
}
_SELECTOR_PAIR = re.compile(r"(?<![^\s,])([\w./-]{1,317})=([\w.-]{0,63})")  # app=web,tier=front


def read(lines: Sequence[Line], start: int, block: Block) -> int:
    if not (describe_fields.opens_describe(lines, start) or describe_fields.opens_fragment(lines, start)):
        return start
    end = _end_of(lines, start)
    fields = describe_fields.fields(lines[start:end])
    by_key = describe_fields.first_of(fields)
    kind = _kind(by_key, asked_for=block.command.kind if block.command.verb == "describe" else None)
    seen = PrintedObject(kind or "", _name(fields), lines[start].number, "describe", _namespace(by_key))
    if kind in JUDGED_KINDS and kind != "Event":
        _read_fields(fields, by_key, seen)
        block.objects.append(seen)
    elif kind:
        block.unused_kinds.append(kind)
    return _read_events(lines, end, block, seen)


def _name(fields: list[Field]) -> str | None:
    """Only a `Name:` at the top is the object's own. Further down it is a volume's."""
    found = re.match(MASKED_NAME, fields[0].value) if fields and fields[0].key == "Name" else None
    return found[0] if found else None


def _namespace(by_key: dict[str, Field]) -> str | None:
    found = re.match(rf"{NAMESPACE}(?!\S)", by_key["Namespace"].value) if "Namespace" in by_key else None
    return found[0] if found else None


def _read_events(lines: Sequence[Line], start: int, block: Block, seen: PrintedObject) -> int:
    if start == len(lines):
        return start
    has_title = lines[start].text.startswith("Events:")
    if not has_title and not _opens_own_events(lines[start].text):
        return start
    end = event_tables.read(lines, start + 1 if has_title else start, block, None)
    for event in block.events:
        event.kind, event.namespace, event.name = (
            event.kind or seen.kind or None,
            seen.namespace,
            event.name or seen.name,
        )
    event_subjects.name_from_messages(block.events, is_one_object=True)
    return end


def _opens_own_events(text: str) -> bool:
    """Whether it is the header or a row of a describe's events. Unlike those of `get events`, they name no object."""
    header = headers.parse(text)
    if header and {"SOURCE", "MESSAGE"} <= {*header.columns} and not text.isupper():
        return True
    event = event_rows.parse(text, 0)
    return event is not None and event.name is None


def _end_of(lines: Sequence[Line], start: int) -> int:
    """Where the fields end: at the events, at a fence, or at other output."""
    section, margin = None, lines[start].indent + 2
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if line.is_fence or line.text.startswith("Events:"):
            return index
        key = describe_fields.key_of(line.text)
        if key == "Name" and describe_fields.opens_describe(lines, index):
            return index
        if key:
            section = key
        elif line.text and _ends_section(line, section, margin):
            return index
    return len(lines)


def _ends_section(line: Line, section: str | None, margin: int) -> bool:
    """For a line without a known key."""
    if section == QUOTA_TABLE:
        return line.has_content and not QUOTA_ROW.match(line.text)
    # A container's script may look like any output. So may other text that is indented under a key.
    return section not in ("Command", "Args") and line.indent <= margin and _opens_other_output(line.text)


@lru_cache(1024)  # conditions and volumes are much the same in every pod
def _opens_other_output(text: str) -> bool:
    if commands.is_prompt(text) or commands.parse(text) or CLOCK_READING.fullmatch(text):
        return True
    if text.startswith(("apiVersion:", '{"apiVersion"', '{"kind"')) or text in ("status:", "metadata:", "spec:"):
        return True
    if (text.isupper() and headers.parse(text)) or tables.bare_row(Line(0, text), commands.NO_COMMAND):
        return True
    return _opens_own_events(text) or event_rows.parse(text, 0) is not None


def _kind(by_key: dict[str, Field], asked_for: str | None) -> str | None:
    if "API Version" in by_key and "Kind" in by_key:  # a custom resource, whose fields may have any names
        return by_key["Kind"].value or None
    if "LastHeartbeatTime" in _text(by_key, "Conditions"):
        return "Node"
    if "Capacity" in by_key and not {"Allocatable", "Roles", "Taints", "System Info"} & by_key.keys():
        return "PersistentVolumeClaim" if "Namespace" in by_key else "PersistentVolume"
    for kind, keys in _KINDS_BY_KEY:
        if keys & by_key.keys():
            return _kind_with_replicas(by_key, asked_for) if kind == "ReplicaSet" else kind
    return asked_for or _kind_of_piece(by_key)


def _kind_with_replicas(by_key: dict[str, Field], asked_for: str | None) -> str:
    """
    Replicas:  3 desired | 3 updated | 3 total    a Deployment
    Replicas:  3 desired | 3 total                a StatefulSet
    Replicas:  3 current / 3 desired              a ReplicaSet or a ReplicationController
    """
    replicas = by_key["Replicas"].value
    if "|" in replicas:
        return "Deployment" if "updated" in replicas else "StatefulSet"
    is_of_deployment_config = "deployment-config" in _text(by_key, "Labels")
    return "ReplicationController" if asked_for == "ReplicationController" or is_of_deployment_config else "ReplicaSet"


def _kind_of_piece(by_key: dict[str, Field]) -> str | None:
    """Weaker signs, for a few lines that have none of the telling keys."""
    status = by_key["Status"].value if "Status" in by_key else ""
    if status.startswith("Terminating (") or (status and {"Containers", "Reason", "IP"} & by_key.keys()):
        return "Pod"
    return "Deployment" if re.search(r"Progressing\s+[TF]", _text(by_key, "Conditions")) else None


def _text(by_key: dict[str, Field], key: str) -> str:
    return by_key[key].text if key in by_key else ""


def _read_fields(fields: list[Field], by_key: dict[str, Field], seen: PrintedObject) -> None:
    text = {key: one.text for key, one in by_key.items()}
    seen.metadata.labels = pod_rows.labels(text.get("Labels", ""))
    seen.metadata.creation_timestamp = parse_date(text.get("CreationTimestamp"))
    owner = text.get("Controlled By") or text.get("Controllers") or text.get("Created By") or ""
    if controller := re.match(rf"(\w+)/({NAME})", owner):
        seen.metadata.owner_references = [Reference(kind=controller[1], name=controller[2], controller=True)]
    if pairs := _SELECTOR_PAIR.findall(text.get("Selector", "")):
        seen.spec.selector_terms = selector_terms(dict(pairs))
    if seen.kind == "Pod":
        describe_pod.read(fields, seen)
    elif seen.kind == "Service":
        services.describe(fields, seen)
    elif seen.kind in _READER_OF_KIND:
        _READER_OF_KIND[seen.kind](text, seen)
    else:
        seen.age = parse_age(by_key["Created"].value) if "Created" in by_key else None  # oc prints `3 hours ago`
        describe_others.workload(text, seen)
        seen.spec.pod = describe_pod.template(fields)
