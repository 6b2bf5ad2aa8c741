"""Finds the objects that nameless pieces belong to: a bare `status:`, the tail of a describe, a list of events."""

import re
from collections import defaultdict

from podlife_kit.core.kube.schema import UNNAMED
from podlife_kit.core.readers.text.blocks import Block, PrintedObject
from podlife_kit.core.readers.text.event_subjects import pod_in
from podlife_kit.core.readers.text.names import is_generated, without_hash, without_suffix

_Identity = tuple[str | None, str]  # namespace, name


def identify(blocks: list[Block]) -> None:
    known = _Known(blocks)
    previous: Block | None = None
    for block in blocks:
        for seen in block.objects:
            if seen.name is None:
                _name_object(seen, block, known)
        block.objects = [seen for seen in block.objects if seen.name]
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
        hashes: dict[str, set[str]] = defaultdict(set)
        for block in blocks:
            for seen in block.objects:
                if not seen.name:
                    continue
                troubled = ["troubled Pod"] if seen.kind == "Pod" and _is_troubled(seen) else []
                for kind in (seen.kind, *troubled):
                    for file in (block.file, None):
                        names = self._names[file, kind]
                        names[seen.name] = names.get(seen.name) or seen.namespace
                for container in seen.spec.containers or ():
                    self._by_container[container.name].add(seen.name)
                if seen.kind == "Pod" and is_generated(seen.name):
                    hashes[without_hash(without_suffix(seen.name))].add(without_suffix(seen.name))
        self.rolling = [stem for stem, replica_sets in hashes.items() if len(replica_sets) > 1]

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


def _name_object(seen: PrintedObject, block: Block, known: _Known) -> None:
    command = block.command
    containers = seen.status.container_statuses or []
    found: _Identity | None = next(((one.namespace, one.name) for one in block.events if one.name), None)
    if command.name and command.kind == seen.kind:
        found = command.namespace, command.name
    found = found or _from_messages(seen)
    if not found and containers:
        found = known.with_container(containers[0].name)
    found = found or known.only(seen.kind, block.file)
    if not found and seen.kind == "Deployment" and len(known.rolling) == 1:
        found = None, known.rolling[0]  # a strategy, shown beside the one rollout in the text
    if (
        not found
        and seen.kind in ("Pod", "ResourceQuota", "ReplicaSet", "Deployment", "Job")
        and seen.form != "manifest"
    ):
        found = None, UNNAMED
    if found:
        seen.namespace, seen.name = seen.namespace or found[0], found[1]
    elif seen.form != "manifest":
        block.unread.append((seen.line, f"starts a part of a {seen.kind} whose name the text does not give"))


def _from_messages(seen: PrintedObject) -> _Identity | None:
    for container in (*(seen.status.init_container_statuses or ()), *(seen.status.container_statuses or ())):
        if container.state and container.state.waiting and (pod := pod_in(container.state.waiting.message or "")):
            return pod
    for condition in seen.status.conditions or ():
        if condition.type == "ReplicaFailure" and (refused := re.search(r'pods "([^"]+)"', condition.message or "")):
            replica_set = without_suffix(refused[1])
            return None, without_hash(replica_set) if seen.kind == "Deployment" else replica_set
    return None


def _subject(
    kind: str | None, block: Block, previous: Block | None, known: _Known
) -> tuple[str | None, _Identity] | None:
    command = block.command
    if command.about and (kind is None or command.about[0] in (kind, None)):
        return command.about[0] or kind, (command.namespace, command.about[1])
    if command.verb == "describe" and command.name and kind in (command.kind, None):
        return command.kind, (command.namespace, command.name)
    above = previous if previous and previous.file == block.file and not previous.events else None
    for owner in (block, above) if block.kind is None else ():
        seen = owner.objects[-1] if owner and owner.objects else None
        if seen and seen.name and seen.form == "describe" and kind in (seen.kind, None):
            return seen.kind, (seen.namespace, seen.name)
    found = known.only(kind, block.file) if kind else None
    if not found and kind == "Pod":
        found = None, UNNAMED  # the tail of one pod's describe, or a list that names only kinds
    return (kind, found) if found else None
