"""Finds the lines that a terminal or a mail program broke because they were too long.

    5m   Warning   Failed   pod/web-0   Failed to pull image "shop/web:1.2": rpc err
    or: code = NotFound

The longest line of kubectl's output gives the width. A line that fills it, or leaves too little room for the next
word, may have been broken. The line under it is then called its rest. Nothing is joined unless one rest is evident.
"""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

_WIDTHS = range(56, 241)  # at which anything wraps
_MAIL_WIDTHS = range(56, 133)  # at which lines are also broken between words, and so fall short of the width
_USUAL_WIDTHS = (72, 76, 78, 80, 100, 120, 132)  # a line of just this length is evidence in itself
_FEWEST_CUT_WORDS = 3  # so many different words that end at one column are no chance
_ROWS_AHEAD = 3  # how far to look for the next row of a table

_GAP = re.compile(r"(?<=\S)(?: ?\t|  | \| )\s*+(?=\S)")  # between two cells
# `"name":`, `- name:` or `Restart Count:`. The group is its indentation.
_KEY = re.compile(r'(\s*+)(?:- )?(?:"[^"]+"|[\w./-]++|[A-Z][\w-]*+(?: [A-Z][\w()]*+){1,4}):(?:\s|$)')
_POD_ROW = r"\s*+(?:\S++\s++){1,2}\d+/\d+\s+[A-Z]"  # web-0  1/1  Running
_ROW = re.compile(
    rf"{_POD_ROW}"
    r"|\s*+(?:\S++\s++){0,5}(?:Normal|Warning)\s+[A-Z]"  # 5m  Warning  BackOff
    r"|\d+[smhd]\w*\s+\d+[smhd]\w*\s"  # an old event, which starts with two ages
)
# A line of `kubectl drain` or `kubectl rollout status`.
OPERATION = r'error when evicting |evicting pod |pod/\S+ evicted|(?:Waiting for |error: )?deployment "'
_OUTPUT = re.compile(
    rf'{_KEY.pattern}|{_ROW.pattern}|\s*+(?:[{{"]|- |{OPERATION})'
    r"|.*?(?:\S(?:  |\t| \| )\s*+\S"  # anything with cells
    r"|\b(?:kubectl|oc) (?:get|desc|-)|[IWEF]\d{4} \d)"  # a command, or a line of a log
)
# A cell, and no piece of a word: AGE, 10.0.0.7, 1/1, 5m30s, <none>, Running.
_CELL = re.compile(r"\s*(?:[A-Z]{2,}|[\d.]+|\d+/\d+|(?:\d+[smhd])+|<none>|[A-Z]\w+(?=\s\s))(?:\s|$)")
_SURELY_NEW_LINE = re.compile(
    r"\s*+(?:`? *$|```|~~~|\^C|\.\.\.$|\{(?:code|noformat)"  # a blank line, a fence or an ellipsis
    r"|[$#%\u276f➜] |╰─|\[?\w+@\S+.*[$#]|[IWEF]\d{4} )"  # a prompt, or a line of a log
    r"|(?:PS [^>]+|[A-Z]:\\[^>]*)>"  # a prompt of PowerShell or cmd.exe
    r"|\s*+(?:NAME(?:SPACE)?\s|LAST ?SEEN\s"  # a header
    r"|[A-Z][\w-]*(?: [A-Z][\w()]*){0,3}:(?:\s\s|\t|$))"  # Restart Count:  3
    rf"|{_POD_ROW}|\s*+(?:{OPERATION})"
    r"|\s++at \S+\("  # a frame of a stack trace
    r"|(?:\s*+|.{0,80}[$#%>\u276f] )(?:kubectl|oc) "  # a command
    r'|\s++(?:- |"[^"]+":|[\]}],?$|(?:Normal|Warning)\s)|\s\s++[\w./-]++:(?:\s|$)'  # an indented item, key or event
    r"|(?:- )?(?:apiVersion|kind|items|metadata|spec|status):"  # the top of an object in YAML
    r'|\{\s*$|\{"(?:apiVersion|kind|type)": ?"[A-Zv]'  # and in JSON
)
# These may follow the longest line by chance, so they are no evidence of wrapping.
_MAYBE_NEW_LINE = re.compile(
    r"[A-Z][a-z']*,?(?: [a-zI]|:)"  # Then it failed
    r"|[-*+>#] |[|<\[]|\W+$|\d+\. "  # Markdown
    r"|\d+ times in|[A-Z]{2,}\s"  # a console's count, or a header
    r"|[\w./-]+[=:](?:[A-Z]|\S*$)|/\S* from "  # a describe's label, taint or mount
    r'|error: (?!code)|\{"'
)


class Breaks(NamedTuple):
    glue: dict[int, str]  # for the index of each rest, what goes between it and the line before
    are_sure: bool = True


NO_BREAKS = Breaks({})


def find(lines: Sequence[str], whole: Container[int] = ()) -> Breaks:
    """`whole` has the indexes of lines that are known to be no rest."""
    found = [_breaks(lines, [len(line) for line in lines], whole)]
    if any("\t" in line for line in lines):  # programs differ in how wide they take a tab to be
        found.append(_breaks(lines, [len(line.expandtabs()) for line in lines], whole))
    return max(found, key=lambda breaks: (bool(breaks.glue), breaks.are_sure))


