"""Verdicts, findings and a pod's story."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from podlife_kit.common.units import counted
from podlife_kit.core.capture.clock import Clock
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.story import Narrative
from podlife_kit.core.judge.alerts import rule_of
from podlife_kit.core.judge.judgement import Judgement
from podlife_kit.core.judge.model import SEVERITIES, Finding, Verdict
from podlife_kit.core.render import plain
from podlife_kit.core.render.rules import as_yaml
from podlife_kit.core.render.views.html import Html, render
from podlife_kit.core.render.views.tables import abreast, metrics_in_words
from podlife_kit.core.render.views.targets import card_key, lanes_query

_MAX_CARDS = 40
_MAX_LISTED = 300
_MAX_STEPS = 500

Link = Callable[[str], str | None]


def _nowhere(check: str) -> None:
    return None


def answer(result: Judgement, *, with_first: bool = True) -> Html:
    """What the checks come to for this data. `with_first` adds the first finding, for where no list follows."""
    serious = plain.serious(result)
    unknown = [name for name, verdict in result.verdicts.items() if verdict == "unknown"]
    without_finding: Verdict = "unknown" if unknown else "clear"
    collect = blind = None
    if len(result.outcomes) > 1:
        opening = _tally(result, serious, unknown)
        blind = unknown if len(unknown) < len(result.outcomes) else None
    else:
        opening, collect = _yes_or_no(result, serious)
    return render(
        "answer",
        verdict="found" if serious else without_finding,
        opening=opening,
        serious=serious if with_first else [],
        blind=blind,
        collect=collect,
        capture=result.capture,
    )


def statement(capture: Capture | None, opening: str, rest: str = "") -> Html:
    """An answer that is a measurement, and no verdict."""
    return render("statement", capture=capture, opening=opening, rest=rest)


def verdict(result: Judgement, check: str) -> Html:
    """One check's verdict and reason, on a line."""
    return render("verdict", outcome=result.outcomes[check], reason=result.reasons[check])


def alert(result: Judgement, check: str) -> Html:
    """The rule that watches for a check's trouble, or why there is none."""
    declared = result.declared[check].alert
    if isinstance(declared, str):
        return render("alert", rule=None, why=declared)
    return render("alert", rule=as_yaml([rule_of(check, declared, result.parameters[check])]), misses=declared.misses)


def cases(results: Mapping[str, Judgement]) -> Html:
    """Results of one check, each in a column with its origin and its first finding's figures."""
    columns: dict[str, dict[str, str | Html]] = {}
    for name, result in results.items():
        [(check, outcome)] = result.outcomes.items()
        first, origin = next(iter(result), None), result.capture.origin
        columns[name] = {
            "verdict": render("badge", word=outcome.verdict),
            "what happened": first.summary if first else result.reasons[check],
            "data": f"rebuilt {origin['rebuilt']}" if "rebuilt" in origin else origin.get("setup", "as captured"),
            **{label: origin[label] for label in ("controller", "timers") if label in origin},
            "kubelet": ", ".join(result.capture.nodes["kubelet_version"].drop_nulls().unique().sort()) or "–",
            **(metrics_in_words(first) if first else {}),
        }
    return abreast(columns)


def verdicts(result: Judgement, link: Link = _nowhere) -> Html:
    """Every check's verdict and reason, and how to collect what an unknown one lacks."""
    order = ("found", "unknown", "clear")
    names = sorted(result.outcomes, key=lambda name: order.index(result.verdicts[name]))
    return render("verdicts", result=result, names=names, link=link)


def findings(found: Iterable[Finding], clock: Clock, *, unfolded: int = 1, among: Iterable[Finding] = ()) -> Html:
    """Errors and warnings as cards, of which the first `unfolded` show their remedy. Info is tucked away.

    `among` are further findings that may be their causes.
    """
    everything = list(found)
    by_id = {finding.id: finding for finding in (*among, *everything)}
    serious = plain.serious(everything)
    return render(
        "findings",
        cards=serious[:_MAX_CARDS],
        overflow=serious[_MAX_CARDS:],
        context=[finding for finding in everything if finding.severity == "info"],
        shown={finding.id for finding in serious[:_MAX_CARDS]},
        by_id=by_id,
        causes=partial(_causes, by_id=by_id),
        card_key=card_key,
        lanes_query=lanes_query,
        max_listed=_MAX_LISTED,
        metrics_in_words=metrics_in_words,
        as_yaml=as_yaml,
        clock=clock,
        unfolded=unfolded,
    )


def result_html(result: Judgement) -> str:
    read = render("note", text=f"Read {plain.describe_capture(result.capture)}")
    cards = findings(result, result.capture.clock, unfolded=0)
    return (answer(result, with_first=False) + read + cards + verdicts(result))._repr_html_()


def story_html(story: Narrative, found: Iterable[Finding]) -> str:
    steps = render("story", story=story, steps=story.steps.tail(_MAX_STEPS).to_dicts())
    return (steps + findings(found, story.clock, unfolded=0))._repr_html_()


def _causes(finding: Finding, by_id: Mapping[str, Finding]) -> list[Finding]:
    """The finding behind this one, then the one behind that. One that only shares a cause ends the chain."""
    chain = [finding]
    while (cause := by_id.get(chain[-1].caused_by or "")) and cause not in chain and not chain[-1].shares_cause:
        chain.append(cause)
    return chain[1:]


def _yes_or_no(result: Judgement, serious: list[Finding]) -> tuple[str, str | None]:
    """The answer of a single check and, if it cannot tell, the command that would settle it."""
    [(name, outcome)] = result.outcomes.items()
    if serious:
        return f"Yes, in {counted(len(serious), 'workload')}." if serious[1:] else "Yes.", None
    if outcome.verdict == "unknown":
        return f"This data cannot tell. {result.reasons[name]}", outcome.collect
    return f"Not in this data. {result.reasons[name]}", None


def _tally(result: Judgement, serious: list[Finding], unknown: list[str]) -> str:
    checks = len(result.outcomes)
    if len(unknown) == checks:
        return "No check can be judged from this data."
    if not serious:
        return f"{f'{checks - len(unknown)} of' if unknown else 'All'} {checks} checks found nothing wrong."
    severities = Counter(finding.severity for finding in serious)
    amounts = " and ".join(counted(severities[name], name) for name in SEVERITIES if severities[name])
    found = list(dict.fromkeys(finding.check for finding in serious))
    return f"{amounts}, from {' and '.join(found) if len(found) <= 2 else f'{len(found)} of {checks} checks'}."
