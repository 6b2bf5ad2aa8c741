"""`compare`: pairs the findings of two captures, and says what became of each."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import polars as pl

from podlife_kit.core.api import check
from podlife_kit.core.capture.loading import SourceName, load
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.judge.declaration import Figure, Recheck
from podlife_kit.core.judge.model import Finding, Metric
from podlife_kit.core.judge.plugins import Plugin
from podlife_kit.core.judge.proofs import has_pods
from podlife_kit.core.render.figure_names import figure_in_words
from podlife_kit.core.render.plain import figure
from podlife_kit.share.comparison.compared_run import ComparedRun, Workload
from podlife_kit.share.comparison.figures import Sighting, figures, is_only_fresher, trend
from podlife_kit.share.comparison.model import STATUSES, Changes, Difference

Comparable = Capture | SourceName | Iterable[SourceName]
_NO_TREND = "It is on both sides, and differs by no more than chance or the time watched would explain."


class Comparison(Changes):
    """Iterate over it for `Difference`s, regressions first."""

    def _repr_html_(self) -> str:
        from podlife_kit.share.comparison import html  # slow to import, and the terminal has no use for it

        return (html.answer(self) + html.changes(self))._repr_html_()


# Once a full quota has room again, a workload that still has no pod is stalled.
_BECOMES: dict[tuple[str, str | None], str] = {("create-denied", "quota"): "quota-stall"}


def compare(
    before: Comparable,
    after: Comparable,
    *,
    checks: str | Iterable[str] | None = None,
    settings: Mapping[str, object] | None = None,
    plugins: Iterable[Plugin] = (),
) -> Comparison:
    """Lists each warning and error as fixed, new, persisting or unknown. The options are those of `check`.

    >>> compare("example:churn-bug", "example:churn-control").findings["status"].to_list()
    ['fixed']
    """
    # Both sides need the options, and an iterator can be read only once.
    checks = list(checks) if isinstance(checks, Iterator) else checks
    plugins = list(plugins) if isinstance(plugins, Iterator) else plugins
    old, new = (
        ComparedRun(
            check(side if isinstance(side, Capture) else load(side), checks, settings=settings, plugins=plugins)
        )
        for side in (before, after)
    )
    changes = sorted(_changes(old, new), key=lambda change: (not change.is_regression, STATUSES.index(change.status)))
    return Comparison(old.result, new.result, changes, (old.window_s(), new.window_s()))


def _changes(before: ComparedRun, after: ComparedRun) -> Iterator[Difference]:
    matched = set()
    for finding in filter(_is_serious, before.result):
        counterpart = after.counterpart(finding)
        later = after.finding(finding, counterpart)
        matched.add(later and later.id)
        yield _of_earlier(finding, later, (_workload(finding), counterpart), before, after)
    for finding in filter(_is_serious, after.result):
        if finding.id not in matched:
            yield _of_new(finding, before, after)


def _of_earlier(
    earlier: Finding,
    later: Finding | None,
    workloads: tuple[Workload, Workload | None],
    before: ComparedRun,
    after: ComparedRun,
) -> Difference:
    windows_s = before.window_s(workloads[0]), after.window_s(workloads[1])
    check = after.result.declared.get(earlier.check)
    declared = check.figures if check else {}
    changed = figures(earlier, later, windows_s, declared)
    if later and _is_serious(later):
        if not _are_alike(before, after):
            reason = "It is on both sides. Their evidence is of different kinds, so its figures are not weighed."
            return Difference("persisting", reason, later, earlier, later, workloads, changed)
        direction, sign = trend(_sighting(earlier, before), _sighting(later, after), check)
        values = {one.name: (figure(one.before), figure(one.after)) for one in changed}
        values["severity"] = (earlier.severity, later.severity)
        reason = "{} went from {} to {}.".format(_opening(sign), *values[sign]) if sign else _NO_TREND
        return Difference("persisting", reason, later, earlier, later, workloads, changed, direction)
    if why_not := _why_unproven(earlier, later, windows_s, before, after):
        return Difference("unknown", why_not, earlier, earlier, later, workloads, changed)
    if later is None and workloads[1]:
        changed = figures(
            earlier,
            replace(earlier, metrics=_what_is_left(earlier, declared, after, workloads[1])),
            windows_s,
            declared,
        )
    renamed = f" It is {workloads[1][1]} there." if workloads[1] and workloads[1][1] != earlier.subject else ""
    reason = f"AFTER could have shown it, and does not.{renamed}"
    return Difference("fixed", reason, earlier, earlier, later, workloads, changed)


def _sighting(finding: Finding, run: ComparedRun) -> Sighting:
    rows = run.rows(finding.check, _workload(finding))
    undecided = rows["holds"].null_count() if rows.height else 0
    return Sighting(finding, run.window_s(_workload(finding)), run.capture.clock, undecided)


def _are_alike(before: ComparedRun, after: ComparedRun) -> bool:
    """A watch counts more than a snapshot does of the same trouble, and a paste rounds."""
    kinds = [(run.capture.lives["watched"].any(), "object" in run.capture.pods["form"]) for run in (before, after)]
    return kinds[0] == kinds[1]


def _why_unknown(run: ComparedRun, check: str, workload: Workload | None) -> str | None:
    """Why the check cannot judge this workload, or None if it can. Other workloads do not count."""
    rows = run.rows(check, workload) if workload else pl.DataFrame()
    if rows.is_empty():
        return run.result.outcomes[check].unknown
    why = rows["why"].drop_nulls()
    return f"Cannot tell: {why[0]}." if len(why) else None


def _why_unproven(
    earlier: Finding, later: Finding | None, windows_s: tuple[float, float], before: ComparedRun, after: ComparedRun
) -> str | None:
    workload = after.counterpart(earlier)
    if unknown := _why_unknown(after, earlier.check, workload):
        return f"AFTER cannot show it. {unknown}"
    if workload is None:
        is_elsewhere = earlier.namespace and not after.has_namespace(earlier.namespace)
        return f"AFTER holds nothing of {f'namespace {earlier.namespace}' if is_elsewhere else earlier.subject}."
    recheck = Recheck(
        finding=earlier,
        earlier_pods=before.pods(_workload(earlier)),
        earlier_window_s=windows_s[0],
        capture=after.capture,
        pods=after.pods(workload),
        rows=after.rows(earlier.check, workload),
        later=later,
        window_s=windows_s[1],
        parameters=after.result.parameters[earlier.check],
    )
    check = after.result.declared.get(earlier.check)
    return (check.proof if check and check.proof else has_pods)(recheck)


def _opening(name: str) -> str:
    """A figure's name at the start of a sentence."""
    words = figure_in_words(name)
    return words[0].upper() + words[1:] + (", in seconds," if name.endswith("_s") else "")


