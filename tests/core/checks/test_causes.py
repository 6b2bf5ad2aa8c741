"""A finding says what its messages and objects already tell, and warns at once where waiting cannot cure it."""

import pytest

import podlife_kit as pk
from podlife_kit.common.errors import PodlifeError
from tests.helpers.asking import ask, only
from tests.helpers.builders import condition, event, frame, node, pod, running, status, terminated, waiting, workload

WEB = "ReplicaSet/web-5d9c7b8f6d"


def asking(memory, name="app"):
    return {"name": name, "image": "example.com/app:1", "resources": {"requests": {"memory": memory}}}


def sized(name, memory):
    made = node(name)
    made["status"]["allocatable"] = {"cpu": "4", "memory": memory}
    return made


def refused(message, **spec):
    unscheduled = condition("PodScheduled", False, 0, reason="Unschedulable", message=message)
    return pod("big", node=None, phase="Pending", conditions=[unscheduled], spec=spec)


def short_of_memory(load, *others, nodes=2, **spec):
    waits = refused(f"0/{nodes} nodes are available: {nodes} Insufficient memory.", **spec)
    return only(load(waits, sized("node-a", "15Gi"), sized("node-b", "8Gi"), *others, now=10), "unschedulable")


@pytest.mark.parametrize(
    ("containers", "init", "asks"),
    [(["30Gi"], [], "30Gi"), (["8Gi", "8Gi"], [], "16Gi"), (["1Gi"], ["20Gi", "10Gi"], "20Gi")],
)
def test_a_request_larger_than_any_node_counts_at_once(load, containers, init, asks):
    finding = short_of_memory(
        load,
        containers=[asking(one, f"main-{at}") for at, one in enumerate(containers)],
        initContainers=[asking(one, f"init-{at}") for at, one in enumerate(init)],
    )
    assert finding.severity == "error"
    assert f"It asks for {asks} of memory, and no node has more than 15Gi to give." in finding.summary


@pytest.mark.parametrize(
    ("memory", "nodes", "others"),
    [("12Gi", 2, []), ("30Gi", 3, []), ("30Gi", 2, [event("big", "TriggeredScaleUp", 2, "pod triggered scale-up")])],
    ids=["others may leave", "a node was not read", "a node is on its way"],
)
def test_a_request_that_may_yet_fit_is_given_time(load, memory, nodes, others):
    assert short_of_memory(load, *others, nodes=nodes, containers=[asking(memory)]).severity == "info"


@pytest.mark.parametrize(("owner", "severity"), [("DaemonSet/agent", "error"), (WEB, "info")])
def test_only_what_never_leaves_a_node_is_taken_from_its_room(load, owner, severity):
    resident = pod("agent-x7k2p", owner=owner, created=-600, spec={"containers": [asking("5Gi")]})
    finding = short_of_memory(load, resident, containers=[asking("12Gi")])
    assert finding.severity == severity
    assert ("more than 10Gi to give beside its DaemonSet" in finding.summary) is (severity == "error")


def test_describes_give_the_request_and_the_nodes_size():
    text = """
Name:         only
Roles:        <none>
Allocatable:
  cpu:     3500m
  memory:  8Gi

Name:         big
Namespace:    shop
Node:         <none>
Status:       Pending
Containers:
  app:
    Image:  app:1
    Requests:
      cpu:  6
Node-Selectors:  disk=ssd
                 zone=a
Events:
  Warning  FailedScheduling  5s  default-scheduler  0/1 nodes are available: 1 Insufficient cpu.
"""
    capture = pk.read_text(text)
    assert "It asks for 6 CPU, and no node has more than 3500m to give." in only(capture, "unschedulable").summary
    assert capture.pods["node_selector"].to_list() == [["disk=ssd", "zone=a"]]


@pytest.mark.parametrize(("now", "severity"), [(10, "info"), (25, "error")])
def test_a_claim_that_no_volume_fits_counts_once_claims_have_been_matched(load, now, severity):
    waits = refused("0/2 nodes are available: pod has unbound immediate PersistentVolumeClaims. preemption: none")
    unmatched = event(
        "PersistentVolumeClaim/data", "FailedBinding", 0, "no persistent volumes available for this claim"
    )
    finding = only(load(waits, unmatched, now=now), "unschedulable")
    assert (finding.severity, finding.cause) == (severity, "volume")
    assert "preemption" not in finding.summary


