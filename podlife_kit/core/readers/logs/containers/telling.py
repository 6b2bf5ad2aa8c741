r"""Picks the lines that tell why a program failed from the end of its log.

Stack frames and the noise of shutting down are passed over. What is left is graded, and the last run of complaints is
quoted: its gravest line, its first and its last. A log that ends without a complaint gives nothing.

>>> telling_lines("starting\nERROR cannot open /data: permission denied\nERROR Aborting\nshutdown complete")
Told(line=1, text='ERROR cannot open /data: permission denied')
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from podlife_kit.core.kube.messages import masked
from podlife_kit.core.readers.logs.containers.entries import Entry, Level, entries_backwards

_MOST_LINES_AFTER = 25  # a program that went on for longer than this after a complaint has outlived it
_MOST_LINES_BETWEEN = 5  # two complaints that are further apart are about different things
_MOST_WEIGHED = 40  # a program that retries may complain for thousands of lines
_MOST_QUOTED = 3
_LONGEST_QUOTE = 500  # characters of one line


class Grade(IntEnum):
    NONE = 0
    COMPLAINT = 1  # chmod: /data: Operation not permitted
    FATAL = 2  # panic: ..., level=fatal, KeyError: 'PORT'
    CAUSE = 3  # Caused by: java.net.ConnectException


_CAUSE = re.compile(r"Caused by: \S|---> [\w.]+Exception")  # Java, and .NET
_FATAL = re.compile(
    r"(?:panic|fatal error|fatal): |Unhandled exception|Exception in thread|thread .{1,80} panicked at"
    r"|(?:[\w$]+(?:\.|::))*\w+(?:Error|Exception)(?: \[\w+\])?(?::|$)"  # KeyError: 'PORT'
    r"|(?:\w+\.)+[A-Z]\w+: "  # django.core.exceptions.ImproperlyConfigured: ...
    r"|\S+:\d+:in .+ \([\w:]+\)$"  # Ruby: app.rb:3:in 'connect': refused (PG::ConnectionBad)
)
_UNCAUGHT = re.compile(r'Exception in thread "main"|Unhandled exception')
# As in "thread 'main' panicked at src/main.rs:4:5:", and pydantic's "1 validation error for Settings"
_GOES_ON_BELOW = re.compile(r"(?::|validation errors? for \w+)$")
_NAMES_AN_EXCEPTION = re.compile(r"[a-z](?:Exception|Error): ")
_COMPLAINT = re.compile(
    r"(?<![\w/.=-])(?:"
    r"err(?:or)?|fatal|exception|fail(?:s|ed|ure)?|cannot|can't|could ?not|couldn't|unable to|denied|refused"
    r"|forbidden|unauthorized|invalid|illegal|unknown|unrecognized|unexpected|unsupported|missing|timed out"
    r"|unreachable|corrupt\w*|undefined|not (?:provided|specified|configured|available|writable)|no route to"
    r"|no such|no space left|not (?:found|permitted|allowed|set|defined|supported|valid)|does(?: not|n't) exist"
    r"|(?:is|are) required|must (?:be|have|not|specify|set)|already in use|read-only file|too many|out of memory"
    r"|i/o timeout|deadline exceeded|segmentation fault|killed|unbound variable|bad (?:address|file)|waiting for"
    r")(?![\w/=-]|\.\w)",
    re.IGNORECASE,
)
# These say that it failed, and never why.
_NOISE = re.compile(
    r"^npm (?:ERR!|error) (?!Missing|enoent)|^error Command failed|ELIFECYCLE|^(?:throw |raise |Traceback \()"
    r"|^During handling of the above|^The above exception was|APPLICATION FAILED TO START|Worker failed to boot"
    r"|Error starting ApplicationContext\. To display|Exception in worker process|Application startup failed\. Exiting"
    r"|(?:\]|ERROR:?) Aborting$|Shutting down: Master|exit(?:ed with)? (?:code|status):? \d+\W*$|^\[signal SIG"
    r"|(?i:\b(?:0|no) (?:errors?|failures?|failed)\b(?! ?[:\]]))"
    r"|(?i:\b(?:errors?|failed|failures?): (?:0|none|null|<nil>)(?!\S))"
    # What kubectl and the kubelet print in place of a log
    r"|^Error from server(?: \(BadRequest\)| \(NotFound\): pods|.*(?:pods/log|/containerLogs/))"
    r"|^unable to retrieve container logs|^failed to try resolving symlinks|^Request log error: "
    r"|^error: a container name must be|container \S+ is not valid for pod"
)
_NUMBERS = re.compile(r"\d+")


class Told(NamedTuple):
    line: int  # of the gravest line, from 0
    text: str


class _Complaint(NamedTuple):
    grade: Grade
    line: int
    text: str


def telling_lines(log: str) -> Told | None:
    """Credentials in them are masked."""
    run = _without_repeats(_without_handled(list(islice(_last_complaints(log), _MOST_WEIGHED))))
    if not run:
        return None
    gravest = max(run, key=lambda one: (one.grade, one.line))
    if gravest.grade == Grade.CAUSE:
        # The root often says only "Connection refused", and the cause above it says to what.
        chosen = [one for one in run if one.grade == Grade.CAUSE][:2]
    else:
        chosen = list(dict.fromkeys([gravest, run[-1], *run]))[:_MOST_QUOTED]
    return Told(gravest.line, "\n".join(as_quoted(one.text) for one in sorted(chosen, key=lambda one: one.line)))


def as_quoted(line: str) -> str:
    safe = masked(line)  # before the cut, which could leave half a credential unrecognised
    return safe if len(safe) <= _LONGEST_QUOTE else f"{safe[:_LONGEST_QUOTE]} …"


def _last_complaints(log: str) -> Iterator[_Complaint]:
    """From the last backwards, for as long as they stand close together."""
    patience, below = _MOST_LINES_AFTER, ""
    for entry in entries_backwards(log):
        if _NOISE.search(entry.text):
            continue
        if grade := _grade(entry):
            text = f"{entry.text} {below}".strip() if _GOES_ON_BELOW.search(entry.text) else entry.text
            yield _Complaint(grade, entry.line, text)
            patience = _MOST_LINES_BETWEEN
        elif (patience := patience - 1) < 0:
            return
        below = "" if grade else entry.text


def _grade(entry: Entry) -> Grade:
    """The program's own level counts first: `INFO retrying after error` is no complaint."""
    if _CAUSE.match(entry.text):
        return Grade.CAUSE
    if entry.level is Level.FATAL or _FATAL.match(entry.text):
        return Grade.FATAL
    if entry.level is Level.ERROR or (entry.level is None and _COMPLAINT.search(entry.text)):
        return Grade.COMPLAINT
    if entry.level is Level.WARNING and _NAMES_AN_EXCEPTION.search(entry.text):  # Spring gives up with only a warning
        return Grade.COMPLAINT
    return Grade.NONE


def _without_handled(backwards: list[_Complaint]) -> list[_Complaint]:
    """A cause stands under its exception, so one above the exception that ended the program is of another."""
    ended_at = next((one.line for one in backwards if _UNCAUGHT.match(one.text)), 0)
    is_of_another = any(one.grade == Grade.CAUSE and one.line < ended_at for one in backwards)
    return [one for one in backwards if one.line >= ended_at] if is_of_another else backwards


def _without_repeats(backwards: list[_Complaint]) -> list[_Complaint]:
    """The last of those that differ only in their numbers, such as the time."""
    last: dict[str, _Complaint] = {}
    for one in backwards:
        last.setdefault(_NUMBERS.sub("", one.text), one)
    return list(last.values())
