"""Narrows a Capture to a namespace, a span of time or another "now"."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import polars as pl

from podlife_kit.common.errors import PodlifeError, not_among
from podlife_kit.common.units import parse_duration
from podlife_kit.core.capture.clock import Clock
from podlife_kit.core.capture.expressions import TIME
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.kube.kinds import CONTAINERS, EVENTS, KINDS, TABLES

When = str | datetime | None
_CENTURY_S = 3e9
_SETTLING = timedelta(minutes=1)
_NAMESPACED = tuple(dict.fromkeys(kind.table.name for kind in KINDS.values() if kind.namespaced))
_HISTORIES = tuple(name for name, table in TABLES.items() if table not in (EVENTS, CONTAINERS))


def narrowed(
    capture: Capture, *, namespace: str | None = None, since: When = None, until: When = None, now: When = None
) -> Capture:
    if stated_now := parse_time(now, "now"):
        capture = at_time(capture, stated_now)
    if namespace:
        capture = in_namespace(capture, namespace)
    start, end = parse_time(since, "since", capture.clock), parse_time(until, "until", capture.clock)
    return between(capture, start, end) if start or end else capture


def parse_time(when: When, option: str, clock: Clock | None = None) -> datetime | None:
    """A date and time, in UTC unless it says otherwise; or, given a clock, a duration before the capture."""
    if when is None or when == "":
        return None
    try:
        if isinstance(when, str) and clock and (ago := parse_duration(when)) is not None:
            return clock.now - timedelta(seconds=min(ago, _CENTURY_S))
        time = when if isinstance(when, datetime) else datetime.fromisoformat(str(when))
        time = time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        forms = "2024-10-24T14:00:00Z" + (", or 30m for that long before the capture" if clock else "")
        raise PodlifeError(f"{option}: {when!r} is not a time. Write it like {forms}.") from None
    if not 1970 <= time.year < 2500:
        raise PodlifeError(f"{option}: {when!r} is not a time at which a cluster ran")
    if clock and not clock.dated:
        raise PodlifeError(f"{option}: this source gives only ages. Use a duration such as 30m, or also give `now`.")
    return time


def span_to_fetch(since: When, until: When, now: When) -> tuple[datetime, datetime]:
    """Of a server that keeps history: by default its last hour. Its very latest samples may not all have arrived."""
    present = parse_time(now, "now") or datetime.now(UTC)
    clock = Clock(present, present, present, "observed")
    end = min(parse_time(until, "until", clock) or present, datetime.now(UTC) - _SETTLING)
    start = parse_time(since, "since", clock) or end - timedelta(hours=1)
    if start >= end:
        raise PodlifeError(f"since ({clock.say(start)}) must be before until, and over a minute ago")
    return start, end


def in_namespace(capture: Capture, namespace: str) -> Capture:
    """Nodes and their events stay, and so does pasted text that names no namespace."""
    columns = [capture.tables[name]["namespace"] for name in _NAMESPACED]
    known = {name for column in columns for name in column.drop_nulls().unique()}
    if known and namespace not in known:
        raise not_among("namespace", namespace, known)
    is_kept = pl.col("namespace").is_null() | (pl.col("namespace") == namespace)
    tables = {name: capture.tables[name].filter(is_kept) for name in (*_NAMESPACED, "coverage")}
    return replace(capture.with_tables(**tables), namespace=namespace)


def between(capture: Capture, since: datetime | None, until: datetime | None) -> Capture:
    """Keeps whole every life that touches the span, as far as it had come at `until`."""
    clock = capture.clock
    if since and until and since > until:
        raise PodlifeError(f"since ({clock.say(since)}) is later than until ({clock.say(until)})")
    lives = capture.lives.filter(
        (pl.coalesce("gone", pl.lit(clock.end)) >= since) if since else True,
        (pl.col("first_seen") <= until).fill_null(True) if until else True,
    )
    if lives.is_empty() and (capture.lives.height or (since and since > clock.end)):
        raise PodlifeError(
            f"no pod lived in that span: the data runs from {clock.say(clock.start)} to {clock.say(clock.end)}"
        )
    kept_events = capture.events.filter(
        pl.col("pod_uid").is_in(lives["uid"].implode())
        | (pl.col("pod_uid").is_null() & (pl.col("last") >= (since or pl.col("last"))).fill_null(True))
    )
    tables = dict(capture.tables)
    tables["event_revisions"] = tables["event_revisions"].join(kept_events, on="uid", how="semi", maintain_order="left")
    tables["pod_revisions"] = tables["pod_revisions"].join(lives, on="uid", how="semi", maintain_order="left")
    if until:
        heard = min((gap.start for gap in capture.pod_gaps if gap.start < until < gap.end), default=until)
        tables |= {name: _as_of(tables[name], heard) for name in _HISTORIES}
        tables["coverage"] = capture.coverage.with_columns(pl.when(pl.col("listed_at") <= until).then("listed_at"))
        events = tables["event_revisions"].filter((pl.col("first") <= until).fill_null(True))
        is_earliest = pl.col("last") == pl.col("last").min().over("uid")
        tables["event_revisions"] = events.filter(((pl.col("last") <= until) | is_earliest).fill_null(True))
        clock = replace(clock, now=min(clock.now, heard), end=min(clock.end, until)) if clock.dated else clock
    start = min(max(clock.start, since or clock.start), clock.now)
    gaps = [gap for gap in capture.gaps if gap.end > (since or gap.start) and gap.start < (until or gap.end)]
    return replace(capture, tables=tables, clock=replace(clock, start=start), gaps=gaps, since=since, until=until)


def at_time(capture: Capture, now: datetime) -> Capture:
    """A saved capture under another "now". Sources that are read afresh get theirs while being read."""
    if not capture.clock.dated:
        raise PodlifeError("now: this saved capture has only ages. Give `now` when reading the text it came from.")
    held = pl.max_horizontal(pl.lit(now, TIME), "at").alias("last_seen")
    tables = {name: capture.tables[name].with_columns(held) for name in _HISTORIES}
    clock = replace(capture.clock, now=now, end=max(now, capture.clock.end), how="assumed")
    return replace(capture.with_tables(**tables), clock=clock)


def _as_of(revisions: pl.DataFrame, until: datetime) -> pl.DataFrame:
    # A snapshot has a single revision. It stays, and findings that start after `until` are dropped instead.
    is_earliest = pl.col("at") == pl.col("at").min().over("uid")
    kept = revisions.filter(((pl.col("at") <= until) | is_earliest).fill_null(True))
    return kept.with_columns(pl.min_horizontal("last_seen", pl.lit(until, TIME)))
