"""Walks through folders and archives, and hands each plain file to a reader. Nothing is unpacked to disk."""

import bz2
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, cast

from isal import igzip, isal_zlib

from podlife_kit.core.readers.files.limits import MAX_ARCHIVE_DEPTH, MIB, NoInputError, UnpackBudget, UnreadableError
from podlife_kit.core.readers.files.streams import Stream
from podlife_kit.core.readers.logs.containers.places import whose_log
from podlife_kit.core.readers.observations import Observations

# Container logs can hold anything, also text that looks like objects, so only their place tells them apart.
_PASSED_OVER = re.compile(
    r"(^|/)("
    r"(pods/[^/]+|host_service_logs(?!.*/kubelet))/.*\.log(\.[\w.-]+)?"  # a must-gather's logs, except the kubelet's
    r"|podlogs/.*"
    r"|\._[^/]*|__MACOSX/.*|\.git/.*"
    r")$"
)
# People use such names too, so the user is told, unless a list of pods stands two levels up as it does in a dump.
_PROBABLE_LOG = re.compile(
    r"(^|/)([a-z0-9-]+/[a-z0-9.-]+/logs\.txt"  # cluster-info dump: shop/web-0/logs.txt
    r"|pods/[a-z0-9-]+_[^/_]+_[^/]+\.log(\.[\w.-]+)?)$"  # OpenShift CI: pods/shop_web-0_app.log
)
_POD_LIST = re.compile(r"(.*)/pods\.(json|yaml)(\.gz)?")
_BUILD_CLUSTER = re.compile(r"(^|/)build-resources/(pods|events|builds)\.json")
# By the bytes that each compressed format starts with.
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], io.BufferedIOBase]] = {
    b"\x1f\x8b": cast(Callable[..., io.BufferedIOBase], igzip.open),  # much faster than the standard library
    b"\xfd7zXZ\x00": lzma.LZMAFile,
    **{b"BZh%d1AY" % level: bz2.BZ2File for level in range(1, 10)},
}
_ISAL_ERROR = cast(type[Exception], isal_zlib.error)  # its stubs call it an instance
_DAMAGE = (OSError, EOFError, tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, _ISAL_ERROR)
SAVED_MANIFEST = "podlife-manifest.json"  # the first member of a saved capture
_ZIP_NAME_OFFSET = 30
_MAX_NESTED_ZIP_BYTES = 1024 * MIB  # a zip's index is at its end, so one inside a stream is held in memory


def is_saved_capture(head: bytes) -> bool:
    return head.startswith(b"PK") and head[_ZIP_NAME_OFFSET:].startswith(SAVED_MANIFEST.encode())


def _decompressor(head: bytes) -> Callable[[IO[bytes]], io.BufferedIOBase] | None:
    return next((opener for magic, opener in _DECOMPRESSORS.items() if head.startswith(magic)), None)


