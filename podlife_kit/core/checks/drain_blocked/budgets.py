"""Which disruption budget stands in the way of each pod's eviction."""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.selectors import selections
from podlife_kit.core.frames.workload_states import controllers


def with_budgets(pods: pl.LazyFrame, capture: Capture) -> pl.LazyFrame:
    """Adds the `budget` that would refuse a pod's eviction, with its counts. It is null where none would.

    `may_have_budget` says that one in its namespace allows nothing, and the data does not show which pods it covers.
    """
    budgets = capture.budgets.filter(pl.col("change").ne_missing("DELETED"), pl.col("expected").ne_missing(0))
    covered = _covered_pods(capture, budgets)
    unplaced = budgets.filter(allowed=0).join(covered, left_on="uid", right_on="budget_uid", how="anti")
    return pods.join(_obstacles(covered), on="uid", how="left").with_columns(
        has_several=(pl.col("budgets").list.len() > 1).fill_null(False),
        may_have_budget=pl.col("namespace").is_in(unplaced["namespace"].implode(), nulls_equal=True),
    )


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
