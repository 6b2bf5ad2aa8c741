"""PID 1 of the testbed's namespaces: starts programs on request, and relays connections to the API server.

Run as a script, with the standard library alone. It ends when its control socket closes, which also happens when
the process that owns the testbed is killed; the kernel then ends every other process in the namespace.
"""

import json
import os
import select
import signal
import socket
import sys
import threading
from contextlib import suppress


class Programs:
    """Each is a process group, since nsenter and unshare run the real program as their child."""

    def __init__(self) -> None:
        self._running: dict[str, int] = {}
        self.exit_codes: dict[str, int] = {}

    def start(self, name: str, command: list[str]) -> None:
        self.exit_codes.pop(name, None)
        to_log = [
            (os.POSIX_SPAWN_OPEN, 1, f"{name}.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600),
            (os.POSIX_SPAWN_DUP2, 1, 2),
        ]
        self._running[name] = os.posix_spawnp(command[0], command, os.environ, file_actions=to_log, setpgroup=0)

    def kill(self, name: str) -> None:
        if pid := self._running.pop(name, None):
            os.killpg(pid, signal.SIGKILL)
            with suppress(ChildProcessError):
                while True:
                    os.waitpid(-pid, 0)

    def send(self, name: str, signal_number: int) -> None:
        if pid := self._running.get(name):
            os.killpg(pid, signal_number)

    def reap(self) -> None:
        """Collects our own children, and the orphans that PID 1 inherits."""
        with suppress(ChildProcessError):
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                for name in [name for name, pid in self._running.items() if pid == ended[0]]:
                    del self._running[name]
                    self.exit_codes[name] = os.waitstatus_to_exitcode(ended[1])


def serve(control: socket.socket) -> None:
    """Answers each request with the exit codes of the programs that ended by themselves."""
    programs = Programs()
    requests = control.makefile("rb")
    arrivals = select.poll()
    arrivals.register(control, select.POLLIN)
    while True:
        has_request = arrivals.poll(1000)
        programs.reap()
        if not has_request:
            continue
        if not (line := requests.readline()):
            return
        request = json.loads(line)
        if "start" in request:
            programs.start(request["start"], request["command"])
        if "kill" in request:
            programs.kill(request["kill"])
        if "signal" in request:
            programs.send(request["to"], request["signal"])
        answer = json.dumps(programs.exit_codes).encode() + b"\n"
        if "socket" in request:
            with socket.socket() as inside:
                socket.send_fds(control, [answer], [inside.fileno()])
        else:
            control.sendall(answer)


def relay(listener: socket.socket, port: int) -> None:
    """The listener was opened on the host's loopback, and is the only way in."""
    while True:
        client, _ = listener.accept()
        threading.Thread(target=_relay_one, args=(client, port), daemon=True).start()


def _relay_one(client: socket.socket, port: int) -> None:
    with suppress(OSError), client, socket.socket() as server:
        server.connect(("127.0.0.1", port))
        for end in (client, server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        upstream = threading.Thread(target=_copy, args=(client, server), daemon=True)
        upstream.start()
        _copy(server, client)
        upstream.join()


def _copy(source: socket.socket, target: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(1 << 18):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


def main(control_fd: int, listener_fd: int, api_port: int) -> None:
    if os.getpid() != 1:
        sys.exit("The supervisor only runs as PID 1 of the testbed.")
    control, listener = socket.socket(fileno=control_fd), socket.socket(fileno=listener_fd)
    control.set_inheritable(False)
    listener.set_inheritable(False)
    socket.sethostname("testbed")
    threading.Thread(target=relay, args=(listener, api_port), daemon=True).start()
    with suppress(ConnectionError):
        serve(control)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