@pytest.mark.parametrize(("lost", "cause"), [(None, "no-scheduler"), (-60, "no-ready-node")])
def test_a_pod_that_the_scheduler_said_nothing_of(load, lost, cause):
    capture = load(pod("new", node=None, phase="Pending"), node("node-a", lost=lost), now=90)
    assert only(capture, "unschedulable").cause == cause


@pytest.mark.parametrize(("second", "root"), [("NotReady", "node-lost:/Node/one"), ("Ready", None)])
def test_pending_rows_follow_from_the_nodes_only_if_none_is_ready(second, root):
    text = f"""$ kubectl get nodes
NAME   STATUS     ROLES    AGE   VERSION
one    NotReady   <none>   30m   v1.30.1
two    {second:8}   <none>   30m   v1.30.1
$ kubectl get pods
NAME    READY   STATUS    RESTARTS   AGE
dns-0   0/1     Pending   0          20m
"""
    (finding,) = [one for one in pk.check(pk.read_text(text)) if one.check == "unexplained"]
    assert finding.caused_by == root


@pytest.mark.parametrize(
    ("memory", "taint", "root"),
    [
        ("10Gi", " {node.kubernetes.io/unreachable: }", "node-lost:/Node/node-b"),
        ("10Gi", "(s)", "node-lost:/Node/node-b"),
        ("10Gi", " {gpu: true}", None),
        ("30Gi", " {node.kubernetes.io/unreachable: }", None),
    ],
)
def test_a_pod_follows_from_a_lost_node_only_if_it_might_have_fitted_there(load, memory, taint, root):
    lost = sized("node-b", "15Gi")
    lost["status"] |= node("node-b", lost=-100)["status"]
    message = f"0/2 nodes are available: 1 Insufficient memory, 1 node(s) had untolerated taint{taint}."
    capture = load(refused(message, containers=[asking(memory)]), sized("node-a", "15Gi"), lost, now=600)
    assert [one.caused_by for one in pk.check(capture) if one.check == "unschedulable"] == [root]


def starting(name, reason, owner=WEB, **options):
    return pod(name, owner=owner, phase="Pending", ready=None, containers=[status(waiting(reason))], **options)


@pytest.mark.parametrize(
    ("error", "severity"),
    [
        ("x509: certificate signed by unknown authority", "error"),
        ("403 Forbidden", "error"),
        ("dial tcp: lookup example.com: no such host", "error"),
        ("dial tcp 192.0.2.1:443: i/o timeout", "info"),
    ],
)
def test_a_pull_that_another_try_cannot_cure_counts_at_once(load, error, severity):
    message = f'Failed to pull image "example.com/app:1": rpc error: code = Unknown desc = {error}'
    finding = only(load(starting("web-a", "ErrImagePull"), event("web-a", "Failed", 1, message), now=5), "image-pull")
    assert finding.severity == severity
    assert f"The error: {error}." in finding.summary


@pytest.mark.parametrize(
    ("check", "shown", "message", "named"),
    [
        ("start-blocked", "CreateContainerConfigError", "Error: container has runAsNonRoot set", "runAsNonRoot"),
        ("image-pull", "ImagePullBackOff", 'Failed to pull image "app:2": manifest unknown', "manifest unknown"),
    ],
)
def test_a_new_pod_takes_up_its_siblings_error(check, shown, message, named):
    text = f"""NAME                   READY   STATUS   RESTARTS   AGE
web-5d9c7b8f6d-x7k2p   0/1     {shown}   0          9s

25m   Warning   Failed   pod/web-6f8b9c7d5b-m4wzq   {message}
"""
    finding = only(pk.read_text(text), check)
    assert (finding.severity, finding.how, finding.pods) == ("error", "inferred", ["web-5d9c7b8f6d-x7k2p"])
    assert "Another pod" in finding.summary
    assert named in finding.summary


