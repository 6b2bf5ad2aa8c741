"""A row for each pod and rule that it broke, and one for each pod that broke none."""

from datetime import timedelta

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, collected, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.invariant.history import BREACH, IS_EXACT, History, before, comparable_revisions
from podlife_kit.core.checks.invariant.nodes import with_latest_restart
from podlife_kit.core.checks.invariant.rules import RULES
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import first_fitting

_MANY = 3  # two pods may break a rule together by chance
_ONE_MOMENT = timedelta(seconds=10)  # a kubelet that starts reports its pods one close upon another
_SOON_AFTER_S = 60  # a restart any earlier than this is not named
_NOT_WATCHED = "only a watch, a recording or an audit log with bodies shows each status that it had"
_FOUND = pl.Schema(
    {**BREACH, "cause": pl.String(), "field": pl.String(), "restart": pl.String(), "after_restart_s": pl.Float64()}
    | {"at_once": pl.UInt32()}
)


def rows(capture: Capture) -> pl.LazyFrame:
    revisions = comparable_revisions(capture)
    found = _breaches(History(capture, revisions)) if revisions.height else _FOUND.to_frame()
    pods = (
        pod_states(capture, "reason").lazy().select(*WORKLOAD, "name", "uid", "node", "shows_status", "gone", "reason")
    )
    is_broken, is_watched = pl.col("cause").is_not_null(), pl.col("uid").is_in(_watched(capture).implode())
    return (
        pods.join(found.lazy(), on="uid", how="left", maintain_order="left_right")
        .with_columns(noted=is_broken)
        .filter(rules.IS_JUDGED)
        .select(
            *(*WORKLOAD, "name", "uid", "node", "noted", "cause", "container", "value_before", "value"),
            *("restart", "after_restart_s"),
            holds=pl.when(is_broken).then("holds").when(is_watched).then(False),
            why=pl.when(is_broken).then("why").when(~is_watched).then(pl.lit(_NOT_WATCHED)),
            resembles=_atlas_entry(),
            severity=pl.lit("warning"),
            start="at_before",
            end="at",
            apart_s=seconds("at", "at_before"),
            at_once=pl.when(pl.col("at_once") >= _MANY).then("at_once"),
            is_of_its_node=pl.col("at_once") >= _MANY,
            evidence=pl.when(is_broken).then(pl.concat_list(_cited("_before"), _cited(""))),
        )
    )


def _breaches(history: History) -> pl.DataFrame:
    """Each pod's first breach of each rule, a sure one if there is any."""
    of_rules = (
        rule.breaches(history).with_columns(cause=pl.lit(rule.cause), field=pl.lit(rule.field)) for rule in RULES
    )
    firsts = (
        pl.concat(map(collected, of_rules))
        .lazy()
        .sort(pl.col("holds").is_null(), "at", "container")
        .unique(["uid", "cause"], keep="first")
        .join(history.pods.group_by("uid").agg(pl.last("node")), on="uid")
        # A phase that never comes has no moment of its own. It began with the stop.
        .with_columns(moment=pl.when(cause="never-terminal").then("at_before").otherwise("at"))
    )
    after_restart_s = seconds("moment", "restarted")
    # Warnings are counted apart from notes, so that harmless company does not move a lone warning to its node.
    company = ("node", "holds")
    is_new_moment = (pl.col("moment").diff() > _ONE_MOMENT).fill_null(True)
    return collected(
        with_latest_restart(firsts, history.restarts, pl.col("moment"))
        .with_columns(
            restart=pl.when(after_restart_s <= _SOON_AFTER_S).then("restart"),
            after_restart_s=pl.when(after_restart_s <= _SOON_AFTER_S).then(after_restart_s),
            burst=is_new_moment.cum_sum().over(company),
        )
        .with_columns(at_once=pl.when(pl.col("node").is_not_null()).then(pl.n_unique("uid").over(*company, "burst")))
        .sort("uid", "cause")
        .select(_FOUND.names())
    )


def _atlas_entry() -> pl.Expr:
    """The one whose preconditions the pod has."""
    cause, passed_its_deadline = pl.col("cause"), pl.col("reason") == "DeadlineExceeded"
    return first_fitting(
        {
            "false-start": (cause == "false-start") & pl.col("restart").is_not_null(),
            "never-terminal": cause == "never-terminal",
            "exit-rewritten": (cause == "exit-rewritten") & passed_its_deadline,
            "revived": (cause == "revived") & passed_its_deadline,
            "success-revoked": (cause == "phase-regressed") & passed_its_deadline & (before("value") == "Succeeded"),
        }
    )


def _watched(capture: Capture) -> pl.Series:
    """The uids of the pods that a stream followed, and showed whole at each change."""
    streamed = capture.pod_revisions.lazy().filter(pl.col("change").is_not_null())
    return collected(streamed.group_by("uid").agg(is_whole=IS_EXACT.all()).filter("is_whole"))["uid"]


def _cited(suffix: str) -> pl.Expr:
    """One of the two revisions, as evidence."""
    source, line, at, version, value = (
        pl.col(name + suffix) for name in ("source", "line", "at", "resource_version", "value")
    )
    note = pl.concat_str(
        pl.format("{} at {}", value, at.dt.strftime("%Y-%m-%d %H:%M:%S UTC")),
        pl.format("resourceVersion {}", version),
        separator=", ",
        ignore_nulls=True,
    )
    field = pl.concat_str("field", "container", separator=" of ", ignore_nulls=True)
    return pl.struct(source=source, object="Pod/" + pl.col("name"), field=field, line=line, note=note)
