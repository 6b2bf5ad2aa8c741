"""Takes in files that are no plain JSON or YAML: kubectl's text, and tickets that mix it with prose and objects.

They are only held here. text/ parses them when all files are read, since one may name or date what another shows.
"""

import re

from podlife_kit.core.readers.files import limits
from podlife_kit.core.readers.files.limits import NoInputError, UnreadableError
from podlife_kit.core.readers.held import Held
from podlife_kit.core.readers.objects import yaml_stream
from podlife_kit.core.readers.observations import encodable
from podlife_kit.core.readers.sniffing.documents import has_kubectl_text
from podlife_kit.core.readers.sniffing.input_file import InputFile
from podlife_kit.core.readers.text.refusal import complaint

_OBJECT_KEY = re.compile(rb'"?(apiVersion|containerStatuses)"?:')
# kubectl opens and closes every List with the same lines, so it can be found whatever fence stands around it.
_YAML_LIST = re.compile(
    rb"apiVersion: v1[ \t]*\nitems:.*\n"
    rb"(?:[ \t-].*\n|\n)*+"  # the items
    rb"kind: \w*List"
    rb'(?:[ \t]*\nmetadata:(?:\n +\w+: "[^"\n]*")*)?'  # metadata: resourceVersion: ""
)
_YAML_DOCUMENT = re.compile(rb"(?m)apiVersion:.*(?:\n(?:[ \t-]|[a-z]\w*:).*)*+")
_LOGS_COMMAND = re.compile(rb"(?:kube\S+|\boc|\bkc?) (?:\S+ ){0,12}?logs ")
_INDENTING_TAB = re.compile(rb"(?m)^[ -]*\t")
_HAS_A_TAB = "has a tab, so its YAML was read as loose text, which can clear less. Replace tabs with spaces"


def read(held: Held, file: InputFile) -> None:
    """Holds a text, unless it is one of a dump's many files that show nothing of a cluster."""
    source = held.observations.files[file.number]
    if file.paste and read_yaml_lists(held, file.number, file.paste):
        return
    has_objects = file.paste and _OBJECT_KEY.search(file.paste)
    if not (file.is_expected or has_objects or has_kubectl_text(file.head)):
        return
    content = file.stream.read(limits.MAX_TEXT_BYTES)
    if file.stream.peek(1):
        raise UnreadableError(f"is text of over the limit of {limits.MAX_TEXT_BYTES // limits.MIB} MiB")
    hold(held, file.number, content)
    source.complaint = complaint(content.decode(errors="replace")) if file.is_expected else None


def read_logs(held: Held, file: InputFile) -> None:
    """Takes the output of `kubectl logs` from a ticket, whichever reader gets the rest of it."""
    if file.paste and b" logs " in file.paste and _LOGS_COMMAND.search(file.paste):
        from podlife_kit.core.readers.logs.containers import pasted  # it imports the text parsers

        quotes = list(pasted.quotes_in(file.paste.decode(errors="replace"), encodable(file.name)))
        held.observations.logs.add_quotes(quotes)
        held.files_with_quotes.update(quote.source for quote in quotes)


def refuse(_: Held, file: InputFile) -> None:
    """For a file that is not even text."""
    if file.is_expected:
        raise NoInputError("is binary, not text or a known archive" if file.head.strip() else "is empty")


def hold(held: Held, file: int, content: bytes) -> None:
    held.texts.append((file, content.decode(errors="replace")))
    if line := _line_with_tab(content):
        held.observations.skip(held.observations.files[file].name, _HAS_A_TAB, line)


def read_yaml_lists(held: Held, file: int, paste: bytes) -> bool:
    """Reads a ticket's whole YAML Lists as dumps, and holds what is around them. Returns whether it did.

    Lists beside kubectl's text stay in that text, since their objects' dates are what dates its ages.
    """
    paste = paste.replace(b"\r\n", b"\n")
    lists = [yaml_stream.parse(b"\n" + one + b"\n") for one in _YAML_LIST.findall(paste)]
    rest = _YAML_LIST.sub(lambda found: b"\n" * found[0].count(b"\n"), paste)  # its lines keep their numbers
    is_any_damaged = any(one.problems for one in lists) or b"\nitems:" in rest
    if not lists or is_any_damaged or has_kubectl_text(rest):
        return False
    for one in lists:
        held.observations.add(one.objects, file)
        held.observations.unused_kinds |= one.unused_kinds
    hold(held, held.observations.open_part(file), rest)
    return True


def _line_with_tab(content: bytes) -> int | None:
    """The first line of YAML that is indented with a tab, which YAML forbids."""
    for document in _YAML_DOCUMENT.finditer(content):
        if tab := _INDENTING_TAB.search(content, *document.span()):
            return content.count(b"\n", 0, tab.start()) + 1
    return None
