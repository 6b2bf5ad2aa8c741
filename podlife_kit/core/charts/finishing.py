"""Gives a plain Altair chart of polars frames the kit's look and clock, and makes it display offline."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

import altair as alt
import polars as pl
import polars.selectors as cs

from podlife_kit.core.capture.model import Capture
from podlife_kit.core.charts import theme
from podlife_kit.core.charts.theme import OfflineChart, Part
from podlife_kit.core.charts.time_axis import TimeAxis

Spec = dict[str, Any]
MAX_ROWS, MAX_LINES = 20_000, 200  # beyond these, a page is slow to open and too long to read
_SAID = "_said"  # ends the name of a column that has a time in words
_LONG_NAME = 20  # Names with more characters do not fit side by side in a legend.
_ROW = "_row"  # in CSV, a row with no value at all would be a blank line, and go uncounted


class TooLargeError(Exception):
    """Says why a chart is not drawn, and what to do."""


class _RawSpec(alt.SchemaBase):
    """Vega-Lite as plain dictionaries, where Altair wants one of its objects."""

    _schema: ClassVar[Spec] = {}


def _set_aside(data: Any, frames: list[pl.DataFrame]) -> Spec:
    """Keeps a chart's frame out of its spec, which names it by its number instead."""
    frames.append(pl.DataFrame(data))
    return {"name": str(len(frames) - 1)}


alt.data_transformers.register("podlife", _set_aside)


def finished(chart: Part, title: str, notes: Sequence[str | None], capture: Capture | None) -> OfflineChart | None:
    """None where the first frame has no rows. Times on x go on the clock of `capture`, if there is one."""
    if isinstance(first := first_data(chart), pl.DataFrame) and first.is_empty():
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
    datasets |= _inlined(spec, frames, time_axis)
    params, config = _take_params(spec), _take_config(spec)
    if time_axis:
        spec, notes = _over_gaps(spec, time_axis, datasets), [*notes, time_axis.gap_note]
    panel = _RawSpec(**{"data": alt.Undefined, **spec})
    return theme.titled(panel, title=title, notes=notes, params=params, datasets=datasets, config=config)


def _inlined(spec: Spec, frames: list[pl.DataFrame], time_axis: TimeAxis | None) -> Spec:
    """Each frame as CSV, under the number that `_set_aside` gave it. Tells the views how to parse it."""
    mentioned, datasets = json.dumps(spec), {}
    for view in _views(spec):
        name = view.get("data", {}).get("name", "")
        if name.isdecimal():
            inline = theme.source(_plain(frames[int(name)], time_axis, mentioned)).data
            datasets[name], view["data"]["format"] = inline["values"], inline["format"]
    return datasets


def _take_params(spec: Spec) -> list[_RawSpec]:
    """The chart becomes a panel, and Vega-Lite takes parameters only at the top. A selection stays on its panel."""
    name = spec.setdefault("name", "own")
    return [
        _RawSpec(**{"views": [name] if "select" in one else alt.Undefined, **one}) for one in spec.pop("params", [])
    ]


def _take_config(spec: Spec) -> Spec:
    """The kit's look, with the chart's own settings on top."""
    config = dict(theme.CONFIG)
    for key, own in spec.pop("config", {}).items():
        config[key] = config.get(key, {}) | own if isinstance(own, dict) else own
    return config


def first_data(chart: Part) -> Any:
    """The frame of the chart, or of its first layer or panel."""
    for part in ("layer", "vconcat", "hconcat", "concat"):
        if chart.data is alt.Undefined and (parts := getattr(chart, part, None)):
            return first_data(parts[0])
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
    encoding["tooltip"] = _tooltip(encoding, encoded.values(), time_axis)
    for one in (*encoded.values(), *encoding["tooltip"]):
        if isinstance(one.get("timeUnit"), str):
            one["timeUnit"] = "utc" + one["timeUnit"].removeprefix("utc")
    if time_axis and encoding.get("x", {}).get("type") == "temporal":
        x: Any = time_axis.x().to_dict(validate=False)
        encoding["x"] = x | {key: own for key, own in encoding["x"].items() if key != "type"}


def _label(spec: Spec, frames: list[pl.DataFrame]) -> None:
    """Fills in the titles, ticks and legends that the chart leaves open."""
    counts = {one.name for frame in frames for one in frame.select(cs.integer()) if _is_few(one)}
    long_names = {one.name for frame in frames for one in frame.select(cs.string()) if _has_long_names(one)}
    for channel, layers in _channels(spec):
        _share_title(layers)
        if channel in ("x", "y"):
            _tick_whole_numbers(layers, counts)
        elif channel == "color":
            _list_in_one_column(layers, long_names)


def _channels(spec: Spec) -> Iterator[tuple[str, list[Spec]]]:
    """Each channel of each view, with its encoding in every layer that puts a field on it."""
    for view in _views(spec):
        encodings = [part.get("encoding", {}) for part in view.get("layer", [view])]
        for channel in ("x", "y", "color", "size", "shape", "row", "column"):
            if layers := [one[channel] for one in encodings if "field" in one.get(channel, {})]:
                yield channel, layers


def _share_title(layers: list[Spec]) -> None:
    """Vega-Lite would join the layers' titles with commas. Only a measure needs one."""
    default = _words(layers[0]["field"]).capitalize() if layers[0].get("type") == "quantitative" else None
    title = next((one["title"] for one in layers if "title" in one), default)
    for one in layers:
        one.setdefault("title", title)


def _tick_whole_numbers(layers: list[Spec], counts: set[str]) -> None:
    """Vega would tick half a pod."""
    if layers[0].get("type") == "quantitative":
        for one in layers:
            if one["field"] in counts and "aggregate" not in one:
                one.setdefault("axis", {"values": list(range(25)), "format": "d"})


def _list_in_one_column(layers: list[Spec], long_names: set[str]) -> None:
    for one in layers:
        if one["field"] in long_names:
            one.setdefault("legend", {"columns": 1})


def _has_long_names(texts: pl.Series) -> bool:
    return texts.str.len_chars().gt(_LONG_NAME).any()


def _is_few(counts: pl.Series) -> bool:
    return counts.count() > 0 and counts.is_between(0, 8).all()


def _tooltip(encoding: Spec, encoded: Iterable[Spec], time_axis: TimeAxis | None) -> list[Spec]:
    """The chart's own tooltip and then its other fields, each once."""
    own = encoding.get("tooltip", [])
    tips = [*(own if isinstance(own, list) else [own]), *encoded]
    return list({tip["field"]: _tip(tip, encoding, time_axis) for tip in tips if "field" in tip}.values())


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
