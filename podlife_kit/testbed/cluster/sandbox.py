"""Private network, mount and process namespaces, and the programs that run in them."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed.cluster.host import SYSTEM_PATH, unshare_command

# The view from inside, as isolate.sh lays it out.
STATE = PurePosixPath("/run/podlife")
SHARED = STATE / "shared"
RUNC = STATE / "runc"
BOOT = STATE / "boot.sh"
API_ADDRESS = "10.200.0.1"
API_PORT = 6443
SERVICE_RANGE = "10.96.0.0/24"

_HERE = Path(__file__).parent
_PATIENCE_S = 180.0
# The shared folder holds keys, and its owner may be killed. It can be removed only from outside the namespaces.
_THEN_REMOVE = 'folder=$1; shift; "$@"; rm -rf -- "$folder"'

# A program that refuses its flags or its file says so in a line like these, and may then print its help or a stack.
#   Error: invalid argument "Typo=true" for "--feature-gates" flag: unrecognized feature gate: Typo
#   E0102 15:04:05.000000      12 run.go:72] "command failed" err="unrecognized feature gate: Typo"
#   E0102 15:04:05.000000      12 server.go:204] "Failed to load kubelet config file" err="failed to decode"
_REFUSAL = re.compile(
    r'^(?:Error: |panic: |F\d{4} .*?\] |E\d{4} .*?\] "(?:command failed|Failed to \w+ kubelet[\w ]*)" err=)(.+)',
    re.MULTILINE,
)


class Sandbox:
    """`folder` is seen inside as SHARED, and `port` on the host's loopback leads to API_PORT inside."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="podlife-testbed-"))
        self._lock = threading.Lock()
        self._control, theirs = socket.socketpair()
        with theirs, socket.create_server(("127.0.0.1", 0)) as listener:
            self.port: int = listener.getsockname()[1]
            handed_over = (theirs.fileno(), listener.fileno())
            supervisor = [sys.executable, "-I", "-S", str(_HERE / "supervisor.py"), *map(str, (*handed_over, API_PORT))]
            isolated = [*unshare_command(), "sh", str(_HERE / "read_only.sh"), *supervisor]
            self._process = subprocess.Popen(
                ["sh", "-c", _THEN_REMOVE, "sh", str(self.folder), *isolated],
                cwd=self.folder,
                env={"PATH": f"{STATE}/release/bin:{SYSTEM_PATH}", "HOME": str(STATE)},
                pass_fds=handed_over,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is for the owner, who then closes the sandbox in order.
            )

    def isolate(self, release_folder: Path, dns_folder: Path) -> None:
        self.run("isolate", ["sh", str(_HERE / "isolate.sh"), str(release_folder), str(dns_folder)])
        self.add_address(API_ADDRESS)

    def add_address(self, address: str) -> None:
        self.run("ip", ["ip", "address", "add", f"{address}/32", "dev", "lo"])

    def close(self) -> None:
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)
        try:
            self._process.wait(timeout=30)
        except subprocess.TimeoutExpired:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
        self._control.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    def write(self, name: str, content: str | bytes) -> str:
        """Puts a file in the shared folder, and gives its path inside."""
        file = self.folder / name
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        file.chmod(0o600)
        return str(SHARED / name)

    def log(self, name: str) -> str:
        """What a program has printed, in all its starts."""
        file = self.folder / f"{name}.log"
        return file.read_text(errors="replace") if file.exists() else ""

    def copy_logs(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for log in self.folder.glob("*.log"):
            if log.stat().st_size:
                shutil.copyfile(log, folder / log.name)

    def new_socket(self) -> socket.socket:
        """A TCP socket of the private network, from which nothing else can be reached."""
        return socket.socket(fileno=self._exchange({"socket": True})[1][0])

    def start(self, name: str, command: list[str]) -> None:
        self._ask(start=name, command=command)

    def kill(self, name: str) -> None:
        self._ask(kill=name)

    def pause(self, name: str) -> None:
        self._ask(signal=signal.SIGSTOP, to=name)

    def resume(self, name: str) -> None:
        self._ask(signal=signal.SIGCONT, to=name)

    def start_and_await(self, name: str, command: list[str], words: str) -> str:
        """Waits until the program prints these words, and gives all that it has printed in this start."""
        earlier = len(self.log(name))
        self.start(name, command)
        self.wait_until(name, lambda: words in self.log(name)[earlier:])
        return self.log(name)[earlier:]

    def run(self, name: str, command: list[str]) -> None:
        self.start(name, command)
        self.wait_until(f"{name} to finish", lambda: self._ask().get(name) == 0)

    def wait_until(self, what: str, is_done: Callable[[], bool]) -> None:
        """Fails as soon as any program does, with its last words."""
        deadline = time.monotonic() + _PATIENCE_S
        while not is_done():
            self.require_no_crash()
            if time.monotonic() > deadline:
                raise PodlifeError(f"The testbed waited {_PATIENCE_S:.0f} s for {what}; is the machine overloaded?")
            time.sleep(0.1)

    def require_no_crash(self) -> None:
        for name, code in self._ask().items():
            if code != 0:
                raise PodlifeError(f"The testbed's {name} exited with code {code}: {_last_words(self.log(name))}")

    def _ask(self, **request: object) -> dict[str, int]:
        return self._exchange(request)[0]

    def _exchange(self, request: dict[str, object]) -> tuple[dict[str, int], list[int]]:
        """The exit codes so far, and the descriptors that came with them."""
        with self._lock:
            try:
                self._control.sendall(json.dumps(request).encode() + b"\n")
                answer, descriptors, *_ = socket.recv_fds(self._control, 1 << 16, 1)
                return json.loads(answer), descriptors
            except (OSError, ValueError):
                raise PodlifeError("The testbed has stopped; `podlife testbed doctor` may say why.") from None


def _last_words(log: str) -> str:
    refusals: list[str] = _REFUSAL.findall(log)
    return refusals[-1][:500] if refusals else " ".join(log.splitlines()[-2:])[-500:]
