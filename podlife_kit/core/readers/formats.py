"""Tells a file's format by its content, and hands it to that format's reader."""

import io
import re
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.patterns import regex
from podlife_kit.core.kube.schema import Object
from podlife_kit.core.readers import restoring, text
from podlife_kit.core.readers.files import limits, timestamps
from podlife_kit.core.readers.files.limits import NoInputError, UnreadableError
from podlife_kit.core.readers.files.streams import Stream, WithoutLogs, as_utf8
from podlife_kit.core.readers.logs import intervals
from podlife_kit.core.readers.logs.audit import AuditLogs, calls, envelopes
from podlife_kit.core.readers.objects import pasted_yaml, yaml_stream
from podlife_kit.core.readers.objects.json_stream import JsonStream
from podlife_kit.core.readers.objects.lenient import Complain, to_objects
from podlife_kit.core.readers.objects.yaml_pool import YamlPool
from podlife_kit.core.readers.observations import RECORDING_VERSION, NewerRecordingError, Observations

if TYPE_CHECKING:
    from podlife_kit.core.readers.kubelet import KubeletLogs
    from podlife_kit.core.readers.metrics.answers import SavedAnswers

_HEAD_BYTES = 64 << 10
_PASTE_BYTES = 1 << 20  # a file under this size may be a ticket that mixes formats
_MAX_PREAMBLE_LINES = 12
_MAX_COMPLAINTS = 10
_HAS_A_TAB = "has a tab, so its YAML was read as loose text, which can clear less. Replace tabs with spaces"
_DOCUMENT_START = regex(
    rb'^(?P<json>[ \t]*(?:\{\s*["}]|\[\s*[{\]]|[\[{]\s*\Z))'
    rb"|^(?:- )?(?:apiVersion|kind|items|metadata|action|count|eventTime|involvedObject|podlifeRecording|insertId)"
    rb":(?:\s|\Z)",
    re.MULTILINE,
)
_OWN_KEY = regex(rb"apiVersion|involvedObject|containerStatuses|auditID|protoPayload|podlifeRecording")
_LOG_LINE = regex(rb'[IWEF]\d{4} \d\d:\d\d:\d\d\.\d+ +\d+ \w+\.go:\d+\] |"ts":[\d.e+]+,"caller":"')
_OF_A_KUBELET = regex(rb"(?:kube(?:let\w*|runtime_\w+)|pod_workers|prober|eviction_manager|latency_tracker)\.go:")
_QUOTES_A_LINE = regex(rb'"?message"?: |":"')
_ANSWER_OPENING = regex(rb'\s*\{\s*"(?:status|data|warnings|isPartial|error|errorType)"')
_OF_PROMETHEUS = regex(rb'"(?:resultType|errorType)"\s*:|"metric"\s*:\s*\{')
_TYPED_LIST = regex(rb'\wList"|==== START logs')
_POD_STATUS = regex(rb'"(?:phase|containerStatuses|initContainerStatuses)"')
_CLOCK_READING = regex(rb"(?m)^[A-Z][a-z]{2},? .{0,24}\d\d:\d\d:\d\d|^\d{4}-\d\d-\d\dT[\d:]{8}\S*\s*$")  # `date`
_FENCE_OR_PROMPT = regex(
    rb"\n(?:```|~~~|\{code\}|\{noformat\}|(?:[\[(\w][^\n:]{0,80}|[\w.-]+@[^\n ]{1,120}|PS [^\n]{1,200})?[$#>%])\s*\Z"
)
_DUMP_NAME = regex(r"\.(json|jsonl|ya?ml)(\.gz)?$")


