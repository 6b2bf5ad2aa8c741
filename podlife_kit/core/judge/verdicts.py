"""From a check's rows to its verdict. Only here is anything called clear."""

import polars as pl

from podlife_kit.common.units import counted, duration
from podlife_kit.core.capture import shown
from podlife_kit.core.capture.expressions import TIME, WORKLOAD, collected
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.states import once_per_capture
from podlife_kit.core.judge.declaration import Check
from podlife_kit.core.judge.findings import findings_of
from podlife_kit.core.judge.model import Outcome
from podlife_kit.core.judge.templates import command
from podlife_kit.core.kube.kinds import KINDS

_OPTIONAL = pl.Schema(
    dict.fromkeys(("name", "uid", "node", "why", "cause", "said", "how", "source"), pl.String)
    | {"start": TIME, "end": TIME, "line": pl.Int64, "rank": pl.Float64, "noted": pl.Boolean, "is_down": pl.Boolean}
)


def completed(check: Check, rows: pl.DataFrame | pl.LazyFrame, capture: Capture) -> pl.DataFrame:
    """The rows with every optional column, and without trouble outside the span."""
    rows = collected(rows.lazy())
    wanted = {**_OPTIONAL, **{name: pl.Float64() for name, one in check.figures.items() if one.combine != "count"}}
    present = {name for name in wanted.keys() & rows.columns if rows[name].dtype != pl.Null}
    missing = [pl.lit(None, dtype).alias(name) for name, dtype in wanted.items() if name not in present]
    rows = rows.with_columns(pl.col("holds").cast(pl.Boolean), *missing)
    if capture.since or capture.until:
        is_outside = (pl.col("start") > pl.lit(capture.until, TIME)) | (pl.col("end") < pl.lit(capture.since, TIME))
        rows = dismissed(rows, is_outside & (pl.col("holds") | pl.col("noted")))
    return rows


def dismissed(rows: pl.DataFrame, is_dismissed: pl.Expr) -> pl.DataFrame:
    return rows.with_columns(
        pl.when(is_dismissed).then(False).otherwise(pl.col("holds", "noted")).name.keep(),
        why=pl.when(is_dismissed).then(None).otherwise("why"),
    )


def doubted(rows: pl.DataFrame, why: str | None) -> pl.DataFrame:
    """What seemed fine is unknown, where part of the input is missing."""
    is_fine = pl.col("holds").eq_missing(False)
    doubts = {"holds": pl.when(~is_fine).then("holds"), "why": pl.when(is_fine).then(pl.lit(why)).otherwise("why")}
    return rows.with_columns(**doubts) if why else rows


def blind_spot(capture: Capture, check: Check | None = None) -> str | None:
    """Why nothing can be called clear, whatever was read."""
    needed = check.needs if check else ("Pod", "Event")
    if denied := sorted(capture.denied.intersection(needed)):
        return f"access to some {' and '.join(denied)} objects was denied"
    if capture.blind_to.intersection(needed):
        return "the recording ends in a gap, so how things stood by then is not known"
    if capture.losses:
        return f"{counted(len(capture.losses), 'part')} of the input could not be read"
    if _is_partial(capture):
        return "a kubelet's log shows only part of what happened"
    if check and capture.unsaved_columns.intersection(check.reads_columns):
        return "its source, or the release that saved this capture, did not keep what would show it"
    if check and check.reads_history and capture.pod_gaps:
        return "the recording has a gap, in which it may have come and gone"
    return None


@once_per_capture
def _is_partial(capture: Capture) -> bool:
    """All that was read is of a source whose silence proves nothing."""
    return bool(capture.events.height) and shown.is_all_partial(capture.tables.values())


def outcome_of(check: Check, rows: pl.DataFrame, capture: Capture, blind: str | None) -> Outcome:
    findings = findings_of(check, rows, capture)
    answers = doubted(rows[[*WORKLOAD, "name", "holds", "why", "noted"]], blind)
    judged = answers["holds"].count()
    scope = f"Judged {counted(judged, check.judges)} {extent(capture)}."
    passed = f"Nothing that counts; see the info on {counted(len(findings), 'workload')}."
    clear = f"{passed if findings else check.clear} {scope}"
    if rows.is_empty():
        nothing = f"Cannot tell: the data shows no {check.judges} to judge."
        return Outcome(
            findings, clear, nothing, _collect(check, capture, {}), judged, "the data shows nothing to judge"
        )
    if judged == rows.height:
        return Outcome(findings, clear, judged=judged)
    # Trouble that was seen comes before a mere want of data.
    undecided = answers.lazy().filter(pl.col("holds").is_null()).with_columns(alike=pl.len().over("why").cast(int))
    worst = undecided.sort(pl.col("noted").ne_missing(True), -pl.col("alike"), "why", *WORKLOAD, "name").head(1)
    first = collected(worst).row(0, named=True)
    who = (first["name"] or first["subject"]) + (f" and {first['alike'] - 1:,} more" if first["alike"] > 1 else "")
    unknown = f"Cannot tell for {who}: {first['why'] or 'the data does not show it'}."
    return Outcome(findings, clear, unknown, _collect(check, capture, first), judged, first["why"])


def extent(capture: Capture) -> str:
    span_s = capture.seconds_covered(capture.history_start or capture.clock.now, capture.clock.now)
    return f"over {duration(span_s)}" if span_s >= 1 else "at one moment"


def _collect(check: Check, capture: Capture, row: dict[str, object]) -> str | None:
    kinds = ",".join(kind.short or kind.plural for kind in KINDS.values() if kind.is_built_in)
    scope = "" if capture.namespace else " -A"
    by_default = command(f"{{kubectl}} get {kinds}{scope} -o json > dump.json", {"namespace": capture.namespace})
    return command(check.collect, row) or by_default
