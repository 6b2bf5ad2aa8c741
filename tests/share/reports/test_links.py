"""Where a report's links lead, and which sources its pages own up to."""

import re
from dataclasses import replace

import nbformat
import pytest

import podlife_kit as pk
from podlife_kit.core.render import views
from podlife_kit.share.reports.execution import Executed
from podlife_kit.share.reports.links import Links
from tests.helpers.cases import MARKUP

CRASH = pk.Finding(
    check="crash-loop",
    severity="error",
    namespace="shop",
    subject="Deployment/web",
    summary="",
    pods=["web-1", "web-2"],
)
PLACES = [("shop", "Deployment/web", "node-1", "web-1")]


@pytest.fixture(scope="module")
def cards():
    clock = pk.load("example:stale-status").clock
    return lambda *found: views.findings(found, clock)


def addresses(html):
    return re.findall(r'href="([^"]*)"', html.markup)


@pytest.mark.parametrize(
    ("is_single_file", "home", "triage"), [(False, "failures.html", "triage.html"), (True, "", "")]
)
def test_a_card_has_one_home_and_only_pods_with_lanes_are_links(cards, is_single_file, home, triage):
    body = cards(CRASH)
    links = Links.among({"failures": body, "triage": body}, PLACES, is_single_file)
    in_triage, at_home = (links.filled_in(body, page, shares_timeline=True) for page in ("triage", "failures"))
    assert addresses(in_triage) == [
        f"{home}#crash-loop:shop/Deployment/web",
        f"{triage}#timeline?namespace=shop&amp;workload=Deployment/web",
        f"{triage}#timeline?namespace=shop&amp;pod=web-1",
    ]
    assert [" id=" in html.markup for html in (in_triage, at_home)] == [False, True]
    assert len(addresses(links.filled_in(body, "failures", shares_timeline=False))) == 1


def test_a_service_leads_to_its_workload_a_node_to_its_pods_and_a_name_stays_text(cards):
    body = cards(
        replace(CRASH, subject="Service/front", behind="Deployment/web", pods=[]),
        replace(CRASH, subject="Node/node-1", namespace=None, pods=[]),
        replace(CRASH, subject=MARKUP, pods=[MARKUP], summary='<a data-lanes="node=node-1">'),
    )
    page = Links.among({}, PLACES, False).filled_in(body, None, shares_timeline=True)
    assert addresses(page) == [
        "triage.html#timeline?namespace=shop&amp;workload=Deployment/web",
        "triage.html#timeline?node=node-1",
    ]
    assert "<img" not in page.markup


def test_with_no_source_each_footer_has_its_own_pages(tmp_path, monkeypatch):
    def not_run(notebook, *arguments, **options):
        return Executed(notebook.name, nbformat.v4.new_notebook(), None)

    monkeypatch.setattr("podlife_kit.share.reports.execution.execute", not_run)
    pk.report(out=tmp_path, checks=["churn", "not-ready"])
    footers = {page.stem: page.read_text().partition("<footer>")[2] for page in tmp_path.glob("*.html")}
    assert {name: re.findall(r"example:([\w-]+)", footer) for name, footer in footers.items()} == {
        "index": ["churn"],
        "churn": ["churn"],
        "triage": ["failures"],
        "serving": ["incidents"],
    }
