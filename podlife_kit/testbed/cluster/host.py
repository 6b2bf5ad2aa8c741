"""What the testbed needs from the machine, and whether it is there."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed.cluster.programs import Release

SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
_CNI_FOLDERS = ("/usr/lib/cni", "/usr/libexec/cni", "/opt/cni/bin")
_DEBIAN_PACKAGE_OF = {
    "unshare": "util-linux",
    "nsenter": "util-linux",
    "findmnt": "util-linux",
    "mount": "mount",
    "ip": "iproute2",
    "containerd": "containerd",
    "ctr": "containerd",
    "runc": "runc",
}


@dataclass(frozen=True)
class Prerequisite:
    name: str
    met: bool
    remedy: str


def requirements(releases: Iterable[Release]) -> list[Prerequisite]:
    if sys.platform != "linux":
        return [Prerequisite("Linux", False, "use `podlife reproduce --context NAME --yes` on a disposable cluster")]
    missing = {package for program, package in _DEBIAN_PACKAGE_OF.items() if not system_program(program)}
    packages = {package: package not in missing for package in _DEBIAN_PACKAGE_OF.values()}
    packages["containernetworking-plugins"] = cni_folder() is not None
    packages["busybox-static"] = static_busybox() is not None
    return [
        *(Prerequisite(name, met, f"apt-get install {name}") for name, met in packages.items()),
        Prerequisite("private namespaces", _can_unshare(), "allow user namespaces, and run outside a container"),
        *(
            Prerequisite(f"Kubernetes {r.version}", r.is_installed, f"podlife testbed install --kubernetes {r.version}")
            for r in releases
        ),
    ]


def require_testbed(releases: Iterable[Release]) -> None:
    if unmet := [f"{need.name} ({need.remedy})" for need in requirements(releases) if not need.met]:
        raise PodlifeError(f"The testbed needs {', '.join(unmet)}.")


def system_program(name: str) -> str | None:
    return shutil.which(name, path=SYSTEM_PATH)


def cni_folder() -> str | None:
    plugins = ("ptp", "host-local", "loopback")
    return next((folder for folder in _CNI_FOLDERS if all(Path(folder, name).exists() for name in plugins)), None)


def static_busybox() -> Path | None:
    """The image holds nothing but busybox, so one that needs a loader and libraries is of no use."""
    found = system_program("busybox")
    if found is None:
        return None
    with Path(found).open("rb") as program:
        return None if b"/ld-" in program.read(4096) else Path(found)


def unshare_command() -> list[str]:
    """Runs what follows as PID 1 of new namespaces. When that ends, the kernel ends everything in them."""
    as_root = [] if os.geteuid() == 0 else ["--user", "--map-root-user"]
    namespaces = ["--net", "--mount", "--pid", "--uts", "--ipc"]
    return [system_program("unshare") or "unshare", *as_root, *namespaces, "--fork", "--kill-child", "--mount-proc"]


def _can_unshare() -> bool:
    locking = ["unshare", "--user", "--map-root-user", "--mount", "true"]  # as read_only.sh does
    try:
        return subprocess.run([*unshare_command(), *locking], capture_output=True).returncode == 0
    except OSError:
        return False
