"""Writes reference.md from the declarations of checks and kinds."""

import inspect
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

from podlife_kit.core.checks.catalog import CHECKS
from podlife_kit.core.kube.kinds import KINDS, TABLES

PAGE = Path(__file__).with_suffix(".md")


def text() -> str:
    head = ["# Reference", "", "`make reference` writes this page from the declarations in the code."]
    return "\n".join([*head, *_checks(), *_kinds(), *_columns(), ""])


def _checks() -> Iterator[str]:
    yield from _table("## Checks", "Check", "Question", "Parameters", "Causes", "Figures (harm in bold)")
    for name, check in CHECKS.items():
        question = (inspect.getdoc(import_module(f"podlife_kit.core.checks.{name.replace('-', '_')}")) or "").partition(
            "?"
        )[0] + "?"
        parameters = ", ".join(f"`{parameter}` ({value})" for parameter, value in check.defaults.items())
        figures = ", ".join(f"**`{figure}`**" if one.harm else f"`{figure}`" for figure, one in check.figures.items())
        causes = _codes(cause.code for cause in check.causes if cause.code)
        yield _row(f"`{name}`", question, parameters, causes, figures)


def _kinds() -> Iterator[str]:
    yield from _table("## Kinds", "Table", "Kinds")
    for name, table in TABLES.items():
        if kinds := [kind.name for kind in KINDS.values() if kind.table is table]:
            yield _row(f"`{name}`", ", ".join(kinds))


def _columns() -> Iterator[str]:
    yield from ("", "## Columns", "", "The first field that has a value counts. [Tables](tables.md) has the rest.")
    shared = set.intersection(*({*kind.table.columns} for kind in KINDS.values()))
    for name, table in TABLES.items():
        yield from _table(f"### {name}", "Column", "Field")
        for column, one in table.columns.items():
            paths = [path for path in one.paths if not path.startswith("podlife")]
            if paths and not column.startswith("_") and (column not in shared or paths[1:]):
                yield _row(f"`{column}`", _codes(paths))


def _table(title: str, *header: str) -> list[str]:
    return ["", title, "", _row(*header), "|---" * len(header) + "|"]


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _codes(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names))


if __name__ == "__main__":
    PAGE.write_text(text(), "utf-8")
