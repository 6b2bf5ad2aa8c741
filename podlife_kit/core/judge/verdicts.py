"""From a check's rows to its verdict. Only here is anything called clear."""

import polars as pl

from podlife_kit.common.units import counted, duration
from podlife_kit.core.capture.expressions import WORKLOAD, Row, collected
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.caching import once_per_capture
from podlife_kit.core.judge.collecting import command_to_tell
from podlife_kit.core.judge.declaration import Check
from podlife_kit.core.judge.model import Finding, Outcome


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


def outcome_of(check: Check, rows: pl.DataFrame, findings: list[Finding], capture: Capture) -> Outcome:
    """`clear` needs at least one row, and an answer in every row."""
    judged = rows["holds"].count()
    all_is_well = (
        f"Nothing that counts; see the info on {counted(len(findings), 'workload')}." if findings else check.clear
    )
    clear = f"{all_is_well} Judged {counted(judged, check.judges)} {extent(capture)}."
    if rows.is_empty():
        unknown = f"Cannot tell: the data shows no {check.judges} to judge."
        return Outcome(
            findings, clear, unknown, command_to_tell(check, capture, {}), judged, "the data shows nothing to judge"
        )
    if judged == rows.height:
        return Outcome(findings, clear, judged=judged)
    first = _most_telling_unknown(rows)
    who = (first["name"] or first["subject"]) + (f" and {first['alike'] - 1:,} more" if first["alike"] > 1 else "")
    unknown = f"Cannot tell for {who}: {first['why'] or 'the data does not show it'}."
    return Outcome(
        findings,
        clear,
        unknown,
        command_to_tell(check, capture, first),
        judged,
        first["why"],
        who,
        bool(first["noted"] or first["is_young"]),
    )


def extent(capture: Capture) -> str:
    """The span that a `clear` answers for, in words."""
    span_s = capture.seconds_covered(capture.history_start or capture.clock.now, capture.clock.now)
    return f"over {duration(span_s)}" if span_s >= 1 else "at one moment"


def _most_telling_unknown(rows: pl.DataFrame) -> Row:
    """Trouble that was seen comes before a mere want of data, and then the reason that most rows give."""
    unknown = (
        rows.lazy().select(*WORKLOAD, "name", "holds", "why", "noted", "is_young").filter(pl.col("holds").is_null())
    )
    with_counts = unknown.with_columns(alike=pl.len().over("why").cast(pl.Int64))
    in_order = with_counts.sort(
        (pl.col("noted") | pl.col("is_young")).ne_missing(True), -pl.col("alike"), "why", *WORKLOAD, "name"
    )
    return collected(in_order.head(1)).row(0, named=True)


@once_per_capture
def _is_partial(capture: Capture) -> bool:
    """All that was read is of a source whose silence proves nothing."""
    objects = (table for table in capture.tables.values() if "is_incidental" in table)
    return bool(capture.events.height) and all(table["is_incidental"].all() for table in objects)
