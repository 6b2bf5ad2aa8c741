"""Puts back the line breaks that a tracker has turned into spaces.

>>> flat = "NAME READY STATUS RESTARTS AGE web-0 1/1 Running 0 5m web-1 0/1 Error 3 5m"
>>> for line in unflatten([Line(1, flat)]):
...     print(line.text)
NAME READY STATUS RESTARTS AGE
web-0 1/1 Running 0 5m
web-1 0/1 Error 3 5m

A line is cut twice: first into parts, where the output of each command opens, and then each part into its rows or keys.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from podlife_kit.core.readers.text import commands, describe_fields, headers
from podlife_kit.core.readers.text.lines import Line
from podlife_kit.core.readers.text.names import NAME, NAMESPACE
from podlife_kit.core.readers.text.times import AGE, DATE

_SHORTEST = 60  # a line under this length holds one row at most
_LONGEST = 4000  # a piece is cut off here, which bounds the work of every pattern after this step
_FEWEST_KEYS = 3  # a sentence may have one or two words that look like keys
_WORD_START = r"(?<!\S)"
_TYPE = r"(?:Normal|Warning)"

# Where a part opens.
_HEADER = re.compile(
    rf"{_WORD_START}(?:EVENT\s+)?(?:NAMESPACE\s+)?(?:NAME|LAST ?SEEN|FIRST ?SEEN)"  # NAME
    r"(?:\s+[A-Z][A-Z()_-]{1,30}+(?!\S)){2,20}"  # READY STATUS RESTARTS AGE
)
_OPENING = re.compile(
    rf"{_WORD_START}(?:"
    r"Name: +\S{1,253}+ +(?:Namespace|Roles):"  # Name: web-0 Namespace: shop
    r"|apiVersion: +\S{1,80}+ +(?:kind|items):"  # apiVersion: v1 kind: Pod
    r"|status: +(?:conditions|containerStatuses):"
    r"|Conditions: +Type +Status"
    r"|Events: +(?:Type|FirstSeen)\b)"
)

# Where a line starts inside a part.
_ROW_STARTS = (
    # web-0 1/1 Running 0
    rf"(?:pods?/)?{NAME} +\d{{1,3}}/\d{{1,3}} +[A-Z][\w:/]{{1,60}}+ +\d",
    # n1 Ready,SchedulingDisabled worker 9d v1
    rf"{NAME} +(?:Not)?Ready(?:,\w{{1,30}})? +(?:\S{{1,80}}+ +)?{AGE} +v\d",
    # 5s (x3 over 2m) Warning BackOff pod/
    rf"{AGE}(?: \(x\d{{1,9}} over {AGE}\))? +{_TYPE} +[A-Z]\w{{1,60}}+ +[\w.]{{1,60}}+/",
    # 2m 5s 3 {kubelet, an event of an old kubectl
    rf"(?:{AGE}|{DATE})\s+(?:{AGE}|{DATE})\s+\d{{1,9}}\s+[a-z{{]",
    # Warning BackOff 5s, an event in a describe
    rf"{_TYPE} +[A-Z]\w{{1,60}}+ +{AGE} ",
)
_ROW = re.compile(rf"{_WORD_START}(?:{'|'.join(_ROW_STARTS)})")
_ROW_WITH_NAMESPACE = re.compile(rf"{_WORD_START}{NAMESPACE} +(?:{'|'.join(_ROW_STARTS)})")
_DESCRIBE_KEY = re.compile(
    rf"{_WORD_START}(?:(?:{describe_fields.KEY_PATTERN}):(?!\S)"  # Restart Count:
    r"|Resource +Used +Hard"
    rf"|{NAME}:(?= +(?:Container ID|Image):))"  # app: Container ID:
)
_YAML_KEY = re.compile(rf"{_WORD_START}(?:(?:- )?[a-z][\w./-]{{0,120}}+:(?!\S)|- )")  # `phase:`, `- name:` or `- `
_ONLY_IN_DESCRIBES = {"Namespace:", "Restart Count:", "Roles:", "Start Time:", "Exit Code:"}

# Every opening has one of these words, and every row this sign.
_WORDS_OF_OPENINGS = ("NAME", "SEEN", "Name:", "apiVersion:", "status:", "Conditions:", "Events:")
_SIGN_OF_A_ROW = re.compile(r"Normal|Warning|Ready|/\d+ +[A-Z]|\s\d+\s+[a-z{]")


def unflatten(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        if _may_be_several(line.text):
            yield from (replace(line, text=piece[:_LONGEST]) for piece in _pieces(line.text) if piece)
        else:
            yield line


def _may_be_several(text: str) -> bool:
    """A quick test, which most lines fail. JSON needs no line breaks."""
    if len(text) < _SHORTEST or text.startswith(("{", "[{", '"')):
        return False
    return (
        len(text) > _LONGEST
        or text.count(": ") >= _FEWEST_KEYS
        or len(_SIGN_OF_A_ROW.findall(text)) > 1
        or any(word in text for word in _WORDS_OF_OPENINGS)
    )


def _pieces(text: str) -> list[str]:
    openings = _starts(_HEADER, text) + _starts(_OPENING, text)
    if not openings:
        return _lines_without_opening(text)
    if openings == [0] and headers.parse(text):  # only a long header
        return [text]
    parts = _cut(text, openings + _starts(commands.COMMAND, text))
    return [piece for part in parts for piece in _lines_of_part(part)]


def _lines_of_part(part: str) -> list[str]:
    if header := _HEADER.match(part):
        row = _ROW_WITH_NAMESPACE if "NAMESPACE" in header[0] else _ROW
        return [header[0], *_cut_at(row, part[header.end() :].strip())]
    if part.startswith(("apiVersion:", "status:")):
        return _cut_at(_YAML_KEY, part)
    if part.startswith(("Name:", "Events:")):
        return _lines_of_describe(part)
    if part.startswith("Conditions:") and not _is_describe(part):
        return _cut_at(_DESCRIBE_KEY, part)
    return _lines_without_opening(part)


def _lines_without_opening(text: str) -> list[str]:
    """The middle of a describe, rows without their header, or prose, which may quote one row and is left whole."""
    if _is_describe(text):
        return _lines_of_describe(text)
    rows = _starts(_ROW, text)
    return _cut(text, rows) if len(rows) > 1 else [text]


def _lines_of_describe(text: str) -> list[str]:
    fields, title, events = text.partition("Events:")
    return [*_cut_at(_DESCRIBE_KEY, fields), title, *_cut_at(_ROW, events.strip())]


def _is_describe(text: str) -> bool:
    if text.count(": ") < _FEWEST_KEYS:
        return False
    keys = {key[0] for key in _DESCRIBE_KEY.finditer(text)}
    return len(keys) >= _FEWEST_KEYS and bool(keys & _ONLY_IN_DESCRIBES)


def _starts(pattern: re.Pattern[str], text: str) -> list[int]:
    return [found.start() for found in pattern.finditer(text)]


def _cut_at(pattern: re.Pattern[str], text: str) -> list[str]:
    return _cut(text, _starts(pattern, text))


def _cut(text: str, starts: list[int]) -> list[str]:
    return [text[start:end].strip() for start, end in pairwise(sorted({0, *starts, len(text)}))]
