"""One figure, one value: on real clusters, cards, charts and tables say what `check` says."""

import re
from functools import cache
from pathlib import Path

import polars as pl
import pytest
from markupsafe import Markup

import podlife_kit as pk
from podlife_kit.common.units import counted, duration
from podlife_kit.core.charts import theme
from podlife_kit.core.checks.catalog import CHECKS
from podlife_kit.core.render import plain
from podlife_kit.core.render.views.tables import metrics_in_words
from podlife_kit.core.render.views.targets import card_key
from tests.helpers.notebooks import rows_with, run_here, title_of

CLUSTERS = Path(__file__).parents[1] / "clusters"
SOURCES = ("incidents/watch", "incidents/snapshot", "corners/watch")


@cache
def checked(source):
    return pk.check(pk.load(CLUSTERS / source))


def total(found, figure):
    return sum(finding.metrics[figure] or 0 for finding in found)


def longest(found, figure):
    return duration(max(finding.metrics[figure] for finding in found))


# What a page's titles must say, given the errors and warnings of a check.
TITLES = {
    "not-ready": lambda found: total(found, "flaps") and f"readiness {counted(total(found, 'flaps'), 'time')}",
    "init-stuck": lambda found: f"waited for up to {longest(found, 'waiting_s')}",
    "rollout-stalled": lambda found: (
        f"{counted(len(found), 'update')} stood still, for up to {longest(found, 'stalled_s')}"
    ),
    "create-denied": lambda found: (
        f"{counted(total(found, 'refused_workloads'), 'workload')} went without pods, "
        f"for up to {longest(found, 'refused_s')}"
    ),
    "job-failed": lambda found: total(found, "failed_pods") and counted(total(found, "failed_pods"), "failed pod"),
    "slow-shutdown": lambda found: total(found, "killed_pods") and f"{total(found, 'killed_pods')} of ",
    **{
        name: lambda found: f"{found[0].check} affects {counted(total(found, 'affected_pods'), 'pod')}"
        for name in ("crash-loop", "image-pull", "unschedulable", "start-blocked")
    },
}


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    monkeypatch.setattr(theme, "_png", lambda spec: b"")


@pytest.mark.parametrize("notebook", ["failures", "serving", "rollout", "stopping"])
@pytest.mark.parametrize("source", SOURCES)
def test_a_page_agrees_with_the_findings(source, notebook):
    result = checked(source)
    run = run_here(notebook, source=result.capture)
    own = [finding for finding in plain.serious(result) if CHECKS[finding.check].notebook == notebook]
    html = "".join(data.get("text/html", "") for data in run.outputs)
    cards = dict(re.findall(r'(?s)<div data-card="([^"]+)"(.*?)</dl></details>', html))
    assert cards.keys() == set(map(card_key, own))

    by_id = {finding.id: finding for finding in result}
    for finding in own:
        said = [finding.summary, *map(" ".join, metrics_in_words(finding).items())]
        if cause := by_id.get(finding.caused_by):
            said.append(f"{cause.check} on {cause.subject}")
        if cause and not (finding.shares_cause or cause.caused_by):
            said += [step.replace("`", "") for step in cause.next_steps]
        card = Markup(cards[card_key(finding)]).striptags().replace("`", "")
        assert [words for words in said if " ".join(words.split()) not in card] == []

    for check, title in TITLES.items():
        if (found := [finding for finding in own if finding.check == check]) and (words := title(found)):
            assert any(words in one for one in run.titles), (words, run.titles)


def test_each_loss_of_readiness_is_a_mark_and_their_lengths_add_up_to_the_cards():
    result = checked("incidents/watch")
    [finding] = [one for one in result if one.cause == "flapping"]
    [chart] = [one for one in run_here("serving", source=result.capture).charts if "readiness" in title_of(one)]
    marks = pl.DataFrame(rows_with(chart, "lasted_s"))
    assert marks.height == finding.metrics["flaps"] > 20
    assert marks.group_by("name").agg(pl.sum("lasted_s"))["lasted_s"].max() == finding.metrics["unready_s"] > 100


def test_a_lane_counts_the_restarts_that_its_card_does():
    result = checked("incidents/watch")
    [finding] = [one for one in result if one.check == "crash-loop"]
    charts = run_here("failures", source=result.capture).charts
    said = re.findall(r"\d+ restarts", str(charts))
    assert set(said) == {f"{finding.metrics['restarts']} restarts"}


@pytest.mark.parametrize("source", SOURCES)
def test_evidence_quotes_an_event_under_its_own_reason(source):
    result = checked(source)
    reported = set(result.capture.tables["event_revisions"].select("reason", "message").rows())
    quoted = {
        (named[1], item.note)
        for finding in result
        for item in finding.evidence
        if (named := re.match(r"Event (\w+) on Pod/", item.object))
    }
    assert quoted
    assert quoted - reported == set()


def test_a_table_of_figures_gives_the_findings_own():
    capture = pk.load("example:rollout-availability-bug")
    [finding] = pk.check(capture, "rollout-availability")
    texts = ["".join(text.split()) for text in run_here("rollout-availability", source=capture).texts]
    [table] = [text for text in texts if text.startswith("".join(plain.title(finding).split()))]
    figures = metrics_in_words(finding)
    assert len(figures) > 4
    assert [name for name, value in figures.items() if "".join(f"{name}{value}".split()) not in table] == []
