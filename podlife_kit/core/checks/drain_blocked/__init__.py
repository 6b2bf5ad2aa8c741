"""Does a disruption budget keep a node from being drained?

It does if evictions were refused, as a drain's output or an audit log shows; or if a cordoned node still holds a pod
whose budget would refuse one.
"""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.drain_blocked import wording
from podlife_kit.core.checks.drain_blocked.budgets import with_budgets
from podlife_kit.core.frames.pod_events import Events, with_events
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.window import covers
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import CausedBy, Check, Figure, Recheck

REFUSALS = Events(["PodEvictionRefused"])
GRANTS = Events(["PodEvictionRequested"])
_IS_BEING_DRAINED = pl.col("cordoned") | pl.col("leaving")
_HAS_BUDGET = pl.col("budget").is_not_null()


def rows(capture: Capture, min_s: float = 120, min_refusals: int = 2) -> pl.LazyFrame:
    stays = pl.col("is_live") & pl.col("granted_count").is_null()
    is_refused = stays & pl.col("count").is_not_null()
    # A drain passes over pods that belong to their node.
    would_be_evicted = stays & pl.col("workload_kind").ne_missing("DaemonSet") & (pl.col("role") != "static")
    must_go = would_be_evicted & pl.col("node_is_being_drained")
    is_held = must_go & _HAS_BUDGET & ~_may_go_regardless()
    never_gives_way = pl.col("is_strict") | pl.col("has_several")

    start = pl.coalesce("first", pl.max_horizontal("cordoned_since", "exhausted"))
    end = pl.when(is_held).then("until").otherwise("last")
    youngest_pod_s = seconds("until", "created").min().over(WORKLOAD)
    lasted = (pl.coalesce(seconds(end, start), youngest_pod_s) >= min_s).fill_null(True)

    knows_budgets = covers(capture, "PodDisruptionBudget")
    knows_its_node = pl.col("node_is_read") | (pl.col("is_unbound") & pl.col("shows_node"))
    no_node_is_drained = covers(capture, "Node") & capture.nodes.filter(_IS_BEING_DRAINED).is_empty()
    pods = decide(
        _pods(capture),
        (is_refused & lasted & ((pl.col("count") >= min_refusals) | _HAS_BUDGET), True),
        (is_held & (lasted | never_gives_way), True),
        (is_refused | is_held, rules.TOO_YOUNG),
        (
            must_go & pl.col("may_have_budget"),
            "its node is cordoned, and a budget nearby that allows nothing may cover it",
        ),
        (must_go & ~knows_budgets, "its node is cordoned, and no budgets were read"),
        (~would_be_evicted | knows_its_node | no_node_is_drained, False),
        (knows_budgets & ~_HAS_BUDGET & ~pl.col("may_have_budget"), False),
        otherwise="the data does not show whether its node is being drained",
    )
    # The disruption budget web needs 3 healthy pods and has 3 currently
    named_in_refusal = pl.col("said").str.extract(r"disruption budget (\S+) (?:needs|is still)")
    return pods.with_columns(
        cause=pl.when("has_several").then(pl.lit("several-budgets")).otherwise(pl.lit("budget")),
        severity=pl.lit("warning"),
        noted=pl.col("count").is_not_null() | (would_be_evicted & never_gives_way),
        budget=pl.coalesce(named_in_refusal, "budget"),
        how=pl.when(pl.col("is_guessed") & ~is_refused).then(pl.lit("inferred")).otherwise("how"),
        start=pl.when(is_held | pl.col("count").is_not_null()).then(start),
        end=end,
        blocked_s=pl.when(end > start).then(seconds(end, start)),
        refusals="count",
        rank="count",
    ).filter(rules.IS_JUDGED | pl.col("granted_count").is_not_null())


def _pods(capture: Capture) -> pl.LazyFrame:
    pods = with_events(pod_states(capture, "workload_kind", "shows_node"), capture, REFUSALS)
    pods = with_events(pods, capture, GRANTS, "granted_")
    nodes = capture.nodes.lazy().select(
        "cordoned_since", node="name", node_is_being_drained=_IS_BEING_DRAINED, node_is_read=True
    )
    return with_budgets(pods.join(nodes, on="node", how="left"), capture)


def _may_go_regardless() -> pl.Expr:
    """A Pending pod may. So may one that is not Ready, if the others are enough or its budget always allows that."""
    spares_unready = (pl.col("healthy") >= pl.col("needed").clip(1)) | (pl.col("unhealthy_policy") == "AlwaysAllow")
    is_spared = ~pl.col("is_ready") & spares_unready & ~pl.col("has_several")
    return ((pl.col("phase") == "Pending") | is_spared).fill_null(False)


def _proof(after: Recheck) -> str | None:
    left = after.pods.filter("is_live", pl.col("node").is_in(after.finding.nodes))
    return "It still has pods on that node in AFTER." if left.height else None


CHECK = Check(
    name="drain-blocked",
    rows=rows,
    clear="No budget is holding up a drain.",
    summary=wording.summary,
    explanation=(
        "As designed: an eviction that would break a budget is refused, and a drain waits without end."
        "[{is_strict} This budget asks for every pod, so waiting will not help.]"
    ),
    causes=wording.CAUSES,
    figures={
        "blocked_pods": Figure("count", harm=True),
        "refusals": Figure("sum", grows=True),
        "blocked_s": Figure("max"),
    },
    needs=["Pod", "Node", "PodDisruptionBudget"],
    reads_columns=["node_revisions.cordoned", "budget_revisions.allowed"],
    claims=[REFUSALS, Events(["FailedDraining"])],
    looks_for="disruption budget needs is still",
    cites="spec.nodeName",
    caused_by=[CausedBy(check) for check in ("unschedulable", "not-ready", "crash-loop", "image-pull")],
    proof=_proof,
    notebook="stopping",
    alert="metrics show neither a refused eviction nor which pods a budget covers",
)
