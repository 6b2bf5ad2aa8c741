"""One event row, in any of the layouts that kubectl has had, in custom columns, or copied from a web console."""

import re

from podlife_kit.common.patterns import regex
from podlife_kit.core.kube.kinds import KINDS
from podlife_kit.core.readers.text import event_subjects
from podlife_kit.core.readers.text.blocks import PrintedEvent
from podlife_kit.core.readers.text.headers import Header, split_cells
from podlife_kit.core.readers.text.names import MASKED_NAME, NAME, NAMESPACE, kind_of, split_reference
from podlife_kit.core.readers.text.times import AGE, DATE, TIME_OF_DAY, WHEN, Age, parse_age, parse_stamp, parse_when

_TYPE = r"(?P<TYPE>Normal|Warning)"
_REASON = r"(?P<REASON>[A-Za-z][\w-]{1,80}+)"
_SEEN = rf"(?P<LASTSEEN>{WHEN})(?:\s+\(x(?P<COUNT>\d{{1,9}}) over (?P<FIRSTSEEN>{AGE})\))?"
_SPAN = rf"(?P<FIRSTSEEN>{WHEN})\s+(?P<LASTSEEN>{WHEN})\s+(?P<COUNT>\d{{1,9}})"
_SOURCE = r"(?P<SOURCE>\{[^}]{0,300}\}|[a-z][\w./-]{0,120}+(?:,\s\S{1,253}+)?)"
_SUBOBJECT = r"(?:(?P<SUBOBJECT>spec\.\w{1,30}\{[^}]{0,80}\}|implicitly required container \w{1,10})\s+)?"
_IN_NAMESPACE = rf"(?:(?P<NAMESPACE>{NAMESPACE})\s+)??"
_MESSAGE = r"(?:\s+(?P<MESSAGE>.*))?$"
# A kind that is not listed is told from a reason by the type after it.
_KIND = (
    rf"(?P<KIND>(?:{'|'.join(KINDS)}|HorizontalPodAutoscaler|Service)\b|[A-Z]\w{{1,60}}+(?=\s+(?:Normal|Warning)\s))"
)
_OBJECT = rf"(?P<OBJECT>[A-Za-z][\w.]{{0,80}}+/(?:{MASKED_NAME})?)"
_LAYOUTS = tuple(
    regex(layout)
    for layout in (
        # describe
        rf"{_TYPE}\s+{_REASON}\s+{_SEEN}(?:\s+{_SOURCE}(?!\S))?{_MESSAGE}",
        # describe, on a page that took <unknown> for a tag and dropped it
        rf"{_TYPE}\s+(?P<REASON>\w*Schedul\w+)\s+(?P<SOURCE>[a-z-]*scheduler){_MESSAGE}",
        # get events -o wide
        rf"{_IN_NAMESPACE}(?P<LASTSEEN>{WHEN})\s+{_TYPE}\s+{_REASON}\s+{_OBJECT}\s+{_SUBOBJECT}(?:{_SOURCE}\s+)?"
        rf"(?P<MESSAGE>\S.*?)(?<!\s)\s++(?P<FIRSTSEEN>{WHEN})\s++(?P<COUNT>\d{{1,9}})\s++\S+\.[0-9a-f]{{12,20}}$",
        # get events, and kubectl events
        rf"{_IN_NAMESPACE}{_SEEN}\s+(?:{_TYPE}\s+)?{_REASON}\s+{_OBJECT}{_MESSAGE}",
        # get events up to 1.11
        rf"{_IN_NAMESPACE}{_SPAN}\s+(?P<NAME>{NAME})\s+{_KIND}\s+{_SUBOBJECT}(?:{_TYPE}\s+)?{_REASON}"
        rf"(?:\s+{_SOURCE}(?!\S))?{_MESSAGE}",
        # describe up to 1.7
        rf"{_SPAN}\s+{_SOURCE}\s+{_SUBOBJECT}(?:{_TYPE}\s+)?{_REASON}{_MESSAGE}",
        # get events in 1.12 and 1.13, which name only the kind
        rf"{_IN_NAMESPACE}(?P<LASTSEEN>{AGE})\s+{_TYPE}\s+{_REASON}\s+"
        rf"(?P<KIND>Pod|Node|Job|Deployment|[A-Z][a-z]+(?:[A-Z][a-z]+){{1,4}}){_MESSAGE}",
        # the end-to-end test framework
        rf".{{0,60}}?\bAt (?P<LASTSEEN>{DATE}) - event for (?P<NAME>{NAME}): {_SOURCE} {_REASON}:{_MESSAGE}",
    )
)
_SIGN = regex(rf"Normal|Warning|\d:\d\d|<nil>|(?<![\w-]){AGE}\s")
_REPEATS = regex(r"(\d{1,12}) times in the last ?((?:\d{1,6} )?(?:second|minute|hour|day)s?)?\s*$")
_SERIES = regex(rf"({AGE}) \(x(\d+) over ({AGE})\)")
_EVENT_NAME = regex(r"\.[0-9a-f]{12,20}$")
_SHAPES = tuple(
    (column, regex(shape))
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
    if header is None and not _SIGN.search(text, 0, 400):
        return None
    is_piped = " | " in text[:120]
    is_usual = not is_piped and not (header and _is_custom(header))
    if is_usual and (found := next(filter(None, (layout.match(text) for layout in _LAYOUTS)), None)):
        return from_cells({column: cell for column, cell in found.groupdict().items() if cell}, line)
    if header:
        cells = header.cells(text)
        stated = [cells[column] for column in ("LASTSEEN", "AGE") if column in cells]
        is_timed = all(re.match(rf"{WHEN}|{TIME_OF_DAY}|(?:an?|\d+) ", cell) for cell in stated)
        is_typed = cells.get("TYPE", "Normal") in ("Normal", "Warning")
        has_reason = re.fullmatch(r"[A-Z][\w -]{1,60}", cells.get("REASON", ""))
        if is_timed and is_typed and (has_reason or stated) and "MESSAGE" in cells and (stated or "  " in text):
            return from_cells(cells, line)
    return _guess(text, line)


def from_cells(cells: dict[str, str], line: int) -> PrintedEvent:
    message = cells.get("MESSAGE", "").strip()
    reason = "".join(word[:1].upper() + word[1:] for word in cells.get("REASON", "").replace("-", " ").split(" "))
    event = PrintedEvent(line, reason or event_subjects.reason_of(message), message, cells.get("TYPE"))
    event.namespace, event.kind = cells.get("NAMESPACE"), kind_of(cells.get("KIND", "")) or cells.get("KIND")
    stated, name = split_reference(cells.get("OBJECT") or cells.get("NAME", ""))
    event.kind, event.name = stated or event.kind, _EVENT_NAME.sub("", name) or None
    event.field_path = cells.get("SUBOBJECT")
    event.component, event.host, *_ = (*re.findall(r"[^\s{},]+", cells.get("SOURCE", "")), None, None)
    seen = cells.get("LASTSEEN") or cells.get("AGE") or cells.get("CREATED", "")
    count, first = cells.get("COUNT", ""), cells.get("FIRSTSEEN")
    if series := _SERIES.fullmatch(seen):
        seen, count, first = series.groups()
    event.count = max(1, int(count)) if re.fullmatch(r"[0-9]{1,9}", count) else 1
    event.first, event.last = parse_when(first), parse_when(seen)
    if event.last is None and (stamp := parse_stamp(seen)):
        event.stamp = stamp.replace(tzinfo=None)
    # Versions differ in which of the two times they print first.
    first_when, last_when = event.first, event.last
    if isinstance(first_when, Age) and isinstance(last_when, Age):
        event.first, event.last = max(first_when, last_when), min(first_when, last_when)
    elif first_when and last_when and not isinstance(first_when, Age) and not isinstance(last_when, Age):
        event.first, event.last = min(first_when, last_when), max(first_when, last_when)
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
    if message.endswith("statuscode: ") and len(digits) > 3:
        return 3
    if not message.endswith("="):
        return 0
    # The digits start with a quota's limit, which is at least what the same message reports as used.
    used = re.search(r"=(\d{1,9}), limited:", message)
    splits = [at for at in range(1, len(digits)) if digits[at] != "0"]
    return next((at for at in splits if int(digits[:at]) >= (int(used[1]) if used else 0)), splits[0] if splits else 0)


def _is_custom(header: Header) -> bool:
    columns = {*header.columns}
    return not ("SOURCE" in columns or {"TYPE", "LASTSEEN", "REASON"} <= columns)


def _shape(cell: str) -> str | None:
    return next((column for column, shape in _SHAPES if shape.fullmatch(cell)), None)


def _guess(text: str, line: int) -> PrintedEvent | None:
    """Cells without a header, told apart by their shapes."""
    cells: dict[str, str] = {}
    parts = [part for part in split_cells(text) if part]
    sentences = [index for index, part in enumerate(parts) if part.count(" ") >= 2 and not _shape(part)]
    if len(sentences) == 1 and all(map(_shape, parts[sentences[0] + 1 :])):
        parts.append(parts.pop(sentences[0]))
    for index, part in enumerate(parts[:-1]):
        column = _shape(part)
        if column == "REASON" and kind_of(part) and "KIND" not in cells:
            column = "KIND"
        if column == "LASTSEEN" and column in cells:
            column = "FIRSTSEEN"
        if column == "NAME" and "NAME" in cells:
            cells["NAMESPACE"] = cells.pop("NAME")
        if column is None or column in cells:
            cells["MESSAGE"] = " ".join(parts[index:])
            break
        cells[column] = part
    else:
        cells["MESSAGE"] = parts[-1] if parts else ""
    if "OBJECT" in cells and "NAME" in cells:
        cells["NAMESPACE"] = cells.pop("NAME")
    reason = cells.get("REASON", "").replace(" ", "")
    # Application logs have a time, a level and a sentence too, so the reason must be one that Kubernetes gives.
    is_placed = "TYPE" in cells and bool({"KIND", "OBJECT"} & cells.keys())
    is_event = (reason and is_placed) or (event_subjects.is_known(reason) and bool({"LASTSEEN", "TYPE"} & cells.keys()))
    return from_cells(cells, line) if is_event and " " in cells["MESSAGE"] else None
