"""Fills a check's sentences from a row.

    {name}           a column
    {idle_s}         one whose name ends in `_s` reads as a duration: "2 min 5 s"
    {kills:times}    "twice"
    {count:pod}      "3 pods"
    [, for {idle_s}] is left out where one of its columns is null, zero or false
    [{is_late}Soon]  a true or false column prints nothing, so it only switches its brackets
    `{kubectl} ...`  a command: values are quoted for the shell, and {kubectl} is kubectl in the row's namespace

>>> fill("{name} was killed {kills:times}[, in {span_s}].", {"name": "db-0", "kills": 2, "span_s": None})
'db-0 was killed twice.'
"""

import re
import shlex
from functools import lru_cache
from typing import NamedTuple

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.units import counted, duration, how_often
from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.kube.reasons import COMBINED
from podlife_kit.core.kube.schema import UNNAMED

_FIELD = re.compile(r"\{([a-z_][a-z0-9_]*)(?::([a-zA-Z -]+))?\}")
_BRACKETS_WITH_A_FIELD = re.compile(r"\[([^\[\]]*\{[a-z_][a-z0-9_]*[:}][^\[\]]*)\]")
_LONGEST_QUOTE = 4000  # no message of Kubernetes' own is so long, but a probe may quote a whole web page


class _Field(NamedTuple):
    name: str
    style: str | None
    is_in_command: bool


def fill(template: str, row: Row) -> str | None:
    """None where a column outside brackets is null. A column that the row does not have is a mistake."""
    if missing := [name for name in _columns_in(template) if name not in row]:
        raise PodlifeError(f'there is no column {missing[0]!r} for the sentence "{template}"')

    def kept_if_known(brackets: re.Match[str]) -> str:
        return brackets[1] if all(map(row.get, _columns_in(brackets[1]))) else ""

    text = _BRACKETS_WITH_A_FIELD.sub(kept_if_known, template)
    if None in map(row.get, _columns_in(text)):
        return None
    return "".join(piece if isinstance(piece, str) else _filled(piece, row) for piece in _pieces(text))


def command(template: str, row: Row) -> str | None:
    """Fills a template that is all command. None where the row lacks a value, as a row about no pod does."""
    filled = fill(f"`{template}`", dict.fromkeys(_columns_in(template)) | row)
    return filled and filled[1:-1]


def brief(message: str) -> str:
    """A message as one line of a sentence, and whole unless it is huge."""
    text = " ".join(message.split()).removeprefix(COMBINED).rstrip(".: ")
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE // 2]} … {text[-_LONGEST_QUOTE // 2 :]}"


@lru_cache(1024)
def _columns_in(text: str) -> list[str]:
    return [name for name, _ in _FIELD.findall(text) if name != "kubectl"]


@lru_cache(1024)
def _pieces(text: str) -> list[str | _Field]:
    pieces: list[str | _Field] = []
    end = 0
    for found in _FIELD.finditer(text):
        is_in_command = text.count("`", 0, found.start()) % 2 == 1
        pieces += [text[end : found.start()], _Field(found[1], found[2], is_in_command)]
        end = found.end()
    return [*pieces, text[end:]]


def _filled(field: _Field, row: Row) -> str:
    value = row.get(field.name)
    if isinstance(value, bool):
        return ""
    if field.is_in_command:
        return _argument(field.name, row)
    if isinstance(value, int | float):
        return _number(field, value)
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return brief(text) if field.name.endswith("said") else text


def _number(field: _Field, value: float) -> str:
    if field.name.endswith("_code"):
        return f"{value:.0f}"
    if field.style:
        return how_often(value) if field.style == "times" else counted(value, field.style)
    if field.name.endswith("_s"):
        return duration(value)
    return f"{value:,g}" if value % 1 else f"{value:,.0f}"


def _argument(name: str, row: Row) -> str:
    if name == "kubectl":
        return f"kubectl -n {_argument('namespace', row)}" if row.get("namespace") else "kubectl"
    value = str(row[name][0] if isinstance(row[name], list) else row[name])
    # No real name looks like this, and a shell's quotes would not stop kubectl from taking it for a flag.
    is_unusable = value == UNNAMED or value.startswith("-") or "`" in value
    return name.upper() if is_unusable else shlex.quote(value)
