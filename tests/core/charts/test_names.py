"""Names on charts, and the names that narrow them."""

from pathlib import Path

import polars as pl
import pytest

import podlife_kit as pk
from podlife_kit.core.charts.theme import shortened
from tests.helpers.notebooks import title_of


def labels(*names):
    return pl.DataFrame({"name": names}).select(shortened(pl.col("name"), 40)).to_series().to_list()


def test_a_shortened_name_says_what_the_pod_is_and_which():
    pods = ("kube-apiserver", "kube-apiserver-guard", "openshift-kube-scheduler-guard")
    assert labels(*(f"{pod}-ip-10-0-143-12.us-east-2.compute.internal" for pod in pods)) == [
        "kube-apiserver-ip-10-0-143-12…",
        "kube-apiserver-guard-ip-10-0-143-12…",
        "openshift-kube-scheduler-guard-i…143-12…",
    ]


def test_two_names_never_get_one_label():
    names = [f"{'a' * before}{mark}{'b' * (70 - before)}" for before in range(0, 70, 5) for mark in "xy"]
    assert len(set(labels(*names))) == len(names)


@pytest.mark.parametrize("workload", ["billing", "ginkgo/Deployment/billing"])
def test_a_workload_without_pods_can_be_asked_for(workload):
    capture = pk.load(Path(__file__).parents[2] / "clusters/incidents/snapshot")
    assert title_of(pk.timeline(capture, workload=workload).spec()) == f"The data has no pod of {workload}"
    with pytest.raises(pk.PodlifeError, match="unknown workload"):
        pk.timeline(capture, workload=workload, namespace="alder")
