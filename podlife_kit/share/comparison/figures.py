"""How a finding's figures changed, and whether that is for the worse."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from podlife_kit.core.capture.clock import Clock
from podlife_kit.core.judge.declaration import Check, Figure
from podlife_kit.core.judge.model import SEVERITIES, Finding, Metric

Declared = Mapping[str, Figure]
Trend = Literal["worse", "better"]
_NOISE_FACTOR, _NOISE_S = 1.25, 5  # two runs of one scenario differ by this much
_SHORTEST_PACE_S = 600  # trouble that is over sooner is a burst, and has no pace


@dataclass(frozen=True)
class FigureChange:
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
) -> list[FigureChange]:
    old, new = _metrics(before, windows_s[0], declared), _metrics(after, windows_s[1], declared)
    harms = {name for name, one in declared.items() if one.harm}
    harms |= {f"{name}_per_hour" for name in harms if declared[name].steady}
    changed = [FigureChange(name, old.get(name), new.get(name), name in harms) for name in old | new]
    return [figure for figure in changed if figure.before is not None or figure.after is not None]


def trend(before: Sighting, after: Sighting, check: Check | None) -> tuple[Trend | None, str | None]:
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


def _graver_in(one: Sighting, other: Sighting, check: Check | None) -> Iterator[str]:
    is_more_severe = SEVERITIES.index(one.finding.severity) < SEVERITIES.index(other.finding.severity)
    # Severity tells of a capture's last moment: whether the trouble was over by then, or a restarting pod was up.
    if is_more_severe and one.goes_on == other.goes_on and not (check and check.flickers):
        yield "severity"
    yield from _more_harm_in(one, other, check.figures if check else {})


def _more_harm_in(one: Sighting, other: Sighting, declared: Declared) -> Iterator[str]:
    """The figures in which `one` exceeds `other` by more than their windows explain."""
    for name, figure in declared.items():
        value, other_value = one.finding.metrics.get(name), other.finding.metrics.get(name)
        if not figure.harm or value is None or other_value is None:
            continue
        if not figure.grows:
            if _is_higher(name, value, other_value, one, other):
                yield name
        elif figure.steady and _is_faster(value, other_value, one, other):
            yield f"{name}_per_hour"
        elif value > _projected(other_value, other, one) * _NOISE_FACTOR:
            yield name


def _is_faster(count: float, other_count: float, one: Sighting, other: Sighting) -> bool:
    """Compares the lowest pace that `one` may have with the highest that `other` may."""
    has_pace = other.lasted_s >= _SHORTEST_PACE_S
    return has_pace and count / one.window_s > other_count / other.lasted_s * _NOISE_FACTOR


def _is_higher(name: str, value: float, other_value: float, one: Sighting, other: Sighting) -> bool:
    """For a duration or a peak. Where the other trouble still goes on, its figure may yet rise."""
    if name.endswith("_s"):
        return not other.goes_on and value > max(other_value * _NOISE_FACTOR, other_value + _NOISE_S)
    may_not_have_peaked = other.goes_on and not one.goes_on and other.lasted_s < one.lasted_s
    return value > other_value * _NOISE_FACTOR and not may_not_have_peaked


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
