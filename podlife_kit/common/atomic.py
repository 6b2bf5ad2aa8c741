"""Writing that loses nothing: a file is written whole or not at all, and never over an input."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from podlife_kit.common.errors import PodlifeError

_OUTPUT_ENDINGS = (".podlife", ".podlife-files", ".html", ".ipynb")


def evidence_among(files: list[Path]) -> list[Path]:
    """A source's files without the kit's own output, which `podlife report . --out report` leaves among them."""
    return [file for file in files if not file.name.endswith(_OUTPUT_ENDINGS)] or files


def spare_inputs(targets: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuses where a file that is to be replaced or removed is one of the input files, by whatever name or link."""
    at_risk = {identity: target for target in targets if (identity := _identity(Path(os.path.realpath(target))))}
    for path in inputs if at_risk else ():
        if (identity := _identity(path)) in at_risk:
            target = at_risk[identity]
            which = "an input" if target.absolute() == path.absolute() else f"the same file as the input {path}"
            raise PodlifeError(f"{target}: is {which}, and would be replaced or removed. Write somewhere else.")


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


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
