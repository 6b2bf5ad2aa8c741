import json
import os
import re
import sys
import tarfile
from pathlib import Path

import nbformat
import polars as pl
import pytest

import podlife_kit as pk
from podlife_kit import batch, load_fleet
from podlife_kit.notebook.fleet import FleetStudy
from podlife_kit.share.batches import run_store, running
from podlife_kit.share.batches.fleet import build_fleet, verdicts_in_words
from podlife_kit.share.batches.plan import Run, plan
from podlife_kit.share.batches.task import Record, perform
from podlife_kit.share.reports.execution import Executed
from podlife_kit.share.reports.options import Options
from tests.helpers import builders as b
from tests.helpers.sharing import churning, contents, write

EXAMPLES = sorted((Path(__file__).parents[3] / "papermill_runs").glob("*.yaml"))


@pytest.fixture
def performed(monkeypatch, no_fleet_page):
    """Performs tasks in this process, and lists their sources' names."""
    names = []

    def here(tasks, jobs):
        for key, task in tasks.items():
            names.append(Path(task.sources[0]).name)
            yield key, perform(task)

    monkeypatch.setattr(running, "in_processes", here)
    return names


@pytest.fixture
def dumps(tmp_path):
    (folder := tmp_path / "dumps").mkdir()
    write(folder / "bad.json", *churning(5, 300))
    write(folder / "blind.json", b.pod("web"))
    write(folder / "good.json", *churning(0, 0))
    return folder


def planned(tmp_path, text, overrides=None):
    (tmp_path / "runs.yaml").write_text(text)
    return plan([str(tmp_path / "runs.yaml")], overrides or Options())


def fleet_of(*runs):
    """From (churn's verdict, labels, seconds after START)."""
    return build_fleet(
        [
            (
                Run(str(number), str(number), [], labels, Options()),
                Record(verdicts={"churn": verdict}, captured=time and b.moment(time)),
            )
            for number, (verdict, labels, time) in enumerate(runs)
        ]
    )


def test_a_broken_source_fails_its_run_and_unknown_runs_leave_the_denominator(dumps, tmp_path, performed):
    (dumps / "broken.json").write_text("{")
    batch(dumps / "*.json", dumps / "absent.json", out=tmp_path / "out", reports=False)
    fleet = load_fleet(tmp_path / "out")
    assert [(run, run in error) for run, error in fleet.failures.rows()] == [
        ("broken.json", True),
        ("absent.json", True),
    ]
    assert fleet.shares().filter(check="churn").select("found", "judged", "unknown", "share").row(0) == (1, 2, 1, 0.5)
    findings = pl.read_parquet(tmp_path / "out" / "findings.parquet")
    assert findings.select("run", "subject", pl.col("metrics").struct["short_lived_pods"], "start").rows() == [
        ("bad.json", "Deployment/web", 5, b.moment(300))
    ]


def cut_archive(folder):
    """Its first file is whole and healthy. The trouble is in the second."""
    whole = folder / "whole.tar"
    with tarfile.open(whole, "w") as archive:
        archive.add(write(folder / "a.json", *churning(0, 0)), "a.json")
        archive.add(write(folder / "b.json", *churning(5, 300, name="api")), "b.json")
    with tarfile.open(whole) as archive:
        end = archive.getmember("b.json").offset_data + 100
    (folder / "cut.tar").write_bytes(whole.read_bytes()[:end])
    return folder / "cut.tar", whole


@pytest.mark.parametrize("redact", [False, True])
def test_a_run_that_was_read_in_part_is_told_apart(tmp_path, performed, redact):
    lines = []
    fleet = batch(cut_archive(tmp_path), out=tmp_path / "out", reports=False, redact=redact, say=lines.append)
    assert ": no check could tell; read only in part: " in lines[0]
    assert fleet.runs.select(pl.col("unread") > 0, pl.col("error").is_not_null()).rows() == [(True,) * 2, (False,) * 2]
    study = FleetStudy(load_fleet(tmp_path / "out"))
    assert "1 of 2 runs could be read only in part" in study.answer()._repr_html_()
    assert "read in part</span> cannot tell" in study.runs()._repr_html_()


def test_the_command_exits_1_on_a_run_that_was_read_in_part(podlife, tmp_path):
    done = podlife("batch", str(cut_archive(tmp_path)[0]), "--out", "out", "--no-reports")
    assert done.returncode == 1
    assert "1 of 1 runs could be read only in part:\n  cut.tar: read only in part: " in done.stderr


@pytest.mark.parametrize(
    ("verdicts", "said", "answer"),
    [
        (["clear", "clear"], "found nothing", "No check found anything in 2 runs."),
        (["clear", "unknown"], "1 check clear, 1 unknown", "In 1 of 2 runs, some checks could not tell."),
        (["unknown", "unknown"], "no check could tell", "No run could be judged."),
    ],
)
def test_only_clear_checks_have_found_nothing(verdicts, said, answer):
    assert verdicts_in_words([], verdicts.count("unknown"), len(verdicts)) == said
    assert answer in FleetStudy(fleet_of(*((verdict, {}, 0) for verdict in verdicts))).answer()._repr_html_()


