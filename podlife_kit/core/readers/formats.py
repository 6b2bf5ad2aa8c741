"""The table of formats. A file is known by its content, and goes to the first format that recognises it.

A new format is a reader and a line in `FORMATS`. logs/intervals/ is one to copy.
"""

from collections.abc import Callable
from typing import NamedTuple

from podlife_kit.core.readers import pastes, sniffing
from podlife_kit.core.readers.files.streams import Stream
from podlife_kit.core.readers.held import Held
from podlife_kit.core.readers.logs import intervals
from podlife_kit.core.readers.logs.audit import calls
from podlife_kit.core.readers.objects import json_files, yaml_files
from podlife_kit.core.readers.sniffing.input_file import InputFile


class InputFormat(NamedTuple):
    name: str
    recognises: Callable[[InputFile], bool]
    # A reader may return a part of the file that is not its own, which then goes on down the table.
    read: Callable[[Held, InputFile], InputFile | None]


FORMATS = (
    InputFormat("an empty or binary file", sniffing.is_empty_or_binary, pastes.refuse),
    InputFormat("a dump's timestamp file", sniffing.is_timestamp, Held.add_timestamp),
    InputFormat("a kubelet's log", sniffing.is_kubelet_log, Held.add_kubelet_log),
    InputFormat("a cloud's export of an audit log", sniffing.is_audit_export, Held.add_audit_export),
    InputFormat("an answer of Prometheus", sniffing.is_prometheus_answer, Held.add_prometheus_answer),
    InputFormat("an audit log", sniffing.is_json_that(calls.matches), Held.add_audit_log),
    InputFormat("OpenShift CI's intervals", sniffing.is_json_that(intervals.matches), intervals.read_file),
    InputFormat("objects, watches and recordings as JSON", sniffing.is_json, json_files.read),
    InputFormat("the same as YAML", sniffing.is_yaml, yaml_files.read),
    InputFormat("kubectl's text, or a ticket that holds some", lambda _: True, pastes.read),
)


def read(held: Held, name: str, stream: Stream, is_named: bool) -> None:
    """Reads one file. `is_named` says that the user named this very file, and not a folder or archive around it."""
    file = InputFile(held.observations, name, stream, is_named)
    if yaml_files.is_repeated_pod(held, file):
        return
    pastes.read_logs(held, file)
    for known in FORMATS:
        if known.recognises(file):
            rest = known.read(held, file)
            if rest is None:
                break
            file = rest
    file.report_guesses()