class Walker:
    """Hands each plain file to `read(name, stream, named)`, where `named` says that the user named that very file."""

    def __init__(
        self,
        read: Callable[[str, Stream, bool], None],
        observations: Observations,
        advance: Callable[[int], None],
    ) -> None:
        self._read = read
        self._skip, self._lose = observations.skip, observations.lose
        self._logs = observations.logs
        self._advance = advance
        self._taken_for_logs: list[str] = []
        self._folders_with_pods: set[str] = set()

    def stream(self, name: str, stream: Stream) -> None:
        self._try_unwrap(name, stream, UnpackBudget(name, None), 0, True)
        self.finish()

    def file(self, file: Path, name: str, inner_path: str | None) -> None:
        """`inner_path` is the file's place in a folder that the user named."""
        try:
            size = file.stat().st_size
            if inner_path and not self._wanted(name, inner_path):
                if whose := whose_log(name):
                    self._logs.add_file(whose, file)
                self._advance(size)
                return
            with file.open("rb") as raw:
                stream = Stream(raw, self._advance)
                budget = UnpackBudget(name, size or None)
                self._try_unwrap(name, stream, budget, 0, inner_path is None, raw if raw.seekable() else None)
        except OSError as error:
            self._lose(name, f"cannot be opened ({error.strerror})")

    def finish(self) -> None:
        """Lists the files that were taken for logs by their name alone."""
        doubtful = [name for name in self._taken_for_logs if name.rsplit("/", 2)[0] not in self._folders_with_pods]
        if doubtful:
            others = f", like {len(doubtful) - 1:,} more" if doubtful[1:] else ""
            self._skip(doubtful[0], f"was taken for a container's log{others}; to have it read, name the file itself")

    def _wanted(self, name: str, inner_path: str) -> bool:
        if _BUILD_CLUSTER.search(inner_path):
            self._skip(name, "describes CI's build cluster, not the cluster under test")
            return False
        if _PASSED_OVER.search(inner_path):
            return False
        if _PROBABLE_LOG.search(inner_path):
            self._taken_for_logs.append(name)
            return False
        if pods := _POD_LIST.fullmatch(name):
            self._folders_with_pods.add(pods[1])
        return True

    def _try_unwrap(
        self, name: str, stream: Stream, budget: UnpackBudget, depth: int, named: bool, file: IO[bytes] | None = None
    ) -> None:
        """A file that cannot be read is listed, and costs only itself."""
        try:
            self._unwrap(name, stream, budget, depth, named, file)
        except UnreadableError as error:
            (self._skip if isinstance(error, NoInputError) else self._lose)(name, str(error))
        except _DAMAGE as error:
            self._lose(name, f"is damaged or cut short ({error})")

    def _unwrap(
        self, name: str, stream: Stream, budget: UnpackBudget, depth: int, named: bool, file: IO[bytes] | None = None
    ) -> None:
        """Takes one layer of packing off, or else reads the file. `file` is the same content, if it can seek."""
        head = stream.peek(tarfile.BLOCKSIZE)
        decompress = _decompressor(head)
        is_zip, is_tar = head.startswith((b"PK\x03\x04", b"PK\x05\x06")), head[257:262] == b"ustar"
        # A tar inside the last compressed layer is part of that layer.
        if ((decompress or is_zip) and depth >= MAX_ARCHIVE_DEPTH) or depth > MAX_ARCHIVE_DEPTH + 1:
            raise UnreadableError(f"is packed deeper than the limit of {MAX_ARCHIVE_DEPTH} layers")
        if is_saved_capture(head):
            raise NoInputError("is a saved capture, which opens only when its file is named on its own")
        if decompress:
            inner = Stream(decompress(cast(IO[bytes], stream)), budget.spend)
            self._unwrap(name, inner, budget, depth + 1, named)
            if inner.cut_short:
                raise UnreadableError("is cut short: its compressed data ends early")
        elif is_tar:
            self._tar(name, stream, budget, depth)
        elif is_zip:
            self._zip(name, file or self._in_memory(stream), budget, depth)
        else:
            self._read(name, stream, named)

    def _tar(self, name: str, stream: Stream, budget: UnpackBudget, depth: int) -> None:
        with tarfile.open(fileobj=cast(IO[bytes], stream), mode="r|", bufsize=64 << 10, errors="replace") as archive:
            for member in archive:
                inner_path = member.name.removeprefix("./")
                if depth or member.issparse():
                    budget.require(max(0, member.size - MIB))  # what was read ahead is already counted
                if not member.isfile():
                    continue
                if self._wanted(f"{name}/{inner_path}", inner_path):
                    content = Stream(cast(IO[bytes], archive.extractfile(member)))
                    self._try_unwrap(f"{name}/{inner_path}", content, budget, depth + 1, False)
                elif whose := whose_log(f"{name}/{inner_path}"):
                    self._logs.add_stream(whose, cast(IO[bytes], archive.extractfile(member)))

    def _zip(self, name: str, file: IO[bytes], budget: UnpackBudget, depth: int) -> None:
        with zipfile.ZipFile(file) as archive:
            members = list(self._zip_members(name, archive))
            budget.require(sum(member.file_size for _, member in members))
            for member_name, member in members:
                try:
                    content = archive.open(member)
                except (RuntimeError, zipfile.BadZipFile) as error:  # encrypted, or an unknown compression
                    self._lose(member_name, f"cannot be unpacked ({error})")
                    continue
                with content:
                    self._try_unwrap(member_name, Stream(content, budget.spend), budget, depth + 1, False)
                self._advance(0 if depth else member.compress_size)
            self._zipped_logs(name, archive, budget)

    def _zipped_logs(self, name: str, archive: zipfile.ZipFile, budget: UnpackBudget) -> None:
        for member in archive.infolist():
            if whose := whose_log(f"{name}/{member.filename}".replace("\\", "/")):
                with suppress(RuntimeError, *_DAMAGE), archive.open(member) as log:  # a lost log hides no trouble
                    self._logs.add_stream(whose, Stream(log, budget.spend))

    def _zip_members(self, name: str, archive: zipfile.ZipFile) -> Iterator[tuple[str, zipfile.ZipInfo]]:
        for member in archive.infolist():
            inner_path = member.filename.replace("\\", "/")
            if not member.is_dir() and self._wanted(f"{name}/{inner_path}", inner_path):
                yield f"{name}/{inner_path}", member

    @staticmethod
    def _in_memory(stream: Stream) -> io.BytesIO:
        data = b"".join(stream.read(MIB) for _ in range(_MAX_NESTED_ZIP_BYTES // MIB))
        if stream.read(1):
            raise UnreadableError("is a zip of over 1 GiB inside a stream; save it as a file and name that")
        return io.BytesIO(data)
