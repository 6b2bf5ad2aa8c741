"""Rebuilds YAML or JSON that lost its indentation or its brackets, from knowing where each key belongs."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import Struct

from podlife_kit.common.patterns import regex

_POD_SPEC = (
    "nodeName restartPolicy activeDeadlineSeconds terminationGracePeriodSeconds containers[container] dnsPolicy "
    "initContainers[container] tolerations[taint] schedulingGates[named] volumes[named] imagePullSecrets[named]"
)
# For each place, the keys it takes: `key` holds a scalar, `key{place}` a mapping and `key[place]` a list of them.
# The places that the kit has no use for are here so that they keep their `name` and `status` keys to themselves.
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
_AFTER_OWN_NAME = ("namespace", "ownerReferences", "resourceVersion", "selfLink", "uid", "spec")
_LONGEST_MESSAGE = 1500
_ENTRY = regex(r"(- +)?(?:([\w./-]{1,317}+):(?:\s+|$))?(.*)")
_JSON_TOKEN = regex(r'"((?:[^"\\\n]|\\.)*+)"?(\s*:)?|([{\[])|([\w.+-]++)')


class Entry(NamedTuple):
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
    place: str
    value: dict[str, Any]
    siblings: list[Any] | None = None  # the list that it is an item of


def yaml_entries(texts: Iterable[str]) -> list[Entry]:
    entries: list[Entry] = []
    for text in texts:
        last, found = entries[-1] if entries else None, _ENTRY.match(text)
        if last and last.key == "message" and _is_unclosed(last.value):  # kubectl folds long messages
            entries[-1] = last._replace(value=f"{last.value} {text}")
        elif found and (found[1] or found[2]):
            entries.append(Entry(found[2], found[3].strip(), bool(found[1])))
    return entries


def _is_unclosed(value: str) -> bool:
    return value.startswith(("'", '"')) and not value.endswith(value[0]) and len(value) < _LONGEST_MESSAGE


def json_entries(text: str) -> list[Entry]:
    entries, key, starts_item = [], None, False
    for token in _JSON_TOKEN.finditer(text):
        if token[2]:
            key = token[1]
        elif key:
            entries.append(Entry(key, "" if token[3] else token[1] or token[4] or '""', starts_item))
            key, starts_item = None, False
        elif token[3]:
            starts_item = token[3] == "{" and bool(entries)
        elif token[1]:
            entries.append(Entry(None, token[1], True))
    return entries


def rebuild(entries: list[Entry]) -> list[dict[str, Any]]:
    """Each key goes to the innermost open place that takes it and does not have it yet."""
    documents: list[dict[str, Any]] = [{}]
    stack = [_Open("object", documents[0])]
    for index, entry in enumerate(entries):
        if entry.key is None:
            if stack[-1].siblings is not None and stack[-1].siblings is _finalizers(stack):
                stack[-1].siblings.append(entry.value.strip("\"'"))
            continue
        following = entries[index + 1].key if index + 1 < len(entries) else None
        if not _find_place(stack, entry, following):
            if entry.key in ("apiVersion", "kind", "metadata") and _takes("object", entry):
                documents.append({})
                stack[:] = [_Open("object", documents[-1])]
            elif not _open_fragment(stack, entry):
                continue
        _put(stack, entry.key, entry.value)
    return [document for document in documents if document]


def _finalizers(stack: list[_Open]) -> object:
    return stack[-2].value.get("finalizers") if len(stack) > 1 else None


def _takes(place: str, entry: Entry) -> bool:
    rule = _RULES[place].get(entry.key or "")
    is_container = entry.value in ("", "{}", "[]")
    return rule is not None and (is_container if rule.place is not None else bool(entry.value))


def _find_place(stack: list[_Open], entry: Entry, following: str | None) -> bool:
    takers = [depth for depth in reversed(range(len(stack))) if _takes(stack[depth].place, entry)]
    if entry.key == "name" and len(takers) > 1:
        inner = stack[takers[0]].place
        is_containers = inner == "named" and entry.starts_item and following == "image"
        if inner == "named" and following in ("value", "valueFrom"):
            del takers[1:]
        elif is_containers or (inner == "labels" and following in _AFTER_OWN_NAME):
            del takers[0]
    lists = [depth for depth in takers if stack[depth].siblings is not None]
    free = [depth for depth in takers if entry.key not in stack[depth].value]
    if free and not (entry.starts_item and (lists or stack[free[0]].value)):
        del stack[free[0] + 1 :]
        return True
    if not lists or (entry.key in ("apiVersion", "kind") and not entry.starts_item):
        return False
    del stack[lists[0] + 1 :]
    stack[-1].value = {}
    return True


def _open_fragment(stack: list[_Open], entry: Entry) -> bool:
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
    if top.siblings is not None and not top.value:
        top.siblings.append(top.value)
    rule = _RULES[top.place][key]
    if rule.place is None:
        text = value.strip("\"'")
        top.value[key] = None if value in ("null", "|", "|-", ">", ">-") else text
    elif value:
        top.value[key] = None
    elif rule.is_list:
        top.value[key] = top.value.get(key) or []
        stack.append(_Open(rule.place, {}, top.value[key]))
    else:
        top.value[key] = top.value.get(key) or {}
        stack.append(_Open(rule.place, top.value[key]))
