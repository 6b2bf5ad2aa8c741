"""Did a rollout leave fewer pods available than its strategy promises?"""

import polars as pl

from podlife_kit.core.capture import shown
from podlife_kit.core.capture.expressions import WORKLOAD, Row
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.rollout_dips import POD_FACTS, Dip, dips_of
from podlife_kit.core.frames.availability import availability
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.workload_states import workload_states
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import Cause, Check, Figure, Recheck
from podlife_kit.core.judge.findings import citations

_NO_PROMISE = "its pods were replaced, and the data does not show what floor it promises. Give one as `floor`"
_UNWATCHED = "some of its pods were replaced, and only a watch shows the readiness of pods that are gone"
_OF_PODS = ("workload_kind", "workload", "revision", "ready", "watched", "disruption", "disrupted")
_OF_WORKLOADS = ("workload", "has_unwatched_end", "change", "kind", "ready", "strategy")


def rows(capture: Capture, floor: int = 0, min_breach_s: float = 2) -> pl.LazyFrame:
    """A `floor` above 0 replaces the one that the strategy gives."""
    never_rolls = (pl.col("role") != "service") | pl.col("workload_kind").eq_missing("Pod")
    workloads = decide(
        workload_states(capture, *_OF_WORKLOADS),
        (never_rolls & pl.col("shows_status"), False),
        (pl.col("strategy").eq_missing("Recreate") & (floor == 0), False),
        (~pl.col("shows_status") & ~pl.col("pods_listed"), "the data does not show its pods' readiness"),
        (pl.col("has_unwatched_end") & ~never_rolls, _UNWATCHED),
        (pl.col("is_watched") | pl.col("shows_history"), False),
        otherwise="only a watch or a list of events would show an earlier rollout, and there is neither",
    ).select(*WORKLOAD, "holds", "why")
    rollouts = _rollouts(capture, floor, min_breach_s)
    if not rollouts:
        return workloads
    judged = pl.LazyFrame(rollouts, infer_schema_length=None).cast(
        {"namespace": pl.String, "why": pl.String, "holds": pl.Boolean}
    )
    joined = workloads.join(judged, on=WORKLOAD, how="left", nulls_equal=True, suffix="_of_rollout")
    # A rollout that kept its floor does not answer for others that were not seen.
    decides = pl.col("holds_of_rollout") | pl.col("why_of_rollout").is_not_null()
    return joined.with_columns(
        pl.when(decides).then(f"{name}_of_rollout").otherwise(name).alias(name) for name in ("holds", "why")
    )


def _rollouts(capture: Capture, floor: int, min_breach_s: float) -> list[Row]:
    services = pod_states(capture, *_OF_PODS).filter(
        pl.col("role") == "service", "shows_status", pl.col("first_seen").is_not_null()
    )
    has_ended = pl.col("deleting") | pl.col("gone").is_not_null()
    rolling = services.filter(has_ended.any().over(WORKLOAD) & (pl.len().over(WORKLOAD) > 1))
    if rolling.is_empty():
        return []
    specs = capture.tables["workload_revisions"].with_columns(subject=pl.col("kind") + "/" + pl.col("name"))
    specs = specs.join(rolling, on=WORKLOAD, how="semi", nulls_equal=True, maintain_order="left")
    lives = capture.lives.join(rolling, on="uid", how="semi")
    counts = availability(lives, capture.pod_revisions, capture.workloads).rows_by_key(list(WORKLOAD), named=True)
    specs_of = specs.rows_by_key(list(WORKLOAD), named=True)
    pods = _with_departures(capture, lives).sort("first_seen", "name")
    cited = (
        pods.filter("left_ready")
        .group_by(WORKLOAD)
        .agg(citations("metadata.deletionTimestamp, status.conditions[Ready]"))
    )
    evidence = {(namespace, subject): found for namespace, subject, found in cited.rows()}
    scrape_s = capture.coverage.select(pl.max("resolution_s").fill_null(0)).item()
    judged = []
    for key, own in pods.select(POD_FACTS).rows_by_key(list(WORKLOAD), named=True, include_key=True).items():
        dips = dips_of(own, counts[key], specs_of.get(key, []), floor) if key in evidence else []
        if dips := [dip for dip in dips if not any(gap.start <= dip.start <= gap.end for gap in capture.pod_gaps)]:
            # Metrics date each change to within a scrape, so a dip that is shorter may never have been.
            shortest_s = min_breach_s if any(pod["watched"] for pod in own) else max(min_breach_s, scrape_s)
            judged.append(_row(capture, own, counts[key], dips, shortest_s) | {"evidence": evidence[key]})
    return judged


def _with_departures(capture: Capture, lives: pl.DataFrame) -> pl.DataFrame:
    was_serving = pl.col("ready").shift() & ~pl.col("deleting").shift() & (pl.col("uid").shift() == pl.col("uid"))
    was_serving |= pl.col("ready") & shown.MAY_LACK_EARLIER
    is_going = pl.col("deleting") | pl.col("change").eq_missing("DELETED")
    revisions = capture.pod_revisions.join(lives, on="uid", how="semi", maintain_order="left")
    facts = (
        revisions.with_columns(witnessed=is_going & pl.col("change").is_not_null() & was_serving)
        .group_by("uid")
        .agg(
            pl.any("witnessed", "shows_status"),
            is_ready=pl.last("ready"),
            disrupted=pl.col("disruption").is_not_null().any(),
        )
    )
    has_left = pl.col("deleting") ^ pl.col("gone").is_not_null()
    left_ready = pl.col("witnessed") | (pl.col("is_ready") & has_left)
    return lives.join(facts, on="uid").with_columns(left_ready=left_ready.fill_null(False) & ~pl.col("disrupted"))


