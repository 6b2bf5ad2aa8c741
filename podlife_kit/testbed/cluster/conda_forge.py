"""Gets releases from conda-forge, which lacks 1.26 to 1.28 and the newest."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.shipped import cache_folder

_PACKAGES = ("kubernetes-server", "kubernetes-node", "kubernetes-client")
_CHANNEL = ("--override-channels", "--channel", "conda-forge")


@dataclass(frozen=True)
class CondaForge:
    def versions(self) -> set[str]:
        """Those that it has whole, for this machine."""
        answer = json.loads(_conda("list the releases of Kubernetes", "search", "--json", "kubernetes-*"))
        builds = answer["result"]["pkgs"] if "result" in answer else [one for many in answer.values() for one in many]
        whole = set.intersection(*({one["version"] for one in builds if one["name"] == name} for name in _PACKAGES))
        return {version for version in whole if re.fullmatch(r"1\.\d+\.\d+", version)}

    def fetch(self, version: str, folder: Path) -> None:
        """Into `folder`/bin, with etcd. For a minor version, its newest patch."""
        try:
            create(f"Kubernetes {version}", folder, "etcd", *(f"{package}={version}" for package in _PACKAGES))
        except PodlifeError:
            self._require_offered(version)
            raise
        finally:
            # The downloads hold hard links to the programs, so `remove` would free no space while they stay.
            for download in (cache_folder() / "downloads").glob(f"**/kubernetes-*-{version}[-.]*"):
                shutil.rmtree(download) if download.is_dir() else download.unlink()

    def _require_offered(self, version: str) -> None:
        """Says it plainly, since a quiet installer that finds no such package says nothing at all."""
        try:
            offered = self.versions()
        except PodlifeError:
            return
        if not any(f"{one}.".startswith(f"{version}.") for one in offered):
            raise PodlifeError("conda-forge does not have it.") from None


def create(what: str, folder: Path, *packages: str) -> None:
    _conda(f"install {what}", "create", "--yes", "--quiet", f"--prefix={folder}", *packages)


def _conda(purpose: str, verb: str, *words: str) -> str:
    installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if installer is None:
        raise PodlifeError(f"To {purpose} from conda-forge, micromamba, mamba or conda must be on the PATH.")
    environment = {**os.environ, "CONDA_PKGS_DIRS": str(cache_folder() / "downloads")}
    done = subprocess.run([installer, verb, *_CHANNEL, *words], capture_output=True, text=True, env=environment)
    if done.returncode != 0:
        said = " ".join((done.stderr + done.stdout).split())[-400:] or f"it exited with code {done.returncode}."
        raise PodlifeError(f"{Path(installer).name} could not {purpose}: {said}")
    return done.stdout
