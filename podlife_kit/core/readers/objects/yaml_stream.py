"""Decodes YAML of any size, by cutting it between documents and between the items of a list.

    apiVersion: v1
    items:
    - kind: Pod       <- a joint: the line break and dash where one item meets the next
      metadata: ...
    - kind: Pod
    kind: List

Every chunk and document here starts with a line break, so that patterns find its first line as they find any other.
"""

import re
from collections.abc import Iterator

import msgspec

from podlife_kit.core.kube.recognition import kind_meant
from podlife_kit.core.kube.schema import Object
from podlife_kit.core.readers.files import limits
from podlife_kit.core.readers.files.streams import Readable, Stream
from podlife_kit.core.readers.objects.lenient import Complain, to_objects

_TOP_LINE = re.compile(rb"\n(---|[A-Za-z]\w*:)")  # a document's marker, or a key at the margin
_FIRST_ITEM = re.compile(rb"\nitems:[ \t]*(\n *- )")
_ROOT_ITEM = re.compile(rb"(?:\n(?:#.*|---)?)*\n- ")  # a document that is itself a list
_TOP_KIND = re.compile(rb"\nkind:[ \t]*[\"']?(\w+)")
_NOT_YAML = re.compile(rb"\n(?![\s#-]|[a-z][\w.]*:\s|\Z)")  # a line at the margin that is no key, item or comment
_ALIAS = re.compile(rb"[\s,\[]\*\w")  # spec: *common
_BARE_EQUALS = re.compile(
    rb"([:-] )=(?=\n)"
)  # Go writes `operator: =` unquoted, and YAML 1.1 gives that a type of its own
_CONTROL_BYTES = bytes(byte for byte in range(32) if byte not in b"\t\n\r")
_NOT_BRACKETS = bytes(byte for byte in range(256) if byte not in b"[]{}")
_MAX_ALIASED_NODES = 2_000_000
# Most of a dump's bytes, and never read. Dropping the lines under these keys first makes parsing several times faster.
_BULK = re.compile(
    rb"(\n( ++)(- )?(?:env|args|command|volumeMounts|affinity|securityContext|ports|images"
    rb"|projected|configMap|secret|hostPath|ephemeral|capacity|allocatable|addresses|hostIPs|podIPs):)"
    rb"(?:\n(?:\2(?(3)  )[ -][^\n]*+|(?=\n)))++"  # lines that are deeper than the key, or its list's items
)
_TEMPLATE = re.compile(rb"(\n( ++)template:(?:\n(?:\2 [^\n]*+|(?=\n)))++)")  # but in a template, all is compared
# Of a field manager's fields only the names at the top are read, and of `data` only a ControllerRevision's.
_UNREAD_MAP = re.compile(
    rb"(\n( *+)(?:f:(?!spec:)\w++|binaryData|data(?=:\n(?! +spec:\n))):)(?:\n(?:\2 [^\n]*+|(?=\n)))++"
)
# The two fields of an object's metadata that tell one revision from any other.
_REVISION = re.compile(rb'  resourceVersion: "(\d+)"\n(?: +selfLink: .*\n)? +uid: (\S+)')


class Parsed(msgspec.Struct):
    objects: list[Object]
    problems: list[str]
    has_other_text: bool = False  # it is not all Kubernetes YAML: perhaps a ticket with fragments in it
    unused_kinds: set[str] = set()


class ListedPods:
    """A must-gather holds every pod twice: in a list, and then in a file of its own, which need not be parsed."""

    def __init__(self) -> None:
        self._listed: set[tuple[bytes, bytes]] = set()

    def note(self, chunk: bytes) -> None:
        if b"\nkind: PodList\n" in chunk[-200:]:
            self._listed.update(_REVISION.findall(chunk))

    def has(self, chunk: bytes) -> bool:
        """Whether the chunk is one pod, in a revision that a list has given."""
        if self._listed and b"\nkind: Pod\n" in chunk[:200]:
            revisions = _REVISION.findall(chunk)
            return len(revisions) == 1 and revisions[0] in self._listed
        return False


