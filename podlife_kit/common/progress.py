"""A progress bar for the terminal and for notebooks, which appears only once the work has taken a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from time import monotonic

_PATIENCE_S = 1.0
_REFRESH_S = 0.2
_LOG_EVERY_S = 10.0


@contextmanager
def progress(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Yields `advance(amount)`."""
    done, due = 0.0, monotonic() + _PATIENCE_S
    show: Callable[[float], None] | None = None
    with ExitStack() as stack:

        def advance(amount: float) -> None:
            nonlocal done, due, show
            done += amount
            if (now := monotonic()) >= due:
                show = show or stack.enter_context(_display()(label, total))
                show(done)
                due = now + _REFRESH_S

        yield advance


def _display() -> Callable[[str, float | None], AbstractContextManager[Callable[[float], None]]]:
    if "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel"):
        return _in_notebook
    return _in_terminal if sys.stderr.isatty() else _in_log


def _share(done: float, total: float | None) -> str:
    return f"{min(done / total, 1):.0%}" if total else f"{done / 1e6:,.0f} MB"


@contextmanager
def _in_notebook(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    from IPython.display import DisplayHandle

    handle = DisplayHandle()  # type: ignore[no-untyped-call]

    def html(done: float) -> dict[str, str]:
        value = f' value="{done}" max="{total}"' if total else ""
        return {"text/html": f"<progress{value}></progress> {label} {_share(done, total)}"}

    handle.display(html(0), raw=True)  # type: ignore[no-untyped-call]
    try:
        yield lambda done: handle.update(html(done), raw=True)  # type: ignore[no-untyped-call]
    finally:
        handle.update({"text/html": ""}, raw=True)  # type: ignore[no-untyped-call]


@contextmanager
def _in_terminal(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def _in_log(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    due = monotonic() + _LOG_EVERY_S / 2

    def show(done: float) -> None:
        nonlocal due
        if monotonic() >= due:
            print(f"{label} {_share(done, total)}", file=sys.stderr)
            due = monotonic() + _LOG_EVERY_S

    yield show
