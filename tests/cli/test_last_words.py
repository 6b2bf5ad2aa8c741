"""What a container printed reaches a file or a machine format only with --logs."""

import subprocess

import pytest

from tests.helpers.cluster import PODLIFE
from tests.helpers.last_words import WORDS, crashing, pod_list

PRIVATE = "invalid integer"


@pytest.fixture(autouse=True)
def dump(tmp_path):
    (tmp_path / "pods.json").write_text(pod_list(crashing(message=WORDS)))


def files_that_tell(folder):
    return {file.name for file in folder.rglob("*") if file.is_file() and PRIVATE.encode() in file.read_bytes()}


@pytest.mark.parametrize("command", [("check",), ("explain", "web-0")])
def test_the_screen_shows_them_and_a_file_does_not(podlife, tmp_path, command):
    assert PRIVATE in podlife(*command, "pods.json").stdout
    with (tmp_path / "out.txt").open("w") as out:
        subprocess.run([*PODLIFE, *command, "pods.json"], cwd=tmp_path, stdout=out, check=False)
    written = " ".join((tmp_path / "out.txt").read_text().split())
    assert PRIVATE not in written
    assert "only with --logs" in written


def test_the_log_of_a_ci_job_is_a_file(podlife, monkeypatch):
    monkeypatch.setenv("CI", "true")
    assert PRIVATE not in podlife("check", "pods.json").stdout
    assert PRIVATE in podlife("check", "pods.json", "--logs").stdout


@pytest.mark.parametrize("format_", ["json", "markdown", "junit"])
def test_a_machine_format_needs_the_switch(podlife, format_):
    assert PRIVATE not in podlife("check", "pods.json", "--format", format_).stdout
    assert PRIVATE in podlife("check", "pods.json", "--format", format_, "--logs").stdout


def test_redaction_drops_them(podlife):
    printed = podlife("check", "pods.json", "--logs", "--redact").stdout
    assert "crash-loop" in printed
    assert PRIVATE not in printed


@pytest.mark.parametrize(
    ("command", "telling"),
    [
        (("save", "pods.json", "--out", "out/saved.podlife"), {"saved.podlife"}),
        (("batch", "pods.json", "--out", "out"), {"capture.podlife", "triage.html", "triage.ipynb"}),
        (("compare", "example:churn", "pods.json", "--out", "out"), {"after.podlife"}),
    ],
    ids=["save", "batch-with-its-report", "compare"],
)
def test_written_files_need_the_switch(podlife, tmp_path, command, telling):
    (tmp_path / "out").mkdir()
    podlife(*command, "--logs")
    assert files_that_tell(tmp_path / "out") >= telling
    done = podlife(*command)
    assert (files_that_tell(tmp_path / "out"), PRIVATE in done.stdout) == (set(), False)
