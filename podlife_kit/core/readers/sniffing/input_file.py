"""One file on its way through the table of formats."""

import io
import re
from functools import cached_property

from podlife_kit.core.readers.files import limits
from podlife_kit.core.readers.files.streams import Readable, Stream, as_utf8
from podlife_kit.core.readers.logs.containers.cluster_info import WithoutLogs
from podlife_kit.core.readers.observations import Observations, encodable
from podlife_kit.core.readers.sniffing import documents

_DUMP_NAME = re.compile(r"\.(json|jsonl|ya?ml)(\.gz)?$")
_MAX_COMPLAINTS = 10


class InputFile:
    """Recognisers look at `head` and `document.head`, which uses nothing up. The file's reader takes the stream."""

    def __init__(self, observations: Observations, name: str, stream: Stream, is_named: bool) -> None:
        self.name = name
        self.is_named = is_named
        self.stream = as_utf8(stream)
        opening = self.stream.peek(limits.PASTE_BYTES)
        self.head = self.stream.peek(limits.HEAD_BYTES)
        # All of a file that is small enough to be a ticket, which may mix formats and so be read twice.
        self.paste = opening if len(opening) < limits.PASTE_BYTES else None
        self._observations = observations
        self._document: documents.Document | None = None
        self._complaints = 0

    @cached_property
    def number(self) -> int:
        """Its place in `Observations.files`. It gets one when a reader first asks."""
        return self._observations.open(self.name)

    @property
    def document(self) -> documents.Document:
        self._document = self._document or documents.find(self.stream, self.head)
        return self._document

    @property
    def is_expected(self) -> bool:
        """Whether the user should hear if it gives nothing. Dumps are full of files that were never meant as input."""
        return self.is_named or bool(_DUMP_NAME.search(self.name))

    def with_content(self, content: bytes) -> "InputFile":
        """A part of this file, for another reader."""
        part = InputFile(self._observations, self.name, Stream(io.BytesIO(content)), self.is_named)
        part.number = self.number
        return part

    def without_logs(self, content: Readable) -> Readable:
        """The logs that `cluster-info dump` prints among its objects are set aside as they pass."""
        return WithoutLogs(content, encodable(self.name), self._observations.logs.add_end)

    def complain(self, problem: str) -> None:
        """Lists a part of the file that could not be read."""
        self._complaints += 1
        if self._complaints == _MAX_COMPLAINTS:
            problem += "; further problems in this file are not listed"
        if self._complaints <= _MAX_COMPLAINTS:
            self._observations.lose(self.name, problem)

    def report_guesses(self) -> None:
        """Call it after reading: only then is it known whether wrapped lines had to be joined by guessing."""
        if self._document and self._document.restored and self._document.restored.problem:
            self.complain(self._document.restored.problem)
