"""One look for every chart, and a chart that displays offline in any notebook."""

import base64
import json
import textwrap
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import altair as alt
import polars as pl
import vl_convert
from altair.utils.schemapi import debug_mode

from podlife_kit.core.render.plain import printable
from podlife_kit.core.render.views.html import CHART_TYPE, VEGA_LITE

# Okabe and Ito's colours, with a wine red: people with any common colour blindness can tell them apart.
BLUE, SKY, GREEN, YELLOW, ORANGE = "#0072B2", "#56B4E9", "#009E73", "#EBDD3F", "#E69F00"
VERMILION, PINK, WINE = "#D55E00", "#CC79A7", "#a02c66"
# These suit a light and a dark theme alike, or follow it.
RUST, SLATE, GREY, RULE = "#c8500a", "#737b85", "#aab0b8", "rgba(136, 136, 136, 0.22)"
INK, PAPER = "currentColor", "var(--jp-layout-color0, Canvas)"
NARROW = "podlife_narrow"  # a parameter of every chart, which a page sets on a small screen
WIDTH = 640
_TITLE_COLUMNS, _NOTE_COLUMNS = 100, 135
_VEGA_LITE_5 = {"$schema": "https://vega.github.io/schema/vega-lite/v5.json"}
_SHORTEST_TAIL = 7  # holds the random end of a pod's name, as in `-x7k2p`

_TEXT = {
    "labelColor": INK,
    "titleColor": INK,
    "labelOpacity": 0.8,
    "titleOpacity": 0.8,
    "labelFontSize": 12,
    "titleFontSize": 12,
    "titleFontWeight": "normal",
}
_STACKED = {"expr": "{bottom: {direction: 'vertical', margin: 4}}"}  # the schema takes a layout in no other form
CONFIG: dict[str, Any] = {
    "font": "Helvetica Neue, Arial, Liberation Sans, DejaVu Sans, sans-serif",
    "background": "white",
    "padding": 8,
    "view": {"continuousWidth": WIDTH, "continuousHeight": 160, "step": 26, "stroke": None},
    "range": {"category": [BLUE, ORANGE, PINK, GREEN, SKY, VERMILION, YELLOW, GREY]},
    "mark": {"color": BLUE},
    "rule": {"color": BLUE},
    "bar": {"discreteBandSize": 14},
    "circle": {"size": 90, "opacity": 0.7},
    "tick": {"color": VERMILION, "thickness": 3, "bandSize": 20, "opacity": 1},
    "axisXQuantitative": {"tickCount": 8, "labelSeparation": 8},
    "axisYDiscrete": {"domain": False, "ticks": False, "labelPadding": 14, "labelOpacity": 1},
    "header": {
        "labelColor": INK,
        "labelFontSize": 12,
        "labelFontWeight": "bold",
        "labelOrient": "top",
        "labelAnchor": "start",
    },
    "concat": {"spacing": 14},
    "axis": {**_TEXT, "gridColor": RULE, "domainColor": GREY, "tickColor": GREY, "titlePadding": 6, "labelLimit": 260},
    "legend": {
        **_TEXT,
        "orient": "bottom",
        "columns": 6,
        "labelLimit": 260,
        "symbolOpacity": 1,
        "offset": 10,
        "layout": _STACKED,
    },
    "text": {"color": INK, "fontSize": 12},
    "title": {
        **{"anchor": "start", "color": INK, "fontSize": 14, "offset": 12},
        **{"subtitleColor": SLATE, "subtitleFontSize": 11.5, "subtitlePadding": 6},
    },
}

Part = Any  # a chart of any of Altair's classes
_Arguments = ParamSpec("_Arguments")
_Made = TypeVar("_Made")


class OfflineChart(alt.VConcatChart):
    """An Altair chart that brings its own picture, for viewers that cannot draw it."""

    def spec(self) -> dict[str, Any]:
        """Vega-Lite 5, which is what JupyterLab draws."""
        return self.to_dict(validate=False, context={"pre_transform": False}) | _VEGA_LITE_5

    def _repr_mimebundle_(self, *args: object, **options: object) -> Any:
        spec = self.spec()
        return _bundle(spec, spec | {"background": "transparent"})


def shown_offline(chart: Part) -> Any:
    """What a notebook displays for any Altair chart. A renderer that the user chose is left to do its work."""
    if not isinstance(chart, OfflineChart) and alt.renderers.active == "default":
        with suppress(ValueError):  # its data is at a URL, or Vega-Lite 5 cannot draw it
            spec = chart.to_dict() | _VEGA_LITE_5
            return _bundle(spec, spec)
    return chart._repr_mimebundle_()


