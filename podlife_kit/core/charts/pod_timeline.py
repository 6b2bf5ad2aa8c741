"""The timeline: a lane for each pod, which the reader narrows, and the events of the pod they pick."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any

import altair as alt
import polars as pl

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.units import counted
from podlife_kit.core.capture import selection
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.capture.source_options import When
from podlife_kit.core.charts import lanes, theme
from podlife_kit.core.charts.theme import OfflineChart, Part
from podlife_kit.core.charts.time_axis import TimeAxis, busy_since
from podlife_kit.core.charts.timeline_rows import activity, change_rows, chosen_pods, event_rows, restart_rows
from podlife_kit.core.judge.model import Finding
from podlife_kit.core.render.plain import origin_note
from podlife_kit.core.render.views.names import matching

_PER_PAGE = 30
_MENUS = ("namespace", "workload", "node")
_OF_A_POD = ["name", *_MENUS, "first", "last"]
# These are Vega expressions, which the browser works out as the reader types, drags and turns pages.
_IN_MENUS = " && ".join(f"(!podlife_{name} || datum.{name} == podlife_{name})" for name in _MENUS)
# Each word is looked for in namespace/Kind/workload, the pod's name and its node.
_TYPED = r"replace(trim(podlife_find), regexp('[^\\w\\s/-]', 'g'), '.')"
_WORDS = rf"'^(?=.*' + replace({_TYPED}, regexp('\\s+', 'g'), ')(?=.*') + ')'"
_NAMES = "datum.namespace + '/' + datum.workload + ' ' + datum.name + ' ' + datum.node"
_IN_SPAN = "!podlife_span.start || (datum.last >= +podlife_span.start[0] && datum.first <= +podlife_span.start[1])"
_MATCHES = f"({_IN_MENUS} && (!podlife_find || test(podlife_words, {_NAMES})) && ({_IN_SPAN}))"
_PAGE = f"clamp(floor(+podlife_page || 1), 1, ceil(datum.matches / {_PER_PAGE}))"
_TALLY = (
    "!datum.matches ? 'No pod matches' : 'Pods ' + datum.low + ' to ' + datum.high + ' of ' + datum.matches + "
    f"(datum.matches > {_PER_PAGE} ? ', page ' + datum.page + ' of ' + ceil(datum.matches / {_PER_PAGE}) : '')"
)
_DRAG = "[pointerdown, window:pointerup] > window:pointermove!"  # by mouse or by finger
_ACTIVITY = {"Created": theme.BLUE, "Deleted": theme.WINE}


@theme.unvalidated
def timeline(
    capture: Capture,
    *,
    workload: str | None = None,
    namespace: str | None = None,
    node: str | None = None,
    pod: str | None = None,
    since: When = None,
    until: When = None,
    findings: Iterable[Finding] | pl.DataFrame = (),
) -> OfflineChart:
    """An Altair chart of each pod's life. A search box and a brush narrow it, and a click on a pod shows its events.

    `workload` is a name, Kind/name or namespace/Kind/name. `since` and `until` take a time, or a duration before the
    capture such as "30m". The pods of `findings`, such as the result of `check`, come first.

    >>> from podlife_kit import load
    >>> timeline(load("example:churn"), workload="community-index").title["text"]
    ['The lives of 6 pods of community-index, 5 of them gone']
    """
    if not isinstance(capture, Capture):
        raise PodlifeError("timeline takes a Capture. Make one first: timeline(load(source))")
    named = matching(capture, workload=workload, namespace=namespace, node=node, pod=pod)
    time_axis, is_zoomed = _time_axis(capture, named, *_span(capture, since, until), is_one_pod=bool(pod))
    lives = named.filter(pl.col("first_seen") <= time_axis.end, pl.col("last_seen") >= time_axis.start)
    pods, spans = chosen_pods(time_axis, lives, findings)
    if pods.is_empty():
        has_no_pod = workload and named.is_empty()
        title = f"The data has no pod of {workload}" if has_no_pod else "The data has no pod with known times to draw"
        blank = theme.source(pods.select("lane")).mark_point().properties(width=1, height=1)
        return theme.titled(blank, title=title, notes=[origin_note(capture)])
    restarted, changed = restart_rows(time_axis, pods), change_rows(time_axis, pods)
    title = _title(lives, {"named": pod, "of": workload, "in": namespace, "on": node})
    notes = [
        "Drag across the top strip to narrow the time, and pick a pod for its events and changes.",
        "A cross is the end of a container's run; a snapshot keeps only the last." if restarted.height else None,
        "A triangle is a change to the pod's workload, its configuration or its node." if changed.height else None,
        *(_zoom_notes(named, time_axis) if is_zoomed else ()),
        *_lane_notes(lives, pods, spans),
        time_axis.gap_note,
        origin_note(capture),
    ]
    brush = alt.selection_interval(name="podlife_span", encodings=["x"], on=_DRAG, translate=_DRAG)
    # Vega resizes a step late, which would cut off a longer list of events. The delayed click is that step.
    pick = alt.selection_point(
        name="podlife_pod",
        on="click, click{0,50}",
        fields=["lane"],
        value=[{"lane": 0}],
        toggle=False,
        clear=False,
        empty=False,
    )
    listed = pods.drop("uid").with_columns(pl.col("flagged").cast(pl.Int8))
    return theme.titled(
        _strip(time_axis, lives, brush),
        _lanes(
            time_axis,
            listed,
            spans,
            pl.concat([restarted, changed], how="diagonal"),
            pick,
            is_cut=pods.height < lives.height,
        ),
        _events(time_axis, pods, listed, pick),
        title=title,
        notes=notes,
        autosize={"type": "pad", "resize": True},
        # For a page's menus and links: each lane's namespace, workload, node and pod.
        usermeta={"places": pods.select(theme.drawable(pl.col(*_MENUS, "name"))).rows()},
    ).add_params(*_controls())


def _span(capture: Capture, since: When, until: When) -> tuple[datetime | None, datetime | None]:
    clock = capture.clock
    start, end = selection.parse_time(since, "since", clock), selection.parse_time(until, "until", clock)
    if start and end and start > end:
        raise PodlifeError(f"since ({clock.say(start)}) is later than until ({clock.say(end)})")
    return start, end


def _time_axis(
    capture: Capture, lives: pl.DataFrame, start: datetime | None, end: datetime | None, *, is_one_pod: bool
) -> tuple[TimeAxis, bool]:
    """From `start` to `end`, and else over the data. Also whether it zoomed in past a few far older pods."""
    first, last, busy = capture.clock.start, capture.clock.end, None
    if is_one_pod:
        first, last = lives.select(pl.min("first_seen"), pl.max("last_seen")).row(0)
    elif start is None:
        busy = busy_since(lives.filter(pl.col("first_seen") >= first), end or last)
    with_margins = TimeAxis.around(capture, start or busy or first, end or capture.until or last)
    return TimeAxis(capture, start or with_margins.start, end or with_margins.end), busy is not None


def _title(lives: pl.DataFrame, filters: Mapping[str, str | None]) -> str:
    """`filters` has each name under the word that goes before it."""
    scope = "".join(f" {word} {name}" for word, name in filters.items() if name)
    deleted = lives["gone"].count()
    gone = f", {deleted:,} of them gone" if deleted else ""
    return f"The {'life' if lives.height == 1 else 'lives'} of {counted(lives.height, 'pod')}{scope}{gone}"


def _zoom_notes(lives: pl.DataFrame, time_axis: TimeAxis) -> Iterator[str]:
    yield "Older pods run off the left edge; `since` shows more."
    if earlier := lives.filter(pl.col("last_seen") < time_axis.start).height:
        yield f"Left out: {counted(earlier, 'pod')} that had gone by then."


def _lane_notes(lives: pl.DataFrame, pods: pl.DataFrame, spans: pl.DataFrame) -> Iterator[str]:
    if pods["flagged"].any():
        yield "Pods in errors and warnings come first, in bold."
    if pods.height < lives.height:
        yield (
            f"The strip counts every pod, but only {pods.height:,} have lanes: those in findings, then the most "
            "troubled and the latest. To see others, run this again for a namespace, workload or node."
        )
    if (spans["lane"].unique_counts() >= lanes.MAX_SPANS_PER_POD).any():
        yield f"A lane shows at most a pod's last {lanes.MAX_SPANS_PER_POD} states."


def _controls() -> list[Any]:
    """The search box and the page number. Only a report's page also has menus.

    JupyterLab would take the keys that are pressed in a menu for its own commands, and `dd` deletes a cell.
    """
    hint: dict[str, Any] = {"placeholder": "pod, workload, namespace or node"}
    return [
        *(alt.param(name=f"podlife_{name}", value="") for name in _MENUS),
        alt.param(name="podlife_find", value="", bind=alt.binding(input="search", name="Find", **hint)),
        alt.param(name="podlife_words", expr=f"regexp({_WORDS}, 'i')"),
        alt.param(name="podlife_page", value=1, bind=alt.binding(input="number", name="Page")),
    ]


def _narrowed(rows: pl.DataFrame, listed: pl.DataFrame) -> alt.Chart:
    """The rows of the lanes that match."""
    chart = theme.source(rows)
    if "label" not in rows.columns:
        chart = chart.transform_lookup("lane", alt.LookupData(theme.source(listed).data, "lane", _OF_A_POD))
    return chart.transform_filter(_MATCHES)


def _strip(time_axis: TimeAxis, lives: pl.DataFrame, brush: Any) -> Part:
    rows = time_axis.placed(activity(time_axis, lives))
    bars = (
        theme.source(rows)
        .mark_rect()
        .encode(
            x2="end",
            y=alt.Y(
                "base:Q", title="Pods", axis=alt.Axis(tickCount=3, labelExpr="datum.value % 1 ? '' : abs(datum.value)")
            ),
            y2="top",
            color=theme.colours("change", _ACTIVITY, rows["change"], orient="top"),
            tooltip=theme.tooltips(rows, "change", "pods", "from", "to"),
        )
    )
    return time_axis.panel([bars.add_params(brush)], 56)


def _lanes(
    time_axis: TimeAxis, listed: pl.DataFrame, spans: pl.DataFrame, moments: pl.DataFrame, pick: Any, is_cut: bool
) -> Part:
    def paged(rows: pl.DataFrame) -> alt.Chart:
        return (
            _narrowed(rows, listed)
            .transform_window(rank="dense_rank()", sort=[alt.SortField("lane")])
            .transform_joinaggregate(matches="max(rank)")
            .transform_calculate(page=_PAGE)
            .transform_filter(f"ceil(datum.rank / {_PER_PAGE}) == datum.page")
        )

    listing, shown = theme.source(listed), paged(listed)
    x = time_axis.x(domain={"expr": f"podlife_span.start || {time_axis.ends}"})
    about = theme.tooltips(listed, "name", *_MENUS)  # a mark takes clicks only if it has a tooltip
    row = shown.mark_rect(x=0, x2="width", color=theme.SKY, cursor="pointer").encode(
        y=lanes.Y,
        opacity=alt.when(pick).then(alt.value(0.2)).otherwise(alt.value(0.001)),
        tooltip=about,
    )
    weight = alt.ExprRef("datum.flagged ? 'bold' : 'normal'")
    names = lanes.labels(shown, fontWeight=weight, cursor="pointer", ariaRole="button").encode(tooltip=about)
    tally = (
        listing.transform_calculate(hit=f"{_MATCHES} ? 1 : 0")
        .transform_aggregate(matches="sum(hit)")
        .transform_calculate(page=_PAGE)
        .transform_calculate(
            low=f"(datum.page - 1) * {_PER_PAGE} + 1", high=f"min(datum.page * {_PER_PAGE}, datum.matches)"
        )
        .transform_calculate(words=f"({_TALLY}) + ', among those that have lanes'" if is_cut else _TALLY)
        .mark_text(x=0, y=theme.if_narrow(-16, -10), clip=False, align="left", color=theme.SLATE)
        .encode(text="words:N")
    )
    # Lanes are counted to find a page, so the restarts and changes share the spans' rows.
    marked = pl.concat([spans, moments], how="diagonal_relaxed")
    base, looked_up = paged(marked), spans.join(listed.select("lane", "name", *_MENUS), on="lane")
    in_view = "inrange(datum.start, podlife_span.start || [datum.start, datum.start])"
    bars = lanes.bars(base.transform_filter("datum.state"), looked_up, details=_MENUS)
    dots = lanes.dots(base.transform_filter(in_view), looked_up)
    crosses = lanes.crosses(base.transform_filter(f"!datum.state && !datum.changed && {in_view}"), size=70)
    crosses = crosses.encode(tooltip=theme.tooltips(moments, "container", "restart", "reason", "exit_code", "at"))
    triangles = lanes.triangles(base.transform_filter(f"datum.changed && {in_view}"))
    triangles = triangles.encode(tooltip=theme.tooltips(moments, "changed", "at"))
    return time_axis.panel([row.add_params(pick), bars, dots, crosses, triangles, names, tally], {"step": 18}, x)


def _events(time_axis: TimeAxis, pods: pl.DataFrame, listed: pl.DataFrame, pick: Any) -> Part:
    """The events of the picked pod. A message is wrapped, and each of its lines is a row."""
    text = f"({theme.NARROW} && datum.at ? datum.at + '  ' : '') + datum.event"
    columns = f"({theme.NARROW} ? 48 : 100)"
    line = rf"regexp('(.{{1,' + {columns} + '}})(?: +|$)|(.{{' + {columns} + '}})', 'g')"
    rows = theme.source(event_rows(time_axis, pods)).transform_filter(pick)
    picked = (
        rows.transform_lookup("lane", alt.LookupData(theme.source(listed).data, "lane", _OF_A_POD))
        .transform_filter(_MATCHES)
        .transform_calculate(words=rf"split(trim(replace({text}, {line}, '$1$2\n')), '\n')")
        .transform_flatten(["words"])
        .transform_window(row="row_number()")
        .transform_window(part="row_number()", groupby=["line"])
        .encode(y=alt.Y("row:O", axis=None))
    )
    weight = alt.ExprRef("datum.line ? 'normal' : 'bold'")
    colour = alt.ExprRef(f"datum.warning ? '{theme.RUST}' : '{theme.INK}'")
    indent = alt.ExprRef("datum.part > 1 ? 12 : 0")
    times = picked.transform_filter(f"datum.part == 1 && !{theme.NARROW}")
    return alt.layer(
        times.mark_text(x=-8, align="right", color=theme.SLATE).encode(text="at:N"),
        picked.mark_text(x=0, dx=indent, align="left", fontWeight=weight, color=colour).encode(text="words:N"),
        height={"step": 17},
        description="text",
    )
