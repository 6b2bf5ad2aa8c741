"""Are a workload's pods created and thrown away again and again?"""

from datetime import timedelta

import polars as pl

from podlife_kit.common.units import parse_duration
from podlife_kit.core.capture.expressions import WORKLOAD, Row, collected, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.churn_counts import COUNTED, churn_by_counts
from podlife_kit.core.checks.probe_kill import FAILURES, KILLS
from podlife_kit.core.frames.pod_events import Events, events_like, with_events
from podlife_kit.core.frames.pod_states import container_states, pod_states
from podlife_kit.core.frames.window import watched_s
from podlife_kit.core.frames.workload_states import workload_states
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.deciding import decide, first_fitting
from podlife_kit.core.judge.declaration import Alert, Cause, CausedBy, Check, Figure, Recheck
from podlife_kit.core.judge.findings import citations

FAILED_DAEMONS = Events(["FailedDaemonPod"])
_ROUNDS = 3  # one rollout or drain replaces a pod once, and bad luck twice
_SAME_WAVE_S, _MANY_ROUNDS = 5, 10
_JUST_NOW, _LATELY, _LONG_AGO = timedelta(minutes=5), timedelta(minutes=30), timedelta(days=1)
_OF_PODS = (
    "workload",
    "owner_kind",
    "owner_name",
    "revision",
    "created_how",
    "deletion_requested",
    "deletion_requested_how",
    "finished",
    "lifetime_s",
    "deleted_by",
    "rejection",
    "last_seen",
    "startup_budget_s",
    "event_reasons",
)
_OF_WORKLOADS = ("workload", "kind", "created", "poll_interval", "phase", "failed", "ended", "last_seen")


def rows(capture: Capture, min_pods: int = 3, max_lifetime_s: float = 120, min_scalings: int = 100) -> pl.LazyFrame:
    could_see = pl.col("shows_history") | (pl.col("is_watched") & (watched_s(capture) >= max_lifetime_s))
    workloads = decide(workload_states(capture, *_OF_WORKLOADS), (could_see, False), otherwise=rules.NO_HISTORY).select(
        *WORKLOAD, "holds", "why", short_lived_pods=pl.when(could_see).then(0), pod_seconds=pl.when(could_see).then(0.0)
    )
    short = short_lived(capture, max_lifetime_s)
    parts = [_judged(capture, short, workloads, min_pods)] if short.height else []
    parts += churn_by_counts(capture, min_pods, max_lifetime_s, min_scalings)
    if not parts:
        return workloads
    every = pl.concat([*parts, workloads], how="diagonal_relaxed")
    return every.sort(pl.col("holds").ne_missing(True), maintain_order=True).unique(
        WORKLOAD, keep="first", maintain_order=True
    )


def short_lived(capture: Capture, max_lifetime_s: float) -> pl.DataFrame:
    """Lives that were cut short by deletion, or by the kubelet's refusal."""
    is_rejected = pl.col("rejection").is_not_null()
    was_deleted = pl.col("deleting") & (pl.col("role") == "service")
    # A table row does not say when a pod was rejected or deleted, but it was within the pod's age.
    longest_possible = pl.coalesce("lifetime_s", seconds("last_seen", "created"))
    is_short = (is_rejected | was_deleted) & (longest_possible <= max_lifetime_s)
    return pod_states(capture, *_OF_PODS).filter(is_short, pl.col("role") != "static")


