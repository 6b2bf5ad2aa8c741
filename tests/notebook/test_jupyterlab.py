"""Real JupyterLab, as a new user meets it."""

import json
import os
import secrets
import subprocess
import sys
import time

import pytest
import yaml
from playwright.sync_api import expect

from podlife_kit.share.reports.library import copy_notebooks
from tests.helpers import builders as b
from tests.helpers.cases import MARKUP
from tests.helpers.timeline_driver import Timeline

pytestmark = pytest.mark.browser
PATIENCE_S = 120


@pytest.fixture
def lab(tmp_path):
    """The address of a JupyterLab on the loopback interface, with settings of its own."""
    copy_notebooks(tmp_path / "work")
    token = secrets.token_hex()
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    command += ["--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    command += ["--LabApp.extension_manager=readonly"]
    environment = os.environ | {name: str(tmp_path / name) for name in places} | {"JUPYTER_TOKEN": token}
    with (tmp_path / "lab.log").open("w") as log:
        server = subprocess.Popen(command, cwd=tmp_path / "work", env=environment, stdout=log, stderr=log)
    try:
        yield f"http://127.0.0.1:{_port(server, tmp_path / 'JUPYTER_RUNTIME_DIR')}/lab/tree/triage.ipynb?token={token}"
    finally:
        server.terminate()
        server.wait(60)


def _port(server, runtime):
    deadline = time.monotonic() + PATIENCE_S
    while server.poll() is None and time.monotonic() < deadline:
        for note in runtime.glob("jpserver-*.json"):
            if text := note.read_text():
                return json.loads(text)["port"]
        time.sleep(0.2)
    pytest.fail("JupyterLab did not start")


def write_must_gather(root):
    catalog = "CatalogSource/index"
    lives = [b.short_life(f"index-{letter * 5}", 600 * n, 13) for n, letter in enumerate("bcdf")]
    lists = {
        "namespaces/shop/core/pods.yaml": [b.pod("index-zzzzz", owner=catalog, created=-60)],
        "namespaces/shop/core/events.yaml": [event for life in lives for event in life],
        "namespaces/bank/core/pods.yaml": [
            b.pod("ledger", namespace="bank"),
            b.pod(MARKUP, namespace="bank", deleted=9),
        ],
        "namespaces/bank/core/events.yaml": [b.event("ledger", "Unhealthy", 5, "The till is stuck", namespace="bank")],
        "cluster-scoped-resources/core/nodes.yaml": [b.node("node-a")],
    }
    for name, objects in lists.items():
        path = root / "quay-io-gather" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(yaml.safe_dump(b.listing(*objects)))
    (root / "timestamp").write_text("2025-03-01 12:35:00.000000001 +0000 UTC m=+0.51\n")


def open_notebook(browser, address):
    """The page, and a list that gains each request to another host."""
    page = browser.new_context(viewport={"width": 1400, "height": 4200}).new_page()
    page.set_default_timeout(PATIENCE_S * 1000)
    outside = []
    page.on(
        "request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "data:", "blob:")) or outside.append(sent.url)
    )
    page.goto(address)
    page.get_by_text("| Idle").wait_for()
    return page, outside


def test_a_paste_keeps_its_backslashes_and_a_plain_chart_draws_offline(lab, browser):
    waiting = b.status(b.waiting("CreateContainerConfigError", 'secret "tls" not found'))
    pod = json.dumps(b.pod("web", phase="Pending", containers=[waiting]))
    own_cell = (
        "import altair as alt, podlife_kit as pk\n"
        'capture = pk.load("paste.txt")\n'
        "print(next(iter(pk.check(capture))).summary)\n"
        'alt.Chart(capture.pods.select("name")).mark_bar().encode(y="name", x="count()")'
    )
    page, outside = open_notebook(browser, lab.replace("triage", "0-start-here"))
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.insert_text(f"%%writefile paste.txt\nPS C:\\Users\\me> kubectl get pod web -o json\n{pod}")
    page.keyboard.press("Alt+Enter")  # runs the cell, and opens a new one
    page.get_by_text("Writing paste.txt").wait_for()
    page.locator(".jp-CodeCell .cm-content").nth(1).click()
    page.keyboard.insert_text(own_cell)
    page.keyboard.press("Control+Enter")
    outputs = page.locator(".jp-CodeCell").nth(1).locator(".jp-OutputArea")
    expect(outputs).to_contain_text('secret "tls" not found', timeout=PATIENCE_S * 1000)
    outputs.locator("svg.marks, canvas.marks").wait_for()
    assert outside == []


def test_triage_is_pointed_at_a_must_gather_run_and_used(lab, browser, tmp_path):
    write_must_gather(tmp_path / "work" / "must-gather.local.1")
    page, outside = open_notebook(browser, lab)
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text('\nsource = "must-gather.local.1"')
    page.locator(".lm-MenuBar").get_by_text("Run", exact=True).click()
    page.locator("[data-command='runmenu:run-all']").click()

    answer = page.locator(".pk-answer")
    expect(answer).to_contain_text("from churn and stuck-terminating", timeout=PATIENCE_S * 1000)
    expect(page.locator(".pk-card", has_text="stuck-terminating")).to_contain_text(MARKUP, timeout=PATIENCE_S * 1000)
    timeline = Timeline(page)
    timeline.chart.wait_for()
    timeline.expect_text("Pods 1 to 7 of 7")
    timeline.find("bank/")
    timeline.expect_text("Pods 1 to 2 of 2")
    cells = page.locator(".jp-Cell").count()
    for control in timeline.chart.locator(".vega-bindings :is(input, select)").all():
        control.press_sequentially("dd")
    timeline.expect_text("No pod matches")
    assert page.locator(".jp-Cell").count() == cells
    timeline.find("bank/")
    timeline.pick("ledger")
    timeline.expect_text("Unhealthy: The till is stuck")
    timeline.find("shop index")
    timeline.brush(0.25, 0.5)
    timeline.expect_text("Pods 1 to 2 of 2")
    assert "12:07" < min(timeline.times()) < max(timeline.times()) < "12:19"
    assert (outside, page.evaluate("window.hit"), page.locator(".pk mjx-container").count()) == ([], None, 0)
