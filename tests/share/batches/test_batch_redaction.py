import json

import polars as pl
import pytest

import podlife_kit as pk
from tests.helpers.sharing import PLANTED, churning, contents, planted_cluster, text_of, write


def readable(path):
    if path.suffix == ".parquet":
        return pl.read_parquet(path).write_json()
    return text_of(pk.load(path)) if path.suffix == ".podlife" else path.read_text("utf-8")


def test_no_name_is_in_any_file_even_after_an_open_batch(podlife, tmp_path, no_fleet_page):
    write(tmp_path / "zebrafile.json", *planted_cluster())
    runs = [
        {"name": "zebrarun", "source": "zebrafile.json", "labels": {"customer": "zebracorp", "openshift": "4.17"}},
        {"source": "zebraabsent.json"},
    ]
    (tmp_path / "zebraplan.yaml").write_text(f"runs: {json.dumps(runs)}")
    out = tmp_path / "zebraout"
    plain = pk.batch(tmp_path / "zebraplan.yaml", out=out, checks=["image-pull"], jobs=1)
    options = ["-n", "zebraspace", "--check", "image-pull", "--redact-key", "zebrakey", "--redact-map", "names.json"]
    done = podlife("batch", "zebraplan.yaml", "--out", out, *options)
    assert (done.returncode, "zebraabsent.json: no such file" in done.stderr) == (1, True), done.stderr
    for name in contents(out):
        text = name + readable(out / name)
        assert [word for word in (*PLANTED, "zebra", tmp_path.name) if word in text] == [], name
    fleet, originals = pk.load_fleet(out), json.loads((tmp_path / "names.json").read_text())["podlife_pseudonyms"]
    assert fleet.verdicts.drop("run").equals(plain.verdicts.drop("run"))
    run, [namespace] = fleet.runs.row(0, named=True), fleet.findings["namespace"].unique()
    hidden = (run["run"], run["label_customer"], namespace)
    assert [originals[name] for name in hidden] == ["zebrarun", "zebracorp", "zebraspace"]
    assert run["label_openshift"] == "4.17"
    assert namespace in (out / run["report"]).read_text("utf-8")


@pytest.fixture
def again(tmp_path, no_fleet_page):
    """Gives the fleet, and how many runs were performed."""
    sources = [write(tmp_path / f"{count}.json", *churning(count, 300)) for count in (4, 5)]

    def again(**options):
        lines = []
        fleet = pk.batch(sources, out=tmp_path / "out", jobs=1, reports=False, say=lines.append, **options)
        return fleet, sum(line.startswith("[") for line in lines)

    return again


def test_runs_share_their_pseudonyms_with_each_other_and_with_redact(again, tmp_path):
    [random] = again(redact=True)[0].findings["subject"].unique()
    [keyed] = again(redact=True, redact_key="k")[0].findings["subject"].unique()
    [alone] = pk.check(pk.redact(pk.load(tmp_path / "4.json"), key="k")).findings["subject"]
    assert keyed == alone
    assert len({random, keyed, "Deployment/web"}) == 3


def test_only_the_same_key_and_mapping_resume(again, tmp_path):
    keyed, mapped = {"redact": True, "redact_key": "k"}, {"redact_key": "k", "redact_map": tmp_path / "names.json"}
    assert [again(**options)[1] for options in ({}, keyed, keyed, mapped, mapped)] == [2, 2, 0, 2, 0]
    (tmp_path / "names.json").unlink()
    assert again(**mapped)[1] == 2
    assert "web" in json.loads((tmp_path / "names.json").read_text())["podlife_pseudonyms"].values()


def test_the_cause_of_a_failure_is_logged_and_not_kept(tmp_path, no_fleet_page, caplog):
    fleet = pk.batch(tmp_path / "zebra.json", out=tmp_path / "out", redact=True)
    assert ("zebra.json: no such file" in caplog.text, "zebra" in fleet.failures["error"].item()) == (True, False)
