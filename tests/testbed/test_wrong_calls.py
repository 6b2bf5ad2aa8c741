"""What `reproduce` and `testbed` refuse, before they start or write anything."""

import json
import os
import sys

import pytest
from typer.testing import CliRunner

from podlife_kit.cli import build_app
from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed import reproduce
from podlife_kit.testbed.cluster.programs import Release
from tests.helpers.cluster import podlife
from tests.helpers.mock_api import failure

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="the testbed needs Linux")


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("flapping", {}, "no scenario 'flapping'; choose from churn, .*stuck-terminating"),
        ("churn", {"replicas": 2}, "churn has no parameter 'replicas'; it has polls"),
        ("churn", {"polls": 0}, "polls must be a whole number from 1 up, not 0"),
        ("churn", {"polls": "many"}, "'many' is not a number"),
        ("stuck-terminating", {"node_grace_s": 2}, "healthy nodes would look dead"),
        ("churn", {"kubernetes": "latest"}, "1.20 or later, like 1.34, not latest"),
        ("churn", {"kubernetes": "1.34", "context": "mock"}, "version is for the testbed"),
        ("churn", {"image": "busybox"}, "the testbed pulls none"),
        ("churn", {"context": ""}, "Name the context"),
        ("stuck-terminating", {"context": "mock"}, "only runs on the testbed"),
        ("churn", {}, "The testbed needs"),
    ],
)
def test_a_wrong_call(api, tmp_path, name, options, words):
    with pytest.raises(PodlifeError, match=words):
        reproduce(name, tmp_path / "out", **options)
    assert api.requests == []
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["churn", "--context", "mock"], "add --yes"),
        (["churn", "-p", "polls"], "-p NAME VALUE"),
        (["churn", "-p", "startup_s", "5", "-p", "polls", "x"], "polls: 'x' is not a number"),
        (["sidecar-retry", "--kubernetes", "1.25"], "needs Kubernetes 1.29 or later, not 1.25"),
        (["all", "-p", "colour", "1"], "No scenario has a parameter 'colour'"),
    ],
)
def test_a_wrong_command(api, tmp_path, arguments, words):
    done = podlife("reproduce", *arguments, "--out", tmp_path)
    assert (done.returncode, api.requests) == (2, [])
    assert words in " ".join(done.stderr.split())


def test_someone_elses_file_is_not_replaced(tmp_path):
    theirs = tmp_path / "bug" / "recording.jsonl"
    theirs.parent.mkdir()
    theirs.write_text('{"podlifeRecording": 1, "origin": {}}\n')
    with pytest.raises(PodlifeError, match="no scenario recorded it"):
        reproduce("churn", tmp_path)
    assert theirs.exists()


def test_a_cluster_with_the_real_kind_is_refused(api, tmp_path):
    api.replies["/api/v1/namespaces/podlife-churn"] += [failure(404)] * 2
    with pytest.raises(PodlifeError, match="already has CatalogSources"):
        reproduce("churn", tmp_path, context="mock")


@linux_only
def test_doctor_names_what_is_missing():
    done = podlife("testbed", "doctor")
    assert done.returncode == 1
    assert "missing  Kubernetes 1.21: podlife testbed install --kubernetes 1.21\n" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--vary", "polls"], "as in grace_s=5,30"),
        (["--vary", "polls=1,x"], "'x' is not a number"),
        (["--vary", "colour=1,2"], "no parameter 'colour'"),
        (["--vary", "arm=placebo"], "unknown arm of churn 'placebo'"),
        (["--vary", "kubernetes=1.34,new"], "not new"),
        (["--vary", "polls=1,2", "-p", "polls", "3"], "both set and varied"),
        (["--repeat", "0"], "repeat: must be 1 or more"),
    ],
)
def test_a_wrong_sweep(tmp_path, arguments, words):
    done = CliRunner().invoke(build_app("sweep"), ["sweep", "churn", *arguments, "--out", str(tmp_path / "out")])
    assert isinstance(done.exception, PodlifeError)
    assert words in str(done.exception)
    assert not (tmp_path / "out").exists()


@linux_only
def test_releases_are_listed_and_removed(tmp_path, monkeypatch):
    builds = [{"name": f"kubernetes-{part}", "version": "1.30.3"} for part in ("server", "node", "client")]
    builds += [{**one, "version": "1.18.8"} for one in builds] + [{"name": "kubernetes-server", "version": "1.33.2"}]
    (tmp_path / "micromamba").write_text(f"#!/bin/sh\necho '{json.dumps({'result': {'pkgs': builds}})}'\n")
    (tmp_path / "micromamba").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    folder = Release("1.31").folder
    programs = ("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubelet", "kubectl")
    for name in ("installed", "conda-meta/kubernetes-server-1.31.4-h0_0.json", *(f"bin/{one}" for one in programs)):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    listed = [line.split()[:2] for line in podlife("testbed", "list").stdout.splitlines()]
    assert listed == [["1.30.3", "available"], ["1.31.4", "installed"]]
    assert (Release("1.31.4").folder, Release("1.31.2").is_installed) == (folder, False)
    assert podlife("testbed", "remove", "--kubernetes", "1.31.4").stdout == f"Removed {folder}\n"
    assert "1.31 is not installed" in podlife("testbed", "remove", "--kubernetes", "1.31").stderr


@linux_only
def test_a_failed_install_says_why_and_does_not_count(tmp_path, monkeypatch):
    installer = tmp_path / "micromamba"
    installer.write_text("#!/bin/sh\necho nothing provides it >&2; exit 1\n")
    installer.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    with pytest.raises(PodlifeError, match=r"micromamba could not install Kubernetes 1\.99: nothing provides it"):
        Release("1.99").install()
    assert not Release("1.99").is_installed
