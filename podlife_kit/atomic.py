"""Writes a file whole or not at all."""

import os
import tempfile
from pathlib import Path

from podlife_kit.errors import PodlifeError


def write_atomically(path: Path, content: bytes, mode: int = 0o666) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".podlife-") as scratch:
            draft = Path(scratch, "draft")
            with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise PodlifeError(f"{path}: cannot be written ({error.strerror})") from None
