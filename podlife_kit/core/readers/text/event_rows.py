"""One event row, in any of the layouts that kubectl has had, in custom columns, or copied from a web console.

A row is cut into cells by a known layout, or else by its header, or else by the shape of each cell.

>>> event = parse("5s (x3 over 2m)  Warning  BackOff  pod/web-0  Back-off restarting failed container", 1)
>>> event.key, event.reason, event.count, event.first.low, event.last.low
(('Pod', None, 'web-0'), 'BackOff', 3, 120, 5)
"""

import re
from datetime import datetime

from podlife_kit.core.kube.kinds import KINDS
from podlife_kit.core.readers.text import event_subjects
from podlife_kit.core.readers.text.blocks import PrintedEvent
from podlife_kit.core.readers.text.headers import Header, split_cells
from podlife_kit.core.readers.text.names import MASKED_NAME, NAME, NAMESPACE, kind_of, split_reference
from podlife_kit.core.readers.text.times import (
    AGE,
    DATE,
    TIME_OF_DAY,
    WHEN,
    Age,
    When,
    parse_age,
    parse_stamp,
    parse_when,
)

_FIRST_CELLS_CHARS = 400
_FIRST_BAR_CHARS = 120  # a row of a Markdown table has a bar within so many

# Each group is named for the column that it takes.
_TYPE = r"(?P<TYPE>Normal|Warning)"
_REASON = r"(?P<REASON>[A-Za-z][\w-]{1,80}+)"
_SEEN = rf"(?P<LASTSEEN>{WHEN})(?:\s+\(x(?P<COUNT>\d{{1,9}}) over (?P<FIRSTSEEN>{AGE})\))?"  # 5s (x3 over 2m)
_SPAN = rf"(?P<FIRSTSEEN>{WHEN})\s+(?P<LASTSEEN>{WHEN})\s+(?P<COUNT>\d{{1,9}})"  # 2m  5s  3
# `kubelet`, `kubelet, n1` or `{kubelet n1}`
_SOURCE = r"(?P<SOURCE>\{[^}]{0,300}\}|[a-z][\w./-]{0,120}+(?:,\s\S{1,253}+)?)"
_SUBOBJECT = r"(?:(?P<SUBOBJECT>spec\.\w{1,30}\{[^}]{0,80}\}|implicitly required container \w{1,10})\s+)?"
_IN_NAMESPACE = rf"(?:(?P<NAMESPACE>{NAMESPACE})\s+)??"
_MESSAGE = r"(?:\s+(?P<MESSAGE>.*))?$"
# A kind that is not listed is told from a reason by the type after it.
_KIND = rf"(?P<KIND>(?:{'|'.join(KINDS)}|Service)\b|[A-Z]\w{{1,60}}+(?=\s+(?:Normal|Warning)\s))"
_OBJECT = rf"(?P<OBJECT>[A-Za-z][\w.]{{0,80}}+/(?:{MASKED_NAME})?)"
_LAYOUTS = tuple(
    re.compile(layout)
    for layout in (
        # describe: Warning  BackOff  5s (x3 over 2m)  kubelet  MESSAGE
        rf"{_TYPE}\s+{_REASON}\s+{_SEEN}(?:\s+{_SOURCE}(?!\S))?{_MESSAGE}",
        # the same, where a page took <unknown> for a tag: Normal  Scheduled  default-scheduler  MESSAGE
        rf"{_TYPE}\s+(?P<REASON>\w*Schedul\w+)\s+(?P<SOURCE>[a-z-]*scheduler){_MESSAGE}",
        # get events -o wide: 5s  Warning  BackOff  pod/web-0  kubelet, n1  MESSAGE  2m  3  web-0.17cc9a3b5e1f2d40
        rf"{_IN_NAMESPACE}(?P<LASTSEEN>{WHEN})\s+{_TYPE}\s+{_REASON}\s+{_OBJECT}\s+{_SUBOBJECT}(?:{_SOURCE}\s+)?"
        rf"(?P<MESSAGE>\S.*?)(?<!\s)\s++(?P<FIRSTSEEN>{WHEN})\s++(?P<COUNT>\d{{1,9}})\s++\S+\.[0-9a-f]{{12,20}}$",
        # get events, and kubectl events: 5s  Warning  BackOff  pod/web-0  MESSAGE
        rf"{_IN_NAMESPACE}{_SEEN}\s+(?:{_TYPE}\s+)?{_REASON}\s+{_OBJECT}{_MESSAGE}",
        # get events up to 1.11: 5s  2m  3  web-0  Pod  spec.containers{app}  Warning  BackOff  kubelet, n1  MESSAGE
        rf"{_IN_NAMESPACE}{_SPAN}\s+(?P<NAME>{NAME})\s+{_KIND}\s+{_SUBOBJECT}(?:{_TYPE}\s+)?{_REASON}"
        rf"(?:\s+{_SOURCE}(?!\S))?{_MESSAGE}",
        # describe up to 1.7: 2m  5s  3  {kubelet n1}  spec.containers{app}  Warning  BackOff  MESSAGE
        rf"{_SPAN}\s+{_SOURCE}\s+{_SUBOBJECT}(?:{_TYPE}\s+)?{_REASON}{_MESSAGE}",
        # get events in 1.12 and 1.13, which name only the kind: 5s  Warning  BackOff  Pod  MESSAGE
        rf"{_IN_NAMESPACE}(?P<LASTSEEN>{AGE})\s+{_TYPE}\s+{_REASON}\s+"
        rf"(?P<KIND>Pod|Node|Job|Deployment|[A-Z][a-z]+(?:[A-Z][a-z]+){{1,4}}){_MESSAGE}",
        # the end-to-end test framework: At DATE - event for web-0: {kubelet n1} BackOff: MESSAGE
        rf".{{0,60}}?\bAt (?P<LASTSEEN>{DATE}) - event for (?P<NAME>{NAME}): {_SOURCE} {_REASON}:{_MESSAGE}",
    )
)
# Every row has a type or a time among its first cells, and most other lines have neither.
_SIGN = re.compile(rf"Normal|Warning|\d:\d\d|<nil>|(?<![\w-]){AGE}\s")
_REPEATS = re.compile(r"(\d{1,12}) times in the last ?((?:\d{1,6} )?(?:second|minute|hour|day)s?)?\s*$")
_SERIES = re.compile(rf"({AGE}) \(x(\d+) over ({AGE})\)")
_EVENT_NAME = re.compile(r"\.[0-9a-f]{12,20}$")  # an event's own name is its object's with this after it
# For a cell without a title: the first shape that fits it names its column.
_SHAPES = tuple(
    (column, re.compile(shape))
    for column, shape in (
        ("TYPE", r"Normal|Warning"),
        ("LASTSEEN", rf"{WHEN}|{TIME_OF_DAY}|(?:an?|a few|\d+) \w+ ago"),
        ("COUNT", r"\d{1,9}"),
        ("OBJECT", rf"[A-Za-z][\w.]*/{NAME}"),
        ("SUBOBJECT", r"spec\.\w+\{.*\}"),
        ("SOURCE", r"kubelet(?:, \S+)?|default-scheduler|[a-z-]+-controller|\{.*\}"),
        ("NAME", NAME),
        ("REASON", r"[A-Z][A-Za-z]+(?:[ -][A-Z][A-Za-z]*){0,4}|Back-off"),
    )
)


