"""Twenty minutes of written series for single pods, with the metrics that OpenShift keeps."""

from tests.helpers.metrics.series import STEP_S

START, SCRAPES = 1_800_000_000, 80


def _series(name, labels, value, offset_s=0):
    """`value` is a number, or a function of the scrape's."""
    values = [[START + offset_s + n * STEP_S, str(int(value(n) if callable(value) else value))] for n in range(SCRAPES)]
    return {"metric": {"__name__": name, **labels}, "values": values}


def node(down=(), offset_s=0):
    ready = {"node": "node-a", "condition": "Ready"}
    return [
        _series("kube_node_status_condition", ready | {"status": "true"}, lambda n: n not in down, offset_s),
        _series("kube_node_status_condition", ready | {"status": "unknown"}, lambda n: n in down, offset_s),
    ]


def unready_pod(namespace, phase, *containers, owner="ReplicaSet", **numbers):
    """Each container is its role, its state and its reason. One that runs or has completed its init is ready."""
    own = {"namespace": namespace, "pod": "app-x", "uid": f"uid-{namespace}"}
    every = [
        ("info", {"node": "node-a", "created_by_kind": owner, "created_by_name": "app"}, 1),
        ("status_phase", {"phase": phase}, 1),
        ("status_ready", {"condition": "true"}, 0),
        *((name, {}, value) for name, value in {"start_time": START, **numbers}.items()),
    ]
    for number, (role, state, reason) in enumerate(containers):
        name, is_ready = {"container": f"c{number}"}, state == ("running" if role == "container" else "terminated")
        every += [(f"{role}_status_ready", name, is_ready), (f"{role}_status_waiting", name, state == "waiting")]
        every += [(f"{role}_status_restarts_total", name, 0)]
        every += [(f"{role}_status_{state}_reason", name | {"reason": reason}, 1)] if reason else []
        every += [("container_state_started", name, START)] if role == "container" and state != "waiting" else []
    return [_series(f"kube_pod_{name}", own | labels, value) for name, labels, value in every]


def pod_between_steps(namespace, owner):
    steps = ("container", "terminated", "Completed"), ("container", "running", None)
    return unready_pod(namespace, "Running", *steps, owner=owner)


def pod_behind_a_gate(namespace, has_times=True):
    times = {"status_container_ready_time": START} if has_times else {}
    return unready_pod(namespace, "Running", ("container", "running", None), **times)


def short_lives(namespace, phase):
    """Five pods of one owner that each lived for a minute."""
    return [
        {"metric": one["metric"] | {"pod": f"app-{n}", "uid": f"{namespace}-{n}"}, "values": one["values"][n : n + 4]}
        for n in range(0, 60, 12)
        for one in unready_pod(namespace, phase, owner="Workflow", start_time=START + n * STEP_S)
    ]
