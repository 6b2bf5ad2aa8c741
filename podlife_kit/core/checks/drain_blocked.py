"""Does a disruption budget keep a node from being drained?"""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, Row, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_events import Events, with_events
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.selectors import selections
from podlife_kit.core.frames.window import covers
from podlife_kit.core.frames.workload_states import controllers
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import Cause, CausedBy, Check, Figure, Recheck

REFUSALS = Events(["PodEvictionRefused"])
GRANTS = Events(["PodEvictionRequested"])
_IS_DRAINED = pl.col("cordoned") | pl.col("leaving")
_OF_PODS = ("workload_kind", "workload", "shows_node")


def rows(capture: Capture, min_s: float = 120, min_refusals: int = 2) -> pl.LazyFrame:
    pods = with_events(
        with_events(pod_states(capture, *_OF_PODS).lazy(), capture, REFUSALS), capture, GRANTS, "granted_"
    )
    nodes = capture.nodes.lazy().select("cordoned_since", cordoned=_IS_DRAINED, node="name", node_is_read=True)
    budgets = capture.budgets.filter(pl.col("change").ne_missing("DELETED"), pl.col("expected").ne_missing(0))
    covered = _covered_pods(capture, budgets)
    unplaced = budgets.filter(allowed=0).join(covered, left_on="uid", right_on="budget_uid", how="anti")
    pods = pods.join(nodes, on="node", how="left").join(_obstacles(covered), on="uid", how="left")
    has_unplaced = pl.col("namespace").is_in(unplaced["namespace"].implode(), nulls_equal=True)

    stays = pl.col("is_live") & pl.col("granted_count").is_null()
    # A drain passes over pods that belong to their node.
    would_go = stays & pl.col("workload_kind").ne_missing("DaemonSet") & (pl.col("role") != "static")
    is_refused, is_drained = stays & pl.col("count").is_not_null(), would_go & pl.col("cordoned")
    has_several = (pl.col("budgets").list.len() > 1).fill_null(False)
    # A pod that is not Ready may go as long as the others are enough, or if its budget always lets such a pod go.
    spares_unready = (pl.col("healthy") >= pl.col("needed").clip(1)) | (pl.col("unhealthy_policy") == "AlwaysAllow")
    may_go = (pl.col("phase") == "Pending") | (~pl.col("is_ready") & spares_unready & ~has_several)
    is_held = is_drained & pl.col("budget").is_not_null() & ~may_go.fill_null(False)
    never_gives_way = pl.col("is_strict") | has_several
    start = pl.coalesce("first", pl.max_horizontal("cordoned_since", "exhausted"))
    end = pl.when(is_held).then("until").otherwise("last")
    blocked_s = pl.coalesce(seconds(end, start), seconds("until", "created").min().over(WORKLOAD))
    lasted = (blocked_s >= min_s).fill_null(True)
    knows_budgets = covers(capture, "PodDisruptionBudget")
    pods = decide(
        pods,
        (is_refused & lasted & ((pl.col("count") >= min_refusals) | pl.col("budget").is_not_null()), True),
        (is_held & (lasted | never_gives_way), True),
        (is_refused | is_held, rules.TOO_YOUNG),
        (is_drained & has_unplaced, "its node is cordoned, and a budget nearby that allows nothing may cover it"),
        (is_drained & ~knows_budgets, "its node is cordoned, and no budgets were read"),
        (~would_go | pl.col("node_is_read") | (pl.col("is_unbound") & pl.col("shows_node")), False),
        (covers(capture, "Node") & (capture.nodes.filter(_IS_DRAINED).is_empty()), False),
        (knows_budgets & pl.col("budget").is_null() & ~has_unplaced, False),
        otherwise="the data does not show whether its node is being drained",
    )
    named = pl.col("said").str.extract(r"disruption budget (\S+) (?:needs|is still)")
    return pods.with_columns(
        cause=pl.when(has_several).then(pl.lit("several-budgets")).otherwise(pl.lit("budget")),
        severity=pl.lit("warning"),
        noted=pl.col("count").is_not_null() | (would_go & never_gives_way),
        budget=pl.coalesce(named, "budget"),
        how=pl.when(pl.col("is_guessed") & ~is_refused).then(pl.lit("inferred")).otherwise("how"),
        start=pl.when(is_held | pl.col("count").is_not_null()).then(start),
        end=end,
        blocked_s=pl.when(end > start).then(seconds(end, start)),
        refusals="count",
        rank="count",
    ).filter(rules.IS_JUDGED | pl.col("granted_count").is_not_null())


