"""Saved answers: the staged cluster's, and the same as other set-ups would have scraped it."""

import gzip
import json
import random
import re

import polars as pl
import pytest

import podlife_kit as pk
from tests.helpers.metrics import written
from tests.helpers.metrics.exporter import scraped
from tests.helpers.metrics.series import HISTORY, SAVED, answer, changed, found, lives, scrape, staged_series

OPENSHIFT_DROPS = (
    r"kube_.+_created|kube_pod_(restart_policy|completion_time|status_scheduled)"
    r"|kube_pod_(init_)?container_status_(running|terminated)"
)


def renamed(labels):
    target = {"namespace": "monitoring", "pod": "exporter-0", "container": "exporter"}
    return {f"exported_{key}" if key in target else key: value for key, value in labels.items()} | target


def without(pattern):
    return changed(lambda labels: None if re.fullmatch(pattern, labels["__name__"]) else labels)


def test_what_metrics_cannot_show_is_unknown(plain):
    result = pk.check(plain)
    for check in ("probe-kill", "quota-stall", "eviction", "rollout-availability"):
        assert result.verdicts[check] == "unknown", check
    assert result.rows("churn").filter(namespace="lawn")["holds"].to_list() == [None]
    # A probe kills pump, which then exits with 0.
    assert {one.subject: one.cause for one in result if one.check == "crash-loop"} == {
        "Deployment/pump": "unknown",
        "Deployment/grinder": "exit",
    }
    assert set(plain.lives["gone_how"]) == set(plain.lives["deletion_requested_how"]) == {"inferred", None}
    assert plain.counts["pod_objects"] == 25
    assert (plain.gaps, set(plain.coverage["resolution_s"])) == ([], {15.0})


@pytest.mark.parametrize(("cluster", "caught"), [("incidents", 14), ("failures", 11)])
def test_emulated_metrics_of_other_clusters_catch_or_doubt_what_a_watch_finds(saved, cluster, caught):
    watch = pk.load(HISTORY.parent / cluster / "watch")
    sampled = saved(scraped(watch))
    result, truth, seen = pk.check(sampled), found(watch), found(sampled)
    assert len(truth & seen) == caught
    assert {one[1:] for one in seen} <= {one[1:] for one in truth}
    for check, namespace, subject in truth - seen:
        assert result.rows(check).filter(namespace=namespace, subject=subject)["holds"].has_nulls(), (check, subject)


def test_renamed_labels_change_nothing(plain, saved):
    assert lives(saved(changed(renamed))) == lives(plain)


def test_answers_for_each_metric_and_each_span_join(plain, saved):
    early, late = changed(time=lambda t: scrape(t) <= 12 and t), changed(time=lambda t: scrape(t) >= 10 and t)
    parts = [[one for one in late if ("phase" in one["metric"]) == side] for side in (True, False)]
    assert lives(saved(*parts, early)) == lives(plain)


@pytest.mark.parametrize("label", ["instance", "prometheus_replica"])
def test_two_replicas_count_once_and_cover_for_each_other(plain, saved, label):
    first = changed(lambda labels: labels | {label: "a"}, lambda t: not 10 < scrape(t) < 20 and t)
    second = changed(lambda labels: labels | {label: "b"}, lambda t: t + 7)
    capture = saved(first + second)
    assert (capture.lives.height, capture.gaps, found(capture)) == (25, [], found(plain))
    assert capture.lives["restarts"].sum() == plain.lives["restarts"].sum() == 12
    assert capture.lives["gone"].count() == plain.lives["gone"].count() == 12


def test_late_scrapes_make_no_revisions(plain, saved):
    capture = saved(changed(time=lambda t: t + random.Random(t).uniform(0, 1.5)))
    assert (capture.pod_revisions.height, capture.gaps) == (plain.pod_revisions.height, [])


def test_an_exporter_that_restarts_leaves_a_gap_and_deletes_nothing(plain, saved):
    before = changed(time=lambda t: scrape(t) <= 10 and t)
    after = changed(lambda labels: labels | {"instance": "new"}, lambda t: scrape(t) >= 14 and t)
    capture = saved(before + after)
    assert [(scrape(gap.start.timestamp()), scrape(gap.end.timestamp())) for gap in capture.gaps] == [(10, 14)]
    assert set(capture.lives.drop_nulls("gone")["name"]) <= set(plain.lives.drop_nulls("gone")["name"])
    assert set(capture.lives.filter(pl.col("gone").is_null())["name"]) == set(
        plain.lives.filter(pl.col("gone").is_null())["name"]
    )


