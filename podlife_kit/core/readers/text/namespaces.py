"""Gives each row the namespace that its command line, or another block about the same objects, shows."""

from collections import defaultdict
from collections.abc import Iterator

from podlife_kit.common.patterns import regex
from podlife_kit.core.readers.text.blocks import Block, PrintedEvent, PrintedObject
from podlife_kit.core.readers.text.names import NAME, is_generated, without_hash, without_suffix

_MENTION = regex(rf"(?:quota: (?P<ResourceQuota>{NAME})|(?:Created|Deleted) pod: (?P<Pod>{NAME}))")
_ROUNDS = 3  # a describe places a table, the table places events, and those place the rest

_Clue = tuple[object, ...]


def resolve(blocks: list[Block]) -> None:
    for block in blocks:
        for member in _members(block):
            member.namespace = member.namespace or block.namespace or block.command.namespace
    for _ in range(_ROUNDS):
        lacking = [block for block in blocks if any(member.namespace is None for member in _members(block))]
        if not lacking:
            break
        known = _known(blocks)
        placed = [_place(block, known) for block in lacking]
        if not any(placed):
            break
    for block in blocks:
        for seen in block.objects:
            seen.namespace = None if seen.kind == "Node" else seen.namespace


def _members(block: Block) -> list[PrintedObject | PrintedEvent]:
    members: list[PrintedObject | PrintedEvent] = [*block.objects, *block.events]
    return [member for member in members if member.kind != "Node"]


def _known(blocks: list[Block]) -> dict[_Clue, set[str]]:
    known: dict[_Clue, set[str]] = defaultdict(set)
    for block in blocks:
        for member in _members(block):
            if member.namespace:
                for clue in (*_names(member), *_surroundings(member, block)):
                    known[clue].add(member.namespace)
    return known


def _names(member: PrintedObject | PrintedEvent) -> Iterator[_Clue]:
    if member.name:
        yield member.kind, member.name
    if isinstance(member, PrintedObject):
        yield from ((owner.kind, owner.name) for owner in member.metadata.owner_references or ())
    elif mention := _MENTION.search(member.message):
        yield mention.lastgroup, mention[mention.lastgroup or 0]


def _surroundings(member: PrintedObject | PrintedEvent, block: Block) -> Iterator[_Clue]:
    """Weaker clues: a sibling's name, and commands that ran one after another in the current namespace."""
    if name := member.name:
        yield "family", without_hash(without_suffix(name) if member.kind == "Pod" and is_generated(name) else name)
    command = block.command
    if command.verb and not command.namespace and not command.all_namespaces:
        yield "session", block.file, block.session, command.context


def _place(block: Block, known: dict[_Clue, set[str]]) -> bool:
    members = _members(block)
    lacking = [member for member in members if member.namespace is None]
    by_name = [_agreed(_names(member), known) for member in lacking]
    # A listing without a NAMESPACE column is of one namespace.
    found = {namespace for namespace in (*by_name, *(member.namespace for member in members)) if namespace}
    shared = next(iter(found)) if len(found) == 1 else None
    if not found:
        shared = _agreed((clue for member in lacking for clue in _surroundings(member, block)), known)
    for member, namespace in zip(lacking, by_name, strict=True):
        member.namespace = namespace or shared
    return bool(shared or any(by_name))


def _agreed(clues: Iterator[_Clue], known: dict[_Clue, set[str]]) -> str | None:
    # A name that several namespaces use says nothing.
    found = {next(iter(known[clue])) for clue in clues if len(known.get(clue, ())) == 1}
    return found.pop() if len(found) == 1 else None
