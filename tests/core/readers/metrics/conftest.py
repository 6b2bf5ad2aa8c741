import json
import os
import shutil

import pytest

import podlife_kit as pk
from tests.helpers.metrics.prometheus import serving
from tests.helpers.metrics.series import HISTORY, SAVED, answer


@pytest.fixture(autouse=True)
def no_machine_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("PODLIFE_PROMETHEUS_")]:
        monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def history_copy(tmp_path_factory):
    if not shutil.which("prometheus"):
        (pytest.fail if os.environ.get("PODLIFE_REQUIRE_PROMETHEUS") else pytest.skip)("prometheus is not installed")
    return lambda: shutil.copytree(HISTORY / "tsdb", tmp_path_factory.mktemp("prometheus") / "data")


@pytest.fixture(scope="session")
def server(history_copy):
    """The URL of a real Prometheus that holds the staged cluster's metrics."""
    with serving(history_copy()) as url:
        yield url


@pytest.fixture(scope="session")
def plain():
    return pk.load(SAVED)


@pytest.fixture
def saved(tmp_path):
    def saved(*answers):
        for number, one in enumerate(answers):
            (tmp_path / f"{number}.json").write_text(json.dumps(one if isinstance(one, dict) else answer(one)))
        return pk.load(tmp_path)

    return saved
