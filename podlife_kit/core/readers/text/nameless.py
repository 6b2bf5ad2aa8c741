"""Finds the objects that nameless pieces belong to: a bare `status:`, the tail of a describe, a list of events."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from podlife_kit.core.kube.schema import UNNAMED, Status
from podlife_kit.core.readers.text.blocks import Block, PrintedObject
from podlife_kit.core.readers.text.commands import Command
from podlife_kit.core.readers.text.event_subjects import pod_in
from podlife_kit.core.readers.text.names import is_generated, without_hash, without_suffix

_Identity = tuple[str | None, str]  # namespace, name
_Subject = tuple[str | None, _Identity]  # with its kind

_OF_USE_UNNAMED = ("Pod", "ResourceQuota", "ReplicaSet", "Deployment", "Job")  # checks can judge these all the same


def identify(blocks: list[Block]) -> None:
    known = _Known(blocks)
    previous: Block | None = None
    for block in blocks:
        for piece in block.objects:
            if piece.name is None:
                _name_object(piece, block, known)
        block.objects = [piece for piece in block.objects if piece.name]
        for event in block.events:
            if event.name is None and (found := _subject(event.kind, block, previous, known)):
                event.kind, (namespace, event.name) = found
                event.namespace = event.namespace or namespace
        previous = block


class _Known:
    """The objects that the text does name."""

    def __init__(self, blocks: list[Block]) -> None:
        self._names: dict[tuple[int | None, str], dict[str, str | None]] = defaultdict(dict)
        self._by_container: dict[str | None, set[str]] = defaultdict(set)
        self._replica_sets: dict[str, set[str]] = defaultdict(set)  # by the name of their Deployment
        for block in blocks:
            for one in block.objects:
                if one.name:
                    self._learn(one, one.name, block.file)

    def _learn(self, one: PrintedObject, name: str, file: int) -> None:
        kinds = [one.kind, "troubled Pod"] if one.kind == "Pod" and _is_troubled(one) else [one.kind]
        for place in product((file, None), kinds):
            self._names[place][name] = self._names[place].get(name) or one.namespace
        for container in one.spec.containers or ():
            self._by_container[container.name].add(name)
        if one.kind == "Pod" and is_generated(name):
            self._replica_sets[without_hash(without_suffix(name))].add(without_suffix(name))

    def only_rollout(self) -> _Identity | None:
        """The only Deployment that has pods of two ReplicaSets."""
        rolling = [name for name, replica_sets in self._replica_sets.items() if len(replica_sets) > 1]
        return (None, rolling[0]) if len(rolling) == 1 else None

    def only(self, kind: str, file: int) -> _Identity | None:
        """The only object of a kind. Among several pods, people show the details of the only one in trouble."""
        for key in ((file, kind), (file, f"troubled {kind}"), (None, kind)):
            if len(self._names[key]) == 1:
                [(name, namespace)] = self._names[key].items()
                return namespace, name
        return None

    def with_container(self, name: str | None) -> _Identity | None:
        pods = self._by_container[name] if name else set()
        return (None, next(iter(pods))) if len(pods) == 1 else None


def _is_troubled(pod: PrintedObject) -> bool:
    is_ready = any(one.type == "Ready" and one.status == "True" for one in pod.status.conditions or ())
    return bool(pod.printed.deleting) or (pod.form == "row" and not is_ready and pod.status.phase != "Succeeded")


def _name_object(piece: PrintedObject, block: Block, known: _Known) -> None:
    found = _named_nearby(piece, block) or _named_in_messages(piece) or _only_candidate(piece, block, known)
    if not found and piece.form == "manifest":  # it shows no state, so nothing is lost
        return
    if not found and piece.kind in _OF_USE_UNNAMED:
        found = None, UNNAMED
    if found:
        piece.namespace, piece.name = piece.namespace or found[0], found[1]
    else:
        block.unread.append((piece.line, f"starts a part of a {piece.kind} whose name the text does not give"))


def _named_nearby(piece: PrintedObject, block: Block) -> _Identity | None:
    """By the command above it, or by the events below it."""
    command = block.command
    if command.name and command.kind == piece.kind:
        return command.namespace, command.name
    return next(((event.namespace, event.name) for event in block.events if event.name), None)


def _named_in_messages(piece: PrintedObject) -> _Identity | None:
    """A back-off message names its pod, and a refusal a pod of the ReplicaSet."""
    for message in _waiting_messages(piece.status):
        if pod := pod_in(message):
            return pod
    for condition in piece.status.conditions or ():
        refused = re.search(r'pods "([^"]+)"', condition.message or "")
        if refused and condition.type == "ReplicaFailure":
            replica_set = without_suffix(refused[1])
            return None, without_hash(replica_set) if piece.kind == "Deployment" else replica_set
    return None


def _waiting_messages(status: Status) -> Iterator[str]:
    for container in (*(status.init_container_statuses or ()), *(status.container_statuses or ())):
        if container.state and container.state.waiting:
            yield container.state.waiting.message or ""


def _only_candidate(piece: PrintedObject, block: Block, known: _Known) -> _Identity | None:
    containers = piece.status.container_statuses
    found = (known.with_container(containers[0].name) if containers else None) or known.only(piece.kind, block.file)
    return found or (known.only_rollout() if piece.kind == "Deployment" else None)


def _subject(kind: str | None, block: Block, previous: Block | None, known: _Known) -> _Subject | None:
    """What an event without a name is about. `kind` is what its reason or its row tells."""
    found = _asked_about(kind, block.command) or _described_above(kind, block, previous)
    if found or not kind:
        return found
    only = known.only(kind, block.file)
    if not only and kind == "Pod":
        only = None, UNNAMED  # the tail of one pod's describe, or a list that names only kinds
    return (kind, only) if only else None


def _asked_about(kind: str | None, command: Command) -> _Subject | None:
    if command.about and (kind is None or command.about[0] in (kind, None)):
        return command.about[0] or kind, (command.namespace, command.about[1])
    if command.verb == "describe" and command.name and kind in (command.kind, None):
        return command.kind, (command.namespace, command.name)
    return None


def _described_above(kind: str | None, block: Block, previous: Block | None) -> _Subject | None:
    """Events that are no table of their own belong to the describe that they follow, unless that has its events."""
    if block.kind:
        return None
    above = block.objects[-1:]
    if previous and previous.file == block.file and not previous.events:
        above += previous.objects[-1:]
    for one in above:
        if one.name and one.form == "describe" and kind in (one.kind, None):
            return one.kind, (one.namespace, one.name)
    return None
