"""Does a Service lead nowhere?

Its pods may all be healthy while it does: the selector fits none of them, or the port is not theirs. Endpoints follow
from selectors, labels and readiness, so the check works them out from those.
"""

from podlife_kit.core.checks.no_endpoints import wording
from podlife_kit.core.checks.no_endpoints.rows import rows
from podlife_kit.core.judge.declaration import CausedBy, Check, Figure, Recheck

_KEEP_PODS_UNREADY = (
    *("probe-kill", "crash-loop", "image-pull", "start-blocked", "init-stuck", "unschedulable", "not-ready"),
    *("create-denied", "quota-stall", "node-lost", "unexplained"),
)


def _proof(after: Recheck) -> str | None:
    if after.rows.is_empty():
        return "AFTER does not show the Service."
    return None if after.rows["ready_pods"].sum() else "AFTER shows no Ready pod behind it."


CHECK = Check(
    name="no-endpoints",
    rows=rows,
    judges="Service",
    clear="No Service that is in use leads nowhere.",
    summary=wording.summary,
    causes=wording.CAUSES,
    figures={"selected_pods": Figure(), "ready_pods": Figure()},
    is_optional=True,
    reads_names=True,
    needs=["Pod", "Service"],
    reads_columns=["pod_revisions.labels", "container_revisions.ports"],
    cites="spec",
    caused_by=[CausedBy(check, causes=["unready"]) for check in _KEEP_PODS_UNREADY],
    proof=_proof,
    notebook="serving",
    alert="metrics show neither a Service's selector nor its ports, so they cannot tell a mistake from an unused one",
)
