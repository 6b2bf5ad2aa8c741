"""Reads the rows of a `get` table of pods, nodes, quotas, Services or workloads, with its header or without.

    web-0   1/1   Running   0   5m
    E0506 10:00:00.000000 memcache.go:287] couldn't get ...     a notice of kubectl's, which is stepped over
    web-0   0/1   Error     0   6m                              a name that comes again makes the table a watch
    ...                                                         rows are missing, so the table is cut

Each row gives one `PrintedObject`. `pod_rows` and `other_rows` read the cells.
"""

import re
from collections.abc import Sequence

from podlife_kit.core.kube.kinds import WORKLOAD_KINDS
from podlife_kit.core.kube.reasons import PHASES
from podlife_kit.core.readers.text import commands, event_rows, headers, other_rows, pod_rows, services
from podlife_kit.core.readers.text.blocks import Block, PrintedObject
from podlife_kit.core.readers.text.commands import Command
from podlife_kit.core.readers.text.headers import Header
from podlife_kit.core.readers.text.lines import Line
from podlife_kit.core.readers.text.times import AGE

_LIKE_A_ROW = re.compile(
    r"(?:\S+\s+){1,2}\d+/\d+\s+[A-Z]"  # web-0 1/1 Running
    r"|[a-z0-9]\S*(?:\s{2,}\S+){2}"  # a name and two more cells
    rf"|\S*-\S*\s.*\s{AGE}$"  # a name first and an age last
)
_NOTICE = re.compile(r"[EWI]\d{4} |Warning:|Error from server|error:|\^C")
_CELL_GAP = re.compile(r"\s{2,}|\t|\||[,;](?=\S)")  # a sentence has a blank after its comma
_FEWEST_CELLS = 3
_READY_COUNT = re.compile(r"\d+/\d+")
# These do not show that a row is a pod's, since many other kinds use them too.
_COMMON_STATES = (*PHASES, "Completed", "Error", "Terminating", "Terminated", "Shutdown", "NotReady")


def looks_like_row(text: str, only_of_pods: bool = False) -> bool:
    """Whether one of several cells is a word of kubectl's STATUS column, as in `1/1   Running   29   16d`."""
    cells = [cell.strip(' "') for cell in _CELL_GAP.split(text)]
    if len(cells) < _FEWEST_CELLS:
        return False
    if any(map(_READY_COUNT.fullmatch, cells)):
        return any(pod_rows.is_status(word) for cell in cells for word in cell.split())
    return any(pod_rows.is_status(cell) and not (only_of_pods and cell in _COMMON_STATES) for cell in cells)


def bare_row(line: Line, command: Command) -> PrintedObject | None:
    """A row without a header, known by its own shape or by the command above it.

    >>> bare_row(Line(1, "n1   NotReady   worker   9d   v1.30.0"), Command()).kind
    'Node'
    """
    text, number = line.text, line.number
    listed = command.kind if command.verb == "get" else None
    custom = headers.of_command(command, None) if listed == "Pod" else None
    if custom:
        return pod_rows.from_cells(custom.cells(text), number) or pod_rows.parse(text, number)
    return (
        pod_rows.parse(text, number)
        or other_rows.node(text, number, is_expected=listed == "Node" and "  " in text)
        or other_rows.quota(text, number)
        or other_rows.bare_workload(text, number, listed)
        or pod_rows.quoted(text, number)
        or (pod_rows.guess(text, number) if listed in ("Pod", None) else None)
    )


def read(lines: Sequence[Line], start: int, block: Block, header: Header | None) -> int:
    """Adds the rows from `start` on to the block, and returns the index of the first line that is not the table's."""
    end, after_gap = start, False
    for index in range(start, len(lines)):
        line = lines[index]
        if line.is_fence:
            break
        if line.is_filler:
            block.is_cut |= not after_gap
        elif not line.has_content:
            after_gap |= index > start  # the rule under a header is no gap
        elif _take(line, block, header, after_gap):
            end, after_gap = index + 1, False
        else:
            break
    return end


def _take(line: Line, block: Block, header: Header | None, after_gap: bool) -> bool:
    """Returns whether the line is part of the table."""
    event = event_rows.parse(line.text, line.number)
    if event and event.type:  # `25m  Warning  Failed  pod/web-0 ...` would pass for a failed pod called 25m
        return False
    rows = _rows(line, block, header)
    if not rows:
        return not after_gap and _take_unreadable(line, block)
    if after_gap and not block.is_watch and rows[0].key in block.listed:
        return False  # the same listing, run again
    for row in rows:
        block.is_watch |= row.key in block.listed or row.change is not None
        block.kind, row.stamp = row.kind, line.time
        block.listed.add(row.key)
    block.objects += rows
    return True


def _take_unreadable(line: Line, block: Block) -> bool:
    """A notice or a damaged row does not end a table. Anything else does."""
    if commands.is_prompt(line.text) or headers.parse(line.text) or bare_row(line, block.command):
        return False
    if _NOTICE.match(line.text):
        return True
    if block.kind and _LIKE_A_ROW.match(line.text):
        block.unread.append((line.number, f"is not a readable row of a {block.kind} table"))
        block.is_cut = True
        return True
    return False


def _rows(line: Line, block: Block, header: Header | None) -> list[PrintedObject]:
    if header is None:
        row = bare_row(line, block.command)
        return [row] if row and block.kind in (row.kind, None) else []
    if block.kind and block.kind in WORKLOAD_KINDS:
        rows = [other_rows.workload(text, line.number, block.kind, header) for text in _unflattened(line.text, header)]
    else:
        rows = [_row(line, block, header)]
    return [row for row in rows if row]


def _row(line: Line, block: Block, header: Header) -> PrintedObject | None:
    text, number, kind = line.text, line.number, block.kind
    if kind == "Pod":
        has_usual_columns = not block.command.columns and "REASON" not in header.columns[3:]
        row = pod_rows.parse(text, number, header) if has_usual_columns else None
        return row or pod_rows.from_cells(header.cells(text), number)
    if kind == "Service":
        return services.row(text, number, header)
    if kind == "ResourceQuota":
        return other_rows.quota(text, number)
    if kind == "PodDisruptionBudget" or kind == "PersistentVolumeClaim":
        return other_rows.budget_or_claim(text, number, kind, header)
    if kind == "Node" or header.columns == ("NAME", "STATUS", "AGE"):  # as an old kubectl lists nodes
        return other_rows.node(text, number, is_expected=True)
    return None


def _unflattened(text: str, header: Header) -> list[str]:
    """Cuts workload rows that ran together on one line. Each has as many words as the header has columns."""
    words, width = text.split(), len(header.columns)
    if header.columns[-1] != "AGE" or len(words) < 2 * width or not re.fullmatch(AGE, words[width - 1]):
        return [text]
    return [" ".join(words[start : start + width]) for start in range(0, len(words) - width + 1, width)]