def _breaks(lines: Sequence[str], lengths: list[int], whole: Container[int]) -> Breaks:
    width = _width(lines, lengths)
    if width is None:
        return NO_BREAKS
    rests = _possible_rests(lines, lengths, width, whole)
    evident = [at for at, room in rests.items() if (room == 0 and width in _USUAL_WIDTHS) or _is_evident(lines, at)]
    if not any(_OUTPUT.match(lines[at - 1]) for at in evident):
        return NO_BREAKS
    full = [at for at, room in rests.items() if room == 0]
    if set(evident) <= set(full) and _is_cut_at_last_column(lines, full):
        return Breaks(dict.fromkeys(full, ""))
    return _guessed(lines, list(rests), full, width)


def _width(lines: Sequence[str], lengths: list[int]) -> int | None:
    """The length of the longest line of output. Prose may be longer, and so may a word that could not be broken."""
    longest_first = sorted(range(len(lines)), key=lengths.__getitem__, reverse=True)
    width = next((lengths[at] for at in longest_first if _is_breakable_output(lines[at][: _WIDTHS.stop])), 0)
    has_shorter_lines = any(0 < len(line) < width for line in lines)  # some terminals pad every line
    return width if width in _WIDTHS and has_shorter_lines else None


def _is_breakable_output(line: str) -> bool:
    return " " in line.strip() and bool(_OUTPUT.match(line))


def _possible_rests(lines: Sequence[str], lengths: list[int], width: int, whole: Container[int]) -> dict[int, int]:
    """The index of each line that may be a rest, and the room that was left on the line above it."""
    most_room = width // 2 if width in _MAIL_WIDTHS else 0
    rooms = {at: width - length for at, length in enumerate(lengths[:-1], 1) if width - length <= most_room}
    return {at: room for at, room in rooms.items() if at not in whole and _may_be_rest(lines[at - 1], lines[at], room)}


def _may_be_rest(line: str, rest: str, room: int) -> bool:
    is_cut_in_gap = room == 0 and line.endswith("  ") and rest.strip(" `")
    if (_SURELY_NEW_LINE.match(rest) and not is_cut_in_gap) or _are_alike(line, rest):
        return False
    if room == 0:
        return True
    if _is_spaced_as_row(line):  # the gap before its next cell may have been of any width
        return _starts_as_cell(rest)
    would_not_have_fitted = len(rest.split()[0]) + 1 >= room
    return would_not_have_fitted and not rest.startswith("  ")


def _is_evident(lines: Sequence[str], at: int) -> bool:
    """Whether a possible rest makes no sense as a line of its own."""
    line, rest = lines[at - 1], lines[at]
    if _may_be_next_row(line, rest):
        return False
    if _is_spaced_as_row(line):
        is_in_table = any(_are_alike(line, later) for later in lines[at + 1 : at + 1 + _ROWS_AHEAD])
        is_unfinished = re.search(r"(?:[:,]|\S )$", line)
        if _CELL.match(rest) or is_in_table or is_unfinished:
            return _starts_as_cell(rest)
    return not rest.startswith("  ") and not _MAYBE_NEW_LINE.match(rest.lstrip())


def _may_be_next_row(line: str, following: str) -> bool:
    if _ROW.match(following):
        return True
    gaps, following_gaps = len(_cell_starts(line)), len(_cell_starts(following))
    if gaps:
        return gaps == following_gaps
    return bool(following_gaps or _ROW.match(line))  # a row whose gaps were squeezed says nothing by its length


def _is_cut_at_last_column(lines: Sequence[str], full: list[int]) -> bool:
    """A terminal cuts there, and loses nothing. A break between words may fall there too, but drops a blank."""
    keeps_blanks = any(lines[at - 1].endswith(" ") or lines[at].startswith(" ") for at in full)
    cut_words = {(lines[at - 1][-4:], lines[at][:4]) for at in full if not _CELL.match(lines[at])}
    return keeps_blanks or len(cut_words) >= _FEWEST_CUT_WORDS


def _guessed(lines: Sequence[str], rests: list[int], full: list[int], width: int) -> Breaks:
    """Takes the breaks to be between words, unless most of them fall at the last column of a usual width."""
    glue = dict.fromkeys(rests, " ")
    if width in _USUAL_WIDTHS and 2 * len(full) > len(rests):
        glue |= {at: "" for at in full if not _CELL.match(lines[at])}
    return Breaks(glue, are_sure=False)


def _is_spaced_as_row(line: str) -> bool:
    return len(_cell_starts(line)) > 1


def _starts_as_cell(rest: str) -> bool:
    """A row's rest starts at the margin, or with a short cell. Other indented text belongs to something else."""
    return not rest.startswith("  ") or bool(_CELL.match(rest))


def _are_alike(line: str, following: str) -> bool:
    """As two keys of one mapping are, or two rows of a table."""
    key, next_key = _KEY.match(line), _KEY.match(following)
    if key and next_key and key[1] == next_key[1]:
        return True
    starts, next_starts = _cell_starts(line), _cell_starts(following)
    is_aligned = bool(starts) and starts[:1] == next_starts[:1] and set(next_starts[:2]) <= set(starts)
    return is_aligned and line[:1].isspace() == following[:1].isspace()


def _cell_starts(line: str) -> list[int]:
    return [gap.end() for gap in _GAP.finditer(line.expandtabs())]
