"""A check's rows have the same columns whatever was read, and its sentences name no others."""

import inspect
import re

import pytest

import podlife_kit as pk
from podlife_kit.core.checks.catalog import BUGS, CHECKS

GIVEN_BY_THE_RUNNER = {"kubectl", "means", "who", "others", "target", "pods", "on_nodes"}


@pytest.fixture(scope="module")
def captures():
    table = pk.read_text("NAME    READY   STATUS    RESTARTS   AGE\nweb-0   1/1     Running   0          5m\n")
    return [table, *(pk.load(f"example:{bug}-bug") for bug in BUGS)]


def sentences_of(check):
    """Where a function chooses the sentence, any string in its file that is not an f-string may be part of one."""
    texts = [check.summary, check.passed, check.explanation, check.remark]
    texts += [text for cause in check.causes for text in (cause.means, cause.explanation, *cause.remedies)]
    for text in texts:
        if isinstance(text, str):
            yield text
        else:
            yield from re.findall(r'(?<=[ (\[])"([^"\n]+)"', inspect.getsource(inspect.getmodule(text)))


@pytest.mark.parametrize("name", CHECKS)
def test_the_columns_do_not_depend_on_the_input(captures, name):
    first, *others = (CHECKS[name].rows(capture).collect().schema for capture in captures)
    assert others == [first] * len(BUGS)


@pytest.mark.parametrize("name", CHECKS)
def test_sentences_name_only_columns_that_are_there(captures, name):
    named = {column for text in sentences_of(CHECKS[name]) for column in re.findall(r"\{([a-z_]+)[:}]", text)}
    assert named - GIVEN_BY_THE_RUNNER
    assert named - GIVEN_BY_THE_RUNNER - set(CHECKS[name].rows(captures[0]).collect_schema()) == set()
