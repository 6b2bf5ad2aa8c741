"""Several charts and pieces of HTML as one cell's output."""

from podlife_kit.core.charts.theme import Figure
from podlife_kit.core.render.views import Html, note


class Section(list[Figure | Html]):
    def __init__(self, *parts: Figure | Html | None, empty: str | None = None) -> None:
        """Parts that are None are left out, and `empty` is said if that leaves nothing."""
        super().__init__(part for part in parts if part is not None)
        if empty and not self:
            self.append(note(empty))

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(*self)  # type: ignore[no-untyped-call]
