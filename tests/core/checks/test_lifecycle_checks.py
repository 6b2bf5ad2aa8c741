"""Thresholds and near misses of the checks on serving, rolling out and stopping."""

import json

import pytest

import podlife_kit as pk
from tests.helpers import builders as b
from tests.helpers.asking import only, severities, verdict
from tests.helpers.builders import condition, event, frame, node, pod, running, status, terminated, waiting, workload

WEB = "ReplicaSet/web-6c7d94b5f8"


def app(**fields):
    return {"containers": [{"name": "app", "image": "example.com/app:1", **fields}]}


class TestNotReady:
    def test_it_counts_three_minutes_beyond_the_startup_budget(self, load):
        slow = pod("web", ready=None, spec=app(startupProbe={"periodSeconds": 10, "failureThreshold": 30}))
        assert [verdict(load(slow, now=now), "not-ready") for now in (200, 480, 481)] == ["unknown", "unknown", "found"]

    def test_a_young_pod_counts_at_once_if_it_keeps_failing_and_nothing_else_serves(self, load):
        failing = event("web", "Unhealthy", 5, "Readiness probe failed: connection refused", last=75, count=8)
        young = [pod("web", owner=WEB, ready=None), failing]
        assert severities(load(*young, now=80), "not-ready") == ["error"]
        assert verdict(load(*young, pod("old", owner=WEB), now=80), "not-ready") == "unknown"

    @pytest.mark.parametrize("options", [{"owner": "Job/work"}, {"deleted": 900}])
    def test_tasks_and_stopping_pods_are_quiet(self, load, options):
        assert verdict(load(pod("web", ready=None, **options), now=910), "not-ready") == "clear"

    def test_a_lost_nodes_pod_is_not_blamed(self, load):
        marked = pod("web", unready=50, conditions=[condition("ContainersReady", True, 2)])
        assert [verdict(load(marked, *nodes, now=900), "not-ready") for nodes in ([], [node("node-a", lost=50)])] == [
            "unknown",
            "clear",
        ]

    @pytest.mark.parametrize(("losses", "expected"), [(2, "clear"), (3, "found")])
    def test_a_watch_counts_flaps(self, load, losses, expected):
        states = [pod("web")]
        for loss in range(1, losses + 1):
            states += [pod("web", unready=40 * loss), pod("web", ready=40 * loss + 10)]
        assert verdict(load(*(frame("MODIFIED", one) for one in states)), "not-ready") == expected

    def test_a_row_with_one_container_done_blames_no_probe(self):
        result = pk.check(pk.read_text("NAME  READY  STATUS  RESTARTS  AGE\nreport-x7k2p  1/2  NotReady  0  3h"))
        assert [result.verdicts[name] for name in ("not-ready", "job-failed", "unexplained")] == [
            "unknown",
            "unknown",
            "found",
        ]

    def test_a_wide_table_shows_a_shut_gate(self):
        text = "NAME  READY  STATUS  RESTARTS  AGE  IP  NODE  NOMINATED NODE  READINESS GATES\n"
        assert (
            only(pk.read_text(text + "web-0  1/1  Running  0  9m  10.0.0.1  n1  <none>  0/1"), "not-ready").cause
            == "gate"
        )


