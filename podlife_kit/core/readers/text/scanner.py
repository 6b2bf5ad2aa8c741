"""Walks through a text, finds where each block starts, and hands it to the parser of its kind.

    It never comes up:                                prose
    $ kubectl get pods -n shop                        a command, which `context` keeps for the next block
    NAME    READY   STATUS             RESTARTS       a block, read by `headed_tables`
    web-0   0/1     ImagePullBackOff   0
    Events:                                           a block, read by `event_tables`
      Normal  BackOff  5s  kubelet  Back-off pulling image "web"

A parser takes the lines, the index to start at and an empty block. It fills the block and returns the index after
what it read. If its output does not start there, it returns the index that it was given.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from podlife_kit.core.readers.restoring import GUESSED, restore
from podlife_kit.core.readers.text import (
    commands,
    console,
    describes,
    event_tables,
    fragments,
    headed_tables,
    operations,
    spans,
    tables,
)
from podlife_kit.core.readers.text.blocks import Block
from podlife_kit.core.readers.text.context import BlockContext
from podlife_kit.core.readers.text.lines import Line, clean
from podlife_kit.core.readers.text.unflatten import unflatten

Parser = Callable[[Sequence[Line], int, Block], int]

_LIKE_A_POD_ROW = re.compile(r"(?:\S+\s+){1,2}\d+/\d+\s+[A-Z]\w+\s+\d")  # ??? 0/1 Whatever 3
# A pod's trouble in a cell of some other layout: alone, after a name or a key, or in HTML. A sentence has more words.
_TROUBLE_IN_A_CELL = re.compile(
    r"(?:^(?:\S+\s*[\s:]\s*)?|<td>)(?:CrashLoopBackOff|ImagePullBackOff|ErrImagePull|CreateContainerConfigError)(?:$|<)"
)


class Scanner:
    r"""Iterates over the blocks of one file. Without `fragments`, it steps over YAML and JSON.

    >>> [block] = Scanner(0, "It crashes:\n$ kubectl get pods -n shop\nweb-0  0/1  Error  3  5m")
    >>> block.command.namespace, block.kind, block.objects[0].name
    ('shop', 'Pod', 'web-0')
    """

    def __init__(self, file: int, content: str, fragments: bool = True) -> None:
        restored = restore(content)
        self._file = file
        self._lines = list(unflatten(clean(restored)))
        self._guessed_at = restored.guessed_at
        self._reads_fragments = fragments
        self._context = BlockContext(file)
        # The first that reads anything wins, so those with the surest signs come first.
        self._parsers: tuple[Parser, ...] = (
            describes.read,
            self._read_fragment,
            event_tables.read_section,
            headed_tables.read,
            headed_tables.read_empty,
            operations.read,
            event_tables.read_bare_rows,
            self._read_bare_rows,
            spans.read,
            console.read,
        )

    def __iter__(self) -> Iterator[Block]:
        if self._guessed_at:
            yield Block(self._file, unread=[(self._guessed_at, GUESSED)])
        index = 0
        while index < len(self._lines):
            if not self._lines[index].has_content:
                index += 1
                continue
            block = self._context.new_block()
            index = self._read(index, block)
            if _shows_output(block) or block.unread or block.unused_kinds or block.unknown_tables:
                yield block

    def _read(self, start: int, block: Block) -> int:
        """Reads one block, or else one line, and returns the index after it."""
        line = self._lines[start]
        if not commands.is_prompt(line.text):
            for parser in self._parsers:
                if (end := parser(self._lines, start, block)) > start:
                    if _shows_output(block):
                        self._context.note_block(block)
                    return end
        self._note(line, block)
        return start + 1

    def _note(self, line: Line, block: Block) -> None:
        """Takes a line that no parser has read."""
        text = line.text
        if self._context.note_terminal_line(text):
            return
        is_of_a_pod = _LIKE_A_POD_ROW.match(text) or _TROUBLE_IN_A_CELL.search(text)
        if is_of_a_pod or tables.looks_like_row(text) or event_tables.looks_like_row(text):
            block.unread.append((line.number, "looks like a row of a table, but could not be read"))
        else:
            self._context.note_prose(text)

    def _read_fragment(self, lines: Sequence[Line], start: int, block: Block) -> int:
        end = fragments.end_of(lines, start)
        if end > start and self._reads_fragments:
            fragments.read(lines[start:end], block)
        return end

    def _read_bare_rows(self, lines: Sequence[Line], start: int, block: Block) -> int:
        """Rows without a header. Those of pods may go on with a watch that a remark or other output interrupted."""
        row = tables.bare_row(lines[start], block.command)
        if not row:
            return start
        if self._context.watch and row.kind == "Pod":
            return tables.read(lines, start, self._context.watch, None)
        block.is_watch = block.command.watches
        return tables.read(lines, start, block, None)


def _shows_output(block: Block) -> bool:
    return bool(block.objects or block.events or block.has_header)
