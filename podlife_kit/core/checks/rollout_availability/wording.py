"""What a rollout-availability finding says."""

import polars as pl

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.judge.declaration import Cause

EXPLANATION = "[{max_terminating_ready:pod} stayed Ready while Terminating, as designed, and got no new traffic.]"
REMARK = (
    "[{is_assumed_breach}The floor is assumed: a strategy that allows more to be unavailable would make this expected.]"
)
_CONFIRM = "Confirm the strategy: `{kubectl} get {target} -o yaml`."
_PACE = (
    "Have it wait for each new pod to be Ready before the next old one goes, as a Deployment with maxUnavailable 0 "
    "does. Risk: rollouts take longer."
)


def summary(row: Row) -> str:
    return _of_breach(row) if row["is_breach"] else _of_no_breach(row)


def _of_breach(row: Row) -> str:
    if row["below_floor_s"] is None:
        text = "When seen, it had {min_available:pod} available, under its floor of {floor}."
    else:
        text = "Available pods were under the floor of {floor}[ for {below_floor_s}], and fell to {min_available}."
    if row["naive_ready"] > row["min_available"]:
        text += " Counting Terminating pods, {naive_ready} looked Ready."
    return text + " The floor is {basis}."


def _of_no_breach(row: Row) -> str:
    opening = "The floor of {floor} held" if row["min_available"] >= row["floor"] else "Its pods were replaced"
    return opening + (
        ", with no fewer than {min_available:pod} available."
        "[ Up to {max_terminating_ready:old pod} showed Ready while Terminating.]"
    )


CAUSES = [
    Cause(
        "counts-terminating",
        when=pl.col("is_breach") & (pl.col("naive_ready") >= pl.col("floor")),
        remedies=[_CONFIRM, _PACE],
        explanation="A fault in whatever drives the rollout: it behaves as if Terminating pods were available. "
        "They stay Ready by design, but get no new traffic. The old client-side updater did this; "
        "Deployments do not.",
    ),
    Cause(
        "unknown",
        when=pl.col("is_breach"),
        remedies=[_CONFIRM, _PACE],
        explanation="Ready pods were deleted faster than new ones became Ready, which a rolling strategy should "
        "prevent.",
    ),
]
