"""A report's pages in a real browser with no network."""

import pytest
from playwright.sync_api import expect

from tests.helpers.cases import MARKUP
from tests.helpers.notebooks import cut_off
from tests.helpers.timeline_driver import Timeline

pytestmark = pytest.mark.browser
PAGES = ("triage", "churn", "stuck-terminating", "quota-stall", "rollout-availability", "stale-status")
PAGES += ("failures", "stopping", "latency")


@pytest.fixture
def visit(hostile_report, browser):
    """Opens a page. Afterwards, no request may have left it and no script may have failed."""
    contexts, trouble = [], []

    def visit(name, **options):
        contexts.append(browser.new_context(**{"offline": True, "timezone_id": "Asia/Tokyo", **options}))
        page, address = contexts[-1].new_page(), (hostile_report / f"{name}.html").as_uri()
        page.on("request", lambda sent: sent.url.startswith(("file:", "data:")) or trouble.append(sent.url))
        page.on("pageerror", trouble.append)
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.goto(address)
        if name != "index" and options.get("java_script_enabled", True):
            assert page.locator(".failure").all_inner_texts() == []
            page.wait_for_selector("body[data-charts]", timeout=120_000)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert trouble == []


@pytest.mark.parametrize("name", ["index", *PAGES])
def test_a_page_draws_its_charts_to_fit_and_keeps_markup_as_text(visit, name):
    page = visit(name)
    charts = page.locator("figure.chart").count()
    assert charts > 0 or name == "index"
    assert page.locator("figure.chart.drawn svg.marks").count() == charts
    assert MARKUP in "".join(page.locator(".pk, figcaption").all_text_contents())
    assert page.locator("img:not([src^='data:'])").count() == 0
    assert page.evaluate("window.hit") is None
    assert (cut_off(page, 1280), cut_off(page, 400)) == ([], [])


def test_a_tooltip_is_text_and_in_utc(visit):
    page = visit("churn")
    page.locator("figure.chart").first.locator(".role-mark.mark-rule line").first.scroll_into_view_if_needed()
    box = page.locator("figure.chart").first.locator(".role-mark.mark-rule").first.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 6)
    tooltip = page.locator("#vg-tooltip-element.visible").inner_text()
    assert MARKUP in tooltip
    assert " 10:3" in tooltip
    assert page.locator("#vg-tooltip-element img").count() == 0
    assert "10:39" in page.locator("figure.chart .role-axis-label").first.text_content()


def test_the_timeline_narrows_and_a_pod_shows_its_events(visit):
    timeline = Timeline(visit("triage"))
    timeline.expect_text("Pods 1 to 30 of ")
    timeline.turn_to(2)
    timeline.expect_text(", page 2 of ")
    timeline.choose("namespace", "ledger")
    timeline.expect_text("Pods 1 to 3 of 3")
    timeline.choose("node", "node-1")
    timeline.expect_text("Pods 1 to 1 of 1")
    assert timeline.offered("workload") == ["Deployment/api"]
    timeline.find("deaf (")
    timeline.expect_text("No pod matches")
    timeline.choose("namespace", "(all)")
    timeline.find("DEAF node")
    timeline.pick("deaf-697b89bc68-h8qvw")
    timeline.expect_text("Container app failed liveness probe")
    assert timeline.is_whole()
    timeline.find("tick")
    expect(timeline.chart).not_to_contain_text("liveness")
    timeline.choose("node", "(all)")
    timeline.choose("workload", "CronJob/tick")
    timeline.expect_text("Pods 1 to 7 of 7")
    assert timeline.times() == timeline.times(strip=True)
    timeline.brush(0.1, 0.3)
    timeline.expect_text("Pods 1 to 2 of 2")
    assert "10:37" < min(timeline.times()) < max(timeline.times()) < "10:40"


def test_the_index_leads_to_a_findings_page_whose_code_is_out_of_the_way(visit):
    page = visit("index")
    page.locator(".pk-card a", has_text="quota-stall").first.click()
    assert page.locator("h1").inner_text() == "Did work go on waiting after its quota had room again?"
    assert not page.locator(".code").first.is_visible()
    page.get_by_label("code", exact=True).check()
    assert 'source = "example:quota-stall"' in page.locator(".code").first.inner_text()


def settled(page):
    page.wait_for_load_state()
    page.wait_for_selector("body[data-charts]", timeout=120_000)


def test_a_finding_leads_to_its_card_and_that_to_its_pods_events(visit):
    page = visit("index")
    page.locator(".pk-heading a", has_text="probe-kill").first.click()
    page.wait_for_url(lambda address: "failures.html#probe-kill:" in address)
    settled(page)
    card = page.locator(".pk-card:target")
    expect(card.locator(".pk-heading")).to_be_in_viewport()
    card.get_by_role("link", name="deaf-697b89bc68-h8qvw").click()
    page.wait_for_url(lambda address: "triage.html#timeline?" in address)
    settled(page)
    timeline = Timeline(page)
    timeline.expect_text("Pods 1 to 1 of 1")
    expect(timeline.chart.get_by_text("deaf-697b89bc68-h8qvw: ")).to_be_in_viewport()


def test_a_pod_is_picked_by_keyboard_or_finger_and_stays_so_through_a_resize(visit):
    page = visit("triage", has_touch=True, viewport={"width": 1000, "height": 500})
    timeline = Timeline(page)
    names = timeline.chart.locator("text[role=button]")
    second, third = names.all_text_contents()[1:3]
    names.first.focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(timeline.chart.get_by_text(f"{second}: ")).to_be_in_viewport()
    names.nth(2).tap()
    expect(timeline.chart.get_by_text(f"{third}: ")).to_be_in_viewport()
    timeline.brush(0.05, 0.95)
    times = timeline.times()
    cut_off(page, 900)
    timeline.expect_text(f"{third}: ")
    assert timeline.times() == times


def test_without_scripts_the_pictures_show(visit):
    page = visit("churn", java_script_enabled=False)
    assert page.locator("figure.chart img:visible").count() == page.locator("figure.chart").count() == 4
