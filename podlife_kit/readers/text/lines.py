"""Takes off what terminals, chat tools and trackers wrap around text."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from podlife_kit.readers.text.patterns import regex
from podlife_kit.readers.text.times import DATE, SHELL_DATE, TIME_OF_DAY, parse_stamp

_COLOUR = regex(r"(?:\x1b|\^\[|␛|\ufffd)\[[0-9;?]{0,40}[A-Za-z]|\x1b\][^\x07\x1b\n]{0,300}\x07|\x1b[()][A-Z0-9]")
_LOOKALIKES = {ord(space): " " for space in "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"}
_LOOKALIKES |= {ord(bar): "|" for bar in "│┃"} | {ord(quote): '"' for quote in "“”"} | {0x2011: "-"}
_LOOKALIKES |= dict.fromkeys((*range(9), *range(11, 32), 0x7F, 0x200B, 0xFEFF, *range(0xD800, 0xE000)), "")
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&#34;": '"', "&#39;": "'", "&nbsp;": " ", "&amp;": "&"}
_QUOTE = regex(r" {0,3}(?:> ?){1,9}")
_FENCE = regex(
    r"(?:```++|~~~++)(?:[\w-]{1,20}$)?|\{(?:code|noformat|quote)(?::[^}]{0,80})?\}"
    r"|</?(?:pre|code|details|summary|blockquote)(?: [^>]{0,80})?>"
)
_FILLER = regex(r"(?:#\s*)?[\[<({]?(?:[.…⋮\s]{1,200}|[-.\s]{0,20}(?:snip|trunc|omit|cut|skip)[\w\s.-]{0,40})[\]>)}]?,?")
_RULE = regex(r"[-─━═=+|:_\s┼├┤┌┐└┘┬┴]{3,}")
_STAMP = regex(rf"\[?({DATE}|{SHELL_DATE}|(?:[A-Z][a-z]{{2}} +\d{{1,2}} )?{TIME_OF_DAY})\]?:?(?:\s+[|-])?\s+")


class Line(NamedTuple):
    number: int
    text: str  # stripped; empty for a blank line or a fence
    indent: int = 0
    is_fence: bool = False

    @property
    def is_filler(self) -> bool:
        """It stands for lines that were left out."""
        return bool(_FILLER.fullmatch(self.text))

    @property
    def is_rule(self) -> bool:
        return bool(_RULE.fullmatch(self.text))


def clean(content: str) -> Iterator[Line]:
    content = re.sub(r"\r+\n?", "\n", _COLOUR.sub("", content)).translate(_LOOKALIKES)
    for entity, character in _ENTITIES.items():
        content = content.replace(entity, character)
    # Patterns may then step over any gap in bounded time.
    content = re.sub(r"[ \t]{200,}", " " * 200, content)
    for number, raw in enumerate(content.split("\n"), 1):
        if quote := _QUOTE.match(raw):
            raw = raw[quote.end() :]
        parts = [raw] if raw.lstrip().startswith(('{"', '"')) else _FENCE.split(raw.rstrip())
        for index, part in enumerate(parts):
            text = part.strip()
            if index or text == "`":
                yield Line(number, "", is_fence=True)
            if text != "`" and (text or len(parts) == 1):
                yield Line(number, _unmarked(text), len(part[: len(part) - len(part.lstrip())].expandtabs()))


def split_stamp(text: str) -> tuple[datetime | None, str]:
    """Takes off the time that `ts`, a shell loop or a CI log put before a line."""
    found = _STAMP.match(text)
    return (parse_stamp(found[1]), text[found.end() :]) if found else (None, text)


def _unmarked(text: str) -> str:
    if text.count("`") == 1 or (text.count("`") == 2 and text[0] == text[-1] == "`"):
        text = text.strip("`")
    if "**" in text:
        text = re.sub(r"(?<![\w*])\*\*(?=\w)([^*]{1,300})\*\*(?![\w*])", r"\1", text)
    return text.strip()
