"""`check`, `availability` and `explain` as users call them: what the checks and measures give, able to show itself."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.capture.expressions import WORKLOAD
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.catalog import choose
from podlife_kit.core.frames.over_time import pod_counts
from podlife_kit.core.frames.story import Narrative, story_of
from podlife_kit.core.judge.judgement import Judgement
from podlife_kit.core.judge.model import Finding
from podlife_kit.core.judge.plugins import Plugin
from podlife_kit.core.judge.run import judge
from podlife_kit.core.render import terminal


class Result(Judgement):
    """Verdicts and findings. Iterate over it for `Finding`s, causes before their symptoms."""

    def raise_for_findings(self, severity: str = "warning", *, fail_on_unknown: bool = False) -> None:
        """A gate for tests. Raises AssertionError with the findings, if one is at least this severe."""
        __tracebackhide__ = True  # pytest then points at the caller's line
        if self.reaches(severity) or (fail_on_unknown and self.unproven):
            raise AssertionError(terminal.render(self, everything=severity == "info"))

    def _repr_html_(self) -> str:
        from podlife_kit.core.render import views  # slow to import, and the terminal has no use for it

        return views.result_html(self)


def check(
    capture: Capture,
    checks: str | Iterable[str] | None = None,
    *,
    settings: Mapping[str, object] | None = None,
    plugins: Iterable[Plugin] = (),
) -> Result:
    """Runs the named checks, or all of them.

    `settings` changes thresholds, as in `{"churn.min_pods": 5}`. `plugins` adds checks of your own: functions, or
    Python files whose functions are named `check_*`.

    >>> from podlife_kit import load
    >>> check(load("example:churn"), "churn").findings["subject"].to_list()
    ['CatalogSource/community-index']
    """
    if not isinstance(capture, Capture):
        raise PodlifeError("check takes a Capture. Make one first: check(load(source))")
    return Result(**vars(judge(capture, choose(checks, settings or {}, plugins))))


def availability(capture: Capture, *, settings: Mapping[str, object] | None = None) -> pl.DataFrame:
    """Each workload's pods from one change to the next, counted rightly and naively, with its rollout's floor.

    >>> from podlife_kit import load
    >>> availability(load("example:rollout-availability")).select("available", "naive", "floor").row(-1)
    (2, 6, 3)
    """
    rollouts = check(capture, "rollout-availability", settings=settings).rows("rollout-availability")
    promised = rollouts.select(*WORKLOAD, pl.col("floor", "replicas").cast(pl.Int64))
    counts = pod_counts(capture)
    return counts.join(promised, on=WORKLOAD, how="left", nulls_equal=True, maintain_order="left")


def explain(capture: Capture, pod: str) -> "Story":
    """`pod` is a name, NAMESPACE/NAME or a uid; or a workload, such as `deploy/web`.

    A name that a StatefulSet reused tells all its lives.

    >>> from podlife_kit import load
    >>> explain(load("example:stale-status"), "slow-init").steps["what"][0]
    'Created'
    """
    story = story_of(capture, pod)
    nearby = [finding for finding in check(capture) if finding.namespace in (None, story.namespace)]
    findings = [finding for finding in nearby if story.name in (finding.subject, *finding.pods)]
    return Story(**vars(story), findings=findings)


@dataclass(frozen=True, repr=False)
class Story(Narrative):
    findings: Sequence[Finding]

    def __repr__(self) -> str:
        return terminal.render_story(self, self.findings)

    def _repr_html_(self) -> str:
        from podlife_kit.core.render import views

        return views.story_html(self, self.findings)