def _judged(capture: Capture, short: pl.DataFrame, calm: pl.LazyFrame, min_pods: int) -> pl.LazyFrame:
    now, rounds, count, gap_s = capture.clock.now, pl.col("rounds"), pl.col("short_lived_pods"), pl.col("median_gap_s")
    interval_s, revisions = pl.col("poll_interval_s"), pl.col("revisions")
    are_rejected = pl.col("rejected") >= min_pods
    causes = {
        "rejected": are_rejected | (pl.col("rejected") == count),
        "probe": pl.col("probed") * 2 > count,
        # OLM looks at the clock only when it requeues a catalog, so polls come late and never early.
        "catalog-poll": gap_s.is_between(0.9 * interval_s, 1.35 * interval_s + 60),
        "failed": pl.col("has_failed_daemons"),
        "rollouts": revisions >= pl.max_horizontal(2, rounds - 1),
    }
    workloads = _with_context(capture, _summarized(capture, short)).with_columns(cause=first_fitting(causes, "deleted"))
    enough = min(_ROUNDS, min_pods)
    overlaps_steadily = (rounds > 1) & (revisions <= 1) & (pl.col("waves") >= _ROUNDS)
    churns = (count >= min_pods) & (are_rejected | (rounds >= enough) | overlaps_steadily)
    # A few quick rollouts that then stop are how operators bring a cluster up.
    has_settled = (
        (pl.col("late_rounds") < enough) & (rounds < _MANY_ROUNDS) & ((pl.col("late_rounds") < rounds) | (rounds > 2))
    )
    is_harmless = has_settled & (
        (pl.col("cause") == "rollouts") | ((pl.col("cause") == "deleted") & pl.col("is_own_doing"))
    )
    # Rejected pods lie around for months, and every restart of a node can leave one.
    is_harmless |= (pl.col("cause") == "rejected") & ((pl.col("end") < now - _LONG_AGO) | (gap_s > 3600))
    seen = calm.select(*WORKLOAD, could_see=pl.col("holds").is_not_null())
    return decide(
        workloads.join(seen, on=WORKLOAD, how="left", nulls_equal=True).with_columns(noted=churns),
        (churns & ~is_harmless.fill_null(False), True),
        (~churns & ((rounds > 1) | (pl.col("rejected") > 0)) & (pl.col("end") > now - _JUST_NOW), rules.TOO_YOUNG),
        (pl.col("could_see"), False),
        otherwise=rules.NO_HISTORY,
    )


def _summarized(capture: Capture, short: pl.DataFrame) -> pl.LazyFrame:
    probed = with_events(with_events(short.lazy(), capture, FAILURES, "failure_"), capture, KILLS, "kill_")
    pods = collected(probed.sort("created", "name"))
    gap_s, has_events = seconds("created", pl.col("created").shift()), pl.col("event_reasons").is_not_null().any()
    summary = pods.group_by(WORKLOAD).agg(
        pl.first("workload"),
        pods="name",
        on_nodes="node",
        latest_pod=pl.last("name"),
        short_lived_pods=pl.len().cast(pl.Int64),
        median_lifetime_s=pl.median("lifetime_s"),
        oldest_s=seconds("last_seen", "created").max(),
        median_gap_s=gap_s.median(),
        waves=(gap_s > _SAME_WAVE_S).sum(),
        span_s=seconds(pl.max("created"), pl.min("created")),
        pod_seconds=pl.when(pl.col("lifetime_s").count() > 0).then(pl.sum("lifetime_s")).round(1),
        probe_failures=pl.when(has_events).then(pl.max("failure_count").fill_null(0)),
        probe_kills=pl.when(has_events).then(pl.sum("kill_count")),
        probed=pl.col("kill_count").count(),
        rejected=pl.col("rejection").count(),
        rejections=pl.col("rejection").drop_nulls().unique().sort(),
        does_not_fit=pl.col("rejection").str.contains("^OutOf|Node|Ports|Taint|Evicted").any(),
        deleters=pl.col("deleted_by").drop_nulls().unique(maintain_order=True).head(2),
        is_own_doing=(pl.col("deleted_by") == pl.format("{}/{}", "owner_kind", "owner_name")).fill_null(False).all(),
        revisions=pl.col("revision").drop_nulls().n_unique(),
        middle=pl.median("created"),
        start=pl.min("created"),
        end=pl.coalesce(pl.max("deletion_requested"), pl.max("finished"), pl.max("created")),
        how=pl.when(pl.any_horizontal(pl.col("created_how", "deletion_requested_how") == "inferred").any()).then(
            pl.lit("inferred")
        ),
        evidence=citations("metadata.deletionTimestamp"),
    )
    return _with_rounds(summary, pods, capture).lazy()


def _with_rounds(summary: pl.DataFrame, pods: pl.DataFrame, capture: Capture) -> pl.DataFrame:
    ended = pl.coalesce("deletion_requested", pl.when(pl.col("rejection").is_not_null()).then("created"), "last_seen")
    lives = pods.select(
        *WORKLOAD, "created", ended=ended, template=pl.when(pl.col("deletion_requested").is_null()).then("revision")
    )
    groups = lives.sort("ended", "created").rows_by_key(list(WORKLOAD), named=True)
    in_order = [groups[key] for key in summary.select(WORKLOAD).rows()]
    lately = capture.clock.now - _LATELY
    return summary.with_columns(
        rounds=pl.Series([_rounds(group) for group in in_order]),
        late_rounds=pl.Series([_rounds([pod for pod in group if pod["created"] >= lately]) for group in in_order]),
    )


