"""Reads a YAML file of objects: `get -o yaml`, or a file of a must-gather."""

import re
from functools import partial

from podlife_kit.core.readers import pastes
from podlife_kit.core.readers.files import limits
from podlife_kit.core.readers.held import Held
from podlife_kit.core.readers.objects import yaml_stream
from podlife_kit.core.readers.objects.yaml_stream import Parsed
from podlife_kit.core.readers.sniffing.documents import has_kubectl_text
from podlife_kit.core.readers.sniffing.input_file import InputFile

# The line that gets copied along, under the YAML.
_CLOSING_LINE = re.compile(
    rb"\n(?:```|~~~|\{code\}|\{noformat\}"  # a tracker's fence
    rb"|(?:[\[(\w][^\n:]{0,80}|[\w.-]+@[^\n ]{1,120}|PS [^\n]{1,200})?[$#>%])"  # bash-5.1$  ada@host:~$  PS C:\>
    rb"\s*\Z"
)
_LONGEST_CLOSING_LINE = 256
_MOST_OBJECTS_IN_A_TICKET = 3  # more than this, or any list or event, make a damaged dump of it


def read(held: Held, file: InputFile) -> None:
    """Sends the file to the pool in chunks. `_take` gets each when it is parsed."""
    take = partial(_take, held, file, file.number)
    for chunk, is_last in yaml_stream.chunks(file.without_logs(file.document.past_preamble())):
        if is_last and (closing := _CLOSING_LINE.search(chunk, max(0, len(chunk) - _LONGEST_CLOSING_LINE))):
            chunk = chunk[: closing.start() + 1]
        if not held.listed_pods.has(chunk):
            held.listed_pods.note(chunk)
            held.yaml_pool.submit(chunk, is_last, take)


def is_repeated_pod(held: Held, file: InputFile) -> bool:
    """Whether it is a must-gather's file of one pod, which a list has already given."""
    is_one_document = len(file.head) < limits.HEAD_BYTES and file.head.startswith(b"---\n")
    may_hold_a_log = b".go:" in file.head
    return is_one_document and not may_hold_a_log and not file.is_named and held.listed_pods.has(file.head)


def _take(held: Held, file: InputFile, number: int, parsed: Parsed) -> None:
    if file.paste and parsed.has_other_text:
        if pastes.read_yaml_lists(held, number, file.paste):
            return
        if not _is_dump(parsed) or has_kubectl_text(file.paste):
            pastes.hold(held, number, file.paste)
            held.observations.files[number].complaint = parsed.problems[0] if parsed.problems else None
            return
    held.observations.add(parsed.objects, number)
    held.observations.unused_kinds |= parsed.unused_kinds
    for problem in parsed.problems:
        file.complain(problem)


def _is_dump(parsed: Parsed) -> bool:
    has_list_or_event = any(found.items or found.involved_object for found in parsed.objects)
    return has_list_or_event or len(parsed.objects) > _MOST_OBJECTS_IN_A_TICKET
