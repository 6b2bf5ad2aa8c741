import polars as pl
import pytest

import podlife_kit as pk
from tests.helpers.builders import condition, event, frame, node, pod, running, status


def stages(latency):
    return {
        stage: (seconds, censored) for stage, seconds, censored in latency.select("stage", "seconds", "censored").rows()
    }


def test_start_up_stages_add_up(load):
    web = pod("web", ready=40, containers=[status(running(30), ready=True)])
    web["status"]["conditions"][0] = condition("PodScheduled", True, 3)
    pulls = event("web", "Pulling", 5, container="app"), event("web", "Pulled", 25, container="app")
    expected = {"scheduling": 3, "sandbox": 2, "pull": 20, "init": 5, "readiness": 10, "total": 40}
    assert stages(pk.startup_latency(load(web, *pulls))) == {name: (time, False) for name, time in expected.items()}


def test_unfinished_pods_are_censored_not_dropped(load):
    capture = load(pod("big", node=None, phase="Pending"), now=500)
    assert stages(pk.startup_latency(capture)) == {"scheduling": (500, True), "total": (500, True)}


def test_a_late_change_of_readiness_in_a_snapshot_is_not_a_start_up(load):
    assert "readiness" not in stages(pk.startup_latency(load(pod("web", ready=5000))))


def test_shutdown(load):
    gone, stuck = pod("a", deleted=100), pod("b", deleted=100)
    capture = load(frame("DELETED", gone, 107), frame("MODIFIED", stuck, 100), now=400)
    totals = pk.shutdown_latency(capture).filter(stage="total")
    assert totals.select("name", "seconds", "censored").rows() == [("a", 7, False), ("b", 300, True)]


def test_percentiles_allow_for_censoring():
    # Survival falls to 4/5 at 1, to 8/15 at 3 and to 4/15 at 4, and no further.
    latency = pl.DataFrame(
        {"stage": "total", "node": "a", "seconds": [1.0, 2, 3, 4, 9], "censored": [False, True, False, False, True]}
    )
    assert pk.percentiles(latency, "node").rows() == [("a", "total", 5, 2, 4, None, None, 9)]


def test_percentiles_without_censoring_are_the_usual_ones():
    latency = pl.DataFrame({"stage": "total", "seconds": [float(n) for n in range(1, 101)], "censored": False})
    assert pk.percentiles(latency).select("p50", "p95", "p99").row(0) == (50, 95, 99)


def test_repeated_events_are_summed_by_workload(load):
    events = [event(f"web-6c7d94b5f8-{suffix}", "BackOff", 0, count=20) for suffix in ("k2wzn", "hm5vd")]
    top = pk.repeated_events(load(*events, event("db-0", "Unhealthy", 0, count=30)))
    assert top.select("subject", "count", "objects").rows() == [("Deployment/web", 40, 2), ("db", 30, 1)]


def test_a_story_is_told_in_order(load):
    lost = pod(
        "db-0", owner="StatefulSet/db", unready=100, deleted=400, conditions=[condition("ContainersReady", True, 5)]
    )
    story = pk.explain(
        load(lost, node("node-a", lost=100), event("db-0", "NodeNotReady", 101, "Node is not ready"), now=900), "db-0"
    )
    assert story.steps["what"].to_list() == [
        *("Created", "Scheduled to node-a", "Main containers started", "app running", "Ready"),
        *("node-a became unreachable", "No longer Ready", "NodeNotReady: Node is not ready"),
        *("Deletion requested", "Deletion deadline passed", "Last seen: Terminating"),
    ]
    assert [finding.check for finding in story.findings] == ["node-lost", "stuck-terminating"]


def test_a_wrong_or_ambiguous_name_lists_candidates(load):
    capture = load(pod("web-1"), pod("web-1", namespace="lab", uid="other"))
    with pytest.raises(pk.PodlifeError, match="Similar: web-1"):
        pk.explain(capture, "web")
    with pytest.raises(pk.PodlifeError, match="lab/web-1, shop/web-1"):
        pk.explain(capture, "web-1")
    assert pk.explain(capture, "lab/web-1").title == "lab/web-1, on node-a"
