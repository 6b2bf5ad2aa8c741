"""The fewest pods that a workload promises to keep available during a rollout."""

import math
from datetime import datetime, timedelta

from msgspec import Struct

from podlife_kit.common.units import counted
from podlife_kit.core.capture.expressions import Row

_SKEW = timedelta(seconds=2)
_ONE_AT_A_TIME = ("StatefulSet", "DaemonSet")


class Floor(Struct, frozen=True):
    pods: int
    replicas: int
    basis: str  # in words
    is_assumed: bool
    is_promised: bool = True  # else falling under it is a doubt, and no breach


def floor_at(time: datetime, kind: str | None, specs: list[Row], counted_replicas: int, added_since: int = 0) -> Floor:
    """`specs` are the workload's revisions, oldest first."""
    earlier = [spec for spec in specs if spec["at"] is None or spec["at"] <= time - _SKEW]
    around = [spec for spec in specs if spec["at"] and abs(spec["at"] - time) < _SKEW]
    in_force = [*earlier[-1:], *around] or specs[:1]
    # Scaling down in mid-rollout lowers the floor, so take the reading that accuses least.
    stated = [spec["replicas"] for spec in in_force if spec["replicas"] is not None]
    replicas = max(0, min(stated, default=counted_replicas) - added_since)
    spec = in_force[-1] if in_force else {}
    if spec.get("strategy") == "Recreate":
        return Floor(0, replicas, "none, as its strategy is Recreate", is_assumed=False)
    if spec.get("strategy") in ("OnDelete", "Custom"):
        return Floor(max(0, replicas - 1), replicas, "all but one", is_assumed=False, is_promised=False)
    default = "1" if kind in _ONE_AT_A_TIME else "25%"
    allowance = spec.get("max_unavailable") or default
    unavailable = _pods_in(allowance, replicas, round_up=kind in _ONE_AT_A_TIME)
    if not unavailable and not _pods_in(spec.get("max_surge") or "25%", replicas, round_up=True):
        unavailable = 1
    is_default = spec.get("strategy") is None
    basis = f"{counted(replicas, 'replica')}{'' if stated else ' (as counted)'} less maxUnavailable {allowance}"
    basis += " (the default, assumed)" if is_default else ""
    return Floor(max(0, replicas - unavailable), replicas, basis, is_default or not stated)


def _pods_in(amount: str, replicas: int, round_up: bool) -> int:
    digits = amount.removesuffix("%")
    if not digits.isdecimal():
        return replicas
    if digits == amount:
        return int(digits)
    share = int(digits) * replicas / 100
    return math.ceil(share) if round_up else math.floor(share)
