"""Reads from a capture what each of a pod's containers did: how long it ran, how it ended, which probes it passed."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

import polars as pl

from podlife_kit.core.capture.expressions import Row, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.kube.reasons import NEVER_RAN, NO_IMAGE, PROBE_KILL
from podlife_kit.testbed.hunt.plan import Container, Probe, ProbeKind

_LONGEST_RUN_S = 20  # so that a crash loop shows within two minutes
_LONGEST_PERIOD_S = 10
_PRE_STOP_S = 5
_KILLED = 137
_STOPS_WITHIN = timedelta(seconds=5)  # One that runs on for longer has not heeded SIGTERM.
_CANNOT_BE_PLAYED = {"OOMKilled": "ran out of memory", **dict.fromkeys(NEVER_RAN, "could not be started")}


def containers_of(capture: Capture, life: Row, stop: datetime | None, notes: list[str]) -> tuple[Container, ...]:
    """`stop` is when the pod was told to stop. Notes call the containers what the plan does."""
    times = capture.pod_revisions.filter(uid=life["uid"]).select("revision", "at", "last_seen")
    revisions = capture.container_revisions.join(times, on="revision", maintain_order="left")
    events = capture.events.filter(pod_uid=life["uid"])
    by_name = revisions.filter(pl.col("container") != "").partition_by("container")
    containers = []
    for number, its in enumerate(sorted(by_name, key=lambda one: one["role"][-1] == "main"), 1):
        its_events = events.filter(pl.col("container").fill_null(its["container"][0]) == its["container"][0])
        container = _container(its, stop, its_events["message"].str.extract(PROBE_KILL).str.to_lowercase().to_list())
        notes += (f"{container.role}-{number} {note}" for note in _losses(its, stop, container))
        containers.append(container)
    if all(one.role != "main" for one in containers):
        notes.append("The data shows no main container, so it gets one that just runs.")
        containers.append(Container())
    return tuple(containers)


def _container(revisions: pl.DataFrame, stop: datetime | None, killed_by: list[str | None]) -> Container:
    last = revisions.row(-1, named=True)
    own_ends, stopped = _ends(revisions, stop)
    container = Container(
        last["role"] or "main",
        sigterm_code=_answer_to_sigterm(last, stopped, stop),
        probes=tuple(_probes(revisions, stop, killed_by)),
        pre_stop_s=_PRE_STOP_S if last["has_pre_stop"] else None,
    )
    if last["reason"] in NO_IMAGE:
        return replace(container, lacks="image")
    if last["reason"] == "CreateContainerConfigError":
        return replace(container, lacks="config")
    if any(killed_by) or own_ends.is_empty():
        has_not_run = revisions["started"].is_null().all()
        return replace(container, runs_s=0 if container.role == "init" and has_not_run else None)
    final, has_failed = own_ends.row(-1, named=True), (own_ends["exit_code"] != 0).any()
    # After one failure, a run that outlasts it shows that it has recovered.
    runs_on = last["state"] == "running" or stopped.height
    if has_failed and runs_on and (last["restarts"] or 0) <= 1:
        return replace(container, fails_at_first=True)
    runs_s = min(round(final["lasted_s"] or 0), _LONGEST_RUN_S)
    is_recovered = bool(has_failed) and final["exit_code"] == 0
    return replace(container, runs_s=runs_s, exit_code=final["exit_code"] % 256, fails_at_first=is_recovered)


def _ends(revisions: pl.DataFrame, stop: datetime | None) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The runs that ended by themselves, and those that ended once the pod was told to stop."""
    columns = ("started", "finished", "exit_code", "reason")
    earlier = revisions.select(pl.col(f"last_{name}").alias(name) for name in columns)
    runs = (
        pl.concat([earlier, revisions.select(columns)])
        .drop_nulls("exit_code")
        .filter(~pl.col("reason").is_in(["ContainerStatusUnknown", "Unknown"]).fill_null(False))  # The kubelet's guess
        .unique(maintain_order=True)
        .sort("finished", maintain_order=True)
        .with_columns(lasted_s=seconds("finished", "started").clip(0))
    )
    was_stopped = (pl.col("finished") >= stop).fill_null(False) if stop else pl.lit(False)
    return runs.filter(~was_stopped), runs.filter(was_stopped)


def _answer_to_sigterm(last: Row, stopped: pl.DataFrame, stop: datetime | None) -> int | None:
    if stopped.height:
        code: int = stopped["exit_code"][-1]
        return None if code == _KILLED else code % 256
    runs_on = stop and last["state"] == "running" and (last["last_seen"] or stop) > stop + _STOPS_WITHIN
    return None if runs_on else 0


def _probes(revisions: pl.DataFrame, stop: datetime | None, killed_by: list[str | None]) -> Iterator[Probe]:
    """Whether a probe passes goes by the last report while the container ran, since an earlier one may be false."""
    last = revisions.row(-1, named=True)
    running = revisions.filter(state="running")
    undisturbed = running.filter(pl.col("at") < stop) if stop else running
    report = undisturbed.row(-1, named=True) if undisturbed.height else {}
    passes: dict[ProbeKind, bool] = {
        "startup": report.get("has_started") is not False and "startup" not in killed_by,
        "liveness": "liveness" not in killed_by,
    }
    for kind, does_pass in passes.items():
        if failures := last[f"{kind}_threshold"]:
            period_s = min(max(round(last[f"{kind}_budget_s"] / failures), 1), _LONGEST_PERIOD_S)
            yield Probe(kind, does_pass, period_s, min(failures, 3) if kind in killed_by else failures)
    is_unready = report.get("ready") is False and passes["startup"] and last["role"] != "init"
    if last["readiness_period_s"] or is_unready:
        yield Probe("readiness", not is_unready, min(last["readiness_period_s"] or 2, _LONGEST_PERIOD_S))


def _losses(revisions: pl.DataFrame, stop: datetime | None, container: Container) -> Iterator[str]:
    own_ends, _ = _ends(revisions, stop)
    for reason in own_ends["reason"].unique(maintain_order=True):
        if reason in _CANNOT_BE_PLAYED:
            yield f"{_CANNOT_BE_PLAYED[reason]}, and here only exits with that code."
    if container.runs_s and own_ends["lasted_s"][-1] > _LONGEST_RUN_S:
        yield f"ran for longer than the {_LONGEST_RUN_S} s that it does here."
    if container.pre_stop_s:
        yield f"has a preStop hook, which here sleeps for {_PRE_STOP_S} s."
