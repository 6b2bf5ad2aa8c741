"""Chooses checks, gives them their parameters, and runs them."""

from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace

import msgspec
import polars as pl

from podlife_kit.common.errors import PodlifeError, not_among
from podlife_kit.common.parameters import typed_as
from podlife_kit.core.capture.expressions import WORKLOAD
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.catalog import CHECKS, FIRST_RELEASE
from podlife_kit.core.checks.states import workload_states
from podlife_kit.core.judge import verdicts
from podlife_kit.core.judge.alerts import with_rules
from podlife_kit.core.judge.declaration import Check
from podlife_kit.core.judge.judgement import Judgement
from podlife_kit.core.judge.linking import causes_first
from podlife_kit.core.judge.model import Outcome
from podlife_kit.core.judge.plugins import CheckFunction, Plugin, blamed_on, checks_in

Available = dict[str, Check | CheckFunction]
# On few pods, one check can plan its query while another's runs. On many, that would only add memory.
_FEW_PODS = 50_000


def judge(
    capture: Capture, checks: str | Iterable[str] | None, settings: Mapping[str, object], plugins: Iterable[Plugin]
) -> Judgement:
    if not isinstance(capture, Capture):
        raise PodlifeError("check takes a Capture. Make one first: check(load(source))")
    available = available_checks(plugins)
    chosen, parameters = select(available, checks), resolve_settings(available, settings)
    declared = {name: check for name, check in available.items() if isinstance(check, Check)}
    fallbacks = [name for name in chosen if name in declared and declared[name].fallback]
    outcomes: dict[str, Outcome] = {}
    rows: dict[str, pl.DataFrame] = {}

    def run(name: str) -> None:
        check = available[name]
        if isinstance(check, CheckFunction):
            outcomes[name] = check.run(capture, **parameters[name])
            return
        with nullcontext() if check is CHECKS.get(name) else blamed_on(f"check {name} failed", check.rows):
            own = verdicts.completed(check, check.rows(capture, **parameters[name]), capture)
            if check.fallback:
                list(running)
                own = check.fallback(own, outcomes, rows, declared)
            blind = verdicts.blind_spot(capture, check)
            outcomes[name] = with_rules(verdicts.outcome_of(check, own, capture, blind), check, parameters[name])
            rows[name] = verdicts.doubted(own[_public_columns(check, own)], blind)

    # A fallback must know what all the others found, whether or not they were asked for.
    others = [name for name in (available if fallbacks else chosen) if name not in fallbacks]
    built_in = [name for name in others if available[name] is CHECKS.get(name)]
    workload_states(capture)  # made once here, and not by each thread
    threads = ThreadPoolExecutor(2 if capture.lives.height < _FEW_PODS else 1)
    try:
        running = threads.map(run, built_in)
        for name in [name for name in others if name not in built_in]:
            list(running)  # a plugin need not be safe beside threads
            run(name)
        for name in fallbacks:
            run(name)
        list(running)
    finally:
        threads.shutdown(cancel_futures=True)  # so that Ctrl-C waits for two checks at most
    outcomes = {name: _carried(capture, name) or outcomes[name] for name in chosen}
    findings = causes_first(
        [finding for outcome in outcomes.values() for finding in outcome.findings], chosen, declared
    )
    return Judgement(capture, outcomes, tuple(findings), {name: parameters[name] for name in chosen}, declared, rows)


def validate(checks: str | Iterable[str] | None, settings: Mapping[str, object], plugins: Iterable[Plugin]) -> None:
    """Refuses what `check` would refuse, so that a typo does not cost a long read."""
    available = available_checks(plugins)
    select(available, checks)
    resolve_settings(available, settings)


def available_checks(plugins: Iterable[Plugin] = ()) -> Available:
    own = {check.name: check for check in checks_in(plugins)}
    if taken := sorted(own.keys() & FIRST_RELEASE):
        raise PodlifeError(f"a check named {taken[0]} is built in. Choose another name for the plugin's.")
    return {**CHECKS, **own}


def select(available: Available, checks: str | Iterable[str] | None) -> list[str]:
    wanted = [checks] if isinstance(checks, str) else list(checks or available)
    for name in wanted:
        if name not in available:
            raise not_among("check", name, available)
    return [name for name in available if name in wanted]


def resolve_settings(available: Available, settings: Mapping[str, object]) -> dict[str, dict[str, object]]:
    parameters = {name: one.defaults for name, one in available.items()}
    for setting, value in settings.items():
        name, _, parameter = setting.partition(".")
        if name not in available:
            raise not_among("check", name, available)
        if parameter not in parameters[name]:
            raise not_among("parameter", setting, (f"{name}.{valid}" for valid in parameters[name]))
        typed = parameters[name][parameter] = typed_as(available[name].defaults[parameter], value, setting)
        if isinstance(typed, int | float) and not 0 <= typed < 1e12:
            raise PodlifeError(f"{setting}: {value!r} is not a number of 0 or more")
    return parameters


def _public_columns(check: Check, rows: pl.DataFrame) -> list[str]:
    own = [name for name in (*check.figures, "spans", "claimed") if name in rows]
    return [*WORKLOAD, "name", "uid", "node", "holds", "why", "start", "end", *own]


def _carried(capture: Capture, name: str) -> Outcome | None:
    if name not in capture.carried:
        return None
    outcome = msgspec.json.decode(capture.carried[name], type=Outcome)
    return replace(outcome, findings=[one for one in outcome.findings if capture.namespace in (None, one.namespace)])
