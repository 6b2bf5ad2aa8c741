"""Turns a capture's pod into a plan. That holds only numbers and Kubernetes' own words, and so nothing private."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path

import polars as pl

from podlife_kit.common.atomic import write_atomically
from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.units import duration
from podlife_kit.core.api import check
from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.invariant.nodes import restarts
from podlife_kit.core.frames.story import pods_named, story_of
from podlife_kit.core.judge.judgement import Judgement
from podlife_kit.testbed.hunt.behaviour import containers_of
from podlife_kit.testbed.hunt.documents import PODS_FOR_A_RACE, Document, require_new, text_of, with_pods
from podlife_kit.testbed.hunt.plan import SIDECARS_SINCE, Event, Plan, RestartPolicy

# What a plan can make happen, the most telling first, and how long after the last event its check needs to see it.
_WATCH_S = {
    "invariant/never-terminal": 75,
    "invariant": 30,
    "stale-status/kubelet": 45,
    **dict.fromkeys(("stuck-terminating/finalizer", "stuck-terminating/node"), 75),
    **dict.fromkeys(("probe-kill", "crash-loop/probe"), 180),
    "crash-loop/exit": 120,
    "start-blocked/config": 90,
    "image-pull": 60,
    "slow-shutdown/killed": 15,
    **dict.fromkeys(("init-stuck/running", "init-stuck/sidecar"), 330),
    **dict.fromkeys(("not-ready/probe", "unexplained/unready", "unexplained/failed"), 210),
}
_OTHERWISE_S = 60
_LONGEST_WAIT_S = 60  # between two events; a pod has settled by then
_LONGEST_GRACE_S = 30
_ONE_MOMENT = timedelta(seconds=10)  # One restart is told by several events, and shows in pods a little apart.
_POLICIES: dict[str | None, RestartPolicy] = {"OnFailure": "OnFailure", "Never": "Never"}
_DEADLINE = "deadline"
_ADD_THE_POD = "Add `kubectl get pod NAME -o yaml`."
# What a plan has no place for, by the column that shows it.
_LEFT_OUT = {
    "owner_kind": "its owner",
    "claims": "volumes",
    "node_selector": "its node selector",
    "readiness_gates": "readiness gates",
    "scheduling_gates": "scheduling gates",
    "priority_class": "its priority",
}


@dataclass(frozen=True)
class Captured:
    """`notes` say what could not be carried over."""

    document: Document
    notes: list[str]

    @property
    def bug(self) -> str:
        return str(self.document["bug"])


def scenario_from(capture: Capture, pod: str, out: str | os.PathLike[str]) -> Captured:
    """Writes a scenario file that plays the pod with busybox. Of a name that was reused, it is the last life."""
    require_new(file := Path(out).expanduser())
    captured = captured_pod(capture, pod)
    write_atomically(file, text_of(captured.document).encode())
    return captured


def captured_pod(capture: Capture, name: str) -> Captured:
    if not (lives := pods_named(capture, name)):
        story_of(capture, name)  # refuses a mistyped name, and offers similar ones
        raise PodlifeError(f"{name} is a workload. Name one of its pods.")
    life, result, notes = lives[-1], check(capture), list[str]()
    revisions = capture.pod_revisions.filter(uid=life["uid"])
    if capture.container_revisions.filter(pl.col("container") != "", uid=life["uid"]).is_empty():
        raise PodlifeError(f"The data does not show the containers of {name}. {_ADD_THE_POD}")
    pod = revisions.select(pl.all().drop_nulls().first()).row(0, named=True)  # A deletion rewrites the grace period.
    life = {**life, "created": life["created"] or pod["accepted"]}
    if not life["created"]:
        raise PodlifeError(f"The data does not show when {name} began. {_ADD_THE_POD}")
    bug, watch_s = _bug_of(result, life, notes)
    happenings = sorted(_happenings(result, life, pod, notes))
    stops = [time for time, what in happenings if what in (_DEADLINE, "delete", "force delete")]
    containers = containers_of(capture, life, min(stops, default=None), notes)
    events = _closer_together(happenings, life["created"], notes)
    grace_s = None if pod["grace_s"] is None else min(pod["grace_s"], _LONGEST_GRACE_S)
    stopping_s = (_LONGEST_GRACE_S if grace_s is None else grace_s) if stops else 0
    plan = Plan(
        containers,
        restart_policy=_POLICIES.get(pod["restart_policy"], "Always"),
        deadline_s=next((max(event.at_s, 1) for event in events if event.what == _DEADLINE), None),
        grace_s=grace_s,
        has_finalizer=bool(pod["finalizers"]),
        events=tuple(event for event in events if event.what != _DEADLINE),
        lasts_s=max((event.at_s for event in events), default=0) + stopping_s + watch_s,
    )
    if grace_s != pod["grace_s"]:
        notes.append(f"Its grace period of {duration(pod['grace_s'])} is shortened to {grace_s} s.")
    left_out = [words for column, words in _LEFT_OUT.items() if pod[column]]
    notes.append(f"Not carried over: {', '.join([*left_out, 'resources', 'postStart hooks'])}, and what it talks to.")
    return Captured(_document(plan, bug), notes)


def _document(plan: Plan, bug: str) -> Document:
    since = {"since": SIDECARS_SINCE} if any(one.role == "sidecar" for one in plan.containers) else {}
    document = {"about": "A pod of a capture, played by busybox.", **since, "steps": plan.steps(), "bug": bug}
    may_be_a_race = bug.startswith("invariant/")
    return (may_be_a_race and with_pods(document, PODS_FOR_A_RACE)) or document


def _bug_of(result: Judgement, life: Row, notes: list[str]) -> tuple[str, int]:
    """What was found on the pod, and for how long to watch for it."""
    broken = result.rows("invariant").filter("holds", uid=life["uid"])
    findings = [one for one in result if life["name"] in one.pods and one.namespace in (None, life["namespace"])]
    serious = [one for one in findings if one.severity != "info" and one.check != "invariant"]
    found = [f"invariant/{cause}" for cause in broken["cause"]]
    found += ["/".join(filter(None, (one.check, one.cause))) for one in serious]
    for playable, watch_s in _WATCH_S.items():
        if bug := next((one for one in found if playable in (one, one.partition("/")[0])), None):
            # Why a pull fails depends on a registry, and the testbed has none.
            return playable if playable == "image-pull" else bug, watch_s
    if found:
        notes.append(f"{found[0]} comes of something that a plan cannot hold. Add that, or the file will not show it.")
        return found[0], _OTHERWISE_S
    notes.append("Nothing was found on this pod, so the file only looks for a broken invariant.")
    return "invariant", _OTHERWISE_S


def _happenings(result: Judgement, life: Row, pod: Row, notes: list[str]) -> Iterator[tuple[datetime, str]]:
    capture = result.capture
    if pod["active_deadline_s"]:
        passed = (pod["accepted"] or life["created"]) + timedelta(seconds=pod["active_deadline_s"])
        if passed <= (life["gone"] or capture.clock.now) or pod["reason"] == "DeadlineExceeded":
            yield life["created"] + timedelta(seconds=pod["active_deadline_s"]), _DEADLINE
        else:
            notes.append("Its active deadline had not passed, and is left out.")
    if requested := life["deletion_requested"]:
        # Where the data shows no grace period, as in metrics, the request is dated at its deadline.
        was_forced = life["deadline"] == requested and pod["grace_s"] is not None and not life["finished"]
        yield requested, "force delete" if was_forced else "delete"
    faults = [*_staged_faults(capture, life)] or [*_faults(capture, life)] or [*_assumed_restart(result, life, notes)]
    yield from (fault for fault in faults if life["created"] < fault[0] <= (life["gone"] or capture.clock.now))


def _staged_faults(capture: Capture, life: Row) -> Iterator[tuple[datetime, str]]:
    """A scenario's recording says just what was done to the node, as in `pause kubelet`."""
    for time, step in capture.steps.filter(node=pl.lit(life["node"], pl.String)).select("time", "step").rows():
        action, part = step.split()
        yield time, f"{part} {action}"