def _bundle(still: dict[str, Any], interactive: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    title = still.get("title", {})
    lines = title.get("text") if isinstance(title, dict) else title
    data = {
        CHART_TYPE: interactive,
        "image/png": base64.b64encode(_png(still)).decode(),
        "text/plain": (" ".join(lines) if isinstance(lines, list) else lines) or "A chart",
    }
    # The online editor would take the cluster's data with it.
    return data, {CHART_TYPE: {"embed_options": {"actions": {"editor": False}, "renderer": "svg"}}}


def unvalidated(draw: Callable[_Arguments, _Made]) -> Callable[_Arguments, _Made]:
    """Altair checks each piece against its schema as it is made, which takes longer than all the rest."""

    @wraps(draw)
    def quickly(*args: _Arguments.args, **options: _Arguments.kwargs) -> _Made:
        with debug_mode(False):
            return draw(*args, **options)

    return quickly


@unvalidated
def titled(
    *panels: Part, title: str, notes: Sequence[str | None] = (), params: Sequence[Any] = (), **properties: Any
) -> OfflineChart:
    """Panels one above the other, under a title that states the finding."""
    heading = {"text": wrapped(title, _TITLE_COLUMNS)}
    if remarks := " ".join(filter(None, notes)):
        heading["subtitle"] = wrapped(remarks, _NOTE_COLUMNS)
    properties = {"title": heading, "config": CONFIG, "resolve": OWN_LEGENDS, **properties}
    properties["params"] = [alt.VariableParameter(name=NARROW, value=False), *params]
    return OfflineChart(vconcat=list(panels), **properties)


OWN_LEGENDS = {"scale": dict.fromkeys(("color", "shape", "strokeWidth", "strokeDash", "size"), "independent")}


def source(frame: pl.DataFrame) -> alt.Chart:
    """A chart over a frame of numbers and text. As CSV, it takes a third of the room and one line of a notebook."""
    kinds = {name: "number" for name, kind in frame.schema.items() if kind.is_numeric()}
    kinds |= {name: "boolean" for name, kind in frame.schema.items() if kind == pl.Boolean}
    form = {"type": "csv", "parse": kinds}
    return alt.Chart(alt.InlineData(values=frame.with_columns(drawable(pl.col(pl.String))).write_csv(), format=form))


def colours(field: str, palette: Mapping[str, str], present: pl.Series, **legend: Any) -> alt.Color:
    """A legend that lists only what is drawn."""
    names = [name for name in palette if name in set(present.unique())]
    scale = alt.Scale(domain=names, range=[palette[name] for name in names])
    return alt.Color(f"{field}:N", scale=scale, legend=alt.Legend(title=None, **legend) if names else None)


def whole_ticks(top: float, **axis: Any) -> alt.Axis:
    """Vega would tick half a pod."""
    return (
        alt.Axis(values=list(range(int(top) + 1)), format="d", **axis)
        if top <= 6
        else alt.Axis(tickCount=5, format=",d", **axis)
    )


def tooltips(frame: pl.DataFrame, *fields: str) -> list[alt.Tooltip]:
    return [alt.Tooltip(f"{field}:N", title=field.replace("_", " ")) for field in fields if field in frame.columns]


def if_narrow(narrow: object, wide: object) -> alt.ExprRef:
    return alt.ExprRef(f"{NARROW} ? {narrow!r} : {wide!r}")


def wrapped(text: str, columns: int) -> list[str]:
    return textwrap.wrap(printable(text), columns, break_on_hyphens=False)


def shortened(text: pl.Expr, length: int) -> pl.Expr:
    """A long name keeps as much of its beginning as it can, and as much of its end as tells it from the others.

    The beginning says what a pod is: `kube-apiserver-guard-` is not `kube-apiserver-`. A node's domain says least, and
    goes first. A name that no cut tells apart stays whole.
    """

    def cut(name: pl.Expr, tail: int) -> pl.Expr:
        ends = name.str.head(length - tail - 1) + "…" + name.str.tail(tail)
        return pl.when(name.str.len_chars() > length).then(ends).otherwise(name)

    without_domain = text.str.replace(r"(\.[a-z][a-z0-9-]*){2,}$", "…")
    cuts = [cut(without_domain, tail) for tail in (_SHORTEST_TAIL, length // 3, length * 3 // 5)]
    telling = [pl.when(text.n_unique().over(one) == 1).then(one) for one in cuts]
    return pl.when(text.str.len_chars() > length).then(pl.coalesce(*telling, text)).otherwise(text)


def drawable(text: pl.Expr) -> pl.Expr:
    """Pictures are made by way of XML, which has no place for control characters."""
    return text.str.replace_all(r"[\p{Cc}\u202a-\u202e\u2066-\u2069\ufffe\uffff]+", " ")


def _png(spec: dict[str, Any]) -> bytes:
    return vl_convert.vegalite_to_png(
        json.dumps(spec).replace(PAPER, "white"), vl_version=VEGA_LITE, scale=1, allowed_base_urls=[]
    )
