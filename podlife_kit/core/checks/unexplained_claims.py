"""What is left for `unexplained`, once the others have had their say."""

from collections.abc import Sequence

import polars as pl

from podlife_kit.core.judge import rules
from podlife_kit.core.judge.declaration import Judged
from podlife_kit.core.judge.rows import dismissed


def unclaimed(rows: pl.DataFrame, others: Sequence[Judged]) -> pl.DataFrame:
    """A living pod's trouble is claimed by a finding that names it or its node; other trouble also by one on its
    workload, or by one in its namespace whose check reads such events. What another check is timing is left to it.
    """
    declared = {one.check.name: one.check for one in others if one.check}
    found = [finding for one in others for finding in one.outcome.findings if finding.severity != "info"]
    pods = [(one.namespace, pod) for one in found for pod in one.pods]
    reasons = [
        (one.namespace, reason)
        for one in found
        for claim in (declared[one.check].claims if one.check in declared else ())
        for reason in claim.reasons
    ]
    is_living_pod = pl.col("cause").is_in(["unready", "status"]) & pl.col("uid").is_not_null()
    is_claimed = pl.any_horizontal(
        _among("name", pods),
        _among("warning", reasons),
        _among("subject", [(one.namespace, one.subject) for one in found if not one.pods]),
        _among("subject", [(one.namespace, one.subject) for one in found]) & ~is_living_pod,
        ("Node/" + pl.col("node")).is_in([one.subject for one in found]),
    )
    every = [rows.clear(), *(one.rows for one in others if one.rows is not None)]
    waiting = pl.concat(one["uid"].filter(one["is_young"]) for one in every)
    is_timed = pl.col("holds") & (pl.col("cause") != "status") & pl.col("uid").is_in(waiting.implode())
    told = [(one.namespace, one.subject) for other in others for one in other.outcome.findings]
    rows = rows.with_columns(
        noted=pl.col("noted") & (pl.col("holds") | ~_among("subject", told)).fill_null(False),
        claimed=is_claimed & pl.col("holds"),
        holds=pl.when(is_timed).then(None).otherwise("holds"),
        why=pl.when(is_timed).then(pl.lit(rules.TOO_YOUNG)).otherwise("why"),
    )
    return dismissed(rows, is_claimed)


def _among(column: str, pairs: list[tuple[str | None, str]]) -> pl.Expr:
    return (pl.col("namespace").fill_null("") + "/" + pl.col(column)).is_in(
        [f"{one or ''}/{name}" for one, name in pairs]
    )
