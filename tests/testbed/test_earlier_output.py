"""No experiment removes earlier output before its own is whole. A shipped recording stands in for each cluster."""

import gzip
import shutil
from contextlib import nullcontext, suppress
from copy import deepcopy
from dataclasses import dataclass, field

import pytest

import podlife_kit as pk
from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.shipped import example_path
from podlife_kit.share.reports.folder import FailedPageError
from podlife_kit.testbed import bisect, load_runs, reproduce, sweep
from podlife_kit.testbed.cluster.programs import Release
from podlife_kit.testbed.experiments import bisection, reproduction, run, sweeping
from podlife_kit.testbed.experiments.atlas import make_atlas
from podlife_kit.testbed.experiments.scheduling import Schedule

ATTEMPT = run._attempt
RECORDING = gzip.decompress(example_path("stale-status-control").read_bytes())
SCENARIO = "parameters: {n: 1}\nsteps: [sleep: '${n}']\nbug: SELECT name FROM pods\ncontrol: {n: 0}\n"


@dataclass
class Testbed:
    """`endings` are for the next runs: a step's error, or an exception. After those, runs end well."""

    __test__ = False
    can_start: bool = True
    endings: list = field(default_factory=list)
    played: int = 0

    def private_cluster(self, version, *, logs, **_):
        if not self.can_start:
            (logs / "etcd.log").write_text("no space")
            raise PodlifeError("The testbed's etcd exited with code 1")
        return nullcontext()

    def attempt(self, one, *_):
        self.played += 1
        for file, content in ((one.recording, RECORDING), (one.logs / "steps.log", b"play %d" % self.played)):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        ending = self.endings.pop(0) if self.endings else None
        if isinstance(ending, BaseException):
            self.endings = [ending] * 9  # Those that were about to start are stopped too.
            raise ending
        if ending is None:
            (one.logs / "done").touch()
        return ending


@pytest.fixture
def testbed(monkeypatch):
    fake = Testbed()
    monkeypatch.setattr(run, "private_cluster", fake.private_cluster)
    monkeypatch.setattr(run, "_attempt", fake.attempt)
    monkeypatch.setattr("podlife_kit.testbed.experiments.scheduling._clusters_at_once", lambda: 1)
    monkeypatch.setattr("podlife_kit.testbed.cluster.programs.installed", dict)
    monkeypatch.setattr(Release, "install", lambda release: None)
    monkeypatch.setattr(bisection, "obtainable", lambda: [Release("1.33.4"), Release("1.34.3")])
    monkeypatch.setattr(sweeping, "render", lambda notebook, runs, folder: (folder / "index.html").write_text("page"))
    for module in (reproduction, sweeping, bisection):
        monkeypatch.setattr(module, "require_testbed", lambda releases: None)
    return fake


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.yaml").write_text(SCENARIO)
    return tmp_path / "mine.yaml"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


COMMANDS = {
    "reproduce": lambda file, out, n: reproduce(file, out, n=n),
    "sweep": lambda file, out, n: sweep(file, out, {"n": [n, n + 10]}),
    "bisect": lambda file, out, n: bisect(file, out, "1.33", "1.34", parameters={"n": n}),
    "atlas": lambda file, out, n: make_atlas(out, [f"1.3{n}.0"], 1, Schedule(), report=True),
}
TROUBLES = {
    "no start": {"can_start": False},
    "failed steps": {"endings": ["kubectl wait failed"] * 30},
    "Ctrl-C": {"endings": [None, KeyboardInterrupt()]},
}


@pytest.mark.parametrize("trouble", TROUBLES)
@pytest.mark.parametrize("command", COMMANDS)
def test_a_call_that_fails_changes_no_earlier_file(testbed, file, out, monkeypatch, command, trouble):
    monkeypatch.setattr("podlife_kit.testbed.experiments.atlas.shipped_files", lambda: {"mine": file})
    file.write_text(SCENARIO + "upstream: a report")
    COMMANDS[command](file, out, 1)
    before = files(out)
    vars(testbed).update(deepcopy(TROUBLES[trouble]))
    with suppress(PodlifeError, KeyboardInterrupt):
        COMMANDS[command](file, out, 2)
    after = files(out)
    assert after != before
    assert {name: after.get(name) for name in before} == before


def test_a_wrong_context_changes_nothing_at_all(testbed, api, file, out, monkeypatch):
    reproduce(file, out)
    before = files(out), sorted(out.iterdir())
    monkeypatch.setattr(run, "_attempt", ATTEMPT)
    with pytest.raises(PodlifeError, match="TYPO") as refusal:
        reproduce(file, out, context="TYPO")
    assert "logs" not in str(refusal.value)
    assert (files(out), sorted(out.iterdir())) == before