@pytest.mark.parametrize(("holder", "is_own"), [("web-6f8b9c7d5b-m4wzq", True), ("backup-7c9d8-b2n4v", False)])
def test_multi_attach_in_a_rolling_update_earns_recreate(load, holder, is_own):
    sets = [workload(one, owner="Deployment/web") for one in (WEB, "ReplicaSet/web-6f8b9c7d5b")]
    old = pod("web-6f8b9c7d5b-m4wzq", owner="ReplicaSet/web-6f8b9c7d5b", created=-900)
    message = f'Multi-Attach error for volume "pvc-1" Volume is already used by pod(s) {holder}'
    new = starting("web-5d9c7b8f6d-x7k2p", "ContainerCreating", node="node-b")
    capture = load(*sets, old, new, event("web-5d9c7b8f6d-x7k2p", "FailedAttachVolume", 1, message), now=120)
    first_step = only(capture, "start-blocked").next_steps[0]
    assert ("""patch deployment/web -p '{"spec":{"strategy":{"type":"Recreate",""" in first_step) is is_own


def test_a_sandbox_that_is_killed_for_memory_names_the_limit(load):
    limited = {"containers": [{"name": "app", "resources": {"limits": {"memory": "5Mi"}}}]}
    killed = event("web-a", "FailedCreatePodSandBox", 1, "container init was OOM-killed (memory limit too low?)")
    capture = load(starting("web-a", "ContainerCreating", spec=limited), killed, now=5)
    assert "(limit 5Mi)" in only(capture, "start-blocked").summary


def test_a_row_does_not_speak_of_events_that_it_does_not_show():
    finding = only(pk.read_text("web-0   0/1   ContainerCreating   0   3h"), "start-blocked")
    assert finding.summary.endswith("its events would tell why, and the data has none of them.")


@pytest.mark.parametrize(("port", "is_stray"), [(8081, True), (8080, False)])
def test_a_probe_is_held_against_the_declared_ports(load, port, is_stray):
    spec = {"containers": [{"name": "app", "ports": [{"containerPort": 8080}]}]}
    answer = (
        f'Readiness probe failed: Get "http://10.0.0.7:{port}/": dial tcp 10.0.0.7:{port}: connect: connection refused'
    )
    capture = load(pod("web", ready=None, spec=spec), event("web", "Unhealthy", 5, answer, last=295, count=30), now=300)
    assert ("goes to port 8081, and the pod declares only 8080." in only(capture, "not-ready").summary) is is_stray


@pytest.mark.parametrize(("answer", "severity"), [("malformed HTTP response", "error"), ("statuscode: 503", "info")])
def test_a_probe_of_the_wrong_protocol_is_no_slow_start(load, answer, severity):
    failed = event("web", "Unhealthy", 5, f"Readiness probe failed: {answer}")
    assert only(load(pod("web", ready=None), failed, now=10), "not-ready").severity == severity


@pytest.mark.parametrize(("code", "failures", "cause"), [(137, 40, "probe"), (137, 1, "unknown"), (1, 40, "exit")])
def test_a_crash_loop_beside_many_liveness_failures_names_them(load, code, failures, cause):
    looping = status(waiting("CrashLoopBackOff"), restarts=9, last=terminated(800, 880, code, "Error"))
    timeouts = event("web", "Unhealthy", 30, "Liveness probe failed: timed out", last=870, count=failures)
    finding = only(load(pod("web", ready=None, containers=[looping]), timeouts, now=900), "crash-loop")
    assert finding.cause == cause
    assert ("having failed 40 times. Liveness probe failed: timed out" in finding.summary) is (cause == "probe")


def test_commands_name_the_container_that_failed(load):
    row = only(pk.read_text("web-0   0/1   Init:CrashLoopBackOff   7   15m"), "crash-loop")
    assert "-c INIT_CONTAINER`" in row.next_steps[0]
    init = [status(terminated(1, 5, 2, "Error"), "migrate")]
    failed = pod("load-x7k2p", owner="Job/load", phase="Failed", init=init, containers=[status(running(1))])
    capture = load(failed, event("Job/load", "BackoffLimitExceeded", 6), now=60)
    assert "logs load-x7k2p -c migrate`" in only(capture, "job-failed").next_steps[0]


