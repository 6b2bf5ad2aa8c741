"""A comparison's answer and its list of changes, as HTML."""

from podlife_kit.core.capture.model import Capture
from podlife_kit.core.render.plain import origin_note
from podlife_kit.core.render.views.html import Html, render
from podlife_kit.share.comparison import text
from podlife_kit.share.comparison.model import Changes, Difference

_MAX_LISTED = 500
_TONES = {"new": "error", "persisting": "warning", "unknown": "unknown", "fixed": "clear"}


def answer(comparison: Changes) -> Html:
    counts = comparison.counts
    answers = (
        (comparison.has_regressed, "error", "Something is new or worse."),
        (counts["persisting"], "warning", "Only in part." if counts["fixed"] else "No."),
        (
            counts["unknown"],
            "unknown",
            "In part, as far as this data can tell." if counts["fixed"] else "This data cannot tell.",
        ),
        (counts["fixed"], "clear", "Yes."),
        (True, "unknown", "There was nothing to fix."),
    )
    colour, opening = next((colour, opening) for holds, colour, opening in answers if holds)
    return render(
        "comparison-answer",
        comparison=comparison,
        tone=colour,
        opening=opening,
        unjudged=text.describe_unjudged(comparison),
        origins={"BEFORE": _origin(comparison.before.capture), "AFTER": _origin(comparison.after.capture)},
    )


def changes(comparison: Changes) -> Html:
    return render("changes", changes=comparison.changes, tone=tone, most=_MAX_LISTED)


def tone(change: Difference) -> str:
    return "error" if change.is_regression else _TONES[change.status]


def _origin(capture: Capture) -> str:
    return " ".join(filter(None, (origin_note(capture), "Redacted." if "redacted" in capture.origin else None)))
