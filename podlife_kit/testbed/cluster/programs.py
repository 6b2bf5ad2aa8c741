"""The releases of Kubernetes, and the user's own builds, in a per-user cache folder."""

import logging
import os
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.shipped import cache_folder
from podlife_kit.testbed.cluster import conda_forge
from podlife_kit.testbed.cluster.conda_forge import CondaForge
from podlife_kit.testbed.cluster.inventory import Program, digest, inventory, reported_version
from podlife_kit.testbed.cluster.release_site import OFFICIAL, ReleaseSite
from podlife_kit.testbed.cluster.versions import OLDEST_MINOR, RELEASE

_log = logging.getLogger(__name__)

CURRENT = "1.34"
OLD = "1.21"  # Still reports running containers in a failed pod.
MIRROR = "PODLIFE_KUBERNETES_MIRROR"
MARKER = "installed"  # Holds the version. Written last, so that an interrupted download is not taken for a whole one.
_NEEDED = ("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubelet", "kubectl")


@dataclass(frozen=True)
class Release:
    """A version of Kubernetes, such as 1.34, 1.34.3 or 1.35.0-rc.1, and its place in the cache."""

    version: str

    @classmethod
    def named(cls, version: str) -> "Release":
        """By its version, or a build by its name."""
        match, own = RELEASE.fullmatch(str(version)), builds()
        if match and int(match["minor"]) >= OLDEST_MINOR:
            return Release(match["tag"])
        if version in own:
            return own[version]
        raise PodlifeError(
            f"The testbed runs Kubernetes 1.{OLDEST_MINOR} or later, like {CURRENT}, not {version}. "
            f"Builds of your own (`podlife testbed install --binaries DIR --as NAME`): {', '.join(own) or 'none'}."
        )

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(map(int, self._tag.partition("-")[0].split(".")))

    @property
    def minor(self) -> int:
        return self.numbers[1]

    @property
    def _tag(self) -> str:
        return self.version

    def __lt__(self, other: "Release") -> bool:
        # 1.35.0-rc.1 comes before 1.35.0.
        return (self.numbers, "-" not in self._tag, self._tag) < (other.numbers, "-" not in other._tag, other._tag)

    def covers(self, other: "Release") -> bool:
        """1.34 covers 1.34.3, but neither a pre-release nor a build."""
        is_final = "-" not in other.version and not isinstance(other, Build)
        return other == self or (is_final and other.version.startswith(f"{self.version}."))

    @property
    def exact(self) -> "Release":
        """The newest installed patch that it covers, if there is one."""
        return max(filter(self.covers, installed()), default=self)

    @property
    def identity(self) -> str:
        """Changes when the programs do."""
        return self.version

    @property
    def folder(self) -> Path:
        return installed().get(self.exact, self._own_folder)

    @property
    def programs(self) -> dict[str, Program]:
        return inventory(self.folder / "bin")

    @property
    def is_installed(self) -> bool:
        return self.exact in installed()

    @property
    def _own_folder(self) -> Path:
        return cache_folder() / f"kubernetes-{self.version}"

    def install(self, mirror: str | None = None) -> None:
        """For a minor version, its newest patch."""
        folder, reasons = self._own_folder, []
        if self in installed() or _release_in(folder):
            return None
        _log.info("Getting Kubernetes %s into %s", self.version, folder)
        shutil.rmtree(folder, ignore_errors=True)
        for source in _sources(mirror):
            try:
                source.fetch(self.version, folder)
                return self._complete(folder)
            except PodlifeError as error:
                reasons.append(str(error))
                shutil.rmtree(folder, ignore_errors=True)
        raise PodlifeError("\n  ".join([f"Kubernetes {self.version} cannot be had.", *reasons]))

    def _complete(self, folder: Path) -> None:
        reported = reported_version(folder / "bin" / "kube-apiserver")
        found = RELEASE.match(reported)
        if not found or not self.covers(Release(found["tag"])):
            raise PodlifeError(f"What came under that name reports {reported}.")
        add_etcd(folder)
        (folder / MARKER).write_text(found["tag"])

    def remove(self) -> list[Path]:
        """All the patches that it covers, and what an interrupted install left. Gives their folders."""
        folders = [
            folder
            for folder in sorted(cache_folder().glob("*-*"))
            if folder == self._own_folder or ((release := _release_in(folder)) and self.covers(release))
        ]
        if not folders:
            raise PodlifeError(f"Kubernetes {self.version} is not installed; see `podlife testbed list`.")
        for folder in folders:
            shutil.rmtree(folder)
        return folders


@dataclass(frozen=True)
class Build(Release):
    """The user's own programs. `version` is the name that they were installed under."""

    reported: str

    @property
    def _tag(self) -> str:
        found = RELEASE.match(self.reported)
        assert found  # No other is installed.
        return found["tag"]

    @property
    def identity(self) -> str:
        return f"{self.version}-{digest(self.programs)[:10]}"

    @property
    def _own_folder(self) -> Path:
        return build_folder(self.version)


def build_folder(name: str) -> Path:
    return cache_folder() / f"build-{name}"


def installed() -> dict[Release, Path]:
    """By exact version, or by a build's name."""
    return {release: folder for folder in sorted(cache_folder().glob("*-*")) if (release := _release_in(folder))}


def builds() -> dict[str, Build]:
    return {one.version: one for one in installed() if isinstance(one, Build)}


def obtainable(mirror: str | None = None) -> list[Release]:
    """The releases that are installed or offered, oldest first."""
    known = {release for release in installed() if not isinstance(release, Build)}
    for source in _sources(mirror):
        try:
            known |= set(map(Release, source.versions()))
        except PodlifeError as error:
            _log.warning("Not all releases are known. %s", error)
    return sorted(release for release in known if release.minor >= OLDEST_MINOR)


def add_etcd(folder: Path) -> None:
    """Kubernetes releases none, and any will do: another release's, the machine's, or conda-forge's."""
    places = [folder, *(installed()[release] for release in sorted(installed(), reverse=True))]
    path = os.pathsep.join([*(str(place / "bin") for place in places), *os.get_exec_path()])
    if not (etcd := shutil.which("etcd", path=path)):
        conda_forge.create("etcd", folder / "etcd", "etcd")
        etcd = str(folder / "etcd" / "bin" / "etcd")
    with suppress(shutil.SameFileError):
        shutil.copy(etcd, folder / "bin" / "etcd")


def _sources(mirror: str | None) -> list[CondaForge | ReleaseSite]:
    """A mirror is the only one that is asked. An empty address leaves only conda-forge."""
    if sys.platform != "linux":
        raise PodlifeError("The testbed needs Linux; elsewhere, use `podlife reproduce --context NAME --yes`.")
    mirror = os.environ.get(MIRROR) if mirror is None else mirror
    if mirror is None:
        return [CondaForge(), ReleaseSite(OFFICIAL)]
    return [ReleaseSite(mirror) if mirror else CondaForge()]


def _release_in(folder: Path) -> Release | None:
    kind, _, name = folder.name.partition("-")
    is_whole = (folder / MARKER).exists() and all((folder / "bin" / program).exists() for program in _NEEDED)
    if kind not in ("kubernetes", "build") or not is_whole:
        return None
    # Earlier releases of the kit left the marker empty.
    records = (record.name.split("-")[2] for record in folder.glob("conda-meta/kubernetes-server-*.json"))
    version = (folder / MARKER).read_text() or next(records, "")
    if not RELEASE.match(version):
        return None
    return Build(name, version) if kind == "build" else Release(version)
