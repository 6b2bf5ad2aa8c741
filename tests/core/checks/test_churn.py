import pytest

from tests.helpers.asking import only, severities, verdict
from tests.helpers.builders import event, pod, short_life, workload

SUFFIXES = ["b4wzn", "h9cxl", "m2vds", "q8jfp", "z5ngt"]


def lives(stem, starts, lifetime=20):
    return [
        one
        for suffix, start in zip(SUFFIXES, starts, strict=False)
        for one in short_life(f"{stem}-{suffix}", start, lifetime)
    ]


def rollouts():
    hashes = ["6c7d94b5f8", "8b4f67c9d", "5d9b7c4f66"]
    return [one for round_, name in enumerate(hashes) for one in short_life(f"web-{name}-k2wzn", 30 * round_, 30)]


def test_three_short_lives_are_churn_from_events_alone(load):
    finding = only(load(*lives("index", [0, 100, 300])), "churn")
    assert (finding.severity, finding.subject, finding.how) == ("warning", "index", "inferred")
    assert [finding.metrics[name] for name in ("short_lived_pods", "median_lifetime_s", "median_gap_s")] == [3, 20, 150]


def test_two_pods_or_longer_lives_are_not(load):
    two, longer = load(*lives("index", [0, 100])), load(*lives("index", [0, 200, 400], lifetime=121))
    assert [verdict(two, "churn"), verdict(longer, "churn")] == ["unknown", "clear"]
    assert [verdict(two, "churn", min_pods=2), verdict(longer, "churn", max_lifetime_s=121)] == ["found", "found"]


def test_churn_by_an_unknown_hand_does_not_pass_for_settled(load):
    assert verdict(load(*lives("index", [0, 600, 1200]), now=2400), "churn") == "found"


def test_one_scale_down_is_not_churn(load):
    assert severities(load(*lives("web-6c7d94b5f8", [0, 0, 1, 1, 1])), "churn") == []


def test_overlapping_lives_are_churn_when_they_keep_coming(load):
    assert severities(load(*lives("web-6c7d94b5f8", [0, 20, 40, 60, 80], lifetime=60)), "churn") == ["warning"]


def test_jobs_are_meant_to_be_brief(load):
    events = [one for run in range(4) for one in short_life(f"sweep-2893410{run}-h7wqz", 60 * run, 5)]
    assert verdict(load(*events), "churn") == "clear"


def test_quick_rollouts_warn_while_they_last_and_not_once_settled(load):
    assert (only(load(*rollouts(), now=100), "churn").cause, severities(load(*rollouts(), now=100), "churn")) == (
        "rollouts",
        ["warning"],
    )
    assert severities(load(*rollouts(), now=3600), "churn") == ["info"]


def test_rejections_are_churn(load):
    pods = [pod(f"web-{suffix}", owner="ReplicaSet/web", phase="Failed", reason="OutOfcpu") for suffix in SUFFIXES]
    finding = only(load(*pods, now=9000), "churn")
    assert (finding.cause, finding.metrics["short_lived_pods"]) == ("rejected", 5)
    assert [severities(load(*pods, now=now), "churn") for now in (9000, 90_000)] == [["warning"], ["info"]]


def test_probe_kills_are_told_from_deletions(load):
    kill = "Container app failed startup probe, will be restarted"
    kills = [event(f"index-{suffix}", "Killing", 100 * n + 10, kill) for n, suffix in enumerate(SUFFIXES[:3])]
    finding = only(load(*lives("index", [0, 100, 200]), *kills), "churn")
    assert (finding.cause, finding.metrics["probe_kills"]) == ("probe", 3)


def test_a_poll_interval_is_named_only_where_it_matches(load):
    def cause(interval):
        catalog = workload("CatalogSource/index", updateStrategy={"registryPoll": {"interval": interval}})
        return only(load(catalog, *lives("index", [0, 640, 1290])), "churn").cause

    assert [cause("10m0s"), cause("240m")] == ["catalog-poll", "deleted"]


def test_an_aggregated_count_shows_churn_but_an_autoscaler_does_not(load):
    def scaled(message):
        return verdict(load(event("Deployment/web", "ScalingReplicaSet", 0, message, last=36000, count=300)), "churn")

    assert scaled("Scaled down replica set web-59d8f7b6c4 to 0") == "found"
    assert scaled("Scaled down replica set web-59d8f7b6c4 to 4 from 5") != "found"


def test_a_member_that_is_made_again_and_again(load):
    def made(count, last):
        return load(
            event("StatefulSet/db", "SuccessfulCreate", 0, "create Pod db-0 in StatefulSet db", last=last, count=count)
        )

    assert only(made(121, 1200), "churn").metrics.items() >= {"short_lived_pods": 120, "mean_gap_s": 10}.items()
    assert [verdict(made(3, 20), "churn"), verdict(made(5, 3000), "churn")] == ["unknown", "clear"]


def test_pods_alone_cannot_tell(load):
    assert verdict(load(pod("web")), "churn") == "unknown"


@pytest.mark.parametrize("message", ["Pod was rejected: the node has no such feature", "Pod needs such a feature"])
def test_a_rejection_is_known_by_its_message_whatever_its_reason(load, message):
    refused = {
        "owner": "ReplicaSet/press-84f6c7d9b5",
        "phase": "Failed",
        "reason": "NextYearsReason",
        "message": message,
    }
    capture = load(
        *(pod(f"press-84f6c7d9b5-b5n7{end}", created=10 * n, **refused) for n, end in enumerate("bcdf")), now=60
    )
    finding = only(capture, "churn")
    assert (finding.cause, finding.metrics["short_lived_pods"]) == ("rejected", 4)
    assert "(NextYearsReason)" in finding.summary


def test_a_member_whose_creations_bear_one_time_has_no_pace(load):
    creations = event("StatefulSet/db", "SuccessfulCreate", 0, "create Pod db-0 in StatefulSet db", count=9)
    assert only(load(creations), "churn").summary == "db-0 was created 9 times."
