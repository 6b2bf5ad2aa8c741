"""Getting text into a notebook, and what is left when a source fails to load."""

import json
import subprocess
import sys

import nbformat
import pytest

import podlife_kit as pk
from podlife_kit.core.render.views.html import CHART_TYPE
from podlife_kit.notebook import unread
from podlife_kit.share.reports.library import find_notebook
from tests.helpers import builders as b
from tests.helpers.notebooks import run_here

MESSAGE = 'Failed to pull image "web:1" from C:\\Users\\new: """denied"""'


def test_the_cell_to_paste_into_changes_nothing(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    dump = json.dumps(b.listing(b.event("web-0", "Failed", 5, MESSAGE)), indent=4)
    run_here("0-start-here", {"kubectl get pods\n": f"kubectl get ev -o json\n{dump}\nPS C:\\> kubectl get pods\n"})
    capture = pk.load("paste.txt")
    assert (capture.events["message"].to_list(), capture.pods["name"].to_list()) == ([MESSAGE], ["web-0"])


@pytest.mark.parametrize(
    "line", ["web-0 0/1 Error 3 5m", "\nweb-0   0/1   Error   3   5m\n", json.dumps(b.pod("web-0"))]
)
def test_one_line_is_a_paste(line):
    assert pk.load(line).pods["name"].to_list() == ["web-0"]


@pytest.mark.parametrize("path", ["my dump", "dumps of the 3rd of May/pods.json", "/srv/dumps of the 3rd of May"])
def test_a_missing_path_with_spaces_is_still_a_path(path):
    with pytest.raises(pk.PodlifeError, match="no such file or folder"):
        pk.load(path)


@pytest.mark.parametrize("name", ["atlas", "sweep", "hunt"])
def test_a_table_of_runs_that_fails_to_load_leaves_none(name):
    load = nbformat.read(find_notebook(name).path, 4).cells[2].source
    names = {"source": "example:nope", "across": None, "study": "the one before"}
    with pytest.raises(pk.PodlifeError, match="nope"):
        exec(load, names)
    assert names["study"] is unread


IN_A_NEW_KERNEL = r"""
import json, sys
from IPython.core.interactiveshell import InteractiveShell

shell = InteractiveShell.instance()
shell.run_cell("import podlife_kit as pk")
seen = {"heavy": sorted({"altair", "polars"} & set(sys.modules))}

shell.display_formatter.active_types = shell.display_formatter.format_types
shell.run_cell("import altair as alt, polars as pl")
shell.run_cell("chart = alt.Chart(pl.DataFrame({'a': [1]})).mark_bar().encode(x='a')")
seen["plain"] = sorted(shell.display_formatter.format(shell.user_ns["chart"])[0])
shell.run_cell("alt.renderers.enable('html');")
seen["chosen"] = sorted(shell.display_formatter.format(shell.user_ns["chart"])[0])

shell.run_cell("import podlife_kit.notebook; source = 'example:churn'")
shell.run_cell(r'source = "PS C:\Users\me> kubectl get pods"')
seen["load"] = str(shell.run_cell("pk.load(source)").error_in_exec)
print(json.dumps(seen))
"""


def test_a_new_kernel_draws_plain_charts_offline_and_forgets_a_source_that_could_not_be_set():
    printed = subprocess.run([sys.executable, "-c", IN_A_NEW_KERNEL], capture_output=True, text=True, check=True).stdout
    seen = json.loads(printed.splitlines()[-1])
    assert seen["heavy"] == []
    assert seen["plain"] == [CHART_TYPE, "image/png", "text/plain"]
    assert seen["chosen"] == ["text/html", "text/plain"]
    assert seen["load"].startswith("nothing is loaded")
