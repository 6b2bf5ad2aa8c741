"""How a notebook shows the charts and frames that it made itself."""

from collections.abc import Callable

import polars as pl

from podlife_kit.core.capture.model import Capture
from podlife_kit.core.charts.finishing import TooLargeError, finished, first_data
from podlife_kit.core.charts.picture import left_out
from podlife_kit.core.charts.theme import OfflineChart, Part
from podlife_kit.core.render import views
from podlife_kit.core.render.plain import origin_note
from podlife_kit.core.render.views import Html

_NOTHING = "The data has nothing to show here."
_MAX_MARKS = 5000  # more would only hide each other


class Section(list[OfflineChart | Html]):
    """Several charts and pieces of HTML as one cell's output."""

    def __init__(self, *parts: OfflineChart | Html | None, empty: str | None = None) -> None:
        """Parts that are None are left out, and `empty` is said if that leaves nothing."""
        super().__init__(part for part in parts if part is not None)
        if empty and not self:
            self.append(views.note(empty))

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(*self)  # type: ignore[no-untyped-call]


class Showing:
    """What every study has: `show`, `excerpt` and `table`."""

    def __init__(self, capture: Capture | None = None) -> None:
        self._shown = capture
        pl.Config.set_fmt_str_lengths(253)  # the longest name of a pod; polars would show 30 characters

    def show(
        self, chart: Part, title: str | Callable[[pl.DataFrame], str], *notes: str | None, empty: str | None = _NOTHING
    ) -> Section:
        """An Altair chart of polars frames under a title that states the finding; or `empty`, if it has no rows.

        The chart is of all its rows. One that is too large is not drawn, and a note says what to do.
        `title` may be a function of the chart's first frame, which is called only if that has rows.
        """
        empty = empty and self._within_focus(empty)
        if callable(title):
            if (frame := pl.DataFrame(first_data(chart))).is_empty():
                return Section(empty=empty)
            title = title(frame)
        origin = origin_note(self._shown) if self._shown else None
        try:
            return Section(finished(chart, title, [*notes, origin], self._shown), empty=empty)
        except TooLargeError as error:
            return Section(views.note(f"The chart “{title}” is not drawn. {error}"))

    def excerpt(self, frame: pl.DataFrame, by: str, lines: int = 30) -> tuple[pl.DataFrame, str | None]:
        """The rows of the first `lines` values of `by`, and a note for `show` if any row is left out.

        Lines with very many rows are thinned evenly, so this is for a mark per row, and not for sums or counts.
        """
        values = frame[by].unique(maintain_order=True)
        kept = frame.filter(pl.col(by).is_in(values.head(lines).implode(), nulls_equal=True))
        cut = left_out(lines, values.len(), "lines, the first,")
        if kept.height <= _MAX_MARKS:
            return kept, cut
        step = (pl.len().over(by) * kept[by].n_unique() / _MAX_MARKS).ceil()
        thinned = kept.filter(pl.int_range(pl.len()).over(by) % step == 0)
        thinning = left_out(thinned.height, kept.height, "marks, spread evenly,")
        return thinned, " ".join(filter(None, (cut, thinning))) or None

    def table(self, frame: pl.DataFrame, *, rows: int = 25, folded: str | None = None, empty: str = _NOTHING) -> Html:
        """A frame's first rows, with times and durations in words, and behind the heading `folded` if given."""
        clock = self._shown.clock if self._shown else None
        return (
            views.table(frame, clock, rows=rows, folded=folded)
            if frame.height
            else views.note(self._within_focus(empty))
        )

    def _within_focus(self, empty: str) -> str:
        """What is said in place of an empty chart or table."""
        return empty
