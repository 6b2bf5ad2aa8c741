"""Finds the lines that a terminal or a mail program broke because they were too long."""

import re
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from podlife_kit.common.patterns import regex

_WIDTHS = range(56, 241)
_MAIL_WIDTHS = range(56, 133)
_USUAL_WIDTHS = (72, 76, 78, 80, 100, 120, 132)
_PROOF = 3  # so many different breaks at one column are no chance
_GAP = regex(r"(?<=\S)(?: ?\t|  | \| )\s*+(?=\S)")
_KEY = regex(r'(\s*+)(?:- )?(?:"[^"]+"|[\w./-]++|[A-Z][\w-]*+(?: [A-Z][\w()]*+){1,4}):(?:\s|$)')
_POD_ROW = r"\s*+(?:\S++\s++){1,2}\d+/\d+\s+[A-Z]"
_ROW = rf"{_POD_ROW}|\s*+(?:\S++\s++){{0,5}}(?:Normal|Warning)\s+[A-Z]|\d+[smhd]\w*\s+\d+[smhd]\w*\s"
OPERATION = r'error when evicting |evicting pod |pod/\S+ evicted|(?:Waiting for |error: )?deployment "'
_IS_OUTPUT = regex(
    rf'{_KEY.pattern}|{_ROW}|\s*+(?:[{{"]|- |{OPERATION})'
    r"|.*?(?:\S(?:  |\t| \| )\s*+\S|\b(?:kubectl|oc) (?:get|desc|-)|[IWEF]\d{4} \d)"
)
_CELL = regex(r"\s*(?:[A-Z]{2,}|[\d.]+|\d+/\d+|(?:\d+[smhd])+|<none>|[A-Z]\w+(?=\s\s))(?:\s|$)")
_SURELY_NEW = regex(
    r"\s*+(?:`? *$|```|~~~|\^C|\.\.\.$|\{(?:code|noformat)|[$#%\u276f➜] |╰─|\[?\w+@\S+.*[$#]|[IWEF]\d{4} )"
    r"|\s*+(?:NAME(?:SPACE)?\s|LAST ?SEEN\s|[A-Z][\w-]*(?: [A-Z][\w()]*){0,3}:(?:\s\s|\t|$))"
    rf"|{_POD_ROW}|\s*+(?:{OPERATION})|(?:\s*+|.{{0,80}}[$#%>\u276f] )(?:kubectl|oc) "
    r'|\s++(?:- |"[^"]+":|[\]}],?$|(?:Normal|Warning)\s)|\s\s++[\w./-]++:(?:\s|$)'
    r'|(?:- )?(?:apiVersion|kind|items|metadata|spec|status):|\{\s*$|\{"(?:apiVersion|kind|type)": ?"[A-Zv]'
)
# A sentence, a list's item, a header, a label or a mount, any of which may follow the longest line by chance.
_MAYBE_NEW = regex(
    r"[A-Z][a-z']*,?(?: [a-zI]|:)|[-*+>#] |[|<\[]|\W+$|\d+ times in|\d+\. |[A-Z]{2,}\s"
    r"|[\w./-]+[=:](?:[A-Z]|\S*$)|/\S* from |error: (?!code)|\{\""
)


class Breaks(NamedTuple):
    glue: dict[int, str]  # what goes between a line and the one before it
    are_sure: bool = True


def find(lines: Sequence[str], new: Container[int] = ()) -> Breaks:
    """`new` are the lines that are known to be the rest of none."""
    # Programs differ in how wide they take a tab to be.
    measures: list[Callable[[str], int]] = [len, lambda line: len(line.expandtabs())]
    found = [
        _breaks(lines, [*map(measure, lines)], new) for measure in measures[: 1 + any("\t" in one for one in lines)]
    ]
    return max(found, key=lambda breaks: (bool(breaks.glue), breaks.are_sure))


