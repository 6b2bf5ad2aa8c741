"""Imports point one way, as docs/architecture.md draws them."""

import ast
from pathlib import Path

import podlife_kit

LAYERS = [
    *("version", "errors", "units", "shipped", "examples", "progress", "atomic"),
    *("readers", "live", "testbed", "tables", "lives", "capture"),
    *("assembly", "selection", "store", "redaction", "loading"),
    *("checks", "measures", "output", "views", "charts", "reports", "notebook", "sharing", "cli", "__main__"),
]
# A result and a story draw themselves in a notebook.
FOR_DISPLAY = {("checks", "views"), ("measures", "views"), ("measures", "output")}


def test_no_layer_imports_a_later_one():
    package = Path(podlife_kit.__file__).parent
    backwards = set()
    for file in set(package.rglob("*.py")) - {package / "__init__.py"}:
        layer = file.relative_to(package).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("podlife_kit"):
                imported = node.module.split(".")[1:2] or [alias.name for alias in node.names]
                later = LAYERS[LAYERS.index(layer) + 1 :]
                backwards |= {(layer, name) for name in imported if name in later}
    assert backwards == FOR_DISPLAY
