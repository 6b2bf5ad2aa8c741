"""A check's rows as findings: one for each workload that has trouble, or had some.

A workload's worst rows speak for it, and the first of those leads: it fills the sentences and picks the cause.
A row that stands for a whole workload may list its own `pods`, `on_nodes` and `evidence`.
"""

import re

import polars as pl
import polars.selectors as cs

from podlife_kit.common.units import counted
from podlife_kit.core.capture.expressions import WORKLOAD, Row, collected
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.judge.atlas_notes import atlas_note
from podlife_kit.core.judge.declaration import Cause, Check, Figure, ReadLog, Text
from podlife_kit.core.judge.model import SEVERITIES, Evidence, Finding
from podlife_kit.core.judge.templates import fill

_MAX_CITED = 5
_CITED = (
    "name",
    "shows_status",
    "source",
    "line",
    "said",
    "event_reason",
    "event_message",
    "event_source",
    "event_line",
)
_HOWS = pl.Enum(["observed", "inferred", "assumed"])  # from the strongest to the weakest
_SEARCHED_LENGTH = 4000  # of a message, so that no pattern runs long on a huge one


def findings_of(check: Check, rows: pl.DataFrame, capture: Capture) -> list[Finding]:
    troubled = rows.filter(rows["holds"] | rows["noted"])
    if troubled.is_empty():
        return []
    if "severity" not in rows:
        troubled = troubled.with_columns(severity=pl.when("is_down").then(pl.lit("error")).otherwise(pl.lit("warning")))
    return [_finding(check, row, capture) for row in _by_workload(check, troubled).iter_rows(named=True)]


def citations(field: str) -> pl.Expr:
    """In an aggregation of pods: the `evidence` of a row that stands for them all."""
    what = pl.when("shows_status").then(pl.lit("Pod/")).otherwise(pl.lit("events of Pod/")) + pl.col("name")
    cited = pl.struct("source", "line", object=what, field=pl.when("shows_status").then(pl.lit(field)))
    return cited.head(2 * _MAX_CITED).alias("evidence")


def _by_workload(check: Check, rows: pl.DataFrame) -> pl.DataFrame:
    """Each workload's leading row, with the figures, pods and times of all that speak for it."""
    # Trouble that holds outweighs trouble that may, and that outweighs trouble that has passed.
    weight = pl.when("holds").then(2).when(pl.col("holds").is_null()).then(1).otherwise(0)
    pods = pl.col("pods").explode() if "pods" in rows else pl.col("name")
    nodes = pl.col("on_nodes").explode() if "on_nodes" in rows else pl.col("node")
    of_all = {name: _combined(name, figure) for name, figure in check.figures.items()} | {
        "pods": pods.drop_nulls().unique(maintain_order=True),
        "on_nodes": nodes.drop_nulls().unique(maintain_order=True),
        "start": pl.min("start"),
        "end": pl.max("end"),
        "how": pl.col("how").cast(_HOWS).max(),
        "cited": pl.struct(name for name in _CITED if name in rows).head(_MAX_CITED),
    }
    worst_first = (pl.col("severity").cast(pl.Enum(SEVERITIES)), -pl.col("rank").cast(pl.Float64), "name", "uid")
    conditions = [pl.lit(True) if cause.when is None else cause.when.fill_null(False) for cause in check.causes]
    keys = (*WORKLOAD, "cause") if check.is_by_cause else WORKLOAD
    return collected(
        rows.lazy()
        .with_columns(
            namespace=pl.when("is_of_its_node").then(None).otherwise("namespace"),
            subject=pl.when("is_of_its_node").then("Node/" + pl.col("node")).otherwise("subject"),
        )
        .filter(weight == weight.max().over(keys))
        .with_columns(meets_causes=pl.concat_list(conditions) if conditions else pl.lit([]))
        # Sentences give lengths of time, and no times: the source may have no dates.
        .drop(cs.datetime() - cs.by_name("start", "end"))
        .sort(*keys, *worst_first, nulls_last=True, maintain_order=True)
        .group_by(keys, maintain_order=True)
        .agg(pl.exclude(*keys, *of_all).first(), **of_all)
        .with_columns((cs.float() & cs.ends_with("_s")).round(1))
    )


