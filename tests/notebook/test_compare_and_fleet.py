"""The compare and fleet notebooks, and their pages in a browser with no network."""

import json
import os
import shutil
from contextlib import contextmanager

import pytest

import podlife_kit as pk
from podlife_kit.core.render.plain import printable
from podlife_kit.share.batches import running
from tests.helpers import builders as b
from tests.helpers.notebooks import cut_off, run_here
from tests.helpers.sharing import HOSTILE, PLANTED, churning, hostile_cluster, planted_cluster, text_of, write


@pytest.fixture
def opened():
    """Opens a page, and on leaving makes sure that nothing on it ran, failed or fetched."""
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("PODLIFE_REQUIRE_BROWSER") == "1" else pytest.skip)("chromium is not installed")
    from playwright.sync_api import sync_playwright

    @contextmanager
    def opened(path):
        with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
            page, trouble = browser.new_context(offline=True).new_page(), []
            page.set_default_timeout(180_000)
            page.on("pageerror", trouble.append)
            page.on("request", lambda request: request.url.startswith(("file:", "data:")) or trouble.append(request))
            page.goto(path.as_uri())
            page.wait_for_selector("body[data-charts=done]")
            assert page.locator("figure.chart.drawn").count() == page.locator("figure.chart").count() > 0
            assert (cut_off(page, 400), cut_off(page, 1280)) == ([], [])
            yield page
            assert page.evaluate("window.hacked") is None
            assert page.locator("img[src=x], a[href*='x.test']").count() == 0
            assert trouble == []

    return opened


def test_the_compare_notebook_shows_its_shipped_case():
    run = run_here("compare")
    assert run.texts[0].startswith("Yes. Findings: 2 fixed.")
    assert run.titles[0] == "quota-stall in podlife-quota-stall/Build/example-1: fixed"
    assert "wait while there was room (s) harm" in run.texts[2]


@pytest.mark.parametrize(
    ("before", "after", "answer"),
    [
        ("quota-stall", "churn-control", "This data cannot tell."),
        ("stale-status", "stale-status", "No. Findings: 1 persisting."),
        ("churn-control", "churn-bug", "Something is new or worse."),
        ("churn-control", "churn-control", "There was nothing to fix."),
    ],
)
def test_the_compare_notebook_claims_only_what_the_data_shows(before, after, answer):
    assert run_here("compare", before=f"example:{before}", after=f"example:{after}").texts[0].startswith(answer)


def test_a_comparison_displays_in_a_notebook(load):
    hostile = load(*hostile_cluster(), now=600)
    shown = pk.compare(hostile, hostile)._repr_html_()
    assert "1 persisting" in shown
    assert "&lt;img src=x" in shown
    assert "<img" not in shown


def test_the_fleet_notebook_shows_the_shipped_cases():
    run = run_here("fleet")
    assert "Not a real fleet" in run.texts[0]
    assert any(title.startswith("By case: ") for title in run.titles)


def test_the_fleet_notebook_names_a_difference_where_intervals_lie_apart(tmp_path, no_fleet_page):
    write(tmp_path / "old.json", *churning(5, 300))
    write(tmp_path / "new.json", *churning(0, 0, start=5 * 86400))
    runs = [
        {"name": f"{age}{n}", "source": f"{age}.json", "labels": {"os": age}}
        for age in ("old", "new")
        for n in range(5)
    ]
    (tmp_path / "runs.yaml").write_text(f"defaults: {{checks: [churn]}}\nruns: {json.dumps(runs)}")
    running.batch(tmp_path / "runs.yaml", out=tmp_path / "out", jobs=1, reports=False)
    run = run_here("fleet", batch=str(tmp_path / "out"))
    assert run.variables["needed"].rows() == [("churn", "5 of 10", 5, 12)]
    assert run.titles == [
        "churn has the highest share: 5 of 10 runs",
        "By os: churn is commoner for old (5 of 5 runs) than for new (0 of 5 runs)",
        "By day: churn is commoner for 2025-03-01 (5 of 5 runs) than for 2025-03-06 (0 of 5 runs)",
    ]


def test_a_redacted_comparison_holds_no_name_in_any_file(podlife, tmp_path):
    write(tmp_path / "zebrafile.json", *planted_cluster())
    done = podlife("compare", "zebrafile.json", "zebrafile.json", "--redact", "--out", "out", "-n", "zebraspace")
    assert done.returncode == 0, done.stderr
    files = list((tmp_path / "out").iterdir())
    assert {"index.html", "compare.ipynb", "before.podlife", "after.podlife"} <= {file.name for file in files}
    for file in files:
        content = text_of(pk.load(file)) if file.suffix == ".podlife" else file.read_text("utf-8")
        assert [name for name in (*PLANTED, "zebrafile", tmp_path.name) if name in content] == [], file.name


@pytest.mark.browser
def test_markup_stays_text_on_the_compare_page(opened, podlife, tmp_path):
    write(tmp_path / "before.json", b.pod("calm"))
    write(tmp_path / "after.json", *hostile_cluster())
    done = podlife("compare", "before.json", "after.json", "--out", "out")
    assert (done.returncode, done.stderr.splitlines()[-1]) == (1, f"Wrote out{os.sep}index.html")
    with opened(tmp_path / "out" / "index.html") as page:
        assert printable(HOSTILE) in page.locator(".pk-heading").inner_text()
        assert printable(HOSTILE) in page.locator(".pk-card dl").inner_text()
        page.locator("figure.chart .mark-rule line").last.hover(force=True)
        assert "<img src=x" in page.locator("#vg-tooltip-element.visible").inner_text()


@pytest.mark.browser
def test_markup_stays_text_on_the_fleet_page_which_links_to_each_report(opened, podlife, tmp_path, no_fleet_page):
    write(tmp_path / "hostile.json", *hostile_cluster())
    runs = [
        {"name": HOSTILE, "source": "hostile.json", "labels": {HOSTILE: HOSTILE}},
        {"name": "calm", "source": "example:churn-control", "checks": ["start-blocked"], "labels": {HOSTILE: "calm"}},
        {"source": "<img src=x>.json"},
    ]
    (tmp_path / "runs.yaml").write_text(f"runs: {json.dumps(runs)}")
    done = podlife("batch", "runs.yaml", "--out", "out")
    assert (done.returncode, "1 of 3 runs failed" in done.stderr, "\x1b" in done.stderr) == (1, True, False)
    with opened(tmp_path / "out" / "index.html") as page:
        text = page.locator("main").inner_text()
        assert f"{printable(HOSTILE)}={printable(HOSTILE)}" in text
        assert "<img src=x>.json: no such file" in text
        assert page.locator("main td a").all_inner_texts() == [printable(HOSTILE), "calm"]
        assert page.evaluate("window.hacked") is None
        page.locator("main td a").first.click()
        assert printable(HOSTILE) in page.locator(".pk-heading").first.inner_text()
        page.get_by_role("link", name="all runs").click()
        assert page.locator("h1").inner_text() == "How often does each bug happen?"
    again = running.batch(tmp_path / "runs.yaml", out=tmp_path / "out", say=(lines := []).append)
    assert (lines[0], again.runs["report"][1]) == ("2 of 3 runs are done already.", "runs/calm/index.html")
