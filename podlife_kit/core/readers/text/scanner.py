"""Walks through a text, finds where each block starts, and hands it to the parser of its kind."""

import re
from collections.abc import Iterator
from datetime import datetime

from podlife_kit.common.patterns import regex
from podlife_kit.core.kube.kinds import KINDS
from podlife_kit.core.readers.restoring import GUESSED, restore
from podlife_kit.core.readers.text import (
    commands,
    console,
    describe_fields,
    describes,
    event_rows,
    event_subjects,
    event_tables,
    fragments,
    headers,
    operations,
    spans,
    tables,
)
from podlife_kit.core.readers.text.blocks import Block
from podlife_kit.core.readers.text.commands import NO_COMMAND, Command
from podlife_kit.core.readers.text.headers import Header
from podlife_kit.core.readers.text.lines import Line, clean
from podlife_kit.core.readers.text.names import NAMESPACE
from podlife_kit.core.readers.text.times import CLOCK_READING, DATE, TIME_OF_DAY, parse_stamp
from podlife_kit.core.readers.text.unflatten import unflatten

_NOTHING_LISTED = regex(rf"No resources found(?: in ({NAMESPACE}) namespace)?")
_CLOCK_READING = regex(CLOCK_READING)
_BARE_TIME = regex(rf"[-=#\s]*({DATE}|{TIME_OF_DAY})[-=#\s]*")
_RUNS_DATE = regex(r"(?:^|[$#%>;&]\s*|do )date\b")
_POD_LIKE = regex(r"(?:\S+\s+){1,2}\d+/\d+\s+[A-Z]\w+\s+\d")
_NAMES_OTHER_KIND = regex(r"(?:\S+\s+)?(?!pods?/|po/)[a-z][a-z0-9.]+/[a-z0-9]")
_PROSE_REACH = 2  # how many lines of prose may stand between a command and its output


