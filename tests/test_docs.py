"""The manual's examples run, and it names every public thing."""

import doctest
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest
import typer.main

import podlife_kit as pk
from docs import reference
from podlife_kit.cli import build_app
from podlife_kit.core.checks.catalog import CHECKS
from tests.helpers.builders import event, pod, short_life

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), *sorted((ROOT / "data").rglob("README.md"))]
NEEDS_A_CLUSTER = re.compile(r"live:|\brecord\(|\b(reproduce|sweep|bisect)\(|private_cluster")
FRAMES = (
    "lives",
    "spans",
    "container_spans",
    "pods",
    "containers",
    "events",
    "nodes",
    "outages",
    "workloads",
    "quotas",
)


def names_in(page):
    return set(re.findall(r"`(\w[\w-]*)[`(]", (ROOT / "docs" / page).read_text()))


def python_blocks(page):
    blocks = re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
    return [block for block in blocks if not NEEDS_A_CLUSTER.search(block)]


@pytest.mark.parametrize("page", [page for page in PAGES if python_blocks(page)], ids=lambda page: page.name)
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"pk": pk}
    for block in python_blocks(page):
        exec(block, names)
    assert names.keys() - {"pk", "__builtins__"}


def test_the_manuals_check_clears_only_pods_that_are_known_to_have_ended(load):
    names = {}
    for block in python_blocks(ROOT / "docs" / "own-check.md"):
        exec(block, names)

    def verdict(*objects):
        capture = load(*objects, now=120)
        return pk.check(capture, "sandbox-churn", plugins=[names["SANDBOX_CHURN"]]).verdicts["sandbox-churn"]

    events = [*short_life("web-0", 0, 100), event("web-0", "SandboxChanged", 20, last=99, count=5)]
    assert verdict(*events) == "unknown"
    assert verdict(*events, pod("web-0")) == "found"
    assert verdict(*events, pod("web-0", phase="Succeeded")) == "clear"


def test_docstring_examples_give_what_they_show():
    files = [file for file in (ROOT / "podlife_kit").rglob("*.py") if ">>> " in file.read_text()]
    modules = [".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") for file in files]
    results = {name: doctest.testmod(import_module(name)) for name in modules}
    assert {name for name, result in results.items() if result.failed} == set()
    assert results["podlife_kit.core.capture.loading"].attempted == 2


def test_commands_and_flags_exist():
    commands = typer.main.get_command(build_app()).commands
    lines = [
        found for page in PAGES for found in re.findall(r"(?m)(?:^ *|`|\| )podlife ([a-z][^`\n]*)", page.read_text())
    ]
    unknown = []
    for name, *words in (shlex.split(line.replace("\\", " "), comments=True) for line in lines):
        command = commands[name]
        command = command.commands.get(words[0], command) if words and hasattr(command, "commands") else command
        flags = {flag for parameter in command.params for flag in (*parameter.opts, *parameter.secondary_opts)}
        unknown += [
            (name, word) for word in words if re.fullmatch(r"--?[a-z-]*[a-z]", word) and word not in flags | {"--help"}
        ]
    assert len(lines) > 20
    assert unknown == []


def test_links_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_every_public_name_and_column_is_documented():
    capture = pk.load("example:failures")
    assert {name for name in pk.__all__ if getattr(pk, name)} - names_in("api.md") == set()
    assert {column for frame in FRAMES for column in getattr(capture, frame).columns} <= names_in(
        "tables.md"
    ) | names_in("reference.md")


def test_the_reference_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.text(), "run `make reference`"


def test_every_check_is_described():
    assert [name for name in CHECKS if name not in (ROOT / "docs" / "checks.md").read_text()] == []
