"""One pass over a user's sources, whatever their kind."""

import hashlib
import io
import re
import sys
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.kube.schema import Object
from podlife_kit.core.readers import formats, text
from podlife_kit.core.readers.files import timestamps
from podlife_kit.core.readers.files.paths import files_under
from podlife_kit.core.readers.files.streams import Stream
from podlife_kit.core.readers.files.walker import Walker
from podlife_kit.core.readers.held import Held
from podlife_kit.core.readers.objects.json_stream import JsonStream
from podlife_kit.core.readers.objects.lenient import to_objects
from podlife_kit.core.readers.objects.yaml_pool import YamlPool
from podlife_kit.core.readers.observations import EVERYWHERE, Listing, Observations

if TYPE_CHECKING:
    import polars as pl


class Reading:
    """Feeds `observations`. After the last source, `capture/dating.py` has it finish. Call `close` in any case."""

    def __init__(self, observations: Observations, advance: Callable[[float], None], hashed: bool) -> None:
        self.observations = observations
        self._advance = advance
        self._hashed = hashed
        self._pages: list[Listing] = []
        self._named_without_namespace: set[str] = set()
        self._pool = YamlPool()
        self._held = Held(observations, self._pool)

    def path(self, root: Path, shown_as: str) -> str | None:
        """Returns the SHA-256 of a file, or of a folder's `sha256sum` listing."""
        walker, digests = self._walker(), []
        for file in files_under(root):
            inner = "/".join(file.parts[len(root.parts) :]) or "."
            if file != root and file.is_symlink() and not file.resolve().is_relative_to(root.resolve()):
                self.observations.lose(f"{shown_as}/{inner}", "is a link out of the folder; to have it read, name it")
                continue
            walker.file(file, shown_as if file == root else f"{shown_as}/{inner}", None if file == root else inner)
            if self._hashed and (digest := _sha256(file)):
                digests.append(f"{digest}  {inner}\n")
        walker.finish()
        if not digests:
            return None
        return (
            hashlib.sha256("".join(digests).encode(errors="replace")).hexdigest() if root.is_dir() else digests[0][:64]
        )

    def standard_input(self) -> str:
        if sys.stdin is None:
            raise PodlifeError("standard input is closed")
        return self._stream("standard input", Stream(sys.stdin.buffer))

    def pasted(self, name: str, content: str) -> str:
        return self._stream(name, Stream(io.BytesIO(content.encode(errors="replace"))))

    def page(self, kind: str, url: str, body: bytes, seen: datetime) -> None:
        """One page of a live list."""
        file = self.observations.open(url)
        self.observations.files[file].taken_from = self.observations.files[file].taken_to = seen
        if kind not in {listing.kind for listing in self._pages}:  # a list holds as of its first page
            namespace = re.search("/namespaces/([^/]+)/", url)
            self._pages.append(Listing(kind, file, namespace[1] if namespace else EVERYWHERE))
            self.observations.listings.add(self._pages[-1])
        complain = partial(self.observations.lose, url)
        try:
            batches: Iterable[list[Object]] = [msgspec.json.decode(body, type=Object).items or []]
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            batches = JsonStream(io.BytesIO(body), Object, partial(to_objects, complain=complain), complain)
        for batch in batches:
            for item in batch:
                item.kind, item.api_version = kind, None  # where only metadata was asked for, it states other ones
            self.observations.add(batch, file)
        self._advance(len(body))

    def finish_dated(self) -> None:
        """Hands over all that bears its own dates. Text and kubelet logs still wait for the time of capture."""
        self._pool.drain()
        if self._held.answers:
            self._held.answers.finish()
        self._held.audit_logs.finish()
        timestamps.stamp(self.observations.files, self._held.times_by_folder)
        self.observations.finish()

    @property
    def has_undated(self) -> bool:
        return bool(self._held.texts or self._held.kubelet_logs)

    def date_logs(self, births: "pl.DataFrame | None") -> datetime | None:
        """When the kubelet logs end, if they or the pods' `births` tell their year and zone."""
        logs = self._held.kubelet_logs
        return logs.date(births) if logs else None

    def read_texts(self, now: datetime | None) -> text.TextReading | None:
        """Hands over what the texts show, with their ages counted back from `now` unless they prove a later time."""
        if not self._held.texts:
            return None
        first_with = {content: file for file, content in reversed(self._held.texts)}  # a copy adds nothing
        read = text.read(sorted((file, content) for content, file in first_with.items()), now)
        self.observations.take(read.objects)
        self.observations.finish()
        self.observations.listings |= read.listings
        self.observations.unused_kinds |= read.unused_kinds
        self._named_without_namespace = read.named_without_namespace
        for file, content in self._held.texts:
            source = self.observations.files[file]
            source.taken_from = source.taken_to = read.now
            if first_with[content] in read.used_files:
                source.complaint = None
        self._note_unread(read)
        return read

    def read_logs(self, undated_end: datetime | None) -> bool:
        """Hands over what the kubelet logs show, if there are any. One without a date ends at `undated_end`."""
        if not self._held.kubelet_logs:
            return False
        self._held.kubelet_logs.finish(undated_end, self._named_without_namespace)
        self.observations.finish()
        return True

    def note_unusable_files(self) -> None:
        for file in self.observations.files:
            if file.complaint and not file.objects and file.name not in self._held.files_with_quotes:
                self.observations.skip(file.name, file.complaint)

    def close(self) -> None:
        self._pool.close()

    def _note_unread(self, read: text.TextReading) -> None:
        for file, line, reason in read.unread:
            source = self.observations.files[file]
            self.observations.lose(source.name, reason, line)
            if file not in read.used_files and source.complaint:
                source.complaint = f"gives nothing that can be read: line {line} {reason}"
        for file, line in read.unknown_tables:
            self.observations.skip(self.observations.files[file].name, "starts a table of an unknown kind", line)

    def _walker(self) -> Walker:
        return Walker(partial(formats.read, self._held), self.observations, self._advance)

    def _stream(self, name: str, stream: Stream) -> str:
        hashing = _Hashing(stream)
        self._walker().stream(name, Stream(hashing, self._advance))
        return hashing.digest.hexdigest()


class _Hashing:
    def __init__(self, stream: Stream) -> None:
        self.digest = hashlib.sha256()
        self._stream = stream

    def read(self, size: int, /) -> bytes:
        data = self._stream.read(size)
        self.digest.update(data)
        return data


def _sha256(file: Path) -> str | None:
    try:
        if not file.is_file():  # a pipe cannot be read twice
            return None
        with file.open("rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest()
    except OSError:
        return None
