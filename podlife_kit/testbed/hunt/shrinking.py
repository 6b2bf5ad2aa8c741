"""Makes a scenario smaller for as long as its bug still appears, and finds its control.

Runs mostly wait, so a pass tries its candidates all at once: first each cut alone, then the harmless ones together.
"""

import logging
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import mean

from podlife_kit.common.atomic import write_atomically
from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.units import counted
from podlife_kit.testbed.cluster.host import require_testbed
from podlife_kit.testbed.cluster.programs import Release
from podlife_kit.testbed.experiments.scenarios import shipped_files
from podlife_kit.testbed.experiments.scenarios.scenario import Arm
from podlife_kit.testbed.hunt.cuts import Cut, cuts_of, with_control, without
from podlife_kit.testbed.hunt.documents import (
    PODS_FOR_A_RACE,
    Document,
    read,
    require_new,
    scenario_of,
    text_of,
    with_pods,
)
from podlife_kit.testbed.hunt.trials import Answer, Trial, try_all

_log = logging.getLogger(__name__)

# A race may spare one pod, so each candidate gets several chances: as many as the pods of one pass allow.
_PODS_PER_PASS, _FEWEST_CHANCES, _MOST_CHANCES = 48, 2, 6
_CONFIRMATIONS = 6
_OFTEN_ENOUGH = 1 / 3
_MOST_CONTROLS = 4

TryAll = Callable[[Sequence[Trial]], list[Answer]]


class NeverAppeared(PodlifeError):
    """There is nothing to shrink."""


@dataclass(frozen=True)
class Shrunk:
    """With one pod, the bug appeared in `k` of the `n` last runs. Where that is not all, the file has several pods."""

    document: Document
    k: int
    n: int
    needs: list[str]  # what the bug did not appear without; empty if it is too rare to tell
    control: str | None  # the one of those that the control arm lacks, or the changes of the file's own control
    is_least: bool  # false if the time ran out first

    @property
    def text(self) -> str:
        return text_of(self.document)


def shrink(
    file: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    kubernetes: str | None = None,
    minutes: float = 10,
    jobs: int | None = None,
) -> Shrunk:
    """Writes to `out` the least of a scenario file that still shows its bug, with a control."""
    source, target = shipped_files().get(str(file), Path(file).expanduser()), Path(out).expanduser()
    require_new(target)
    if not minutes > 0:
        raise PodlifeError("minutes: must be more than 0")
    document = read(source)
    if kubernetes:
        document = {"kubernetes": None} | document | {"kubernetes": Release.named(kubernetes).version}
    scenario = scenario_of(document, target)
    require_testbed([Release.named(scenario.in_arm(arm).kubernetes) for arm in scenario.arms])
    shrinker = Shrinker(document, partial(try_all, file=target, jobs=jobs), minutes * 60)
    try:
        shrunk = shrinker.run()
    except (KeyboardInterrupt, PodlifeError):
        if shrinker.has_appeared:
            write_atomically(target, text_of(shrinker.best).encode())
            _log.warning("The smallest so far is in %s.", target)
        raise
    write_atomically(target, shrunk.text.encode())
    return shrunk


