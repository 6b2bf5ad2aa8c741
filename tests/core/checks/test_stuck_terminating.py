import pytest

from tests.helpers.asking import only, severities, verdict
from tests.helpers.builders import event, frame, node, pod, status, terminated, workload

CHECK = "stuck-terminating"


@pytest.mark.parametrize(("now", "expected"), [(120, "clear"), (189, "unknown"), (190, "found")])
def test_overdue_starts_60_s_after_the_deadline(load, now, expected):
    assert verdict(load(pod("web", deleted=100), node("node-a"), now=now), CHECK) == expected


def test_a_long_grace_period_is_not_stuck(load):
    assert verdict(load(pod("web", deleted=100, grace=3600), node("node-a"), now=2000), CHECK) == "clear"


def test_on_a_lost_node_it_is_stuck_at_once(load):
    capture = load(pod("db-0", owner="StatefulSet/db", unready=50, deleted=100), node("node-a", lost=50), now=101)
    finding = only(capture, CHECK)
    assert (finding.severity, finding.cause) == ("error", "node")
    assert [finding.metrics[name] for name in ("overdue_s", "unavailable_s", "replaced")] == [0, 51, False]


def test_a_replaced_pod_or_a_surplus_member_is_a_warning(load):
    old, new = (
        pod(name, owner="ReplicaSet/web", **times) for name, times in (("a", {"deleted": 100}), ("b", {"created": 100}))
    )
    finding = only(load(old, new, now=500), CHECK)
    assert (finding.severity, finding.cause, finding.metrics["replaced"]) == ("warning", "kubelet", True)
    surplus = pod("db-2", owner="StatefulSet/db", deleted=100), workload("StatefulSet/db", replicas=2)
    assert severities(load(*surplus, now=500), CHECK) == ["warning"]


def test_a_finalizer_is_named(load):
    held = {"deleted": 100, "finalizers": ["example.com/hold"]}
    assert only(load(pod("web", **held), now=500), CHECK).cause == "kubelet"  # it still runs, so that holds nothing yet
    finding = only(load(pod("web", phase="Succeeded", containers=[status(terminated(1, 101))], **held), now=500), CHECK)
    assert finding.cause == "finalizer"
    assert "example.com/hold" in finding.summary


@pytest.mark.parametrize(("gone", "expected"), [(105, []), (160, ["info"]), (400, ["warning"])])
def test_a_pod_that_is_gone_is_judged_by_how_late(load, gone, expected):
    deleting = pod("web", deleted=100)
    assert severities(load(frame("ADDED", deleting, 100), frame("DELETED", deleting, gone)), CHECK) == expected


def test_without_pods_or_a_time_of_capture_it_is_unknown(load):
    assert verdict(load(event("web", "Killing", 0)), CHECK) == "unknown"
    assert verdict(load(pod("web", deleted=100)), CHECK) == "unknown"


def test_names_in_suggested_commands_are_quoted(load):
    finding = only(
        load(
            pod("x;reboot", deleted=0, phase="Failed", containers=[status(terminated(0, 1))], finalizers=["a/b"]),
            now=500,
        ),
        CHECK,
    )
    assert "pod 'x;reboot'" in " ".join(finding.next_steps)
