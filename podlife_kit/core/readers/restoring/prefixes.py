"""Takes off what stands before each line. All of these become `web-0  1/1  Running  0  5m`:

> > web-0  1/1  Running  0  5m                    quoted in a mail
    17  web-0  1/1  Running  0  5m                numbered, if the lines around it count along
2024-05-06T10:00:00Z web-0  1/1  Running  0  5m   stamped by a CI job; the time is kept
[INFO] web-0  1/1  Running  0  5m                 labelled by a logger
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from podlife_kit.core.readers.restoring.wrapping import OPERATION
from podlife_kit.core.readers.text.times import AGE, DATE, SHELL_DATE, TIME_OF_DAY

_MOST_LAYERS = 3  # a log may hold a quotation, which may hold a log: `10:50:00 > [INFO] NAME  READY`
_FEWEST_NUMBERED = 3  # fewer lines may count up by chance
_TO_THE_SECOND = len("2024-05-06T10:00:00")

_QUOTE = re.compile(r" {0,3}(?:> ?){1,9}")
# `17<tab>` of cat -n, `17 | ` of an editor, `17:` and `17-` of grep, `17. ` of a list. Not the hour of `17:00:00`.
_NUMBER = re.compile(r" {0,8}+(\d{1,7})(?:\t| ?\| ?|:(?!\d\d:\d\d\s)|\. |-(?!\d)| |$)")
_TIME = rf"{DATE}|{SHELL_DATE}|(?:[A-Z][a-z]{{2}} +\d{{1,2}} )?{TIME_OF_DAY}"
_STAMP = re.compile(
    r"(?:[^\t]{1,80}+\t[^\t]{1,120}+\t(?=\d{4}-)| {1,12}+)?"  # the job and the step in GitHub's logs, or blanks
    rf"\[?(?P<time>{_TIME})\]?:?"
    r"(?: \S+ \S+\[\d+\]:| kube-apiserver\S*)?"  # a journal's `n1 bash[812]:`, or the stream in AWS's logs
    r"(?:\s|$)"
)
_LABEL = re.compile(
    r"\+"  # a line that a diff adds
    r"|(?:#|//"  # a comment
    r"|\s*+\[[^\]]{1,80}\]:?"  # [INFO]
    r"|[\w.-]+ +\|"  # Compose's `tests-1  |`
    r"|(?:[^|]{1,100}+(?<= )\|){1,2}"  # one or two cells: `e2e tests | worker 1 |`
    r")(?: |$)"
)
# A time or a label may also be a row's first cell. It is a prefix only if what follows is a whole line without it.
_WHOLE_LINE = re.compile(
    rf"[\s|>-]*+(?:(?:\[\w+\]|{DATE}) +)?(?:"  # further prefixes, and then:
    r"(?:EVENT|NAME|NAMESPACE|LAST SEEN)\s[^|]*$"  # NAME  READY  STATUS
    r"|[A-Z][\w -]{1,30}:(?:\s\s|\t|$)|Name: \S+$"  # Restart Count:  3
    r'|(?:apiVersion|kind|metadata|status|phase|state):|\{$|\{?"\w+":'  # YAML or JSON
    r"|\$ |```|Generated from "  # a prompt, a fence, or a line of OpenShift's console
    r"|(?:\S++\s++){1,3}\d+/\d+\s+[A-Z]"  # web-0  1/1  Running
    rf"|(?:\S++\s++)?{AGE}\s+(?:Normal|Warning|{AGE})\s"  # 5m  Warning  BackOff
    rf"|(?:Normal|Warning)\s+\w+\s+{AGE}\s"  # Warning  BackOff  5m
    r"|\S++\s+(?:Not)?Ready\S*\s.* v1\."  # n1  Ready  <none>  9d  v1.30.0
    rf"|{OPERATION})"
)
_MARGIN = re.compile(r"^ *(?:[|-] +)?")  # what is left between a prefix and the line: `10:00:00 - NAME`
_NOT_A_ROW = re.compile(r"[\s>]*(?:\[\w+\] +)?(?:[\w -]+:|```|\{|[A-Z][a-z]+ [a-z])")  # a key, a fence or a sentence

_Matcher = Callable[[str], re.Match[str] | None]


class _LineNumber(NamedTuple):
    at: int
    found: re.Match[str]


class Prefixes:
    """For one text. It remembers what it has matched, since lines recur and each is looked at several times."""

    def __init__(self) -> None:
        self._stamp_of, self._label_of = cache(_STAMP.match), cache(_LABEL.match)

    def quoted_or_stamped(self, lines: list[str]) -> set[int]:
        return {at for at, line in enumerate(lines) if _QUOTE.match(line) or self._stamp_of(line)}

    def take_off(self, lines: list[str], stamps: list[str | None]) -> None:
        """Changes `lines` in place, and puts each time that it takes off into `stamps`."""
        _take_quotes_off(lines)
        for _ in range(_MOST_LAYERS):
            _take_numbers_off(lines)
            for prefix_of in (self._stamp_of, self._label_of, self._stamp_of):  # a time before a label, or after it
                _take_off(prefix_of, lines, stamps)
            if not _take_quotes_off(lines):
                break


def _take_quotes_off(lines: list[str]) -> bool:
    """Returns whether there were any."""
    quotes = [(at, quote) for at, quote in enumerate(map(_QUOTE.match, lines)) if quote]
    for at, quote in quotes:
        lines[at] = lines[at][quote.end() :]
    return bool(quotes)


def _take_numbers_off(lines: list[str]) -> None:
    fewest = min(_FEWEST_NUMBERED, max(2, len(lines) - 1))  # two will do, if they are the whole text
    for run in _counting_runs(lines):
        if len(run) >= fewest:
            for at, number in run:
                lines[at] = lines[at][number.end() :]


def _counting_runs(lines: list[str]) -> Iterator[list[_LineNumber]]:
    """An editor's numbers count up line by line. Those of grep, which a colon follows, only rise."""
    numbers = [_LineNumber(at, found) for at, found in enumerate(map(_NUMBER.match, lines)) if found]
    start = 0
    for index, (one, following) in enumerate(pairwise(numbers), 1):
        step = int(following.found[1]) - int(one.found[1])
        is_next = step in (1, following.at - one.at) or (step > 0 and following.found[0].endswith(":"))
        if not is_next or any(line.strip(" -") for line in lines[one.at + 1 : following.at]):
            yield numbers[start:index]
            start = index
    yield numbers[start:]