def test_a_folder_of_an_earlier_release_opens(tmp_path):
    fleet = fleet_of(("clear", {}, 0))
    fleet.write(tmp_path)
    fleet.runs.drop("unread").write_parquet(tmp_path / "runs.parquet")
    assert load_fleet(tmp_path).runs["unread"].to_list() == [None]


def test_only_runs_that_failed_or_changed_are_redone(dumps, tmp_path, performed, monkeypatch):
    def again(**options):
        performed.clear()
        fleet = batch(dumps / "*.json", out=tmp_path / "out", reports=False, **options)
        return sorted(performed), fleet.verdicts.filter(verdict="found")["run"].to_list()

    everything = ["bad.json", "blind.json", "good.json"]
    assert again() == (everything, ["bad.json"])
    assert again() == ([], ["bad.json"])
    write(dumps / "good.json", *churning(4, 300))
    assert again() == (["good.json"], ["bad.json", "good.json"])
    assert again(settings={"churn.min_pods": 5}) == (everything, ["bad.json"])
    next((tmp_path / "out" / "runs").glob("blind*.json")).write_text("{")
    (dumps / "new.json").write_text("{")
    assert again(settings={"churn.min_pods": 5})[0] == ["blind.json", "new.json"]
    assert again(settings={"churn.min_pods": 5})[0] == ["new.json"]
    monkeypatch.setattr(run_store, "__version__", "later")
    assert again(settings={"churn.min_pods": 5})[0] == [*everything, "new.json"]


def test_an_interrupted_batch_keeps_what_it_finished(dumps, tmp_path, performed):
    def interrupt(line):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        batch(dumps / "*.json", out=tmp_path / "out", reports=False, say=interrupt)
    lines = []
    batch(dumps / "*.json", out=tmp_path / "out", reports=False, say=lines.append)
    assert performed == ["bad.json", "blind.json", "good.json"]
    assert lines[0] == "1 of 3 runs are done already."
    assert re.fullmatch(r"\[2/3\] blind.json: \d+ checks clear, \d+ unknown", lines[1])


def test_an_interrupted_batch_replaces_no_earlier_result_and_still_resumes(dumps, tmp_path, performed):
    def interrupt(line):
        raise KeyboardInterrupt

    out, stricter = tmp_path / "out", {"reports": False, "settings": {"churn.min_pods": 50}}
    batch(dumps / "*.json", out=out, reports=False)
    earlier = contents(out)
    with pytest.raises(KeyboardInterrupt):
        batch(dumps / "*.json", out=out, say=interrupt, **stricter)
    assert contents(out).items() >= earlier.items()
    assert [batch(dumps / "*.json", out=out, **stricter).findings.height for _ in range(2)] == [0, 0]
    assert performed == ["bad.json", "blind.json", "good.json"] * 2
    assert contents(out).keys() == earlier.keys()


def test_a_worker_that_dies_or_prints_fails_no_other_run(dumps, tmp_path, no_fleet_page):
    (tmp_path / "plugin.py").write_text(
        "import os\nimport podlife_kit as pk\n"
        "def check_fatal(capture):\n"
        "    print('noise', flush=True)\n"
        "    return os._exit(7) if 'blind' in capture.sources[0].name else pk.Outcome()\n"
    )
    fleet = batch(dumps / "*.json", out=tmp_path / "out", jobs=1, reports=False, plugins=[tmp_path / "plugin.py"])
    assert fleet.failures.rows() == [("blind.json", "its worker exited with 7")]
    assert fleet.verdicts.filter(check="churn")["verdict"].to_list() == ["found", "clear"]


def test_a_failed_notebook_fails_its_run_but_keeps_the_verdicts(tmp_path, performed, monkeypatch):
    def dead_kernel(notebook, *arguments, **options):
        return Executed(notebook.name, nbformat.v4.new_notebook(), "the kernel died")

    monkeypatch.setattr("podlife_kit.share.reports.execution.execute", dead_kernel)
    fleet, _ = (batch("example:churn", out=tmp_path) for _ in range(2))
    assert fleet.failures["error"].to_list() == ["a notebook of its report failed; the report says why"]
    assert fleet.shares().filter(check="churn")["found"].item() == 1
    assert len(performed) == 2


def test_a_batch_file(dumps, tmp_path):
    runs = planned(
        tmp_path,
        """
defaults: {labels: {openshift: 4.10, ci: true}, settings: {churn.min_pods: 4}, namespace: shop}
runs:
  - {name: nightly, source: dumps/b*.json, labels: {ci: false}}
  - name: ../Merged
    source: [dumps/good.json, "example:churn"]
    now: 2025-03-01T12:00:00Z
    settings: {churn.max_lifetime_s: 5}
""",
        Options(settings={"churn.max_lifetime_s": 9}),
    )
    assert [run.name for run in runs] == ["nightly/bad.json", "nightly/blind.json", "../Merged"]
    assert [run.labels for run in runs[1:]] == [
        {"openshift": "4.10", "ci": "false"},
        {"openshift": "4.10", "ci": "true"},
    ]
    assert runs[2].sources == [str(dumps / "good.json"), "example:churn"]
    assert runs[2].options == Options(
        namespace="shop", now="2025-03-01T12:00:00Z", settings={"churn.min_pods": 4, "churn.max_lifetime_s": 9}
    )
    assert runs[2].folder.startswith("merged-")


