"""Written histories of one pod: for each rule of `invariant`, one that breaks it and its allowed neighbours."""

from tests.helpers.builders import event, frame, node, pod, running, status, terminated, waiting

NEVER, ON_FAILURE = {"restartPolicy": "Never"}, {"restartPolicy": "OnFailure"}
PROBED = {"containers": [{"name": "app", "startupProbe": {"periodSeconds": 5, "failureThreshold": 60}}]}
WITH_INIT = {"initContainers": [{"name": "setup"}]}
WITH_RULES = NEVER | {
    "containers": [{"name": "app", "restartPolicy": "Never", "restartPolicyRules": [{"action": "Restart"}]}]
}
LOST = {"terminated": {"exitCode": 137, "reason": "ContainerStatusUnknown"}}
CREATING, BACKING_OFF = waiting("ContainerCreating"), waiting("CrashLoopBackOff")


def history(name, revisions, until=300, **always):
    """A watch of one pod. `revisions` gives what differs at each time, and the last of them holds `until`."""
    timed = [*revisions.items(), (until, list(revisions.values())[-1])]
    return [frame("MODIFIED", pod(name, **always | differs), time) for time, differs in timed]


def app(state, phase="Running", *, started=None, restarts=0, last=None, **more):
    return {"phase": phase, "containers": [status(state, restarts=restarts, last=last) | {"started": started}], **more}


def starts(name, by_time, **options):
    return history(name, {time: app(running(1), started=one) for time, one in by_time.items()}, spec=PROBED, **options)


def kubelet_started(time):
    return frame("ADDED", event("Node/node-a", "Starting", time, "Starting kubelet."), time)


def rebooted(name, time):
    return frame("ADDED", event(f"Node/{name}", "Rebooted", time, f"Node {name} has been rebooted"), time)


def _setup(state, **more):
    return [status(state, "setup", **more)]


def broken():
    """By cause. Each pod bears its cause's name, and has a node of its own."""
    revisions = {
        "phase-regressed": ({10: app(CREATING, "Failed"), 20: app(CREATING, "Pending")}, {}),
        "restarts-fell": ({10: app(running(5), restarts=3), 20: app(running(5), restarts=1)}, {}),
        "revived": ({10: app(terminated(1, 9)), 20: app(CREATING)}, ON_FAILURE),
        "exit-rewritten": ({10: app(LOST, "Failed"), 20: app(terminated(1, 5, 3), "Failed")}, {}),
        "false-start": ({t: app(running(1), started=t == 10) for t in (2, 10, 12)}, PROBED),
        "never-terminal": ({10: app(running(1), deleted=10), 20: app(terminated(1, 19), deleted=10)}, {}),
        "init-skipped": (
            {10: app(CREATING, "Pending", init=_setup(running(1))), 20: app(running(19), init=_setup(running(1)))},
            WITH_INIT,
        ),
        "statuses-removed": ({10: app(running(1)), 20: {"containers": []}}, {}),
        "node-changed": ({10: {}, 20: {"node": "node-z"}}, {}),
        "deletion-undone": ({10: {"deleted": 10}, 20: {}}, {}),
    }
    return {
        cause: history(cause, timed, spec=spec, node=f"node-{number}")
        for number, (cause, (timed, spec)) in enumerate(revisions.items())
    }


def allowed():
    """By what happens. Each pod bears that name."""
    done, crash, reboot = terminated(1, 2), terminated(1, 9, 3), terminated(1, 9, 255, "Unknown")
    fell = {10: app(running(5), restarts=3), 20: app(running(19))}
    stopped = {10: app(running(1), deleted=10), 20: app(terminated(1, 19), deleted=10)}
    revisions = {
        "new-sandbox": (
            {10: app(running(3), init=_setup(done)), 20: app(CREATING, "Pending", init=_setup(running(19)))},
            {"spec": WITH_INIT | ON_FAILURE},
        ),
        "static-pod-begun-anew": ({10: app(crash, "Failed", restarts=2), 20: app(running(19))}, {"owner": "Node/n"}),
        "count-lost-in-reboot": (fell, {"node": "rebooted"}),
        "count-lost-with-a-trace": ({10: app(reboot, restarts=3), 20: app(running(19))}, {}),
        "retried": ({10: app(crash), 20: app(running(19), restarts=1, last=crash)}, {"spec": ON_FAILURE}),
        "restarted-by-rule": ({10: app(crash), 20: app(running(19), restarts=1, last=crash)}, {"spec": WITH_RULES}),
        "two-runs-in-a-second": ({10: app(crash), 11: app(terminated(1, 9), restarts=1, last=crash)}, {}),
        "rerun-under-one-count": ({10: app(reboot), 20: app(running(19)), 30: app(LOST)}, {}),
        "last-state-cleared": ({10: app(crash, restarts=1, last=done), 20: app(crash, restarts=1)}, {}),
        "terminal-in-time": (stopped | {70: app(terminated(1, 19), "Succeeded", deleted=10)}, {}),
        "stopped-on-a-lost-node": (stopped, {"node": "lost"}),
        "deleted-unheard": ({10: app(crash), 20: app(crash, deleted=20)}, {}),
        "unstarted-as-it-stops": (
            {2: app(running(1)), 10: app(running(1), started=True), 12: app(running(1), deleted=12)},
            {"spec": PROBED},
        ),
    }
    histories = {name: history(name, timed, **always) for name, (timed, always) in revisions.items()}
    histories["count-lost-in-reboot"].append(rebooted("rebooted", 18))
    histories["stopped-on-a-lost-node"].append(frame("MODIFIED", node("lost", lost=60), 60))
    histories["namesake"] = [
        *history("namesake", {10: app(crash, "Failed", restarts=2)}, until=15, uid="first"),
        *history("namesake", {20: app(CREATING, "Pending")}, uid="second", created=20),
    ]
    return histories