def _combined(name: str, figure: Figure) -> pl.Expr:
    column = pl.col(name)
    sum_if_known = pl.when(column.count() > 0).then(column.sum())
    ways = {"lead": column.first(), "max": column.max(), "min": column.min(), "sum": sum_if_known, "count": pl.len()}
    return ways[figure.combine]


def _finding(check: Check, row: Row, capture: Capture) -> Finding:
    cause = _cause(check, row)
    row = row | _names(row) | {"cause": cause.code}
    row["means"] = fill(cause.means, row)
    remedies = [] if row["holds"] is False else [_remedy(remedy, row) for remedy in cause.remedies]
    return Finding(
        check=check.name,
        severity=row["severity"] if row["holds"] else "info",
        namespace=row["namespace"],
        subject=row["subject"],
        summary=_summary(check, row),
        pods=row["pods"],
        nodes=row["on_nodes"],
        start=row["start"],
        end=row["end"],
        metrics={name: row[name] for name in check.figures},
        cause=cause.code or None,
        explanation=_explanation(check, cause, row, capture),
        how=row["how"] or "observed",
        evidence=_evidence(check, row),
        next_steps=list(filter(None, remedies)),
        container=row.get("container"),
        behind=row.get("behind"),
        message=_message(check, cause, row),
        lacks_cause=cause.is_unexplained and row["holds"] is not False,
        is_by_cause=check.is_by_cause,
    )


def _remedy(template: str, row: Row) -> str | None:
    filled = fill(template, row)
    return ReadLog(filled) if filled and isinstance(template, ReadLog) else filled


def _summary(check: Check, row: Row) -> str:
    has_passed = row["holds"] is False
    summary = (_sentence(check.passed if has_passed and check.passed else check.summary, row) or check.name).strip()
    return f"{summary} This does not count yet: {row['why']}." if row["holds"] is None else summary


def _explanation(check: Check, cause: Cause, row: Row, capture: Capture) -> str | None:
    parts = [_sentence(cause.explanation or check.explanation, row), _sentence(check.remark, row)]
    if row["resembles"]:
        parts.append(atlas_note(row["resembles"], row["on_nodes"], capture))
    return " ".join(filter(None, parts)) or None


def _cause(check: Check, row: Row) -> Cause:
    for cause, is_met in zip(check.causes, row["meets_causes"], strict=True):
        has_code = row["cause"] in (None, cause.code)
        if has_code and is_met and any(_says(row[column], cause.said) for column in check.messages):
            return cause
    return Cause(row["cause"] or "")


def _message(check: Check, cause: Cause, row: Row) -> str | None:
    """The message by which the cause was known, if it was known by one."""
    if not cause.said:
        return None
    message = next(str(row[column]) for column in check.messages if _says(row[column], cause.said))
    return f"{about}: {message}" if (about := fill(cause.about, row)) else message


def _says(message: str | None, pattern: str) -> bool:
    return re.search(pattern, (message or "")[:_SEARCHED_LENGTH], re.IGNORECASE) is not None


def _names(row: Row) -> Row:
    """What every sentence may use: `who` has the trouble, how many `others` do, and the `target` for kubectl."""
    pods = row["pods"]
    who = counted(len(pods), "pod") if len(pods) > 1 else row["name"] or (pods[0] if pods else row["subject"])
    has_kind = "/" in row["subject"]
    target = row.get("target") or (row["subject"].lower() if has_kind else None)
    return {"who": who, "others": max(0, len(pods) - 1), "target": target}


def _sentence(text: Text, row: Row) -> str | None:
    return fill(text if isinstance(text, str) else text(row), row)


def _evidence(check: Check, row: Row) -> list[Evidence]:
    """What the check cited itself, then each row's object, then each row's event."""
    objects = [Evidence(**one) for one in row.get("evidence") or ()]
    events = []
    for one in row["cited"]:
        what = f"Pod/{one['name']}" if one["name"] else row["subject"]
        reason = one.get("event_reason")
        if reason:
            event = f"Event {reason} on {what}"
            message = one.get("event_message", one["said"])
            events.append(Evidence(one["event_source"], event, "message", one["event_line"], message))
        if one["source"] and one.get("shows_status") is not False:
            objects.append(Evidence(one["source"], what, check.cites, one["line"], None if reason else one["said"]))
        elif one["source"] and not reason:
            objects.append(Evidence(one["source"], f"events of {what}", None, one["line"]))
    return objects + events
