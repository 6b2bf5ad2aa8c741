"""Reads a run of event rows, and joins the lines that belong to a row's message.

    Events:
      Type     Reason     Age   From     Message
      ----     ------     ----  ----     -------
      Warning  Unhealthy  5s    kubelet  Readiness probe failed:
                                         connection refused
      Warning  BackOff    2s    kubelet  Back-off restarting failed container

This gives two `PrintedEvent`s. The first has the message "Readiness probe failed: connection refused".
"""

import re
from collections.abc import Sequence
from datetime import datetime

from podlife_kit.core.readers.text import commands, event_rows, event_subjects, headers, tables
from podlife_kit.core.readers.text.blocks import Block, PrintedEvent
from podlife_kit.core.readers.text.headers import Header
from podlife_kit.core.readers.text.lines import Line
from podlife_kit.core.readers.text.times import AGE, Age, When

_MOST_LINES_OF_A_MESSAGE = 6
_DAY_S = 86400
_OVER_MIDNIGHT_S = 18 * 3600  # times of day that lie further apart than this are nearer to each other across midnight
_LIKE_A_ROW = re.compile(
    r"(?:Normal|Warning)\s+[A-Z]\w+\s"  # Warning  BackOff
    rf"|(?:\S+\s+)?{AGE}\s+(?:Normal|Warning|{AGE})\s"  # shop  5s  Warning
)
# The piece of a word, a console's count, or the end of a quota's refusal: none of them opens a sentence.
_END_OF_A_MESSAGE = re.compile(r"[^\sA-Z]\S*$|\d+ times in|.*(?:limited|used|requested): ")
_ENDS_IN_WHOLE_WORD = re.compile(r"pod: \S+-[a-z0-9]{5}$|[:,.]$")


def read_section(lines: Sequence[Line], start: int, block: Block) -> int:
    """The `Events:` of a describe that was pasted without its fields."""
    if lines[start].text != "Events:":
        return start
    end = read(lines, start + 1, block, None)
    event_subjects.name_from_messages(block.events, is_one_object=True)
    return end


def read_bare_rows(lines: Sequence[Line], start: int, block: Block) -> int:
    """Rows without a header."""
    custom = headers.of_command(block.command, None) if block.command.kind == "Event" else None
    if not event_rows.parse(lines[start].text, 0, custom):
        return start
    end = read(lines, start, block, custom)
    event_subjects.name_from_messages(block.events, is_one_object=True)
    return end


def read(lines: Sequence[Line], start: int, block: Block, header: Header | None) -> int:
    """Adds the rows from `start` on to the block, and returns the index of the first line that is not theirs."""
    table = _Table(block, header, start)
    for index in range(start, len(lines)):
        if not table.take(lines[index], index):
            break
    end = table.finish()
    settle_times(block.events)
    return end


class _Table:
    def __init__(self, block: Block, header: Header | None, start: int) -> None:
        self._block = block
        self._header = header
        self._end = start
        self._after_gap = False
        self._loose: list[Line] = []  # the lines since the last row: the rest of its message, if another row follows

    def take(self, line: Line, index: int) -> bool:
        """Returns whether the table may go on."""
        if not line.has_content:
            return self._take_gap(line)
        if self._take_row(line) or self._take_header(line):
            self._end, self._loose = index + 1, []
            return True
        is_under_a_row = self._block.events and not self._after_gap
        if is_under_a_row and len(self._loose) < _MOST_LINES_OF_A_MESSAGE and not _starts_other(line, self._block):
            self._loose.append(line)
            return True
        return False

    def finish(self) -> int:
        """Prose may stand right under the last row, so a line there joins its message only on evidence."""
        for place, line in enumerate(self._loose):
            last = self._block.events[-1]
            is_announced = last.message.endswith(":") and line.text[0].islower()
            if not is_announced and not (place == 0 and _END_OF_A_MESSAGE.match(line.text)):
                break
            _continue(last, [line])
            self._end += 1
        return self._end

    def _take_gap(self, line: Line) -> bool:
        if line.is_fence or self._loose:
            return False
        self._block.is_cut |= line.is_filler
        self._after_gap = bool(self._block.events)
        return True

    def _take_row(self, line: Line) -> bool:
        block = self._block
        # Almost any sentence can be cut to fit a header. After a gap, only a line that is spaced as a row may be.
        header = None if self._after_gap and not _is_spaced(line) else self._header
        if event := event_rows.parse(line.text, line.number, header):
            if self._loose:
                _continue(block.events[-1], self._loose)
            block.events.append(event)
            self._after_gap = False
            return True
        if looks_like_row(line.text):
            block.unread.append((line.number, "is not a readable event row"))
            block.is_cut = True
            return True
        return False

    def _take_header(self, line: Line) -> bool:
        if self._block.events or self._header:
            return False
        self._header = headers.parse(line.text)
        return self._header is not None


def _is_spaced(line: Line) -> bool:
    """Whether the line is spaced as a row is, and not as a sentence."""
    return len(headers.split_cells(line.text)) > 1


def looks_like_row(text: str) -> bool:
    return bool(_LIKE_A_ROW.match(text))


def settle_times(events: list[PrintedEvent]) -> None:
    """Turns times of day into ages, counted from the latest, and dates untimed rows by the row after them."""
    _stamps_to_ages(events)
    following = None
    for event in reversed(events):
        # The scheduler's events lack the field that these columns print, but come just before the kubelet's.
        is_untimed = event.last is None and event.first is None
        if is_untimed and event.reason in ("Scheduled", "FailedScheduling"):
            event.last = _time_of_next(event, following)
        event.last = event.last or event.first
        event.first = event.first or event.last
        following = event if event.first else following


def _stamps_to_ages(events: list[PrintedEvent]) -> None:
    stamped = [(event, event.stamp) for event in events if event.stamp]
    for (event, _), age in zip(stamped, ages_of([stamp for _, stamp in stamped]), strict=True):
        event.last = age
        event.first = max(event.first, age) if isinstance(event.first, Age) else None


def _time_of_next(event: PrintedEvent, following: PrintedEvent | None) -> When | None:
    """When the next timed row was first seen, if it is about the same pod."""
    return following.first if following and event.name in (None, following.name) else None


def ages_of(stamps: list[datetime]) -> list[Age]:
    """How long before the latest each wall-clock reading is. Times of day may run over midnight."""
    seconds = [(stamp - stamps[0]).total_seconds() for stamp in stamps]
    if seconds and _OVER_MIDNIGHT_S < max(seconds) - min(seconds) < _DAY_S:
        middle = min(seconds) + _DAY_S / 2
        seconds = [value + _DAY_S * (value < middle) for value in seconds]
    latest = max(seconds, default=0)
    return [Age(latest - value) for value in seconds]


def _starts_other(line: Line, block: Block) -> bool:
    text = line.text
    if commands.is_prompt(text) or text.startswith(("Name:", "Events:", "apiVersion:")):
        return True
    return bool(commands.parse(text) or headers.parse(text) or tables.bare_row(line, block.command))


def _continue(event: PrintedEvent, lines: list[Line]) -> None:
    """Adds lines to an event's message."""
    for line in lines:
        # A terminal wraps in mid-word; a tracker or a probe's own output breaks between words.
        is_between_words = (
            line.indent or _ENDS_IN_WHOLE_WORD.search(event.message[-300:]) or "times in the" in line.text
        )
        event.message += f" {line.text}" if is_between_words else line.text
    event_rows.take_repeats(event)
