"""The capture's clock: when "now" is, and until when each revision is known to have held."""

from dataclasses import dataclass
from datetime import datetime
from typing import cast

import polars as pl

from podlife_kit.common.units import duration
from podlife_kit.core.capture.coverage import SAME_CAPTURE
from podlife_kit.core.capture.expressions import TIME, collected, plausible
from podlife_kit.core.capture.shown import IS_PARTIAL
from podlife_kit.core.kube.kinds import CONTAINERS, EVENTS, PODS
from podlife_kit.core.kube.schema import UNDATED_NOW
from podlife_kit.core.readers.observations import SourceFile


@dataclass(frozen=True)
class Clock:
    """`now` is the earliest moment at which the capture can have been made, and `end` the latest time in it.

    Where `dated` is false the source gave only ages: times are then true relative to `now`, but are no dates.
    """

    start: datetime
    now: datetime
    end: datetime
    how: str  # of `now`: observed, inferred or assumed
    dated: bool = True

    def say(self, time: datetime | None) -> str:
        """A time for a sentence."""
        if time is None:
            return "an unknown time"
        if self.dated:
            return time.strftime("%H:%M:%S UTC" if time.date() == self.now.date() else "%Y-%m-%d %H:%M:%S UTC")
        before = (self.now - time).total_seconds()
        if abs(before) < 1:
            return "the time of capture"
        return f"{duration(abs(before))} {'before' if before > 0 else 'after'} the capture"

    def iso(self, time: datetime | None) -> str | None:
        """RFC 3339 text, or None where no date is known."""
        return time.strftime("%Y-%m-%dT%H:%M:%SZ") if time and self.dated else None


def settle(
    frames: dict[str, pl.DataFrame], files: list[SourceFile], now: datetime | None
) -> tuple[Clock, pl.DataFrame]:
    """The clock, and for each file its `source` name and `taken`: the time at which its content is known to hold."""
    bounds = {EVENTS.name: (pl.col("first"), "last"), PODS.name: (pl.col("created"), "changed")}
    spans = [
        # A log may have been fetched long after the objects were.
        frame.lazy().filter(~IS_PARTIAL).select("file", first=first, last=pl.max_horizontal(last, "seen"))
        for name, frame in frames.items()
        if name != CONTAINERS.name
        for first, last in [bounds.get(name, (pl.lit(None, TIME), "changed"))]
    ]
    stated = pl.DataFrame(
        [(file.name, file.taken_from, file.taken_to, file.watched_from, file.objects > 0) for file in files],
        {"source": pl.String, "taken_from": TIME, "taken_to": TIME, "watched_from": TIME, "used": pl.Boolean},
        orient="row",
    )
    times = pl.concat(spans).group_by("file").agg(pl.min("first"), pl.max("last")).pipe(collected)
    by_file = stated.with_columns(plausible(pl.col(TIME))).with_row_index("file").join(times, on="file", how="left")
    all_files, by_file = by_file, by_file.filter(pl.col("used") | pl.col("watched_from").is_not_null())
    latest_known = pl.coalesce("taken_from", "last").max()
    found_now, end, is_stated, first = by_file.select(
        now=latest_known,
        end=pl.max_horizontal("taken_to", "last").max(),
        is_stated=pl.col("taken_from").max() == latest_known,
        first=pl.col("first").min(),
    ).row(0)
    dated = bool(now or found_now)
    clock_now = now or found_now or UNDATED_NOW
    history_start = cast(datetime | None, frames[EVENTS.name]["first"].min() or by_file["watched_from"].min() or first)
    how = "assumed" if now else "observed" if is_stated else "inferred"
    clock = Clock(min(history_start or clock_now, clock_now), clock_now, max(end or clock_now, clock_now), how, dated)
    # Files that state no time count as one capture, as pods.json and events.json are, unless one replaces another.
    undated = pl.col("last").filter(pl.col("taken_from").is_null(), "used").max()
    behind = [number for number, file in enumerate(files) if file.ends_early] + _superseded(frames[PODS.name], by_file)
    own = pl.when(pl.col("file").is_in(behind)).then("last")
    taken = pl.coalesce(own, pl.lit(now, TIME), "taken_from", undated, pl.lit(clock_now, TIME))
    return clock, all_files.select(
        "file", "source", "watched_from", taken=taken, is_dated=pl.col("taken_from").is_not_null()
    )


def _superseded(pods: pl.DataFrame, by_file: pl.DataFrame) -> list[int]:
    """Undated listings that share a pod with a clearly later one."""
    undated = by_file.filter(pl.col("taken_from").is_null())
    if undated.is_empty() or by_file.height == 1:
        return []
    listings = pods.lazy().filter(pl.col("change").is_null(), pl.col("uid").is_not_null()).select("uid", "file")
    dated = listings.join(by_file.lazy().select("file", "last", "taken_from"), on="file")
    is_behind = pl.col("last") + SAME_CAPTURE < pl.col("last").max().over("uid")
    return (
        dated.filter(is_behind, pl.col("taken_from").is_null())
        .select("file")
        .unique()
        .pipe(collected)["file"]
        .to_list()
    )
