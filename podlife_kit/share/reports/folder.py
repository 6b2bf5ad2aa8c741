"""Output folders. The kit replaces only files that it wrote itself, never an input, and all of them at once."""

import logging
import os
import re
import secrets
import shutil
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from podlife_kit.common.atomic import spare_inputs, write_atomically
from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.readers.files.paths import files_under

_log = logging.getLogger(__name__)

INDEX = "index.html"
_RUNS = Path("papermill_runs")
_LEDGER = ".podlife-files"  # lists the files of a folder that the kit wrote: NAME, or NAME/CHECKSUM
_DRAFT = ".podlife-draft-"
# These tables take long to make again. So only an experiment may replace runs.csv, and only a batch runs.parquet.
_TABLES = {"runs.csv": "an experiment", "runs.parquet": "a batch"}

FolderName = str | os.PathLike[str] | None  # with None, a new folder under papermill_runs/


class FailedPageError(PodlifeError):
    """A page was written as far as it came, and is worth keeping since it shows why."""


@dataclass
class Draft:
    path: Path  # where to write
    folder: Path  # where that will go
    along_with: Callable[[], None] = lambda: None  # called just before the files are moved, in the same step
    has_failed: bool = False  # A failed draft never replaces an earlier page.
    set_aside: Path | None = None  # where a failed draft was kept instead


@contextmanager
def replacing(
    out: FolderName, names: Collection[str], inputs: Collection[Path], kind: str = "report"
) -> Iterator[Draft]:
    """Yields a draft inside `out`. Once the block has ended well, its files take the earlier output's place.

    `names` are those of its files that are known beforehand, so that a refusal comes before the work.
    A draft that failed shows why, and so is kept: in an unfinished folder, if there is an earlier page.
    """
    folder = new_run_folder(kind) if out is None else Path(out).expanduser()
    draft, is_new = Draft(folder / f"{_DRAFT}{secrets.token_hex(4)}", folder), out is None or not folder.exists()
    try:
        with _writing(folder):
            require_replaceable(folder, names, inputs)
            _spare_tables(folder, names)
            abandoned = list(folder.glob(f"{_DRAFT}*"))  # by a process that was killed
            spare_inputs((file for other in abandoned for file in files_under(other)), inputs)
            for other in abandoned:
                shutil.rmtree(other, ignore_errors=True)
            draft.path.mkdir(parents=True)
        try:
            yield draft
        except FailedPageError:
            draft.has_failed = True
            _conclude(draft, inputs, kind)
            raise
        _conclude(draft, inputs, kind)
    finally:
        shutil.rmtree(draft.path, ignore_errors=True)
        if is_new:
            with suppress(OSError):
                folder.rmdir()  # only if it is still empty


def _spare_tables(folder: Path, names: Collection[str]) -> None:
    if at_risk := _ours(folder).intersection(_TABLES).difference(names):
        table = min(at_risk)
        raise PodlifeError(
            f"{folder}: holds the {table} of {_TABLES[table]}, which would be lost. Choose another folder."
        )


def _conclude(draft: Draft, inputs: Collection[Path], kind: str) -> None:
    if draft.has_failed and (draft.folder / INDEX).exists():
        draft.set_aside = draft.path.rename(unfinished_folder(draft.folder, kind))
        tell_of_unfinished(draft.set_aside)
        return
    publish(draft.path, draft.folder, inputs, draft.along_with)
    for outdated in _unfinished_folders(draft.folder, kind):
        with suppress(PodlifeError):  # One that holds an input stays.
            spare_inputs(files_under(outdated), inputs)
            shutil.rmtree(outdated, ignore_errors=True)


def unfinished_folder(folder: Path, kind: str) -> Path:
    """A new name for work that must not replace the earlier output. The next whole output of its kind removes it."""
    return folder / f"unfinished-{kind}-{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"


def tell_of_unfinished(aside: Path) -> None:
    _log.warning("The earlier output in %s stays. What was done now is in %s.", aside.parent, aside)


def _unfinished_folders(folder: Path, kind: str) -> list[Path]:
    name = re.compile(rf"unfinished-{kind}-\d{{8}}-\d{{6}}-[0-9a-f]{{4}}")
    return [path for path in folder.iterdir() if name.fullmatch(path.name)]