class TestInitStuck:
    def starting(self, *init):
        specs = [{"name": one["name"], "restartPolicy": "Always" if one["name"] == "proxy" else None} for one in init]
        waits = [status(waiting("PodInitializing"))]
        return pod("web", phase="Pending", init=init, containers=waits, spec={"initContainers": specs})

    def test_five_minutes(self, load):
        waits = self.starting(status(running(0), "setup"))
        assert [verdict(load(waits, now=now), "init-stuck") for now in (299, 300)] == ["unknown", "found"]

    def test_the_one_that_is_waited_for_is_named(self, load):
        proxy = status(running(0), "proxy") | {"started": True}
        finding = only(load(self.starting(proxy, status(running(100), "setup")), now=500), "init-stuck")
        assert (finding.cause, finding.metrics["waiting_s"]) == ("running", 400)
        assert only(load(self.starting(proxy | {"started": False}), now=500), "init-stuck").cause == "sidecar"

    def test_a_started_sidecar_and_a_finished_init_container_are_quiet_while_the_pod_moves_on(self, load):
        past = self.starting(status(running(0), "proxy") | {"started": True}, status(terminated(1, 2), "setup"))
        started, pulling = event("web", "Started", 1), event("web", "Pulling", 3)
        assert verdict(load(past, started, pulling, now=900), "init-stuck") == "clear"
        assert only(load(past, started, now=900), "init-stuck").cause == "not-started"


class TestRolloutStalled:
    def members(self, **spec):
        state = {"replicas": 2, "readyReplicas": 1, "updatedReplicas": 1, "currentRevision": "a", "updateRevision": "b"}
        pods = [
            pod(f"db-{n}", owner="StatefulSet/db", ready=ready, labels={"controller-revision-hash": revision})
            for n, (ready, revision) in enumerate([(2, "a"), (None, "b")])
        ]
        return workload("StatefulSet/db", replicas=2, status=state, **spec), *pods

    def test_a_stateful_set_stands_still_for_five_minutes(self, load):
        assert verdict(load(*self.members(), now=299), "rollout-stalled") == "unknown"
        assert only(load(*self.members(), now=300), "rollout-stalled").cause == "new-pods-unready"

    def test_on_delete_and_paused_are_quiet(self, load):
        overdue = {"conditions": [condition("Progressing", False, 0, reason="ProgressDeadlineExceeded")]}
        paused = workload("Deployment/web", replicas=1, paused=True, status=overdue)
        assert (
            verdict(load(paused, *self.members(updateStrategy={"type": "OnDelete"}), now=900), "rollout-stalled")
            == "clear"
        )

    @pytest.mark.parametrize(
        ("last", "expected"),
        [
            ('deployment "web" successfully rolled out', "clear"),
            ('error: deployment "web" exceeded its progress deadline', "found"),
            ("", "unknown"),
        ],
    )
    def test_the_last_line_of_rollout_status_decides(self, last, expected):
        waits = 'Waiting for deployment "web" rollout to finish: 1 old replicas are pending termination...\n'
        assert verdict(pk.read_text(waits + last), "rollout-stalled") == expected


class TestCreateDenied:
    @pytest.mark.parametrize(
        ("message", "cause"),
        [
            ('admission webhook "images.example.com" denied the request: unsigned', "webhook"),
            ('pods "web-" is forbidden: unable to validate against any security context constraint', "policy"),
            ('pods "web-" is forbidden: failed quota: cap: must specify limits.cpu', "quota"),
            ("something new", "unknown"),
        ],
    )
    def test_causes(self, load, message, cause):
        assert only(load(event(WEB, "FailedCreate", 0, message, last=90), now=100), "create-denied").cause == cause

    def test_a_refusal_that_the_pod_followed_has_passed(self, load):
        refused = event(WEB, "FailedCreate", 0, 'serviceaccount "web" not found', last=90, count=9)
        assert severities(load(refused, pod("web", owner=WEB, created=95), now=100), "create-denied") == ["info"]

    def test_a_namespace_that_is_being_deleted_is_quiet(self, load):
        refused = event(
            WEB, "FailedCreate", 0, "unable to create new content in namespace shop because it is being terminated"
        )
        assert severities(load(refused, now=100), "create-denied") == []

    def test_a_quota_across_namespaces_that_has_room_is_a_stall(self, load):
        full = 'pods "web-" is forbidden: exceeded quota: team, requested: pods=1, used: pods=4, limited: pods=4'

        def verdicts(used):
            total = {"total": {"hard": {"pods": "4"}, "used": {"pods": used}}}
            shared = workload("ClusterResourceQuota/team", namespace=None, status=total)
            capture = load(shared, workload(WEB, replicas=1), event(WEB, "FailedCreate", 0, full), now=300)
            return [verdict(capture, check) for check in ("create-denied", "quota-stall")]

        assert [verdicts("4"), verdicts("3")] == [["found", "clear"], ["clear", "found"]]


