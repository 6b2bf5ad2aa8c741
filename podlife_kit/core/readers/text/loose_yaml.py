"""Rebuilds YAML or JSON that lost its indentation or its brackets, from knowing where each key belongs.

>>> rebuild(yaml_entries(["metadata:", "name: web-0", "status:", "conditions:", "- type: Ready", "status: 'False'"]))
[{'metadata': {'name': 'web-0'}, 'status': {'conditions': [{'type': 'Ready', 'status': 'False'}]}}]

A place is a kind of mapping, such as `metadata` or a `condition`. The places that are open form a stack.
"""

import re
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any, NamedTuple

from msgspec import Struct

_POD_SPEC = (
    "nodeName restartPolicy activeDeadlineSeconds terminationGracePeriodSeconds containers[container] dnsPolicy "
    "initContainers[container] tolerations[taint] schedulingGates[named] volumes[named] imagePullSecrets[named]"
)
# For each place, the keys it takes: `key` holds a scalar, `key{place}` a mapping and `key[place]` a list of them.
# Some places are of no use to the kit. They are here so that a volume's `name` is not taken for a container's.
_GRAMMAR = {
    "object": "apiVersion kind metadata{metadata} spec{spec} status{status} involvedObject{reference} reason message "
    "type count firstTimestamp lastTimestamp eventTime source{source}",
    "metadata": "name generateName namespace uid resourceVersion creationTimestamp deletionTimestamp selfLink "
    "deletionGracePeriodSeconds labels{labels} annotations{} ownerReferences[reference] managedFields[write] "
    "finalizers[] generation",
    "labels": "pod-template-hash controller-revision-hash deploymentconfig openshift.io/deployer-pod-for.name "
    "openshift.io/build.name olm.catalogSource catalogsource.operators.coreos.com/update name type kind",
    "reference": "apiVersion kind name namespace uid controller blockOwnerDeletion fieldPath resourceVersion",
    "write": "apiVersion fieldsType manager operation time",
    "source": "component host",
    "spec": f"{_POD_SPEC} replicas completions parallelism suspend strategy{{strategy}} updateStrategy{{strategy}} "
    "template{template} jobTemplate{template} volumeClaimTemplates[claim] taints[taint] unschedulable hard{amounts}",
    "template": "metadata{metadata} spec{podSpec}",
    "podSpec": _POD_SPEC,
    "claim": "apiVersion kind metadata{metadata} spec{} status{claimStatus}",
    "claimStatus": "phase",
    "strategy": "type rollingUpdate{rolling} rollingParams{rolling} registryPoll{poll}",
    "rolling": "maxSurge maxUnavailable",
    "poll": "interval",
    "container": "name image imagePullPolicy resources{resources} startupProbe{probe} livenessProbe{probe} "
    "readinessProbe{probe} env[named] envFrom[named] ports[named] volumeMounts[named] command[] args[]",
    "named": "name value mountPath containerPort valueFrom{} configMap{ref} configMapRef{ref} secretRef{ref} "
    "secretKeyRef{ref} configMapKeyRef{ref} fieldRef{ref}",
    "ref": "name apiVersion",
    "resources": "requests{amounts} limits{amounts}",
    "amounts": "cpu memory pods count/pods requests.cpu requests.memory limits.cpu limits.memory",
    "probe": "initialDelaySeconds periodSeconds failureThreshold httpHeaders[named] command[]",
    "taint": "key effect operator timeAdded tolerationSeconds",
    "status": "phase reason message startTime conditions[condition] containerStatuses[containerStatus] hostIP podIP "
    "initContainerStatuses[containerStatus] replicas readyReplicas desiredNumberScheduled currentNumberScheduled "
    "active succeeded hard{amounts} used{amounts} nodeInfo{nodeInfo} qosClass",
    "nodeInfo": "kubeletVersion",
    "condition": "type status reason message lastProbeTime lastTransitionTime lastHeartbeatTime lastUpdateTime",
    "containerStatus": "name image imageID containerID ready restartCount started state{state} lastState{state} "
    "volumeMounts[named] allocatedResources{amounts}",
    "state": "waiting{detail} running{running} terminated{detail}",
    "running": "startedAt",
    "detail": "reason message exitCode startedAt finishedAt containerID",
    "": "",
}
# Where a fragment may begin, as the keys that lead there.
_OPENINGS = (("spec",), ("status",), ("metadata",), ("status", "containerStatuses"), ("spec", "strategy"))
# The keys that follow an object's own name, and so tell it from a label called `name`.
_AFTER_OWN_NAME = ("namespace", "ownerReferences", "resourceVersion", "selfLink", "uid", "spec")
_LONGEST_MESSAGE = 1500
_ENTRY = re.compile(r"(- +)?(?:([\w./-]{1,317}+):(?:\s+|$))?((?s:.*))")  # an optional dash, key and value
# A string, with its colon if it is a key; an opening bracket; or a number or a word.
_JSON_TOKEN = re.compile(r'"((?:[^"\\\n]|\\.)*+)"?(\s*:)?|([{\[])|([\w.+-]++)')


class KeyValue(NamedTuple):
    key: str | None  # None for a list's scalar
    value: str
    starts_item: bool = False


class _Rule(NamedTuple):
    place: str | None  # None for a scalar
    is_list: bool


_RULES = {
    place: {
        key: _Rule(inner if bracket else None, bracket == "[")
        for key, bracket, inner in re.findall(r"([\w./-]+)(?:([{\[])(\w*).)?", keys)
    }
    for place, keys in _GRAMMAR.items()
}


class _Open(Struct):
    """A mapping that may get more keys."""

    place: str
    value: dict[str, Any]
    siblings: list[Any] | None = None  # the list that it is an item of


