"""Cuts a saved text into lines, without the colours, HTML and look-alike characters that it picked up."""

import re

_ESCAPES = ("\x1b", "^[", "␛", "\ufffd")  # the escape character, and what editors and browsers make of it
_TERMINAL_CODE = re.compile(
    r"(?:\x1b|\^\[|␛|\ufffd)\[[0-9;?]{0,40}[A-Za-z]"  # a colour: ^[[31m
    r"|\x1b\][^\x07\x1b\n]{0,300}\x07"  # a window's title
    r"|\x1b[()][A-Z0-9]"  # a change of character set
)
_INVISIBLE = (*range(9), *range(11, 32), 0x7F, 0x200B, 0xFEFF, *range(0xD800, 0xE000))  # tab and line break stay
_PLAIN_CHARACTERS: dict[int, str | None] = {
    **dict.fromkeys(map(ord, "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "│┃"), "|"),
    **dict.fromkeys(map(ord, "“”"), '"'),
    ord("\u2011"): "-",
    **dict.fromkeys(_INVISIBLE),
}
# html.unescape would also change URLs in messages: it reads the `&reg` of `?a=1&region=eu` as ®.
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&#34;": '"', "&#39;": "'", "&#x27;": "'"}
_ENTITIES |= {"&nbsp;": " ", "&#160;": " ", "&amp;": "&"}
_BR_TAG = re.compile(r"<(?i:br) ?/?>")
_WIDEST_GAP = 200  # wider ones are narrowed, so that a pattern steps over any gap in bounded time
_WIDE_GAP = re.compile(rf"[ \t]{{{_WIDEST_GAP},}}")
_FEWEST_DOUBLE_SPACED = 12  # in a shorter text, every other line may be blank by chance


def numbered_lines(content: str) -> tuple[list[int], list[str]]:
    r"""The lines, and the number that each has in the file.

    >>> numbered_lines("web-0  \x1b[31mError\x1b[0m<br>web-1&nbsp;&nbsp;Running\r\n&lt;none&gt;")
    ([1, 1, 2], ['web-0  Error', 'web-1  Running', '<none>'])
    """
    numbers, content = _broken_at_tags(_with_plain_characters(content))
    if "&" in content:
        for entity, character in _ENTITIES.items():
            content = content.replace(entity, character)
    lines = [
        _WIDE_GAP.sub(" " * _WIDEST_GAP, line) if len(line) > _WIDEST_GAP else line for line in content.split("\n")
    ]
    is_double_spaced = len(lines) > _FEWEST_DOUBLE_SPACED and not any(lines[1::2])
    return (numbers[::2], lines[::2]) if is_double_spaced else (numbers, lines)


def _with_plain_characters(content: str) -> str:
    if any(escape in content for escape in _ESCAPES):
        content = _TERMINAL_CODE.sub("", content)
    if "\r" in content:
        content = re.sub(r"\r+\n?", "\n", content)
    return content.translate(_PLAIN_CHARACTERS)


def _broken_at_tags(content: str) -> tuple[list[int], str]:
    """The text with a line break for each `<br>`, and the number that each of its lines had before."""
    if not _BR_TAG.search(content):
        return list(range(1, content.count("\n") + 2)), content
    numbered = [(number, part) for number, line in enumerate(content.split("\n"), 1) for part in _parts(line)]
    return [number for number, _ in numbered], "\n".join(part for _, part in numbered)


def _parts(line: str) -> list[str]:
    parts = _BR_TAG.split(line)
    if line.startswith("|") and not parts[0].rstrip().endswith("|"):  # the tag is inside a cell of a Markdown table
        return [" ".join(parts)]
    ends_with_tag = len(parts) > 1 and not parts[-1].strip()
    return parts[:-1] if ends_with_tag else parts
