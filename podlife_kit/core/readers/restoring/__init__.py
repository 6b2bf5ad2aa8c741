"""Undoes what terminals, mail, CI logs and web pages do to text: colours, markup, prefixes and wrapped lines."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import compress, count, groupby, pairwise
from textwrap import dedent
from typing import NamedTuple

from podlife_kit.common.patterns import regex
from podlife_kit.core.readers.files.streams import Readable
from podlife_kit.core.readers.restoring import wrapping
from podlife_kit.core.readers.text.times import AGE, DATE, SHELL_DATE, TIME_OF_DAY

GUESSED = "is wrapped, and how to join the lines had to be guessed"
_PIECE_BYTES = 4 << 20

_ESCAPES = ("\x1b", "^[", "␛", "\ufffd")
_COLOUR = regex(r"(?:\x1b|\^\[|␛|\ufffd)\[[0-9;?]{0,40}[A-Za-z]|\x1b\][^\x07\x1b\n]{0,300}\x07|\x1b[()][A-Z0-9]")
_LOOKALIKES: dict[int, str | None] = {ord(space): " " for space in "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"}
_LOOKALIKES |= {ord(bar): "|" for bar in "│┃"} | {ord(quote): '"' for quote in "“”"} | {0x2011: "-"}
_LOOKALIKES |= dict.fromkeys((*range(9), *range(11, 32), 0x7F, 0x200B, 0xFEFF, *range(0xD800, 0xE000)))
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&#34;": '"', "&#39;": "'", "&#x27;": "'"}
_ENTITIES |= {"&nbsp;": " ", "&#160;": " ", "&amp;": "&"}
_WIDE_GAP = regex(r"[ \t]{200,}")
_LINE_BREAK = regex(r"<(?i:br) ?/?>")

_QUOTE = regex(r" {0,3}(?:> ?){1,9}")
_MOST_LAYERS = 3  # a log may hold a quotation, which may hold a log: `10:50:00 > [INFO] NAME  READY`
_NUMBER = regex(r" {0,8}+(\d{1,7})(?:\t| ?\| ?|:(?!\d\d:\d\d\s)|\. |-(?!\d)| |$)")
_FEWEST_NUMBERED, _FEWEST_DOUBLE_SPACED = 3, 12
_TIME = rf"{DATE}|{SHELL_DATE}|(?:[A-Z][a-z]{{2}} +\d{{1,2}} )?{TIME_OF_DAY}"
# GitHub's log has the job and the step before the time, a journal the host and the unit after it, AWS the stream.
_STAMP = regex(
    rf"(?:[^\t]{{1,80}}+\t[^\t]{{1,120}}+\t(?=\d{{4}}-)| {{1,12}}+)?\[?(?P<time>{_TIME})\]?:?"
    r"(?: \S+ \S+\[\d+\]:| kube-apiserver\S*)?(?:\s|$)"
)
_LABEL = regex(r"\+|(?:#|//|\s*+\[[^\]]{1,80}\]:?|[\w.-]+ +\||(?:[^|]{1,100}+(?<= )\|){1,2})(?: |$)")
# A time or a label may also be a row's first cell. It is none where what follows is a whole line of its own.
_WHOLE_LINE = regex(
    rf"[\s|>-]*+(?:(?:\[\w+\]|{DATE}) +)?"
    r"(?:(?:EVENT|NAME|NAMESPACE|LAST SEEN)\s[^|]*$|[A-Z][\w -]{1,30}:(?:\s\s|\t|$)|Name: \S+$"
    r'|(?:apiVersion|kind|metadata|status|phase|state):|\{$|\{?"\w+":|\$ |```|Generated from '
    rf"|(?:\S++\s++){{1,3}}\d+/\d+\s+[A-Z]|(?:\S++\s++)?{AGE}\s+(?:Normal|Warning|{AGE})\s"
    rf"|(?:Normal|Warning)\s+\w+\s+{AGE}\s|\S++\s+(?:Not)?Ready\S*\s.* v1\.|{wrapping.OPERATION})"
)
_MARGIN = regex(r"^ *(?:[|-] +)?")
_NO_ROW = regex(r"[\s>]*(?:\[\w+\] +)?(?:[\w -]+:|```|\{|[A-Z][a-z]+ [a-z])")
# What shows that JSON or YAML was tampered with, and cannot be part of a value.
_TAMPERED = regex(
    r'(?m)\x1b|^[ -]*(?:\u00a0|&nbsp;|“)|(?:^[ \w-]+|"):(?:\u00a0| ?&(?:quot|#34|#39|#x27);| ?“)|(?:\A.{0,40}|\})<br\b'
)
_UNINDENTED = regex(r"\n(?![ \t\r\n#\]}]|- |---|\w+:\s|\{[\s\"]|\Z)")


class Restored(NamedTuple):
    """Each line, with its number in the file and the time that stood before it."""

    lines: list[str]
    numbers: list[int]
    stamps: list[str | None]
    guessed_at: int | None = None  # the first line that may have been joined wrongly


def restore(content: str) -> Restored:
    numbers, lines = _split(content)
    # Lines may have been wrapped after they got their prefix, or before.
    stamp_of, label_of = cache(_STAMP.match), cache(_LABEL.match)  # lines recur, and each is asked thrice for its time
    prefixed = {at for match in (_QUOTE.match, stamp_of) for at in compress(count(), map(match, lines))}
    saved = Restored(lines, numbers, [None] * len(lines))
    whole = _joined(saved, wrapping.find(lines, prefixed)) if prefixed else saved
    _take_quotes_off(whole.lines)
    for _ in range(_MOST_LAYERS):
        _take_numbers_off(whole.lines)
        for prefix_of in (stamp_of, label_of, stamp_of):
            _take_off(prefix_of, whole.lines, whole.stamps)
        if not _take_quotes_off(whole.lines):
            break
    return _joined(whole, wrapping.find(whole.lines)) if whole is saved else whole


def is_needed(document: str) -> bool:
    """For the start of JSON or YAML. Most is left alone, since its strings may hold anything."""
    if any(mark in document for mark in ("\x1b", "\u00a0", "“", "&quot;", "&#", "&nbsp;", "<br")) and _TAMPERED.search(
        document
    ):
        return True
    return bool(_UNINDENTED.search(document) and wrapping.find(document.splitlines()).glue)


class RestoredStream:
    """For JSON and YAML of any size."""

    def __init__(self, raw: Readable) -> None:
        self.is_guessed = False
        self._raw = raw
        self._held = b""

    def read(self, size: int, /) -> bytes:
        fresh = self._raw.read(max(size, _PIECE_BYTES))
        data = self._held + fresh
        cut = (data.rfind(b"\n") + 1 if len(fresh) >= _PIECE_BYTES else 0) or len(data)
        restored, self._held = restore(data[:cut].decode(errors="replace")), data[cut:]
        self.is_guessed |= restored.guessed_at is not None
        return dedent("\n".join(restored.lines)).encode()


def _joined(text: Restored, breaks: wrapping.Breaks) -> Restored:
    if not breaks.glue:
        return text
    starts = [at for at in range(len(text.lines)) if at not in breaks.glue]
    lines = [
        "".join(breaks.glue.get(at, "") + text.lines[at] for at in range(start, end))
        for start, end in pairwise([*starts, len(text.lines)])
    ]
    guessed_at = None if breaks.are_sure else text.numbers[min(breaks.glue) - 1]
    return Restored(lines, [text.numbers[at] for at in starts], [text.stamps[at] for at in starts], guessed_at)


def _split(content: str) -> tuple[list[int], list[str]]:
    content = _COLOUR.sub("", content) if any(map(content.__contains__, _ESCAPES)) else content
    content = (re.sub(r"\r+\n?", "\n", content) if "\r" in content else content).translate(_LOOKALIKES)
    lines = content.split("\n")
    numbers = list(range(1, len(lines) + 1))
    if _LINE_BREAK.search(content):
        numbered = [(number, part) for number, line in enumerate(lines, 1) for part in _at_line_breaks(line)]
        numbers, content = [number for number, _ in numbered], "\n".join(part for _, part in numbered)
    for entity, character in _ENTITIES.items() if "&" in content else ():
        content = content.replace(entity, character)
    # Patterns may then step over any gap in bounded time.
    lines = [_WIDE_GAP.sub(" " * 200, line) if len(line) > 200 else line for line in content.split("\n")]
    is_double_spaced = len(lines) > _FEWEST_DOUBLE_SPACED and not any(lines[1::2])
    return (numbers[::2], lines[::2]) if is_double_spaced else (numbers, lines)


def _at_line_breaks(line: str) -> list[str]:
    parts = _LINE_BREAK.split(line)
    if line.startswith("|") and not parts[0].rstrip().endswith("|"):  # inside a cell of a Markdown table
        return [" ".join(parts)]
    return parts if parts[-1].strip() else parts[:-1] or parts


def _take_quotes_off(lines: list[str]) -> bool:
    """Returns whether there were any."""
    quotes = [(at, quote) for at, quote in enumerate(map(_QUOTE.match, lines)) if quote]
    for at, quote in quotes:
        lines[at] = lines[at][quote.end() :]
    return bool(quotes)


def _take_numbers_off(lines: list[str]) -> None:
    """Numbers that count up line by line are an editor's or `cat -n`'s, and rising ones before a colon are grep's."""
    found = [(at, number) for at, number in enumerate(map(_NUMBER.match, lines)) if number]
    for run in _counting_runs(found, lines):
        for at, number in run if len(run) >= min(_FEWEST_NUMBERED, max(2, len(lines) - 1)) else ():
            lines[at] = lines[at][number.end() :]


