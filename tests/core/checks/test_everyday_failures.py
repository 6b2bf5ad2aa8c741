import pytest

import podlife_kit as pk
from podlife_kit.core.checks.unschedulable.scheduler_messages import node_counts
from tests.helpers.asking import only, severities, verdict
from tests.helpers.builders import condition, event, node, pod, running, status, terminated, waiting, workload

PROBE_KILL = "Container app failed liveness probe, will be restarted"
PROBED = {"containers": [{"name": "app", "livenessProbe": {"failureThreshold": 3, "periodSeconds": 10}}]}
ONE_LOST = "0/1 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/unreachable: }."
NO_CPU = "0/3 nodes are available: 1 node(s) had untolerated taint {a.b/c: }, 2 Insufficient cpu. preemption: 0/3 nodes"


def crashing(code=1, reason=None, run=10, **options):
    last = terminated(500 - run, 500, code, reason)
    return pod("web", unready=500, containers=[status(waiting("CrashLoopBackOff"), restarts=5, last=last)], **options)


def stuck(reason="ContainerCreating", message=None):
    return pod("web", phase="Pending", containers=[status(waiting(reason, message))])


def unplaced(reason="Unschedulable", created=0, message=NO_CPU, **options):
    refusal = condition("PodScheduled", False, created, reason=reason, message=message)
    return pod("big", node=None, phase="Pending", created=created, conditions=[refusal], **options)


class TestCrashLoop:
    @pytest.mark.parametrize(
        ("code", "reason", "cause"), [(1, None, "exit"), (137, "OOMKilled", "oom"), (137, None, "unknown")]
    )
    def test_137_alone_proves_nothing(self, load, code, reason, cause):
        assert only(load(crashing(code, reason), now=600), "crash-loop").cause == cause

    def test_figures(self, load):
        metrics = only(load(crashing(), now=600), "crash-loop").metrics
        assert [metrics[name] for name in ("restarts", "restarts_per_hour", "exit_code", "backoff_s")] == [
            5,
            30,
            1,
            540,
        ]

    def test_an_init_container_counts(self, load):
        init = [status(terminated(90, 91, 1), "setup", restarts=4)]
        assert only(load(pod("web", phase="Pending", init=init), now=100), "crash-loop").summary.startswith(
            "Init container setup"
        )

    def test_a_pod_now_stable_is_no_loop(self, load):
        stable = pod("web", containers=[status(running(100), ready=True, restarts=9, last=terminated(80, 90, 1))])
        assert [verdict(load(stable, now=now), "crash-loop") for now in (110, 400)] == ["found", "clear"]

    def test_events_alone(self, load):
        back_off = event("web", "BackOff", 0, "Back-off restarting failed container", last=300, count=12)
        assert [severities(load(back_off, now=now), "crash-loop") for now in (400, 4000)] == [["warning"], ["info"]]


class TestProbeKill:
    def test_the_probe_leads_the_crash_loop_that_it_causes(self, load):
        kills = event("web", "Killing", 40, PROBE_KILL, last=470, count=5, container="app")
        failures = event("web", "Unhealthy", 20, "Liveness probe failed: timeout", last=470, count=15)
        sibling = pod("web-2", owner="ReplicaSet/web", ready=29)
        probe, loop = pk.check(
            load(crashing(137, spec=PROBED, owner="ReplicaSet/web"), sibling, kills, failures, now=600)
        )
        assert (probe.check, loop.check, loop.caused_by) == ("probe-kill", "crash-loop", probe.id)
        assert probe.metrics == {"kills": 5, "failures": 15, "failure_threshold": 3, "budget_s": 30, "startup_s": 28}

    def test_failures_without_a_kill_are_clear(self, load):
        assert (
            verdict(load(pod("web"), event("web", "Unhealthy", 5, "Liveness probe failed", count=2)), "probe-kill")
            == "clear"
        )

    def test_one_kill_and_a_recovery_is_info(self, load):
        recovered = pod("web", containers=[status(running(50), ready=True, restarts=1)])
        assert severities(load(recovered, event("web", "Killing", 49, PROBE_KILL), now=200), "probe-kill") == ["info"]

    def test_objects_alone_give_a_suspicion(self, load):
        capture = load(crashing(137, run=60, spec=PROBED), now=600)
        assert (verdict(capture, "probe-kill"), only(capture, "probe-kill").cause) == ("unknown", "liveness")