def yaml_entries(texts: Iterable[str]) -> list[KeyValue]:
    entries: list[KeyValue] = []
    for text in texts:
        last, found = entries[-1] if entries else None, _ENTRY.match(text)
        if last and last.key == "message" and _is_unclosed(last.value):  # kubectl folds long messages
            entries[-1] = last._replace(value=f"{last.value} {text}")
        elif found and (found[1] or found[2]):
            entries.append(KeyValue(found[2], found[3].strip(), bool(found[1])))
    return entries


def _is_unclosed(value: str) -> bool:
    return value.startswith(("'", '"')) and not value.endswith(value[0]) and len(value) < _LONGEST_MESSAGE


def json_entries(text: str) -> list[KeyValue]:
    entries, key, starts_item = [], None, False
    for token in _JSON_TOKEN.finditer(text):
        if token[2]:
            key = token[1]
        elif key:
            entries.append(KeyValue(key, "" if token[3] else token[1] or token[4] or '""', starts_item))
            key, starts_item = None, False
        elif token[3]:
            starts_item = token[3] == "{" and bool(entries)
        elif token[1]:
            entries.append(KeyValue(None, token[1], True))
    return entries


def rebuild(entries: list[KeyValue]) -> list[dict[str, Any]]:
    """Each key goes to the innermost open place that takes it and does not have it yet."""
    documents: list[dict[str, Any]] = [{}]
    stack = [_Open("object", documents[0])]
    for entry, following in zip_longest(entries, entries[1:]):
        if entry.key is None:
            _put_finalizer(stack, entry.value)
        elif _find_place(stack, entry, following.key if following else None):
            _put(stack, entry.key, entry.value)
        elif entry.key in ("apiVersion", "kind", "metadata") and _takes("object", entry):  # the next object
            documents.append({})
            stack[:] = [_Open("object", documents[-1])]
            _put(stack, entry.key, entry.value)
        elif _open_fragment(stack, entry):
            _put(stack, entry.key, entry.value)
    return [document for document in documents if document]


def _put_finalizer(stack: list[_Open], value: str) -> None:
    """Finalizers are the only list of plain values that is kept. The others are commands and arguments."""
    items = stack[-1].siblings
    if items is None:
        return
    finalizers: object = stack[-2].value.get("finalizers")
    if items is finalizers:
        items.append(value.strip("\"'"))


def _takes(place: str, entry: KeyValue) -> bool:
    """Whether the place has such a key, for such a value. A condition's `status: True` is no object's `status:`."""
    rule = _RULES[place].get(entry.key or "")
    opens_place = entry.value in ("", "{}", "[]")
    return rule is not None and (opens_place if rule.place is not None else bool(entry.value))


def _find_place(stack: list[_Open], entry: KeyValue, following: str | None) -> bool:
    """Closes places until the one that the entry belongs in is on top. Returns whether there is one."""
    takers = _takers(stack, entry, following)
    in_list = next((depth for depth in takers if stack[depth].siblings is not None), None)
    free = next((depth for depth in takers if entry.key not in stack[depth].value), None)
    if free is not None and not (entry.starts_item and (in_list is not None or stack[free].value)):
        del stack[free + 1 :]
        return True
    return in_list is not None and _open_next_item(stack, in_list, entry)


def _open_next_item(stack: list[_Open], depth: int, entry: KeyValue) -> bool:
    """A dash or a repeated key starts a list's next item. A repeated `kind` without a dash starts the next object."""
    if entry.key in ("apiVersion", "kind") and not entry.starts_item:
        return False
    del stack[depth + 1 :]
    stack[-1].value = {}
    return True


def _takers(stack: list[_Open], entry: KeyValue, following: str | None) -> list[int]:
    """The depths of the open places that take the entry, innermost first. Whose `name` it is, the next key tells."""
    takers = [depth for depth in reversed(range(len(stack))) if _takes(stack[depth].place, entry)]
    if entry.key != "name" or len(takers) < 2:
        return takers
    innermost = stack[takers[0]].place
    if innermost == "named" and following in ("value", "valueFrom"):  # a variable's
        return takers[:1]
    is_of_container = innermost == "named" and entry.starts_item and following == "image"
    is_of_object = innermost == "labels" and following in _AFTER_OWN_NAME
    return takers[1:] if is_of_container or is_of_object else takers


def _open_fragment(stack: list[_Open], entry: KeyValue) -> bool:
    """For a piece that was cut from the middle of an object: opens the places that were above it."""
    if stack[0].value.keys() & {"apiVersion", "kind"}:
        return False
    for path in _OPENINGS:
        place, held = "object", stack[0].value
        for key in path[:-1]:
            place, held = _RULES[place][key].place or "", held.get(key, {})
        if _takes(_RULES[place][path[-1]].place or "", entry) and entry.key not in (held.get(path[-1]) or ()):
            del stack[1:]
            for key in path:
                _put(stack, key, "")
            return True
    return False


def _put(stack: list[_Open], key: str, value: str) -> None:
    top = stack[-1]
    if top.siblings is not None and not top.value:  # an item joins its list with its first key
        top.siblings.append(top.value)
    rule = _RULES[top.place][key]
    if rule.place is None:
        text = value.strip("\"'")
        top.value[key] = None if value in ("null", "|", "|-", ">", ">-") else text
    elif value:  # {} or []
        top.value[key] = None
    elif rule.is_list:
        top.value[key] = top.value.get(key) or []
        stack.append(_Open(rule.place, {}, top.value[key]))
    else:
        top.value[key] = top.value.get(key) or {}
        stack.append(_Open(rule.place, top.value[key]))
