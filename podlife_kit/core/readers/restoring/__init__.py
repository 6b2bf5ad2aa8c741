"""Undoes what terminals, mail, CI logs and web pages do to text.

`characters` takes out colours and HTML, `prefixes` what stands before each line, and `wrapping` finds broken lines.
"""

from itertools import pairwise
from textwrap import dedent
from typing import NamedTuple

from podlife_kit.core.readers.files.streams import Readable
from podlife_kit.core.readers.restoring import characters, wrapping
from podlife_kit.core.readers.restoring.prefixes import Prefixes

GUESSED = "is wrapped, and how to join the lines had to be guessed"
_PIECE_BYTES = 4 << 20


class Restored(NamedTuple):
    """Each line, with its number in the file and the time that stood before it."""

    lines: list[str]
    numbers: list[int]
    stamps: list[str | None]
    guessed_at: int | None = None  # the first line that may have been joined wrongly


def restore(content: str) -> Restored:
    """The text as it was printed.

    >>> restored = restore("> [10:50:00] web-0  0/1  Error  3  5m")
    >>> restored.lines, restored.stamps
    (['web-0  0/1  Error  3  5m'], ['10:50:00'])
    """
    numbers, lines = characters.numbered_lines(content)
    text, prefixes = Restored(lines, numbers, [None] * len(lines)), Prefixes()
    # If lines were wrapped after they got their prefix, their rests have none, and must be joined first.
    prefixed = prefixes.quoted_or_stamped(lines)
    breaks = wrapping.find(lines, whole=prefixed) if prefixed else wrapping.NO_BREAKS
    text = _joined(text, breaks)
    prefixes.take_off(text.lines, text.stamps)
    return text if breaks.glue else _joined(text, wrapping.find(text.lines))


class RestoredStream:
    """Restores JSON and YAML of any size, a piece at a time."""

    def __init__(self, raw: Readable) -> None:
        self.problem: str | None = None
        self._raw = raw
        self._held = b""  # the start of a line that the next piece ends

    def read(self, size: int, /) -> bytes:
        fresh = self._raw.read(max(size, _PIECE_BYTES))
        data = self._held + fresh
        is_last = len(fresh) < _PIECE_BYTES
        cut = len(data) if is_last or b"\n" not in data else data.rfind(b"\n") + 1
        restored, self._held = restore(data[:cut].decode(errors="replace")), data[cut:]
        if restored.guessed_at is not None:
            self.problem = GUESSED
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
