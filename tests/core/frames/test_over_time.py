"""The public frames of what changed over time, and what a notebook takes as its source."""

import polars as pl
import pytest

import podlife_kit as pk
from tests.helpers import builders as b

TICKET = "Hello,\nthis is stuck:\nNAME    READY   STATUS    RESTARTS   AGE\nweb-0   1/1     Running   0          5m\n"


def test_availability_counts_a_watched_rollout_in_four_ways():
    counts = pk.availability(pk.load("example:rollout-availability-bug"))
    under = counts.filter(pl.col("available") < pl.col("floor"), pl.col("terminating") > 0)
    assert (under["end"] - under["start"]).sum().total_seconds() == 16
    assert (under["available"].min(), under["naive"].min(), counts["active"].max()) == (0, 4, 5)
    assert counts.select("available", "naive", "active", "terminating").row(-1) == (4, 4, 4, 0)


def test_a_quotas_use_holders_and_refusals():
    capture = pk.load("example:quota-stall-bug")
    assert pk.quota_use(capture).filter(resource="pods")["used"].tail(2).to_list() == [1, 2]
    assert pk.quota_holders(capture)["held_to"].null_count() == 2
    assert pk.quota_refusals(capture).filter(subject="Deployment/frontend")["count"].sum() == 15


def test_restarts_are_numbered_once_each():
    capture = pk.load("example:failures")
    crashes = pk.restarts(capture).filter(subject="Deployment/crasher")
    assert crashes["number"].to_list() == list(range(1, crashes.height + 1))
    assert crashes["exit_code"].unique().to_list() == [3]


def test_readiness_changes_leave_out_starting_and_finishing():
    changes = pk.readiness_changes(pk.load("example:incidents")).filter(~pl.col("ready"), ~pl.col("deleting"))
    assert changes.filter(namespace="birch").height == 26
    assert changes.filter(pl.col("subject").str.starts_with("CronJob") | (pl.col("namespace") == "alder")).is_empty()


def test_a_pod_that_ran_before_its_object_was_made_is_not_pending(load):
    pod = b.pod("static", ready=200)
    pod["metadata"]["creationTimestamp"] = b.at(100)
    assert "Pending" not in load(pod, now=300).spans["state"]


def test_a_source_may_be_pasted_text_or_a_capture():
    assert pk.load(TICKET).pods["name"].to_list() == ["web-0"]
    capture = pk.load("example:failures")
    assert pk.load(capture, namespace="ledger").lives["namespace"].unique().to_list() == ["ledger"]
    with pytest.raises(pk.PodlifeError, match="a Capture opens on its own"):
        pk.load([capture, "example:churn"])


@pytest.mark.parametrize("count", [1, 2, 50])
def test_a_quotas_resources_come_in_order_of_name(load, count):
    amounts = {"cpu": "2", "memory": "1Gi", "pods": "3", "secrets": "9", "services": "4"}
    status = {"status": {"hard": dict(reversed(amounts.items())), "used": amounts}}
    capture = load(*(b.quota(0, 0, name=f"cap-{number}") | status for number in range(count)))
    assert pk.quota_use(capture)["resource"].to_list() == list(amounts) * count