def publish(
    draft: Path, folder: Path, inputs: Collection[Path] = (), along_with: Callable[[], None] = lambda: None
) -> None:
    """Moves the draft's files into the folder, and removes the earlier output's others, so no old page outlives it."""
    names = {path.name for path in draft.iterdir() if not path.is_dir()} - {_LEDGER}
    # An own notebook may have written into subfolders too.
    moves = {file: folder / file.relative_to(draft) for file in files_under(draft) if file != draft / _LEDGER}

    def move() -> None:
        along_with()
        earlier = _ours(folder)
        _write_ledger(folder, earlier | names)
        for file, target in moves.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            file.replace(target)
        for name in earlier - names:
            if (folder / name).is_file():
                (folder / name).unlink()
        _write_ledger(folder, {name for name in earlier | names if (folder / name).exists()})

    with _writing(folder):
        require_replaceable(folder, names, inputs)
        spare_inputs(moves.values(), inputs)
        with ThreadPoolExecutor(1) as thread:  # Ctrl-C reaches only the main thread, and so cannot stop this halfway
            thread.submit(move).result()


def remove_output(folder: Path) -> None:
    """Removes the kit's files, and the folder too if that leaves it empty."""
    for name in (*_ours(folder), _LEDGER):
        if (folder / name).is_file():
            (folder / name).unlink()
    with suppress(OSError):
        folder.rmdir()


def others_in_reach(draft: Draft) -> AbstractContextManager[None]:
    """Links the user's files of the folder into the draft, where their notebooks look for them."""
    ours = {*_ours(draft.folder), _LEDGER, draft.path.name}
    return in_reach(draft, [path.name for path in draft.folder.iterdir() if path.name not in ours])


@contextmanager
def in_reach(draft: Draft, names: Iterable[str]) -> Iterator[None]:
    """Links these files of the folder into the draft, for as long as the block runs."""
    links = [draft.path / name for name in names]
    for link in links:
        with suppress(OSError):  # Windows allows links only to some users
            link.symlink_to(Path(os.pardir, link.name))
    try:
        yield
    finally:
        for link in links:
            if link.is_symlink():
                link.unlink()


def claim_folder(out: FolderName, names: Collection[str], *, kind: str = "report") -> Path:
    """Makes the folder, and reserves names in it for what is written in place."""
    folder = new_run_folder(kind) if out is None else Path(out).expanduser()
    with _writing(folder):
        require_replaceable(folder, names)
        _write_ledger(folder, _ours(folder).union(names))
    return folder


def new_run_folder(kind: str) -> Path:
    stem = f"{kind}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    attempts = count(2)
    folder = _RUNS / stem
    with _writing(_RUNS):
        while True:
            try:
                folder.mkdir(parents=True)
            except FileExistsError:
                folder = _RUNS / f"{stem}-{next(attempts)}"
            else:
                return folder


def require_replaceable(folder: Path, names: Iterable[str], inputs: Iterable[Path] = ()) -> None:
    if folder.exists() and not folder.is_dir():
        raise PodlifeError(f"{folder}: is a file. Name a folder.")
    ours, wanted = _ours(folder), sorted(names)
    spare_inputs((folder / name for name in (*ours, *wanted, _LEDGER)), inputs)
    for name in wanted:
        if (folder / name).is_symlink() or ((folder / name).exists() and name not in ours):
            raise PodlifeError(f"{folder / name}: {_why_not_ours(folder, name)}. Choose another folder.")


def _ours(folder: Path) -> set[str]:
    """The names in the folder that its ledger lists. A notebook that has been edited since is the user's."""
    listed = _ledger(folder)
    return {name for name, checksum in listed.items() if checksum in ("", _checksum(folder / name))}


def _why_not_ours(folder: Path, name: str) -> str:
    was_ours = name in _ledger(folder) and not (folder / name).is_symlink()
    return "was edited after podlife wrote it" if was_ours else "exists and is not podlife's to replace"


def _ledger(folder: Path) -> dict[str, str]:
    """The listed names that are in the folder, each with its checksum if it has one."""
    if not (folder / _LEDGER).is_file():
        return {}
    lines = (folder / _LEDGER).read_text(encoding="utf-8", errors="surrogateescape").splitlines()
    present = {path.name for path in folder.iterdir()}
    return {name: checksum for name, _, checksum in (line.partition("/") for line in lines) if name in present}


def _checksum(file: Path) -> str:
    """Only of a notebook, which is there to be edited."""
    return f"{zlib.crc32(file.read_bytes()):08x}" if file.suffix == ".ipynb" and file.is_file() else ""


def _write_ledger(folder: Path, names: set[str]) -> None:
    lines = "".join(f"{name}/{_checksum(folder / name)}".removesuffix("/") + "\n" for name in sorted(names))
    write_atomically(folder / _LEDGER, lines.encode(errors="surrogateescape"))


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PodlifeError(f"{folder}: cannot be written ({error.strerror})") from None
