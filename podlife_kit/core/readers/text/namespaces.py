"""Gives each row the namespace that its command line, or another block about the same objects, shows.

    web-0   0/1   Error     3   5m       <- in shop, since the describe below has the same name
    db-0    1/1   Running   0   9d       <- in shop, since one table is of one namespace

    Name:       web-0
    Namespace:  shop

A clue is anything that two rows may share, such as a name. It places a row if only one namespace is known for it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from podlife_kit.core.readers.text.blocks import Block, PrintedEvent, PrintedObject
from podlife_kit.core.readers.text.names import NAME, is_generated, without_hash, without_suffix

_MENTION = re.compile(rf"(?:quota: (?P<ResourceQuota>{NAME})|(?:Created|Deleted) pod: (?P<Pod>{NAME}))")
_ROUNDS = 3  # a describe places a table, the table places events, and those place the rest

_Clue = tuple[object, ...]


def resolve(blocks: list[Block]) -> None:
    for block in blocks:
        _place_as_stated(block)
    for _ in range(_ROUNDS):
        lacking = [block for block in blocks if _lacking(block)]
        known = _known(blocks) if lacking else {}
        placed = [_place_by_clues(block, known) for block in lacking]
        if not any(placed):
            break


def _place_as_stated(block: Block) -> None:
    for member in _members(block):
        member.namespace = member.namespace or block.namespace or block.command.namespace
    for seen in block.objects:
        if seen.kind == "Node":
            seen.namespace = None


def _lacking(block: Block) -> list[PrintedObject | PrintedEvent]:
    return [member for member in _members(block) if member.namespace is None]


def _members(block: Block) -> list[PrintedObject | PrintedEvent]:
    """What may have a namespace."""
    members: list[PrintedObject | PrintedEvent] = [*block.objects, *block.events]
    return [member for member in members if member.kind != "Node"]


def _known(blocks: list[Block]) -> dict[_Clue, set[str]]:
    """The namespaces in which each clue has been seen."""
    known: dict[_Clue, set[str]] = defaultdict(set)
    for block in blocks:
        for member in _members(block):
            if member.namespace:
                for clue in (*_names(member), *_surroundings(member, block)):
                    known[clue].add(member.namespace)
    return known


def _names(member: PrintedObject | PrintedEvent) -> Iterator[_Clue]:
    """The best clues: its own name, its owner's, and those that its message mentions."""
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


def _place_by_clues(block: Block, known: dict[_Clue, set[str]]) -> bool:
    """Returns whether it placed any member."""
    lacking = _lacking(block)
    by_name = [_agreed(_names(member), known) for member in lacking]
    shared = _of_whole_block(block, by_name, known)
    for member, namespace in zip(lacking, by_name, strict=True):
        member.namespace = namespace or shared
    return bool(shared or any(by_name))


def _of_whole_block(block: Block, by_name: list[str | None], known: dict[_Clue, set[str]]) -> str | None:
    """A listing without a NAMESPACE column is of one namespace, so what places one row places all."""
    members = _members(block)
    found = set(filter(None, [*by_name, *(member.namespace for member in members)]))
    if found:
        return found.pop() if len(found) == 1 else None
    return _agreed((clue for member in members for clue in _surroundings(member, block)), known)


def _agreed(clues: Iterator[_Clue], known: dict[_Clue, set[str]]) -> str | None:
    # A name that several namespaces use says nothing.
    found = {next(iter(known[clue])) for clue in clues if len(known.get(clue, ())) == 1}
    return found.pop() if len(found) == 1 else None
