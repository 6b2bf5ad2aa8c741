"""A Comparison for the terminal, for a ticket and for CI."""

from xml.etree import ElementTree

from podlife_kit.common.version import __version__
from podlife_kit.core.judge.model import Metric
from podlife_kit.core.render import junit, markdown, plain
from podlife_kit.core.render.plain import printable
from podlife_kit.core.render.screen import Screen
from podlife_kit.share.comparison.model import Changes, Difference

_NONE = "–"
_FIGURE_HEADER = ("Figure", "Before", "After", "Change")


def describe_sides(comparison: Changes) -> dict[str, str]:
    captures = {"BEFORE": comparison.before.capture, "AFTER": comparison.after.capture}
    return {
        side: f"{', '.join(source.name for source in capture.sources)}: {plain.describe_capture(capture)}"
        for side, capture in captures.items()
    }


def describe_unjudged(comparison: Changes) -> str | None:
    names = ", ".join(comparison.unjudged)
    return f"AFTER lacks the data for {names}, so a new finding of theirs would go unseen." if names else None


def summaries(change: Difference) -> dict[str, str]:
    return {side: found.summary for side, found in (("before", change.before), ("after", change.after)) if found}


def figure_rows(change: Difference) -> list[tuple[str, str, str, str]]:
    def cell(value: Metric) -> str:
        return _NONE if value is None else plain.figure(value)

    def difference(value: float | None, is_flag: bool) -> str:
        return "" if not value or is_flag else f"{'+' if value > 0 else '-'}{plain.figure(abs(value))}"

    return [
        (one.name, cell(one.before), cell(one.after), difference(one.change, isinstance(one.before, bool)))
        for one in change.figures
    ]


def for_terminal(comparison: Changes, width: int = 100, colour: bool = False) -> str:
    screen = Screen(width, colour)
    for side, text in describe_sides(comparison).items():
        screen.wrap(text, 8, screen.paint(side.ljust(8), "strong"))
    for change in comparison:
        screen.line()
        status = screen.paint(change.label, "new" if change.is_regression else change.status)
        screen.line(
            f"{status}  {printable(change.finding.check)}  {screen.paint(plain.title(change.finding), 'strong')}"
        )
        screen.wrap(change.reason, 2)
        for side, summary in summaries(change).items():
            screen.wrap(summary, 10, "  " + screen.paint(side.ljust(8), "faint"))
        moved = [row for row in figure_rows(change) if row[1] != row[2] and _NONE not in row]
        for name, before, after, difference in moved:
            screen.line(printable(f"{'':10}{name:<27}{before:>9} -> {after:<9}{difference}".rstrip()))
    screen.line()
    screen.wrap(" ".join(filter(None, (comparison.summary, describe_unjudged(comparison)))))
    return str(screen)


def as_markdown(comparison: Changes) -> str:
    escape = markdown.escape
    lines = ["## Pod lifecycle comparison", "", escape(comparison.summary), ""]
    lines += [*(f"- **{side}** {escape(text)}" for side, text in describe_sides(comparison).items()), ""]
    for change in comparison:
        lines += [f"### {change.label}: {escape(change.finding.check)} in {escape(plain.title(change.finding))}", ""]
        lines += [escape(change.reason), ""]
        lines += [*(f"- {side.capitalize()}: {escape(text)}" for side, text in summaries(change).items()), ""]
        lines += [*markdown.table(_FIGURE_HEADER, figure_rows(change)), ""] if change.figures else []
    lines += [escape(note), ""] if (note := describe_unjudged(comparison)) else []
    return "\n".join([*lines, f"Made by podlife-kit {__version__}."])


def as_junit(comparison: Changes) -> str:
    """A case fails just where the command exits 1. A check without findings has a case too."""
    suite = ElementTree.Element("testsuite", name="podlife compare", errors="0")

    def add(check: str, name: str, outcome: str | None, message: str) -> ElementTree.Element:
        case = ElementTree.SubElement(suite, "testcase", classname=printable(f"podlife.{check}"), name=printable(name))
        if outcome:
            ElementTree.SubElement(case, outcome, message=printable(message))
        return case

    for change in comparison:
        outcome = "failure" if change.is_regression else "skipped" if change.status == "unknown" else None
        verdict = f"{change.label}: {change.reason}"
        case = add(change.finding.check, plain.title(change.finding), outcome, verdict)
        notes = [verdict, *(f"{side}: {summary}" for side, summary in summaries(change).items())]
        ElementTree.SubElement(case, "system-out").text = "\n".join(map(printable, notes))
    with_findings = {change.finding.check for change in comparison}
    for check, reason in comparison.after.reasons.items():
        if check not in with_findings:
            add(check, check, "skipped" if check in comparison.unjudged else None, reason)
    return junit.document(suite)
