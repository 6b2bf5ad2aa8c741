"""What the lines between the blocks say of them: which command printed them, and when.

$ date; kubectl get pods -n shop       <- the command of the next block
Mon May  6 10:00:00 UTC 2024           <- its time
NAME    READY   STATUS    RESTARTS   AGE
"""

import re
from datetime import datetime

from podlife_kit.core.readers.text import commands
from podlife_kit.core.readers.text.blocks import Block
from podlife_kit.core.readers.text.commands import NO_COMMAND
from podlife_kit.core.readers.text.times import CLOCK_READING, DATE, TIME_OF_DAY, parse_stamp

_MOST_LINES_OF_PROSE = 2  # between a command and its output
_BARE_TIME = re.compile(rf"[-=#\s]*({DATE}|{TIME_OF_DAY})[-=#\s]*")  # == 10:00:00 ==, as `date +%T` gives it
_RUNS_DATE = re.compile(r"(?:^|[$#%>;&]\s*|do )date\b")  # while true; do date; ...
_SWITCHES_NAMESPACE = re.compile(r"project|context|kubens")  # oc project shop


class BlockContext:
    """The scanner tells it of each block and of each line outside one, and gets every new block from it."""

    def __init__(self, file: int) -> None:
        self.watch: Block | None = None  # a watch of pods, which more rows may yet continue
        self._file = file
        self._command = NO_COMMAND
        self._prose_allowed = 0  # how many more lines of it the command outlasts
        self._session = 0
        self._stamp: datetime | None = None
        self._has_run_date = False
        # A time belongs to the block under it. If none comes, it belongs to the block right above it.
        self._undated_above: Block | None = None
        self._dated_from_below: Block | None = None

    def new_block(self) -> Block:
        return Block(self._file, self._command, self._session, stamp=self._stamp)

    def note_block(self, block: Block) -> None:
        if self._dated_from_below and self._stamp:
            self._dated_from_below.stamp = None  # the time was this block's after all
        self._stamp, self._prose_allowed, self._dated_from_below = None, 0, None
        self._undated_above = None if block.stamp or block.is_watch else block
        self.watch = block if block.is_watch and block.kind == "Pod" else None

    def note_terminal_line(self, text: str) -> bool:
        """Takes a time, a command or a prompt. Returns whether the line is one; `watch` prints the first two on one."""
        is_time = self._note_time(text)
        command, is_prompt = commands.parse(text), commands.is_prompt(text)
        if _RUNS_DATE.search(text) and (is_prompt or command or text.startswith("date")):
            self._has_run_date = True
        if command:
            self._command, self._prose_allowed, self.watch = command, _MOST_LINES_OF_PROSE, None
        elif is_prompt:
            self._command = NO_COMMAND
            self._session += bool(_SWITCHES_NAMESPACE.search(text))
        return is_time or is_prompt or command is not None

    def note_prose(self, text: str) -> None:
        self._session += 1
        if not text.startswith("date"):
            self._undated_above = None
        self._prose_allowed -= 1
        if self._prose_allowed < 0:
            self._command, self._stamp = NO_COMMAND, None

    def _note_time(self, text: str) -> bool:
        found = CLOCK_READING.fullmatch(text) or (self._has_run_date and _BARE_TIME.fullmatch(text))
        if not found:
            return False
        self._stamp = parse_stamp(found[found.lastindex or 0])
        self._dated_from_below, self._undated_above = self._undated_above, None
        if self._dated_from_below and not text.startswith("Every"):  # `watch` prints its time above its output
            self._dated_from_below.stamp = self._stamp
        return True
