"""`podlife report`, `podlife notebooks` and the folders they write."""

import hashlib
import json
import shlex
import zipfile
from pathlib import Path

import nbformat
import pytest
from markupsafe import Markup

import podlife_kit as pk
from podlife_kit.share.reports.execution import Executed
from podlife_kit.share.reports.folder import claim_folder, replacing
from podlife_kit.share.reports.library import shipped_notebooks
from podlife_kit.share.reports.pages import run_notebook
from tests.helpers import builders as b
from tests.helpers import cases
from tests.helpers.notebooks import own_notebook

PLUGIN = """
import podlife_kit as pk

def check_crowd(capture, most=9):
    crowd = pk.Finding(severity="warning", namespace=None, subject="Pods", summary=f"More than {most} pods.")
    return pk.Outcome([crowd] if capture.lives.height > most else [])
"""


def words(page):
    """What a page says, without its scripts."""
    main = page.read_text(encoding="utf-8").partition("<main>")[2].partition("</main>")[0]
    return Markup(main).striptags()


def names(folder):
    return sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))


def test_a_report_runs_the_notebooks_with_findings_and_those_asked_for(hostile_report):
    pages = ["churn", "failures", "latency", "quota-stall", "rollout-availability", "stale-status"]
    pages += ["stopping", "stuck-terminating", "triage"]
    expected = ["capture.podlife", "index.html", *(f"{name}.{kind}" for name in pages for kind in ("html", "ipynb"))]
    assert names(hostile_report) == sorted(expected)
    assert "The notebook" not in words(hostile_report / "index.html")
    executed = nbformat.read(hostile_report / "churn.ipynb", as_version=4)
    nbformat.validate(executed)
    assert executed.metadata.papermill.parameters == {"source": "capture.podlife"}
    assert pk.check(pk.load(hostile_report / "capture.podlife")).verdicts["churn"] == "found"


def test_the_command_spares_the_other_notebooks_and_states_how_to_make_it_again(podlife, tmp_path):
    source = Path(cases.write(tmp_path / "my dump.json", *cases.healthy()))
    (tmp_path / "mine.py").write_text(PLUGIN)
    own_notebook(tmp_path / "echo.ipynb", "label = ''\nlimit = 1", "print(repr(label), repr(limit))")
    own_notebook(tmp_path / "broken.ipynb", "source = None", "1 / 0")
    call = ["report", source.name, "-n", "shop", "--set", "crowd.most=2", "--plugin", "mine.py"]
    call += ["--notebook", "echo.ipynb", "--notebook", "broken.ipynb", "-p", "label", '007 {x}"\n', "-p", "limit", "5"]
    done = podlife(*call)
    index = tmp_path / done.stdout.strip()
    assert (done.returncode, index.name, index.parent.parent.name) == (0, "index.html", "papermill_runs")
    assert "The notebook broken failed: ZeroDivisionError: division by zero" in done.stderr
    said = words(index)
    assert "The notebook broken failed: ZeroDivisionError" in said
    assert hashlib.sha256(source.read_bytes()).hexdigest() in said
    assert "2025-03-01 12:00:01 to 2025-03-01 12:00:06 UTC" in said
    assert f"podlife-kit {pk.__version__}" in said
    assert " ".join(shlex.join(["podlife", *call]).split()) in said
    assert """'007 {x}"\\n' 5""" in words(index.with_name("echo.html"))
    assert "More than 2 pods." in words(index.with_name("triage.html"))


def test_a_redacted_report_holds_nothing_original(tmp_path):
    home = tmp_path / "acmecorp"
    home.mkdir()
    pod = {"owner": "StatefulSet/payroll", "namespace": "treasury", "node": "rackseven"}
    source = cases.write(home / "postmortem.json", b.pod("payroll-0", deleted=10, **pod), b.node("rackseven", lost=5))
    control = cases.write(home / "yardstick.json", b.pod("payroll-0", deleted=10, **pod))
    (home / "inhouse.py").write_text(PLUGIN)
    broken = own_notebook(home / "broken.ipynb", "source = None", "import os\nopen(os.path.abspath('absent'))")
    index = pk.report(
        source,
        out=home / "out",
        notebooks=[broken],
        namespace="treasury",
        now=b.at(900),
        checks=["stuck-terminating"],
        plugins=[home / "inhouse.py"],
        parameters={"control": control, "workload": "StatefulSet/payroll", "node": "rackseven"},
        redact=True,
        redact_key="opensesame",
        redact_map=home / "whoswho.json",
    )
    assert words(index).count("The notebook") == 1
    assert "past its deadline" in words(index.with_name("stuck-terminating.html"))
    assert "payroll" in (home / "whoswho.json").read_text()
    secrets = ["acmecorp", "payroll", "treasury", "rackseven", "postmortem", "yardstick", "inhouse", "opensesame"]
    for path in index.parent.iterdir():
        if zipfile.is_zipfile(path):
            capture = pk.load(path)
            content = repr(capture.sources) + "".join(table.write_json() for table in capture.tables.values())
        else:
            content = path.read_text(encoding="utf-8")
        leaks = [
            word for word in (*secrets, "whoswho", str(tmp_path), str(Path(pk.__file__).parent)) if word in content
        ]
        assert not leaks, path.name