def test_a_shard_that_dies_leaves_a_gap_and_deletes_nothing(saved):
    shard = changed(
        lambda labels: labels.get("namespace") == "dock" and labels | {"instance": "shard"},
        lambda t: scrape(t) < 20 and t,
    )
    capture = saved(changed(lambda labels: labels.get("namespace") != "dock" and labels) + shard)
    assert capture.lives.filter(namespace="dock")["gone"].to_list() == [None, None]
    assert {gap.kind: scrape(gap.start.timestamp()) for gap in capture.gaps} == dict.fromkeys(
        ("Pod", "ReplicaSet", "Deployment"), 19
    )
    result = pk.check(capture)
    assert "clear" not in {result.verdicts[check] for check in ("unschedulable", "init-stuck", "start-blocked")}
    [stuck] = [one for one in result if one.check == "stuck-terminating"]
    assert 315 <= stuck.metrics["overdue_s"] <= 345  # the other shard's pods are known to the end


def test_the_metrics_that_openshift_keeps_are_enough(plain, saved):
    capture = saved(without(OPENSHIFT_DROPS))
    assert found(capture) == found(plain)
    assert set(capture.lives["created_how"]) == {"inferred"}


@pytest.mark.parametrize("recase", [str.lower, str.upper, str.swapcase])
def test_labels_in_any_case_change_nothing(plain, saved, recase):
    """Azure may even spell one series in two ways at two times."""
    early = changed(lambda labels: {recase(k): recase(v) for k, v in labels.items()}, lambda t: scrape(t) < 20 and t)
    late = changed(lambda labels: {k: v.lower() for k, v in labels.items()}, lambda t: scrape(t) >= 20 and t)
    capture = saved(early + late)
    assert (lives(capture), capture.gaps) == (lives(plain), [])
    assert capture.pod_revisions.height == plain.pod_revisions.height
    assert [(one.id, one.cause) for one in pk.check(capture)] == [(one.id, one.cause) for one in pk.check(plain)]


@pytest.mark.parametrize(("owner", "role"), [("TaskRun", "task"), ("Workflow", "task"), ("ReplicaSet", "service")])
def test_without_a_restart_policy_a_container_that_stays_ended_shows_a_task(saved, owner, role):
    capture = saved(written.node() + written.pod_between_steps("ci", owner))
    assert capture.lives["role"].to_list() == [role]
    assert bool(found(capture)) == (role == "service")


@pytest.mark.parametrize("has_times", [True, False])
@pytest.mark.parametrize(
    ("node", "causes", "verdict"),
    [
        (written.node(), ["gate"], "found"),
        (written.node(offset_s=7), ["gate"], "found"),
        (written.node(down=range(4, 8)), [], "unknown"),
        (written.node(down=range(4, 99)), [], "clear"),  # node-lost tells of it
        ([], [], "unknown"),
    ],
)
def test_an_unready_pod_of_ready_containers_waits_for_a_gate_unless_its_node_was_lost(
    saved, has_times, node, causes, verdict
):
    result = pk.check(saved(node + written.pod_behind_a_gate("shop", has_times)), "not-ready")
    assert ([one.cause for one in result], result.verdicts["not-ready"]) == (causes, verdict)


@pytest.mark.parametrize("offset", range(4))
def test_slow_scrapes_accuse_no_one_else(plain, saved, offset):
    capture = saved(changed(time=lambda t: scrape(t) % 8 == 2 * offset and t))
    assert {("stuck-terminating", "vault", "StatefulSet/store")} <= found(capture) <= found(plain)


@pytest.mark.parametrize(
    ("dropped", "check"),
    [
        ("kube_pod_deletion_timestamp", "stuck-terminating"),
        ("kube_pod_container_status_waiting_reason", "image-pull"),
        ("kube_pod_container_status_(restarts_total|waiting_reason)", "crash-loop"),
        ("kube_pod_container.*", "crash-loop"),
        ("kube_node_spec_unschedulable", "drain-blocked"),
        ("kube_job_(status_)?failed", "job-failed"),
        ("kube_node_status_condition|kube_node_spec_taint", "node-lost"),
    ],
)
def test_a_dropped_metric_clears_nothing(saved, dropped, check):
    assert pk.check(saved(without(dropped)), check).verdicts[check] != "clear"


