import io
import json
import os
import zipfile
from pathlib import Path

import polars as pl
import pytest

import podlife_kit as pk
from podlife_kit.core.capture import migration, store
from podlife_kit.core.checks.catalog import BUGS

MANIFEST = "podlife-manifest.json"
SAVED = Path(__file__).with_name("saved")


@pytest.fixture
def saved(tmp_path):
    return pk.save(pk.load("example:churn"), tmp_path / "a.podlife")


def rewrite(path, member, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members[member] = change(members[member])
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            if content is not None:
                archive.writestr(name, content)


def without_a_column(content):
    changed = io.BytesIO()
    pl.read_parquet(content).drop("name").write_parquet(changed)
    return changed.getvalue()


@pytest.mark.parametrize("example", [*BUGS, *(f"{bug}-bug" for bug in BUGS)])
def test_a_saved_capture_gives_the_same_result(tmp_path, example):
    capture = pk.load(f"example:{example}")
    assert pk.check(pk.load(pk.save(capture, tmp_path / "a.podlife"))).to_dict() == pk.check(capture).to_dict()


def test_text_that_gives_only_ages_stays_undated(tmp_path):
    capture = pk.read_text("NAME READY STATUS RESTARTS AGE\nweb-0 0/1 ImagePullBackOff 0 20m")
    reopened = pk.load(pk.save(capture, tmp_path / "a.podlife"))
    assert not reopened.clock.dated
    assert pk.check(reopened).to_dict() == pk.check(capture).to_dict()


def test_the_command_saves_what_check_then_reads(podlife):
    done = podlife("save", "example:churn-bug", "--out", "new/a.podlife", "--since", "100s")
    assert (done.returncode, Path(done.stdout.strip())) == (0, Path("new/a.podlife"))
    direct = podlife("check", "example:churn-bug", "--since", "100s", "--format", "json")
    reopened = podlife("check", "new/a.podlife", "--format", "json")
    assert json.loads(reopened.stdout)["findings"] == json.loads(direct.stdout)["findings"] != []


def test_the_capture_and_its_mapping_cannot_share_a_file(podlife, tmp_path):
    done = podlife("save", "example:churn", "--out", "a", "--redact-map", "a")
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])


def test_a_newer_format_is_refused(saved):
    rewrite(saved, MANIFEST, lambda _: json.dumps({"format": store.FORMAT_VERSION + 1, "all": "different"}))
    with pytest.raises(pk.PodlifeError, match=r"a\.podlife: was saved in format \d+.* Upgrade"):
        pk.load(saved)


@pytest.mark.parametrize(
    ("member", "change"),
    [
        (MANIFEST, lambda content: content[:-20]),
        (MANIFEST, lambda _: b'{"format": 1}'),
        (MANIFEST, lambda _: None),
        ("pod_revisions.parquet", lambda _: None),
        ("pod_revisions.parquet", lambda content: content[:-20]),
        ("pod_revisions.parquet", without_a_column),
    ],
)
def test_a_damaged_member_is_refused(saved, member, change):
    rewrite(saved, member, change)
    with pytest.raises(pk.PodlifeError, match=r"a\.podlife: is a damaged saved capture"):
        pk.load(saved)


def test_damage_anywhere_is_refused_or_harmless(saved):
    whole, expected = saved.read_bytes(), pk.load(saved).tables
    for place in range(0, len(whole), len(whole) // 150):
        for content in (whole[:place], whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :]):
            saved.write_bytes(content)
            try:
                tables = pk.load(saved).tables
            except pk.PodlifeError as error:
                assert "a.podlife" in str(error)
            else:
                assert all(tables[name].equals(table) for name, table in expected.items())


def test_a_failed_write_leaves_the_earlier_file_whole(saved, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    earlier = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(pk.PodlifeError, match=r"a\.podlife: cannot be written \(No space left"):
        pk.save(pk.load("example:stale-status"), saved)
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (earlier, [saved])


def test_only_an_earlier_capture_is_replaced(saved, tmp_path):
    capture = pk.load("example:stale-status")
    assert pk.load(pk.save(capture, saved)).counts == capture.counts
    (notes := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(pk.PodlifeError, match="left alone"):
        pk.save(capture, notes)
    assert notes.read_text() == "mine"


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_file_of_each_format_still_gives_its_findings(version):
    # Never make these files again: they stand for those that users have kept. Each was made with
    #   podlife save example:failures --out tests/core/capture/saved/format-N.podlife
    capture = pk.load(SAVED / f"format-{version}.podlife")
    pinned = {
        "churn:catalog/partner-index": ("warning", "short_lived_pods", 6),
        "stuck-terminating:ledger/StatefulSet/db": ("error", "overdue_s", 362),
        "stuck-terminating:ledger/Deployment/api": ("warning", "replaced", True),
        "stuck-terminating:noisy/Pod/held": ("warning", "overdue_s", 391),
        "quota-stall:tight/Deployment/indexer": ("warning", "idle_s", 68),
        "rollout-availability:legacy/DeploymentConfig/portal": ("warning", "below_floor_s", 24),
        "node-lost:/Node/node-2": ("error", "lost_s", 382),
        "crash-loop:noisy/Deployment/crasher": ("error", "exit_code", 3),
        "crash-loop:noisy/Deployment/deaf": ("warning", "restarts", 7),
        "probe-kill:noisy/Deployment/deaf": ("warning", "kills", 6),
        "image-pull:noisy/Deployment/nopull": ("error", "attempts", 5),
        "unschedulable:noisy/Deployment/hungry": ("error", "nodes_resources", 1),
        "start-blocked:noisy/Pod/unmounted": ("error", "errors", 11),
    }
    found = {finding.id: finding for finding in pk.check(capture) if finding.severity != "info"}
    assert capture.counts == {"pod_objects": 48, "pods": 48, "events": 367, "nodes": 2}
    assert found.keys() >= pinned.keys()  # later checks may find more
    for name, (severity, metric, value) in pinned.items():
        assert (found[name].severity, found[name].metrics[metric]) == (severity, value), name


@pytest.mark.parametrize(
    "source",
    [
        "example:failures",
        "web-0  0/1  Pending  0  5m\n\n2m  Warning  FailedScheduling  pod/web-0  0/1 nodes are available\n"
        "1m (x3 over 2m)  Normal  NotTriggerScaleUp  pod/web-0  pod didn't trigger scale-up",
        "These came and went:\nindex-dczkb 3:07:22 - 3:07:55",
        'I0506 10:00:00.100000 7 kubelet.go:1] "SyncLoop ADD" source="api" pods=["shop/web-0"]\n' * 3,
    ],
    ids=["object", "text", "log", "kubelet"],
)
def test_format_2_is_given_what_each_reader_states(source):
    capture = pk.load(source)
    added = (
        "^(?:times_from|is_derived|is_incidental|shows_(?:owner|finalizers|tolerations|transitions|taints|counts?))$"
    )
    older = capture.with_tables(**{name: rows.select(pl.exclude(added)) for name, rows in capture.tables.items()})
    assert "times_from" not in older.pods
    for name, rows in migration.from_format_2(older).tables.items():
        assert rows.select(capture.tables[name].columns).equals(capture.tables[name]), name


def test_a_file_of_each_format_is_kept():
    assert {path.stem for path in SAVED.iterdir()} == {f"format-{n + 1}" for n in range(store.FORMAT_VERSION)}