def chunks(stream: Readable) -> Iterator[tuple[bytes, bool]]:
    """Pieces that each parse on their own, and whether each is the last."""
    held, joint, stream = b"\n", b"", Stream(stream)
    window = 4 * limits.WINDOW_BYTES  # a paste must fit in one piece
    while True:
        fresh = stream.read(window)
        held = (held + fresh).replace(b"\r\n", b"\n") if b"\r" in fresh or held.endswith(b"\r") else held + fresh
        if len(fresh) < window:
            yield held, True
            return
        joint = _item_joint(held) or joint
        whole, held = _cut(held, joint)
        if whole:
            yield whole, False


def _cut(text: bytes, joint: bytes) -> tuple[bytes, bytes]:
    """What is sure to be whole, and the rest. A rest that starts inside a list gets the list's key again."""
    last_item = text.rfind(joint) if joint else -1
    last_object = -1 if joint else text.rfind(b"\napiVersion:")
    cut = max(last_item, last_object, text.rfind(b"\n---"))
    if cut <= len(b"\nitems:"):
        if len(text) > limits.MAX_OBJECT_BYTES:
            raise limits.too_large()
        return b"", text
    is_in_list = cut == last_item and b"\nitems:" in text
    return text[:cut] + b"\n", (b"\nitems:" if is_in_list else b"") + text[cut:]


def parse(chunk: bytes, is_last: bool = True) -> Parsed:
    r"""The objects in a chunk.

    >>> parsed = parse(b"\nkind: Pod\nmetadata:\n  name: web-0\n---\nkind: Route\n")
    >>> [pod.metadata.name for pod in parsed.objects], parsed.unused_kinds
    (['web-0'], {'Route'})
    """
    parsed = Parsed([], [])
    documents = list(_documents(chunk))
    for document in documents:
        stated = _TOP_KIND.search(document)
        kind = stated[1].decode() if stated else None
        if kind and kind != "List" and not kind_meant(kind.removesuffix("List")):
            _pass_over(document, kind, parsed)
            continue
        joint = _item_joint(document)
        # kubectl prints a list's kind after its items, so a list without one has lost its end.
        if is_last and document is documents[-1] and not kind and joint and _is_list(document):
            parsed.problems.append("is cut short; only whole objects can be read")
            document = document[: document.rfind(joint)]
        _parse_document(document, joint, kind, parsed)
    return parsed


def values(stream: Readable, complain: Complain) -> Iterator[object]:
    """Plain values, for documents that are not Kubernetes objects."""
    for document in (document for chunk, _ in chunks(stream) for document in _documents(chunk)):
        try:
            yield _load_lean(document)
        except _InvalidError as error:
            complain(f"has broken YAML ({error})")


class _InvalidError(Exception):
    pass


def _pass_over(document: bytes, kind: str, parsed: Parsed) -> None:
    """A kind that the kit does not read is not even parsed."""
    if b"\nitems: []" not in document and b"\nitems: null" not in document:
        parsed.unused_kinds.add(kind.removesuffix("List"))
    parsed.has_other_text |= bool(_NOT_YAML.search(document))


def _is_list(document: bytes) -> bool:
    return document.lstrip().startswith((b"apiVersion:", b"items:")) and b"\nitems:" in document


def _parse_document(document: bytes, joint: bytes, kind: str | None, parsed: Parsed) -> None:
    try:
        found = to_objects(_load_lean(document), parsed.problems.append)
    except limits.UnreadableError as error:
        parsed.problems.append(str(error))
    except _InvalidError as error:
        parsed.has_other_text = True
        parsed.problems.append(f"has broken YAML ({error})")
        if joint:
            parsed.objects.append(_salvage(document, joint, kind, parsed.problems))
    else:
        parsed.objects += found
        parsed.has_other_text |= not all(map(_says_what_it_is, found))