def test_a_single_file_from_a_capture_replaces_an_earlier_report(tmp_path):
    claim_folder(tmp_path, ["index.html", "churn.html"])
    (tmp_path / "churn.html").write_text("an earlier page")
    (tmp_path / "notes.txt").write_text("mine")
    index = pk.report(pk.load("example:stale-status"), out=tmp_path, single_file=True)
    assert names(tmp_path) == ["index.html", "notes.txt"]
    page = index.read_text(encoding="utf-8")
    assert all(f'href="#{name}"' in page and f'id="{name}"' in page for name in ("triage", "stale-status"))
    assert page.count("<script>") == 2
    assert "yet its container fetch is reported running" in words(index)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"notebooks": ["chrun"]}, "unknown notebook 'chrun'. Valid ones: .*churn"),
        ({"notebooks": ["absent.ipynb"]}, "absent.ipynb: cannot be read"),
        (
            {"parameters": {"wrkload": "x"}},
            "unknown parameter 'wrkload'. Valid ones: control, node, reproduce, workload",
        ),
        ({"parameters": {"namespace": "x"}}, "Give it as --namespace"),
        ({"parameters": {"reproduce": "maybe"}}, "'maybe' is not true or false"),
        ({"parameters": {"workload": "x"}}, "unknown workload 'x'"),
        ({"parameters": {"control": "absent.json"}}, "absent.json"),
        ({"checks": ["chrun"]}, "unknown check 'chrun'"),
        ({"namespace": "x"}, "unknown namespace 'x'"),
        ({"plugins": [len]}, "is not a name or a path"),
    ],
)
def test_a_wrong_call_writes_nothing(tmp_path, options, message):
    with pytest.raises(pk.PodlifeError, match=message):
        pk.report("example:churn", out=tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_a_file_of_someone_elses_is_never_replaced(podlife, tmp_path):
    (tmp_path / "triage.ipynb").write_text("my work")
    done = podlife("report", "example:churn", "--out", ".")
    assert (done.returncode, done.stdout) == (2, "")
    assert "triage.ipynb: exists and is not podlife's to replace" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["triage.ipynb"]


def test_a_notebook_that_was_edited_in_a_report_is_neither_replaced_nor_removed(tmp_path):
    def write(*names):
        with replacing(tmp_path, names, []) as draft:
            for name in names:
                (draft.path / name).write_text(f"{name} among {len(names)}")

    write("triage.ipynb", "churn.ipynb")
    write("triage.ipynb", "churn.ipynb", "latency.ipynb")
    (tmp_path / "churn.ipynb").write_text("my work")
    with pytest.raises(pk.PodlifeError, match=r"churn\.ipynb: was edited after podlife wrote it"):
        write("triage.ipynb", "churn.ipynb")
    write("triage.ipynb")
    kept = {path.name: path.read_text() for path in tmp_path.glob("*.ipynb")}
    assert kept == {"triage.ipynb": "triage.ipynb among 1", "churn.ipynb": "my work"}


def test_a_ledger_cannot_remove_files_outside_its_folder(tmp_path):
    (tmp_path / "precious").write_text("")
    folder = claim_folder(tmp_path / "out", ["index.html"])
    (folder / ".podlife-files").write_text("../precious\n")
    claim_folder(folder, ["index.html"])
    assert (tmp_path / "precious").exists()


def test_a_kernel_that_dies_gives_a_page_and_an_error(tmp_path):
    notebook = own_notebook(tmp_path / "fatal.ipynb", "", "import os\nos._exit(1)")
    page = claim_folder(tmp_path / "out", ["page.html", "fatal.ipynb"]) / "page.html"
    with pytest.raises(pk.PodlifeError, match="the notebook fatal failed: DeadKernelError"):
        run_notebook(notebook, {}, page)
    assert "This notebook stopped early." in words(page)


def test_notebooks_are_copied_out_and_a_changed_one_is_kept(podlife, tmp_path):
    assert podlife("notebooks", "work").stdout.count(": copied") == len(shipped_notebooks())
    (tmp_path / "work" / "churn.ipynb").write_text("my work")
    (tmp_path / "work" / "triage.ipynb").unlink()
    done = podlife("notebooks", "work")
    assert "churn.ipynb: left alone" in done.stdout
    assert (tmp_path / "work" / "churn.ipynb").read_text() == "my work"
    assert json.loads((tmp_path / "work" / "triage.ipynb").read_text(encoding="utf-8"))["nbformat"] == 4


def test_a_report_spares_an_experiments_table(tmp_path):
    (tmp_path / "runs.csv").write_text("scenario\nchurn\n")
    (tmp_path / ".podlife-files").write_text("runs.csv\n")
    with pytest.raises(pk.PodlifeError, match=r"holds the runs\.csv of an experiment"):
        pk.report("example:churn", out=tmp_path)
    assert (tmp_path / "runs.csv").read_text() == "scenario\nchurn\n"


def test_a_report_in_which_a_notebook_fails_leaves_the_earlier_one(tmp_path, monkeypatch):
    def dead_kernel(notebook, *arguments, **options):
        return Executed(notebook.name, nbformat.v4.new_notebook(), "the kernel died")

    (tmp_path / "index.html").write_text("earlier")
    (tmp_path / ".podlife-files").write_text("index.html\n")
    monkeypatch.setattr("podlife_kit.share.reports.execution.execute", dead_kernel)
    page = pk.report("example:churn", out=tmp_path)
    assert (tmp_path / "index.html").read_text() == "earlier"
    assert page.parent.name.startswith("unfinished-report-")
    assert "the kernel died" in page.read_text()
