"""A browser, and reports to look at."""

import os
import shutil

import pytest

import podlife_kit as pk
from tests.helpers import cases


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if path is None:
        if os.environ.get("PODLIFE_REQUIRE_BROWSER") == "1":
            pytest.fail("PODLIFE_REQUIRE_BROWSER is set, and chromium is not on the PATH")
        pytest.skip("chromium is not on the PATH")
    return path


@pytest.fixture(scope="module")
def browser(chromium):
    """Per module, since Playwright's event loop must not be running when a later test starts a kernel."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def hostile_report(tmp_path_factory):
    """Every notebook, on the capture of everyday failures with markup in its names and messages."""
    folder = tmp_path_factory.mktemp("hostile")
    source = cases.write_hostile(folder / "dump {0} 'x'.jsonl")
    return pk.report(source, out=folder / "out {name}", notebooks=["latency", "stale-status"]).parent


@pytest.fixture
def no_fleet_page(monkeypatch):
    """Spares a kernel's start-up where only the tables matter."""
    monkeypatch.setattr("podlife_kit.share.batches.running.run_notebook", lambda *arguments, **options: None)
