"""Imports point one way, as docs/architecture.md draws them."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import podlife_kit

PACKAGE = Path(podlife_kit.__file__).parent
TESTS = Path(__file__).parent
CORE = ("kube", "readers", "live", "capture", "frames", "judge", "checks", "render", "api", "charts")
SHARE = ("redaction", "reports", "comparison", "batches")
LAYERS = [
    "common",
    *(f"core.{part}" for part in CORE),
    *(f"share.{part}" for part in SHARE),
    *("testbed.cluster", "testbed.experiments", "testbed.hunt", "notebook", "cli", "__main__"),
]
# These only list public names, or say what is in their folder.
FRONTS = {PACKAGE / folder / "__init__.py" for folder in ("", "core", "share", "testbed")}


def module_name(file):
    return ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


MODULES = {module_name(file).removeprefix("podlife_kit."): file for file in PACKAGE.rglob("*.py") if file not in FRONTS}


def imported_names(file):
    """`a.b.c` for each `from a.b import c` or `import a.b.c`, also inside functions and for type checking."""
    nodes = list(ast.walk(ast.parse(file.read_text())))
    whole = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    parts = [
        f"{node.module}.{alias.name}" for node in nodes if isinstance(node, ast.ImportFrom) for alias in node.names
    ]
    return whole + parts


def fronts_used_by(file):
    names = [name for name in imported_names(file) if name.removeprefix("podlife_kit.") not in MODULES]
    return {*names, *(name.rpartition(".")[0] for name in names)} & set(map(module_name, FRONTS))


def modules_used_by(file):
    names = [name.removeprefix("podlife_kit.") for name in imported_names(file) if name.startswith("podlife_kit.")]
    return {name if name in MODULES else name.rpartition(".")[0] for name in names} & MODULES.keys()


def place(module):
    return next(index for index, layer in enumerate(LAYERS) if f"{module}.".startswith(f"{layer}."))


def test_no_layer_imports_a_later_one():
    pairs = [(module, used) for module, file in MODULES.items() for used in modules_used_by(file)]
    assert len(pairs) > 500
    assert [(module, used) for module, used in pairs if place(used) > place(module)] == []


def test_only_the_top_layers_import_a_front():
    """A front gives the names of every layer, so `import podlife_kit as pk` in a check would point upward."""
    assert {module.partition(".")[0] for module, file in MODULES.items() if fronts_used_by(file)} <= {"notebook", "cli"}


@pytest.mark.parametrize(
    ("line", "fronts"),
    [
        ("import podlife_kit as pk", {"podlife_kit"}),
        ("from podlife_kit import Check", {"podlife_kit"}),
        ("from podlife_kit.testbed import reproduce", {"podlife_kit.testbed"}),
        ("from podlife_kit.core import api", set()),
        ("from podlife_kit.core.judge.declaration import Check", set()),
    ],
)
def test_an_import_of_a_front_is_seen_however_it_is_written(line, fronts, tmp_path):
    (tmp_path / "check.py").write_text(line)
    assert fronts_used_by(tmp_path / "check.py") == fronts


def test_no_rule_asks_which_format_a_row_came_from():
    def words(file):
        nodes = list(ast.walk(ast.parse(file.read_text())))
        constants = {node.value for node in nodes if isinstance(node, ast.Constant)}
        return constants | {node.arg for node in nodes if isinstance(node, ast.keyword)}

    parts = ("core.capture", "core.frames", "core.judge", "core.checks", "core.render", "core.charts")
    asking = {name for name, file in MODULES.items() if name.startswith(parts) and words(file) & {"form", "seen_as"}}
    # Three carry the labels into the tables. Old saved captures have nothing else to go by.
    assert asking == {f"core.capture.{name}" for name in ("flatten", "views", "lives.milestones", "migration")}


def test_no_modules_import_each_other_in_a_circle():
    order = TopologicalSorter({module: modules_used_by(file) for module, file in MODULES.items()}).static_order()
    assert set(order) == set(MODULES)


def test_tests_import_helpers_and_not_each_other():
    shared = {name for file in TESTS.rglob("*.py") for name in imported_names(file) if name.startswith("tests.")}
    assert len(shared) > 20
    assert [name for name in shared if not name.startswith("tests.helpers.")] == []
