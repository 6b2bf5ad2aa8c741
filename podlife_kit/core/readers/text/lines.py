"""Lines as the parsers take them: without their indentation, and without the fences and emphasis of trackers.

>>> from podlife_kit.core.readers.restoring import restore
>>> [(line.text, line.indent, line.is_fence) for line in clean(restore("{code}  web-0  0/1  **Error**"))]
[('', 0, True), ('web-0  0/1  Error', 2, False)]
"""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache

from msgspec import Struct

from podlife_kit.core.readers.restoring import Restored
from podlife_kit.core.readers.text.times import parse_stamp

_FENCE = re.compile(
    r"(?:```++|~~~++)(?:[\w-]{1,20}$)?"  # Markdown: ```yaml
    r"|\{(?:code|noformat|quote)(?::[^}]{0,80})?\}"  # Jira: {code:java}
    r"|</?(?:pre|code|details|summary|blockquote)(?: [^>]{0,80})?>"
)
_MARKUP = re.compile(r"[`~{<*]")
_BOLD = re.compile(r"(?<![\w*])\*\*(?=\w)([^*]{1,300})\*\*(?![\w*])")  # **Error**, but not the masked name web-****
# `...`, `[...]`, `<snip>` or `# -- truncated --`
_FILLER = re.compile(
    r"(?:#\s*)?[\[<({]?(?:[.…⋮\s]{1,200}|[-.\s]{0,20}(?:snip|trunc|omit|cut|skip)[\w\s.-]{0,40})[\]>)}]?,?"
)
_RULE = re.compile(r"[-─━═=+|:_\s┼├┤┌┐└┘┬┴]{3,}")  # `----  ------` under a header, or `|---|---|`


class Line(Struct, frozen=True, gc=False):
    number: int
    text: str  # stripped; empty for a blank line or a fence
    indent: int = 0
    is_fence: bool = False
    stamp: str | None = None  # the time that stood before it

    @property
    def time(self) -> datetime | None:
        return parse_stamp(self.stamp) if self.stamp else None

    @property
    def is_filler(self) -> bool:
        """It stands for lines that were left out."""
        return _is_filler(self.text)

    @property
    def is_rule(self) -> bool:
        return bool(_RULE.fullmatch(self.text))

    @property
    def has_content(self) -> bool:
        return bool(self.text) and not self.is_rule and not self.is_filler


@lru_cache(4096)
def _is_filler(text: str) -> bool:
    return bool(_FILLER.fullmatch(text))


def clean(restored: Restored) -> Iterator[Line]:
    for raw, number, stamp in zip(restored.lines, restored.numbers, restored.stamps, strict=True):
        if _MARKUP.search(raw):
            yield from _without_markup(raw, number, stamp)
        else:
            text = raw.strip()
            yield Line(number, text, _indent(raw) if text else 0, False, stamp)


def _without_markup(raw: str, number: int, stamp: str | None) -> Iterator[Line]:
    """A fence becomes a line of its own, even where text stands beside it. A lone backtick is a fence too."""
    is_json = raw.lstrip().startswith(('{"', '"'))  # its strings may hold anything
    parts = [raw] if is_json else _FENCE.split(raw.rstrip())
    for index, part in enumerate(parts):
        text = part.strip()
        if index or text == "`":
            yield Line(number, "", is_fence=True)
        if text not in ("", "`"):
            yield Line(number, _without_emphasis(text), _indent(part), False, stamp)


def _without_emphasis(text: str) -> str:
    if text.count("`") == 1 or (text.count("`") == 2 and text[0] == text[-1] == "`"):
        text = text.strip("`")
    return (_BOLD.sub(r"\1", text) if "**" in text else text).strip()


def _indent(raw: str) -> int:
    return len(raw[: len(raw) - len(raw.lstrip())].expandtabs())
