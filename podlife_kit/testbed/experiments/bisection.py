"""Finds the two neighbouring releases between which a scenario's answer changes."""

import logging
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed.cluster.host import require_testbed
from podlife_kit.testbed.cluster.programs import Build, Release, obtainable
from podlife_kit.testbed.experiments.run import predates
from podlife_kit.testbed.experiments.scenarios import ScenarioName, find_scenario
from podlife_kit.testbed.experiments.scheduling import Schedule
from podlife_kit.testbed.experiments.sweeping import RunTable, repeats

_log = logging.getLogger(__name__)

Change = Literal["fixed", "broke", "none", "flickers"]


@dataclass(frozen=True)
class Tally:
    """The bug appeared in k of the n runs that could tell. `trouble` is why the others could not."""

    k: int = 0
    n: int = 0
    trouble: str | None = None


Trial = Callable[[Sequence[Release], int], list[Tally]]  # each release's tally after so many runs in all


@dataclass(frozen=True)
class Bisection:
    """`before` and `after` are None unless the change is `fixed` or `broke`."""

    change: Change
    summary: str
    before: str | None = None
    after: str | None = None
    unavailable: list[str] = field(default_factory=list)  # releases between those two that could not be had or run
    tested: Mapping[str, Tally] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def bisect(
    name: ScenarioName,
    out: str | os.PathLike[str],
    first: str,
    last: str,
    *,
    parameters: Mapping[str, object] | None = None,
    repeat: int = 1,
    jobs: int | None = None,
    report: bool = True,
) -> Bisection:
    """Runs the bug arm on releases from `first` to `last`, which it installs. 1.34 stands for its newest patch."""
    scenario = find_scenario(name).with_parameters(parameters or {})
    ends, table = (Release.named(first), Release.named(last)), RunTable(out, "sweep", Schedule(jobs))
    repeats(repeat)
    require_testbed([])
    releases = between(_with_builds(obtainable(), ends), *ends)
    if predates(releases[0], scenario):
        _log.info("%s needs Kubernetes %s, so the search starts there.", scenario.name, scenario.since)
        releases = [release for release in releases if not predates(release, scenario)]
    if len(releases) < 2:
        raise PodlifeError(f"From {first} to {last} there are not two releases that {scenario.name} can run on.")

    def trial(tried: Sequence[Release], times: int) -> list[Tally]:
        _log.info("Trying %s", " and ".join(release.version for release in tried))
        tallies = {release: Tally(trouble=trouble) for release in tried if (trouble := _not_installable(release))}
        plan = [(release, number) for release in tried if release not in tallies for number in repeats(times)]
        rows = table.perform([(scenario, "bug", *one) for one in plan])
        for (release, _), row in zip(plan, rows, strict=True):
            so_far, is_judged = tallies.get(release, Tally()), row["appeared"] is not None
            trouble = so_far.trouble if is_judged else str(row["error"] or row["note"])
            tallies[release] = Tally(so_far.k + bool(row["appeared"]), so_far.n + is_judged, trouble)
        return [tallies[release] for release in tried]

    with closing(table):
        found = search(releases, trial, repeat)
        table.finish(report, found.summary)
    return found


def _with_builds(releases: Sequence[Release], ends: Sequence[Release]) -> list[Release]:
    """A build at an end stands just after the release that it reports. An exact version need not be on any list."""
    unlisted = [end for end in ends if end not in releases and (isinstance(end, Build) or len(end.numbers) == 3)]
    return sorted([*releases, *dict.fromkeys(unlisted)])


def between(releases: Sequence[Release], first: Release, last: Release) -> list[Release]:
    ends = []
    for end in (first, last):
        if not (patches := list(filter(end.covers, releases))):
            known = ", ".join(release.version for release in releases) or "none"
            raise PodlifeError(f"Kubernetes {end.version} cannot be had. These can: {known}.")
        ends.append(releases.index(patches[-1]))
    if ends[0] >= ends[1]:
        older, newer = (releases[end].version for end in ends)
        raise PodlifeError(f"A bisection goes from an older release to a newer one, not from {older} to {newer}.")
    return list(releases[ends[0] : ends[1] + 1])