def _counting_runs(
    found: list[tuple[int, re.Match[str]]], lines: list[str]
) -> Iterator[list[tuple[int, re.Match[str]]]]:
    start = 0
    for index, ((at, number), (next_at, following)) in enumerate(pairwise(found), 1):
        step = int(following[1]) - int(number[1])
        is_next = step in (1, next_at - at) or (step > 0 and following[0].endswith(":"))
        if not is_next or any(line.strip(" -") for line in lines[at + 1 : next_at]):
            yield found[start:index]
            start = index
    yield found[start:]


def _take_off(prefix_of: Callable[[str], re.Match[str] | None], lines: list[str], stamps: list[str | None]) -> None:
    """Takes a prefix off each run of lines that have it, and keeps the time in it."""
    prefixes = {at: found for at, found in enumerate(map(prefix_of, lines)) if found}
    filled = compress(count(), lines) if prefixes else ()
    for is_prefixed, group in groupby(filled, prefixes.__contains__):
        run = {at: prefixes[at] for at in group} if is_prefixed else {}
        rests = [found.string[found.end() :] for found in run.values()]
        if not any(map(_WHOLE_LINE.match, rests)):
            continue
        times = [found.groupdict().get("time") for found in run.values()]
        # A clock that stands still over more than a table tells when the text was logged, not when it was printed.
        tells_time = str(times[0])[:19] != str(times[-1])[:19] or not any(map(_NO_ROW.match, rests))
        margin = min(len(_MARGIN.findall(rest)[0]) for rest in rests if rest.strip())
        for at, rest, time in zip(run, rests, times, strict=True):
            lines[at], stamps[at] = rest[margin:], stamps[at] or (time if tells_time else None)