def _row(capture: Capture, pods: list[Row], counts: list[Row], dips: list[Dip], min_breach_s: float) -> Row:
    under = [d for d in dips if d.is_breach and (d.is_open or (d.end - d.start).total_seconds() >= min_breach_s)]
    breaches = [dip for dip in under if dip.floor.is_promised]
    telling = breaches or under or [dip for dip in dips if not dip.is_breach] or dips
    worst = min(telling, key=lambda dip: dip.lowest["available"] - dip.floor.pods)
    floor, lowest, start, end = worst.floor, worst.lowest, telling[0].start, telling[-1].end
    earlier = [row for row in counts if row["time"] <= start][-1:]
    peak = max(row["terminating_ready"] for row in earlier + [row for row in counts if row["time"] > start])
    was_watched = all(dip.was_watched for dip in telling)
    # A stricter strategy than the one assumed would make any dip a breach.
    is_undecided = not breaches and (under or (floor.is_assumed and lowest["available"] < floor.replicas))
    involved = [
        pod for pod in pods if pod["first_seen"].replace(microsecond=0) <= end and (pod["gone"] or start) >= start
    ]
    return {
        **{name: pods[0][name] for name in WORKLOAD},
        "holds": None if is_undecided else bool(breaches),
        "why": _NO_PROMISE if is_undecided else None,
        "noted": bool(was_watched or peak or under),
        "severity": "error" if telling[-1].is_open and not floor.is_assumed else "warning",
        "cause": "" if not breaches else "counts-terminating" if lowest["naive"] >= floor.pods else "unknown",
        "is_breach": bool(breaches),
        "pods": [pod["name"] for pod in involved],
        "on_nodes": [pod["node"] for pod in involved],
        "start": start,
        "end": end,
        "spans": [{"start": dip.start, "end": dip.end} for dip in breaches],
        "how": "assumed" if floor.is_assumed else "observed",
        "is_assumed": floor.is_assumed and bool(breaches),
        "basis": floor.basis,
        "floor": floor.pods,
        "min_available": lowest["available"],
        "below_floor_s": sum(capture.seconds_covered(dip.start, dip.end) for dip in breaches)
        if was_watched or not breaches
        else None,
        "pods_under_floor": max(0, floor.pods - lowest["available"]),
        "max_terminating_ready": peak,
        "naive_ready": lowest["naive"],
        "replicas": floor.replicas,
    }


def _summary(row: Row) -> str:
    if not row["is_breach"]:
        held = "The floor of {floor} held" if row["min_available"] >= row["floor"] else "Its pods were replaced"
        return held + (
            ", with no fewer than {min_available:pod} available.[ Up to {max_terminating_ready:old pod} showed "
            "Ready while Terminating.]"
        )
    text = "Available pods were under the floor of {floor}[ for {below_floor_s}], and fell to {min_available}."
    if row["below_floor_s"] is None:
        text = "When seen, it had {min_available:pod} available, under its floor of {floor}."
    masked = (
        " Counting Terminating pods, {naive_ready} looked Ready." if row["naive_ready"] > row["min_available"] else ""
    )
    return text + masked + " The floor is {basis}."


def _proof(later: Recheck) -> str | None:
    pods = later.pods.filter("watched", pl.col("revision").is_not_null()).sort("first_seen")
    old = pods.filter(pl.col("revision") != pl.col("revision").last())
    if not old["deleting"].any():
        return "No rollout of it was watched in AFTER."
    if not old["deleting"].all():
        return "AFTER ends before its rollout does."
    return None if later.rows["floor"].max() else "Its strategy in AFTER promises no floor, as Recreate does."


_CONFIRM = "Confirm the strategy: `{kubectl} get {target} -o yaml`."
_PACE = (
    "Have it wait for each new pod to be Ready before the next old one goes, as a Deployment with maxUnavailable 0 "
    "does. Risk: rollouts take longer."
)

CHECK = Check(
    name="rollout-availability",
    rows=rows,
    judges="workload",
    clear="No rollout fell under its floor.",
    summary=_summary,
    explanation="[{max_terminating_ready:pod} stayed Ready while Terminating, as designed, and got no new traffic.]",
    remark="[{is_assumed}The floor is assumed: a strategy that allows more to be unavailable would make this "
    "expected.]",
    causes=[
        Cause(
            "counts-terminating",
            remedies=[_CONFIRM, _PACE],
            explanation="A fault in whatever drives the rollout: it behaves as if Terminating pods were available. "
            "They stay Ready by design, but get no new traffic. The old client-side updater did this; "
            "Deployments do not.",
        ),
        Cause(
            "unknown",
            remedies=[_CONFIRM, _PACE],
            explanation="Ready pods were deleted faster than new ones became Ready, which a rolling strategy should "
            "prevent.",
        ),
    ],
    figures={
        **dict.fromkeys(("floor", "min_available"), Figure()),
        **dict.fromkeys(("below_floor_s", "pods_under_floor"), Figure(harm=True)),
        **dict.fromkeys(("max_terminating_ready", "naive_ready", "replicas"), Figure()),
    },
    needs=["Pod"],
    collect="podlife record --out rollout.jsonl",
    reads_history=True,
    proof=_proof,
    notebook="rollout-availability",
    alert="a dip under the floor can be over between two scrapes",
)
