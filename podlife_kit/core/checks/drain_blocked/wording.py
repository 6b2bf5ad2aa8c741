"""What a drain-blocked finding says."""

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.judge.declaration import Cause

_MOST_PODS_NAMED = 3


def summary(row: Row) -> str:
    has_passed = row["holds"] is False
    if row["cause"] == "several-budgets":
        effect = "would block a drain." if has_passed else "blocks the drain[ of {on_nodes}]."
        return "More than one budget covers {who} ({budgets}), which " + effect
    budget = "Budget {budget}" if row["budget"] else "A disruption budget"
    if has_passed and row["refusals"]:
        return budget + " refused evictions {refusals:times}, and then gave way."
    if has_passed:
        return budget + " allows no eviction, so it would block a drain."
    pods = "{pods}" if len(row["pods"]) <= _MOST_PODS_NAMED else "{who}"
    text = (
        budget
        + " keeps "
        + pods
        + " from being evicted[ from {on_nodes}][, for {blocked_s}].[ It refused {refusals:times}.]"
    )
    has_counts = row["needed"] is not None and row["healthy"] is not None
    return text + (" It needs {needed:healthy pod} and has {healthy}." if has_counts else "")


CAUSES = [
    Cause(
        "budget",
        remedies=[
            "See it: `{kubectl} get pdb[ {budget}]`. Get its other pods Ready. Under a fixed minAvailable, "
            "another replica helps too.",
            "Or relax the budget. Risk: the workload may drop under what it needs.",
        ],
    ),
    Cause(
        "several-budgets",
        remedies=[
            "Narrow the selectors, or remove a budget, until each pod has one: `{kubectl} get pdb`. Risk: the one "
            "that stays may protect less."
        ],
        explanation="A known limit: the API server refuses to evict a pod that more than one budget covers, "
        "whatever they allow, so waiting will not help.",
    ),
]
