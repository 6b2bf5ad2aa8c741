"""Events copied from the OpenShift web console, where each part of an event lands on a line of its own.

    PodPweb-0NamespaceNSshop
    May 6, 2024, 10:00 AM
    Generated from kubelet on n1
    16 times in the last 10 minutes
    Back-off restarting failed container

This card of OpenShift 4 gives a `PrintedEvent` about shop/web-0, with a count of 16. Its message tells its reason.
"""

import re
from collections.abc import Sequence

from podlife_kit.core.readers.text import event_rows, event_subjects, event_tables
from podlife_kit.core.readers.text.blocks import Block, PrintedEvent
from podlife_kit.core.readers.text.headers import split_cells
from podlife_kit.core.readers.text.lines import Line
from podlife_kit.core.readers.text.names import NAME, NAMESPACE
from podlife_kit.core.readers.text.times import TIME_OF_DAY

_KINDS = "Pod|ReplicaSet|ReplicationController|DeploymentConfig|Deployment|StatefulSet|DaemonSet|Job|Node|Build"
# A badge is copied as the kind, then its initials, with no space before the name.
_SUBJECT = re.compile(
    rf"(?P<KIND>{_KINDS})\s*[A-Z]{{0,3}}\s*(?P<NAME>{NAME})(?:\s*Namespace\s*(?:NS)?\s*(?P<NAMESPACE>{NAMESPACE}))?"
)
_NAMESPACE = re.compile(rf"Namespace\s*(?:NS)?\s*({NAMESPACE})")
_TIME = re.compile(rf"(?:.{{0,16}} )?{TIME_OF_DAY}|(?:an?|a few|\d+) \w+ ago|Just now")
_ORIGIN = re.compile(r"Generated from (\S+?)(?: on (\S+?))?\s*(\d+ times in the last.*)?")
_REPEATS = re.compile(r"\d+ times in the last")
_ROW_START = re.compile(rf"{TIME_OF_DAY}(?:$|\t|  )")
_CARD_LINES = 8  # no event takes more


def read(lines: Sequence[Line], start: int, block: Block) -> int:
    """Adds the cards from `start` on to the block, and returns the index after the last."""
    while start < len(lines) and (card := _card(lines, start) or _stacked_row(lines, start)):
        event, end = card
        block.events.append(event)
        start = next((index for index in range(end, len(lines)) if lines[index].text), len(lines))
    event_tables.settle_times(block.events)
    event_subjects.name_from_messages(block.events, is_one_object=True)
    return start


def _card(lines: Sequence[Line], start: int) -> tuple[PrintedEvent, int] | None:
    """A card of OpenShift 4, and the index after it. Its message comes last."""
    subject = _SUBJECT.fullmatch(lines[start].text)
    if not subject:
        return None
    cells = {column: cell for column, cell in subject.groupdict().items() if cell}
    for index in range(start + 1, min(start + _CARD_LINES, len(lines))):
        text = lines[index].text
        if not text or _take_detail(text, cells):
            continue
        if "SOURCE" not in cells:
            return None
        cells["MESSAGE"] = f"{text}  {cells.get('REPEATS', '')}"
        return event_rows.from_cells(cells, lines[start].number), index + 1
    return None


def _take_detail(text: str, cells: dict[str, str]) -> bool:
    """Takes a line between a card's subject and its message. Returns whether it is one."""
    if namespace := _NAMESPACE.fullmatch(text):
        cells["NAMESPACE"] = namespace[1]
    elif origin := _ORIGIN.fullmatch(text):
        cells["SOURCE"] = f"{origin[1]} {origin[2] or ''}"
        cells["REPEATS"] = origin[3] or cells.get("REPEATS", "")
    elif _REPEATS.match(text):
        cells["REPEATS"] = text
    elif _TIME.fullmatch(text):
        cells["LASTSEEN"] = "0s" if text == "Just now" else text
    elif "SOURCE" not in cells and "LASTSEEN" not in cells:  # the time, in the browser's language
        cells["LASTSEEN"] = text
    else:
        return False
    return True


def _stacked_row(lines: Sequence[Line], start: int) -> tuple[PrintedEvent, int] | None:
    """A row of OpenShift 3, and the index after it. It starts with its time, and goes on over further lines.

    10:00:00 AM    Warning    Back-off
    Back-off restarting failed container
    16 times in the last 10 minutes
    """
    if not _ROW_START.match(lines[start].text):
        return None
    cells: list[str] = []
    for index in range(start, min(start + _CARD_LINES, len(lines))):
        cells += filter(None, split_cells(lines[index].text))
        event = event_rows.parse("  ".join(cells), lines[start].number) if index > start else None
        if event and event.message and not event.message.istitle():
            following = lines[index + 1].text if index + 1 < len(lines) else ""
            has_repeats = bool(_REPEATS.match(following))
            event.message += f"  {following}" if has_repeats else ""
            event_rows.take_repeats(event)
            return event, index + 1 + has_repeats
    return None
