"""A Result for the terminal: the worst finding first, and in each its cause before how Kubernetes is designed."""

from collections import Counter
from collections.abc import Iterable, Iterator

from podlife_kit.common.units import counted
from podlife_kit.core.capture.clock import Clock
from podlife_kit.core.frames.story import Narrative
from podlife_kit.core.judge.judgement import Judgement
from podlife_kit.core.judge.model import Finding
from podlife_kit.core.judge.verdicts import extent
from podlife_kit.core.render import plain
from podlife_kit.core.render.plain import printable
from podlife_kit.core.render.screen import Screen

# Without --all:
_IN_FULL = 10  # causes are shown with their details,
_SYMPTOMS_IN_FULL = 3  # and so many symptoms in all,
_MAX_FINDINGS = 40  # and so many findings at all.
_MOST_INFO = 2  # Info findings fill the screen up to this many findings.
_MOST_CHANGES = 2
_MOST_LACKING = 4  # Beyond so many checks that only lack data, they are counted and not named.
_FEW_CHECKS = 3  # So few get a line each.
_MAX_SKIPS = 8
_LABEL_WIDTH = 9


def render(result: Judgement, width: int = 100, colour: bool = False, everything: bool = False) -> str:
    screen = Screen(width, colour)
    screen.wrap(f"Read {plain.describe_capture(result.capture)}")
    if origin := plain.describe_origin(result.capture):
        screen.wrap(origin)
    shown = list(result) if everything else _worth_showing(result)
    in_full = _Findings(screen, result.capture.clock, everything).add(shown)
    screen.line()
    if health := plain.describe_health(result):
        _add_entry(screen, "ok", health)
    elif not shown:
        screen.wrap("No trouble shows in this data.")
    if everything or len(result.outcomes) <= _FEW_CHECKS:
        _add_verdicts(screen, result)
    else:
        _add_grouped_verdicts(screen, result)
    info_shown = len(shown) - len(plain.serious(shown))
    without_details = len(plain.serious(result)) - len(plain.serious(in_full))
    if notes := list(_notes(result, without_details, info_shown, everything)):
        screen.line()
        for note in notes:
            screen.wrap(note)
    return str(screen)


def render_story(story: Narrative, findings: Iterable[Finding], width: int = 100, colour: bool = False) -> str:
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
        _Findings(screen, story.clock, everything=False).in_full(finding)
    return str(screen)


def _worth_showing(result: Judgement) -> list[Finding]:
    """Warnings and errors. Where there are hardly any, also young trouble, or the little info that there is."""
    serious = plain.serious(result)
    info = [finding for finding in result if finding.severity == "info"]
    undecided = [finding for finding in info if result.outcomes[finding.check].verdict == "unknown"]
    is_all_there_is = not serious and len(info) <= _MOST_INFO
    return serious[:_MAX_FINDINGS] + (info if is_all_there_is else undecided)[: max(0, _MOST_INFO - len(serious))]


def _has_room(finding: Finding, in_full: list[Finding]) -> bool:
    """Symptoms are counted apart, so that they never crowd out a cause."""
    symptoms = sum(one.caused_by is not None for one in in_full)
    if finding.caused_by:
        return symptoms < _SYMPTOMS_IN_FULL and not finding.shares_cause
    return len(in_full) - symptoms < _IN_FULL


