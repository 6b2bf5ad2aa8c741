"""A Result for the terminal."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator

from podlife_kit.common.units import counted
from podlife_kit.core.frames.story import PodStory
from podlife_kit.core.judge.judgement import Judgement
from podlife_kit.core.judge.model import Finding
from podlife_kit.core.judge.verdicts import extent
from podlife_kit.core.render import plain
from podlife_kit.core.render.plain import printable

_COLOURS = {"error": "1;31", "warning": "1;33", "info": "36", "found": "1;31", "clear": "32", "unknown": "33"}
_COLOURS |= {"new": "1;31", "persisting": "1;33", "fixed": "32", "strong": "1", "faint": "2"}
_IN_FULL, _MAX_FINDINGS, _MOST_UNDECIDED = 3, 25, 2
_MAX_SKIPS = 8


class Page:
    """Lines wrapped to a width. All text passes through `printable`, so it cannot steer the terminal."""

    def __init__(self, width: int, colour: bool) -> None:
        self._width = max(width, 60)
        self._colour = colour
        self._lines: list[str] = []

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{_COLOURS[style]}m{printable(text)}\x1b[0m" if self._colour else printable(text)

    def line(self, painted: str = "") -> None:
        self._lines.append(painted)

    def wrap(self, text: str, indent: int = 0, lead: str | None = None) -> None:
        """`lead` is painted text of `indent` columns for the first line. Commands stay whole, to be copied."""
        pieces = plain.split_commands(printable(text))
        glued = "".join(f"`{piece}`".replace(" ", "\0") if is_command else piece for piece, is_command in pieces)
        lines = textwrap.wrap(glued, self._width - indent, break_long_words=False, break_on_hyphens=False) or [""]
        for number, line in enumerate(lines):
            self._lines.append((lead if lead and not number else " " * indent) + line.replace("\0", " "))

    def clip(self, painted: str, used: int, text: str) -> None:
        """One line: `painted`, which takes `used` columns, and as much of the text as fits."""
        room = self._width - used - 2
        self.line(f"{painted}  {textwrap.shorten(printable(text), room, placeholder=' …')}" if room > 20 else painted)

    def __str__(self) -> str:
        return "\n".join(self._lines)


def render(result: Judgement, width: int = 100, colour: bool = False, everything: bool = False) -> str:
    page = Page(width, colour)
    page.wrap(f"Read {plain.describe_capture(result.capture)}")
    if origin := plain.describe_origin(result.capture):
        page.wrap(origin)
    serious = [finding for finding in result if finding.severity != "info"]
    shown = list(result) if everything else serious[:_MAX_FINDINGS]
    in_full = shown if everything or len(shown) <= _IN_FULL + 1 else shown[:_IN_FULL]
    shown_ids, previous = {finding.id for finding in shown}, None
    for finding in in_full:
        _add_finding(page, finding, previous, finding.caused_by in shown_ids, everything)
        previous = finding
    if brief := shown[len(in_full) :]:
        page.line()
    for finding in brief:
        is_symptom = finding.caused_by in shown_ids
        page.clip(
            _heading(page, finding, is_symptom), len(_heading(Page(width, False), finding, is_symptom)), finding.summary
        )
    undecided = [] if everything else _undecided(result)[: max(0, _MOST_UNDECIDED - len(serious))]
    for finding in undecided:
        page.line()
        page.line(_heading(page, finding, is_symptom=False))
        page.wrap(finding.summary, 2)
    page.line()
    (_add_verdicts if everything or len(result.outcomes) <= _IN_FULL else _add_grouped_verdicts)(page, result)
    if notes := list(_notes(result, len(serious) - len(in_full), len(undecided), everything)):
        page.line()
        for note in notes:
            page.wrap(note)
    return str(page)


def render_story(story: PodStory, findings: Iterable[Finding], width: int = 100, colour: bool = False) -> str:
    page = Page(width, colour)
    page.line(page.paint(story.title, "strong"))
    page.line()
    steps = story.steps.select("time", "about", "what", "how").rows()
    times = [story.clock.say(time) for time, *_ in steps]
    time_width, previous = max(map(len, times), default=0) + 2, None
    for time, (_, about, what, how) in zip(times, steps, strict=True):
        lead = (time if time != previous else "").ljust(time_width) + page.paint(about.ljust(11), "faint")
        page.wrap(what + ("" if how == "observed" else f" ({how})"), time_width + 11, lead)
        previous = time
    for finding in findings:
        _add_finding(page, finding, None, is_symptom=False, everything=False)
    return str(page)


def _undecided(result: Judgement) -> list[Finding]:
    """Without these, a page that has seen young trouble would look like a healthy one."""
    return [finding for finding in result if result.outcomes[finding.check].verdict == "unknown"]


def _add_verdicts(page: Page, result: Judgement) -> None:
    name_width = max(map(len, result.outcomes), default=0) + 2
    for name, outcome in result.outcomes.items():
        lead = printable(name).ljust(name_width) + page.paint(outcome.verdict.ljust(9), outcome.verdict)
        collect = f" Run `{outcome.collect}`" if outcome.verdict == "unknown" and outcome.collect else ""
        page.wrap(result.reasons[name] + collect, name_width + 9, lead)


def _add_grouped_verdicts(page: Page, result: Judgement) -> None:
    """One entry for all that were found, one for all that are clear, and one for each reason to be unknown."""
    groups: dict[tuple[str, str | None], list[str]] = {("found", None): [], ("clear", None): []}
    for name, outcome in result.outcomes.items():
        why = (outcome.why or outcome.unknown) if outcome.verdict == "unknown" else None
        groups.setdefault((outcome.verdict, why), []).append(name)
    pods = result.capture.counts["pods"]
    scope = f". Of {counted(pods, 'pod')}, {extent(result.capture)}." if pods else ". The data shows no pod."
    for (verdict, why), names in groups.items():
        detail = f": {why.rstrip('.')}." if why else scope * (verdict == "clear")
        if names:
            page.wrap(", ".join(names) + detail, 9, page.paint(verdict.ljust(9), verdict))
    unknown = [outcome for outcome in result.outcomes.values() if outcome.verdict == "unknown" and outcome.collect]
    commands = Counter(outcome.collect for outcome in unknown).most_common(2)
    for command, _ in [one for one in commands if one[1] > 1] or commands:
        page.wrap(f"`{command}`", 9, page.paint("to tell  ", "faint"))


def _heading(page: Page, finding: Finding, is_symptom: bool) -> str:
    what = f"{page.paint(finding.severity, finding.severity)}  {printable(finding.check)}"
    return f"{'  -> ' if is_symptom else ''}{what}  {page.paint(plain.title(finding), 'strong')}"


def _add_finding(page: Page, finding: Finding, previous: Finding | None, is_symptom: bool, everything: bool) -> None:
    indent = 4 if is_symptom else 0
    page.line()
    page.line(_heading(page, finding, is_symptom))
    page.wrap(finding.summary, indent + 2)
    is_repeat = previous and (previous.check, previous.cause) == (finding.check, finding.cause)
    if everything or not is_repeat:
        if finding.explanation:
            page.wrap(finding.explanation, indent + 8, " " * (indent + 2) + page.paint("why   ", "faint"))
        for step in finding.next_steps:
            page.wrap(step, indent + 8, " " * (indent + 2) + page.paint("next  ", "faint"))
    if finding.alert and everything:
        command = f"`podlife alerts --check {finding.check}` prints the rule {finding.alert['alert']}."
        page.wrap(command, indent + 8, " " * (indent + 2) + page.paint("alert ", "faint"))
    for item in finding.evidence if everything else ():
        page.wrap(plain.describe_evidence(item), indent + 8, " " * (indent + 2) + page.paint("see   ", "faint"))


def _notes(result: Judgement, serious_left_out: int, info_shown: int, everything: bool) -> Iterator[str]:
    skipped = result.capture.skipped
    yield from (f"Skipped {plain.describe_skip(skip)}" for skip in (skipped if everything else skipped[:_MAX_SKIPS]))
    gaps = plain.describe_gaps(result.capture)
    yield from gaps if everything else gaps[:_MAX_SKIPS]
    yield from plain.describe_unused(result.capture)
    hidden = {
        "info finding": sum(finding.severity == "info" for finding in result) - info_shown,
        "more skipped input": len(skipped) - _MAX_SKIPS,
        "shorter gap": len(gaps) - _MAX_SKIPS,
    }
    left_out = [f"the details of {counted(serious_left_out, 'finding')}"] * (serious_left_out > 0)
    left_out += [counted(count, noun) for noun, count in hidden.items() if count > 0]
    if left_out and not everything:
        yield f"Not shown: {', '.join(left_out)}. --all shows everything, with the evidence."
