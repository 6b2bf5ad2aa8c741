"""The sections of the compare notebook."""

from podlife_kit import views
from podlife_kit.capture import Capture
from podlife_kit.charts.comparison import side_by_side
from podlife_kit.charts.picture import Focus, origin_note
from podlife_kit.charts.theme import Figure
from podlife_kit.notebook.section import Section
from podlife_kit.output import plain
from podlife_kit.sharing.comparison import text
from podlife_kit.sharing.comparison.model import Change, Comparison
from podlife_kit.sharing.html import made_by, render
from podlife_kit.units import counted
from podlife_kit.views import Html
from podlife_kit.views.html import render as view
from podlife_kit.views.tables import abreast, label

_MAX_LISTED, _MAX_DRAWN = 500, 12
_TONES = {"new": "error", "persisting": "warning", "unknown": "unknown", "fixed": "clear"}


class ComparisonStudy:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._captures = {"BEFORE": comparison.before.capture, "AFTER": comparison.after.capture}

    def answer(self) -> Html:
        counts = self._comparison.counts
        answers = (
            (self._comparison.has_regressed, "error", "Something is new or worse."),
            (counts["persisting"], "warning", "Only in part." if counts["fixed"] else "No."),
            (
                counts["unknown"],
                "unknown",
                "In part, as far as this data can tell." if counts["fixed"] else "This data cannot tell.",
            ),
            (counts["fixed"], "clear", "Yes."),
            (True, "unknown", "There was nothing to fix."),
        )
        tone, opening = next((tone, opening) for holds, tone, opening in answers if holds)
        return render(
            "comparison-answer",
            comparison=self._comparison,
            tone=tone,
            opening=opening,
            unjudged=text.describe_unjudged(self._comparison),
            origins={side: _origin(capture) for side, capture in self._captures.items()},
        )

    def changes(self) -> Html:
        return render("changes", changes=self._comparison.changes, tone=_tone, most=_MAX_LISTED)

    def details(self) -> Section:
        """Each finding's figures, and its timelines."""
        changes = self._comparison.changes
        parts: list[Html | Figure | None] = []
        for change in changes[:_MAX_DRAWN]:
            card = render("change", change=change, tone=_tone(change), rows=text.figure_rows(change), label=label)
            parts += [card, self._timelines(change)]
        if rest := len(changes[_MAX_DRAWN:]):
            parts.append(views.note(f"Not drawn: {counted(rest, 'more finding')}. Name a namespace or a check."))
        return Section(*parts, empty="There is no finding to look at.")

    def verdicts(self) -> Html:
        sides = {"BEFORE": self._comparison.before, "AFTER": self._comparison.after}
        return abreast(
            {
                side: {check: view("badge", word=verdict) for check, verdict in result.verdicts.items()}
                for side, result in sides.items()
            }
        )

    def evidence(self, command: str | None = None) -> Html:
        return render("sides", captures=self._captures, evidence=views.evidence) + made_by(command)

    def _timelines(self, change: Change) -> Figure | None:
        finding = change.finding
        sides = zip(self._captures.items(), change.workloads, (change.before, change.after), strict=True)
        foci = {
            side: Focus(capture, *(workload or (finding.namespace, finding.subject)), found)
            for (side, capture), workload, found in sides
        }
        return side_by_side(foci, f"{finding.check} in {plain.title(finding)}: {change.label}")


def _tone(change: Change) -> str:
    return "error" if change.is_regression else _TONES[change.status]


def _origin(capture: Capture) -> str:
    return " ".join(filter(None, (origin_note(capture), "Redacted." if "redacted" in capture.origin else None)))