class _Findings:
    """Writes findings to the screen. A symptom is indented under its cause."""

    def __init__(self, screen: Screen, clock: Clock, everything: bool) -> None:
        self._screen, self._clock, self._everything = screen, clock, everything
        self._shown: set[str] = set()
        self._advice_given: set[str] = set()

    def add(self, findings: list[Finding]) -> list[Finding]:
        """Returns those that got their details. The rest of a story, and all after the first few, get a line each."""
        in_full: list[Finding] = []
        follows_details = True
        for finding in findings:
            if self._everything or _has_room(finding, in_full):
                in_full.append(finding)
                self.in_full(finding)
                follows_details = True
            else:
                if follows_details:
                    self._screen.line()
                self._screen.clip(self._heading(finding), finding.summary)
                follows_details = False
            self._shown.add(finding.id)
        return in_full

    def in_full(self, finding: Finding) -> None:
        indent = 6 if finding.caused_by in self._shown else 2
        self._screen.line()
        self._screen.line(self._heading(finding))
        self._screen.wrap(finding.summary, indent)
        for label, text in self._details(finding):
            lead = " " * indent + self._screen.paint(label.ljust(_LABEL_WIDTH), "faint")
            self._screen.wrap(text, indent + _LABEL_WIDTH, lead)

    def _heading(self, finding: Finding) -> str:
        arrow = "  == " if finding.shares_cause else "  -> "
        what = f"{self._screen.paint(finding.severity, finding.severity)}  {printable(finding.check)}"
        title = self._screen.paint(plain.title(finding), "strong")
        return f"{arrow if finding.caused_by in self._shown else ''}{what}  {title}"

    def _details(self, finding: Finding) -> Iterator[tuple[str, str]]:
        for words in finding.last_words:
            lines = [*(words.text or "").splitlines(), f"({plain.place_of(words)})"]
            yield from (("" if number else "log", line) for number, line in enumerate(lines))
        for change in finding.changes[: None if self._everything else _MOST_CHANGES]:
            yield "changed", plain.describe_change(change, self._clock)
        advice = [("note", finding.explanation), *(("next", step) for step in finding.next_steps)]
        for label, text in advice:
            if text and (self._everything or text not in self._advice_given):
                self._advice_given.add(text)
                yield label, text
        if self._everything:
            if finding.alert:
                yield "alert", f"`podlife alerts --check {finding.check}` prints the rule {finding.alert['alert']}."
            yield from (("see", plain.describe_evidence(item)) for item in finding.evidence)


def _add_verdicts(screen: Screen, result: Judgement) -> None:
    name_width = max(map(len, result.outcomes), default=0) + 2
    for name, outcome in result.outcomes.items():
        lead = printable(name).ljust(name_width) + screen.paint(outcome.verdict.ljust(9), outcome.verdict)
        collect = f" Run `{outcome.collect}`" if outcome.verdict == "unknown" and outcome.collect else ""
        screen.wrap(result.reasons[name] + collect, name_width + 9, lead)


def _add_grouped_verdicts(screen: Screen, result: Judgement) -> None:
    """One entry for all that were found, one for all that are clear, and a few for those that are unknown."""
    found, clear = ([name for name, one in result.verdicts.items() if one == verdict] for verdict in ("found", "clear"))
    pods = result.capture.counts["pods"]
    scope = f"Of {counted(pods, 'pod')}, {extent(result.capture)}." if pods else "The data shows no pod."
    if found:
        _add_entry(screen, "found", ", ".join(found))
    if clear:
        _add_entry(screen, "clear", f"{', '.join(clear)}. {scope}")
    for entry in _unknowns(result):
        _add_entry(screen, "unknown", entry)
    for command in _commands_to_tell(result):
        screen.wrap(f"`{command}`", _LABEL_WIDTH, screen.paint("to tell".ljust(_LABEL_WIDTH), "faint"))


def _add_entry(screen: Screen, verdict: str, text: str) -> None:
    screen.wrap(text, _LABEL_WIDTH, screen.paint(verdict.ljust(_LABEL_WIDTH), verdict))


def _unknowns(result: Judgement) -> Iterator[str]:
    """Checks that give one reason share an entry, which names the first one's subject."""
    unknown = result.unproven
    lacking_data = [name for name, outcome in unknown.items() if not outcome.has_seen_trouble]
    only_counted = lacking_data if len(lacking_data) > _MOST_LACKING else []
    by_reason: dict[str, list[str]] = {}
    for name, outcome in unknown.items():
        if name not in only_counted:
            by_reason.setdefault((outcome.why or outcome.unknown or "").rstrip("."), []).append(name)
    for reason, names in by_reason.items():
        about = unknown[names[0]].about
        yield ", ".join(names) + (f", for {about}" if about else "") + f": {reason}."
    if only_counted:
        checks = counted(len(only_counted), "other check" if by_reason else "check")
        yield f"{checks} need more than this data shows. --all names them."


def _commands_to_tell(result: Judgement) -> list[str]:
    """The two commands that would settle the most unknown checks. If one settles several, so must the other."""
    unknown = result.unproven.values()
    commonest = Counter(outcome.collect for outcome in unknown if outcome.collect).most_common(2)
    shared = [command for command, checks in commonest if checks > 1]
    return shared or [command for command, _ in commonest]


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
