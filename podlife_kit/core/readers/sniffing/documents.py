"""Finds where a file's JSON or YAML starts. A few lines, the preamble, may stand above it:

$ kubectl get pods -o yaml
Warning: v1 Endpoints is deprecated
apiVersion: v1
"""

import io
import re
from typing import TYPE_CHECKING, Literal, NamedTuple

from podlife_kit.core.readers import text
from podlife_kit.core.readers.files import limits
from podlife_kit.core.readers.files.streams import Readable, Stream

if TYPE_CHECKING:
    from podlife_kit.core.readers.restoring import RestoredStream

_MAX_PREAMBLE_LINES = 12
_MAX_PREAMBLE_BYTES = 8192
_OPENING = re.compile(
    rb'^(?P<json>[ \t]*(?:\{\s*["}]|\[\s*[{\]]|[\[{]\s*\Z))'  # {"kind  or  [{
    # The first key of an object, a list, an event, a recording or an entry of GKE's log.
    rb"|^(?:- )?(?:apiVersion|kind|items|metadata|action|count|eventTime|involvedObject|podlifeRecording|insertId)"
    rb":(?:\s|\Z)",
    re.MULTILINE,
)
_KUBERNETES_KEY = re.compile(rb"apiVersion|involvedObject|containerStatuses|auditID|protoPayload|podlifeRecording")
# A terminal or a web page leaves these. `_MARKED_SYNTAX` finds them where they cannot be part of a value.
_MARKS = ("\x1b", "\u00a0", "“", "&quot;", "&#", "&nbsp;", "<br")
_MARKED_SYNTAX = re.compile(
    r"(?m)\x1b"  # a colour
    r"|^[ -]*(?:\u00a0|&nbsp;|“)"  # &nbsp;&nbsp;name: web
    r'|(?:^[ \w-]+|"):(?:\u00a0| ?&(?:quot|#34|#39|#x27);| ?“)'  # status: &quot;True&quot;
    r"|(?:\A.{0,40}|\})<br\b"  # apiVersion: v1<br>
)
# A line at the margin that is no key, item or bracket. It may be the rest of a wrapped line.
_STRAY_LINE = re.compile(r"\n(?![ \t\r\n#\]}]|- |---|\w+:\s|\{[\s\"]|\Z)")


class Document(NamedTuple):
    """A file as JSON or YAML. If it had to be `restored`, `stream` and `head` give the restored bytes."""

    syntax: Literal["json", "yaml"] | None  # None: the file is neither
    stream: Stream
    head: bytes
    start: int = 0  # the length of the preamble
    restored: "RestoredStream | None" = None

    def past_preamble(self) -> Stream:
        self.stream.read(self.start)
        return self.stream


def find(stream: Stream, head: bytes) -> Document:
    restored = _restored(stream) if _needs_restoring(head) else None
    if restored:
        stream, head = Stream(restored), restored_head(head)
    opening = opening_of(head)
    if not opening:
        return Document(None, stream, head)
    preamble = head[: opening.start()]
    has_words = preamble.strip() not in (b"", b"---")
    if has_words and has_kubectl_text(preamble, even_unreadable=True):  # a ticket: a table, and then YAML
        return Document(None, stream, head)
    return Document("json" if opening["json"] else "yaml", stream, head, opening.start(), restored)


def opening_of(head: bytes) -> re.Match[bytes] | None:
    """The first bytes of a document, if one starts near the top."""
    found = _OPENING.search(head, 0, _MAX_PREAMBLE_BYTES)
    if not found:
        return None
    preamble = [line for line in head[: found.start()].splitlines() if line.strip() and not line.startswith(b"#")]
    return found if len(preamble) <= _MAX_PREAMBLE_LINES else None


def has_kubernetes_key(content: bytes) -> bool:
    return bool(_KUBERNETES_KEY.search(content))


def has_kubectl_text(content: bytes, even_unreadable: bool = False) -> bool:
    return text.has_kubectl_text(content.decode(errors="replace"), even_unreadable)


def restored_head(head: bytes) -> bytes:
    return _restored(io.BytesIO(head)).read(limits.HEAD_BYTES)


def _restored(raw: Readable) -> "RestoredStream":
    from podlife_kit.core.readers.restoring import RestoredStream  # a plain dump need not compile its patterns

    return RestoredStream(raw)


def _needs_restoring(head: bytes) -> bool:
    """Only on evidence: a document's strings may hold anything, and restoring would change them."""
    opening = opening_of(head)
    if not opening:
        return has_kubernetes_key(head)  # perhaps a prefix on each line hides the opening
    document = head[opening.start() :].decode(errors="replace")
    if any(mark in document for mark in _MARKS) and _MARKED_SYNTAX.search(document):
        return True
    if not _STRAY_LINE.search(document):
        return False
    from podlife_kit.core.readers.restoring import wrapping

    return bool(wrapping.find(document.splitlines()).glue)
