"""The table of runs, the shipped results, and what is made of them."""

import csv
from datetime import UTC, datetime

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import podlife_kit as pk
from podlife_kit.common.shipped import shipped_folder
from podlife_kit.testbed import appearances, load_runs
from podlife_kit.testbed.experiments import atlas
from podlife_kit.testbed.experiments.csv_files import from_csv, to_csv
from podlife_kit.testbed.experiments.results import write_runs
from podlife_kit.testbed.experiments.verdict import REQUEST_COLUMNS
from tests.helpers.notebooks import run_here


@pytest.mark.parametrize(
    ("k", "n", "low", "high"), [(0, 10, 0, 0.3085), (5, 10, 0.1871, 0.8129), (1, 20, 0.0013, 0.2487), (0, 0, 0, 1)]
)
def test_the_interval_is_clopper_and_pearsons(k, n, low, high):
    runs = pl.DataFrame({"point": 1, "appeared": [True] * k + [False] * (n - k) + [None]}).cast({"appeared": bool})
    assert appearances(runs, "point").select("k", "n", pl.col("low", "high").round(4)).row(0) == (k, n, low, high)


def test_the_shipped_atlas_is_of_the_shipped_scenarios():
    entries, runs = atlas.described(atlas.entries()), load_runs("example:atlas")
    assert from_csv((shipped_folder("data") / "atlas" / "entries.csv").read_bytes(), {}).equals(entries)
    assert set(runs.filter("appeared", arm="bug")["scenario"]) == set(entries["scenario"])
    assert set(runs["kubernetes"]) == set(atlas.RELEASES)
    assert not runs.filter(arm="control")["appeared"].any()


def test_a_finding_names_the_releases_with_its_bug():
    [finding] = pk.check(pk.load("example:stale-status-bug"), "stale-status")
    assert "Tested releases that have it: 1.20.3, 1.21.2; that do not: 1.22.4, " in finding.explanation
    assert finding.explanation.endswith("The kubelet here is 1.21.2.")
    [without_a_version] = pk.check(pk.load("example:stale-status"), "stale-status")
    assert "Tested releases" not in without_a_version.explanation


def test_the_atlas_notebook():
    run = run_here("atlas", release="1.22")
    assert run.texts[0].startswith("Of 15 bugs, 9 still appeared on Kubernetes 1.34.3.")
    assert run.titles == ["9 of 15 bugs depend on the release"]
    assert any("sidecar-retry1.34.01.34.3went" in text.replace(" ", "") for text in run.texts)
    assert any("ready-while-stopping1.22.41.34.3goes" in text.replace(" ", "") for text in run.texts)


def test_the_sweep_notebook_says_what_was_run_and_keeps_the_arms_apart():
    run = run_here("sweep", source="example:member-outage")
    assert run.texts[0].startswith("In the bug arm, the bug appeared in 4 of 4 runs on Kubernetes v1.34.3, whatever")
    assert "toleration_s5,30varied" in "".join(run.texts).replace(" ", "")
    assert "out_of_serviceFalseTrueinthecontrol" in "".join(run.texts).replace(" ", "")


def test_the_sweep_notebook_leaves_out_runs_with_no_answer(tmp_path):
    head = "scenario,arm,mode,kubernetes,repeat,appeared,error,note,recording,wait_s\n"
    failed = "mine,bug,c,1.34.3,1,,<b>no node</b>,,,\n"
    (tmp_path / "runs.csv").write_text(f"{head}mine,bug,a,1.34.3,1,true,,,,4\nmine,bug,b,1.34.3,1,false,,,,1\n{failed}")
    run = run_here("sweep", source=tmp_path)
    assert run.texts[0].startswith(
        "In the bug arm on Kubernetes v1.34.3, the bug depended on mode. It appeared in 1 of 1 with mode=a, 0 of 1"
    )
    assert run.titles[:2] == [
        "Of 2 points, 1 had the bug in every run and 1 in none",
        "The median of wait_s ranged from 1 to 4",
    ]
    assert any("<b>no node</b>" in text for text in run.texts)
    (tmp_path / "runs.csv").write_text(head + failed)
    assert run_here("sweep", source=tmp_path).texts[0].startswith("No run gave an answer.")


def row(**more):
    fixed = {"scenario": "mine", "arm": "bug", "kubernetes": "1.30", "repeat": 1, "appeared": None}
    return more | fixed | {"error": None, "note": None, "recording": None, "wait_s": -1.5}


FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1"]
OTHER_TEXTS = ["010", "1.30", "true", "", "'", "'=1+1", "''x", '"', 'a,"b"\r\n=1', "é", "NaN", " a "]


@pytest.mark.parametrize("text", [*FORMULAS, *OTHER_TEXTS])
def test_text_stays_text_in_a_spreadsheet_and_comes_back_the_same(tmp_path, text):
    written = write_runs([row(word=text, n=-2, on=True, **{f"{text}x": 0.1}) | {"error": text}], tmp_path)
    assert_frame_equal(load_runs(tmp_path), written, check_exact=True)
    with (tmp_path / "runs.csv").open(newline="", encoding="utf-8") as file:
        [cells] = csv.DictReader(file)
    shown = f"'{text}" if text in FORMULAS or text.startswith("'") else text
    assert (cells["word"], cells["error"], cells[f"{shown}x"]) == (shown, shown, "0.1")
    assert (cells["n"], cells["on"], cells["wait_s"]) == ("-2", "true", "-1.5")


def test_a_table_of_an_earlier_release_keeps_its_apostrophes(tmp_path):
    (tmp_path / "runs.csv").write_text(
        "scenario,arm,word,n,kubernetes,repeat,appeared,error,note,recording,wait_s\n"
        "mine,bug,=1+1,2,1.30,1,true,,,runs/a/recording.jsonl,4.0\n"
        "mine,bug,'=1+1,3,1.30,1,,\"'a', b\",,,\n"
    )
    assert load_runs(tmp_path).select("word", "n", "kubernetes", "appeared", "error", "wait_s").rows() == [
        ("=1+1", 2, "1.30", True, None, 4.0),
        ("'=1+1", 3, "1.30", None, "'a', b", None),
    ]


def test_requests_come_back_as_they_were_appended():
    sent = datetime(2026, 1, 1, 0, 0, 1, 500, UTC)
    rows = [(sent, "web", "kube-proxy", None, None), (sent, "web", "kube-proxy", "10.96.0.2", "=1+1")]
    first, second = (pl.DataFrame([one], REQUEST_COLUMNS, orient="row") for one in rows)
    content = to_csv(first) + to_csv(second, header=False)
    assert content.endswith(b'2026-01-01T00:00:01.000500Z,"web","kube-proxy","10.96.0.2","\'=1+1"\n')
    assert from_csv(content, REQUEST_COLUMNS).rows() == rows
