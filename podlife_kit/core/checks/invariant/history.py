"""The revisions that the rules are held to, and the breach that a rule makes of two of them."""

import polars as pl

from podlife_kit.core.capture.expressions import IS_FIRST_HAND, TIME, collected
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.invariant.nodes import restarts, silences
from podlife_kit.core.kube.pods import HAS_REAL_UID
from podlife_kit.core.kube.reasons import FINISHED_PHASES

# Text and metrics blur several revisions into one. Without a uid, a pod cannot be told from the next of its name.
IS_EXACT = IS_FIRST_HAND & HAS_REAL_UID & pl.col("phase").is_not_null()
HAS_FINISHED = pl.col("phase").is_in(FINISHED_PHASES)
CONTAINER = ("uid", "container")

_PLACE = ("at", "source", "line", "resource_version")
_OF_A_CONTAINER = (
    *("revision", "container", "role", "state", "reason", "restarts", "started", "finished", "exit_code"),
    *("last_reason", "last_exit_code", "last_started", "has_started", "startup_threshold", "startup_budget_s"),
    *("own_restart_policy", "has_restart_rules"),
)
_OF_A_PLACE = {"at": TIME, "source": pl.String(), "line": pl.Int64(), "resource_version": pl.Int64()}
BREACH = pl.Schema(
    {"uid": pl.String(), "container": pl.String(), "holds": pl.Boolean(), "why": pl.String()}
    | {"value_before": pl.String(), "value": pl.String()}
    | {f"{name}_before": dtype for name, dtype in _OF_A_PLACE.items()}
    | _OF_A_PLACE
)


class History:
    """The pods that the data shows more than once, each with its revisions in order.

    pods          a row for each revision. `is_streamed` says that none was missed since the one before.
    containers    a row for each container and revision, with the columns of `pods`
    restarts      of kubelets and nodes; see `nodes.py`, also for `silences`
    """

    def __init__(self, capture: Capture, revisions: pl.DataFrame) -> None:
        containers = capture.tables["container_revisions"].lazy().select(_OF_A_CONTAINER)
        role = pl.col("role")
        summed_up = containers.group_by("revision").agg(
            statuses=pl.col("state").count(),
            has_init=(role != "main").any(),
            has_rules=pl.col("has_restart_rules").any(),
        )
        pods = collected(revisions.lazy().join(summed_up, on="revision", how="left", maintain_order="left"))
        of_pods = pods.lazy().join(containers, on="revision", maintain_order="left").drop_nulls("state")
        self.pods = pods.lazy()
        self.containers = collected(of_pods.sort(CONTAINER, maintain_order=True)).lazy()
        self.restarts, self.silences = restarts(capture).lazy(), silences(capture).lazy()


def comparable_revisions(capture: Capture) -> pl.DataFrame:
    """Empty for a snapshot, which then costs nothing more."""
    is_last = pl.col("uid").ne_missing(pl.col("uid").shift(-1))
    until = pl.when(~is_last).then(pl.col("at").shift(-1)).when(change="DELETED").then("at").otherwise("last_seen")
    return collected(
        capture.pod_revisions.lazy()
        .select(
            *("uid", "revision", "node", "phase", "deleting", "deadline", "restart_policy", *_PLACE),
            is_exact=IS_EXACT,
            is_static=pl.col("static_hash").is_not_null() | pl.col("owner_kind").eq_missing("Node"),
            is_streamed=pl.col("change").is_not_null() & ~pl.col("relisted") & IS_EXACT.shift(fill_value=False),
            is_current=is_last & pl.col("change").ne_missing("DELETED"),
            until=until,
        )
        .filter("is_exact")
        .filter(pl.col("uid").is_duplicated())
    )


def steps(rows: pl.LazyFrame, of: tuple[str, ...] = ("uid",)) -> pl.LazyFrame:
    """Each row beside the one before it of the same pod or container, whose columns end in `_before`."""
    is_of_the_same = pl.all_horizontal(pl.col(name) == before(name) for name in of)
    return rows.with_columns(pl.all().shift().name.suffix("_before")).filter(is_of_the_same)


def before(column: str) -> pl.Expr:
    return pl.col(f"{column}_before")


def breaches(pairs: pl.LazyFrame, was: pl.Expr, then: pl.Expr) -> pl.LazyFrame:
    """Of `steps` that break a rule, with the two values. A doubtful one brings its own `holds` and `why`."""
    given = pairs.collect_schema()
    defaults = {"container": None, "holds": True, "why": None}
    missing = (pl.lit(default).alias(name) for name, default in defaults.items() if name not in given)
    return pairs.with_columns(*missing, value_before=was, value=then).select(BREACH.names()).cast(BREACH)