def _rounds(pods: list[Row]) -> int:
    """The longest run of pods of which each was created after the one before was ended."""
    rounds, free_from = 0, None
    for pod in pods:
        if free_from is None or (pod["created"] >= free_from and pod["ended"] > free_from):
            rounds, free_from = rounds + 1, pod["ended"]
    # A listing gives no times of deletion, but each pod template in it was a round.
    return max(rounds, len({pod["template"] for pod in pods} - {None}))


def _with_context(capture: Capture, workloads: pl.LazyFrame) -> pl.LazyFrame:
    family = capture.lives.lazy().join(workloads.select(*WORKLOAD, "middle", "span_s"), on=WORKLOAD, nulls_equal=True)
    stayed_s = seconds("last_seen", "first_seen")
    siblings = (
        family.filter(pl.col("middle").is_between("first_seen", "last_seen"), stayed_s > pl.col("span_s") / 2)
        .filter(
            pl.col("rejection").is_null(),
            pl.col("lifetime_s").is_null() | (pl.col("lifetime_s") > pl.col("span_s") / 2),
        )
        .sort(stayed_s, "name")
        .unique(WORKLOAD, keep="last")
        .select(*WORKLOAD, sibling="name")
    )
    probes = (
        family.join(container_states(capture).lazy(), on="uid")
        .group_by(WORKLOAD)
        .agg(
            failure_threshold=pl.coalesce(pl.min("startup_threshold"), pl.min("liveness_threshold")),
            probe_budget_s=pl.coalesce(pl.min("startup_budget_s"), pl.min("liveness_budget_s")),
        )
    )
    catalogs = capture.workloads.filter(kind="CatalogSource").unique(["namespace", "name"], keep="last")
    intervals = pl.Series(map(parse_duration, catalogs["poll_interval"]), dtype=pl.Float64)
    polls = (
        catalogs.with_columns(poll_interval_s=intervals)
        .lazy()
        .select("namespace", "poll_interval_s", subject="CatalogSource/" + pl.col("name"))
    )
    daemons = (
        events_like(capture, FAILED_DAEMONS)
        .select("namespace", subject="DaemonSet/" + pl.col("name"), has_failed_daemons=True)
        .unique()
    )
    for context in (siblings, probes, polls, daemons):
        workloads = workloads.join(context, on=WORKLOAD, how="left", nulls_equal=True)
    return workloads


def _summary(row: Row) -> str:
    if row.get("scalings"):
        return (
            "Its ReplicaSets were scaled {scalings:times} in {span_s}, once every {mean_gap_s}. That counts events; "
            "the pods are not named."
        )
    if row.get("mean_gap_s"):
        return "{latest_pod} was created {creations:times}, on average {mean_gap_s} apart."
    pace = ", one every {median_gap_s}" if (row["median_gap_s"] or 0) >= 1 else ""
    if row["cause"] == "rejected":
        return f"{{short_lived_pods:pod}} were created and then rejected by the kubelet ({{rejections}}){pace}."
    if row["cause"] == "rollouts" or row["rounds"] * 2 <= row["short_lived_pods"]:
        pace = ", in {rounds:round}[ over {span_s}]"
    lived = (
        "were already Terminating at an age of {oldest_s} or less"
        if row["median_lifetime_s"] is None
        else "lived about {median_lifetime_s} each"
    )
    return f"{{short_lived_pods:pod}} {lived}{pace}[, while {{sibling}} stayed].[ Deleted by {{deleters}}.][ {{means}}]"


def _explanation(row: Row) -> str:
    """Probes are the usual suspect, so the finding says what speaks for or against them."""
    threshold = row.get("failure_threshold")
    if "probe_kills" not in row or row.get("mean_gap_s") or row["cause"] == "rejected":
        return ""
    if row["probe_kills"] is None:
        return "Without their events, probe failures cannot be counted."
    if row["probe_kills"]:
        return "Probes killed their containers {probe_kills:times}."
    if threshold is None or row["probe_failures"] >= threshold:
        return "No event shows a probe killing them."
    failures = "at most {probe_failures:failure}" if row["probe_failures"] else "no failure"
    return (
        f"No probe killed them: a pod had {failures} of the {{failure_threshold}} needed[, and lived "
        f"{{median_lifetime_s}} of a {{probe_budget_s}} budget]."
    )


def _proof(later: Recheck) -> str | None:
    metrics = later.finding.metrics
    count, seen = metrics["short_lived_pods"] or metrics["scalings"] or 1, int(later.rows["short_lived_pods"].sum())
    return proofs.has_pods(later) or proofs.is_long_enough(
        later, count, seen, later.parameters["min_pods"], metrics["median_gap_s"] or 0
    )


