"""Runs checks on a Capture, one after another."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

import msgspec

from podlife_kit.core.capture.model import Capture
from podlife_kit.core.judge import rows, verdicts
from podlife_kit.core.judge.alerts import with_rules
from podlife_kit.core.judge.choosing import Choice
from podlife_kit.core.judge.declaration import Check, Judged
from podlife_kit.core.judge.findings import findings_of
from podlife_kit.core.judge.judgement import Judgement
from podlife_kit.core.judge.linking import linked, worst_first
from podlife_kit.core.judge.model import Outcome
from podlife_kit.core.judge.plugins import CheckFunction, blamed_on
from podlife_kit.core.judge.why import with_why


def judge(capture: Capture, choice: Choice) -> Judgement:
    judged: dict[str, Judged] = {}
    for name in _in_order(choice):
        judged[name] = _run(name, choice, capture, list(judged.values()))
    outcomes = {name: _carried(capture, name) or judged[name].outcome for name in choice.chosen}
    declared = {name: check for name, check in choice.available.items() if isinstance(check, Check)}
    findings = [finding for outcome in outcomes.values() for finding in outcome.findings]
    explained = with_why(linked(findings, declared), capture)
    return Judgement(
        capture,
        {
            name: replace(outcome, findings=[one for one in explained if one.check == name])
            for name, outcome in outcomes.items()
        },
        ordered=tuple(worst_first(explained, choice.chosen)),
        parameters={name: choice.parameters[name] for name in choice.chosen},
        declared=declared,
        _rows={name: one.rows.drop("is_young") for name, one in judged.items() if one.rows is not None},
    )


def _in_order(choice: Choice) -> list[str]:
    """A check with a `fallback` runs last. It must know what all the others found, even those that were not chosen."""
    last = [name for name in choice.chosen if getattr(choice.available[name], "fallback", None)]
    others = choice.available if last else choice.chosen
    return [*(name for name in others if name not in last), *last]


def _run(name: str, choice: Choice, capture: Capture, earlier: Sequence[Judged]) -> Judged:
    check, parameters = choice.available[name], choice.parameters[name]
    if isinstance(check, CheckFunction):
        return Judged(check.run(capture, **parameters))
    with blamed_on(f"check {name} failed", check.rows) if name in choice.plugins else nullcontext():
        answers = rows.completed(check, check.rows(capture, **parameters), capture)
        if check.fallback:
            answers = check.fallback(answers, earlier)
        findings = with_rules(findings_of(check, answers, capture), check, parameters)
        answers = rows.doubted(answers, verdicts.blind_spot(capture, check))
        return Judged(verdicts.outcome_of(check, answers, findings, capture), check, rows.kept(check, answers))


def _carried(capture: Capture, name: str) -> Outcome | None:
    """A check that needs real names cannot run on a redacted capture, which therefore carries its outcome."""
    if name not in capture.carried:
        return None
    outcome = msgspec.json.decode(capture.carried[name], type=Outcome)
    return replace(outcome, findings=[one for one in outcome.findings if capture.namespace in (None, one.namespace)])
