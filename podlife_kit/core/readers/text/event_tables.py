"""Reads a run of event rows, with the lines that a narrow terminal wrapped."""

from collections.abc import Sequence
from datetime import datetime

from podlife_kit.common.patterns import regex
from podlife_kit.core.readers.text import commands, event_rows, headers, tables
from podlife_kit.core.readers.text.blocks import Block, PrintedEvent
from podlife_kit.core.readers.text.headers import Header
from podlife_kit.core.readers.text.lines import Line
from podlife_kit.core.readers.text.times import AGE, Age

_MOST_WRAPPED_LINES = 6
_DAY_S = 86400
_DATA_LIKE = regex(rf"(?:Normal|Warning)\s+[A-Z]\w+\s|(?:\S+\s+)?{AGE}\s+(?:Normal|Warning|{AGE})\s")
_SCRAP = regex(r"[^\sA-Z]\S*$|\d+ times in|.*(?:limited|used|requested): ")
_ENDS_IN_NAME = regex(r"pod: \S+-[a-z0-9]{5}$|[:,.]$")


def read(lines: Sequence[Line], start: int, block: Block, header: Header | None) -> int:
    """Adds the rows from `start` on to the block, and returns the index of the first line that is not theirs."""
    end, after_gap = start, False
    held: list[Line] = []
    for index in range(start, len(lines)):
        line = lines[index]
        if not line.text or line.is_rule or line.is_filler:
            if line.is_fence or held:
                break
            block.is_cut |= line.is_filler
            after_gap = bool(block.events)
        elif event := event_rows.parse(line.text, line.number, None if after_gap and not _is_spaced(line) else header):
            if held and block.events:
                _continue(block.events[-1], held)
            block.events.append(event)
            end, held, after_gap = index + 1, [], False
        elif looks_like_row(line.text):
            block.unread.append((line.number, "is not a readable event row"))
            end, held, block.is_cut = index + 1, [], True
        elif not block.events and not header and (header := headers.parse(line.text)):
            end = index + 1
        elif after_gap or not block.events or len(held) == _MOST_WRAPPED_LINES or _starts_other(line, block):
            break
        else:
            held.append(line)
    # After the last row, only an evident scrap is taken for the rest of its message; prose may follow as closely.
    for place, line in enumerate(held):
        is_announced = block.events[-1].message.endswith(":") and line.text[0].islower()
        if not is_announced and (place or not _SCRAP.match(line.text)):
            break
        _continue(block.events[-1], [line])
        end += 1
    settle_times(block.events)
    return end


def _is_spaced(line: Line) -> bool:
    """Whether the line is spaced as a row is, and not as a sentence."""
    return len(headers.split_cells(line.text)) > 1


def looks_like_row(text: str) -> bool:
    return bool(_DATA_LIKE.match(text))


def settle_times(events: list[PrintedEvent]) -> None:
    """Turns times of day into ages, counted from the latest, and dates untimed rows by the row after them."""
    stamps = [event.stamp for event in events if event.stamp]
    ages = dict(zip(stamps, ages_of(stamps), strict=True))
    following = None
    for event in reversed(events):
        if event.stamp:
            event.last = ages[event.stamp]
            event.first = max(event.first, event.last) if isinstance(event.first, Age) else None
        if event.last is None and event.reason in ("Scheduled", "FailedScheduling"):
            # The scheduler's events lack the field that these columns print, but come before the kubelet's.
            event.last = (
                event.first or (following if following and event.name in (None, following.name) else event).first
            )
        event.last = event.last or event.first
        event.first = event.first or event.last
        following = event if event.first else following


def ages_of(stamps: list[datetime]) -> list[Age]:
    """How long before the latest each wall-clock reading is. Times of day may run over midnight."""
    seconds = [(stamp - stamps[0]).total_seconds() for stamp in stamps]
    if seconds and _DAY_S * 0.75 < max(seconds) - min(seconds) < _DAY_S:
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
    for line in lines:
        # A terminal wraps in mid-word; a tracker or a probe's own output breaks between words.
        is_between_words = line.indent or _ENDS_IN_NAME.search(event.message[-300:]) or "times in the" in line.text
        event.message += f" {line.text}" if is_between_words else line.text
    event_rows.take_repeats(event)
