"""Narrows a Capture to a namespace, a span of time or another "now"."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import polars as pl

from podlife_kit.common.errors import PodlifeError, not_among
from podlife_kit.common.units import parse_duration
from podlife_kit.core.capture.changes import revisions
from podlife_kit.core.capture.clock import Clock
from podlife_kit.core.capture.expressions import TIME
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.capture.quotes import with_quotes_as_asked
from podlife_kit.core.capture.source_options import SourceOptions, When
from podlife_kit.core.kube.kinds import CONTAINERS, EVENTS, KINDS, TABLES

_CENTURY_S = 3e9
_SETTLING = timedelta(minutes=1)  # a server's very latest samples may not all have arrived
_NAMESPACED = tuple(dict.fromkeys(kind.table.name for kind in KINDS.values() if kind.namespaced))
_HISTORIES = tuple(name for name, table in TABLES.items() if table not in (EVENTS, CONTAINERS))


def narrowed(capture: Capture, options: SourceOptions) -> Capture:
    capture = with_quotes_as_asked(capture, options)
    if stated_now := parse_time(options.now, "now"):
        capture = at_time(capture, stated_now)
    if options.namespace:
        capture = in_namespace(capture, options.namespace)
    start, end = parse_time(options.since, "since", capture.clock), parse_time(options.until, "until", capture.clock)
    return between(capture, start, end) if start or end else capture


def parse_time(when: When, option: str, clock: Clock | None = None) -> datetime | None:
    """A date and time, in UTC unless it says otherwise; or, given a clock, a duration before the capture."""
    if when is None or when == "":
        return None
    ago_s = parse_duration(when) if isinstance(when, str) else None
    if clock and ago_s is not None:
        return clock.now - timedelta(seconds=min(ago_s, _CENTURY_S))
    time = _in_utc(when)
    if time is None:
        forms = "2024-10-24T14:00:00Z" + (", or 30m for that long before the capture" if clock else "")
        raise PodlifeError(f"{option}: {when!r} is not a time. Write it like {forms}.")
    if not 1970 <= time.year < 2500:
        raise PodlifeError(f"{option}: {when!r} is not a time at which a cluster ran")
    if clock and not clock.dated:
        raise PodlifeError(f"{option}: this source gives only ages. Use a duration such as 30m, or also give `now`.")
    return time


def _in_utc(when: str | datetime) -> datetime | None:
    try:
        time = when if isinstance(when, datetime) else datetime.fromisoformat(str(when))
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def span_to_fetch(options: SourceOptions) -> tuple[datetime, datetime]:
    """Of a server that keeps history: by default its last hour."""
    present = parse_time(options.now, "now") or datetime.now(UTC)
    clock = Clock(present, present, present, "observed")
    end = min(parse_time(options.until, "until", clock) or present, datetime.now(UTC) - _SETTLING)
    start = parse_time(options.since, "since", clock) or end - timedelta(hours=1)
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
    tables = {name: capture.tables[name].filter(is_kept) for name in (*_NAMESPACED, *revisions.SCHEMAS, "coverage")}
    return replace(capture.with_tables(**tables), namespace=namespace)


def between(capture: Capture, since: datetime | None, until: datetime | None) -> Capture:
    """Keeps whole every life that touches the span, as far as it had come at `until`."""
    clock = capture.clock
    if since and until and since > until:
        raise PodlifeError(f"since ({clock.say(since)}) is later than until ({clock.say(until)})")
    kept = _with_lives(capture, _lives_between(capture, since, until), since)
    if until:
        kept = _as_it_stood(kept, until)
    start = min(max(clock.start, since or clock.start), kept.clock.now)
    gaps = [gap for gap in capture.gaps if gap.end > (since or gap.start) and gap.start < (until or gap.end)]
    return replace(kept, clock=replace(kept.clock, start=start), gaps=gaps, since=since, until=until)


def _lives_between(capture: Capture, since: datetime | None, until: datetime | None) -> pl.DataFrame:
    clock = capture.clock
    lives = capture.lives.filter(
        (pl.coalesce("gone", pl.lit(clock.end)) >= since) if since else True,
        (pl.col("first_seen") <= until).fill_null(True) if until else True,
    )
    if lives.is_empty() and (capture.lives.height or (since and since > clock.end)):
        raise PodlifeError(
            f"no pod lived in that span: the data runs from {clock.say(clock.start)} to {clock.say(clock.end)}"
        )
    return lives


def _with_lives(capture: Capture, lives: pl.DataFrame, since: datetime | None) -> Capture:
    """These pods with all their events, and the other objects' events from `since` on."""
    is_recent = (pl.col("last") >= since).fill_null(True) if since else pl.lit(True)
    events = capture.events.filter(
        pl.col("pod_uid").is_in(lives["uid"].implode()) | (pl.col("pod_uid").is_null() & is_recent)
    )
    return capture.with_tables(
        event_revisions=capture.tables[EVENTS.name].join(events, on="uid", how="semi", maintain_order="left"),
        pod_revisions=capture.pod_revisions.join(lives, on="uid", how="semi", maintain_order="left"),
    )


def _as_it_stood(capture: Capture, until: datetime) -> Capture:
    """Where `until` falls in a gap, nothing is known after the gap's start."""
    heard = min((gap.start for gap in capture.pod_gaps if gap.start < until < gap.end), default=until)
    events = capture.tables[EVENTS.name].filter((pl.col("first") <= until).fill_null(True))
    is_earliest = pl.col("last") == pl.col("last").min().over("uid")
    capture = capture.with_tables(
        **{name: _as_of(capture.tables[name], heard) for name in _HISTORIES},
        event_revisions=events.filter(((pl.col("last") <= until) | is_earliest).fill_null(True)),
        steps=capture.steps.filter(pl.col("time") <= until),
        coverage=capture.coverage.with_columns(pl.when(pl.col("listed_at") <= until).then("listed_at")),
    )
    clock = capture.clock
    if not clock.dated:  # its `now` is the zero of all its times
        return capture
    return replace(capture, clock=replace(clock, now=min(clock.now, heard), end=min(clock.end, until)))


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
