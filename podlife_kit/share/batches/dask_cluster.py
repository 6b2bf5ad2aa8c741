"""Performs tasks on a Dask cluster, which gives those of a lost worker to the others."""

from collections.abc import Callable, Generator, Mapping
from concurrent.futures import CancelledError
from importlib import import_module
from typing import Any, TypeVar

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.workers import wake_on_ctrl_c

Key = TypeVar("Key")
Task = TypeVar("Task")
Record = TypeVar("Record")

_WORKER_PATIENCE_S = 300  # a cluster may start its workers only once there is work


def import_dask() -> Any:
    try:
        return import_module("distributed")
    except ImportError:
        raise PodlifeError("--dask needs Dask, which is not installed. Run: pip install 'dask[distributed]'") from None


def _client(address: str) -> Any:
    try:
        return import_dask().Client(address, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise PodlifeError(f"{address}: no Dask scheduler answers there ({error})") from None


def threads_of(address: str) -> int:
    """How many tasks it can perform at once. One, if it starts its workers only once there is work."""
    with _client(address) as client:
        return int(sum(client.nthreads().values())) or 1


def on_dask(
    tasks: Mapping[Key, Task], address: str, perform: Callable[[Task], Record], failed: Callable[[str], Record]
) -> Generator[tuple[Key, Record]]:
    """Yields each task's key and record as it finishes. `failed` makes the record of one that Dask gave up on."""
    distributed = import_dask()
    wake_on_ctrl_c()
    with _client(address) as client:
        try:
            keys = {client.submit(perform, task, pure=False): key for key, task in tasks.items()}
            client.wait_for_workers(1, timeout=_WORKER_PATIENCE_S)
            for done in distributed.as_completed(keys, loop=client.loop):
                yield keys.pop(done), _record(done, failed)
        except (OSError, CancelledError) as error:
            raise PodlifeError(
                f"{address}: the Dask cluster cannot go on ({error}). Finished runs are kept; run the command again."
            ) from None


def _record(done: Any, failed: Callable[[str], Record]) -> Record:
    try:
        record: Record = done.result()
    except (OSError, CancelledError):
        raise
    except Exception as error:  # the run killed one worker after another, or a worker lacks the kit
        return failed(f"Dask could not run it: {type(error).__name__}: {error}")
    return record
