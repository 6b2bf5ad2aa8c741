"""Recognises each format of `formats.FORMATS` by a file's first bytes."""

import re
from collections.abc import Callable

from podlife_kit.core.readers.files import limits, timestamps
from podlife_kit.core.readers.logs.audit import calls, envelopes
from podlife_kit.core.readers.sniffing import documents
from podlife_kit.core.readers.sniffing.input_file import InputFile

_LOG_LINE = re.compile(
    rb"[IWEF]\d{4} \d\d:\d\d:\d\d\.\d+ +\d+ \w+\.go:\d+\] "  # I0506 10:00:00.000000    1234 kubelet.go:2421]
    rb'|"ts":[\d.e+]+,"caller":"'  # the same with --logging-format=json
)
_LOG_LINE_START = re.compile(rb"[IWEF]\d{4}\W{1,2}\d\d:")  # also where it was wrapped after the date
# Every Kubernetes component logs in this format, so only the Go files that it names tell a kubelet.
_KUBELET_SOURCE = re.compile(
    rb"(?:kube(?:let\w*|runtime_\w+)|pod_workers|prober|eviction_manager|latency_tracker)\.go:"
)
_LONGEST_SOURCE_NAME = 40
_OPENS_A_VALUE = re.compile(rb'"?message"?: |":"')  # a log line after this is only quoted by an object
# {"status": "success", "data": {"resultType": "matrix", "result": [{"metric": {
_ANSWER_OPENING = re.compile(rb'\s*\{\s*"(?:status|data|warnings|isPartial|error|errorType)"')
_PROMETHEUS_KEY = re.compile(rb'"(?:resultType|errorType)"\s*:|"metric"\s*:\s*\{')
_BINARY_WITHIN_BYTES = 4096


def is_timestamp(file: InputFile) -> bool:
    return bool(timestamps.read(file.name, file.head))


def is_kubelet_log(file: InputFile) -> bool:
    """A paste counts if it has any of a kubelet's lines. A large file has only one reader, so it must be all log."""
    opening = _unwrapped(file.stream.peek(limits.PASTE_BYTES))
    line = _LOG_LINE.search(opening) if _names_a_kubelet(file.name, opening) else None
    if not line or _OPENS_A_VALUE.search(opening, opening.rfind(b"\n", 0, line.start()) + 1, line.start()):
        return False
    if len(opening) < limits.PASTE_BYTES:
        return True
    rest = without_log_lines(opening[: limits.HEAD_BYTES])
    is_dump = documents.opening_of(opening) and documents.has_kubernetes_key(rest)
    return not is_dump and not documents.has_kubectl_text(rest)


def is_empty_or_binary(file: InputFile) -> bool:
    is_empty = not file.head.strip() and len(file.head) < limits.HEAD_BYTES
    # A log that was rotated while it was being written has zeros in it too.
    return is_empty or (b"\0" in file.head[:_BINARY_WITHIN_BYTES] and not is_kubelet_log(file))


def is_audit_export(file: InputFile) -> bool:
    document = file.document
    if document.syntax is None:
        return False
    # An export to S3 has plain entries, but with a time before each, which had to be taken off.
    return envelopes.matches(document.head) or (document.restored is not None and calls.matches(document.head))


def is_prometheus_answer(file: InputFile) -> bool:
    head, start = file.document.head, file.document.start
    return is_json(file) and bool(_ANSWER_OPENING.match(head, start) and _PROMETHEUS_KEY.search(head, start))


def is_json(file: InputFile) -> bool:
    return file.document.syntax == "json"


def is_json_that(matches: Callable[[bytes], bool]) -> Callable[[InputFile], bool]:
    """For a format that is JSON, and that `matches` knows by its first bytes."""
    return lambda file: is_json(file) and matches(file.document.head)


def is_yaml(file: InputFile) -> bool:
    return file.document.syntax == "yaml"


def without_log_lines(content: bytes) -> bytes:
    """Empties the lines of a log, so that the other lines keep their numbers."""
    return b"".join(b"" if _LOG_LINE.search(line) else line for line in re.split(rb"([\r\n]|<br ?/?>)", content))


def _unwrapped(opening: bytes) -> bytes:
    """A few pasted lines of a log may all be wrapped, so that none is recognised as it stands."""
    may_be_pasted = len(opening) < limits.HEAD_BYTES and not opening.startswith((b"---", b"apiVersion:", b"{"))
    return documents.restored_head(opening) if may_be_pasted and _LOG_LINE_START.search(opening) else opening


def _names_a_kubelet(name: str, opening: bytes) -> bool:
    """Whether it names Go files, and either one of them or the file's own name is a kubelet's."""
    is_called_so = "kubelet" in name.rpartition("/")[2]
    return any(
        is_called_so or _KUBELET_SOURCE.search(opening, max(0, found.start() - _LONGEST_SOURCE_NAME), found.end())
        for found in re.finditer(rb"\.go:", opening)
    )
