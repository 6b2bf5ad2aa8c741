"""Lines as the parsers take them: without their indentation, and without the fences and emphasis of trackers."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache

from msgspec import Struct

from podlife_kit.common.patterns import regex
from podlife_kit.core.readers.restoring import Restored
from podlife_kit.core.readers.text.times import parse_stamp

_FENCE = regex(
    r"(?:```++|~~~++)(?:[\w-]{1,20}$)?|\{(?:code|noformat|quote)(?::[^}]{0,80})?\}"
    r"|</?(?:pre|code|details|summary|blockquote)(?: [^>]{0,80})?>"
)
_MARKUP = regex(r"[`~{<*]")
_FILLER = regex(r"(?:#\s*)?[\[<({]?(?:[.…⋮\s]{1,200}|[-.\s]{0,20}(?:snip|trunc|omit|cut|skip)[\w\s.-]{0,40})[\]>)}]?,?")
_RULE = regex(r"[-─━═=+|:_\s┼├┤┌┐└┘┬┴]{3,}")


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


@lru_cache(4096)
def _is_filler(text: str) -> bool:
    return bool(_FILLER.fullmatch(text))


def clean(restored: Restored) -> Iterator[Line]:
    for raw, number, stamp in zip(restored.lines, restored.numbers, restored.stamps, strict=True):
        if not _MARKUP.search(raw):
            text = raw.lstrip()
            yield Line(number, text.rstrip(), len(raw[: -len(text)].expandtabs()), False, stamp)
            continue
        parts = [raw] if raw.lstrip().startswith(('{"', '"')) else _FENCE.split(raw.rstrip())
        for index, part in enumerate(parts):
            text = part.strip()
            if index or text == "`":
                yield Line(number, "", is_fence=True)
            if text != "`" and (text or len(parts) == 1):
                indent = len(part[: len(part) - len(part.lstrip())].expandtabs())
                yield Line(number, _unmarked(text), indent, False, stamp)


def _unmarked(text: str) -> str:
    if text.count("`") == 1 or (text.count("`") == 2 and text[0] == text[-1] == "`"):
        text = text.strip("`")
    if "**" in text:
        text = re.sub(r"(?<![\w*])\*\*(?=\w)([^*]{1,300})\*\*(?![\w*])", r"\1", text)
    return text.strip()
