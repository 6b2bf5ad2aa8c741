"""The sections of the latency notebook."""

import polars as pl

from podlife_kit.common.units import counted, duration
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.latency import percentiles, shutdown_latency, startup_latency
from podlife_kit.core.render import views
from podlife_kit.core.render.views import Html
from podlife_kit.notebook.showing import Section, Showing


class LatencyStudy(Showing):
    """In its methods, `what` is "Start-up" or "Shutdown"."""

    def __init__(self, capture: Capture) -> None:
        super().__init__(capture)
        self.capture = capture
        self._frames = {"Start-up": startup_latency(capture), "Shutdown": shutdown_latency(capture)}

    def answer(self) -> Html:
        return views.statement(self.capture, *(f"{self.headline(what)}." for what in self._frames))

    def evidence(self) -> Html:
        return views.evidence(self.capture)

    def headline(self, what: str) -> str:
        totals = percentiles(self._frames[what].filter(stage="total"))
        if totals.is_empty():
            return f"{what} was not seen from end to end for any pod"
        total = totals.row(0, named=True)
        if total["censored"] == total["pods"]:
            waiting = counted(total["pods"], "pod")
            return f"{what} is unfinished wherever it was seen: {waiting}, after up to {duration(total['longest_s'])}"
        unfinished = f", {total['censored']:,} of them unfinished" if total["censored"] else ""
        return (
            f"{what} has a median {_amount(total, 'p50')} and a p95 {_amount(total, 'p95')}, "
            f"over {counted(total['pods'], 'pod')}{unfinished}"
        )

    def percentiles(self, latency: pl.DataFrame, by: str | None = None) -> Section:
        """Their table, or nothing where nothing was timed."""
        names = {"censored": "unfinished"} | {name: f"{name}_s" for name in ("p50", "p95", "p99")}
        summary = percentiles(latency, by or ()).rename(names)
        return Section(self.table(summary, rows=100, folded=by and f"The figures by {by}") if summary.height else None)


def _amount(row: dict[str, float | None], quantile: str) -> str:
    return f"beyond {duration(row['longest_s'])}" if row[quantile] is None else f"of {duration(row[quantile])}"
