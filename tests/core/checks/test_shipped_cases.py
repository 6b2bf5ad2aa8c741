"""The figures of the five bug reports."""

import polars as pl
import pytest

import podlife_kit as pk
from podlife_kit.core.checks.catalog import BUGS
from tests.helpers.asking import only, verdict


def test_churn_has_the_reports_lives_and_gaps():
    capture = pk.load("example:churn")
    finding = only(capture, "churn")
    lives = capture.lives.filter(pl.col("name").is_in(finding.pods)).sort("created")
    assert lives["lifetime_s"].to_list() == [33, 32, 22, 22, 32]
    assert lives["created"].diff().dt.total_seconds().to_list() == [None, 618, 651, 791, 624]
    assert finding.metrics["short_lived_pods"] == 5
    assert finding.metrics["pod_seconds"] == 141
    assert finding.metrics["median_gap_s"] == 637.5
    assert (finding.metrics["probe_budget_s"], finding.metrics["failure_threshold"]) == (150, 15)
    assert (finding.cause, finding.metrics["poll_interval_s"]) == ("catalog-poll", 600)
    assert "while community-index-r7tkq stayed" in finding.summary


def test_the_stuck_pod_was_evicted_305_s_after_it_went_unready():
    finding = only(pk.load("example:stuck-terminating"), "stuck-terminating")
    assert (finding.severity, finding.cause) == ("error", "node")
    assert finding.metrics == {
        "overdue_s": 600,
        "unavailable_s": 935,
        "replaced": False,
        "stuck_pods": 1,
        "eviction_delay_s": 305,
        "toleration_s": 300,
    }


def test_the_build_waits_3_minutes_with_1_of_3_pods_in_use():
    finding = only(pk.load("example:quota-stall"), "quota-stall")
    assert (finding.severity, finding.cause, finding.subject) == ("error", "never-retried", "Build/menu-2")
    assert [finding.metrics[name] for name in ("used", "hard", "idle_s", "refusals")] == [1, 3, 180, 1]


def test_the_rollout_has_6_ready_by_the_naive_count_and_2_in_truth():
    metrics = only(pk.load("example:rollout-availability"), "rollout-availability").metrics
    assert [metrics[name] for name in ("naive_ready", "min_available", "floor", "max_terminating_ready")] == [
        6,
        2,
        3,
        4,
    ]
    assert metrics["below_floor_s"] is None


def test_the_init_container_runs_past_a_15_s_deadline():
    finding = only(pk.load("example:stale-status"), "stale-status")
    assert finding.metrics == {"containers": 1, "stale_s": 45, "active_deadline_s": 15}


@pytest.mark.parametrize("bug", BUGS)
def test_a_rebuilt_case_shows_its_own_bug_alone_and_says_that_it_is_rebuilt(bug):
    capture = pk.load(f"example:{bug}")
    verdicts = pk.check(capture, BUGS).verdicts
    assert [name for name in BUGS if verdicts[name] == "found"] == [bug]
    assert "not a real capture" in capture.origin["rebuilt"]


@pytest.mark.parametrize("bug", BUGS)
def test_recordings_show_the_bug_in_the_bug_arm_only(bug):
    assert [verdict(pk.load(f"example:{bug}-{arm}"), bug) for arm in ("bug", "control")] == ["found", "clear"]
