import pytest

import podlife_kit as pk
from tests.helpers.asking import only, verdict
from tests.helpers.builders import condition, event, frame, pod, quota, short_life, workload

CHECK, OWNER = "quota-stall", "ReplicaSet/web-6c7d94b5f8"
FULL = (
    'Error creating: pods "web-x" is forbidden: exceeded quota: cap, requested: pods=1, used: pods=2, limited: pods=2'
)
WANTING = workload(OWNER, owner="Deployment/web", replicas=1, status={"replicas": 0})


def refusal(first=0, last=60, message=FULL, about=OWNER, reason="FailedCreate"):
    return event(about, reason, first, message, last=last, count=9)


def judged(capture):
    finding = only(capture, CHECK)
    return finding.severity, finding.cause, finding.metrics["idle_s"]


@pytest.mark.parametrize(("retried", "expected"), [(129, ("info", "retried", 29)), (170, ("warning", "back-off", 70))])
def test_a_late_retry_is_back_off(load, retried, expected):
    objects = [quota(2, 2, written=0), refusal(), quota(1, 2, written=100), pod("web-x", owner=OWNER, created=retried)]
    capture = load(*(frame("MODIFIED", one) for one in objects))
    assert judged(capture) == expected
    assert only(capture, CHECK).metrics["blocked_s"] == retried


@pytest.mark.parametrize(
    ("now", "expected"), [(300, ("warning", "not-retried-yet", 200)), (1100, ("error", "never-retried", 1000))]
)
def test_never_retried_needs_more_than_the_longest_back_off(load, now, expected):
    assert judged(load(refusal(), quota(1, 2, written=100), WANTING, now=now)) == expected


def test_a_full_quota_is_info(load):
    assert judged(load(refusal(), quota(2, 2), WANTING, now=500)) == ("info", "still-full", 0)


def test_room_that_another_pod_took_counts_only_while_it_stood(load):
    usage = [quota(2, 2, written=0), quota(1, 2, written=100), quota(2, 2, written=110)]
    capture = load(*(frame("MODIFIED", one) for one in (*usage, refusal(), WANTING)), now=500)
    assert judged(capture) == ("info", "still-full", 10)


@pytest.mark.parametrize(("idle_s", "stall"), [(30, "found"), (1000, "clear")])
def test_a_quota_that_is_full_again_is_a_denial_however_long_its_room_may_stand(load, idle_s, stall):
    usage = [quota(2, 2, written=0), quota(1, 2, written=100), quota(2, 2, written=200)]
    capture = load(*(frame("MODIFIED", one) for one in (*usage, refusal(), WANTING)), now=500)
    verdicts = pk.check(capture, settings={"quota-stall.idle_s": idle_s}).verdicts
    assert (verdicts["create-denied"], verdicts[CHECK]) == ("found", stall)


def test_room_of_unknown_age_has_no_figure(load):
    assert judged(load(refusal(), quota(0, 2), WANTING, now=500)) == ("warning", "not-retried-yet", None)


def test_room_must_fit_the_request(load):
    message = FULL.replace("pods=", "requests.cpu=")

    def with_used(used):
        room = quota(used, "2", written=100, resource="requests.cpu")
        return verdict(load(refusal(message=message), room, WANTING, now=500), CHECK)

    assert [with_used("1500m"), with_used("1000m")] == ["clear", "found"]


def test_holders_are_counted_where_no_quota_object_was_saved(load):
    holders = [*short_life("filler-b4wzn", -50, 150), pod("keeper", created=-50)]
    finding = only(load(*holders, refusal(), pod("web-x", owner=OWNER, created=200)), CHECK)
    assert (finding.metrics["idle_s"], finding.how) == (70, "inferred")
    assert sorted(finding.pods) == ["filler-b4wzn", "keeper"]


def test_a_workload_that_no_longer_wants_a_pod_is_not_stalled(load):
    scaled_down = workload(OWNER, replicas=0, status={"replicas": 0})
    assert judged(load(refusal(), quota(0, 2, written=100), scaled_down, now=500))[:2] == ("info", "withdrawn")


def test_must_specify_is_info(load):
    message = 'pods "x" is forbidden: failed quota: cap: must specify limits.cpu'
    assert judged(load(refusal(message=message), quota(0, 2), WANTING, now=500))[:2] == ("info", "must-specify")


def test_giving_up_is_an_error_without_room(load):
    stop = refusal(60, 60, f"Stop retrying: {FULL}", "DeploymentConfig/web", "FailedRetry")
    assert judged(load(stop, now=100)) == ("error", "gave-up", None)


def test_a_condition_stands_in_for_expired_events(load):
    failure = condition("ReplicaFailure", True, 0, reason="FailedCreate", message=FULL)
    stalled = workload(OWNER, replicas=1, status={"conditions": [failure]})
    assert judged(load(stalled, quota(1, 2, written=100), now=9000)) == ("error", "never-retried", 8900)


def test_a_pending_build_without_a_pod_needs_no_event(load):
    build = workload("Build/app-2", created=0, status={"phase": "Pending"})
    assert judged(load(build, pod("web"), quota(1, 3), now=180))[:2] == ("error", "never-retried")


def test_other_refusals_are_not_about_pods(load):
    claim = 'persistentvolumeclaims "d" is forbidden: exceeded quota: cap, requested: requests.storage=1Gi'
    assert verdict(load(refusal(message=claim), WANTING, now=500), CHECK) != "found"


def test_without_events_or_usage_it_is_unknown(load):
    assert [verdict(load(pod("web")), CHECK), verdict(load(refusal(), WANTING, now=500), CHECK)] == ["unknown"] * 2
