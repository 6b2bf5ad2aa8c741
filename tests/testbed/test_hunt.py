"""Hunts: on the real testbed, and with a recording in the place of each round's cluster."""

import gzip
import json
import signal
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from podlife_kit import PodlifeError
from podlife_kit.common.shipped import example_path
from podlife_kit.testbed import load_hunt, run_hunt
from podlife_kit.testbed.experiments.kubectl import Cancelled
from podlife_kit.testbed.experiments.scenarios import find_scenario
from podlife_kit.testbed.hunt import following_up, hunting
from podlife_kit.testbed.hunt.findings import Bug
from podlife_kit.testbed.hunt.plan import Container, Event, Plan
from podlife_kit.testbed.hunt.trials import Answer, Trial, try_all
from tests.helpers.cluster import podlife
from tests.helpers.notebooks import run_here


@pytest.mark.testbed
def test_a_tiny_hunt(tmp_path):
    words = ("--minutes", "0.5", "--pods", "4", "--seed", "2", "--jobs", "1", "--shrink-minutes", "0")
    done = podlife("hunt", "--out", str(tmp_path), *words, "--no-report", "--format", "json")
    printed, hunt = json.loads(done.stdout), load_hunt(tmp_path)
    assert (printed["pods"], printed["rounds"], printed["errors"]) == (4, 1, [])
    assert done.returncode == bool(printed["bugs"])
    assert hunt.pods["pod"].to_list() == ["pod-1-1", "pod-1-2", "pod-1-3", "pod-1-4"]


@pytest.mark.testbed
def test_trials_on_one_cluster_meet_only_their_own_faults():
    def trial(*events):
        steps = Plan((Container(),), events=events, lasts_s=1).steps()
        steps.insert(1, {"kubectl": "wait pod/pod --for=condition=Ready --timeout=80s"})
        steps.append({"until": "SELECT pod FROM containers WHERE restarts > 0"} if events else {"sleep": 20})
        return Trial({"steps": steps, "bug": "SELECT pod FROM containers WHERE restarts > 0"})

    rebooted = trial(Event(1, "node reboot"))
    answers = try_all([rebooted, trial(), rebooted], Path("trial.yaml"))
    assert answers == [Answer(True), Answer(False), Answer(True)]


@pytest.fixture
def recorded(monkeypatch):
    """On 1.21 each round's one pod shows `stale-status`, and elsewhere it does not. Append to stop at a round."""
    stop_at = []

    def perform(self, runs, target):
        for run in runs:
            arm = "bug" if run.release.minor == 21 else "control"
            recording = gzip.decompress(example_path(f"stale-status-{arm}").read_bytes())
            run.recording.parent.mkdir(parents=True)
            run.recording.write_bytes(recording.replace(b"late-init", run.scenario.entrants[0].name.encode()))
            if run.scenario.number in stop_at:
                raise KeyboardInterrupt
            yield run, None

    def on_1_21_only(trials, **where):
        return [Answer(trial.document["kubernetes"].startswith("1.21")) for trial in trials]

    monkeypatch.setattr(hunting.Schedule, "perform", perform)
    monkeypatch.setattr(hunting, "require_testbed", lambda builds: None)
    monkeypatch.setattr(following_up, "try_all", on_1_21_only)
    return stop_at


def short_hunt(out, **options):
    return run_hunt(out, **{"minutes": 0.1, "pods": 1, "seed": 1, "shrink_minutes": 0, "report": False} | options)


def test_a_bug_of_one_build_is_repeated_before_it_is_called_a_difference(recorded, tmp_path):
    hunt = short_hunt(tmp_path, kubernetes="1.34.3", against="1.21.2", jobs=2)
    (bug,) = load_hunt(tmp_path).summary.bugs
    assert (hunt.summary.pods, bug.name, bug.pods_on) == (2, "stale-status/kubelet", {"1.34.3": 0, "1.21.2": 1})
    assert (bug.differs, bug.repeats) == (True, {"1.34.3": (0, 8), "1.21.2": (8, 8)})
    assert hunt.pods["features"][0].to_list() == hunt.pods["features"][1].to_list()
    scenario = find_scenario(tmp_path / bug.scenario)
    assert (scenario.bug, scenario.kubernetes) == ("stale-status/kubelet", "1.21.2")


def compared(monkeypatch, on_patched, on_release, answer):
    monkeypatch.setattr(following_up, "try_all", lambda trials, **where: [*map(answer, trials)])
    pods_on = {"patched": on_patched, "1.34.3": on_release}
    bug = Bug("invariant", "revived", on_patched + on_release, "found.yaml", "patched", pods_on)
    lead = following_up.Lead(bug, [{"steps": Plan().steps(), "bug": bug.name}], dict.fromkeys(pods_on, 200))
    return following_up.follow_up(lead, 0).bug


@pytest.mark.parametrize(("on_patched", "on_release", "words"), [(100, 1, "yes"), (12, 9, "no")])
def test_a_bug_of_both_builds_differs_if_one_shows_it_far_more(monkeypatch, on_patched, on_release, words):
    bug = compared(monkeypatch, on_patched, on_release, lambda trial: Answer(trial.document["kubernetes"] == "patched"))
    assert bug.differs_in_words == words


