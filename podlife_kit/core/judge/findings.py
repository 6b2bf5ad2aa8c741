"""A check's rows as findings: one for each workload that has trouble, or had some."""

import re

import polars as pl
import polars.selectors as cs

from podlife_kit.common.units import counted
from podlife_kit.core.capture.expressions import WORKLOAD, Row, collected
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.judge.atlas_notes import atlas_note
from podlife_kit.core.judge.declaration import Cause, Check, Figure, Text
from podlife_kit.core.judge.model import SEVERITIES, Evidence, Finding
from podlife_kit.core.judge.templates import fill

_MAX_CITED = 5
_CITED = ("name", "shows_status", "source", "line", "said", "event_reason", "event_source", "event_line")
_HOWS = ["observed", "inferred", "assumed"]


def findings_of(check: Check, rows: pl.DataFrame, capture: Capture) -> list[Finding]:
    is_troubled = rows["holds"] | rows["noted"]
    if not is_troubled.any():
        return []
    troubled = rows.filter(is_troubled)
    if "severity" not in rows:
        troubled = troubled.with_columns(severity=pl.when("is_down").then(pl.lit("error")).otherwise(pl.lit("warning")))
    # Sentences give lengths of time. A time itself may be of a source that has no dates.
    workloads = _by_workload(check, troubled.drop(cs.datetime() - cs.by_name("start", "end")))
    durations = [name for name in workloads.columns if name.endswith("_s") and workloads[name].dtype.is_float()]
    return [_finding(check, row, durations, capture) for row in workloads.iter_rows(named=True)]


def citations(field: str) -> pl.Expr:
    """In an aggregation of pods: the `evidence` of a row that stands for them all."""
    what = pl.when("shows_status").then(pl.lit("Pod/")).otherwise(pl.lit("events of Pod/")) + pl.col("name")
    return (
        pl.struct("source", "line", object=what, field=pl.when("shows_status").then(pl.lit(field)))
        .head(2 * _MAX_CITED)
        .alias("evidence")
    )


def _by_workload(check: Check, rows: pl.DataFrame) -> pl.DataFrame:
    """The worst rows speak for a workload, and the first of them leads."""
    tier = pl.when("holds").then(2).when(pl.col("holds").is_null()).then(1).otherwise(0)
    gravity = pl.col("severity").cast(pl.Enum(SEVERITIES))
    figures = {name: _combined(name, figure) for name, figure in check.figures.items()}
    pods, nodes = (
        pl.col(many).explode() if many in rows else pl.col(one)
        for many, one in (("pods", "name"), ("on_nodes", "node"))
    )
    combined = figures | {
        "pods": pods.drop_nulls().unique(maintain_order=True),
        "on_nodes": nodes.drop_nulls().unique(maintain_order=True),
        "start": pl.min("start"),
        "end": pl.max("end"),
        "how": pl.col("how").cast(pl.Enum(_HOWS)).max(),
        "cited": pl.struct(name for name in _CITED if name in rows).head(_MAX_CITED),
    }
    return collected(
        rows.lazy()
        .filter(tier == tier.max().over(WORKLOAD))
        .sort(*WORKLOAD, gravity, -pl.col("rank").cast(pl.Float64), "name", "uid", nulls_last=True)
        .group_by(WORKLOAD, maintain_order=True)
        .agg(pl.exclude(*WORKLOAD, *combined).first(), **combined)
    )


def _combined(name: str, figure: Figure) -> pl.Expr:
    column = pl.col(name)
    total = pl.when(column.count() > 0).then(column.sum())
    return {"lead": column.first(), "max": column.max(), "min": column.min(), "sum": total, "count": pl.len()}[
        figure.combine
    ]


def _finding(check: Check, row: Row, durations: list[str], capture: Capture) -> Finding:
    cause = next((cause for cause in check.causes if _fits(cause, row)), Cause(row["cause"] or ""))
    row |= {name: round(row[name], 1) for name in durations if row[name] is not None}
    row["who"] = (
        counted(len(row["pods"]), "pod") if row["pods"][1:] else row["name"] or (*row["pods"], row["subject"])[0]
    )
    row["target"] = row.get("target") or (row["subject"].lower() if "/" in row["subject"] else None)
    row["others"], row["cause"] = max(0, len(row["pods"]) - 1), cause.code
    row["means"] = fill(cause.means, row)
    summary = _said(check.passed if row["holds"] is False and check.passed else check.summary, row) or check.name
    remedies = (fill(remedy, row) for remedy in cause.remedies if row["holds"] is not False)
    explanation = [_said(text, row) for text in (cause.explanation or check.explanation, check.remark)]
    if row.get("resembles"):
        explanation.append(atlas_note(row["resembles"], row["on_nodes"], capture))
    return Finding(
        check=check.name,
        severity=row["severity"] if row["holds"] else "info",
        summary=summary + (f" This does not count yet: {row['why']}." if row["holds"] is None else ""),
        metrics={name: row[name] for name in check.figures},
        cause=cause.code or None,
        explanation=" ".join(filter(None, explanation)) or None,
        how=row["how"] or "observed",
        evidence=[Evidence(**one) for one in row.get("evidence") or ()] + _evidence(check, row),
        next_steps=list(filter(None, remedies)),
        nodes=row["on_nodes"],
        **{name: row[name] for name in (*WORKLOAD, "pods", "start", "end")},
    )


def _fits(cause: Cause, row: Row) -> bool:
    message = row.get("clue") or row["said"] or ""
    return row["cause"] in (None, cause.code) and bool(re.search(cause.said, message[:4000], re.IGNORECASE))


def _said(text: Text, row: Row) -> str | None:
    return fill(text if isinstance(text, str) else text(row), row)


def _evidence(check: Check, row: Row) -> list[Evidence]:
    objects, events = [], []
    for one in row["cited"]:
        what = f"Pod/{one['name']}" if one["name"] else row["subject"]
        if reason := one.get("event_reason"):
            events.append(
                Evidence(one["event_source"], f"Event {reason} on {what}", "message", one["event_line"], one["said"])
            )
        if one["source"] and one.get("shows_status") is not False:
            objects.append(Evidence(one["source"], what, check.cites, one["line"], None if reason else one["said"]))
        elif one["source"] and not reason:
            objects.append(Evidence(one["source"], f"events of {what}", None, one["line"]))
    return objects + events
