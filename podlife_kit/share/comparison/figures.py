"""How a finding's figures changed, and whether that is for the worse."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from podlife_kit.core.capture.clock import Clock
from podlife_kit.core.judge import declaration
from podlife_kit.core.judge.model import SEVERITIES, Finding, Metric

Declared = Mapping[str, declaration.Figure]
Trend = Literal["worse", "better"]
_NOISE_FACTOR, _NOISE_S = 1.25, 5  # two runs of one scenario differ by this much
_SHORTEST_PACE_S = 600  # trouble that is over sooner is a burst, and has no pace


@dataclass(frozen=True)
class Figure:
    name: str
    before: Metric
    after: Metric
    is_harm: bool = False  # only these decide between worse and better

    @property
    def change(self) -> float | None:
        return None if self.before is None or self.after is None else round(self.after - self.before, 3)


@dataclass(frozen=True)
class Sighting:
    """A finding, and the window through which it was seen."""

    finding: Finding
    covered_s: float
    clock: Clock
    undecided: int  # pods that may yet have added to it, such as those that were still stopping

    @property
    def lasted_s(self) -> float:
        """From the first of the trouble to the last. One that gives only a moment is taken to fill the window."""
        start, end = self.finding.start, self.finding.end or self.clock.now
        return max(1.0, (end - start).total_seconds() if start and start < end else self.covered_s)

    @property
    def window_s(self) -> float:
        """A count, such as of restarts, may reach back further than the oldest event."""
        return max(self.covered_s, self.lasted_s)

    @property
    def goes_on(self) -> bool:
        end = self.finding.end
        return end is None or (self.clock.now - end).total_seconds() < 1  # times are whole seconds


def figures(
    before: Finding | None, after: Finding | None, windows_s: tuple[float, float], declared: Declared
) -> list[Figure]:
    old, new = _metrics(before, windows_s[0], declared), _metrics(after, windows_s[1], declared)
    harms = {name for name, one in declared.items() if one.harm}
    harms |= {f"{name}_per_hour" for name in harms if declared[name].steady}
    changed = [Figure(name, old.get(name), new.get(name), name in harms) for name in old | new]
    return [figure for figure in changed if figure.before is not None or figure.after is not None]


def trend(before: Sighting, after: Sighting, check: declaration.Check | None) -> tuple[Trend | None, str | None]:
    """The direction, and the figure that shows it. Anything that got worse outweighs all that got better."""
    if sign := next(_graver_in(after, before, check), None):
        return "worse", sign
    if sign := next(_graver_in(before, after, check), None):
        return "better", sign
    return None, None


def is_only_fresher(one: Sighting, passed: Sighting, declared: Declared) -> bool:
    """Whether `one` is a warning, and `passed` mere info, only because the latter's capture went on for longer."""
    if one.finding.start is None or passed.finding.start is None:
        return False
    if one.finding.start == passed.finding.start and one.clock.now <= passed.clock.now:
        return True
    lasted_longer = one.lasted_s > passed.lasted_s * _NOISE_FACTOR + _NOISE_S
    return not (one.goes_on or lasted_longer or any(_more_harm_in(one, passed, declared)))


def _graver_in(one: Sighting, other: Sighting, check: declaration.Check | None) -> Iterator[str]:
    is_more_severe = SEVERITIES.index(one.finding.severity) < SEVERITIES.index(other.finding.severity)
    # Severity tells of a capture's last moment: whether the trouble was over by then, or a restarting pod was up.
    if is_more_severe and one.goes_on == other.goes_on and not (check and check.flickers):
        yield "severity"
    yield from _more_harm_in(one, other, check.figures if check else {})


def _more_harm_in(one: Sighting, other: Sighting, declared: Declared) -> Iterator[str]:
    """The figures in which `one` exceeds `other` by more than their windows explain."""
    is_cut_short = other.goes_on and not one.goes_on and other.lasted_s < one.lasted_s  # perhaps before its peak
    for name, figure in declared.items():
        value, others = one.finding.metrics.get(name), other.finding.metrics.get(name)
        if not figure.harm or value is None or others is None:
            continue
        if figure.grows:
            has_pace = figure.steady and other.lasted_s >= _SHORTEST_PACE_S
            if has_pace and value / one.window_s > others / other.lasted_s * _NOISE_FACTOR:
                yield f"{name}_per_hour"
            elif value > _projected(others, other, one) * _NOISE_FACTOR:
                yield name
        elif name.endswith("_s"):
            # Of trouble that goes on, only the least that it lasts is known.
            if not other.goes_on and value > max(others * _NOISE_FACTOR, others + _NOISE_S):
                yield name
        elif value > others * _NOISE_FACTOR and not is_cut_short:
            yield name


def _projected(count: float, seen: Sighting, longer: Sighting) -> float:
    """What a count might have reached at its own pace, had it been watched for as long as `longer`."""
    if longer.window_s <= seen.window_s:
        return count
    more_s = min(longer.window_s - seen.window_s, max(0.0, longer.lasted_s - seen.lasted_s))
    return count * (1 + more_s / seen.lasted_s) + seen.undecided


def _metrics(finding: Finding | None, window_s: float, declared: Declared) -> dict[str, Metric]:
    metrics = dict(finding.metrics) if finding else {}
    for name in (name for name, one in declared.items() if one.grows):
        if (count := metrics.get(name)) is not None and window_s >= 1:
            metrics[f"{name}_per_hour"] = round(3600 * count / window_s, 1)
    return metrics
