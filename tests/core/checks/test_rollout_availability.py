import pytest

from podlife_kit.core.checks.rollout_availability.floor import Spec, floor_at
from tests.helpers.asking import ask, only, severities, verdict
from tests.helpers.builders import at, event, frame, moment, pod, short_life, workload

CHECK = "rollout-availability"
OLD, NEW = "ReplicaSet/web-6c7d94b5f8", "ReplicaSet/web-5d9b7c4f66"


def deployment(replicas=4, type_="RollingUpdate", **rolling):
    return workload("Deployment/web", replicas=replicas, strategy={"type": type_, "rollingUpdate": rolling})


def watched(deletions, readies, *others):
    """Old pod n is deleted at deletions[n]; new pod n, made just before, is Ready at readies[n]."""
    revisions = list(others)
    for n, (deleted, ready) in enumerate(zip(deletions, readies, strict=True)):
        made = min(deleted, ready) - 1
        revisions += [pod(f"old-{n}", owner=OLD), pod(f"old-{n}", owner=OLD, deleted=deleted, grace=300)]
        revisions += [pod(f"new-{n}", owner=NEW, created=made, ready=after) for after in (None, ready - made)]
    return [frame("MODIFIED", one) for one in revisions]


def snapshot(new_ready):
    old = [pod(f"old-{n}", owner=OLD, deleted=100) for n in range(4)]
    return old + [pod(f"new-{n}", owner=NEW, created=90, ready=5 if n < new_ready else None) for n in range(4)]


def test_a_watch_measures_the_breach(load):
    finding = only(load(*watched([100, 102, 104, 106], [120, 122, 124, 126], deployment())), CHECK)
    assert (finding.severity, finding.cause, finding.how) == ("warning", "counts-terminating", "observed")
    assert [finding.metrics[name] for name in ("floor", "min_available", "below_floor_s", "max_terminating_ready")] == [
        3,
        0,
        22,
        4,
    ]


def test_a_rollout_that_holds_its_floor_is_info(load):
    assert severities(load(*watched([100, 110, 120, 130], [110, 120, 130, 140], deployment())), CHECK) == ["info"]


def test_a_snapshot_shows_a_breach_but_not_its_length(load):
    finding = only(load(*snapshot(2), now=110), CHECK)
    assert (finding.how, finding.metrics["min_available"], finding.metrics["below_floor_s"]) == ("assumed", 2, None)
    assert "assumed" in finding.summary


def test_the_floor_can_be_given(load):
    capture = load(*snapshot(3), now=110)
    assert [verdict(capture, CHECK), verdict(capture, CHECK, floor=4)] == ["unknown", "found"]


@pytest.mark.parametrize(
    "spec", [deployment(type_="Recreate"), deployment(maxUnavailable="100%"), deployment(replicas=1, maxUnavailable=1)]
)
def test_a_strategy_can_allow_it(load, spec):
    assert verdict(load(*watched([100, 102], [120, 122], spec)), CHECK) == "clear"


def test_on_delete_promises_no_floor_even_when_every_pod_goes(load):
    def member(name, revision, **times):
        one = pod(name, owner="DaemonSet/agent", labels={"controller-revision-hash": revision}, **times)
        return frame("MODIFIED", one)

    agent = workload("DaemonSet/agent", updateStrategy={"type": "OnDelete"}, status={"desiredNumberScheduled": 3})
    old = [member(f"old-{n}", "a", deleted=time) for time in (None, 100) for n in range(3)]
    new = [member(f"new-{n}", "b", created=101, ready=after) for after in (None, 119) for n in range(3)]
    capture = load(frame("ADDED", agent), *old, *new)

    result, note = ask(capture, CHECK), only(capture, CHECK)
    assert (result.verdicts[CHECK], note.severity, note.metrics["min_available"]) == ("unknown", "info", 0)
    assert "its strategy promises no floor" in result.rows(CHECK)["why"].item()
    breach = only(capture, CHECK, floor=1)
    assert (breach.severity, breach.metrics["below_floor_s"]) == ("warning", 120)


def test_pods_that_were_unready_anyway_are_not_the_rollouts_doing(load):
    old = [pod(f"old-{n}", owner=OLD, unready=50, deleted=100) for n in range(4)]
    assert severities(load(*old, pod("new-0", owner=NEW, created=99, ready=None), deployment(), now=110), CHECK) == []


def test_a_first_start_is_no_rollout(load):
    assert severities(load(pod("new-0", owner=NEW, ready=None), deployment(), now=110), CHECK) == []


def test_a_listing_that_events_have_overtaken_accuses_nobody(load):
    pods = [pod("old-0", owner=OLD, deleted=100), pod("new-0", owner=NEW, created=90, phase="Pending")]
    result = ask(load(*pods, event("new-0", "Started", 99), deployment(1), now=101), CHECK, floor=1)
    assert result.verdicts[CHECK] == "unknown"
    assert "listed before the old ones went" in result.reasons[CHECK]


def test_a_past_rollout_or_a_gap_is_unknown(load):
    past = load(*short_life("web-6c7d94b5f8-k2wzn", 0, 500), pod("new-0", owner=NEW, created=490))
    gap = {"type": "GAP", "kind": "Pod", "since": at(99), "seen": at(130), "reason": "410"}
    assert [verdict(past, CHECK), verdict(load(*watched([100, 102], [120, 122]), gap), CHECK)] == ["unknown"] * 2


@pytest.mark.parametrize(
    ("kind", "replicas", "unavailable", "surge", "floor"),
    [
        ("Deployment", 4, None, None, 3),
        ("Deployment", 3, "25%", "25%", 3),
        ("Deployment", 3, "25%", "0", 2),
        ("DaemonSet", 6, "10%", None, 5),
        ("StatefulSet", 3, None, None, 2),
    ],
)
def test_floors_round_as_their_controllers_do(kind, replicas, unavailable, surge, floor):
    spec = Spec(replicas=replicas, max_unavailable=unavailable, max_surge=surge)
    assert floor_at(moment(0), kind, [spec], 0).pods == floor