def _take_off(prefix_of: _Matcher, lines: list[str], stamps: list[str | None]) -> None:
    for run in _prefixed_runs(prefix_of, lines):
        rests = [lines[at][prefix.end() :] for at, prefix in run.items()]
        if not any(map(_WHOLE_LINE.match, rests)):
            continue
        times = [prefix.groupdict().get("time") for prefix in run.values()]
        keeps_times = _tell_when_printed(times, rests)
        margin = min(len(_MARGIN.findall(rest)[0]) for rest in rests if rest.strip())
        for at, rest, time in zip(run, rests, times, strict=True):
            lines[at] = rest[margin:]
            if keeps_times:
                stamps[at] = stamps[at] or time


def _prefixed_runs(prefix_of: _Matcher, lines: list[str]) -> Iterator[dict[int, re.Match[str]]]:
    """The prefixes of consecutive lines, by index. A blank line does not end a run."""
    prefixes = {at: found for at, found in enumerate(map(prefix_of, lines)) if found}
    if not prefixes:
        return
    filled = [at for at, line in enumerate(lines) if line]
    for is_prefixed, run in groupby(filled, lambda at: at in prefixes):
        if is_prefixed:
            yield {at: prefixes[at] for at in run}


def _tell_when_printed(times: list[str | None], rests: list[str]) -> bool:
    """One and the same second on more than a table shows that older output was logged all at once."""
    has_advanced = str(times[0])[:_TO_THE_SECOND] != str(times[-1])[:_TO_THE_SECOND]
    return has_advanced or not any(map(_NOT_A_ROW.match, rests))