class TestJobFailed:
    def run(self, name, outcome, time, **options):
        ended = condition(outcome, True, time, reason="BackoffLimitExceeded" if outcome == "Failed" else None)
        return workload(f"Job/{name}", status={"conditions": [ended]}, **options)

    def test_a_cron_jobs_latest_runs_decide(self, load):
        def runs(*outcomes):
            return load(
                *(self.run(f"sync-2900000{n}", one, 60 * n, owner="CronJob/sync") for n, one in enumerate(outcomes))
            )

        assert only(runs("Complete", "Failed", "Failed"), "job-failed").metrics["failed_runs"] == 2
        assert severities(runs("Failed", "Failed", "Complete"), "job-failed") == ["info"]

    def test_a_later_job_of_the_same_family_makes_it_good(self, load):
        failed = self.run("migrate-x7k2p", "Failed", 0)
        later = [
            severities(load(failed, self.run(name, "Complete", 60)), "job-failed")
            for name in ("migrate-q9d4w", "other")
        ]
        assert later == [["info"], ["warning"]]

    def test_held_open_after_five_minutes(self, load):
        held = pod("w", owner="Job/work", containers=[status(terminated(1, 10)), status(running(1), "proxy")])
        assert [verdict(load(held, now=now), "job-failed") for now in (309, 310)] == ["unknown", "found"]


class TestDrainBlocked:
    def cluster(self, cordoned, name="keep", labels=None, **counts):
        state = {"disruptionsAllowed": 0, "currentHealthy": 1, "desiredHealthy": 1, "expectedPods": 1} | counts
        budget = workload(
            f"PodDisruptionBudget/{name}", selector={"matchLabels": labels or {"tier": "front"}}, status=state
        )
        owner = workload(WEB, replicas=1, selector={"matchLabels": {"tier": "front", "team": "a"}})
        return budget, owner, pod("web", owner=WEB), node("node-a") | {"spec": {"unschedulable": cordoned}}

    def test_a_strict_budget_is_info_until_its_node_is_cordoned(self, load):
        assert [severities(load(*self.cluster(one), now=9), "drain-blocked") for one in (False, True)] == [
            ["info"],
            ["warning"],
        ]

    def test_a_budget_with_room_is_clear_and_one_that_fits_nothing_is_unknown(self, load):
        assert verdict(load(*self.cluster(True, disruptionsAllowed=1), now=900), "drain-blocked") == "clear"
        assert verdict(load(*self.cluster(True, labels={"role": "primary"}), now=900), "drain-blocked") == "unknown"

    def test_refusals_that_end_in_the_eviction_have_passed(self):
        refused = 'error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod.\n'
        drain = ("evicting pod shop/db-0\n" + refused) * 6
        assert [severities(pk.read_text(drain + end), "drain-blocked") for end in ("", "pod/db-0 evicted")] == [
            ["warning"],
            ["info"],
        ]

    def test_a_pod_under_two_budgets_is_held_whatever_they_allow(self, load):
        roomy = {"disruptionsAllowed": 2, "currentHealthy": 3, "desiredHealthy": 1, "expectedPods": 3}
        of_team = {"matchExpressions": [{"key": "owner", "operator": "In", "values": ["ana", "bo"]}]}
        second = workload("PodDisruptionBudget/team", selector=of_team, status=roomy)
        budget, owner, _, cordoned = self.cluster(True, **roomy)
        ours, theirs = (pod("web", owner=WEB, labels={"tier": "front", "owner": who}) for who in ("ana", "cy"))
        finding = only(load(budget, second, owner, ours, cordoned, now=9), "drain-blocked")
        assert (finding.severity, finding.cause) == ("warning", "several-budgets")
        assert finding.summary == "More than one budget covers web (keep, team), which blocks the drain of node-a."
        assert verdict(load(budget, second, owner, theirs, cordoned, now=9), "drain-blocked") == "clear"

    @pytest.mark.parametrize(
        ("policy", "ready", "expected"),
        [("AlwaysAllow", None, "clear"), ("AlwaysAllow", 2, "found"), ("IfHealthyBudget", None, "found")],
    )
    def test_always_allow_lets_only_an_unready_pod_go(self, load, policy, ready, expected):
        budget, owner, _, cordoned = self.cluster(True, currentHealthy=1, desiredHealthy=2, expectedPods=3)
        budget["spec"]["unhealthyPodEvictionPolicy"] = policy
        capture = load(budget, owner, pod("web", owner=WEB, ready=ready), cordoned, now=900)
        assert verdict(capture, "drain-blocked") == expected

    def test_an_older_drain(self):
        refused = 'evicting pod "db-0"\nerror when evicting pod "db-0" (will retry after 5s):\nCannot evict pod.\n'
        assert only(pk.read_text(refused * 2), "drain-blocked").metrics["refusals"] == 2

    def test_an_account_that_may_not_list_budgets_cannot_clear_it(self, tmp_path):
        lines = [
            frame("ADDED", pod("web"), 0),
            frame("ADDED", node("node-a"), 0),
            {"type": "UNREADABLE", "kind": "PodDisruptionBudget"},
        ]
        (path := tmp_path / "run.jsonl").write_text("\n".join(map(json.dumps, lines)))
        assert [verdict(pk.load(path), check) for check in ("drain-blocked", "crash-loop")] == ["unknown", "clear"]


