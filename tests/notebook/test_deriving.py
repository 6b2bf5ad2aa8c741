"""A reader takes a notebook further: edits its values, groups its charts, and compares it with the check."""

import polars as pl
import pytest

import podlife_kit as pk
from podlife_kit.notebook import Study, deriving, first_row
from tests.helpers import builders as b
from tests.helpers import cases
from tests.helpers.notebooks import rows_with, run_here

PODS = pl.DataFrame(
    [("shop", "Deployment/web", "a", "n1"), ("bank", "Deployment/web", "b", None), ("bank", "Pod/db", "c", "n1")],
    ["namespace", "subject", "uid", "node"],
    orient="row",
)


def test_namesakes_in_two_namespaces_stay_apart_whatever_they_are_grouped_by():
    def groups(by):
        return deriving.grouped(PODS.drop("node"), by, PODS)["group"].to_list()

    assert groups("subject") == groups(None) == ["shop/Deployment/web", "bank/Deployment/web", "Pod/db"]
    by_node = ["shop/Deployment/web (n1)", "bank/Deployment/web (no node)", "Pod/db (n1)"]
    assert groups("node") == groups(["subject", "node"]) == by_node
    assert deriving.grouped(PODS.drop("uid", "node"), "node", PODS)["group"][-1] == "Pod/db (any node)"
    with pytest.raises(pk.PodlifeError, match=r"unknown column to group by 'nod'\. Valid ones: namespace, node,"):
        groups("nod")


def test_a_disagreement_is_told_first_and_with_the_checks_reason():
    derived = PODS.select("namespace", "subject", holds=pl.Series([True, True, False]), idle_s=5)
    checked = derived.with_columns(
        holds=pl.Series([None, True, False]), why=pl.Series(["too young", None, None]), idle_s=6
    )
    both = deriving.compared(derived, checked)
    assert both.rows() == [
        ("shop", "Deployment/web", "found", "cannot tell: too young", 5, 6),
        ("bank", "Deployment/web", "found", "found", 5, 6),
    ]
    assert deriving.agreement(both, checked).startswith("This page and pk.check differ on 1 of 2 workloads.")


def test_a_title_that_names_a_missing_column_says_so():
    with pytest.raises(pk.PodlifeError, match="no column 'lived_s'"):
        first_row("{subject} lived {lived_s}")(PODS)


def test_the_rollout_by_node_and_under_another_floor():
    edits = {
        'by = "subject"': 'by = "node"',
        'floor = study.thresholds["floor"]': "floor = 4",
        "highest_floor = None": "highest_floor = 3",
    }
    run = run_here("rollout-availability", edits, source="example:rollout-availability-bug")
    assert run.variables["derived"]["below_floor_s"].to_list() == [20]
    assert run.variables["checked"]["below_floor_s"].to_list() == [20]
    assert run.titles[0].startswith("DeploymentConfig/kiosk: 20 s under a floor of 4,")
    assert run.titles[2].startswith("DeploymentConfig/kiosk (node-1) would have missed a floor of 3 for 16 s;")
    assert all(row["label"].startswith("node-1: kiosk-") for row in rows_with(run.charts[0], "label", "remark"))


def test_a_what_if_keeps_workloads_apart():
    run = run_here("quota-stall", {"paces_s = [10, 60]": "paces_s = [60]"}, source="example:quota-stall-bug")
    assert run.variables["outcomes"].select("group", "waited_s").rows() == [
        ("Build/example-1", 120),
        ("Deployment/frontend", 120),
        ("Build/example-1", 178),
        ("Deployment/frontend", 164),
    ]


def test_own_check_names_its_column_once():
    run = run_here("own-check", {'FIGURE = "start_s"': 'FIGURE = "p100_s"'})
    assert "went up to 23 s without becoming Ready." in run.texts[0]
    assert run.titles == ["12 of 48 pods would be over a limit of 10 s"]


@pytest.mark.parametrize("summary", ["{who} took {slow_s}.", "{who} was slow[, for {slow_s}]."])
def test_a_sentence_that_names_a_missing_column_is_an_error(summary, tmp_path):
    check = pk.Check(name="slow", rows=lambda capture: capture.lives.with_columns(holds=True), summary=summary)
    capture = pk.load(cases.write(tmp_path / "pods.json", b.pod("web-0")))
    with pytest.raises(pk.PodlifeError, match=r"check slow failed: .*no column 'slow_s'"):
        Study(capture, "slow", plugins=[check])


@pytest.mark.parametrize("release", ["1.29.7", "v1.29", "v1.29.4-eks-036c24b"])
def test_the_atlas_takes_a_release_as_people_write_it(release):
    run = run_here("atlas", release=release)
    assert set(run.variables["upgrade"]["before"].drop_nulls()) == {"1.29.4"}
    link = '<a href="https://github.com/kubernetes/kubernetes/issues/95498">'
    assert any(link in output.get("text/html", "") for output in run.outputs)
