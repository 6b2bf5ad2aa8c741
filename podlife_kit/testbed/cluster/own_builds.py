"""Installs programs that the user built, under a name that then stands wherever a version does."""

import logging
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.shipped import cache_folder
from podlife_kit.testbed.cluster.inventory import PROGRAMS, reported_version
from podlife_kit.testbed.cluster.programs import MARKER, Build, Release, add_etcd, build_folder
from podlife_kit.testbed.cluster.release_site import ARCHITECTURE
from podlife_kit.testbed.cluster.versions import OLDEST_MINOR, RELEASE, is_started_alike

_log = logging.getLogger(__name__)

_NAME = re.compile(r"(?!v\d)[A-Za-z][\w.-]{0,39}", re.ASCII)
# Within DIR: the programs themselves, an unpacked release, and where `make` and `build/run.sh make` put them.
_PLACES = (
    *("", "bin", "server/bin", "node/bin"),
    *(f"{top}{how}/bin/linux/{ARCHITECTURE}" for top in ("", "_output/") for how in ("local", "dockerized")),
    "_output/bin",
)


def install_build(folder: Path, name: str, rest: str | None = None, mirror: str | None = None) -> Build:
    """Copies the programs. Those that `folder` lacks come from `rest`, or else from the release that they report."""
    if not _NAME.fullmatch(name):
        raise PodlifeError(
            f"{name!r} cannot name a build. Use up to 40 letters, digits, dots and dashes, "
            "beginning with a letter and unlike a version, as in patched."
        )
    own = _programs_in(folder.expanduser().absolute())
    reported = _version_of(own)
    lacking = [program for program in PROGRAMS if program not in own]
    others = {}
    if lacking:
        base = _installed([Release.named(rest)] if rest else _releases_near(reported), reported, mirror)
        _require_same_flags(lacking, base, Build(name, reported))
        _log.info("From Kubernetes %s: %s", base.exact.version, ", ".join(lacking))
        others = {program: base.folder / "bin" / program for program in lacking}
    _put_in_place(own | others, reported, build_folder(name))
    _log.info("Installed %s as %s, which reports %s", ", ".join(own), name, reported)
    return Build(name, reported)


def _programs_in(folder: Path) -> dict[str, Path]:
    """Where a program was built in two ways, the newer one."""
    if not folder.is_dir():
        raise PodlifeError(f"{folder}: is not a folder. Name the one that holds the programs.")
    found = {name: [file for place in _PLACES if (file := folder / place / name).is_file()] for name in PROGRAMS}
    if not any(found.values()):
        raise PodlifeError(f"{folder}: holds none of {', '.join(PROGRAMS)}, nor an _output with them.")
    return {name: max(files, key=lambda file: file.stat().st_mtime) for name, files in found.items() if files}


def _version_of(programs: dict[str, Path]) -> str:
    """The first one's. The rest must be of its minor version, by which their flags are chosen."""
    versions = {name: reported_version(file) for name, file in programs.items()}
    minors = set()
    for name, version in versions.items():
        found = RELEASE.match(version)
        if not found or int(found["minor"]) < OLDEST_MINOR:
            raise PodlifeError(
                f"{programs[name]}: reports {version}, and the testbed runs 1.{OLDEST_MINOR} or later. "
                "A build knows its version only if `make` made it, in a clone that has the tags."
            )
        minors.add(found["minor"])
    if len(minors) > 1:
        each = ", ".join(f"{name} {version}" for name, version in versions.items())
        raise PodlifeError(f"These are of different minor versions: {each}. Build them again, or remove the old ones.")
    return next(iter(versions.values()))


def _require_same_flags(programs: list[str], base: Release, build: Build) -> None:
    """All of a build's programs are started as its own version needs."""
    if unfit := [program for program in programs if not is_started_alike(program, base.minor, build.minor)]:
        raise PodlifeError(
            f"{', '.join(unfit)} of Kubernetes {base.version} cannot be started as those of 1.{build.minor} are. "
            "Build them too, or name a nearer release with --kubernetes."
        )


def _releases_near(reported: str) -> list[Release]:
    """The release that it was built on, and then any patch of that minor version."""
    tagged = Release(RELEASE.findall(reported)[0][0])
    return [tagged, Release(f"1.{tagged.minor}")]


def _installed(choices: list[Release], reported: str, mirror: str | None) -> Release:
    """The first that can be had."""
    reasons = []
    for release in choices:
        try:
            if not release.is_installed:
                release.install(mirror)
            return release
        except PodlifeError as error:
            reasons.append(str(error))
    advice = f"The build reports {reported}, and lacks some programs. Build them too, or add --kubernetes VERSION."
    raise PodlifeError("\n".join([*reasons, advice]))


def _put_in_place(programs: dict[str, Path], reported: str, folder: Path) -> None:
    """An earlier build of that name stays until this one is whole."""
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache_folder(), prefix=".") as scratch:
            draft = Path(scratch, "new")
            (draft / "bin").mkdir(parents=True)
            for name, file in programs.items():
                shutil.copy(file, draft / "bin" / name)
            add_etcd(draft)
            (draft / MARKER).write_text(reported)
            if folder.exists():
                folder.rename(Path(scratch, "old"))
            draft.rename(folder)
    except OSError as error:
        raise PodlifeError(f"{error.filename or folder}: cannot be installed ({error.strerror})") from None
