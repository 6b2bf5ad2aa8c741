"""Markdown and JUnit, of `check` and of `compare`."""

from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import podlife_kit as pk
from podlife_kit.core.render import junit, markdown
from podlife_kit.core.render.plain import printable
from podlife_kit.share.comparison import text
from tests.helpers import builders as b
from tests.helpers.sharing import HOSTILE, hostile_cluster

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKUP = st.text(st.sampled_from(list("\\`*_[]()<>&|~#!-+=.:/@$ \n\t\rab1")), min_size=1)


@pytest.fixture
def hostile(load):
    return load(*hostile_cluster(), now=600)


def inline_parts(document):
    return [part for block in PARSER.parse(document) for part in block.children or ()]


@pytest.fixture(params=["check", "compare"])
def rendered(request, hostile, load):
    if request.param == "check":
        return markdown.render(pk.check(hostile)), junit.render(pk.check(hostile))
    comparison = pk.compare(load(b.pod("calm")), hostile)
    return text.as_markdown(comparison), text.as_junit(comparison)


def test_hostile_text_stays_text_in_markdown(rendered):
    parts = inline_parts(rendered[0])
    assert {part.type for part in parts} <= {"text", "code_inline", "strong_open", "strong_close"}
    assert "html_block" not in {block.type for block in PARSER.parse(rendered[0])}
    assert any(printable(HOSTILE) in part.content for part in parts)
    assert "\x1b" not in rendered[0]


def test_hostile_text_stays_text_in_junit(rendered):
    suites = ElementTree.fromstring(rendered[1])
    assert {element.tag for element in suites.iter()} <= {
        "testsuites",
        "testsuite",
        "testcase",
        "failure",
        "skipped",
        "system-out",
    }
    assert printable(HOSTILE) in "".join(suites.itertext())


def test_hostile_text_cannot_steer_the_terminal(hostile):
    shown = text.for_terminal(pk.compare(hostile, hostile))
    assert "\x1b" not in shown
    assert r"\x1b[2J" in shown


@given(MARKUP)
def test_escaped_text_reads_back_as_itself_in_a_table(value):
    parts = inline_parts("\n".join(markdown.table(["head"], [[f"a{value}a"]])))
    assert [(part.type, part.content) for part in parts] == [("text", "head"), ("text", printable(f"a{value}a"))]


@given(MARKUP)
def test_code_stays_one_span(value):
    assert [part.type for part in inline_parts(f"x {markdown.code(value)}")] == ["text", "code_inline"]


@pytest.mark.parametrize("value", ["# a", "- a", "1. a", "12. a", "1) a", "> a", "    a", "<div>", "---", "```"])
def test_escaped_text_opens_no_block(value):
    assert [block.type for block in PARSER.parse(markdown.escape(value))] == [
        "paragraph_open",
        "inline",
        "paragraph_close",
    ]


def test_markdown_has_what_a_ticket_needs():
    capture = pk.load("example:churn-bug")
    ticket = markdown.render(pk.check(capture))
    for part in ("warning: churn in podlife-churn/", "`short_lived_pods` 4", capture.sources[0].sha256, pk.__version__):
        assert part in ticket


@pytest.mark.parametrize(("fail_on", "failures"), [("warning", ["stale-status"]), ("never", [])])
def test_junit_skips_unknown_checks(fail_on, failures):
    result = pk.check(pk.load("example:stale-status"))
    suite = ElementTree.fromstring(junit.render(result, fail_on))[0]
    unknown = [name for name, verdict in result.verdicts.items() if verdict == "unknown"]
    assert "churn" in unknown
    assert [case.get("name") for case in suite.findall("testcase[skipped]")] == unknown
    assert [case.get("name") for case in suite.findall("testcase[failure]")] == failures
    assert [int(suite.get(name)) for name in ("tests", "failures", "skipped")] == [
        len(result.verdicts),
        len(failures),
        len(unknown),
    ]