def search(releases: Sequence[Release], trial: Trial, repeat: int) -> Bisection:
    """A release on which no run can tell is passed over. The two that are named have run at least twice."""
    tried = _Tried(trial)
    span, ends = list(releases), [releases[0], releases[-1]]
    unsteady = tried.run(ends, repeat)
    for end in ends:
        if not tried.tallies[end].n:
            raise PodlifeError(f"No run on Kubernetes {end.version} gave an answer: {tried.tallies[end].trouble}")
    if not unsteady and tried.has_bug(ends[0]) == tried.has_bug(ends[1]):
        return tried.no_change(*ends)
    had_bug = tried.has_bug(ends[0])
    while not unsteady and len(span) > 2:
        middle = len(span) // 2
        unsteady = tried.run([span[middle]], repeat)
        if not tried.tallies[span[middle]].n:
            del span[middle]
        elif tried.has_bug(span[middle]) == had_bug:
            span = span[middle:]
        else:
            span = span[: middle + 1]
    unsteady = unsteady or tried.run(span, max(repeat, 2))
    return tried.flickering(unsteady) if unsteady else tried.change("fixed" if had_bug else "broke", *span)


class _Tried:
    """The tally of each release that a search has tried, and the answers that it can come to."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self.tallies: dict[Release, Tally] = {}

    def run(self, releases: Sequence[Release], times: int) -> Release | None:
        """Gives the first of them on which the bug appeared only some of the times."""
        self.tallies.update(zip(releases, self._trial(releases, times), strict=True))
        return next((one for one in releases if 0 < self.tallies[one].k < self.tallies[one].n), None)

    def has_bug(self, release: Release) -> bool:
        return self.tallies[release].k > 0

    def no_change(self, first: Release, last: Release) -> Bisection:
        summary = (
            f"Both ends agree: the bug appeared in {self._counts(first)}, and in {self._counts(last)}. "
            "The answer may still differ in between, which a sweep over those releases would show."
        )
        return Bisection("none", summary, tested=self._by_version())

    def flickering(self, release: Release) -> Bisection:
        summary = (
            f"The answer flickers: the bug appeared in {self._counts(release)}. "
            "Make the scenario steadier, or sweep it."
        )
        return Bisection("flickers", summary, tested=self._by_version())

    def change(self, change: Change, before: Release, after: Release) -> Bisection:
        unavailable = _names_between(before, after)
        summary = (
            f"{change.capitalize()} between {before.version} and {after.version}: "
            f"the bug appeared in {self._counts(before)}, and in {self._counts(after)}."
        )
        if unavailable:
            summary += f" In between, these could not be had or gave no answer: {', '.join(unavailable)}."
        return Bisection(change, summary, before.version, after.version, unavailable, self._by_version())

    def _counts(self, release: Release) -> str:
        return f"{self.tallies[release].k} of {self.tallies[release].n} runs on {release.version}"

    def _by_version(self) -> dict[str, Tally]:
        return {release.version: self.tallies[release] for release in sorted(self.tallies)}


def _names_between(before: Release, after: Release) -> list[str]:
    """Later patches of `before` are left out: they branch off, and do not lead to `after`."""
    first_patch = before.numbers[2] + 1 if before.minor == after.minor else 0
    minors = [f"1.{minor}" for minor in range(before.minor + 1, after.minor)]
    return minors + [f"1.{after.minor}.{patch}" for patch in range(first_patch, after.numbers[2])]


def _not_installable(release: Release) -> str | None:
    try:
        release.install()
    except PodlifeError as error:
        _log.warning("%s", error)
        return str(error)
    return None
