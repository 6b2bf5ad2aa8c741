"""Event cards copied from the OpenShift web console, where each part of an event lands on a line of its own."""

import re
from collections.abc import Sequence

from podlife_kit.readers.text import event_rows, event_tables
from podlife_kit.readers.text.blocks import Block
from podlife_kit.readers.text.lines import Line
from podlife_kit.readers.text.names import NAME, NAMESPACE, kind_of
from podlife_kit.readers.text.times import TIME_OF_DAY

_KINDS = "Pod|ReplicaSet|ReplicationController|DeploymentConfig|Deployment|StatefulSet|DaemonSet|Job|Node|Build"
# A badge is copied as the kind, then its initials, with no space before the name.
_SUBJECT = re.compile(
    rf"(?P<KIND>{_KINDS})\s*[A-Z]{{0,3}}\s*(?P<NAME>{NAME})(?:\s*Namespace\s*(?:NS)?\s*(?P<NAMESPACE>{NAMESPACE}))?"
)
_NAMESPACE = re.compile(rf"Namespace\s*(?:NS)?\s*({NAMESPACE})")
_TIME = re.compile(rf"(?:.{{0,16}} )?{TIME_OF_DAY}|(?:an?|a few|\d+) \w+ ago|Just now")
_ORIGIN = re.compile(r"Generated from (\S+?)(?: on (\S+?))?\s*(\d+ times in the last.*)?")
_CARD_LINES = 8


def read(lines: Sequence[Line], start: int, block: Block) -> int:
    """Adds the cards from `start` on to the block, and returns the index after the last."""
    while card := _card(lines, start):
        cells, end = card
        block.events.append(event_rows.from_cells(cells, lines[start].number))
        start = next((index for index in range(end, len(lines)) if lines[index].text), len(lines))
    event_tables.settle_times(block.events)
    return start


def _card(lines: Sequence[Line], start: int) -> tuple[dict[str, str], int] | None:
    subject = _SUBJECT.fullmatch(lines[start].text) if start < len(lines) else None
    if not subject or not kind_of(subject["KIND"]):
        return None
    cells, repeats = {column: cell for column, cell in subject.groupdict().items() if cell}, ""
    for index in range(start + 1, min(start + _CARD_LINES, len(lines))):
        text = lines[index].text
        if namespace := _NAMESPACE.fullmatch(text):
            cells["NAMESPACE"] = namespace[1]
        elif origin := _ORIGIN.fullmatch(text):
            cells["SOURCE"], repeats = f"{origin[1]} {origin[2] or ''}", origin[3] or repeats
        elif re.match(r"\d+ times in the last", text):
            repeats = text
        elif _TIME.fullmatch(text):
            cells["LASTSEEN"] = "0s" if text == "Just now" else text
        elif text:
            return (cells | {"MESSAGE": f"{text}  {repeats}"}, index + 1) if "SOURCE" in cells else None
    return None
