"""Notebooks that people have copied call sections whose code now stands in a shipped notebook. They run that cell."""

import ast
from typing import Any

from podlife_kit.share.reports.library import find_notebook, tagged_cells


def run_cells(notebook: str, tag: str, then: str = "", **names: object) -> Any:
    """The last value of the cells with that tag and `then`, after the notebook's imports and with these names."""
    path = find_notebook(notebook).path
    setup = ast.parse("\n".join(tagged_cells(path, "setup"))).body
    imports = [statement for statement in setup if isinstance(statement, ast.Import | ast.ImportFrom)]
    *steps, last = ast.parse("\n".join([*tagged_cells(path, tag), then])).body
    assert isinstance(last, ast.Expr)
    exec(compile(ast.Module([*imports, *steps], []), path, "exec"), names)
    return eval(compile(ast.Expression(last.value), path, "eval"), names)