class FormatReader:
    """Reads file after file into one Observations. Text waits in `texts`, because its blocks join across files."""

    def __init__(self, observations: Observations, pool: YamlPool) -> None:
        self.texts: list[tuple[int, str]] = []
        self.times_by_folder: dict[str, list[datetime]] = {}
        self.answers: SavedAnswers | None = None
        self.kubelet_logs: KubeletLogs | None = None
        self.audit_logs = AuditLogs(observations)
        self._observations = observations
        self._pool = pool
        self._repeats = yaml_stream.RepeatedPods()
        self._complaints: dict[int, int] = {}

    def read(self, name: str, raw: Stream, named: bool) -> None:
        stream = as_utf8(raw)
        head = stream.peek(_HEAD_BYTES)
        # Dumps are full of files that are none of the kit's business; only a likely input earns a complaint.
        expected = named or bool(_DUMP_NAME.search(name))
        is_one_document = len(head) < _HEAD_BYTES and head.startswith(b"---\n") and b".go:" not in head
        if is_one_document and not named and self._repeats.is_repeat(head):
            return
        is_log = _is_kubelet_log(name, stream.peek(_PASTE_BYTES))
        if (not head.strip() and len(head) < _HEAD_BYTES) or (b"\0" in head[:4096] and not is_log):
            if expected:
                raise NoInputError("is binary, not text or a known archive" if head.strip() else "is empty")
            return
        if times := timestamps.read(name, head):
            self.times_by_folder.setdefault(name.rpartition("/")[0], []).extend(times)
            return
        file = self._observations.open(name)
        paste = _as_paste(stream)
        if is_log:
            self._read_kubelet_log(file, stream, paste)
            paste = _without_log_lines(paste or b"")  # the rest may be a ticket
            if not _OWN_KEY.search(paste) and not _is_kubectl_text(paste):
                return
            stream, head = Stream(io.BytesIO(paste)), paste[:_HEAD_BYTES]
        restored = restoring.RestoredStream(stream) if _is_altered_document(head) else None
        if restored:
            head = restoring.RestoredStream(io.BytesIO(head)).read(_HEAD_BYTES)
        content, (start, is_json) = Stream(restored) if restored else stream, _document_start(head)
        if start is None or (head[:start].strip() and _is_kubectl_text(head[:start], even_unreadable=True)):
            self._keep_text(file, stream, expected)
            return
        # An export to S3 has a time before each entry.
        if envelopes.matches(head) or (restored and calls.matches(head)):
            complain = partial(self._complain, file)
            content.read(start)
            self.audit_logs.read_export(
                file, (envelopes.values if is_json else yaml_stream.values)(content, complain), complain
            )
        elif is_json and _ANSWER_OPENING.match(head, start) and _OF_PROMETHEUS.search(head, start):
            content.read(start)
            self._read_answer(file, content)
        elif is_json:
            self._read_json(file, content, head, paste)
        else:
            self._read_yaml(file, content, start, paste)
        if restored and restored.is_guessed:
            self._complain(file, restoring.GUESSED)

    def _read_kubelet_log(self, file: int, stream: Stream, paste: bytes | None) -> None:
        from podlife_kit.core.readers.kubelet import KubeletLogs  # it needs polars, which nothing else here waits for

        self.kubelet_logs = self.kubelet_logs or KubeletLogs(self._observations)
        self.kubelet_logs.read(file, stream, paste)

    def _read_answer(self, file: int, stream: Stream) -> None:
        from podlife_kit.core.readers.metrics.answers import SavedAnswers  # slow to import, and seldom needed

        self.answers = self.answers or SavedAnswers(self._observations)
        self.answers.read(file, stream)

    def _read_json(self, file: int, stream: Stream, head: bytes, paste: bytes | None) -> None:
        complain: Complain = partial(self._complain, file)
        if calls.matches(head):
            self.audit_logs.read_plain(file, stream, complain)
            return
        if intervals.matches(head):
            for observed in intervals.read(stream, complain):
                self._observations.take(observed, file)
            return
        problems: list[str] = []
        parts: dict[int, int] = {}
        # Logs come only in `cluster-info dump` output, which is made of typed lists.
        content = WithoutLogs(stream) if _TYPED_LIST.search(head) else stream
        values = JsonStream(content, Object, partial(to_objects, complain=complain), problems.append)
        batches = ((batch, values.list_kind, values.lists_opened) for batch in values)
        if paste is not None:
            held = list(batches)
            batches = (one for one in held)
            prose = bytes(values.prose)
            is_fragment = b'"metadata"' not in head + paste and _POD_STATUS.search(paste)
            rest = paste if problems and not any(batch for batch, *_ in held) else prose
            if is_fragment or _CLOCK_READING.search(prose) or (rest and _is_kubectl_text(rest, even_unreadable=True)):
                self.texts.append((file, paste.decode(errors="replace")))
                self._observations.files[file].complaint = problems[0] if problems else None
                return
        try:
            for batch, list_kind, number in batches:
                if list_kind and number not in parts:
                    parts[number] = self._observations.open_part(file)
                self._observations.add(batch, parts[number] if list_kind else file, list_kind)
        except NewerRecordingError as error:
            raise PodlifeError(
                f"{self._observations.files[file].name}: is a recording of format {error}, and this podlife reads "
                f"up to format {RECORDING_VERSION}. Upgrade podlife-kit."
            ) from None
        for problem in problems:
            complain(problem)

    def _read_yaml(self, file: int, stream: Stream, start: int, paste: bytes | None) -> None:
        stream.read(start)
        for chunk, is_last in yaml_stream.chunks(WithoutLogs(stream)):
            if is_last and (closing := _FENCE_OR_PROMPT.search(chunk, max(0, len(chunk) - 256))):
                chunk = chunk[: closing.start() + 1]
            if not self._repeats.is_repeat(chunk):
                self._repeats.note(chunk)
                self._pool.submit(chunk, is_last, partial(self._take_yaml, file, paste))

    def _take_yaml(self, file: int, paste: bytes | None, parsed: yaml_stream.Parsed) -> None:
        if paste and parsed.is_ragged and self._read_pasted_lists(file, paste):
            return
        if paste and parsed.is_ragged and (not _holds_objects(parsed) or _is_kubectl_text(paste)):
            self._hold_text(file, paste)
            self._observations.files[file].complaint = parsed.problems[0] if parsed.problems else None
            return
        self._observations.add(parsed.objects, file)
        self._observations.unused_kinds |= parsed.unused_kinds
        for problem in parsed.problems:
            self._complain(file, problem)

    def _read_pasted_lists(self, file: int, paste: bytes) -> bool:
        """Reads whole YAML Lists as dumps, and what is around them as text. Returns whether it did.

        Beside kubectl's text they are read with it, since its ages are dated by their objects.
        """
        lists, rest = pasted_yaml.lists_and_rest(paste)
        parsed = [yaml_stream.parse(b"\n" + one + b"\n") for one in lists]
        is_any_damaged = any(one.problems for one in parsed) or b"\nitems:" in rest
        if not parsed or is_any_damaged or _is_kubectl_text(rest):
            return False
        for one in parsed:
            self._observations.add(one.objects, file)
            self._observations.unused_kinds |= one.unused_kinds
        self._hold_text(self._observations.open_part(file), rest)
        return True

    def _hold_text(self, file: int, content: bytes) -> None:
        self.texts.append((file, content.decode(errors="replace")))
        if line := pasted_yaml.line_with_tab(content):
            self._observations.skip(self._observations.files[file].name, _HAS_A_TAB, line)

    def _keep_text(self, file: int, stream: Stream, expected: bool) -> None:
        head = stream.peek(_PASTE_BYTES)
        if len(head) < _PASTE_BYTES and self._read_pasted_lists(file, head):
            return
        is_fragment = len(head) < _PASTE_BYTES and re.search(rb'"?(apiVersion|containerStatuses)"?:', head)
        if expected or is_fragment or _is_kubectl_text(head[:_HEAD_BYTES]):
            content = stream.read(limits.MAX_TEXT_BYTES)
            if stream.peek(1):
                raise UnreadableError(f"is text of over the limit of {limits.MAX_TEXT_BYTES // limits.MIB} MiB")
            self._hold_text(file, content)
            self._observations.files[file].complaint = (
                "holds no Kubernetes objects or kubectl output" if expected else None
            )

    def _complain(self, file: int, problem: str) -> None:
        count = self._complaints[file] = self._complaints.get(file, 0) + 1
        if count <= _MAX_COMPLAINTS:
            suffix = "; further problems in this file are not listed" if count == _MAX_COMPLAINTS else ""
            self._observations.lose(self._observations.files[file].name, problem + suffix)


