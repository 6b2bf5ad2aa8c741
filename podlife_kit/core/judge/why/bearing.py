"""Which changes can bear on which trouble. A new ConfigMap cannot make a pod unschedulable, however near it came."""

import re

from podlife_kit.core.judge.model import Finding

_OF_A_START = ("template", "static-pod", "config")
_OF_A_PROGRAM = (*_OF_A_START, "neighbour")
_OF_ROOM = ("template", "replicas")
# By check: the values of `what` in the table of changes, and `neighbour` for a change elsewhere in the namespace.
_BEARS_ON: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("crash-loop", "probe-kill", "not-ready", "init-stuck"), _OF_A_PROGRAM),
    **dict.fromkeys(("image-pull", "start-blocked", "job-failed"), _OF_A_START),
    **dict.fromkeys(("create-denied", "quota-stall"), _OF_ROOM),
    **dict.fromkeys(("unschedulable", "eviction", "churn", "rollout-availability"), (*_OF_ROOM, "node")),
    **dict.fromkeys(("node-lost", "stuck-terminating", "stale-status", "slow-shutdown", "invariant"), ()),
    "drain-blocked": ("node", "replicas"),
    "no-endpoints": ("service",),
}
_ON_ANY_OTHER = (*_OF_A_START, "service", "replicas")
# Trouble that comes before the program runs can stem from only some of a template's settings.
_SETTINGS = {
    "image-pull": "image|serviceAccount",
    "start-blocked": "env|volume|securityContext|serviceAccount|runtime|command|image|host",
    "create-denied": "resources|securityContext|serviceAccount|volumes|host|priority|runtime|image|labels|ports",
    "quota-stall": "resources|priority",
}
# By the scheduler's words for why a node did not do.
_SCHEDULING = {
    "Insufficient|request": "resources",
    "affinity|selector": "affinity|nodeSelector",
    "taint": "tolerations",
    "topology": "topologySpreadConstraints",
    "(?i)volume": "volumes",
    "ports": "ports|hostNetwork",
}


def can_bear(what: str, finding: Finding) -> bool:
    return what in _BEARS_ON.get(finding.check, _ON_ANY_OTHER)


def setting_bears(field: str, finding: Finding) -> bool:
    if finding.check == "unschedulable":
        said = finding.message or finding.summary
        return any(re.search(words, said) and re.match(settings, field) for words, settings in _SCHEDULING.items())
    return re.match(_SETTINGS.get(finding.check, ""), field) is not None


def is_only_a_note(field: str) -> bool:
    """As a restart's time or a ConfigMap's checksum is. Taking it back would take back nothing that the pod runs."""
    return field.startswith(("annotations", "labels", "template"))
