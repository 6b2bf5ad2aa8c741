"""Releases from a mirror on loopback, and one's own builds. Shell scripts stand in for the programs."""

import hashlib
import os
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed.cluster import versions
from podlife_kit.testbed.cluster.inventory import PROGRAMS
from podlife_kit.testbed.cluster.own_builds import install_build
from podlife_kit.testbed.cluster.programs import MIRROR, Release, installed, obtainable
from podlife_kit.testbed.cluster.release_site import ARCHITECTURE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the testbed needs Linux")
DIRTY = "v1.35.0-alpha.1.23+abc-dirty"


def program(file, version, comment=""):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"#!/bin/sh\necho Kubernetes {version} # {comment}\n")
    file.chmod(0o755)
    return hashlib.sha256(file.read_bytes()).hexdigest()


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    folder = tmp_path / "site" / "release"
    for version in ("v1.27.3", "v1.27.16", "v1.35.0-alpha.1"):
        for name in PROGRAMS:
            file = folder / version / "bin/linux" / ARCHITECTURE / name
            stated = program(file, version)
            file.with_suffix(".sha256").write_text(stated)
    for name in ("stable.txt", "stable-1.27.txt"):
        (folder / name).write_text("v1.27.16\n")
    program(tmp_path / "path" / "etcd", "none")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv(MIRROR, f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        monkeypatch.setenv("PATH", f"{tmp_path / 'path'}{os.pathsep}{os.environ['PATH']}")
        yield folder
        server.shutdown()


def test_a_minor_version_installs_its_newest_patch_from_the_mirror(site):
    assert obtainable() == [Release("1.27.16")]
    Release.named("1.27").install()
    kubelet = Release("1.27").programs["kubelet"]
    assert list(installed()) == [Release("1.27.16")]
    assert (kubelet.version, kubelet.sha256) == ("v1.27.16", next(site.glob("v1.27.16/**/kubelet.sha256")).read_text())


@pytest.mark.parametrize(
    ("file", "content", "words"),
    [
        ("kube-proxy", "changed", "kube-proxy is damaged: its SHA-256 is d67e2e94"),
        ("kubelet.sha256", "<html>Log in</html>", "kubelet.sha256 holds no SHA-256"),
        ("kubectl", None, "kubectl answers 404"),
    ],
)
def test_a_release_that_is_not_whole_says_why_and_leaves_nothing(site, file, content, words):
    target = next(site.glob(f"v1.27.3/**/{file}"))
    target.write_text(content) if content else target.unlink()
    with pytest.raises(PodlifeError, match=rf"Kubernetes 1\.27\.3 cannot be had\.\n.*{words}"):
        Release("1.27.3").install()
    assert not Release("1.27.3").folder.exists()


def test_a_silent_installer_still_gives_a_reason(tmp_path):
    (tmp_path / "path" / "micromamba").write_text("#!/bin/sh\n[ $1 = search ] && echo {}\n")
    (tmp_path / "path" / "micromamba").chmod(0o755)
    with pytest.raises(PodlifeError, match="conda-forge does not have it"):
        Release("1.27").install(mirror="")


@pytest.mark.parametrize("place", ["", "_output/bin", f"_output/dockerized/bin/linux/{ARCHITECTURE}"])
def test_a_lone_kubelet_gets_the_rest_from_the_release_that_it_reports(tmp_path, place):
    sha256 = program(tmp_path / "clone" / place / "kubelet", DIRTY)
    install_build(tmp_path / "clone", "patched")
    build = Release.named("patched")
    assert (build.reported, build.minor, build.programs["kubelet"].sha256) == (DIRTY, 35, sha256)
    assert build.programs["kube-apiserver"].version == "v1.35.0-alpha.1"


def test_the_rest_may_be_of_another_release_only_if_it_takes_the_same_flags(tmp_path):
    program(tmp_path / "new" / "kubelet", DIRTY)
    assert install_build(tmp_path / "new", "patched", "1.27").programs["kube-scheduler"].version == "v1.27.16"
    program(tmp_path / "old" / "kubelet", "v1.21.2-dirty")
    with pytest.raises(PodlifeError, match=r"kube-scheduler of Kubernetes 1\.27 cannot be started as those of 1\.21"):
        install_build(tmp_path / "old", "patched", "1.27")


def test_a_build_is_not_taken_for_its_release_and_changes_with_its_programs(tmp_path, podlife):
    identities = []
    for attempt in ("first", "first", "second"):
        program(tmp_path / "out" / "kubelet", "v1.27.9-dirty", attempt)
        identities.append(install_build(tmp_path / "out", "patched").identity)
    assert identities[0] == identities[1] != identities[2]
    assert Release("1.27").exact == Release("1.27.16")
    Release("1.27").remove()
    assert podlife("testbed", "list").stdout.splitlines()[-1].endswith("build-patched, reports v1.27.9-dirty")
    Release.named("patched").remove()
    assert installed() == {}


@pytest.mark.parametrize(
    ("name", "programs", "words"),
    [
        ("../up", {"kubelet": DIRTY}, "cannot name a build"),
        ("v1.34", {"kubelet": DIRTY}, "cannot name a build"),
        ("patched", {"kubeadm": DIRTY}, "holds none of kubelet"),
        ("patched", {"kubelet": "v0.0.0-master"}, "reports v0.0.0-master"),
        ("patched", {"kubelet": "unknown"}, "reports no version"),
        ("patched", {"kubelet": DIRTY, "kubectl": "v1.27.3"}, "different minor versions"),
        ("patched", {"kubelet": "v1.40.0"}, "add --kubernetes VERSION"),
    ],
)
def test_a_wrong_build_is_refused_and_the_earlier_one_stays(tmp_path, name, programs, words):
    program(tmp_path / "good" / "kubelet", "v1.27.3")
    earlier = install_build(tmp_path / "good", "patched").identity
    for file, version in programs.items():
        program(tmp_path / "bad" / file, version)
    with pytest.raises(PodlifeError, match=words):
        install_build(tmp_path / "bad", name)
    assert Release.named("patched").identity == earlier


def test_a_pre_release_comes_before_its_release_and_no_minor_version_stands_for_it():
    ordered = list(map(Release.named, ["1.34.3", "v1.35.0-alpha.1", "1.35.0-rc.0", "1.35.0"]))
    assert sorted(ordered[2:] + ordered[1::-1]) == ordered
    assert list(filter(Release("1.35").covers, ordered)) == [Release("1.35.0")]


def test_flags_and_settings_follow_the_version():
    assert [versions.flags("kubelet", minor) for minor in (23, 27)] == [["--container-runtime=remote"], []]
    assert [versions.flags("kube-scheduler", minor) for minor in (22, 26)] == [["--port=0"], []]
    assert list(versions.kubelet_settings(28, "/node")) == ["featureGates"]
    assert versions.kubelet_settings(35, "/node").items() >= {"failCgroupV1": False, "podLogsDir": "/node/logs"}.items()
