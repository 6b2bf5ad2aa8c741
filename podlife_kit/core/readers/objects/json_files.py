"""Reads a JSON file of objects: `get -o json`, a watch, `cluster-info dump`, or a recording."""

import re
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.kube.schema import Object
from podlife_kit.core.readers.held import Held
from podlife_kit.core.readers.objects.json_stream import JsonStream
from podlife_kit.core.readers.objects.lenient import to_objects
from podlife_kit.core.readers.observations import RECORDING_VERSION, NewerRecordingError, Observations
from podlife_kit.core.readers.sniffing.documents import has_kubectl_text
from podlife_kit.core.readers.sniffing.input_file import InputFile

# Only `cluster-info dump` has container logs in it, and only it prints typed lists: "kind": "PodList".
_CLUSTER_INFO_DUMP = re.compile(rb'\wList"|==== START logs')
_LAST_LINE_OF_A_DUMP = b"Cluster info dumped to standard output"
_POD_STATUS_KEY = re.compile(rb'"(?:phase|containerStatuses|initContainerStatuses)"')
_OUTPUT_OF_DATE = re.compile(
    rb"(?m)^[A-Z][a-z]{2},? .{0,24}\d\d:\d\d:\d\d"  # Mon May  6 10:00:00 UTC 2024
    rb"|^\d{4}-\d\d-\d\dT[\d:]{8}\S*\s*$"  # 2024-05-06T10:00:00Z
)


class _Batch(NamedTuple):
    objects: list[Object]
    list_kind: str | None  # of the list that they are items of, if they are
    list_number: int


def read(held: Held, file: InputFile) -> None:
    source, document = held.observations.files[file.number], file.document
    problems: list[str] = []
    content = file.without_logs(document.stream) if _CLUSTER_INFO_DUMP.search(document.head) else document.stream
    values = JsonStream(content, Object, partial(to_objects, complain=file.complain), problems.append)
    batches: Iterable[_Batch] = (_Batch(objects, values.list_kind, values.lists_opened) for objects in values)
    if file.paste is not None:
        batches = list(batches)
        is_all_broken = bool(problems) and not any(batch.objects for batch in batches)
        if _is_for_text_parsers(file.paste, document.head, bytes(values.prose), is_all_broken):
            held.texts.append((file.number, file.paste.decode(errors="replace")))
            source.complaint = problems[0] if problems else None
            return
    _add(held.observations, file.number, batches)
    for problem in problems:
        file.complain(problem)


def _is_for_text_parsers(paste: bytes, head: bytes, prose: bytes, is_all_broken: bool) -> bool:
    """They can read a bare status, as `jq .status` prints it, and join JSON with a date or a table beside it."""
    is_bare_status = b'"metadata"' not in head + paste and _POD_STATUS_KEY.search(paste)
    if is_bare_status or _OUTPUT_OF_DATE.search(prose):
        return True
    unread = paste if is_all_broken else prose.replace(_LAST_LINE_OF_A_DUMP, b"")
    return bool(unread.strip()) and has_kubectl_text(unread, even_unreadable=True)


def _add(observations: Observations, file: int, batches: Iterable[_Batch]) -> None:
    """Each list is a part of its own, since a loop may have appended them to one file over hours."""
    parts: dict[int, int] = {}
    try:
        for objects, list_kind, list_number in batches:
            if list_kind and list_number not in parts:
                parts[list_number] = observations.open_part(file)
            observations.add(objects, parts[list_number] if list_kind else file, list_kind)
    except NewerRecordingError as error:
        raise PodlifeError(
            f"{observations.files[file].name}: is a recording of format {error}, and this podlife reads "
            f"up to format {RECORDING_VERSION}. Upgrade podlife-kit."
        ) from None
