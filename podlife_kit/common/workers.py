"""Calls functions in other processes of this machine. One that dies takes only its own call with it.

Workers are plain subprocesses, because no pool of a library does all that a batch needs:

- Forking is unsafe beside polars' threads, and multiprocessing's spawn runs the caller's script again.
- loky avoids both. But when one of its workers dies, as happens when memory runs out, it fails the other workers'
  calls too. And when its owner is killed, its workers work on, with the kernels that they started.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import TypeVar

Argument = TypeVar("Argument")
Answer = TypeVar("Answer")

_SERVE = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class WorkerLostError(Exception):
    """A call's process could not be started, or died."""


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_garbage_rarely() -> None:
    """Only for the kit's own processes, and never for a user's kernel or program.

    Reading makes millions of short-lived containers and no cycles, so frequent collection only costs time.
    """
    gc.set_threshold(200_000, 20, 100)


def wake_on_ctrl_c() -> None:
    """Lets Ctrl-C end a wait. polars installs a signal handler after which the system would resume the wait."""
    if sys.platform != "win32":
        signal.siginterrupt(signal.SIGINT, True)


def kill_tree(pid: int) -> None:
    """Kills a process and its descendants. A signal to its group would miss kernels, which start their own groups."""
    import psutil  # most commands never need it

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        if pid != os.getpid():
            process.suspend()  # so that it starts no more
        for child in process.children():
            kill_tree(child.pid)
        process.kill()


class Workers:
    """Up to `size` processes, each started when first needed, kept from call to call and replaced if it dies."""

    def __init__(self, size: int) -> None:
        wake_on_ctrl_c()
        self._threads = ThreadPoolExecutor(size)
        self._processes: dict[int, subprocess.Popen[bytes]] = {}  # by the thread that talks to each
        self._lock = threading.Lock()
        self._is_closed = False

    def submit(self, function: Callable[[Argument], Answer], argument: Argument) -> Future[Answer]:
        """The function must be importable. If it raises, its worker is lost."""
        return self._threads.submit(self._call, function, argument)

    def close(self) -> None:
        """Ends the workers, and with them the calls that are under way."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._is_closed = True
        for process in self._processes.values():
            if process.poll() is None:
                kill_tree(process.pid)
        self._threads.shutdown()
        for process in self._processes.values():
            _exit_status(process)

    def _call(self, function: Callable[[Argument], Answer], argument: Argument) -> Answer:
        process = self._own_process()
        assert process.stdin and process.stdout
        try:
            pickle.dump(pickle.dumps((function, argument)), process.stdin)
            process.stdin.flush()
            answer: Answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            if (status := _exit_status(process)) >= 0:
                raise WorkerLostError(f"its worker exited with {status}") from None
            raise WorkerLostError(
                f"its worker was ended by signal {-status}, as happens when memory runs out"
            ) from None
        return answer

    def _own_process(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._is_closed:
                raise WorkerLostError("the work was stopped")
            process = self._processes.get(threading.get_ident())
            if process is None or process.poll() is not None:
                process = self._processes[threading.get_ident()] = _start()
            return process


def _start() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-c", _SERVE, *map(str, sys.path)]
    try:
        # Ctrl-C must not reach the worker: while it lives, `kill_tree` can find the kernels that it started.
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True
        )
    except OSError as error:
        raise WorkerLostError(f"no worker could be started ({error})") from None


def _exit_status(process: subprocess.Popen[bytes]) -> int:
    # Wait first, and close the pipes afterwards. A worker kills itself when its input closes, which hides its status.
    with suppress(OSError), process:
        process.wait()
    return process.wait()


def serve() -> None:
    """A worker's main loop. The worker ends when its input closes, so it never outlives its owner."""
    collect_garbage_rarely()
    # What a plugin or a kernel prints must not get into the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(calls,), daemon=True).start()
    while True:
        function, argument = pickle.loads(calls.get())
        pickle.dump(function(argument), answers)
        answers.flush()


def _listen(calls: SimpleQueue[bytes]) -> None:
    """Calls stay pickled here, so that their modules are imported on the main thread."""
    with os.fdopen(os.dup(sys.stdin.fileno()), "rb") as pipe, suppress(EOFError, pickle.UnpicklingError):
        while True:
            calls.put(pickle.load(pipe))
    kill_tree(os.getpid())