def _what_is_left(
    fixed: Finding, declared: Mapping[str, Figure], after: ComparedRun, workload: Workload
) -> dict[str, Metric]:
    """The counts of a fixed finding are zero and not unknown, unless the rows still count a few."""
    rows = after.rows(fixed.check, workload)
    counts = [name for name, one in declared.items() if fixed.metrics.get(name) is not None and (one.harm or one.grows)]
    return {name: rows.select(pl.sum(name)).item() if name in rows and declared[name].grows else 0 for name in counts}


def _of_new(finding: Finding, before: ComparedRun, after: ComparedRun) -> Difference:
    workloads = before.counterpart(finding), _workload(finding)
    earlier = before.finding(finding, workloads[0])
    if earlier and _is_serious(earlier) and finding.is_by_cause:
        return Difference("persisting", "BEFORE has it too.", finding, earlier, finding, workloads, [])
    rows = before.rows(finding.check, workloads[0]) if workloads[0] else pl.DataFrame()
    if ("claimed" in rows and rows["claimed"].any()) or _went_further(finding, before, workloads[0]):
        return Difference(
            "persisting", "BEFORE has it too, within another finding.", finding, None, finding, workloads, []
        )
    if unknown := _why_unknown(before, finding.check, workloads[0]):
        reason = f"It may have been there all along, since BEFORE cannot show it. {unknown}"
    else:
        reason = "BEFORE does not show it." if workloads[0] else f"BEFORE holds nothing of {finding.subject}."
    check = after.result.declared.get(finding.check)
    windows_s = before.window_s(workloads[0]), after.window_s(workloads[1])
    declared = check.figures if check else {}
    changed = figures(earlier, finding, windows_s, declared)
    if earlier and not unknown and is_only_fresher(_sighting(finding, after), _sighting(earlier, before), declared):
        reason = "BEFORE has as much of it, and went on long enough to see it pass."
        return Difference("persisting", reason, finding, earlier, finding, workloads, changed)
    return Difference("new", reason, finding, earlier, finding, workloads, changed)


def _went_further(finding: Finding, run: ComparedRun, workload: Workload | None) -> bool:
    """The other side saw the same trouble go on, until another check took it over."""
    later_check = _BECOMES.get((finding.check, finding.cause))
    later = run.finding_of(later_check, workload) if later_check else None
    return later is not None and _is_serious(later)


def _is_serious(finding: Finding) -> bool:
    return finding.severity != "info"


def _workload(finding: Finding) -> Workload:
    return finding.namespace, finding.subject
