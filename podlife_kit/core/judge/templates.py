"""Fills a check's sentences from a row.

`{name}` is a column. One that ends in `_s` reads as a duration, `{kills:times}` as "twice", and `{count:pod}` as
"3 pods". A part in [brackets] is left out where one of its columns is null, zero or false. Between backticks stands a
command: there values are quoted for the shell, and `{kubectl}` is kubectl in the row's namespace.
"""

import re
import shlex
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from podlife_kit.common.units import counted, duration, how_often
from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.kube.reasons import COMBINED
from podlife_kit.core.kube.schema import UNNAMED

_FIELD = re.compile(r"\{([a-z_]+)(?::([a-zA-Z -]+))?\}")
_OPTIONAL = re.compile(r"\[([^\[\]]*\{[a-z_]+[:}][^\[\]]*)\]")
_LONGEST_QUOTE = 240


class _Field(NamedTuple):
    name: str
    style: str | None
    is_in_command: bool


def fill(template: str, row: Row) -> str | None:
    """None where a column outside brackets is null."""
    pieces, needed = _pieces("".join([text for text, needs in _parts(template) if all(map(row.get, needs))]))
    if None in map(row.get, needed):
        return None
    return "".join([piece if isinstance(piece, str) else _filled(piece, row) for piece in pieces])


@lru_cache(1024)
def _parts(template: str) -> list[tuple[str, list[str]]]:
    """Each part's text, and the columns without which it is left out."""
    parts = zip(_OPTIONAL.split(template), cycle((False, True)))
    return [(text, _columns_in(text) if is_optional else []) for text, is_optional in parts]


def _columns_in(text: str) -> list[str]:
    return [name for name, _ in _FIELD.findall(text) if name != "kubectl"]


@lru_cache(1024)
def _pieces(template: str) -> tuple[list[str | _Field], list[str]]:
    pieces: list[str | _Field] = []
    end = 0
    for found in _FIELD.finditer(template):
        is_in_command = template.count("`", 0, found.start()) % 2 == 1
        pieces += [template[end : found.start()], _Field(found[1], found[2], is_in_command)]
        end = found.end()
    return [*pieces, template[end:]], _columns_in(template)


def _filled(field: _Field, row: Row) -> str:
    if isinstance(row.get(field.name), bool):  # it only decides whether its brackets stay
        return ""
    return _argument(field.name, row) if field.is_in_command else _prose(field.name, field.style, row[field.name])


def command(template: str, row: Row) -> str | None:
    filled = fill(f"`{template}`", row)
    return filled and filled[1:-1]


def brief(message: str) -> str:
    text = " ".join(message.split()).removeprefix(COMBINED).rstrip(".: ")
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE // 2]} … {text[-_LONGEST_QUOTE // 2 :]}"


def _prose(name: str, style: str | None, value: object) -> str:
    if isinstance(value, int | float):
        if name.endswith("_code"):
            return f"{value:.0f}"
        if style:
            return how_often(value) if style == "times" else counted(value, style)
        return duration(value) if name.endswith("_s") else f"{value:,g}" if value % 1 else f"{value:,.0f}"
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return brief(text) if name.endswith("said") else text


def _argument(name: str, row: Row) -> str:
    if name == "kubectl":
        return f"kubectl -n {_argument('namespace', row)}" if row.get("namespace") else "kubectl"
    value = str(row[name][0] if isinstance(row[name], list) else row[name])
    # No real name looks like this, and a shell's quotes would not stop kubectl from taking it for a flag.
    is_unusable = value == UNNAMED or value.startswith("-") or "`" in value
    return name.upper() if is_unusable else shlex.quote(value)