class TestImagePull:
    @pytest.mark.parametrize(
        ("error", "cause"),
        [
            ("manifest unknown", "not-found"),
            ("401 Unauthorized", "denied"),
            ("toomanyrequests: You have reached your pull rate limit", "rate-limit"),
            ("dial tcp: lookup example.com: no such host", "network"),
            ("something new", "unknown"),
        ],
    )
    def test_causes_from_events_alone(self, load, error, cause):
        failure = event("web", "Failed", 0, f'Failed to pull image "example.com/access-denied:1": {error}', last=90)
        finding = only(load(failure, now=100), "image-pull")
        assert (finding.severity, finding.cause) == ("warning", cause)
        assert "example.com/access-denied:1" in finding.summary

    def test_objects_alone(self, load):
        finding = only(load(stuck("ImagePullBackOff"), now=100), "image-pull")
        assert (finding.severity, finding.metrics["failing_s"]) == ("error", 100)

    def test_a_later_pull_or_a_young_pod_is_info(self, load):
        pulled = event("web", "Failed", 0, 'Failed to pull image "x": EOF'), event("web", "Pulled", 40)
        assert severities(load(*pulled, now=100), "image-pull") == ["info"]
        assert severities(load(stuck("ErrImagePull"), now=5), "image-pull") == ["info"]


class TestUnschedulable:
    def test_reasons_are_counts_of_nodes(self, load):
        metrics = only(load(unplaced(), now=300), "unschedulable").metrics
        assert [metrics[name] for name in ("pending_s", "nodes", "nodes_resources", "nodes_taint")] == [300, 3, 2, 1]

    def test_the_old_wording(self):
        message = (
            "No nodes are available that match all of the predicates: Insufficient cpu (2), NodeUnschedulable (1)."
        )
        assert node_counts(message) == (None, {"Insufficient cpu": 2, "NodeUnschedulable": 1})

    def test_a_gate_counts_after_five_minutes(self, load):
        assert verdict(load(unplaced("SchedulingGated"), now=200), "unschedulable") == "unknown"
        assert only(load(unplaced("SchedulingGated"), now=300), "unschedulable").cause == "gate"

    def test_a_later_binding_is_a_recovery(self, load):
        failed = event("big", "FailedScheduling", 0, NO_CPU)
        assert severities(load(failed, now=300), "unschedulable") == ["warning"]
        assert severities(load(failed, event("big", "Scheduled", 90), now=300), "unschedulable") == ["info"]


class TestStartBlocked:
    @pytest.mark.parametrize(
        ("reason", "cause"),
        [("FailedMount", "mount"), ("FailedAttachVolume", "attach"), ("FailedCreatePodSandBox", "sandbox")],
    )
    def test_errors_count_while_they_hold(self, load, reason, cause):
        error = event("web", reason, 0, "no", last=200, count=7)
        finding = only(load(stuck(), error, now=300), "start-blocked")
        assert (finding.cause, finding.metrics["blocked_s"], finding.metrics["errors"]) == (cause, 300, 7)
        assert severities(load(error, now=300), "start-blocked") == ["warning"]
        assert severities(load(stuck(), error, event("web", "Pulling", 210), now=300), "start-blocked") == ["info"]

    def test_config_errors_from_the_object(self, load):
        finding = only(load(stuck("CreateContainerConfigError", 'secret "db" not found'), now=300), "start-blocked")
        assert finding.cause == "config"
        assert 'secret "db" not found' in finding.summary

    def test_a_running_pod_that_cannot_refresh_a_volume_is_not_blocked(self, load):
        assert severities(load(pod("web"), event("web", "FailedMount", 200), now=300), "start-blocked") == ["info"]

    def test_a_pod_that_has_started_is_not_said_to_be_unable_to(self, load):
        capture = load(event("web", "Started", 1), event("web", "FailedMount", 2, "no"), now=60)
        assert only(capture, "start-blocked").summary.startswith("web had mount errors")

    def test_silence_counts_only_after_long(self, load):
        assert [verdict(load(stuck(), now=now), "start-blocked") for now in (30, 300, 2000)] == [
            "unknown",
            "unknown",
            "found",
        ]


