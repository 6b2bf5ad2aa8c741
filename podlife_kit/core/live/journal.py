"""Writes the lines of a recording. docs/live.md describes the format."""

import threading
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.kube.messages import masked

FORMAT_VERSION = 1
DEFAULT_NAME = "recording.jsonl"


def timestamp(moment: datetime | None = None) -> str:
    return (moment or datetime.now(UTC)).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


class Journal:
    """A new file that threads append to. Each line reaches the system at once, so a killed process loses none."""

    def __init__(self, path: Path, header: Mapping[str, object]) -> None:
        if path.suffix == ".gz":
            raise PodlifeError(f"A recording is written as plain text: name it {path.stem}, and compress it later.")
        if path.exists():
            raise PodlifeError(f"{path} already exists, and a recording never replaces a file; choose another name.")
        self.path = path
        self._lock = threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("xb")
        except OSError as error:
            raise self._cannot_write(error) from None
        self._append({"podlifeRecording": FORMAT_VERSION, "started": timestamp(), **header})

    def write(self, line_type: str, **fields: object) -> None:
        if isinstance(reason := fields.get("reason"), str):
            fields["reason"] = masked(reason)
        with self._lock:  # Stamping under the lock keeps the lines in order of time.
            if not self._file.closed:
                self._append({"type": line_type, "seen": timestamp(), **fields})

    def close(self) -> None:
        with self._lock:
            try:
                self._file.close()
            except OSError as error:
                raise self._cannot_write(error) from None

    def _append(self, line: Mapping[str, object]) -> None:
        try:
            self._file.write(msgspec.json.encode(line) + b"\n")
            self._file.flush()
        except OSError as error:
            raise self._cannot_write(error) from None

    def _cannot_write(self, error: OSError) -> "CannotWrite":
        return CannotWrite(f"Cannot write {self.path}: {error.strerror}.")


class CannotWrite(PodlifeError):
    """Unlike trouble with the server, this ends a recording."""
