"""A table from its header on: tells what it lists, and has `tables` or `event_tables` read its rows.

NAME    READY   STATUS    RESTARTS   AGE           pods
NAME    CLASS   HOSTS     ADDRESS    AGE           a kind that is not read: it is stepped over, and listed
No resources found in shop namespace.              an empty table, of the kind that its command asked for
"""

import re
from collections.abc import Sequence

from podlife_kit.core.kube.kinds import JUDGED_KINDS
from podlife_kit.core.readers.text import commands, event_subjects, event_tables, headers, services, tables
from podlife_kit.core.readers.text.blocks import Block
from podlife_kit.core.readers.text.commands import NO_COMMAND
from podlife_kit.core.readers.text.headers import Header
from podlife_kit.core.readers.text.lines import Line
from podlife_kit.core.readers.text.names import NAMESPACE

_NOTHING_LISTED = re.compile(rf"No resources found(?: in ({NAMESPACE}) namespace)?")
_NAMES_OTHER_KIND = re.compile(r"(?:\S+\s+)?(?!pods?/|po/)[a-z][a-z0-9.]+/[a-z0-9]")  # route/web, as in `get all`


def read(lines: Sequence[Line], start: int, block: Block) -> int:
    printed = headers.parse(lines[start].text)
    if not printed:
        return start
    header = headers.of_command(block.command, printed) or printed
    block.kind = header.kind(block.command)
    if _is_of_another_command(block):
        block.command = NO_COMMAND
    block.stamp = lines[start].time or block.stamp
    if block.kind == "Event":
        return _read_events(lines, start, block, header)
    if block.kind not in JUDGED_KINDS:
        block.unused_kinds += filter(None, [block.kind or block.command.kind])
        block.kind = None
    block.is_watch = block.command.watches
    end = tables.read(lines, start + 1, block, header)  # the rows may yet tell the kind
    block.has_header = bool(block.objects)
    if block.kind:
        return end
    end = _end_of_unread_table(lines, end)
    if not block.unused_kinds:
        _list_unknown_table(lines[start], lines[start + 1 : end], block)
    return end


def read_empty(lines: Sequence[Line], start: int, block: Block) -> int:
    nothing = _NOTHING_LISTED.match(lines[start].text)
    if not nothing:
        return start
    block.kind = block.command.kind if block.command.kind in JUDGED_KINDS else None
    block.has_header, block.namespace = block.kind is not None, nothing[1]
    return start + 1


def _is_of_another_command(block: Block) -> bool:
    """As when a sentence mentions `kubectl get nodes`, and a table of pods follows."""
    asked_for = "Service" if block.command.kind in services.KINDS_OF_ENDPOINTS else block.command.kind
    return bool(block.kind) and asked_for not in (block.kind, None) and "," not in block.command.filters


def _read_events(lines: Sequence[Line], start: int, block: Block, header: Header) -> int:
    # A describe's table has the events of one object, so it is no listing of a namespace's events.
    is_of_describe = "SOURCE" in header.columns and not {"NAME", "OBJECT"} & {*header.columns}
    block.kind, block.has_header = (None, False) if is_of_describe else ("Event", True)
    end = event_tables.read(lines, start + 1, block, header)
    event_subjects.name_from_messages(block.events, is_one_object="KIND" not in header.columns)
    return end


def _end_of_unread_table(lines: Sequence[Line], start: int) -> int:
    """Its rows are stepped over, since they might pass for those of pods."""
    for index in range(start, len(lines)):
        text = lines[index].text
        if "  " not in text or commands.is_prompt(text) or commands.parse(text) or headers.parse(text):
            return index
    return len(lines)


def _list_unknown_table(header: Line, rows: Sequence[Line], block: Block) -> None:
    """For a table whose kind neither its header nor a command tells."""
    unexplained = [row for row in rows if not _NAMES_OTHER_KIND.match(row.text)]
    if any(tables.looks_like_row(row.text, only_of_pods=True) for row in unexplained):
        block.unread.append((header.number, "starts a table that seems to be of pods, but could not be read"))
    elif unexplained:
        block.unknown_tables.append(header.number)
