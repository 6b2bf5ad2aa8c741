"""Gets the Kubernetes programs from conda-forge, into a per-user cache folder."""

import json
import logging
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.shipped import cache_folder

_log = logging.getLogger(__name__)

CURRENT = "1.34"
OLD = "1.21"  # Still reports running containers in a failed pod.
_OLDEST_MINOR = 20
_PROGRAMS = ("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubelet", "kubectl")
_PACKAGES = ("kubernetes-server", "kubernetes-node", "kubernetes-client")
_CHANNEL = ("--override-channels", "--channel", "conda-forge")
_MARKER = "installed"  # Written last, so that an interrupted download is not taken for a whole one.


@dataclass(frozen=True)
class Release:
    """A version of Kubernetes, such as 1.34 or 1.34.3, and its place in the cache."""

    version: str

    @classmethod
    def named(cls, version: str) -> "Release":
        match = re.fullmatch(r"v?(1\.(\d+)(\.\d+)?)", str(version))
        if not match or int(match[2]) < _OLDEST_MINOR:
            raise PodlifeError(
                f"The testbed runs Kubernetes 1.{_OLDEST_MINOR} or later, like {CURRENT}, not {version}."
            )
        return cls(match[1])

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(map(int, self.version.split(".")))

    @property
    def minor(self) -> int:
        return self.numbers[1]

    def __lt__(self, other: "Release") -> bool:
        return self.numbers < other.numbers

    def covers(self, other: "Release") -> bool:
        """1.34 covers 1.34.3."""
        return other.numbers[: len(self.numbers)] == self.numbers

    @property
    def exact(self) -> "Release":
        """The newest installed patch that it covers, if there is one."""
        return max(filter(self.covers, installed()), default=self)

    @property
    def folder(self) -> Path:
        return installed().get(self.exact, self._own_folder)

    @property
    def is_installed(self) -> bool:
        return self.exact in installed()

    @property
    def _own_folder(self) -> Path:
        return cache_folder() / f"kubernetes-{self.version}"

    def install(self) -> None:
        """For a minor version, its newest patch."""
        folder = self._own_folder
        if self in installed() or _release_in(folder):
            return
        _log.info("Getting Kubernetes %s into %s", self.version, folder)
        shutil.rmtree(folder, ignore_errors=True)
        packages = ["etcd", *(f"{package}={self.version}" for package in _PACKAGES)]
        try:
            _conda(f"install Kubernetes {self.version}", "create", "--yes", "--quiet", f"--prefix={folder}", *packages)
        finally:
            # The downloads hold hard links to the programs, so `remove` would free no space while they stay.
            for download in (cache_folder() / "downloads").glob(f"**/kubernetes-*-{self.version}[-.]*"):
                shutil.rmtree(download) if download.is_dir() else download.unlink()
        (folder / _MARKER).touch()

    def remove(self) -> list[Path]:
        """All the patches that it covers, and what an interrupted install left. Gives their folders."""
        folders = [
            folder
            for folder in sorted(cache_folder().glob("kubernetes-*"))
            if folder == self._own_folder or ((release := _release_in(folder)) and self.covers(release))
        ]
        if not folders:
            raise PodlifeError(f"Kubernetes {self.version} is not installed; see `podlife testbed list`.")
        for folder in folders:
            shutil.rmtree(folder)
        return folders


def installed() -> dict[Release, Path]:
    """By exact version."""
    return {
        release: folder for folder in sorted(cache_folder().glob("kubernetes-*")) if (release := _release_in(folder))
    }


def offered() -> set[Release]:
    """Those that conda-forge has whole, for this machine."""
    answer = json.loads(_conda("list the releases of Kubernetes", "search", "--json", "kubernetes-*"))
    builds = answer["result"]["pkgs"] if "result" in answer else [one for many in answer.values() for one in many]
    whole = set.intersection(*({one["version"] for one in builds if one["name"] == name} for name in _PACKAGES))
    releases = (Release(version) for version in whole if re.fullmatch(r"1\.\d+\.\d+", version))
    return {release for release in releases if release.minor >= _OLDEST_MINOR}


def obtainable() -> list[Release]:
    """Oldest first. Without conda-forge, those that are installed."""
    try:
        return sorted({*installed(), *offered()})
    except PodlifeError as error:
        _log.warning("%s\nOnly the installed releases are known.", error)
        return sorted(installed())


def _release_in(folder: Path) -> Release | None:
    is_whole = (folder / _MARKER).exists() and all((folder / "bin" / name).exists() for name in _PROGRAMS)
    records = folder.glob("conda-meta/kubernetes-server-*.json") if is_whole else ()
    return next((Release(record.name.split("-")[2]) for record in records), None)


def _conda(purpose: str, verb: str, *words: str) -> str:
    if sys.platform != "linux":
        raise PodlifeError("The testbed needs Linux; elsewhere, use `podlife reproduce --context NAME --yes`.")
    installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if installer is None:
        raise PodlifeError("Installing the testbed needs micromamba, mamba or conda on the PATH.")
    environment = {**os.environ, "CONDA_PKGS_DIRS": str(cache_folder() / "downloads")}
    done = subprocess.run([installer, verb, *_CHANNEL, *words], capture_output=True, text=True, env=environment)
    if done.returncode != 0:
        said = " ".join((done.stderr or done.stdout).split())[-400:]
        raise PodlifeError(f"{Path(installer).name} could not {purpose}: {said}")
    return done.stdout
