"""A notebook as the front of a cluster."""

import pytest

from tests.helpers import builders as b
from tests.helpers.mock_api import PODS, page
from tests.helpers.notebooks import run_here


def test_a_notebook_reads_a_live_cluster(api):
    stuck = b.pod("held", deleted=10, finalizers=["example.com/hold"])
    api.replies[PODS].append(page(stuck))
    run = run_here("triage", source="live:", now=b.at(900))
    assert "shop/Pod/held" in run.texts[0]
    assert run.variables["study"].result.verdicts["stuck-terminating"] == "found"


@pytest.mark.testbed
def test_a_notebook_reproduces_its_bug(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = run_here("rollout-availability", reproduce=True)
    assert run.titles[-1] == "Original report: found; Reproduction: found; Control: clear"
    assert run.variables["source"].is_relative_to("papermill_runs") or tmp_path in run.variables["source"].parents
