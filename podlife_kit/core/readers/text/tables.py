"""Reads a `get` table of pods, nodes, quotas or workloads, with its header or without."""

import re
from collections.abc import Sequence

from podlife_kit.common.patterns import regex
from podlife_kit.core.kube.kinds import WORKLOAD_KINDS
from podlife_kit.core.kube.reasons import PHASES
from podlife_kit.core.readers.text import commands, headers, other_rows, pod_rows
from podlife_kit.core.readers.text.blocks import Block, PrintedObject
from podlife_kit.core.readers.text.commands import Command
from podlife_kit.core.readers.text.headers import Header
from podlife_kit.core.readers.text.lines import Line
from podlife_kit.core.readers.text.times import AGE

_DATA_LIKE = regex(rf"(?:\S+\s+){{1,2}}\d+/\d+\s+[A-Z]|[a-z0-9]\S*(?:\s{{2,}}\S+){{2}}|\S*-\S*\s.*\s{AGE}$")
_NOTICE = regex(r"[EWI]\d{4} |Warning:|Error from server|error:|\^C")
_CELL_GAP = regex(r"\s{2,}|\t|\||[,;](?=\S)")  # a sentence has a blank after its comma
_FEWEST_CELLS = 3
_READY_COUNT = regex(r"\d+/\d+")
# Many other kinds use these words too.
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
    """A row that shows by its own shape what it is."""
    text, number = line.text, line.number
    listed = command.kind if command.verb == "get" else None
    if command.columns and listed == "Pod" and (header := headers.of_command(command, None)):
        return pod_rows.from_cells(header.cells(text), number) or pod_rows.parse(text, number)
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
    names = block.listed
    end, after_gap = start, False
    for index in range(start, len(lines)):
        line = lines[index]
        if line.is_fence:
            break
        if not line.text or line.is_rule or line.is_filler:
            block.is_cut |= line.is_filler and not after_gap
            after_gap |= index > start and not line.is_filler
            continue
        rows = _rows(line, block, header)
        if not rows:
            if after_gap or commands.is_prompt(line.text) or headers.parse(line.text) or bare_row(line, block.command):
                break
            if _DATA_LIKE.match(line.text) and block.kind and not _NOTICE.match(line.text):
                block.unread.append((line.number, f"is not a readable row of a {block.kind} table"))
                block.is_cut = True
            elif not _NOTICE.match(line.text):
                break
        elif after_gap and not block.is_watch and rows[0].key in names:
            break  # the same listing again
        for row in rows:
            block.is_watch |= row.key in names or row.change is not None
            block.kind, row.stamp = row.kind, line.time
            names.add(row.key)
        block.objects += rows
        end, after_gap = index + 1, False
    return end


def _rows(line: Line, block: Block, header: Header | None) -> list[PrintedObject]:
    text, number, kind = line.text, line.number, block.kind
    if header is None:
        row = bare_row(line, block.command)
        row = row if row and kind in (row.kind, None) else None
    elif kind == "Pod":
        is_usual = not block.command.columns and "REASON" not in header.columns[3:]
        row = pod_rows.parse(text, number, header) if is_usual else None
        row = row or pod_rows.from_cells(header.cells(text), number)
    elif kind == "Node":
        row = other_rows.node(text, number, is_expected=True)
    elif kind == "ResourceQuota":
        row = other_rows.quota(text, number)
    elif kind in ("PodDisruptionBudget", "PersistentVolumeClaim") and kind:
        row = other_rows.budget_or_claim(text, number, kind, header)
    elif kind in WORKLOAD_KINDS and kind:
        rows = (other_rows.workload(piece, number, kind, header) for piece in _unflattened(text, header))
        return [row for row in rows if row]
    elif header.columns == ("NAME", "STATUS", "AGE"):
        row = other_rows.node(text, number, is_expected=True)
    else:
        row = None
    return [row] if row else []


def _unflattened(text: str, header: Header) -> list[str]:
    """Workload rows have no shape of their own, but each has as many words as the header has columns."""
    words, width = text.split(), len(header.columns)
    if header.columns[-1] != "AGE" or len(words) < 2 * width or not re.fullmatch(AGE, words[width - 1]):
        return [text]
    return [" ".join(words[start : start + width]) for start in range(0, len(words) - width + 1, width)]
