"""Gives a plain Altair chart of polars frames the kit's look and clock, and makes it display offline."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import altair as alt
import polars as pl
import polars.selectors as cs

from podlife_kit.core.capture.model import Capture
from podlife_kit.core.charts import theme
from podlife_kit.core.charts.theme import Figure, Part
from podlife_kit.core.charts.time_axis import TimeAxis

Spec = dict[str, Any]
MAX_ROWS, MAX_LINES = 20_000, 200  # beyond these, a page is slow to open and too long to read
_SAID = "_said"
_ROW = "_row"  # in CSV, a row with no value at all would be a blank line, and go uncounted


class TooLargeError(Exception):
    """Says why a chart is not drawn, and what to do."""


class _Written(alt.SchemaBase):
    """Vega-Lite that is already written out."""

    _schema: ClassVar[Spec] = {}


def _set_aside(data: Any, frames: list[pl.DataFrame]) -> Spec:
    frames.append(pl.DataFrame(data))
    return {"name": str(len(frames) - 1)}


alt.data_transformers.register("podlife", _set_aside)


def finished(chart: Part, title: str, notes: Sequence[str | None], capture: Capture | None) -> Figure | None:
    """None where the first frame has no rows. Times on x go on the clock of `capture`, if there is one."""
    if isinstance(first := _first_data(chart), pl.DataFrame) and first.is_empty():
        return None
    frames: list[pl.DataFrame] = []
    datasets: Spec = {}
    with alt.data_transformers.enable("podlife", frames=frames):
        spec = chart.to_dict(validate=False, context={"top_level": False, "datasets": datasets})
    encodings = [view["encoding"] for view in _views(spec) if "encoding" in view]
    _require_drawable(frames, encodings)
    time_axis = _time_axis(capture, frames, encodings) if capture else None
    for encoding in encodings:
        _describe(encoding, time_axis)
    _label(spec, frames)
    mentioned = json.dumps(spec)
    for view in _views(spec):
        if (name := view.get("data", {}).get("name", "")).isdecimal():
            inline = theme.source(_plain(frames[int(name)], time_axis, mentioned)).data
            datasets[name], view["data"]["format"] = inline["values"], inline["format"]
    # What Vega-Lite takes only at the top moves there.
    name, config = spec.setdefault("name", "own"), spec.pop("config", {})
    params = [
        _Written(**{"views": [name] if "select" in one else alt.Undefined, **one}) for one in spec.pop("params", [])
    ]
    if time_axis:
        spec, notes = _over_gaps(spec, time_axis, datasets), [*notes, time_axis.gap_note]
    panel = _Written(**{"data": alt.Undefined, **spec})
    look = {key: theme.CONFIG.get(key, {}) | own if isinstance(own, dict) else own for key, own in config.items()}
    return theme.figure(panel, title=title, notes=notes, params=params, datasets=datasets, config=theme.CONFIG | look)


def _first_data(chart: Part) -> object:
    for part in ("layer", "vconcat", "hconcat", "concat"):
        if chart.data is alt.Undefined and (parts := getattr(chart, part, None)):
            return _first_data(parts[0])
    return chart.data


def _views(spec: Spec) -> Iterator[Spec]:
    yield spec
    parts = [part for key in ("layer", "vconcat", "hconcat", "concat") for part in spec.get(key, ())]
    for part in [*parts, spec["spec"]] if "spec" in spec else parts:
        yield from _views(part)


def _fields(encodings: list[Spec], channel: str, *types: str | None) -> list[str]:
    found = (encoding.get(channel, {}) for encoding in encodings)
    return [one["field"] for one in found if "field" in one and one.get("type") in types]


def _require_drawable(frames: list[pl.DataFrame], encodings: list[Spec]) -> None:
    """No frame is cut to fit, since the browser counts and sorts only what it is given."""
    if (rows := max(map(len, frames), default=0)) > MAX_ROWS:
        raise TooLargeError(
            f"Its frame has {rows:,} rows, and a chart takes {MAX_ROWS:,}. Count or filter in polars first, as in "
            '`frame.group_by("type").len()`, and draw that.'
        )
    for name in _fields(encodings, "y", "nominal", "ordinal"):
        if (lines := max((frame[name].n_unique() for frame in frames if name in frame), default=0)) > MAX_LINES:
            raise TooLargeError(
                f"Its y axis has {lines:,} lines, and a chart takes {MAX_LINES}. Sort the frame in polars, and draw "
                f'the first lines that `study.excerpt(frame, "{name}")` gives.'
            )


def _time_axis(capture: Capture, frames: list[pl.DataFrame], encodings: list[Spec]) -> TimeAxis | None:
    is_binned = any("timeUnit" in encoding.get("x", {}) for encoding in encodings)
    if is_binned or not (names := _fields(encodings, "x", "temporal")):
        return None
    names += _fields(encodings, "x2", None)
    columns = [frame[name] for frame in frames for name in names if name in frame]
    ends: list[Any] = [end for times in columns if times.dtype == pl.Datetime for end in (times.min(), times.max())]
    return TimeAxis.around(capture, *ends)


def _describe(encoding: Spec, time_axis: TimeAxis | None) -> None:
    """A tooltip of all that is encoded, and times as the capture knows them."""
    encoded = {name: one for name, one in encoding.items() if isinstance(one, dict) and "field" in one}
    given = encoding.get("tooltip", [])
    tips = [*(given if isinstance(given, list) else [given]), *encoded.values()]
    encoding["tooltip"] = list(
        {tip["field"]: _tip(tip, encoding, time_axis) for tip in tips if "field" in tip}.values()
    )
    for one in (*encoded.values(), *encoding["tooltip"]):
        if isinstance(one.get("timeUnit"), str):
            one["timeUnit"] = "utc" + one["timeUnit"].removeprefix("utc")
    if time_axis and encoding.get("x", {}).get("type") == "temporal":
        x: Any = time_axis.x().to_dict(validate=False)
        encoding["x"] = x | {key: own for key, own in encoding["x"].items() if key != "type"}


def _label(spec: Spec, frames: list[pl.DataFrame]) -> None:
    """Layers share one title, counts get whole ticks, and long names get a line each in a legend."""
    few = {name for frame in frames for name in frame.select(cs.integer()).columns if _is_few(frame[name])}
    texts = (column for frame in frames for column in frame.select(cs.string()))
    wordy = {column.name for column in texts if column.str.len_chars().gt(20).any()}
    for view in _views(spec):
        encodings = [part.get("encoding", {}) for part in view.get("layer", [view])]
        for channel in ("x", "y", "color", "size", "shape", "row", "column"):
            shared = [one[channel] for one in encodings if "field" in one.get(channel, {})]
            for one in shared:
                is_measure = shared[0].get("type") == "quantitative"
                title = _words(shared[0]["field"]).capitalize() if is_measure else None
                one.setdefault("title", next((other["title"] for other in shared if "title" in other), title))
                if is_measure and channel in "xy" and one["field"] in few and "aggregate" not in one:
                    one.setdefault("axis", {"values": list(range(25)), "format": "d"})
                if channel == "color" and one["field"] in wordy:
                    one.setdefault("legend", {"columns": 1})


def _is_few(counts: pl.Series) -> bool:
    return counts.count() > 0 and counts.is_between(0, 8).all()


def _tip(one: Spec, encoding: Spec, time_axis: TimeAxis | None) -> Spec:
    kind = one.get("type") or encoding.get("x" if one is encoding.get("x2") else "y", {}).get("type", "nominal")
    if kind == "temporal" and time_axis and "aggregate" not in one:
        return {"field": one["field"] + _SAID, "type": "nominal", "title": _words(one["field"])}
    kept = {key: one[key] for key in ("field", "aggregate", "bin", "timeUnit") if key in one}
    return kept | {"type": kind, "title": _words(one["field"])}


def _words(column: str) -> str:
    return (column.removesuffix("_s") + " (s)" if column.endswith("_s") else column).replace("_", " ")


def _plain(frame: pl.DataFrame, time_axis: TimeAxis | None, mentioned: str) -> pl.DataFrame:
    """Only numbers and text, and only the columns that the chart names."""
    named = [name for name, kind in frame.schema.items() if name in mentioned and not kind.is_nested()]
    frame = frame.with_row_index(_ROW).select(named if named[1:] else [_ROW, *named])
    if time_axis:
        times = cs.datetime().as_expr()
        frame = frame.with_columns(time_axis.place(times), time_axis.say(times).name.suffix(_SAID))
    return frame.with_columns(
        cs.float().round(4),
        cs.datetime().dt.epoch("ms"),
        cs.duration().dt.total_seconds(),
        (cs.enum() | cs.categorical()).cast(pl.String),
    )


def _over_gaps(spec: Spec, time_axis: TimeAxis, datasets: Spec) -> Spec:
    if not ((gaps := time_axis.gaps()) and spec.keys() & {"mark", "layer"}):
        return spec
    band = gaps[0].encode(x=time_axis.x()).to_dict(validate=False, context={"top_level": False, "datasets": datasets})
    return {"layer": [band, spec]}
