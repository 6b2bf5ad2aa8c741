"""Gets releases from Kubernetes' own release site, or from a mirror that is laid out as it is:

release/stable.txt                                   v1.35.2, the newest of all
release/stable-1.27.txt                              v1.27.16, the newest patch
release/v1.27.16/bin/linux/amd64/kubelet             and kubelet.sha256 beside it
"""

import platform
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from typing import BinaryIO
from urllib.error import HTTPError
from urllib.request import urlopen

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.kube.messages import masked
from podlife_kit.testbed.cluster.inventory import PROGRAMS, sha256
from podlife_kit.testbed.cluster.versions import OLDEST_MINOR, RELEASE

OFFICIAL = "https://dl.k8s.io"
ARCHITECTURE = {"x86_64": "amd64", "aarch64": "arm64"}.get(platform.machine(), platform.machine())  # as Go names it
_PATIENCE_S = 30


class _NotThere(PodlifeError):
    pass


@dataclass(frozen=True)
class ReleaseSite:
    address: str

    def versions(self) -> set[str]:
        """The newest patch of each minor version, since the site has no list of all."""
        found = {newest := self._named_by("stable.txt")}
        for minor in range(OLDEST_MINOR, int(newest.split(".")[1])):
            with suppress(_NotThere):
                found.add(self._named_by(f"stable-1.{minor}.txt"))
        return found

    def fetch(self, version: str, folder: Path) -> None:
        """Into `folder`/bin. The site has no etcd. For a minor version, its newest patch."""
        exact = self._named_by(f"stable-{version}.txt") if version.count(".") == 1 else version
        (folder / "bin").mkdir(parents=True)
        for name in PROGRAMS:
            self._download(f"v{exact}/bin/linux/{ARCHITECTURE}/{name}", folder / "bin" / name)

    def _download(self, path: str, file: Path) -> None:
        stated = re.match(r"[0-9a-f]{64}\b", self._text(f"{path}.sha256").lower())
        if not stated:
            raise PodlifeError(f"{masked(self._url(path))}.sha256 holds no SHA-256.")
        with self._opened(path) as answer, file.open("wb") as copy:
            shutil.copyfileobj(answer, copy)
        if (actual := sha256(file)) != stated[0]:
            raise PodlifeError(
                f"{masked(self._url(path))} is damaged: its SHA-256 is {actual}, and the site states {stated[0]}."
            )
        file.chmod(0o755)

    def _named_by(self, path: str) -> str:
        if named := RELEASE.fullmatch(self._text(path)):
            return named["tag"]
        raise PodlifeError(f"{masked(self._url(path))} names no release.")

    def _text(self, path: str) -> str:
        with self._opened(path) as answer:
            return answer.read(1000).decode(errors="replace").strip()

    @contextmanager
    def _opened(self, path: str) -> Iterator[BinaryIO]:
        url = self._url(path)
        try:
            with urlopen(url, timeout=_PATIENCE_S) as answer:
                yield answer
        except HTTPError as error:
            error.close()
            raise _NotThere(masked(f"{url} answers {error.code} {error.reason}.")) from None
        except (OSError, HTTPException, ValueError) as error:
            raise PodlifeError(masked(f"{url} cannot be fetched: {getattr(error, 'reason', error)}.")) from None

    def _url(self, path: str) -> str:
        return f"{self.address.rstrip('/').removesuffix('/release')}/release/{path}"