def test_a_warning_is_a_gap_and_clears_nothing(saved):
    capture = saved(answer(staged_series(), warnings=["store 3 is down"]))
    assert [gap.reason for gap in capture.gaps] == ["the server warned: store 3 is down"]
    assert "clear" not in pk.check(capture).verdicts.values()


def test_an_answer_as_a_terminal_saved_it(plain, tmp_path):
    text = "$ curl -s localhost:9090/api/v1/query | jq .\n" + json.dumps(answer(without("kube_[^p].*")), indent=2)
    (tmp_path / "out.txt").write_text(text, "utf-16", newline="\r\n")
    assert lives(pk.load(tmp_path / "out.txt")) == lives(plain)


def test_one_instant_is_read_too(saved):
    last = changed(time=lambda t: scrape(t) == 34 and t)
    vector = [{"metric": one["metric"], "value": one["values"][0]} for one in last]
    capture = saved(answer(vector))
    assert capture.lives.height == 13
    assert ("image-pull", "forge", "Deployment/anvil") in found(capture)


def test_metrics_add_to_a_watch_only_what_came_after_it(plain):
    watch, both = pk.load(HISTORY / "watch"), pk.load(HISTORY / "watch", SAVED)
    assert (lives(both), found(both), both.gaps) == (lives(watch), found(watch), [])
    assert both.lives.filter(name="store-0")["last_seen"].item() == plain.clock.now > watch.clock.now
    assert (both.nodes.height, both.workloads.height) == (watch.nodes.height, watch.workloads.height)


def test_metrics_give_a_dump_its_past(plain, tmp_path):
    frames = re.split(r"(?m)^(?=\{)", gzip.decompress((HISTORY / "watch/pods.json.gz").read_bytes()).decode())[1:]
    latest = {frame["object"]["metadata"]["uid"]: frame for frame in map(json.loads, frames)}
    items = [frame["object"] for frame in latest.values() if frame["type"] != "DELETED"]
    (tmp_path / "pods.json").write_text(json.dumps({"kind": "List", "items": items}))
    both = pk.load(tmp_path / "pods.json", SAVED)
    assert (both.lives.height, both.lives["gone"].count(), found(both)) == (25, 12, found(plain))
    pump = both.container_revisions.filter(namespace="well")
    assert pump["restarts"].drop_nulls().is_sorted() and pump["restarts"].min() == 0
    assert pump["liveness_budget_s"][-1] == 15


def test_later_metrics_keep_what_only_an_object_tells(tmp_path):
    spec = {"replicas": 1, "updateStrategy": {"type": "OnDelete"}}
    metadata = {"name": "store", "namespace": "vault", "uid": "u", "resourceVersion": "1"}
    store = {"kind": "StatefulSet", "metadata": metadata, "spec": spec, "status": {"replicas": 1, "readyReplicas": 1}}
    lines = [{"podlifeRecording": 1}, {"type": "ADDED", "seen": "2026-12-25T16:13:00Z", "object": store}]
    (tmp_path / "early.jsonl").write_text("\n".join(map(json.dumps, lines)))
    latest = pk.load(tmp_path / "early.jsonl", SAVED).workloads.filter(name="store")
    assert latest.select("uid", "ready", "strategy").rows() == [("u", 0, "OnDelete")]


def test_saved_and_redacted_captures_give_the_same_verdicts(plain, tmp_path):
    opened = pk.load(pk.save(pk.redact(plain), tmp_path / "one.podlife"))
    assert pk.check(opened).verdicts == pk.check(plain).verdicts


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: {"status": "error", "errorType": "timeout", "error": "too slow"}, "Prometheus gave: too slow"),
        (lambda: answer([]), "no samples of kube_pod_status_phase"),
        (lambda: answer([{"metric": {}, "values": [[1, "one"]]}]), "is not one whole answer"),
    ],
)
def test_an_unusable_answer_is_named(saved, content, message):
    with pytest.raises(pk.PodlifeError, match=rf"0\.json: .*{message}"):
        saved(content())
