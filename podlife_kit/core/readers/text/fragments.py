"""YAML and JSON among prose: whole objects, pieces of them, and manifests.

    The status says:
    containerStatuses:
    - name: app
      restartCount: 7
    and it goes on like that.

The three lines in the middle give a Pod without a name. What is valid goes to a real parser, and what is not to
`loose_yaml`. `fragment_objects` tells the kind of each result.
"""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from podlife_kit.core.kube.schema import Object
from podlife_kit.core.readers.files import limits
from podlife_kit.core.readers.objects import yaml_stream
from podlife_kit.core.readers.objects.lenient import to_objects
from podlife_kit.core.readers.text import commands, describe_fields, fragment_objects, loose_yaml
from podlife_kit.core.readers.text.blocks import Block
from podlife_kit.core.readers.text.lines import Line

_ROOT_KEYS = "apiVersion|kind|metadata|spec|status|items"
_INNER_KEYS = (
    "containerStatuses|initContainerStatuses|conditions|containerID|lastState|state|phase|strategy|updateStrategy"
    "|rollingUpdate|replicas|creationTimestamp|deletionTimestamp|deletionGracePeriodSeconds|finalizers"
)
# In a failed pod's status, `message` stands just above `phase`.
_YAML_START = re.compile(rf"(?:- )?(?:{_ROOT_KEYS}|{_INNER_KEYS}):(?:\s+\S+)?$|message: ['\"]?(?:The node|Pod) ")
_JSON_START = re.compile(rf'[{{\[]\s*(?:$|["{{])|"(?:{_ROOT_KEYS}|{_INNER_KEYS})"\s*:')
# An item, a comment, or a key. One with a capital may have only one word after it, or `Note: it fails` would pass.
_YAML_LINE = re.compile(r"-(?:\s|$)|#|[a-z\"'.][^\s]{0,400}:(?:\s|$)|[A-Z][\w./-]{0,317}:(?:\s+\S+)?$")
_JSON_LINE = re.compile(r'[{}\[\]"]|//')
# Where indentation is lost: how many lines that are no keys may follow a key, and one that opens a script.
_MOST_FOLDED_LINES, _MOST_SCRIPT_LINES = 1, 40


def end_of(lines: Sequence[Line], start: int) -> int:
    """The index after the fragment that starts here, or `start` if none does."""
    is_json = bool(_JSON_START.match(lines[start].text))
    if not is_json and not _YAML_START.match(lines[start].text):
        return start
    own_line, margin = _JSON_LINE if is_json else _YAML_LINE, lines[start].indent
    end, is_indented, is_in_script = start + 1, False, False
    for index in _candidates(lines, start, is_json):
        line = lines[index]
        if line.indent > margin or own_line.match(line.text):
            is_indented |= line.indent > margin
            is_in_script = _is_in_script(line.text, is_in_script)
            end = index + 1
        elif is_indented or index - end > (_MOST_SCRIPT_LINES if is_in_script else _MOST_FOLDED_LINES):
            break
    return end


def read(lines: Sequence[Line], block: Block) -> None:
    number = lines[0].number
    kept = [line for line in lines if not line.is_filler]
    problems: list[str] = []
    try:
        is_json = _JSON_START.match(lines[0].text)
        found = _from_json(kept, problems) if is_json else _from_yaml(kept, problems)
    except (limits.UnreadableError, RecursionError):
        found, problems = [], ["too deep"]
    if problems:
        # The problems themselves are not shown, since a decoder's message may quote a secret value.
        block.unread.append((number, "starts YAML or JSON of which some could not be read"))
    fragment_objects.add(found, number, block)


def _candidates(lines: Sequence[Line], start: int, is_json: bool) -> Iterator[int]:
    """The indexes of the lines with text under `start`, up to a fence, other output or the next document."""
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if line.is_fence or (line.text == "---" and not is_json):
            return
        if line.indent <= lines[start].indent and _starts_other(lines, index):
            return
        if line.text and not line.is_filler:
            yield index


def _is_in_script(text: str, was_in_script: bool) -> bool:
    """A script or an annotation opens with `|` or `>`. Without indentation, only the next plain key ends it."""
    return text.endswith(("|", "|-", ">", ">-")) or (was_in_script and not re.match(r"[a-z]\S*:", text))


def _starts_other(lines: Sequence[Line], index: int) -> bool:
    text = lines[index].text
    if commands.is_prompt(text) or (text.startswith("#") and commands.parse(text)):
        return True
    is_header = text.startswith(("NAME ", "NAMESPACE ", "LAST SEEN", "Events:"))
    return is_header or describe_fields.opens_describe(lines, index)


def _from_yaml(lines: list[Line], problems: list[str]) -> list[Object]:
    margin = lines[0].indent
    is_nested = any(line.indent > margin for line in lines)
    if is_nested and re.match(rf"(?:- )?(?:{_ROOT_KEYS}):", lines[0].text):
        text = "".join(f"\n{' ' * (line.indent - margin)}{line.text}" for line in lines)
        parsed = yaml_stream.parse(f"{text}\n".encode(), is_last=False)
        if not parsed.problems:
            return parsed.objects
    return to_objects(loose_yaml.rebuild(loose_yaml.yaml_entries(_outside_text(lines))), problems.append)


def _outside_text(lines: list[Line]) -> Iterator[str]:
    """The lines outside scripts and other blocks of text, as far as indentation shows. A message keeps its block."""
    text_indent = None
    for index, line in enumerate(lines):
        if line.text and (text_indent is None or line.indent <= text_indent):
            text_indent = line.indent if line.text.endswith((" |", " |-", " >", " >-")) else None
            is_message = text_indent is not None and line.text.startswith("message: ")
            yield f"message: {_block_under(lines, index) or '|'}" if is_message else line.text


def _block_under(lines: list[Line], key: int) -> str:
    block = takewhile(lambda line: not line.text or line.indent > lines[key].indent, lines[key + 1 :])
    return "\n".join(line.text for line in block).strip()


def _from_json(lines: list[Line], problems: list[str]) -> list[Object]:
    text = "\n".join(line.text for line in lines if line.text)
    values: list[Any] = []
    position, decoder = 0, json.JSONDecoder()
    try:
        while position < len(text):
            value, position = decoder.raw_decode(text, position)
            values.append(value)
            position += text.startswith("\n", position)
    except ValueError:  # it is cut, or it starts in the middle of an object
        rest = text[position:] if all(isinstance(value, dict) for value in values) else text
        values += loose_yaml.rebuild(loose_yaml.json_entries(rest))
    return to_objects([{"status": value} if _is_bare_status(value) else value for value in values], problems.append)


def _is_bare_status(value: Any) -> bool:
    """The output of `jq .status` has no key above it."""
    return isinstance(value, dict) and "metadata" not in value and bool({"containerStatuses", "phase"} & value.keys())