def parse(text: str, line: int, header: Header | None = None) -> PrintedEvent | None:
    if header is None and not _SIGN.search(text, 0, _FIRST_CELLS_CHARS):
        return None
    cells = _cells_by_layout(text, header) or _cells_by_header(text, header) or _cells_by_shape(text)
    return from_cells(cells, line) if cells else None


def from_cells(cells: dict[str, str], line: int) -> PrintedEvent:
    """The cells are named as `headers` names columns."""
    message = cells.get("MESSAGE", "").strip()
    reason = _in_camel_case(cells.get("REASON", "")) or event_subjects.reason_of(message)
    event = PrintedEvent(line, reason, message, cells.get("TYPE"))
    stated, name = split_reference(cells.get("OBJECT") or cells.get("NAME", ""))
    event.kind = stated or kind_of(cells.get("KIND", "")) or cells.get("KIND")
    event.namespace, event.name = cells.get("NAMESPACE"), _EVENT_NAME.sub("", name) or None
    event.field_path = cells.get("SUBOBJECT")
    event.component, event.host, *_ = (*re.findall(r"[^\s{},]+", cells.get("SOURCE", "")), None, None)
    _read_times(cells, event)
    take_repeats(event)
    return event


def take_repeats(event: PrintedEvent) -> None:
    """A console ends a message with "16 times in the last 10 minutes", and copying glues the two together."""
    found = " times in " in event.message and _REPEATS.search(event.message, max(0, len(event.message) - 60))
    if not found:
        return
    message, digits = event.message[: found.start()], found[1]
    kept = _digits_of_message(message, digits)
    event.message, event.count = (message + digits[:kept]).strip(), max(1, int(digits[kept:][:9]))
    event.first = parse_age(found[2]) or event.first


def _digits_of_message(message: str, digits: str) -> int:
    """How many of the glued digits are the message's own: in `statuscode: 50316 times in`, three are."""
    if message.endswith("statuscode: ") and len(digits) > 3:
        return 3
    if not message.endswith("="):
        return 0
    # The digits start with a quota's limit, which is at least what the same message reports as used.
    used = re.search(r"=(\d{1,9}), limited:", message)
    splits = [at for at in range(1, len(digits)) if digits[at] != "0"]
    return next((at for at in splits if int(digits[:at]) >= (int(used[1]) if used else 0)), splits[0] if splits else 0)