def _breaks(lines: Sequence[str], lengths: list[int], new: Container[int]) -> Breaks:
    # Prose around the output may be longer, and so may a word that could not be broken.
    longest_first = sorted(range(len(lines)), key=lengths.__getitem__, reverse=True)
    width = next((lengths[at] for at in longest_first if _is_breakable_output(lines[at][: _WIDTHS.stop])), 0)
    if width not in _WIDTHS or not any(0 < len(line) < width for line in lines):  # some terminals pad every line
        return Breaks({})
    most_room = width // 2 if width in _MAIL_WIDTHS else 0
    room = {at: width - length for at, length in enumerate(lengths[:-1], 1) if width - length <= most_room}
    rests = [at for at in room if at not in new and _may_be_rest(lines[at - 1], lines[at], room[at])]
    evident = [at for at in rests if (room[at] == 0 and width in _USUAL_WIDTHS) or _is_evident(lines, at)]
    if not any(_IS_OUTPUT.match(lines[at - 1]) for at in evident):
        return Breaks({})
    full = [at for at in rests if room[at] == 0]
    # A break between words drops the blank there, and can fall at the last column too.
    keeps_blanks = any(lines[at - 1].endswith(" ") or lines[at].startswith(" ") for at in full)
    in_words = [at for at in full if not _CELL.match(lines[at])]
    cuts = {(lines[at - 1][-4:], lines[at][:4]) for at in in_words}
    if set(evident) <= set(full) and (keeps_blanks or len(cuts) >= _PROOF):
        return Breaks(dict.fromkeys(full, ""))
    cuts_words = width in _USUAL_WIDTHS and 2 * len(full) > len(rests)
    return Breaks(dict.fromkeys(rests, " ") | dict.fromkeys(in_words if cuts_words else (), ""), are_sure=False)


def _is_breakable_output(line: str) -> bool:
    return " " in line.strip() and bool(_IS_OUTPUT.match(line))


def _may_be_rest(line: str, rest: str, room: int) -> bool:
    is_cut_in_gap = room == 0 and line.endswith("  ") and rest.strip(" `")
    if (_SURELY_NEW.match(rest) and not is_cut_in_gap) or _are_alike(line, rest):
        return False
    # Its first word must not have fitted. In a table, the gap before that may have been of any width.
    if room == 0 or (len(_cell_starts(line)) > 1 and (_CELL.match(rest) or not rest.startswith("  "))):
        return True
    return not rest.startswith("  ") and len(rest.split()[0]) + 1 >= room


def _is_evident(lines: Sequence[str], at: int) -> bool:
    line, rest = lines[at - 1], lines[at]
    gaps, gaps_in_rest = len(_cell_starts(line)), len(_cell_starts(rest))
    # A row whose gaps were squeezed says nothing by its length.
    if re.match(_ROW, rest) or 0 < gaps == gaps_in_rest or (not gaps and (gaps_in_rest or re.match(_ROW, line))):
        return False
    if gaps > 1 and (_CELL.match(rest) or any(_are_alike(line, later) for later in lines[at + 1 : at + 4])):
        return not rest.startswith("  ") or bool(_CELL.match(rest))
    is_unfinished = gaps > 1 and re.search(r"(?:[:,]|\S )$", line)
    return not rest.startswith("  ") and bool(is_unfinished or not _MAYBE_NEW.match(rest.lstrip()))


def _are_alike(line: str, following: str) -> bool:
    """As two rows of a table are, or two keys of one mapping."""
    key, next_key = _KEY.match(line), _KEY.match(following)
    starts, next_starts = _cell_starts(line), _cell_starts(following)
    is_aligned = bool(starts) and starts[:1] == next_starts[:1] and set(next_starts[:2]) <= set(starts)
    return (is_aligned and line[:1].isspace() == following[:1].isspace()) or bool(
        key and next_key and key[1] == next_key[1]
    )


def _cell_starts(line: str) -> list[int]:
    return [gap.end() for gap in _GAP.finditer(line.expandtabs())]