def _says_what_it_is(found: Object) -> bool:
    """As an object, a watch's frame, a recording's header and a list do, and a fragment does not."""
    return bool(found.kind or found.type or found.podlife_recording) or found.items is not None


def _item_joint(text: bytes) -> bytes:
    """Empty if the text holds no list."""
    if found := _FIRST_ITEM.search(text):
        return found[1]
    return b"\n- " if _ROOT_ITEM.match(text) else b""


def _documents(chunk: bytes) -> Iterator[bytes]:
    """Splits at `---`, and where a top-level key repeats, as it does in files joined with cat."""
    start, keys = 0, set[bytes]()
    for line in _TOP_LINE.finditer(chunk):
        is_marker = line[1] == b"---"
        if is_marker or line[1] in keys:
            yield chunk[start : line.start()] + b"\n"
            start, keys = line.start(), set()
        if is_marker:
            line_end = chunk.find(b"\n", line.end())
            start = len(chunk) if line_end < 0 else line_end
        else:
            keys.add(line[1])
    if chunk[start:].strip():
        yield chunk[start:]


def _salvage(document: bytes, joint: bytes, kind: str | None, problems: list[str]) -> Object:
    """A broken list, with those of its items that parse on their own."""
    items: list[Object] = []
    for item in document.split(joint)[1:]:
        trailer = _TOP_LINE.search(item)
        try:
            items += to_objects(_load(joint + item[: trailer.start() if trailer else None]), problems.append)
        except (_InvalidError, limits.UnreadableError):
            continue
    return Object(kind=kind, items=items)


def _load_lean(document: bytes) -> object:
    try:
        return _load(_without_bulk(document))
    except _InvalidError:  # what was dropped may have held an anchor, and errors should give true line numbers
        return _load(document)


def _without_bulk(document: bytes) -> bytes:
    document = _UNREAD_MAP.sub(rb"\1 {}", document)
    kept, start = [], 0
    for template in _TEMPLATE.finditer(document) if b" template:" in document else ():
        kept += [_BULK.sub(rb"\1", document[start : template.start()]), template[0]]
        start = template.end()
    return b"".join([*kept, _BULK.sub(rb"\1", document[start:])])


def _load(document: bytes) -> object:
    import ryaml  # it brings PyYAML along, which is a tenth of the time that a paste takes

    _refuse_deep_nesting(document)
    try:
        value = ryaml.loads(document[1:].decode(errors="replace"))
    except RecursionError:
        raise limits.too_deep() from None
    except Exception as error:  # ryaml raises several unrelated types
        if (mended := _BARE_EQUALS.sub(rb"\1'='", document).translate(None, _CONTROL_BYTES)) != document:
            return _load(mended)
        raise _InvalidError(" ".join(str(error).split())[:160]) from None
    if b"&" in document and _ALIAS.search(document):
        _refuse_alias_bomb(value)
    return value


def _refuse_deep_nesting(document: bytes) -> None:
    # The parser slows down badly with depth, so this has to be known beforehand.
    if b"- " * limits.MAX_NESTING in document or b"? " * limits.MAX_NESTING in document:
        raise limits.too_deep()
    if document.count(b"[") + document.count(b"{") < limits.MAX_NESTING:
        return
    depth = 0
    for bracket in document.translate(None, _NOT_BRACKETS).replace(b"{}", b"").replace(b"[]", b""):
        depth = depth + 1 if bracket in b"[{" else max(0, depth - 1)
        if depth > limits.MAX_NESTING:
            raise limits.too_deep()


def _refuse_alias_bomb(value: object) -> None:
    pending, budget = [value], _MAX_ALIASED_NODES
    while pending:
        node = pending.pop()
        if isinstance(node, dict | list):
            pending += node.values() if isinstance(node, dict) else node
            if (budget := budget - len(node)) < 0:
                raise limits.UnreadableError(f"has YAML aliases that expand past {_MAX_ALIASED_NODES:,} values")