def test_repeats_that_failed_compare_nothing(monkeypatch):
    bug = compared(monkeypatch, 5, 0, lambda trial: Answer(None, "the kubelet did not start"))
    assert bug.differs_in_words == "not compared"
    assert bug.note == "Its repeats on patched failed: the kubelet did not start"


def test_a_hunt_that_finds_nothing_keeps_an_earlier_hunts_scenario(recorded, tmp_path):
    (bug,) = short_hunt(tmp_path, kubernetes="1.21.2").summary.bugs
    found = (tmp_path / bug.scenario).read_text()
    assert not short_hunt(tmp_path, kubernetes="1.34.3").summary.bugs
    assert [file.read_text() for file in (tmp_path / "earlier").iterdir()] == [found]


def test_ctrl_c_keeps_what_was_found_and_spares_an_earlier_hunt(recorded, tmp_path):
    recorded.append(2)
    with pytest.raises(KeyboardInterrupt):
        short_hunt(tmp_path, kubernetes="1.21.2", jobs=2)
    stopped = load_hunt(tmp_path).summary
    assert (stopped.pods, stopped.is_whole, [bug.pods for bug in stopped.bugs]) == (2, False, [2])
    with pytest.raises(KeyboardInterrupt):
        short_hunt(tmp_path, kubernetes="1.21.2", jobs=2, seed=5)
    assert load_hunt(tmp_path).summary == stopped
    (aside,) = tmp_path.glob("unfinished-hunt-*")
    assert load_hunt(aside).summary == replace(stopped, seed=5)
    found_aside = (aside / stopped.bugs[0].scenario).read_text()
    recorded.clear()
    short_hunt(tmp_path, kubernetes="1.34.3")
    assert not aside.exists()
    assert found_aside in [file.read_text() for file in (tmp_path / "earlier").iterdir()]


def test_of_a_bugs_pods_the_surest_is_shrunk_and_not_the_simplest(monkeypatch):
    def only_a_reboot_is_sure(trials, **where):
        return [Answer("reboot" in str(trial.document)) for trial in trials]

    monkeypatch.setattr(following_up, "try_all", only_a_reboot_is_sure)
    plans = [Plan(), Plan(events=(Event(5, "node reboot"),))]
    bug = Bug("invariant", "revived", 2, "found.yaml", "1.34.3", {"1.34.3": 2})
    lead = following_up.Lead(bug, [{"steps": plan.steps(), "bug": bug.name} for plan in plans], {"1.34.3": 45})
    followed = following_up.follow_up(lead, 600).bug
    assert (followed.appeared, followed.needs) == ((6, 6), ["node: reboot node-1"])


def test_ctrl_c_during_a_shrink_keeps_the_smallest_so_far(recorded, tmp_path, monkeypatch):
    passes = []

    def stopped_in_the_second_pass(trials, cancelled, **where):
        if passes:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            assert cancelled.wait(60)
            raise Cancelled
        passes.append(trials)
        return [Answer(True)] * len(trials)

    (drawn,) = short_hunt(tmp_path / "drawn", kubernetes="1.21.2", jobs=1).summary.bugs
    monkeypatch.setattr(following_up, "try_all", stopped_in_the_second_pass)
    with pytest.raises(KeyboardInterrupt):
        short_hunt(tmp_path / "cut", kubernetes="1.21.2", jobs=1, shrink_minutes=10)
    (bug,) = load_hunt(tmp_path / "cut").summary.bugs
    assert (bug.is_shrunk, bug.note) == (False, "Its shrink was stopped.")
    assert (tmp_path / "cut" / bug.scenario).stat().st_size < (tmp_path / "drawn" / drawn.scenario).stat().st_size


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"minutes": 0}, "minutes: must be more than 0"),
        ({"pods": 500}, "pods: must be from 1 to 100"),
        ({"kubernetes": "1.34.3", "against": "1.34.3"}, "is what is hunted on already"),
    ],
)
def test_a_wrong_call_is_refused(recorded, tmp_path, options, said):
    with pytest.raises(PodlifeError, match=said):
        short_hunt(tmp_path, **options)
    assert not list(tmp_path.iterdir())


def test_the_notebook_tells_the_shipped_hunt():
    run, hunt = run_here("hunt"), load_hunt("example:hunt")
    assert run.texts[0].startswith(f"{hunt.summary.pods} random pods showed {len(hunt.summary.bugs)} bugs: invariant/")
    assert run.titles[0].startswith("Each of 31 features was in at least")
    assert [find_scenario(hunt.folder / bug.scenario).bug for bug in hunt.summary.bugs] == [
        bug.name for bug in hunt.summary.bugs
    ]


def test_the_notebook_on_a_hunt_that_found_nothing(recorded, tmp_path):
    short_hunt(tmp_path, kubernetes="1.34.3", jobs=1)
    texts = run_here("hunt", source=tmp_path).texts
    assert texts[0].startswith("1 random pod showed 0 bugs.")
    assert "No pod showed a bug." in texts
