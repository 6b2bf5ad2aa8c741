"""The HTML that notebooks display."""

from dataclasses import replace

import polars as pl
import yaml
from markupsafe import Markup, escape

import podlife_kit as pk
from podlife_kit.core.readers.observations import Skipped
from podlife_kit.core.render import views
from tests.helpers import builders as b
from tests.helpers.cases import MARKUP


def text(html):
    return Markup(html).striptags()


def test_a_result_and_a_story_keep_markup_as_text(load):
    pod = b.pod(MARKUP, deleted=10, finalizers=[MARKUP])
    capture = load(pod, b.event(MARKUP, "FailedKillPod", 20, f"{MARKUP}\x1b[2J"), now=900)
    capture = replace(capture, origin={MARKUP: MARKUP}, skipped=[Skipped(MARKUP, MARKUP)])
    pieces = pk.check(capture), pk.explain(capture, MARKUP), views.evidence(capture), views.table(capture.events)
    for html in (piece._repr_html_() for piece in pieces):
        assert str(escape(MARKUP)) in html.replace("<wbr>", "")
        assert not any(part in html for part in ("<img", "</script", "\x1b"))


def test_an_alerting_rule_can_be_copied_out_of_the_page():
    result = pk.check(pk.load("example:stale-status"), "stale-status")
    for html in (views.alert(result, "stale-status"), views.findings(result, result.capture.clock)):
        shown = Markup(html.markup.partition("<pre>")[2].partition("</pre>")[0]).unescape()
        assert yaml.safe_load(shown) == [next(iter(result)).alert]


def test_a_story_is_told_in_order():
    story = text(pk.explain(pk.load("example:stuck-terminating"), "accounts-db-0")._repr_html_())
    steps = ["Created", "master-a became unreachable", "Deletion requested", "Deletion deadline passed"]
    assert sorted(steps, key=story.index) == steps


def test_info_is_folded_and_a_flood_of_findings_is_counted(load):
    def finding(number, severity):
        return pk.Finding(severity=severity, namespace="shop", subject=f"Job/{number}", summary="So it is.")

    found = [*(finding(n, "warning") for n in range(1000)), *(finding(n, "info") for n in range(150))]
    html = views.findings(found, load(b.pod("web")).clock).markup
    assert html.count('class="pk-card') == 40
    assert '<details class="pk-fold"><summary>960 more errors and warnings' in html
    assert "The first 300 of 960 are shown." in html
    assert "150 findings</summary>" in html
    assert '<details class="pk-fold"><summary>150 info findings' in html


def test_what_was_skipped_is_named(tmp_path, load):
    load(b.pod("web"))
    (tmp_path / "broken.json").write_text('{"kind": "Pod", "metadata": [')
    capture = pk.load(tmp_path)
    assert "1 part of the input could not be read" in text(views.answer(pk.check(capture)))
    assert "broken.json" in text(views.evidence(capture))


def test_a_table_says_what_it_leaves_out_and_writes_seconds_as_durations():
    table = text(views.table(pl.DataFrame({"wait_s": [0.25, 305.0, None, 4.0]}), rows=3))
    assert table == "wait 0.25 s 5 min 5 s – The first 3 of 4 are shown."
