"""YAML and JSON among prose: whole objects, pieces of them, and manifests."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec

from podlife_kit.common.patterns import regex
from podlife_kit.core.kube.kinds import KINDS
from podlife_kit.core.kube.schema import Metadata, Object, Spec, Status
from podlife_kit.core.readers.files import limits
from podlife_kit.core.readers.objects import yaml_stream
from podlife_kit.core.readers.objects.lenient import to_objects
from podlife_kit.core.readers.text import commands, describe_fields, loose_yaml
from podlife_kit.core.readers.text.blocks import Block, PrintedEvent, PrintedObject
from podlife_kit.core.readers.text.lines import Line
from podlife_kit.core.readers.text.times import is_plausible

_ROOT_KEYS = "apiVersion|kind|metadata|spec|status|items"
_INNER_KEYS = (
    "containerStatuses|initContainerStatuses|conditions|containerID|lastState|state|phase|strategy|updateStrategy"
    "|rollingUpdate|replicas|creationTimestamp|deletionTimestamp|deletionGracePeriodSeconds|finalizers"
)
_YAML_START = regex(rf"(?:- )?(?:{_ROOT_KEYS}|{_INNER_KEYS}):(?:\s+\S+)?$")
_JSON_START = regex(rf'[{{\[]\s*(?:$|["{{])|"(?:{_ROOT_KEYS}|{_INNER_KEYS})"\s*:')
_YAML_LINE = regex(r"-(?:\s|$)|#|[a-z\"'.][^\s]{0,400}:(?:\s|$)|[A-Z][\w./-]{0,317}:(?:\s+\S+)?$")
_JSON_LINE = regex(r'[{}\[\]"]|//')
_MOST_STRAY_LINES = 40


def starts(text: str) -> bool:
    return bool(_YAML_START.match(text) or _JSON_START.match(text))


def end_of(lines: Sequence[Line], start: int) -> int:
    first = lines[start]
    own_line = _JSON_LINE if _JSON_START.match(first.text) else _YAML_LINE
    end, is_flat, in_text = start + 1, True, False
    for index in range(start + 1, len(lines)):
        line = lines[index]
        is_deeper = line.indent > first.indent
        if line.is_fence or (not is_deeper and _starts_other(lines, index)):
            break
        if not line.text or line.is_filler:
            continue
        if own_line is _YAML_LINE and line.text == "---":
            break
        if is_deeper or own_line.match(line.text):
            is_flat &= not is_deeper
            # Without indentation, nothing shows where a script or an annotation ends, except the next plain key.
            in_text = line.text.endswith(("|", "|-", ">", ">-")) or (in_text and not re.match(r"[a-z]\S*:", line.text))
            end = index + 1
        elif not is_flat or index - end > (_MOST_STRAY_LINES if in_text else 1):
            break
    return end


def read(lines: Sequence[Line], block: Block) -> None:
    number = lines[0].number
    kept = [line for line in lines if not line.is_filler]
    problems: list[str] = []
    try:
        is_json = _JSON_START.match(lines[0].text)
        found = _from_json(kept, problems) if is_json else _from_yaml(kept, problems)
    except (limits.UnreadableError, RecursionError):
        found, problems = [], ["too deep"]
    if problems:
        # The decoder's own words may quote a value.
        block.unread.append((number, "starts YAML or JSON of which some could not be read"))
    for one in _unwrapped(found, None):
        _drop_unusable_values(one)
        if event := _printed_event(one, number):
            block.events.append(event)
        elif seen := _printed_object(one, number, block.command.kind):
            block.objects.append(seen)
        elif one.kind and one.kind not in KINDS:
            block.unused_kinds.append(one.kind)


def _starts_other(lines: Sequence[Line], index: int) -> bool:
    text = lines[index].text
    if commands.is_prompt(text) or (text.startswith("#") and commands.parse(text)):
        return True
    return text.startswith(("NAME ", "NAMESPACE ", "LAST SEEN", "Events:")) or describe_fields.opens_describe(
        lines, index
    )


def _from_yaml(lines: list[Line], problems: list[str]) -> list[Object]:
    margin = lines[0].indent
    is_nested = any(line.indent > margin for line in lines)
    if is_nested and re.match(rf"(?:- )?(?:{_ROOT_KEYS}):", lines[0].text):
        text = "".join(f"\n{' ' * (line.indent - margin)}{line.text}" for line in lines)
        parsed = yaml_stream.parse(f"{text}\n".encode(), is_last=False)
        if not parsed.problems:
            return parsed.objects
    return to_objects(loose_yaml.rebuild(loose_yaml.yaml_entries(_outside_text(lines))), problems.append)


def _outside_text(lines: list[Line]) -> Iterator[str]:
    """The lines that are not part of a script or another block of text, as far as indentation still shows."""
    text_indent = None
    for line in lines:
        if line.text and (text_indent is None or line.indent <= text_indent):
            text_indent = line.indent if line.text.endswith((" |", " |-", " >", " >-")) else None
            yield line.text


def _from_json(lines: list[Line], problems: list[str]) -> list[Object]:
    text = "\n".join(line.text for line in lines if line.text)
    values: list[Any] = []
    position, decoder = 0, json.JSONDecoder()
    try:
        while position < len(text):
            value, position = decoder.raw_decode(text, position)
            values.append(value)
            position += text.startswith("\n", position)
    except ValueError:
        rest = text[position:] if all(isinstance(value, dict) for value in values) else text
        values += loose_yaml.rebuild(loose_yaml.json_entries(rest))
    return to_objects([{"status": value} if _is_bare_status(value) else value for value in values], problems.append)


def _is_bare_status(value: Any) -> bool:
    """The output of `jq .status` has no key above it."""
    return isinstance(value, dict) and "metadata" not in value and bool({"containerStatuses", "phase"} & value.keys())


def _unwrapped(found: list[Object], list_kind: str | None) -> Iterator[Object]:
    for one in found:
        if one.items is not None:
            yield from _unwrapped(one.items, (one.kind or "").removesuffix("List") or None)
        elif one.object:
            one.object.type = one.object.type or one.type  # only an Event has a type of its own
            yield one.object
        else:
            one.kind = one.kind or list_kind
            yield one


def _drop_unusable_values(part: Any) -> None:
    for name in part.__struct_fields__:
        value = getattr(part, name)
        if isinstance(value, datetime):
            usable = value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC) if is_plausible(value) else None
            setattr(part, name, usable)
        elif isinstance(value, int) and abs(value) >= 1 << 31:
            setattr(part, name, None)
        for inner in value if isinstance(value, list) else (value,):
            if isinstance(inner, msgspec.Struct):
                _drop_unusable_values(inner)


def _printed_event(one: Object, line: int) -> PrintedEvent | None:
    about = one.involved_object or one.regarding
    if not about or one.kind not in ("Event", None):
        return None
    series, source = one.series, one.source or one.deprecated_source
    event = PrintedEvent(line, one.reason or "", one.message or one.note or "", one.type, about.kind)
    event.namespace, event.name, event.field_path = about.namespace, about.name, about.field_path
    event.count = (series and series.count) or one.count or one.deprecated_count or 1
    event.first = one.first_timestamp or one.deprecated_first_timestamp or one.event_time
    event.last = (
        (series and series.last_observed_time) or one.last_timestamp or one.deprecated_last_timestamp or event.first
    )
    event.component = (source and source.component) or one.reporting_component or one.reporting_controller
    event.host = source.host if source else None
    return event


def _printed_object(one: Object, line: int, asked_for: str | None) -> PrintedObject | None:
    metadata, spec, status = one.metadata or Metadata(), one.spec or Spec(), one.status or Status()
    kind = one.kind or _kind_by_shape(metadata, spec, status, asked_for)
    if kind not in KINDS or not kind or kind == "Event" or not KINDS[kind].has_version(one.api_version):
        return None
    is_manifest = status == Status() and not (
        metadata.uid or metadata.creation_timestamp or metadata.deletion_timestamp
    )
    seen = PrintedObject(kind, metadata.name, line, "manifest" if is_manifest else "fragment", metadata.namespace)
    seen.metadata, seen.spec, seen.status = metadata, spec, status
    seen.shows_spec = bool(spec.containers and (is_manifest or status != Status()))
    seen.change = one.type if one.type in ("ADDED", "MODIFIED", "DELETED") else None
    return seen


def _kind_by_shape(metadata: Metadata, spec: Spec, status: Status, asked_for: str | None) -> str | None:
    conditions = {condition.type for condition in status.conditions or ()}
    if spec.containers or status.container_statuses or status.init_container_statuses or "PodScheduled" in conditions:
        return "Pod"
    if status.node_info or "MemoryPressure" in conditions:
        return "Node"
    if "ReplicaFailure" in conditions:
        return "Deployment" if conditions & {"Progressing", "Available"} or asked_for == "Deployment" else "ReplicaSet"
    if "Progressing" in conditions and (status.replicas is not None or asked_for == "Deployment"):
        return "Deployment"
    if any(one.reason in ("BackoffLimitExceeded", "DeadlineExceeded") for one in status.conditions or ()):
        return "Job"
    if status.hard:
        return "ResourceQuota"
    if spec.strategy:
        return "DeploymentConfig" if spec.strategy.rolling_params else "Deployment"
    if metadata.deletion_timestamp or (status.phase == "Failed" and status.reason):
        # Anything can be deleted, but only pods are given a grace period.
        return asked_for or ("Pod" if metadata.deletion_grace_period_seconds or status.reason else None)
    return None
