"""Text laid out for a terminal."""

import re
import textwrap

from podlife_kit.core.render import plain
from podlife_kit.core.render.plain import printable

_COLOURS = {"error": "1;31", "warning": "1;33", "info": "36", "found": "1;31", "clear": "32", "unknown": "33"}
_COLOURS |= {"new": "1;31", "persisting": "1;33", "fixed": "32", "ok": "32", "strong": "1", "faint": "2"}
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=(?:s|min|h|d|UTC)\b)")
_GLUE = "\0"  # stands for a blank at which no line may break; `printable` lets none through


class Screen:
    """Lines wrapped to a width. All text passes through `printable`, so it cannot steer the terminal."""

    def __init__(self, width: int, colour: bool) -> None:
        self._width = max(width, 60)
        self._colour = colour
        self._lines: list[str] = []

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{_COLOURS[style]}m{printable(text)}\x1b[0m" if self._colour else printable(text)

    def line(self, painted: str = "") -> None:
        self._lines.append(painted)

    def wrap(self, text: str, indent: int = 0, lead: str | None = None) -> None:
        """`lead` is painted text of `indent` columns for the first line. Commands stay whole, to be copied."""
        pieces = plain.split_commands(printable(text))
        glued = "".join(f"`{piece}`".replace(" ", _GLUE) if is_command else piece for piece, is_command in pieces)
        glued = _BEFORE_A_UNIT.sub(_GLUE, glued)
        lines = textwrap.wrap(glued, self._width - indent, break_long_words=False, break_on_hyphens=False) or [""]
        for number, line in enumerate(lines):
            self._lines.append((lead if lead and not number else " " * indent) + line.replace(_GLUE, " "))

    def clip(self, painted: str, text: str) -> None:
        """One line: `painted`, and as much of the text as fits."""
        room = self._width - len(_COLOUR_CODE.sub("", painted)) - 2
        self.line(f"{painted}  {textwrap.shorten(printable(text), room, placeholder=' …')}" if room > 20 else painted)

    def __str__(self) -> str:
        return "\n".join(self._lines)
