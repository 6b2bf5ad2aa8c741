"""The files that a path or a glob names."""

import glob
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from podlife_kit.common.errors import PodlifeError


def expand(source: str) -> list[Path]:
    """The existing paths that a path or a glob names."""
    path = Path(os.path.expanduser(source))  # noqa: PTH111 - Path.expanduser raises on an unknown user
    if source and os.path.exists(path):  # noqa: PTH110 - Path.exists raises on a name that is too long
        return [path]
    if matches := sorted(glob.glob(str(path), recursive=True)) if source else []:  # noqa: PTH207
        return [Path(match) for match in matches]
    raise PodlifeError(f"{source or repr(source)}: no such file or folder")


def files_under(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return [Path(file) for file in sorted(_walk(os.fspath(path)))]


def _walk(folder: str) -> Iterator[str]:
    """Asks the system only once for each folder, and not for each file."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                yield from _walk(entry.path)
            # Unlike the entry's own test, isfile does not raise on a link that loops.
            elif entry.is_file(follow_symlinks=False) or os.path.isfile(entry):  # noqa: PTH113
                yield entry.path