def _faults(capture: Capture, life: Row) -> Iterator[tuple[datetime, str]]:
    """A lost node is played by killing its kubelet."""
    on_its_node = pl.col("node") == pl.lit(life["node"], pl.String)
    for lost, back in capture.outages.filter(on_its_node).select("lost", "back").drop_nulls("lost").rows():
        yield lost, "kubelet kill"
        if back:
            yield back, "kubelet restart"
    told = restarts(capture).filter(on_its_node).group_by(_moments("restarted")).agg(pl.min("restarted"), "what")
    # A reboot restarts the kubelet too.
    yield from ((time, "node reboot" if "node" in parts else "kubelet restart") for _, time, parts in told.rows())


def _assumed_restart(result: Judgement, life: Row, notes: list[str]) -> Iterator[tuple[datetime, str]]:
    """A watch of pods alone shows no restart, only that a kubelet took `started` back in several pods at one moment."""
    taken_back = result.rows("invariant").filter(
        pl.col("cause").is_in(["started-reset", "false-start"]),
        pl.col("node") == pl.lit(life["node"], pl.String),
        pl.col("end").is_between(life["created"], life["gone"] or result.capture.clock.now),
    )
    moments = taken_back.sort("end").group_by(_moments("end")).agg(pl.min("end"), pods=pl.n_unique("uid"))
    for moment in moments.filter(pl.col("pods") > 1)["end"]:
        notes.append("A restart of its kubelet is assumed, since several pods of its node lost `started` at once.")
        yield moment, "kubelet restart"


def _moments(times: str) -> pl.Expr:
    """Numbers the bursts in a column of sorted times."""
    return (pl.col(times).diff() > _ONE_MOMENT).fill_null(True).cum_sum().alias("moment")


def _closer_together(happenings: list[tuple[datetime, str]], created: datetime, notes: list[str]) -> list[Event]:
    events, last, last_time = [], Event(0, ""), created
    for time, what in happenings:
        wait_s = max(round((time - last_time).total_seconds()), 0)
        if wait_s > _LONGEST_WAIT_S:
            notes.append(f"The wait of {duration(wait_s)} before the {what} is shortened to {_LONGEST_WAIT_S} s.")
        last, last_time = replace(last, at_s=last.at_s + min(wait_s, _LONGEST_WAIT_S), what=what), time
        events.append(last)
    return events