def test_an_eviction_names_the_container_that_was_furthest_over_its_request():
    text = """
  message: 'The node was low on resource: memory. Container proxy was using 90Mi, request is 64Mi, has larger
    consumption of memory. Container app was using 3145728Ki, request is 1Gi, has larger consumption of memory. '
  phase: Failed
  reason: Evicted
"""
    finding = only(pk.read_text(text), "eviction")
    assert finding.summary.endswith("(memory). Container app was using 3Gi, against a request of 1Gi.")
    assert finding.container == "app"


def test_of_a_nodes_evicted_pods_the_greediest_is_named(load):
    said = "The node was low on resource: memory. Container app was using {}, request is 0, has larger consumption."
    uses = {"a": "9Mi", "b": "1Mi", "zipper": "12Gi", "d": "2Mi", "e": "3Mi"}
    pods = [pod(name, phase="Failed", reason="Evicted", message=said.format(use)) for name, use in uses.items()]
    evictions = [event(name, "Evicted", 50, said.format(use)) for name, use in uses.items()]
    assert "Container app of zipper was using 12Gi" in only(load(*pods, *evictions, now=60), "eviction").summary


def test_a_long_refusal_is_quoted_whole(load):
    demands = ", ".join(
        f'demand-{number} (container "app" must set field-{number} as the level asks)' for number in range(9)
    )
    message = f'Error creating: pods "web-x" is forbidden: violates PodSecurity "restricted:latest": {demands}'
    capture = load(workload(WEB, replicas=1), event(WEB, "FailedCreate", 0, message), now=60)
    assert demands in only(capture, "create-denied").summary


def test_a_node_that_was_deleted_is_not_called_unread(load):
    capture = load(frame("DELETED", node("node-a"), 30), pod("web"), now=60)
    assert "not read" not in ask(capture, "node-lost").reasons["node-lost"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('hook failed: job failed: DeadlineExceeded\njobs.batch "db-init" already exists', "describe job db-init`"),
        ("All my pods end in CrashLoopBackOff.\nWhy?", "mentions CrashLoopBackOff, and shows no pod. Collect"),
        (
            "$ kubectl get ingress\nNAME  CLASS  HOSTS  AGE\nweb   nginx  *      5m",
            "only Ingress. Collect `kubectl get",
        ),
    ],
)
def test_a_refusal_says_what_the_text_held_and_what_to_collect(text, said):
    with pytest.raises(PodlifeError, match=said):
        pk.read_text(text)


@pytest.mark.parametrize(("generation", "causes"), [(1, ["abandoned-revision"]), (2, [])])
def test_a_status_from_before_the_last_write_proves_no_abandoned_revision(load, generation, causes):
    stated = {"observedGeneration": 1, "replicas": 1, "currentRevision": "db-old", "updateRevision": "db-old"}
    statefulset = workload("StatefulSet/db", replicas=1, status=stated)
    statefulset["metadata"]["generation"] = generation
    member = pod("db-0", owner="StatefulSet/db", ready=None, labels={"controller-revision-hash": "db-new"})
    found = pk.check(load(statefulset, member, now=200), "rollout-stalled")
    assert [one.cause for one in found if one.severity != "info"] == causes


@pytest.mark.parametrize(
    ("message", "blames_the_port"),
    [
        ("dial tcp 10.0.0.7:80: connect: connection refused", True),
        ("wget: can't connect to remote host (10.96.0.155): Connection refused", False),
    ],
)
def test_a_probe_whose_command_another_service_refuses_is_not_told_to_check_its_port(load, message, blames_the_port):
    failures = event("web", "Unhealthy", 100, f"Readiness probe failed: {message}", last=595, count=50)
    (finding,) = pk.check(load(pod("web", unready=100), failures, now=600), "not-ready")
    assert any("Check its port" in step for step in finding.next_steps) == blames_the_port