def test_a_release_that_cannot_be_had_changes_nothing_at_all(testbed, file, out, monkeypatch):
    def install(release):
        raise PodlifeError("nothing provides it")

    sweep(file, out, {"n": [1]})
    before = files(out)
    monkeypatch.setattr(Release, "install", install)
    with pytest.raises(PodlifeError, match="nothing provides it"):
        sweep(file, out, {"kubernetes": ["1.27"]})
    with pytest.raises(PodlifeError, match="nothing provides it"):
        bisect(file, out, "1.33", "1.34")
    assert files(out) == before


def test_what_a_stopped_reproduction_finished_stays_until_one_is_whole(testbed, file, out, caplog):
    testbed.endings = [None, "kubectl wait failed"]
    with pytest.raises(PodlifeError, match=r"logs are in .*out/logs/control"):
        reproduce(file, out)
    testbed.endings = [None, KeyboardInterrupt()]
    with pytest.raises(KeyboardInterrupt):
        reproduce(file, out)
    [aside] = out.glob("unfinished-*")
    assert f"What was done now is in {aside}." in caplog.text
    assert [files(folder)["logs/bug/steps.log"] for folder in (out, aside)] == [b"play 1", b"play 3"]
    assert files(aside)["bug/recording.jsonl"] == RECORDING

    testbed.endings = []
    (out / "bug" / "notes.txt").write_text("mine")
    (out / "logs" / "bug" / "requests.csv").write_text("of the earlier run")
    arms = reproduce(file, out)
    assert (arms.bug, arms.runs["recording"][0]) == (out / "bug" / "recording.jsonl", "bug/recording.jsonl")
    assert files(out / "logs" / "bug") == {"steps.log": b"play 5", "done": b""}
    assert set(files(out / "bug")) == {"recording.jsonl", "notes.txt"}
    assert not aside.exists()


def test_a_stopped_sweep_resumes_with_the_runs_that_it_did_again(testbed, file, out):
    testbed.endings = ["kubectl wait failed"] * 2
    assert sweep(file, out, {"n": [1, 2, 3]})["error"].count() == 2
    testbed.endings = [None, KeyboardInterrupt()]
    with pytest.raises(KeyboardInterrupt):
        sweep(file, out, {"n": [1, 2, 3]})
    assert load_runs(out)["error"].count() == 2
    testbed.endings, testbed.played = [], 0
    assert sweep(file, out, {"n": [1, 2, 3]}, report=False)["error"].count() == 0
    assert testbed.played == 1
    described = {"report.md", "scenario.json"}
    assert {path.name for path in out.iterdir()} == {".podlife-files", "logs", "runs", "runs.csv", *described}


def test_a_recording_outlasts_a_failed_try_to_make_it_again(testbed, file, out):
    [recording] = sweep(file, out, {"n": [1]})["recording"]
    shutil.rmtree(out / "logs")
    testbed.can_start = False
    assert sweep(file, out, {"n": [1]})["error"].count() == 1
    assert ((out / recording).read_bytes(), load_runs(out)["error"].count()) == (RECORDING, 0)


@pytest.mark.parametrize("ending", [KeyboardInterrupt(), FailedPageError("the kernel died")])
def test_a_table_and_its_page_are_replaced_together(testbed, file, out, monkeypatch, ending):
    def render(notebook, runs, folder):
        assert all((runs / name).is_file() for name in load_runs(runs)["recording"])
        (folder / "index.html").write_text("half a page")
        raise ending

    sweep(file, out, {"n": [1]})
    monkeypatch.setattr(sweeping, "render", render)
    with pytest.raises(type(ending)):
        sweep(file, out, {"n": [2]})
    assert ((out / "index.html").read_text(), load_runs(out)["n"].to_list()) == ("page", [1])


def test_a_batch_whose_runs_all_fail_leaves_the_earlier_one(tmp_path, out, monkeypatch):
    monkeypatch.setattr(
        "podlife_kit.share.batches.running.run_notebook", lambda _, __, page, **___: page.write_text("page")
    )
    source = tmp_path / "a.jsonl"
    source.write_bytes(RECORDING)
    pk.batch(source, out=out, reports=False, jobs=1)
    before = files(out)
    source.write_text("")
    assert pk.batch(source, out=out, reports=False, jobs=1).failures.height == 1
    assert {name: files(out).get(name) for name in before} == before
