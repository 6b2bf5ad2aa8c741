"""The cases of tests/corpus."""

from functools import cache
from pathlib import Path

import yaml

import podlife_kit as pk

TESTS = Path(__file__).parents[1]
CASES = sorted(path.parent.name for path in TESTS.glob("corpus/*/expected.yaml"))


def expected(case):
    return yaml.safe_load((TESTS / "corpus" / case / "expected.yaml").read_text("utf-8"))


def inputs(case):
    folder = TESTS / "corpus" / case
    return [folder / path for path in expected(case).get("inputs", ())] or sorted(folder.glob("input*"))


@cache
def result_of(*paths):
    return pk.check(pk.load(*paths))


def serious(result):
    return [finding for finding in result if finding.severity != "info"]
