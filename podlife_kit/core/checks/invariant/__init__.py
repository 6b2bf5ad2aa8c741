"""Did a pod's status break a promise of the API?

rules.py    the table of promises, each with its source
history.py  the revisions that they are held to; nodes.py adds restarts and outages
transitions.py, startup.py, deletion.py    a function for each rule
rows.py     the breaches as rows, with their evidence and the moment that they share
"""

import polars as pl

from podlife_kit.core.checks.invariant.nodes import restarts
from podlife_kit.core.checks.invariant.rows import rows
from podlife_kit.core.checks.invariant.rules import RULES
from podlife_kit.core.judge import proofs
from podlife_kit.core.judge.collecting import RECORD
from podlife_kit.core.judge.declaration import Cause, Check, Figure, Recheck

_REMEDIES = (
    "Read the kubelet's log on {node} between the two revisions.",
    "If the newest patch release does it too, report it with these two revisions: `podlife check --all` cites them.",
)


def _proof(after: Recheck) -> str | None:
    """A kubelet breaks a promise only when something provokes it, so AFTER must have been watched through the same."""
    finding, judged = after.finding, rows(after.capture).collect()
    if judged.filter(pl.col("holds").ne_missing(False), cause=finding.cause).height:
        return "AFTER shows the same in other pods."
    if judged.filter(pl.col("uid").is_in(after.pods["uid"].implode()), holds=False).is_empty():
        return "None of its pods was watched in AFTER."
    if finding.metrics["after_restart_s"] is not None:
        return (
            "It came after a restart on its node, and AFTER shows none." if restarts(after.capture).is_empty() else None
        )
    if finding.cause == "never-terminal":
        return None if after.pods["deleting"].any() else "None of its pods was deleted in AFTER."
    return proofs.is_long_enough(after, count=len(finding.pods))


CHECK = Check(
    name="invariant",
    rows=rows,
    is_by_cause=True,
    clear="No pod's status broke a promise of the API.",
    summary="{name} {means}.[ It came just after {restart}.][ {others:more pod} did the like.]"
    "[ The same moment hit {at_once:pod} on {node}.]",
    causes=[
        Cause(rule.cause, rule.sentence, _REMEDIES, explanation=f"{rule.promise} Source: {rule.source}.")
        for rule in RULES
    ],
    figures={"affected_pods": Figure("count", harm=True), "apart_s": Figure(), "after_restart_s": Figure()},
    needs=["Pod"],
    collect=RECORD,
    is_optional=True,
    reads_history=True,
    proof=_proof,
    notebook="invariant",
    alert="it compares one revision of a status with the next, and most of those fall between two scrapes",
)