def _document_start(head: bytes) -> tuple[int | None, bool]:
    """Where a document starts, allowing for a prompt, warnings and comments above it, and whether it is JSON."""
    found = _DOCUMENT_START.search(head, 0, 8192)
    if not found:
        return None, False
    preamble = [line for line in head[: found.start()].splitlines() if line.strip() and not line.startswith(b"#")]
    return found.start() if len(preamble) <= _MAX_PREAMBLE_LINES else None, found["json"] is not None


def _is_kubelet_log(name: str, head: bytes) -> bool:
    may_be_wrapped = len(head) < _HEAD_BYTES and not head.startswith((b"---", b"apiVersion:", b"{"))
    if may_be_wrapped and re.search(rb"[IWEF]\d{4}\W{1,2}\d\d:", head):
        head = restoring.RestoredStream(io.BytesIO(head)).read(_HEAD_BYTES)
    files = (head[max(0, found.start() - 40) : found.end()] for found in re.finditer(rb"\.go:", head))
    if not any("kubelet" in name.rpartition("/")[2] or _OF_A_KUBELET.search(file) for file in files):
        return False
    line = _LOG_LINE.search(head)
    if not line or _QUOTES_A_LINE.search(head, head.rfind(b"\n", 0, line.start()) + 1, line.start()):
        return False
    if len(head) < _PASTE_BYTES:
        return True
    # A large file goes to one reader only.
    rest = _without_log_lines(head[:_HEAD_BYTES])
    return not (_document_start(head)[0] is not None and _OWN_KEY.search(rest)) and not _is_kubectl_text(rest)


def _without_log_lines(content: bytes) -> bytes:
    return b"".join(b"" if _LOG_LINE.search(line) else line for line in re.split(rb"([\r\n]|<br ?/?>)", content))


def _is_altered_document(head: bytes) -> bool:
    start, _ = _document_start(head)
    if start is None:
        return bool(_OWN_KEY.search(head))
    return restoring.is_needed(head[start:].decode(errors="replace"))


def _as_paste(stream: Stream) -> bytes | None:
    content = stream.peek(_PASTE_BYTES)
    return content if len(content) < _PASTE_BYTES else None


def _is_kubectl_text(content: bytes, even_unreadable: bool = False) -> bool:
    return text.has_kubectl_text(content.decode(errors="replace"), even_unreadable)


def _holds_objects(parsed: yaml_stream.Parsed) -> bool:
    return any(found.items or found.involved_object for found in parsed.objects) or len(parsed.objects) > 3
