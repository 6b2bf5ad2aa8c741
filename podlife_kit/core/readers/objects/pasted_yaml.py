"""YAML in a ticket or a chat, where fences and prose stand around it."""

import re

from podlife_kit.common.patterns import regex

# kubectl opens and closes every List with the same lines, so no fence needs to be known.
_LIST = regex(
    rb"apiVersion: v1[ \t]*\nitems:.*\n(?:[ \t-].*\n|\n)*+kind: \w*List"
    rb'(?:[ \t]*\nmetadata:(?:\n +\w+: "[^"\n]*")*)?'
)
_DOCUMENT = regex(rb"(?m)apiVersion:.*(?:\n(?:[ \t-]|[a-z]\w*:).*)*+")
_TAB = regex(rb"(?m)^[ -]*\t")


def lists_and_rest(paste: bytes) -> tuple[list[bytes], bytes]:
    """The Lists as kubectl printed them, and the paste with blank lines in their place."""
    paste = paste.replace(b"\r\n", b"\n")
    return _LIST.findall(paste), _LIST.sub(_blank_lines, paste)


def line_with_tab(content: bytes) -> int | None:
    """The first line of YAML that is indented with a tab, which YAML forbids."""
    tabs = (_TAB.search(content, *document.span()) for document in _DOCUMENT.finditer(content))
    return next((content.count(b"\n", 0, tab.start()) + 1 for tab in tabs if tab), None)


def _blank_lines(found: re.Match[bytes]) -> bytes:
    return b"\n" * found[0].count(b"\n")
