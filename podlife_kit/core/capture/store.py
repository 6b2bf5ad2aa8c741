"""The `.podlife` file: a zip of a manifest and one Parquet file for each table."""

import io
import os
import zipfile
import zlib
from datetime import datetime
from pathlib import Path

import msgspec
import polars as pl

from podlife_kit.common.atomic import spare_inputs, write_atomically
from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.version import __version__
from podlife_kit.core.capture import migration
from podlife_kit.core.capture.clock import Clock
from podlife_kit.core.capture.model import Capture, Source
from podlife_kit.core.kube.schema import Quote
from podlife_kit.core.readers.files.limits import UnpackBudget
from podlife_kit.core.readers.files.walker import SAVED_MANIFEST, is_saved_capture
from podlife_kit.core.readers.observations import Gap, Skipped

FORMAT_VERSION = 3


class _Versioned(msgspec.Struct):
    format: int


class _Facts(msgspec.Struct):
    """Every field of a Capture but its tables."""

    clock: Clock
    sources: list[Source]
    skipped: list[Skipped]
    gaps: list[Gap]
    denied: frozenset[str]
    origin: dict[str, str]
    namespace: str | None
    since: datetime | None
    until: datetime | None
    losses: list[Skipped] = []
    unused_kinds: frozenset[str] = frozenset()
    unsaved_columns: frozenset[str] = frozenset()
    carried: dict[str, str] = {}
    quotes: list[Quote] = []


class _Manifest(_Versioned):
    written_by: str
    capture: _Facts


def save(capture: Capture, path: str | os.PathLike[str]) -> Path:
    """Writes the capture as one file that `load` opens. It replaces an earlier saved capture, and nothing else."""
    target = Path(path)
    facts = _Facts(**{name: getattr(capture, name) for name in _Facts.__struct_fields__})
    manifest = _Manifest(FORMAT_VERSION, __version__, facts)
    spare_inputs([target], capture.read_from)
    _refuse_unrelated(target)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo(SAVED_MANIFEST), msgspec.json.encode(manifest, order="deterministic"))
        for name in capture.tables:
            table = io.BytesIO()
            capture.tables[name].write_parquet(table, statistics=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.parquet"), table.getvalue())
    write_atomically(target, packed.getvalue())
    return target


def open_saved(path: Path) -> Capture:
    name = str(path)
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            UnpackBudget(name, sum(m.compress_size for m in members)).require(sum(m.file_size for m in members))
            encoded = archive.read(SAVED_MANIFEST)
            if (version := msgspec.json.decode(encoded, type=_Versioned).format) > FORMAT_VERSION:
                raise PodlifeError(
                    f"{name}: was saved in format {version}, and this podlife reads up to format {FORMAT_VERSION}. "
                    "Upgrade podlife-kit."
                )
            manifest = msgspec.json.decode(encoded, type=_Manifest)
            saved_tables = [member.filename.removesuffix(".parquet") for member in members[1:]]
            tables = {table: pl.read_parquet(archive.read(f"{table}.parquet")) for table in saved_tables}
        capture = Capture(tables, **msgspec.structs.asdict(manifest.capture))
        if version == 1:
            capture = migration.from_format_1(capture, msgspec.json.decode(encoded)["capture"]["listed"])
        if version <= 2:
            capture = migration.from_format_2(capture)
        return migration.with_private_text_masked(migration.with_all_columns(capture))
    except (OSError, EOFError, KeyError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise _damaged(name, error) from None
    except (msgspec.DecodeError, pl.exceptions.PolarsError) as error:
        raise _damaged(name, error) from None


def _damaged(name: str, error: Exception) -> PodlifeError:
    return PodlifeError(f"{name}: is a damaged saved capture ({error}). Save it again from its sources.")


def _refuse_unrelated(target: Path) -> None:
    if target.is_dir():
        raise PodlifeError(f"{target}: is a folder. Name a file, such as {target / 'capture.podlife'}")
    if target.exists() and target.stat().st_size:
        with target.open("rb") as existing:
            if not is_saved_capture(existing.read(64)):
                raise PodlifeError(f"{target}: exists and is not a saved capture, so it was left alone")