class TestEviction:
    def evicted(self, count):
        message = "The node was low on resource: memory. Threshold quantity: 100Mi"
        return [pod(f"p{n}", phase="Failed", reason="Evicted", message=message, unready=100) for n in range(count)]

    def test_a_storm_is_one_finding(self, load):
        finding = only(load(*self.evicted(6), now=200), "eviction")
        assert (finding.subject, finding.severity, finding.metrics["pressure"]) == ("Node/node-a", "warning", 6)
        assert "(memory)" in finding.summary

    def test_old_evictions_are_info(self, load):
        assert severities(load(*self.evicted(1), now=90_000), "eviction") == ["info"]

    def test_preemption_and_taints_are_told_apart(self, load):
        capture = load(
            event("a", "Preempted", 0, "Preempted by a pod on node node-a"),
            event("b", "TaintManagerEviction", 0, "Marking for deletion Pod shop/b"),
            event("c", "TaintManagerEviction", 0, "Cancelling deletion of Pod shop/c"),
        )
        assert [(f.subject, f.cause, f.severity) for f in pk.check(capture, "eviction")] == [
            ("Pod/a", "preemption", "info"),
            ("Pod/b", "taint", "info"),
        ]


class TestNodeLost:
    def test_the_node_leads_its_symptoms(self, load):
        pods = [pod("db-0", owner="StatefulSet/db", deleted=400), pod("agent"), unplaced(created=400, message=ONE_LOST)]
        cause, *symptoms = pk.check(load(node("node-a", lost=100), *pods, now=900))
        assert (cause.id, cause.metrics) == ("node-lost:/Node/node-a", {"lost_s": 800, "pods_shown_running": 2})
        assert {(f.check, f.caused_by) for f in symptoms} == {
            ("stuck-terminating", cause.id),
            ("unschedulable", cause.id),
        }

    def test_older_trouble_is_not_blamed_on_it(self, load):
        result = pk.check(load(node("node-a", lost=100), pod("agent"), unplaced(message=ONE_LOST), now=900))
        assert [finding.caused_by for finding in result] == [None, None]

    def test_a_node_that_came_back_is_info(self, load):
        finding = only(load(node("node-a", lost=100), node("node-a", since=160), pod("web"), now=900), "node-lost")
        assert (finding.severity, finding.metrics["lost_s"]) == ("info", 60)


def test_the_image_that_fails_is_the_one_in_the_message(load):
    stuck = status(waiting("ImagePullBackOff", 'Back-off pulling image "example.com/weights:9": not found'))
    finding = only(load(pod("kiosk", phase="Pending", containers=[stuck]), now=900), "image-pull")
    assert finding.summary.startswith("kiosk cannot pull the image example.com/weights:9:")


@pytest.mark.parametrize(("conditions", "expected"), [([condition("Complete", True, 600)], []), ([], ["warning"])])
def test_a_complete_job_answers_for_its_failed_pods(load, conditions, expected):
    job = workload("Job/sweep", completions=2, status={"succeeded": 1, "failed": 1, "conditions": conditions})
    failed = pod(
        "sweep-1-d9f3k", owner="Job/sweep", created=60, phase="Failed", containers=[status(terminated(61, 90, 1))]
    )
    done = pod("sweep-0-b5n7c", owner="Job/sweep", phase="Succeeded", containers=[status(terminated(1, 599))])
    assert severities(load(job, failed, done, now=3600), "unexplained") == expected
