"""Decides when the capture was made, and until when each file's content is known to hold.

Most sources bear dates. Pasted text has ages, and a kubelet's log has times without a year, so their readers hold
them back. Once all else is read, `date_the_rest` hands them the time that they need. `settle` then makes the clock.
"""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple, cast

import polars as pl

from podlife_kit.core.capture.builder import TableBuilder
from podlife_kit.core.capture.clock import Clock
from podlife_kit.core.capture.coverage import SAME_CAPTURE
from podlife_kit.core.capture.expressions import TIME, collected, plausible
from podlife_kit.core.kube.kinds import CONTAINERS, EVENTS, PODS
from podlife_kit.core.kube.schema import UNDATED_NOW
from podlife_kit.core.readers.observations import SourceFile
from podlife_kit.core.readers.reading import Reading


class Certainty(NamedTuple):
    """How well the time of capture is known, as in `Clock`."""

    how: str
    dated: bool


def date_the_rest(reading: Reading, builder: TableBuilder, stated_now: datetime | None) -> Certainty | None:
    """Has text and kubelet logs read. Where they are all there is, returns how well they tell the time."""
    if not reading.has_undated:
        return None
    if any(file.objects for file in reading.observations.files):
        _date_by_objects(reading, builder.frames(), stated_now)
        return None
    return _date_by_themselves(reading, stated_now)


def _date_by_objects(reading: Reading, frames: dict[str, pl.DataFrame], stated_now: datetime | None) -> None:
    """Ages count back from the objects' time of capture. A log that their births do not date is left out."""
    clock, _ = settle(frames, reading.observations.files, stated_now)
    pod = pl.concat_str("namespace", "name", separator="/")
    reading.date_logs(frames[PODS.name].select(pod=pod, time=pl.coalesce("scheduled", "created")).drop_nulls().unique())
    reading.read_texts(clock.now if clock.dated else None)
    reading.read_logs(undated_end=None)


def _date_by_themselves(reading: Reading, stated_now: datetime | None) -> Certainty | None:
    """The time of capture is what the user states, or else the end of the logs. Text may prove a later one."""
    logs_end = reading.date_logs(births=None)
    known_now = stated_now or logs_end
    pasted = reading.read_texts(known_now)
    now = pasted.now if pasted else known_now or UNDATED_NOW
    if reading.read_logs(undated_end=None if logs_end else now):
        for file in reading.observations.files:
            file.taken_from = file.taken_to = now
    if pasted:
        return Certainty(pasted.now_how, pasted.dated)
    return None if known_now else Certainty("assumed", dated=False)


def settle(
    frames: dict[str, pl.DataFrame],
    files: list[SourceFile],
    stated_now: datetime | None,
    certainty: Certainty | None = None,
) -> tuple[Clock, pl.DataFrame]:
    """The clock, and for each file its `source` name and `taken`: the time at which its content is known to hold."""
    all_files = _times_by_file(frames, files)
    used = all_files.filter(pl.col("used") | pl.col("watched_from").is_not_null())
    clock = _clock(used, cast(datetime | None, frames[EVENTS.name]["first"].min()), stated_now)
    if certainty and not stated_now:
        clock = replace(clock, how=certainty.how, dated=certainty.dated)
    broken_off = [number for number, file in enumerate(files) if file.ends_early]
    own_end = pl.when(pl.col("file").is_in(broken_off + _superseded(frames[PODS.name], used))).then("last")
    # Files that state no time count as one capture, as pods.json and events.json are.
    shared_end = pl.col("last").filter(pl.col("taken_from").is_null(), "used").max()
    taken = pl.coalesce(own_end, pl.lit(stated_now, TIME), "taken_from", shared_end, pl.lit(clock.now, TIME))
    return clock, all_files.select(
        "file", "source", "watched_from", taken=taken, is_dated=pl.col("taken_from").is_not_null()
    )


def _times_by_file(frames: dict[str, pl.DataFrame], files: list[SourceFile]) -> pl.DataFrame:
    """What each file states of its time, and the `first` and `last` time in its content."""
    bounds = {EVENTS.name: (pl.col("first"), "last"), PODS.name: (pl.col("created"), "changed")}
    spans = []
    for name in frames.keys() - {CONTAINERS.name}:
        first, last = bounds.get(name, (pl.lit(None, TIME), "changed"))
        # A kubelet's log may have been fetched long after the objects were.
        rows = frames[name].lazy().filter(~pl.col("is_incidental"))
        spans.append(rows.select("file", first=first, last=pl.max_horizontal(last, "seen")))
    of_content = pl.concat(spans).group_by("file").agg(pl.min("first"), pl.max("last")).pipe(collected)
    stated = pl.DataFrame(
        [(file.name, file.taken_from, file.taken_to, file.watched_from, file.objects > 0) for file in files],
        {"source": pl.String, "taken_from": TIME, "taken_to": TIME, "watched_from": TIME, "used": pl.Boolean},
        orient="row",
    )
    return stated.with_columns(plausible(pl.col(TIME))).with_row_index("file").join(of_content, on="file", how="left")


def _clock(files: pl.DataFrame, first_event: datetime | None, stated_now: datetime | None) -> Clock:
    latest_known = pl.coalesce("taken_from", "last").max()
    found = files.select(
        now=latest_known,
        is_observed=pl.max("taken_from") == latest_known,
        end=pl.max_horizontal("taken_to", "last").max(),
        start=pl.coalesce(pl.min("watched_from"), pl.min("first")),
    ).row(0, named=True)
    now = stated_now or found["now"] or UNDATED_NOW
    how = "observed" if found["is_observed"] else "inferred"
    return Clock(
        start=min(first_event or found["start"] or now, now),
        now=now,
        end=max(found["end"] or now, now),
        how="assumed" if stated_now else how,
        dated=bool(stated_now or found["now"]),
    )


def _superseded(pods: pl.DataFrame, files: pl.DataFrame) -> list[int]:
    """Undated listings that share a pod with a clearly later one, and so are no part of the same capture."""
    if files.height == 1 or not files["taken_from"].has_nulls():
        return []
    listings = pods.lazy().filter(pl.col("change").is_null(), pl.col("uid").is_not_null()).select("uid", "file")
    listings = listings.join(files.lazy().select("file", "last", "taken_from"), on="file")
    is_behind = pl.col("last") + SAME_CAPTURE < pl.max("last").over("uid")
    behind = listings.filter(is_behind, pl.col("taken_from").is_null()).select("file").unique()
    return collected(behind)["file"].to_list()


def with_ages_aligned(pods: pl.DataFrame) -> pl.DataFrame:
    """Text gives a pod's age and an object its birth, which together say when the text showed that pod."""
    is_by_age, nothing = pl.col("times_from") == "ages", pl.duration(seconds=0)
    born = pl.when(~is_by_age).then("created").min().over("uid")
    shift = pl.when(is_by_age).then(born - pl.col("created")).fill_null(nothing)
    # Ages are rounded down, so text that seems a little too late may be just as late as it seems.
    within_rounding = pl.min_horizontal(shift + pl.duration(seconds="age_slack_s"), nothing)
    return pods.with_columns(
        pl.col("seen", "at", "last_seen") + pl.when(shift < 0).then(within_rounding).otherwise(shift)
    )