class Scanner:
    """Iterates over the blocks of one file."""

    def __init__(self, file: int, content: str, fragments: bool = True) -> None:
        self._file = file
        restored = restore(content)
        self._lines = list(unflatten(clean(restored)))
        self._guessed_at = restored.guessed_at
        self._reads_fragments = fragments
        self._command = NO_COMMAND
        self._reach = 0
        self._session = 0
        self._stamp: datetime | None = None
        self._ran_date = False
        self._unstamped: Block | None = None  # the block that a `date` right under it would date
        self._borrower: Block | None = None  # the block that holds that date, unless one comes under the date
        self._watch: Block | None = None  # a watch that more rows may yet continue

    def __iter__(self) -> Iterator[Block]:
        index = 0
        if self._guessed_at:
            yield Block(self._file, unread=[(self._guessed_at, GUESSED)])
        while index < len(self._lines):
            line = self._lines[index]
            if not line.text or line.is_rule or line.is_filler:
                index += 1
                continue
            block = Block(self._file, self._command, self._session, stamp=self._stamp)
            end = self._read(index, block)
            if end <= index:
                self._note(line, block)
            elif block.objects or block.events or block.has_header:
                if self._borrower and self._stamp:
                    self._borrower.stamp = None
                self._stamp, self._reach, self._borrower = None, 0, None
                self._unstamped = None if block.stamp or block.is_watch else block
                self._watch = block if block.is_watch and block.kind == "Pod" else None
            is_passed_over = block.unread or block.unused_kinds or block.unknown_tables
            if block.objects or block.events or block.has_header or is_passed_over:
                yield block
            index = max(end, index + 1)

    def _read(self, index: int, block: Block) -> int:
        """Fills the block that starts at this line, if one does, and returns the index after it."""
        lines, text = self._lines, self._lines[index].text
        if describe_fields.opens_describe(lines, index) or describe_fields.opens_fragment(lines, index):
            return self._with_named_events(describes.read(lines, index, block), block, is_one_object=True)
        if fragments.starts(text):
            end = fragments.end_of(lines, index)
            if self._reads_fragments:
                fragments.read(lines[index:end], block)
            return end
        if text == "Events:":
            return self._with_named_events(event_tables.read(lines, index + 1, block, None), block, is_one_object=True)
        if header := headers.parse(text):
            return self._read_table(index, block, header)
        if nothing := _NOTHING_LISTED.match(text):
            block.kind = block.command.kind if block.command.kind in KINDS else None
            block.has_header, block.namespace = block.kind is not None, nothing[1]
            return index + 1
        if commands.is_prompt(text):
            return index
        if (end := operations.read(lines, index, block)) > index:
            return end
        custom = headers.of_command(block.command, None) if block.command.kind == "Event" else None
        if event_rows.parse(text, 0, custom):
            return self._with_named_events(event_tables.read(lines, index, block, custom), block, is_one_object=True)
        if row := tables.bare_row(lines[index], block.command):
            if self._watch and row.kind == "Pod":  # remarks and other output may interrupt a watch
                return tables.read(lines, index, self._watch, None)
            block.is_watch = block.command.watches
            return tables.read(lines, index, block, None)
        if spans.starts(text):
            return spans.read(lines, index, block)
        return self._with_named_events(console.read(lines, index, block), block, is_one_object=True)

    def _read_table(self, index: int, block: Block, printed: Header) -> int:
        header = headers.of_command(block.command, printed) or printed
        block.kind = header.kind(block.command)
        if block.command.kind not in (block.kind, None) and block.kind and "," not in block.command.filters:
            block.command = NO_COMMAND  # it was mentioned in passing, and this is the output of another
        block.stamp = self._lines[index].time or block.stamp
        if block.kind == "Event":
            is_describe = "SOURCE" in header.columns and not {"NAME", "OBJECT"} & {*header.columns}
            block.kind, block.has_header = (None, False) if is_describe else ("Event", True)
            end = event_tables.read(self._lines, index + 1, block, header)
            return self._with_named_events(end, block, is_one_object="KIND" not in header.columns)
        if block.kind not in KINDS:
            block.unused_kinds += filter(None, [block.kind or block.command.kind])
            block.kind = None
        block.is_watch = block.command.watches
        end = tables.read(self._lines, index + 1, block, header)
        block.has_header = bool(block.objects)
        if block.kind:
            return end
        end = self._past_foreign_rows(end)
        if not block.unused_kinds:
            self._list_unknown_table(self._lines[index], self._lines[index + 1 : end], block)
        return end

    @staticmethod
    def _list_unknown_table(header: Line, rows: list[Line], block: Block) -> None:
        """Neither its header nor a command tells its kind. `get all` does so in each row: `service/web`."""
        rows = [row for row in rows if not _NAMES_OTHER_KIND.match(row.text)]
        if any(tables.looks_like_row(row.text, only_of_pods=True) for row in rows):
            block.unread.append((header.number, "starts a table that seems to be of pods, but could not be read"))
        elif rows:
            block.unknown_tables.append(header.number)

    def _past_foreign_rows(self, start: int) -> int:
        """Steps over a table of another kind, whose rows might pass for those of pods."""
        for index in range(start, len(self._lines)):
            text = self._lines[index].text
            if "  " not in text or commands.is_prompt(text) or commands.parse(text) or headers.parse(text):
                return index
        return len(self._lines)

    @staticmethod
    def _with_named_events(end: int, block: Block, is_one_object: bool) -> int:
        event_subjects.name_from_messages(block.events, is_one_object)
        return end

    def _note(self, line: Line, block: Block) -> None:
        """Takes what a line outside any block says of the blocks to come."""
        text = line.text
        clock = _CLOCK_READING.fullmatch(text) or (_BARE_TIME.fullmatch(text) if self._ran_date else None)
        if clock:
            self._stamp = parse_stamp(clock[clock.lastindex or 0])
            self._borrower, self._unstamped = self._unstamped, None
            if self._borrower and not text.startswith("Every"):
                self._borrower.stamp = self._stamp
        command: Command | None = commands.parse(text)
        is_prompt = commands.is_prompt(text)
        self._ran_date |= bool(_RUNS_DATE.search(text)) and (
            is_prompt or command is not None or text.startswith("date")
        )
        if command:
            self._command, self._reach, self._watch = command, _PROSE_REACH, None
        elif is_prompt:
            self._command = NO_COMMAND
            self._session += bool(re.search(r"project|context|kubens", text))
        elif _POD_LIKE.match(text) or tables.looks_like_row(text) or event_tables.looks_like_row(text):
            block.unread.append((line.number, "looks like a row of a table, but could not be read"))
        elif not clock:
            self._session += 1
            self._unstamped = self._unstamped if text.startswith("date") else None
            self._reach -= 1
            if self._reach < 0:
                self._command, self._stamp = NO_COMMAND, None