def _covered_pods(capture: Capture, budgets: pl.DataFrame) -> pl.DataFrame:
    """One row for each pod and each budget that covers it. A budget that selects nothing goes with its namesake."""
    budgets = budgets.select(
        *("namespace", "selector", "allowed", "healthy", "needed", "expected", "exhausted", "unhealthy_policy"),
        budget="name",
        budget_uid="uid",
    )
    if budgets.is_empty():
        return budgets.with_columns(uid=pl.lit(None, pl.String), is_guessed=False)
    sure = selections(budgets, _labelled_pods(capture)).select(*budgets.columns, "uid", is_guessed=False)
    stem = pl.col("budget").str.replace(r"^pdb-|-(?:pdb|budget|primary|disruption-budget)$", "")
    values = pl.col("selector").list.eval(pl.element().str.extract("=(.*)")).fill_null([])
    namesakes = budgets.join(sure, on="budget_uid", how="anti").with_columns(workload=pl.concat_list(stem, values))
    pods = capture.lives.select("namespace", "workload", "uid")
    guessed = (
        namesakes.explode("workload").drop_nulls("workload").join(pods, on=["namespace", "workload"], nulls_equal=True)
    )
    return pl.concat([sure, guessed.select(*budgets.columns, "uid", is_guessed=True)]).unique(["budget_uid", "uid"])


def _labelled_pods(capture: Capture) -> pl.DataFrame:
    """A row of `get pods` shows no labels, but a pod has at least those that its controller selects."""
    plain = pl.col("selector").list.filter(pl.element().str.contains(r"^[^!|]+=[^|]*$"))
    of_owners = controllers(capture).drop_nulls("selector").select(*WORKLOAD, plain)
    shared = of_owners.sort(pl.col("selector").list.len()).unique(WORKLOAD, keep="first")
    pods = capture.lives.select(*WORKLOAD, "uid").join(capture.pods.select("uid", "labels"), on="uid", how="left")
    labels = pl.col("labels").fill_null([]).list.set_union(pl.col("selector").fill_null([]))
    return pods.join(shared, on=WORKLOAD, how="left", nulls_equal=True).select("namespace", "uid", labels)


def _obstacles(covered: pl.DataFrame) -> pl.LazyFrame:
    """The pods that cannot be evicted: their budget allows nothing, or they have more than one."""
    surely = pl.col("budget").filter(~pl.col("is_guessed")).sort()
    pods = covered.lazy().with_columns(budgets=surely.over("uid", mapping_strategy="join"))
    return (
        pods.filter((pl.col("allowed") == 0) | (pl.col("budgets").list.len() > 1))
        .sort(~pl.col("is_guessed"), "budget")
        .unique("uid", keep="last")
        .select(
            *("uid", "budget", "budgets", "healthy", "needed", "exhausted", "unhealthy_policy", "is_guessed"),
            is_strict=pl.col("needed") >= pl.col("expected"),
        )
    )


def _summary(row: Row) -> str:
    if row["cause"] == "several-budgets":
        effect = "would block a drain" if row["holds"] is False else "blocks the drain[ of {on_nodes}]"
        return f"More than one budget covers {{who}} ({{budgets}}), which {effect}."
    budget = "Budget {budget}" if row["budget"] else "A disruption budget"
    counts = "" if None in (row["needed"], row["healthy"]) else " It needs {needed:healthy pod} and has {healthy}."
    if row["holds"] is False:
        what = (
            "refused evictions {refusals:times}, and then gave way"
            if row["refusals"]
            else "allows no eviction, so it would block a drain"
        )
        return f"{budget} {what}."
    pods = "{pods}" if row["others"] < 3 else "{who}"
    return (
        f"{budget} keeps {pods} from being evicted[ from {{on_nodes}}][, for {{blocked_s}}].[ It refused "
        f"{{refusals:times}}.]{counts}"
    )


def _proof(later: Recheck) -> str | None:
    left = later.pods.filter("is_live", pl.col("node").is_in(later.finding.nodes))
    return "It still has pods on that node in AFTER." if left.height else None


CHECK = Check(
    name="drain-blocked",
    rows=rows,
    clear="No budget is holding up a drain.",
    summary=_summary,
    explanation="As designed: an eviction that would break a budget is refused, and a drain waits without end."
    "[{is_strict} This budget asks for every pod, so waiting will not help.]",
    causes=[
        Cause(
            "budget",
            remedies=[
                "See it: `{kubectl} get pdb[ {budget}]`. Get its other pods Ready. Under a fixed minAvailable, "
                "another replica helps too.",
                "Or relax the budget. Risk: the workload may drop under what it needs.",
            ],
        ),
        Cause(
            "several-budgets",
            remedies=[
                "Narrow the selectors, or remove a budget, until each pod has one: `{kubectl} get pdb`. Risk: the one "
                "that stays may protect less."
            ],
            explanation="A known limit: the API server refuses to evict a pod that more than one budget covers, "
            "whatever they allow, so waiting will not help.",
        ),
    ],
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
