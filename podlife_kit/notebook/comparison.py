"""The sections of the compare notebook."""

from podlife_kit.common.units import counted
from podlife_kit.core.charts.comparison import side_by_side
from podlife_kit.core.charts.picture import Focus
from podlife_kit.core.charts.theme import OfflineChart
from podlife_kit.core.render import plain, views
from podlife_kit.core.render.figure_names import figure_in_words
from podlife_kit.core.render.views import Html
from podlife_kit.core.render.views.html import made_by, render
from podlife_kit.core.render.views.tables import abreast
from podlife_kit.notebook.showing import Section, Showing
from podlife_kit.share.comparison import html, text
from podlife_kit.share.comparison.model import Changes, Difference

_MAX_DRAWN = 12


class ComparisonStudy(Showing):
    def __init__(self, comparison: Changes) -> None:
        super().__init__()
        self._comparison = comparison
        self._captures = {"BEFORE": comparison.before.capture, "AFTER": comparison.after.capture}

    def answer(self) -> Html:
        return html.answer(self._comparison)

    def changes(self) -> Html:
        return html.changes(self._comparison)

    def details(self) -> Section:
        """Each finding's figures, and its timelines."""
        changes = self._comparison.changes
        parts: list[Html | OfflineChart | None] = []
        for change in changes[:_MAX_DRAWN]:
            harms = {figure.name for figure in change.figures if figure.is_harm}
            card = render(
                "change",
                change=change,
                tone=html.tone(change),
                rows=text.figure_rows(change),
                label=figure_in_words,
                harms=harms,
            )
            parts += [card, self._timelines(change)]
        if rest := len(changes[_MAX_DRAWN:]):
            parts.append(views.note(f"Not drawn: {counted(rest, 'more finding')}. Name a namespace or a check."))
        return Section(*parts, empty="There is no finding to look at.")

    def verdicts(self) -> Html:
        sides = {"BEFORE": self._comparison.before, "AFTER": self._comparison.after}
        return abreast(
            {
                side: {check: render("badge", word=verdict) for check, verdict in result.verdicts.items()}
                for side, result in sides.items()
            }
        )

    def evidence(self, command: str | None = None) -> Html:
        return render("sides", captures=self._captures, evidence=views.evidence) + made_by(command)

    def _timelines(self, change: Difference) -> OfflineChart | None:
        finding = change.finding
        sides = zip(self._captures.items(), change.workloads, (change.before, change.after), strict=True)
        foci = {
            side: Focus(capture, *(workload or (finding.namespace, finding.subject)), found)
            for (side, capture), workload, found in sides
        }
        return side_by_side(foci, f"{finding.check} in {plain.title(finding)}: {change.label}")
