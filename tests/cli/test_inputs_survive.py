"""No command replaces or removes its input."""

import shutil

import pytest

import podlife_kit as pk
from podlife_kit.share.reports.folder import claim_folder
from podlife_kit.share.reports.library import shipped_notebooks
from tests.helpers import builders as b
from tests.helpers.notebooks import own_notebook
from tests.helpers.sharing import contents, write


@pytest.fixture
def earlier(tmp_path):
    """Earlier output in R, with links to it."""
    saved = pk.save(pk.load("example:churn"), tmp_path / "X.podlife")
    folder = claim_folder(tmp_path / "R", ["capture.podlife", "triage.ipynb", "plugin-1.py", "runs"])
    for place in (folder, claim_folder(folder / "runs" / "old", ["capture.podlife"])):
        shutil.copy(saved, place / "capture.podlife")
    shutil.copy(shipped_notebooks()["triage"], folder)
    (folder / "plugin-1.py").write_text("import podlife_kit as pk\ndef check_calm(capture): return pk.Outcome()")
    (tmp_path / "link.podlife").symlink_to("R/capture.podlife")
    (tmp_path / "hard.podlife").hardlink_to(folder / "capture.podlife")
    (tmp_path / "alias").symlink_to("R")
    (tmp_path / "runs.yaml").write_text("runs: [{name: old, source: R/runs/old/capture.podlife}]")
    write(tmp_path / "dump.json", b.pod("web"))
    return contents(tmp_path)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("report R/capture.podlife --out R --single-file", "R/capture.podlife: is an input"),
        ("report link.podlife --out alias --redact", "the same file as the input"),
        ("report hard.podlife --out R", "the same file as the input"),
        ("report dump.json --out R -p control R/capture.podlife", "R/capture.podlife: is an input"),
        ("report dump.json --out R --notebook R/triage.ipynb", "R/triage.ipynb: is an input"),
        ("report dump.json --out R --plugin R/plugin-1.py", "R/plugin-1.py: is an input"),
        ("report dump.json --out new --redact-map dump.json", "dump.json: exists and is not a mapping"),
        ("save X.podlife --out X.podlife --redact-map names.json", "X.podlife: is an input"),
        ("save R/capture.podlife --out link.podlife --redact", "the same file as the input"),
        ("save dump.json --out dump.json", "dump.json: is an input"),
        ("check X.podlife --redact-map X.podlife", "X.podlife: exists and is not a mapping"),
        ("compare dump.json link.podlife --out R", "the same file as the input"),
        ("batch R/capture.podlife --out R", "R/capture.podlife: is an input"),
        ("batch runs.yaml --out alias", "the same file as the input"),
        ("batch R/runs/old/capture.podlife --out R --redact", "old/capture.podlife: is an input"),
    ],
)
def test_a_call_that_would_lose_its_input_changes_nothing(podlife, tmp_path, earlier, call, cause):
    done = podlife(*call.split())
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (2, True, False), done.stderr
    assert contents(tmp_path) == earlier


def test_a_capture_knows_its_file_after_narrowing_and_redaction(tmp_path, earlier):
    source = tmp_path / "R" / "capture.podlife"
    capture = pk.redact(pk.load(source, since="1h"))
    with pytest.raises(pk.PodlifeError, match="is an input"):
        pk.save(capture, source)
    with pytest.raises(pk.PodlifeError, match="is an input"):
        pk.report(capture, out=source.parent, single_file=True)
    assert contents(tmp_path) == earlier


def test_earlier_output_inside_a_source_folder_is_replaced(tmp_path):
    for name in ("first", "second"):
        write(tmp_path / "dump.json", b.pod(name))
        pk.save(pk.load(tmp_path), tmp_path / "saved.podlife")
    assert pk.load(tmp_path / "saved.podlife").pods["name"].to_list() == ["second"]


def test_an_own_notebook_reads_and_writes_in_the_reports_folder(tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / "mine.txt").write_text("abc")
    code = "from pathlib import Path\nPath('made.txt').write_text(Path('mine.txt').read_text().upper())"
    source = write(tmp_path / "dump.json", b.pod("web"))
    pk.report(source, out=out, notebooks=own_notebook(tmp_path / "own.ipynb", "", code))
    assert {path.name: path.read_text() for path in out.glob("*.txt")} == {"mine.txt": "abc", "made.txt": "ABC"}
    assert [path for path in out.iterdir() if path.is_symlink() or path.is_dir()] == []
