"""What a no-endpoints finding says."""

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.judge.declaration import Cause

_A_HINT = (
    "[{is_hint}A declared port is only a hint: a container may listen on others. If it does, declare that one too.]"
)
_EDIT = "`{kubectl} edit service {service}`. Risk: whatever deploys the Service may undo an edit by hand."


def summary(row: Row) -> str:
    if row["cause"] == "selector":
        return _of_selector(row)
    if row["cause"] == "scaled-to-zero":
        return (
            "It has no endpoints: {behind} is scaled to 0[, and has been for {parked_s}]."
            "[ {sufferer} lost readiness just after.]"
        )
    if row["cause"] == "unready":
        if not row["selected_pods"]:
            return "It has no endpoints: {behind} has none of its {replicas:pod}."
        return "It has no endpoints: no pod of {behind} is Ready[, for {unready_s} now]."
    if row["cause"] in ("port", "protocol"):
        return _of_port(row)
    return "It has no endpoints.[ Its selector is {selector}.]"


def _of_selector(row: Row) -> str:
    if not row["near_miss"]:
        return "Its selector {selector} fits no pod, and no workload comes near. It may be unused."
    fits = "fits no pod" if row["holds"] else "fits no pod that is shown"
    return "Its selector {selector} " + fits + ". The pods of {near_miss} have [{has}, and ]no {lacks}."


def _of_port(row: Row) -> str:
    if row["cause"] == "protocol":
        return "Its port {port} is {protocol}, but the pods of {behind} declare {declared}."
    if row["is_hint"]:
        return "Its port {port} leads to {target_port}, but the pods of {behind} declare only {declared}."
    return (
        "Its port {port} leads to a port named {target_port}, which the pods of {behind} do not have."
        "[ They declare {declared}.]"
    )


CAUSES = [
    Cause(
        "selector",
        remedies=[
            "Compare it with the pods' labels: `{kubectl} get pods --show-labels`.",
            "[If it is meant for {near_miss}, correct the selector: " + _EDIT + "]",
        ],
        explanation="As designed: a pod must have every label of the selector, and nothing reports one that fits none.",
    ),
    Cause(
        "port",
        remedies=["Set its targetPort to the port on which the pods listen: " + _EDIT],
        explanation=_A_HINT,
    ),
    Cause(
        "protocol",
        remedies=["Give its port the protocol that the pods speak: " + _EDIT],
        explanation=_A_HINT,
    ),
    Cause(
        "scaled-to-zero",
        remedies=[
            "If it is still needed: `{kubectl} scale {to_scale} --replicas=1`, or as many as it had. Risk: it may have "
            "been stopped on purpose, so ask first."
        ],
    ),
    Cause("unready", remedies=["Get the pods of {behind} Ready. The Service needs no change for that."]),
    Cause(
        "unknown",
        remedies=[
            "Hold its selector and targetPort against the pods: `{kubectl} get service/{service} -o yaml`, "
            "and `{kubectl} get pods --show-labels`."
        ],
    ),
]
