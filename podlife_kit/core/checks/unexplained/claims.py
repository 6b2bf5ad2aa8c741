"""What is left for `unexplained`, once the other checks have had their say."""

from collections.abc import Sequence

import polars as pl

from podlife_kit.core.judge import rules
from podlife_kit.core.judge.declaration import Judged
from podlife_kit.core.judge.model import Finding
from podlife_kit.core.judge.rows import dismissed


def unclaimed(rows: pl.DataFrame, others: Sequence[Judged]) -> pl.DataFrame:
    """Drops the trouble that another check reports, and waits with the trouble that another is still timing."""
    findings = [finding for other in others for finding in other.outcome.findings]
    is_claimed = _is_claimed([finding for finding in findings if finding.severity != "info"]) | _is_read_by(others)
    # No check knows a strange STATUS, so that does not wait.
    must_wait = pl.col("holds") & (pl.col("cause") != "status") & _is_timed_by(others)
    rows = rows.with_columns(
        # A mere note adds nothing to any other finding on the workload, even to an info.
        noted=pl.col("noted") & (pl.col("holds") | ~_has_subject_of(findings)).fill_null(False),
        claimed=is_claimed & pl.col("holds"),
        holds=pl.when(must_wait).then(None).otherwise("holds"),
        why=pl.when(must_wait).then(pl.lit(rules.TOO_YOUNG)).otherwise("why"),
    )
    return dismissed(rows, is_claimed)


def _is_claimed(findings: list[Finding]) -> pl.Expr:
    """A finding claims the pods that it names, and those on its node.

    It also claims the rest of its workload's trouble, except for a living pod that it could have named and did not.
    """
    is_named = _is_among("name", [(finding.namespace, pod) for finding in findings for pod in finding.pods])
    is_on_its_node = ("Node/" + pl.col("node")).is_in([finding.subject for finding in findings])
    is_living_pod = pl.col("cause").is_in(["unready", "no-ready-node", "status"]) & pl.col("uid").is_not_null()
    name_no_pods = [finding for finding in findings if not finding.pods]
    return is_named | is_on_its_node | _has_subject_of(name_no_pods) | (_has_subject_of(findings) & ~is_living_pod)


def _is_read_by(others: Sequence[Judged]) -> pl.Expr:
    """A warning is claimed by a check that answers for its reason, and has found trouble in its namespace."""
    claimed = []
    for other in others:
        reasons = [reason for events in other.check.claims for reason in events.reasons] if other.check else []
        namespaces = {finding.namespace for finding in other.outcome.findings if finding.severity != "info"}
        claimed += [(namespace, reason) for namespace in namespaces for reason in reasons]
    return _is_among("warning", claimed)


def _is_timed_by(others: Sequence[Judged]) -> pl.Expr:
    young = [other.rows.filter("is_young")["uid"].drop_nulls() for other in others if other.rows is not None]
    return pl.col("uid").is_in([uid for uids in young for uid in uids])


def _has_subject_of(findings: list[Finding]) -> pl.Expr:
    return _is_among("subject", [(finding.namespace, finding.subject) for finding in findings])


def _is_among(column: str, pairs: list[tuple[str | None, str]]) -> pl.Expr:
    """Whether a row's namespace and its value in `column` are one of the pairs."""
    key = pl.col("namespace").fill_null("") + "/" + pl.col(column)
    return key.is_in([f"{namespace or ''}/{value}" for namespace, value in pairs])
