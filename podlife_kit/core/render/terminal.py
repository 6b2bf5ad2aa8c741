"""A Result for the terminal."""

import re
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
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_IN_FULL, _MAX_FINDINGS = 3, 25  # Without --all, so many findings are shown with their details, and so many at all.
_MOST_UNDECIDED = 2  # Findings of undecided checks fill a screen up to this many.
_MAX_SKIPS = 8


class Screen:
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

    def clip(self, painted: str, text: str) -> None:
        """One line: `painted`, and as much of the text as fits."""
        room = self._width - len(_COLOUR_CODE.sub("", painted)) - 2
        self.line(f"{painted}  {textwrap.shorten(printable(text), room, placeholder=' …')}" if room > 20 else painted)

    def __str__(self) -> str:
        return "\n".join(self._lines)


def render(result: Judgement, width: int = 100, colour: bool = False, everything: bool = False) -> str:
    screen = Screen(width, colour)
    screen.wrap(f"Read {plain.describe_capture(result.capture)}")
    if origin := plain.describe_origin(result.capture):
        screen.wrap(origin)
    serious = plain.serious(result)
    shown = list(result) if everything else serious[:_MAX_FINDINGS]
    in_full = len(shown) if everything or len(shown) <= _IN_FULL + 1 else _IN_FULL
    _add_findings(screen, shown, in_full, everything)
    undecided = [] if everything else _undecided(result)[: max(0, _MOST_UNDECIDED - len(serious))]
    for finding in undecided:
        _add_summary(screen, finding, is_symptom=False)
    screen.line()
    if everything or len(result.outcomes) <= _IN_FULL:
        _add_verdicts(screen, result)
    else:
        _add_grouped_verdicts(screen, result)
    if notes := list(_notes(result, len(serious) - in_full, len(undecided), everything)):
        screen.line()
        for note in notes:
            screen.wrap(note)
    return str(screen)


def render_story(story: PodStory, findings: Iterable[Finding], width: int = 100, colour: bool = False) -> str:
    screen = Screen(width, colour)
    screen.line(screen.paint(story.title, "strong"))
    screen.line()
    steps = story.steps.select("time", "about", "what", "how").rows()
    times = [story.clock.say(time) for time, *_ in steps]
    time_width, previous = max(map(len, times), default=0) + 2, None
    for time, (_, about, what, how) in zip(times, steps, strict=True):
        lead = (time if time != previous else "").ljust(time_width) + screen.paint(about.ljust(11), "faint")
        screen.wrap(what + ("" if how == "observed" else f" ({how})"), time_width + 11, lead)
        previous = time
    for finding in findings:
        _add_finding(screen, finding, None, is_symptom=False, everything=False)
    return str(screen)


def _add_findings(screen: Screen, findings: list[Finding], in_full: int, everything: bool) -> None:
    """The first `in_full` with their details, and the others on a line each. A symptom is indented under its cause."""
    ids = {finding.id for finding in findings}
    previous = None
    for finding in findings[:in_full]:
        _add_finding(screen, finding, previous, finding.caused_by in ids, everything)
        previous = finding
    if findings[in_full:]:
        screen.line()
    for finding in findings[in_full:]:
        screen.clip(_heading(screen, finding, finding.caused_by in ids), finding.summary)


def _undecided(result: Judgement) -> list[Finding]:
    """The findings of checks that cannot tell yet. Without them, young trouble would look like a healthy cluster."""
    return [finding for finding in result if result.outcomes[finding.check].verdict == "unknown"]


def _add_verdicts(screen: Screen, result: Judgement) -> None:
    name_width = max(map(len, result.outcomes), default=0) + 2
    for name, outcome in result.outcomes.items():
        lead = printable(name).ljust(name_width) + screen.paint(outcome.verdict.ljust(9), outcome.verdict)
        collect = f" Run `{outcome.collect}`" if outcome.verdict == "unknown" and outcome.collect else ""
        screen.wrap(result.reasons[name] + collect, name_width + 9, lead)


def _add_grouped_verdicts(screen: Screen, result: Judgement) -> None:
    """One entry for all that were found, one for all that are clear, and one for each reason to be unknown."""
    groups: dict[tuple[str, str | None], list[str]] = {("found", None): [], ("clear", None): []}
    for name, outcome in result.outcomes.items():
        why = (outcome.why or outcome.unknown) if outcome.verdict == "unknown" else None
        groups.setdefault((outcome.verdict, why), []).append(name)
    pods = result.capture.counts["pods"]
    scope = f". Of {counted(pods, 'pod')}, {extent(result.capture)}." if pods else ". The data shows no pod."
    for (verdict, why), names in groups.items():
        detail = f": {why.rstrip('.')}." if why else {"clear": scope}.get(verdict, "")
        if names:
            screen.wrap(", ".join(names) + detail, 9, screen.paint(verdict.ljust(9), verdict))
    for command in _commands_to_tell(result):
        screen.wrap(f"`{command}`", 9, screen.paint("to tell  ", "faint"))


def _commands_to_tell(result: Judgement) -> list[str]:
    """The two commands that would settle the most unknown checks. If one settles several, so must the other."""
    unknown = [outcome for outcome in result.outcomes.values() if outcome.verdict == "unknown"]
    commonest = Counter(outcome.collect for outcome in unknown if outcome.collect).most_common(2)
    shared = [command for command, checks in commonest if checks > 1]
    return shared or [command for command, _ in commonest]


def _heading(screen: Screen, finding: Finding, is_symptom: bool) -> str:
    what = f"{screen.paint(finding.severity, finding.severity)}  {printable(finding.check)}"
    return f"{'  -> ' if is_symptom else ''}{what}  {screen.paint(plain.title(finding), 'strong')}"


def _add_summary(screen: Screen, finding: Finding, is_symptom: bool) -> None:
    screen.line()
    screen.line(_heading(screen, finding, is_symptom))
    screen.wrap(finding.summary, _indent(is_symptom))


def _add_finding(
    screen: Screen, finding: Finding, previous: Finding | None, is_symptom: bool, everything: bool
) -> None:
    """Advice is not repeated after a finding with the same cause."""

    def add(label: str, text: str) -> None:
        indent = _indent(is_symptom)
        screen.wrap(text, indent + 6, " " * indent + screen.paint(label.ljust(6), "faint"))

    _add_summary(screen, finding, is_symptom)
    is_repeat = previous and (previous.check, previous.cause) == (finding.check, finding.cause)
    if everything or not is_repeat:
        if finding.explanation:
            add("why", finding.explanation)
        for step in finding.next_steps:
            add("next", step)
    if everything:
        if finding.alert:
            add("alert", f"`podlife alerts --check {finding.check}` prints the rule {finding.alert['alert']}.")
        for item in finding.evidence:
            add("see", plain.describe_evidence(item))


def _indent(is_symptom: bool) -> int:
    return 6 if is_symptom else 2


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
    left_out = [f"the details of {counted(serious_left_out, 'finding')}"] if serious_left_out > 0 else []
    left_out += [counted(count, noun) for noun, count in hidden.items() if count > 0]
    if left_out and not everything:
        yield f"Not shown: {', '.join(left_out)}. --all shows everything, with the evidence."
