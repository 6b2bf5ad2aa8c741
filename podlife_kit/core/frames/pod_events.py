"""Picks events by reason and message, and sums them up for each pod."""

from collections.abc import Sequence

import polars as pl
from msgspec import Struct

from podlife_kit.core.capture.expressions import TIME, WORKLOAD
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.caching import once_per_capture

EVENT_COLUMNS = pl.Schema(
    {
        "count": pl.Int64(),
        "first": TIME,
        "last": TIME,
        "uncounted": pl.Boolean(),  # the source prints no counts, so they may have come more often, and since earlier
        # These are of the most telling event.
        "said": pl.String(),
        "event_message": pl.String(),  # for evidence to quote, since a check may put other words in `said`
        "event_reason": pl.String(),
        "event_container": pl.String(),
        "event_source": pl.String(),
        "event_line": pl.Int64(),
    }
)


class Events(Struct, frozen=True):
    """The events of some reasons. The other fields are patterns for their messages."""

    reasons: Sequence[str]
    saying: str = ""  # only those that match this
    unless: str = ""  # none that match this
    vague: str = ""  # one that matches this is quoted only if there is no other

    @property
    def match(self) -> pl.Expr:
        has_reason = pl.col("reason").is_in(self.reasons)
        # The messages of other reasons become null, so the patterns run on few of them.
        message = pl.when(has_reason).then("message")
        is_wanted = message.str.contains(self.saying) if self.saying else has_reason
        if self.unless:
            is_wanted &= ~message.str.contains(self.unless)
        return is_wanted.fill_null(False)


def events_like(capture: Capture, wanted: Events) -> pl.LazyFrame:
    """Those rows of `capture.events`."""
    events = capture.events if _has_any(capture, wanted) else capture.events.clear()
    return events.lazy().filter(wanted.match)


def with_events(pods: pl.DataFrame | pl.LazyFrame, capture: Capture, wanted: Events, prefix: str = "") -> pl.LazyFrame:
    """Adds each pod's `count`, `first` and `last` of such events, and what the latest telling one `said`.

    All are null for a pod that has none. Give a `prefix` to add a second kind of event beside the first.

    >>> import podlife_kit as pk
    >>> capture = pk.load("example:churn")
    >>> with_events(pk.pod_states(capture), capture, Events(["Unhealthy"])).collect()["count"].sum()
    8
    """
    if not _has_any(capture, wanted):
        return pods.lazy().with_columns(
            pl.lit(None, dtype).alias(prefix + name) for name, dtype in EVENT_COLUMNS.items()
        )
    is_telling = ~pl.col("message").str.contains(wanted.vague) if wanted.vague else pl.col("message") != ""
    by_pod = (
        events_like(capture, wanted)
        .sort(is_telling, "last", "message")
        .group_by(uid="pod_uid")
        .agg(
            pl.sum("count"),
            pl.min("first"),
            pl.max("last"),
            pl.last("message", "reason", "container", "source", "line").name.prefix("event_"),
            said=pl.last("message"),
            uncounted=~pl.col("shows_count").all(),
        )
        .select("uid", pl.col(*EVENT_COLUMNS).name.prefix(prefix))
    )
    return pods.lazy().join(by_pod, on="uid", how="left", maintain_order="left")


def from_a_sibling(prefix: str = "") -> pl.Expr:
    """What the latest such event of any pod of the workload `said`. Tickets often quote an earlier pod's error."""
    said = pl.col(f"{prefix}said")
    return said.sort_by(f"{prefix}last", said).drop_nulls().last().over(WORKLOAD)


def _has_any(capture: Capture, wanted: Events) -> bool:
    return not _reasons(capture).isdisjoint(wanted.reasons)


@once_per_capture
def _reasons(capture: Capture) -> frozenset[str]:
    return frozenset(capture.events["reason"].unique())
