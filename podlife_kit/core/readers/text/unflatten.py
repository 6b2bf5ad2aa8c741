"""Puts back the line breaks that a tracker has turned into spaces."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from podlife_kit.common.patterns import regex
from podlife_kit.core.readers.text import describe_fields, headers
from podlife_kit.core.readers.text.commands import COMMAND
from podlife_kit.core.readers.text.lines import Line
from podlife_kit.core.readers.text.names import NAME, NAMESPACE
from podlife_kit.core.readers.text.times import AGE, DATE

_SHORTEST = 60  # a line under this length holds one row at most
_LONGEST = 4000
_WORD_START = r"(?<!\S)"
_TYPE = r"(?:Normal|Warning)"
_HEADER = regex(rf"{_WORD_START}{headers.FLAT_HEADER}")
_LANDMARK = regex(
    rf"{_WORD_START}(?:Name: +\S{{1,253}}+ +(?:Namespace|Roles):|apiVersion: +\S{{1,80}}+ +(?:kind|items):"
    r"|status: +(?:conditions|containerStatuses):|Conditions: +Type +Status|Events: +(?:Type|FirstSeen)\b)"
)
_WORDS = ("NAME", "SEEN", "Name:", "apiVersion:", "status:", "Conditions:", "Events:")  # of a header or a landmark
_SIGN = regex(r"Normal|Warning|Ready|/\d+ +[A-Z]|\s\d+\s+[a-z{]")  # of a row
_COMMAND = regex(COMMAND)
_ROW_CORES = (
    rf"(?:pods?/)?{NAME} +\d{{1,3}}/\d{{1,3}} +[A-Z][\w:/]{{1,60}}+ +\d",
    rf"{NAME} +(?:Not)?Ready(?:,\w{{1,30}})? +(?:\S{{1,80}}+ +)?{AGE} +v\d",
    rf"{AGE}(?: \(x\d{{1,9}} over {AGE}\))? +{_TYPE} +[A-Z]\w{{1,60}}+ +[\w.]{{1,60}}+/",
    rf"(?:{AGE}|{DATE})\s+(?:{AGE}|{DATE})\s+\d{{1,9}}\s+[a-z{{]",
    rf"{_TYPE} +[A-Z]\w{{1,60}}+ +{AGE} ",
)
_ROW = regex(rf"{_WORD_START}(?:{'|'.join(_ROW_CORES)})")
_ROW_WITH_NAMESPACE = regex(rf"{_WORD_START}{NAMESPACE} +(?:{'|'.join(_ROW_CORES)})")
_DESCRIBE_KEY = regex(
    rf"{_WORD_START}(?:(?:{describe_fields.KEY_PATTERN}):(?!\S)|Resource +Used +Hard"
    rf"|{NAME}:(?= +(?:Container ID|Image):))"
)
_YAML_KEY = regex(rf"{_WORD_START}(?:(?:- )?[a-z][\w./-]{{0,120}}+:(?!\S)|- )")


def unflatten(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        if len(line.text) < _SHORTEST or line.text.startswith(("{", "[{", '"')) or not _may_be_several(line.text):
            yield line
            continue
        pieces = [piece[:_LONGEST] for piece in _pieces(line.text) if piece]
        if len(pieces) == 1:
            yield replace(line, text=pieces[0])
        else:
            yield from (replace(line, text=piece) for piece in pieces)


def _may_be_several(text: str) -> bool:
    """A quick test, which most long lines fail."""
    return (
        len(text) > _LONGEST
        or text.count(": ") >= 3
        or len(_SIGN.findall(text)) > 1
        or any(map(text.__contains__, _WORDS))
    )


def _pieces(text: str) -> Iterator[str]:
    starts = [found.start() for pattern in (_HEADER, _LANDMARK) for found in pattern.finditer(text)]
    if starts == [0] and headers.parse(text):
        yield text
        return
    if starts:
        starts += [found.start() for found in _COMMAND.finditer(text)]
    for part in _cut(text, starts):
        if header := _HEADER.match(part):
            yield header[0]
            yield from _rows(part[header.end() :].strip(), "NAMESPACE" in header[0], least=1)
        elif starts and part.startswith(("apiVersion:", "status:")):
            yield from _cut(part, [key.start() for key in _YAML_KEY.finditer(part)])
        elif (starts and part.startswith("Name:")) or (part.count(": ") >= 3 and _is_describe(part)):
            described, marker, events = part.partition("Events:")
            yield from _cut(described, [key.start() for key in _DESCRIBE_KEY.finditer(described)])
            yield marker
            yield from _rows(events.strip(), False, least=1)
        elif starts and part.startswith("Events:"):
            yield "Events:"
            yield from _rows(part.removeprefix("Events:").strip(), False, least=1)
        elif starts and part.startswith("Conditions:"):
            yield from _cut(part, [key.start() for key in _DESCRIBE_KEY.finditer(part)])
        else:
            yield from _rows(part, False, least=2)


def _is_describe(text: str) -> bool:
    keys = {key[0] for key in _DESCRIBE_KEY.finditer(text)}
    return len(keys) >= 3 and bool(keys & {"Namespace:", "Restart Count:", "Roles:", "Start Time:", "Exit Code:"})


def _rows(text: str, with_namespace: bool, least: int) -> list[str]:
    starts = [row.start() for row in (_ROW_WITH_NAMESPACE if with_namespace else _ROW).finditer(text)]
    return _cut(text, starts) if len(starts) >= least else [text]


def _cut(text: str, starts: list[int]) -> list[str]:
    return [text[start:end].strip() for start, end in pairwise(sorted({0, *starts, len(text)}))]