class Shrinker:
    """`best` is the smallest document so far. If it has a control, a candidate counts only while that stays quiet.

    Otherwise a query such as "the pod is Ready" would be answered best by a pod with nothing wrong.
    """

    def __init__(self, document: Document, try_all: TryAll, seconds: float) -> None:
        without_figures = {key: value for key, value in document.items() if key != "figures"}
        self.best = without(with_pods(without_figures, 1) or without_figures, [])
        self.has_appeared = False
        self._try_all, self._until = try_all, time.monotonic() + seconds
        self._overhead_s = 0.0  # what the last pass took beyond its sleeps
        self._needed: set[str] = set()
        self._error: str | None = None

    def run(self) -> Shrunk:
        is_least = self._cut_once()
        while not is_least and self._has_time():
            is_least = self._cut_once()
        return self._confirmed(is_least)

    def _cut_once(self) -> bool:
        """True if nothing more can go."""
        start, is_first = self.best, not self.has_appeared
        cuts = cuts_of(start)
        sleeps = [cut for cut in cuts if cut.shortens]
        if is_first and sleeps:  # Each would need a node of its own to be tried on, and there are many at first.
            all_sleeps = Cut("sleeps", tuple(cut.places[0] for cut in sleeps), shortens=True)
            cuts = [*(cut for cut in cuts if not cut.shortens), all_sleeps]
        *shown, _ = self._keep_smallest([*(without(start, [cut]) for cut in cuts), start])
        if not self.has_appeared:
            or_in_control = ", or it appeared in the control too" if "control" in start else ""
            raise NeverAppeared(self._error or f"The bug did not appear{or_in_control}.")
        self._needed = {cut.what for cut, shows in zip(cuts, shown, strict=True) if shows is False and not cut.shortens}
        harmless = [cut for cut, shows in zip(cuts, shown, strict=True) if shows]
        if len(harmless) > 1 and (is_first or self._has_time()):
            self._keep_smallest([without(start, some) for some in _combinations(harmless)])
        has_tried_each_alone = not is_first or len(sleeps) <= 1
        return has_tried_each_alone and not harmless

    def _keep_smallest(self, candidates: list[Document]) -> list[bool | None]:
        """Tries them, and gives for each whether it shows the bug."""
        distinct = {str(one): one for one in candidates}
        chances = min(max(_PODS_PER_PASS // len(distinct), _FEWEST_CHANCES), _MOST_CHANCES)
        _log.info("%s: %s; trying %s", self.best["bug"][:40], _size_in_words(self.best), counted(len(distinct), "way"))
        answers = self._ask([_chances(one, chances) for one in distinct.values()])
        shown = dict(zip(distinct, map(_shows, answers), strict=True))
        if showing := [text for text, shows in shown.items() if shows]:
            self.best, self.has_appeared = distinct[min(showing, key=lambda text: _size(distinct[text]))], True
        self._error = next((answer.error for _, answer in answers[-1] if answer.error), None)
        return [shown[str(one)] for one in candidates]

    def _ask(self, groups: list[list[Trial]]) -> list[list[tuple[Trial, Answer]]]:
        began, trials = time.monotonic(), [trial for group in groups for trial in group]
        answers = zip(trials, self._try_all(trials), strict=True)
        self._overhead_s = max(time.monotonic() - began - max(_sleeps_s(trial.document) for trial in trials), 0)
        return [list(islice(answers, len(group))) for group in groups]

    def _has_time(self) -> bool:
        """For one more pass, and then the confirmation."""
        return time.monotonic() + 2 * (self._overhead_s + _sleeps_s(self.best)) < self._until

    def _confirmed(self, is_least: bool) -> Shrunk:
        """Counts how often one pod shows the bug, and looks for the one change that makes it go."""
        best, cuts = self.best, [cut for cut in cuts_of(self.best) if cut.what in self._needed]
        controlled = {} if "control" in best else {cut.what: one for cut in cuts if (one := with_control(best, cut))}
        controlled = dict(islice(controlled.items(), _MOST_CONTROLS))
        _log.info("%s: %s; confirming it", best["bug"][:40], _size_in_words(best))
        in_controls = [
            _repeated(one, "control", pods=_CONFIRMATIONS, or_runs=_CONFIRMATIONS) for one in controlled.values()
        ]
        alone, *controls = self._ask([[Trial(best)] * _CONFIRMATIONS, *in_controls])
        told = [answer.appeared for _, answer in alone if answer.appeared is not None]
        # A bug that is rare stays away by chance, whatever was cut.
        is_frequent = any(told) and mean(told) >= _OFTEN_ENOUGH
        quiet = (what for what, runs in zip(controlled, controls, strict=True) if _is_quiet(runs))
        control = next(quiet, None) if is_frequent else None
        document = controlled[control] if control else best
        if not told or not all(told):
            document = with_pods(document, PODS_FOR_A_RACE) or document
        own_control = ", ".join(f"{name}={value}" for name, value in best.get("control", {}).items())
        in_words = f"without {control}" if control else own_control or None
        needs = [cut.what for cut in cuts] if is_frequent else []
        return Shrunk(document, sum(told), len(told), needs, in_words, is_least)


def _combinations(harmless: list[Cut]) -> list[list[Cut]]:
    """All, and all but one: of two faults that each cause the bug, either can go, but not both. Halves come last."""
    all_but_one = [[other for other in harmless if other != cut] for cut in harmless]
    middle = len(harmless) // 2
    return [harmless, *all_but_one, harmless[:middle], harmless[middle:]]


def _chances(document: Document, count: int) -> list[Trial]:
    arms: tuple[Arm, ...] = ("bug", "control") if "control" in document else ("bug",)
    return [trial for arm in arms for trial in _repeated(document, arm, pods=count, or_runs=_FEWEST_CHANCES)]


def _repeated(document: Document, arm: Arm, *, pods: int, or_runs: int) -> list[Trial]:
    """More pods cost much less than more runs, but not every scenario's pod can be copied."""
    copied = with_pods(document, pods)
    return [Trial(copied, arm)] if copied else [Trial(document, arm)] * or_runs


def _shows(runs: list[tuple[Trial, Answer]]) -> bool | None:
    """None if no run came to its end. One that did, and cannot tell, has not shown the bug."""
    told = [answer.appeared for trial, answer in runs if trial.arm == "bug" and not answer.error]
    return any(told) and _is_quiet(runs) if told else None


def _is_quiet(runs: list[tuple[Trial, Answer]]) -> bool:
    return all(answer.appeared is False for trial, answer in runs if trial.arm == "control")


def _sleeps_s(document: Document) -> float:
    return sum(step["sleep"] for step in document["steps"] if isinstance(step.get("sleep"), int | float))


def _size(document: Document) -> tuple[int, float]:
    return sum(not cut.shortens for cut in cuts_of(document)), _sleeps_s(document)


def _size_in_words(document: Document) -> str:
    return counted(text_of(document).count("\n"), "line")
