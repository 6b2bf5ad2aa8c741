"""Draws plans from a seed. Each feature has a plain chance of its own, and none depends on another's being drawn."""

from dataclasses import replace
from random import Random
from typing import get_args

from podlife_kit.testbed.hunt.plan import (
    DELETIONS,
    OUTAGES,
    Container,
    Event,
    Plan,
    Probe,
    ProbeKind,
    RestartPolicy,
    Role,
)
from podlife_kit.testbed.hunt.rounds import Entrant, Round

ROUND_S = 120  # Long enough for a pod that was deleted early to be a minute overdue.
_ARRIVALS = 1 / 3  # The part of a round in which pods are made.
_FAULTS_FROM, _FAULTS_UNTIL = 1 / 8, 7 / 8
_FAULTS_PER_ROUND = 3
_FAULTS = [("kubelet restart",), ("runtime restart",), ("node reboot",), *OUTAGES.items()]
_OFTEN, _SOMETIMES, _SELDOM = 1 / 2, 1 / 3, 1 / 6


def draw_round(seed: int, number: int, pods: int, lasts_s: int = ROUND_S, *, sidecars: bool = True) -> Round:
    """The same seed and number give the same round. A shorter round has the same faults, closer together."""
    faults = _draw_faults(seed, number, lasts_s)
    entrants = []
    for place in range(pods):
        plan = draw_plan(Random(f"{seed} {number} {place}"), sidecars=sidecars)
        made_s = int(lasts_s * _ARRIVALS * place / pods)
        met = [event for fault in faults if fault[-1].at_s >= made_s for event in fault]
        events = [*plan.events, *(replace(event, at_s=event.at_s - made_s) for event in met)]
        in_time = tuple(sorted(event for event in events if made_s + event.at_s < lasts_s))
        entrants.append(
            Entrant(f"pod-{number}-{place + 1}", made_s, replace(plan, events=in_time, lasts_s=lasts_s - made_s))
        )
    return Round(seed, number, tuple(entrants), tuple(event for fault in faults for event in fault), lasts_s)


def draw_plan(random: Random, *, sidecars: bool = True) -> Plan:
    """`sidecars` is false for a release that has none."""
    early_roles: list[Role] = ["init", "sidecar"] if sidecars else ["init"]
    roles: list[Role] = [*random.choices(early_roles, k=random.choice([0, 0, 1, 2])), "main"]
    roles += ["main"] * (random.random() < _SOMETIMES)
    deletion = Event(random.randint(1, 60), random.choice(list(DELETIONS)))
    return Plan(
        containers=tuple(_draw_container(random, role) for role in roles),
        restart_policy=random.choice(get_args(RestartPolicy)),
        deadline_s=random.randint(5, 60) if random.random() < _OFTEN else None,
        grace_s=random.choice([2, 10, 30]),
        has_finalizer=random.random() < _SOMETIMES,
        events=(deletion,) if random.random() < _SOMETIMES else (),
    )


def _draw_container(random: Random, role: Role) -> Container:
    # An init container is there to end, and the API allows it no probes or hooks.
    ends = role == "init" or random.random() < _OFTEN
    container = Container(
        role,
        runs_s=random.choice([0, 2, 5, 20]) if ends else None,
        exit_code=random.choice([0, 3]) if ends else 0,
        fails_at_first=random.random() < _SELDOM,
        sigterm_code=random.choice([0, 143, None]),
    )
    if role == "init":
        return container
    return replace(
        container,
        serves_after_s=random.choice([0, 5, 20]),
        probes=tuple(_draw_probe(random, kind) for kind in get_args(ProbeKind) if random.random() < _SOMETIMES),
        post_start_s=random.choice([1, 10]) if random.random() < _SELDOM else None,
        pre_stop_s=random.choice([1, 10]) if random.random() < _SELDOM else None,
    )


def _draw_probe(random: Random, kind: ProbeKind) -> Probe:
    return Probe(kind, random.random() < _OFTEN, period_s=random.choice([2, 5]), failures=random.choice([3, 100]))


def _draw_faults(seed: int, number: int, lasts_s: int) -> list[tuple[Event, ...]]:
    """Each has a stretch of the round to itself. In six rounds, each kind comes once in each stretch."""
    stretch_s = lasts_s * (_FAULTS_UNTIL - _FAULTS_FROM) / _FAULTS_PER_ROUND
    shuffle, turn = divmod(number - 1, len(_FAULTS))
    kinds = Random(f"{seed} {shuffle} kinds").sample(_FAULTS, len(_FAULTS))
    random, faults = Random(f"{seed} {number} faults"), []
    for stretch in range(_FAULTS_PER_ROUND):
        steps = kinds[(turn + stretch * len(kinds) // _FAULTS_PER_ROUND) % len(kinds)]
        # A fault begins in the first half of its stretch, and ends in the second.
        halves = [stretch + (half + random.uniform(0.1, 0.9)) / 2 for half in range(2)]
        times = [round(lasts_s * _FAULTS_FROM + stretch_s * half) for half in halves]
        faults.append(tuple(map(Event, times, steps)))
    return faults
