"""Starts, lends and ends the kernels in which notebooks run."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from podlife_kit.common.workers import kill_tree

NAME = "python3"
_ARGUMENTS = ["--IPKernelApp.log_level=ERROR", "--HistoryManager.hist_file=:memory:"]
_RESET_PATIENCE_S = 30


class Kernel(KernelManager):
    """This very Python, whichever kernel the user has registered under its name."""

    def __init__(self, folder: Path) -> None:
        super().__init__(
            kernel_name=NAME,
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            client_class="jupyter_client.asynchronous.AsyncKernelClient",  # papermill waits on several channels
        )
        self._clients: list[Any] = []
        no_progress_bars = os.environ | {"TQDM_DISABLE": "1"}  # A page would keep each frame of one.
        self.start_kernel(cwd=str(folder), env=no_progress_bars, extra_arguments=_ARGUMENTS)
        self.pid: int = self.provisioner.pid  # type: ignore[union-attr]

    def client(self, **options: Any) -> Any:
        # papermill leaves its connection open to a kernel that it did not start.
        self._clients.append(super().client(**options))
        return self._clients[-1]

    def disconnect(self) -> None:
        while self._clients:
            self._clients.pop().stop_channels()

    def forget_variables(self) -> None:
        self._clients.append(client := self.blocking_client())
        client.execute("get_ipython().reset()", silent=True, reply=True, timeout=_RESET_PATIENCE_S)

    def end(self) -> None:
        self.disconnect()
        self.shutdown_kernel(now=True)


class Kernels:
    """Importing polars and Altair takes longer than most notebooks run, so a kernel may serve several in turn."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._idle: list[Kernel] = []
        self._busy: list[Kernel] = []
        self._is_closed = False
        self._lock = threading.Lock()

    @contextmanager
    def lend(self, *, is_shared: bool) -> Iterator[Kernel]:
        """Without `is_shared` the kernel is new, and is not used again."""
        with self._lock:
            if self._is_closed:
                raise InterruptedError("the run was stopped")
            kernel = self._idle.pop() if is_shared and self._idle else Kernel(self._folder)
            self._busy.append(kernel)
        is_fit_for_more = False
        try:
            yield kernel
            if is_shared:
                kernel.forget_variables()
                kernel.disconnect()
                is_fit_for_more = True
        finally:
            with self._lock:
                self._busy.remove(kernel)
                if is_fit_for_more and not self._is_closed:
                    self._idle.append(kernel)
                else:
                    kernel.end()

    def close(self) -> None:
        """A notebook that still runs then fails, and its thread cleans up."""
        with self._lock:
            self._is_closed = True
            for kernel in self._busy:
                kill_tree(kernel.pid)
            while self._idle:
                self._idle.pop().end()