class TestSlowShutdown:
    @pytest.mark.parametrize(
        ("grace", "ended", "code", "reason", "expected"),
        [
            (30, 130, 137, "Error", "found"),
            (30, 129, 0, "Completed", "clear"),
            (30, 110, 137, "Error", "clear"),
            (30, 130, 137, "OOMKilled", "clear"),
            (0, 102, 137, "Error", "clear"),
            (30, 130, 137, "ContainerStatusUnknown", "unknown"),
        ],
    )
    def test_only_a_kill_at_the_deadline_counts(self, load, grace, ended, code, reason, expected):
        last = pod("web", deleted=100, grace=grace, containers=[status(terminated(1, ended, code, reason))])
        assert verdict(load(frame("ADDED", pod("web"), 2), frame("DELETED", last, ended)), "slow-shutdown") == expected

    def test_events_do_not_show_how_a_pod_ended(self, load):
        assert verdict(load(pod("new"), *b.short_life("old", 0, 500)), "slow-shutdown") == "unknown"


def test_the_gate_raises_with_the_findings(load, podlife, tmp_path):
    with pytest.raises(AssertionError, match="CatalogSource/community-index"):
        pk.check(pk.load("example:churn")).raise_for_findings()
    unproven = pk.check(load(pod("web")))
    unproven.raise_for_findings("info")
    with pytest.raises(AssertionError, match=r"unknown +\d+ checks need more"):
        unproven.raise_for_findings(fail_on_unknown=True)
    assert [podlife("check", tmp_path, *flag).returncode for flag in ([], ["--fail-on-unknown"])] == [0, 1]


def test_the_gate_demands_proof_of_an_optional_check_only_when_it_runs_alone(load):
    capture = load(pod("web"))
    pk.check(capture, ["crash-loop", "no-endpoints"]).raise_for_findings(fail_on_unknown=True)
    with pytest.raises(AssertionError, match=r"no-endpoints +unknown"):
        pk.check(capture, "no-endpoints").raise_for_findings(fail_on_unknown=True)
