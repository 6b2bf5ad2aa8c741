"""What changed: the table, the rollouts, and what findings are given. All data here is written by hand."""

import json

import pytest
import yaml

import podlife_kit as pk
from podlife_kit.core.judge.why import fights
from podlife_kit.core.kube import pod_templates
from podlife_kit.core.live.trimming import keep_needed
from tests.helpers.builders import at, event, frame, listing, moment, pod, status, terminated, waiting, workload

SECRET = "hunter2"


@pytest.fixture
def load(tmp_path):
    def loaded(*objects, write=json.dumps):
        path = tmp_path / "dump"
        path.write_text(
            write(listing(*objects, event("Node/node-a", "Starting", -900), event("Node/node-a", "Tick", 600)))
        )
        return pk.load(path)

    return loaded


def template(**container):
    app = {"name": "app", "image": "web:1", "envFrom": [{"configMapRef": {"name": "flags"}}]} | container
    return {"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [app]}}


def mode(value):
    return {"env": [{"name": "MODE", "value": value}]}


def replica_set(number, created, replicas=1, **container):
    found = workload(
        f"ReplicaSet/web-{number}",
        owner="Deployment/web",
        created=created,
        replicas=replicas,
        template=template(**container),
    )
    found["metadata"]["annotations"] = {"deployment.kubernetes.io/revision": str(number)}
    return found


def written(found, manager, time, *path):
    owned = {}
    for step in reversed(path):
        owned = {f"f:{step}": owned}
    found["metadata"].setdefault("managedFields", []).append({"manager": manager, "time": at(time), "fieldsV1": owned})
    return found


def config(name, updated, kind="ConfigMap"):
    metadata = {"name": name, "namespace": "shop", "uid": name, "creationTimestamp": at(-90_000)}
    found = {"apiVersion": "v1", "kind": kind, "metadata": metadata, "data": {"spec": SECRET}}
    return written(found, "kubectl-edit", updated, "data", "spec")


def crashing(number, created=0):
    looping = status(waiting("CrashLoopBackOff"), restarts=6, last=terminated(500, 501, code=1))
    return pod(f"web-{number}-bad", created=created, owner=f"ReplicaSet/web-{number}", ready=None, containers=[looping])


def healthy(number):
    return pod(f"web-{number}-good", created=-500, owner=f"ReplicaSet/web-{number}")


def deployment(**container):
    return written(
        workload("Deployment/web", replicas=1, template=template(**container)), "argocd", 0, "spec", "template"
    )


def bad_rollout(**new):
    return [deployment(**new), replica_set(1, -600, **mode(f"{SECRET}-old")), replica_set(2, 0, **new), crashing(2)]


def crash_loop(capture):
    [finding] = pk.check(capture, "crash-loop")
    return finding


def told(finding):
    return [(change.object, change.field, change.relation) for change in finding.changes]


def advises_undo(finding):
    return any("rollout undo" in step for step in finding.next_steps)


@pytest.mark.parametrize("write", [json.dumps, yaml.safe_dump])
def test_a_template_change_keeps_public_values_and_only_the_names_of_private_ones(load, write, tmp_path):
    probe = {"httpGet": {"path": f"/ok?t={SECRET}", "httpHeaders": [{"name": "A", "value": SECRET}]}}
    new = mode(SECRET) | {"image": "web:2", "args": [SECRET], "readinessProbe": probe}
    capture = load(*bad_rollout(**new), config("flags", -80_000), write=write)
    changes = capture.changes.filter(what="template")
    assert changes.select("field", "before", "after").rows() == [
        ("args of app added", None, None),
        ("env MODE of app", None, None),
        ("image of app", "web:1", "web:2"),
        ("readinessProbe.httpGet.httpHeaders of app added", None, None),
        ("readinessProbe.httpGet.path of app added", None, None),
    ]
    assert changes.select("time", "object", "by").unique().rows() == [(moment(0), "Deployment/web", "argocd")]
    assert not any(SECRET in table.write_json() for table in capture.tables.values())
    assert pk.load(pk.save(capture, tmp_path / "saved.podlife")).changes.equals(capture.changes)


def test_a_healthy_old_revision_earns_the_undo(load):
    capture = load(*bad_rollout(**mode("new")), healthy(1))
    finding = crash_loop(capture)
    assert finding.summary.endswith("Revision 1 is healthy, with 1 Ready pod, and differs only in env MODE of app.")
    assert "`kubectl -n shop rollout undo deployment/web --to-revision=1`" in finding.next_steps[0]
    assert pk.rollouts(capture).select("trigger", "outcome", "pods_replaced", "lowest_available").rows() == [
        ("env MODE of app", "unfinished", 0, None)
    ]
    steps = pk.explain(capture, "web-2-bad").steps.filter(about="change")
    assert steps["what"].to_list() == ["Deployment/web: env MODE of app changed, by argocd"]


def test_redaction_hides_the_names_in_changes_and_keeps_the_evidence(load):
    capture = pk.redact(load(*bad_rollout(**mode("new"), image="acme/web:2"), healthy(1)))
    assert advises_undo(crash_loop(capture))
    assert [word for word in ("MODE", "acme", "argocd") if word in capture.changes.write_json()] == []


@pytest.mark.parametrize(
    "beside",
    [[], [crashing(1, created=-500)], [healthy(1), healthy(2)], [healthy(1), config("flags", -100)]],
    ids=["no old pod", "old pod fails too", "a new pod is fine", "old pod has an older ConfigMap"],
)
def test_nothing_less_earns_the_undo(load, beside):
    assert not advises_undo(crash_loop(load(*bad_rollout(**mode("new")), *beside)))


@pytest.mark.parametrize(
    ("message", "new", "is_at_fault"),
    [
        ('secret "db" not found', {"image": "web:2"}, False),
        ('secret "db" not found', {"envFrom": [{"secretRef": {"name": "db"}}]}, True),
        ("container has runAsNonRoot and image will run as root", {"image": "web:2"}, True),
    ],
)
def test_a_pod_that_cannot_start_blames_only_the_settings_that_its_message_is_about(load, message, new, is_at_fault):
    blocked = status(waiting("CreateContainerConfigError", message))
    stuck = pod("web-2-bad", owner="ReplicaSet/web-2", phase="Pending", containers=[blocked])
    capture = load(deployment(**new), replica_set(1, -600), replica_set(2, 0, **new), healthy(1), stuck)
    [finding] = pk.check(capture, "start-blocked")
    assert (advises_undo(finding), bool(finding.changes)) == (is_at_fault, is_at_fault)


@pytest.mark.parametrize(("cpu", "is_at_fault"), [("500m", False), ("4", True)])
def test_a_smaller_request_is_not_why_a_pod_finds_no_room(load, cpu, is_at_fault):
    old, new = ({"resources": {"requests": {"cpu": one}}} for one in ("2", cpu))
    pending = pod("web-2-bad", owner="ReplicaSet/web-2", phase="Pending", node=None, containers=[])
    refusal = event("Pod/web-2-bad", "FailedScheduling", 590, "0/2 nodes are available: 2 Insufficient cpu.")
    sets = replica_set(1, -600, **old), replica_set(2, 0, **new)
    [finding] = pk.check(load(deployment(**new), *sets, healthy(1), pending, refusal), "unschedulable")
    assert advises_undo(finding) == is_at_fault


def test_only_recent_changes_to_what_it_uses_are_given(load):
    old = [deployment(), replica_set(1, -90_000, image="web:0"), replica_set(2, -80_000), crashing(2)]
    assert told(crash_loop(load(*old, config("flags", -7200), config("other", -5)))) == []
    assert told(crash_loop(load(*old, config("flags", -20), config("other", -5)))) == [
        ("ConfigMap/flags", "updated", "used")
    ]


def test_an_old_update_counts_where_it_divides_the_healthy_pods_from_the_failing(load):
    veteran = pod("web-1-good", created=-50_000, owner="ReplicaSet/web-1")
    capture = load(deployment(), replica_set(1, -80_000), crashing(1), veteran, config("flags", -7200))
    assert told(crash_loop(capture)) == [("ConfigMap/flags", "updated", "used")]


def scaled(direction, sizes, first, number=1, **more):
    message = f"Scaled {direction} replica set web-{number} from {sizes[0]} to {sizes[1]}"
    return event("Deployment/web", "ScalingReplicaSet", first, message, **more)


def test_the_steps_of_a_rollout_are_no_changes_of_scale(load):
    sets = [replica_set(1, -600, replicas=0), replica_set(2, 0, replicas=2, image="web:2")]
    steps = [
        scaled("up", (0, 1), 0, 2),
        scaled("down", (2, 1), 30),
        scaled("up", (1, 2), 30, 2),
        scaled("down", (1, 0), 60),
    ]
    assert load(*sets, *steps).changes.filter(what="replicas").is_empty()
    later = load(*sets, *steps, scaled("down", (2, 1), 200, 2)).changes.filter(what="replicas")
    assert later.select("time", "before", "after").rows() == [(moment(200), "2", "1")]


@pytest.mark.parametrize(("sizes_set", "is_a_fight"), [([3], True), ([3, 1], False)])
def test_an_autoscaler_fights_only_if_somebody_else_scales_back(load, sizes_set, is_a_fight):
    def check_churned(capture):
        return pk.Outcome(
            [pk.Finding(severity="warning", namespace="shop", subject="Deployment/web", summary="", start=moment(0))]
        )

    often = {"last": 300, "count": 5}
    rescales = [
        event(
            "HorizontalPodAutoscaler/web",
            "SuccessfulRescale",
            20 * (size == 1),
            f"New size: {size}; reason: load",
            last=300 + 20 * (size == 1),
            count=5,
        )
        for size in sizes_set
    ]
    steps = [scaled("up", (1, 3), 0, **often), scaled("down", (3, 1), 20, last=320, count=5)]
    capture = load(deployment(), replica_set(1, -600), *steps, *rescales)
    [finding] = pk.check(capture, "churned", plugins=[check_churned])
    assert ("HorizontalPodAutoscaler/web set it to 3 (5 times)" in finding.summary) == is_a_fight


def test_a_recording_compares_private_values_without_holding_them(tmp_path, monkeypatch):
    def line(found):
        return json.dumps(frame("ADDED", json.loads(keep_needed("ReplicaSet", json.dumps(found).encode())), seen=5))

    def fields(*lines):
        path = tmp_path / "recording.jsonl"
        path.write_text("\n".join(lines))
        return pk.load(path).changes["field"].to_list()

    old, new = replica_set(1, -600, **mode(SECRET), args=["a"]), replica_set(2, 0, **mode("new"), args=["a"])
    first = line(old)
    assert SECRET not in first
    assert fields(first, line(new)) == ["env MODE of app"]
    # Another recorder has another key, and its digests must not pass for changes.
    monkeypatch.setattr(pod_templates, "_KEY", b"another")
    monkeypatch.setattr(pod_templates, "_KEY_NAME", "another")
    assert fields(first, line(new)) == ["template"]


def test_an_audit_log_names_the_user(tmp_path):
    def call(second, user, verb, resource, name, subresource=None, **bodies):
        target = {"resource": resource, "namespace": "shop", "name": name, "subresource": subresource}
        return bodies | {
            "auditID": str(second),
            "stage": "ResponseComplete",
            "verb": verb,
            "user": {"username": user},
            "objectRef": target,
            "responseStatus": {"code": 200},
            "stageTimestamp": at(second),
        }

    controller = "system:serviceaccount:kube-system:deployment-controller"
    calls = [
        call(-600, controller, "create", "replicasets", "web-1", responseObject=replica_set(1, -600)),
        call(0, "release-bot", "patch", "deployments", "web", responseObject=deployment(image="web:2")),
        call(1, controller, "create", "replicasets", "web-2", responseObject=replica_set(2, 1, image="web:2")),
        call(30, "on-call", "patch", "deployments", "web", "scale", requestObject={"spec": {"replicas": 0}}),
        call(60, "rotator", "update", "secrets", "login"),
    ]
    path = tmp_path / "audit.log"
    path.write_text("\n".join(json.dumps(one, sort_keys=True) for one in calls))
    capture = pk.load(path)
    assert capture.changes.select("object", "field", "after", "by").rows() == [
        ("Deployment/web", "image of app", "web:2", "release-bot"),
        ("Deployment/web", "replicas", "0", "on-call"),
        ("Secret/login", "updated", None, "rotator"),
    ]
    assert capture.losses == []


def test_a_recorded_command_loses_its_values(load):
    recorded = replica_set(2, 0, image="web:2")
    command = "kubectl set env deployment/web KEY=s3cr3t --record=true"
    recorded["metadata"]["annotations"]["kubernetes.io/change-cause"] = command
    assert b"s3cr3t" not in keep_needed("ReplicaSet", json.dumps(recorded).encode())
    for write in (json.dumps, yaml.safe_dump):
        capture = load(deployment(), replica_set(1, -900), recorded, write=write)
        assert capture.changes["note"].to_list() == ["kubectl set env deployment/web …"]


def test_two_people_who_each_restart_a_workload_do_not_fight():
    restart = {"what": "template", "field": "annotation restartedAt", "after": None, "times": 1}
    restarts = [restart | {"time": moment(-60 * turn), "by": f"user-{turn % 2}"} for turn in range(6)]
    finding = pk.Finding(severity="warning", namespace="shop", subject="Deployment/web", summary="")
    assert fights.among(restarts, moment(-600), finding) is None
    images = [row | {"field": "image", "after": row["by"]} for row in restarts]
    assert fights.among(images, moment(-600), finding).latest == images[:2]
