"""The fewest pods that a workload promises to keep available during a rollout."""

import math
from datetime import datetime, timedelta

from msgspec import Struct

from podlife_kit.common.units import counted

# With these, a person or a script sets the pace. They promise no floor, so "all but one" only marks a dip to tell of.
UNPACED = ("OnDelete", "Custom")
_SKEW = timedelta(seconds=2)  # a change of the spec this near to a deletion may have come before it or after
_ONE_AT_A_TIME = ("StatefulSet", "DaemonSet")
_DEFAULT_SHARE = "25%"  # of maxUnavailable and maxSurge, for the other kinds


class Spec(Struct, frozen=True):
    """One revision of a workload's own object."""

    at: datetime | None = None
    replicas: int | None = None
    strategy: str | None = None
    max_unavailable: str | None = None
    max_surge: str | None = None


class Floor(Struct, frozen=True):
    pods: int
    replicas: int
    basis: str  # in words
    is_assumed: bool
    strategy: str | None  # that it follows from, if one was read
    is_given: bool = False  # by the user, in place of the strategy's


def floor_at(time: datetime, kind: str | None, specs: list[Spec], counted_replicas: int, added_since: int = 0) -> Floor:
    """`specs` are oldest first. `counted_replicas` stand in where they state none."""
    in_force = _in_force(time, specs)
    spec = in_force[-1]
    # Scaling down in mid-rollout lowers the floor, so take the reading that accuses least.
    stated = [one.replicas for one in in_force if one.replicas is not None]
    replicas = max(0, min(stated, default=counted_replicas) - added_since)
    if spec.strategy == "Recreate":
        return Floor(0, replicas, "none, as its strategy is Recreate", is_assumed=False, strategy=spec.strategy)
    if spec.strategy in UNPACED:
        return Floor(max(0, replicas - 1), replicas, "all but one", is_assumed=False, strategy=spec.strategy)
    return _of_rolling_update(kind, spec, replicas, is_counted=not stated)


def _in_force(time: datetime, specs: list[Spec]) -> list[Spec]:
    """The revisions that may have applied at that time. If all are later, the first stands in."""
    earlier = [spec for spec in specs if spec.at is None or spec.at <= time - _SKEW]
    around = [spec for spec in specs if spec.at and abs(spec.at - time) < _SKEW]
    return [*earlier[-1:], *around] or specs[:1] or [Spec()]


def _of_rolling_update(kind: str | None, spec: Spec, replicas: int, is_counted: bool) -> Floor:
    max_unavailable = spec.max_unavailable or ("1" if kind in _ONE_AT_A_TIME else _DEFAULT_SHARE)
    unavailable = _pods_in(max_unavailable, replicas, round_up=kind in _ONE_AT_A_TIME)
    surge = _pods_in(spec.max_surge or _DEFAULT_SHARE, replicas, round_up=True)
    if unavailable == surge == 0:  # the rollout could never move, so the controller allows one
        unavailable = 1
    basis = (
        f"{counted(replicas, 'replica')}{' (as counted)' if is_counted else ''} less maxUnavailable {max_unavailable}"
    )
    if spec.strategy is None:
        basis += " (the default, assumed)"
    is_assumed = is_counted or spec.strategy is None
    return Floor(max(0, replicas - unavailable), replicas, basis, is_assumed, spec.strategy)


def _pods_in(amount: str, replicas: int, round_up: bool) -> int:
    """`amount` is like `1` or `25%`. Anything else is taken for all the replicas, which accuses least."""
    digits = amount.removesuffix("%")
    if not digits.isdecimal():
        return replicas
    if digits == amount:
        return int(digits)
    share = int(digits) * replicas / 100
    return math.ceil(share) if round_up else math.floor(share)
