"""Which changes can bear on which trouble. A new ConfigMap cannot make a pod unschedulable, however near it came."""

import re

from podlife_kit.common.units import parse_quantity
from podlife_kit.core.capture.expressions import Row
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
# By check, and by the words in which the cluster says what is wrong.
_ANY_WORDS = ""
_SETTINGS = {
    "image-pull": {_ANY_WORDS: "image|serviceAccount"},
    "create-denied": {
        _ANY_WORDS: "resources|securityContext|serviceAccount|volumes|host|priority|runtime|image|labels|ports"
    },
    "quota-stall": {_ANY_WORDS: "resources|priority"},
    "start-blocked": {
        "secret|configmap|key|environment": "env|volume|serviceAccount",
        "volume|mount|attach|subpath": "volume",
        r"root|\buser\b": "securityContext|image",
        "sysctl|seccomp|apparmor|selinux|privileged": "securityContext|host",
        "runtime ?(?:class|handler)|no runtime for": "runtime",
        "command|executable": "command|args|image",
        r"host ?port": "ports|host",
        "memory": "resources",
    },
    "unschedulable": {
        "Insufficient|request": "resources",
        "affinity|selector": "affinity|nodeSelector",
        "taint": "tolerations",
        "topology": "topologySpreadConstraints",
        "volume": "volumes",
        "ports": "ports|hostNetwork",
    },
}
_FOR_LACK_OF_ROOM = ("unschedulable", "quota-stall")


def can_bear(what: str, finding: Finding) -> bool:
    return what in _BEARS_ON.get(finding.check, _ON_ANY_OTHER)


def setting_bears(difference: Row, finding: Finding) -> bool:
    """Of a row of `changes` that tells how two templates differ."""
    if finding.check not in _SETTINGS:
        return True
    if finding.check in _FOR_LACK_OF_ROOM and _asks_for_less(difference):
        return False
    said = finding.message or finding.summary
    at_fault = (settings for words, settings in _SETTINGS[finding.check].items() if re.search(f"(?i){words}", said))
    return any(re.match(settings, difference["field"]) for settings in at_fault)


def _asks_for_less(difference: Row) -> bool:
    before, after = parse_quantity(difference["before"]), parse_quantity(difference["after"])
    return difference["field"].startswith("resources") and before is not None and after is not None and after < before


def is_only_a_note(field: str) -> bool:
    """As a restart's time or a ConfigMap's checksum is. Taking it back would take back nothing that the pod runs."""
    return field.startswith(("annotations", "labels", "template"))
