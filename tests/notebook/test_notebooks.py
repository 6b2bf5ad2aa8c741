"""Each notebook on data that shows its trouble, data that is clear of it, and data that cannot tell."""

import json
import subprocess
import sys

import nbformat
import pytest

import podlife_kit as pk
from podlife_kit.common.shipped import example_path
from podlife_kit.core.checks.catalog import BUGS, CHECKS
from podlife_kit.core.render.views.html import CHART_TYPE
from podlife_kit.share.reports.library import find_notebook
from podlife_kit.testbed import Reproduction
from tests.helpers import builders as b
from tests.helpers import cases
from tests.helpers.notebooks import run_here, title_of

NOTEBOOKS = ("triage", *BUGS, "invariant", "failures", "serving", "rollout", "stopping", "latency", "own-check")
FOUND = {
    "churn": "CatalogSource/community-index: 5 pods lived about 32 s each, one every 11 min",
    "stuck-terminating": "accounts-db-0 is still Terminating 10 min past its deadline, on a lost node",
    "quota-stall": "Build/menu-2 waited 3 min 5 s for a pod, and for 3 min of that the quota had room",
    "rollout-availability": "DeploymentConfig/tickets: seen with 2 available, under a floor of 3, while 6 looked Ready",
    "stale-status": "slow-init is Failed, yet its container fetch is reported running",
}
WHAT_IF = {
    "churn": "CatalogSource/community-index: a poll every 240 min would throw away 6 pods a day, in place of 136",
    "stuck-terminating": "StatefulSet/accounts-db lacked a pod for 16 min; with the toleration 16 min, and with the "
    "taint 2 min 20 s",
    "quota-stall": "Build/menu-2: a try every 10 s would have made the wait 10 s, in place of 3 min 5 s",
    "rollout-availability": "DeploymentConfig/tickets would have missed a floor of 4 for 43 s; by the naive count, "
    "for 0 s",
    "stale-status": "Pod/slow-init: a poll every 10 min would catch it 7.5% of the time",
}


@pytest.fixture
def healthy(tmp_path):
    return cases.write(tmp_path / "healthy.json", *cases.healthy())


@pytest.fixture
def only_pods(tmp_path):
    return cases.write(tmp_path / "pods.json", b.pod("web-0"))


@pytest.fixture
def only_events(tmp_path):
    return cases.write(tmp_path / "events.json", b.event("web-0", "Pulled", 5, "Image is present"))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_is_committed_clean_with_the_common_parameters(name):
    notebook = find_notebook(name)
    node = nbformat.read(notebook.path, as_version=4)
    nbformat.validate(node)
    assert node.metadata.kernelspec.name == "python3"
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in node.cells)
    assert node.cells[0].source.splitlines()[0].endswith("?")
    assert [index for index, cell in enumerate(node.cells) if "parameters" in cell.metadata.get("tags", ())] == [1]
    assert list(notebook.defaults)[:5] == ["source", "namespace", "since", "until", "now"]


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_notebook_shows_its_shipped_case_beside_the_recordings(bug):
    run = run_here(bug)
    assert run.texts[0].startswith("found Yes. In ")
    assert "not a real capture" in run.texts[0]
    assert run.titles[0] == FOUND[bug]
    assert WHAT_IF[bug] in run.titles
    assert any(text.startswith("This page and pk.check agree: both find the bug in 1 ") for text in run.texts)
    watch = "No Prometheus rule can" if isinstance(CHECKS[bug].alert, str) else "With kube-state-metrics"
    assert any(text.startswith(watch) for text in run.texts)
    assert run.titles[-1] == "Original report: found; Reproduction: found; Control: clear"
    assert [panel["title"]["text"] for panel in run.charts[-1]["vconcat"][0]["hconcat"]] == [
        "Original report",
        "Reproduction",
        "Control",
    ]


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_notebook_on_its_control(bug):
    run = run_here(bug, source=f"example:{bug}-control")
    assert run.texts[0].startswith("clear Not in this data.")
    assert "The data does not show the bug. This is the nearest thing to it in the data." in run.texts
    assert "This page and pk.check agree: neither finds the bug." in run.texts
    assert any(text.startswith(f"There is no error and no warning from {bug}.") for text in run.texts)


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_notebook_says_what_to_collect_when_it_cannot_tell(bug, only_pods, only_events):
    run = run_here(bug, source=only_pods if bug in ("churn", "quota-stall") else only_events)
    assert run.texts[0].startswith("unknown This data cannot tell.")
    assert "To find out: " in run.texts[0]
    assert "There is no finding, so there are no figures." in run.texts
    assert any(text.endswith("But the data is not enough to rule it out.") for text in run.texts)


def test_reproduce_shows_the_arms_that_the_testbed_recorded(monkeypatch, tmp_path):
    calls = []

    def reproduce(name, out):
        calls.append((name, out.parent.name))
        return Reproduction(example_path("stale-status-control"), example_path("stale-status-control"))

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("podlife_kit.testbed.reproduce", reproduce)
    run = run_here("stale-status", reproduce=True)
    assert calls == [("stale-status", "papermill_runs")]
    assert run.titles[-1] == "Original report: found; This data: clear; Control: clear"