def test_a_yaml_dump_is_a_source(tmp_path):
    [run] = planned(tmp_path, "apiVersion: v1\nkind: Pod\nmetadata:\n  name: runs\nruns: 3\n")
    assert run.sources == [str(tmp_path / "runs.yaml")]


def test_runs_are_named_by_the_ends_of_their_paths(tmp_path):
    sources = [str(tmp_path / path) for path in ("1/x/dump", "2/x/dump", "2/y/dump", "2/y/dump")]
    assert [run.name for run in plan(sources, Options())] == ["1/x/dump", "2/x/dump", "y/dump"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("runs: []", "runs.yaml: lists no runs"),
        ("runs: [", "runs.yaml: is not a valid batch file"),
        ("runs: [{sorce: a}]", r"runs.yaml: .*unknown field `sorce`"),
        ("runs: [{source: a}, {source: b, checks: churn}]", r"runs.yaml: .*run 2: Expected `array`.*checks"),
        ("runs: [{name: a}]", r"runs.yaml: .*missing required field `source`"),
        ("runs: [{source: a, name: x}, {source: b, name: x}]", "two runs are both called x"),
        ("runs: [{source: a, parameters: {namespace: x}}]", "`namespace` belongs beside `parameters`"),
        ("runs: [{source: a, parameters: {wrkload: x}}]", "run a: unknown parameter 'wrkload'"),
        ("runs: [{source: a, checks: [chrun]}]", "run a: unknown check 'chrun'"),
        ("runs: [{source: '-'}]", "cannot read standard input"),
    ],
)
def test_a_wrong_batch_file_stops_before_any_work(tmp_path, text, cause):
    (tmp_path / "runs.yaml").write_text(text)
    with pytest.raises(pk.PodlifeError, match=cause):
        batch(tmp_path / "runs.yaml", out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_the_shipped_batch_files_run(path, tmp_path, performed):
    fleet = batch(path, out=tmp_path, reports=False)
    assert fleet.failures.is_empty()
    assert {"found", "clear"} <= set(fleet.verdicts["verdict"])


def test_files_of_others_are_left_alone(dumps, tmp_path, performed):
    (tmp_path / "out" / "runs").mkdir(parents=True)
    with pytest.raises(pk.PodlifeError, match="not podlife's to replace"):
        batch(dumps, out=tmp_path / "out")
    with pytest.raises(pk.PodlifeError, match="lies inside a source"):
        batch(dumps, out=dumps / "out")
    assert performed == []


def test_a_glob_does_not_take_the_output_for_a_run(dumps, performed):
    assert [batch(dumps / "*", out=dumps / "out", reports=False).runs.height for _ in range(2)] == [3, 3]


def test_without_dask_the_error_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(pk.PodlifeError, match=r"pip install 'dask\[distributed\]'"):
        batch("example:churn", out=tmp_path, dask="tcp://127.0.0.1:1")


@pytest.mark.parametrize(
    ("found", "judged", "low", "high"),
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
        (5, 5, 0.5655, 1),
    ],
)
def test_wilson_intervals(found, judged, low, high):
    verdicts = ["found"] * found + ["clear"] * (judged - found) + ["unknown"] * 7
    shares = fleet_of(*((verdict, {}, None) for verdict in verdicts)).shares()
    assert shares.select("share", "low", "high").row(0) == pytest.approx((found / judged, low, high), abs=1e-4)


def test_shares_by_label_and_over_time():
    day = 86400
    fleet = fleet_of(
        ("found", {"os": "a"}, 1), ("clear", {"os": "a"}, 9), ("unknown", {"os": "b"}, 3 * day), ("found", {}, None)
    )
    assert fleet.shares("os").select("value", "share").rows() == [("a", 0.5), ("b", None), (None, 1)]
    assert fleet.period == "day"
    assert fleet.shares_over_time().select(pl.col("time").dt.day(), "judged", "unknown").rows() == [
        (1, 2, 0),
        (4, 0, 1),
    ]
    with pytest.raises(pk.PodlifeError, match="unknown label 'arch'"):
        fleet.shares("arch")


def test_a_folder_that_no_batch_wrote(tmp_path):
    with pytest.raises(pk.PodlifeError, match="is not a folder that `podlife batch` wrote"):
        load_fleet(tmp_path)


def test_the_command_exits_2_if_no_run_could_be_read(podlife, tmp_path):
    done = podlife("batch", "absent", "--out", "out", "--no-reports")
    assert (done.returncode, done.stdout) == (2, f"out{os.sep}index.html\n")
    assert "1 of 1 runs failed:\n  absent: " in done.stderr
    assert "No run could be judged." in (tmp_path / "out" / "index.html").read_text("utf-8")
    assert json.loads((tmp_path / "out" / "fleet.ipynb").read_text("utf-8"))["cells"]