def _in_camel_case(reason: str) -> str:
    """A console writes `Failed Scheduling` and `Back-off`."""
    return "".join(word[:1].upper() + word[1:] for word in reason.replace("-", " ").split(" "))


def _read_times(cells: dict[str, str], event: PrintedEvent) -> None:
    last = cells.get("LASTSEEN") or cells.get("AGE") or cells.get("CREATED", "")
    count, first = cells.get("COUNT", ""), cells.get("FIRSTSEEN")
    if series := _SERIES.fullmatch(last):
        last, count, first = series.groups()
    event.count = max(1, int(count)) if re.fullmatch(r"[0-9]{1,9}", count) else 1
    event.first, event.last = _earlier_first(parse_when(first), parse_when(last))
    if event.last is None and (stamp := parse_stamp(last)):
        event.stamp = stamp.replace(tzinfo=None)


def _earlier_first(one: When | None, other: When | None) -> tuple[When | None, When | None]:
    """Versions of kubectl differ in which of the two times they print first."""
    if isinstance(one, Age) and isinstance(other, Age):
        return max(one, other), min(one, other)
    if isinstance(one, datetime) and isinstance(other, datetime):
        return min(one, other), max(one, other)
    return one, other


def _cells_by_layout(text: str, header: Header | None) -> dict[str, str] | None:
    if " | " in text[:_FIRST_BAR_CHARS] or (header and _is_custom(header)):
        return None
    for layout in _LAYOUTS:
        if found := layout.match(text):
            return {column: cell for column, cell in found.groupdict().items() if cell}
    return None


def _is_custom(header: Header) -> bool:
    columns = {*header.columns}
    return not ("SOURCE" in columns or {"TYPE", "LASTSEEN", "REASON"} <= columns)


def _cells_by_header(text: str, header: Header | None) -> dict[str, str] | None:
    """A header cuts any line into cells, so they count only if they hold what their columns should."""
    cells = header.cells(text) if header else {}
    if "MESSAGE" not in cells or cells.get("TYPE", "Normal") not in ("Normal", "Warning"):
        return None
    if times := [cells[column] for column in ("LASTSEEN", "AGE") if column in cells]:
        is_row = all(re.match(rf"{WHEN}|{TIME_OF_DAY}|(?:an?|\d+) ", time) for time in times)
    else:
        is_row = "  " in text and bool(re.fullmatch(r"[A-Z][\w -]{1,60}", cells.get("REASON", "")))
    return cells if is_row else None


def _cells_by_shape(text: str) -> dict[str, str] | None:
    """For custom columns without their header: `web-0  BackOff  Warning  Back-off restarting failed container`."""
    parts = _with_message_last([part for part in split_cells(text) if part])
    cells: dict[str, str] = {}
    while len(parts) > 1 and _place(parts[0], cells):
        del parts[0]
    cells["MESSAGE"] = " ".join(parts)
    if "OBJECT" in cells and "NAME" in cells:
        cells["NAMESPACE"] = cells.pop("NAME")
    return cells if " " in cells["MESSAGE"] and _is_event(cells) else None


def _with_message_last(parts: list[str]) -> list[str]:
    """The message is the one cell that is a sentence, wherever it stands."""
    sentences = [index for index, part in enumerate(parts) if part.count(" ") >= 2 and not _shape(part)]
    if len(sentences) != 1:
        return parts
    before, message, after = parts[: sentences[0]], parts[sentences[0]], parts[sentences[0] + 1 :]
    return [*before, *after, message] if all(map(_shape, after)) else parts


def _place(cell: str, cells: dict[str, str]) -> bool:
    """Puts a cell into the column that its shape fits. Returns whether one was free."""
    column = _shape(cell)
    if column == "REASON" and kind_of(cell) and "KIND" not in cells:
        column = "KIND"
    elif column == "LASTSEEN" and column in cells:
        column = "FIRSTSEEN"
    elif column == "NAME" and column in cells:  # of two names, the first was the namespace
        cells["NAMESPACE"] = cells.pop("NAME")
    if column is None or column in cells:
        return False
    cells[column] = cell
    return True


def _shape(cell: str) -> str | None:
    return next((column for column, shape in _SHAPES if shape.fullmatch(cell)), None)


def _is_event(cells: dict[str, str]) -> bool:
    """Application logs have a time, a level and a sentence too. So it needs an object, or a reason of Kubernetes'."""
    reason = cells.get("REASON", "").replace(" ", "")
    if reason and "TYPE" in cells and {"KIND", "OBJECT"} & cells.keys():
        return True
    return event_subjects.is_known(reason) and bool({"LASTSEEN", "TYPE"} & cells.keys())