_POLL_LESS = """'{"spec":{"updateStrategy":{"registryPoll":{"interval":"240m"}}}}'"""
_WHO_DELETES = [
    "[Find out why {deleters} deletes them: read its events or its log.]",
    "The API server's audit log names who deleted each pod. Add it as a source.",
]

CHECK = Check(
    name="churn",
    rows=rows,
    judges="workload",
    clear="No workload kept replacing short-lived pods.",
    summary=_summary,
    remark=_explanation,
    causes=[
        Cause(
            "catalog-poll",
            "That matches the catalog's poll interval of {poll_interval_s}.",
            [
                f"Poll less often: `{{kubectl}} patch catalogsource {{workload}} --type merge -p {_POLL_LESS}`. "
                "Risk: new operator versions show up later, and OpenShift resets its default catalogs.",
                "Or disable catalogs that nobody uses. Risk: operators installed from them get no updates.",
            ],
            explanation="As designed: at each poll OLM starts a second catalog pod, and deletes one of the two once it "
            "has compared their images. Each poll costs a scheduling, an image check and a start-up.",
        ),
        Cause(
            "rejected",
            remedies=[
                "Read the kubelet's reason: `{kubectl} describe pod {latest_pod}`.",
                "[{does_not_fit}Remove a fixed nodeName from the template, or make room on the node. Risk: the pod "
                "runs elsewhere.]",
            ],
            explanation="The kubelet refuses pods that were bound to it, and their controller replaces each at once, "
            "as designed. The loop fills the API with Failed pods and runs nothing.",
        ),
        Cause(
            "probe",
            remedies=_WHO_DELETES,
            explanation="Probes restart containers and never delete pods, so something else removed these after they "
            "failed.",
        ),
        Cause(
            "failed",
            "Each had failed.",
            ["See why the next one fails: `{kubectl} get pods -w -o yaml`, and read the kubelet's log on its node."],
            explanation="As designed: a DaemonSet deletes a pod that has failed, and makes another for the same node.",
        ),
        Cause(
            "rollouts",
            remedies=["See what changes: `{kubectl} rollout history {target}`."],
            explanation="Each round has a new pod template, so something keeps changing the workload. Kubernetes "
            "follows, as designed, and each change costs a restart.",
        ),
        Cause(
            "deleted",
            remedies=["See how each ends: `{kubectl} get pod {latest_pod} -w`."],
            said="in StatefulSet",
            explanation="As designed, a StatefulSet makes a member anew at once when it fails or is deleted.",
        ),
        Cause(
            "deleted",
            remedies=_WHO_DELETES,
            explanation="Something deletes these pods soon after they start. Each costs a scheduling and a start-up.",
        ),
    ],
    figures={
        "short_lived_pods": Figure(harm=True, grows=True, steady=True),
        **dict.fromkeys(("median_lifetime_s", "median_gap_s"), Figure()),
        "pod_seconds": Figure(grows=True),
        **dict.fromkeys(("rounds", "probe_failures", "probe_kills", "failure_threshold", "probe_budget_s"), Figure()),
        **dict.fromkeys(("poll_interval_s", "mean_gap_s"), Figure()),
        "scalings": Figure(harm=True, grows=True),
    },
    claims=[FAILED_DAEMONS, *COUNTED],
    reads_history=True,
    caused_by=[CausedBy("probe-kill", ["probe"]), CausedBy("eviction", ["rejected", "failed"])],
    proof=_proof,
    notebook="churn",
    alert=Alert(
        """
        count by (cluster, namespace, created_by_name) (count_values without (pod, uid) ("minute",
          max by ($pod, uid, created_by_name) (last_over_time(kube_pod_info{created_by_kind!~"Job|Build|Node"}[30m]))
          * on (uid) group_left max by (uid) (floor((
            last_over_time(kube_pod_start_time[30m])
            >= max_over_time(timestamp(kube_pod_start_time)[30m:15s]) - $max_lifetime_s
          ) / 60))
          unless on (uid) (
            kube_pod_info or last_over_time(kube_pod_restart_policy{type!="Always"}[30m])
            or max_over_time(kube_pod_status_phase{phase="Succeeded"}[30m]) == 1
            unless on (uid) last_over_time(kube_pod_deletion_timestamp[30m])
          )
        )) >= $min_pods
        """,
        "Short-lived pods keep being replaced in {{ $labels.namespace }}/{{ $labels.created_by_name }}.",
        misses=["rejected"],
    ),
)