def test_workload_picks_what_is_drawn_and_settings_change_the_verdict():
    run = run_here("stuck-terminating", source="example:failures", workload="held")
    assert run.texts[0].startswith("found Yes, in 3 workloads.")
    assert [title.split()[0] for title in run.titles if "past its deadline" in title] == ["held"]
    assert run_here("churn", settings={"churn.max_lifetime_s": 10}).texts[0].startswith("clear")
    with pytest.raises(pk.PodlifeError, match=r"unknown workload 'nope'\. Valid ones: CatalogSource/community-index"):
        run_here("churn", workload="nope")


def test_triage(healthy, only_pods):
    found = run_here("triage")
    assert f"of {len(CHECKS)} checks. The first is in Node/node-2" in found.texts[0]
    assert "follows from node-lost on Node/node-2" in found.texts[3]
    assert found.titles[1] == "The lives of 48 pods, 22 of them gone"
    assert "checks found nothing wrong." in run_here("triage", source=healthy).texts[0]
    unknown = run_here("triage", source=only_pods)
    assert unknown.texts[0].startswith("unknown ")
    assert "checks found nothing wrong. The data cannot judge churn," in unknown.texts[0]
    assert "It has no events" in unknown.texts[1]
    assert unknown.texts[-2] == "The data has no events."


def test_failures(healthy, only_events):
    found = run_here("failures")
    assert "image-pull affects 1 pod, in Deployment/nopull" in found.titles
    clear = run_here("failures", source=healthy)
    assert (clear.texts[0], clear.charts) == ("clear All 8 checks found nothing wrong.", [])
    assert run_here("failures", source=only_events).texts[0] == "unknown No check can be judged from this data."


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("serving", "With 60 s more patience, 24 of the 24 spells that ended would have passed unnoticed"),
        ("rollout", "2 updates stood still, for up to 7 min 12 s"),
        ("stopping", "A grace period of 5 s would mean 15 s of waiting in place of 91 s, with 3 pods killed"),
    ],
)
def test_the_notebooks_of_the_staged_incidents(name, title, only_events):
    assert title in run_here(name).titles
    blind = run_here(name, source=only_events)
    assert (blind.texts[0].split()[0], blind.charts) == ("unknown", [])


@pytest.mark.parametrize("check", [check for check in CHECKS.values() if check.name not in BUGS], ids=lambda c: c.name)
def test_each_check_has_a_section_in_the_notebook_that_it_declares(check):
    cells = nbformat.read(find_notebook(check.notebook).path, as_version=4).cells
    assert any(f'study.failure("{check.name}"' in cell.source for cell in cells)


def test_after_a_failed_load_no_cell_shows_the_source_before():
    names = run_here("stale-status").variables | {"source": "exmple:churn"}
    cells = [cell.source for cell in nbformat.read(find_notebook("stale-status").path, 4).cells if "outputs" in cell]
    for cell, message in zip(cells[1:], ["no such file", *["nothing is loaded|takes a Capture"] * 99], strict=False):
        with pytest.raises(pk.PodlifeError, match=message):
            exec(cell, names)


def test_invariant_derives_what_the_check_finds(only_pods):
    found = run_here("invariant")
    assert found.variables["both"].select("on_this_page", "by_the_check").rows() == [(True, True)] * 3
    assert found.titles[0].startswith("3 containers falsely reported as started")
    for source, verdict in (("example:false-start-control", "clear"), (only_pods, "unknown")):
        run = run_here("invariant", source=source)
        assert (run.texts[0].split()[0], run.charts) == (verdict, [])


def test_latency(healthy, only_events):
    assert "over 48 pods, 4 of them unfinished." in run_here("latency").texts[0]
    clear = run_here("latency", source=healthy)
    assert clear.titles[0] == "Start-up has a median of 3 s and a p95 of 4 s, over 3 pods"
    assert run_here("latency", source=only_events).texts[0].startswith("Start-up was not seen from end to end")


def test_the_template_for_a_check(healthy, only_events):
    assert "went up to 23 s without becoming Ready." in run_here("own-check").texts[0]
    assert run_here("own-check", source=healthy).texts[0].startswith("clear")
    assert run_here("own-check", source=only_events).texts[0].startswith("unknown")


def test_plain_papermill_with_a_folder_whose_name_is_a_number(tmp_path):
    (tmp_path / "2024").mkdir()
    cases.write(tmp_path / "2024" / "dump.json", *cases.healthy())
    command = [sys.executable, "-m", "papermill", find_notebook("triage").path, "out.ipynb"]
    subprocess.run([*command, "-p", "source", "2024", "-p", "workload", "web"], cwd=tmp_path, check=True, timeout=300)
    cells = json.loads((tmp_path / "out.ipynb").read_text(encoding="utf-8"))["cells"]
    charts = [out["data"] for cell in cells for out in cell.get("outputs", ()) if CHART_TYPE in out.get("data", ())]
    assert title_of(charts[0][CHART_TYPE]) == "The lives of 3 pods of web"
    assert "".join(charts[0]["image/png"]).startswith("iVBORw0KGgo")
