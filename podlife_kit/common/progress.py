"""Progress that shows only once the work has taken a while: a bar where someone watches, and lines in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

_PATIENCE_S = 1.0  # Quicker work shows nothing, and does not pay for importing tqdm.
_FIRST_LOG_S, _LOG_EVERY_S = 5.0, 10.0

_Update = Callable[[float], object]


@contextmanager
def progress(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Yields `advance(amount)`. Without a `total`, the amounts are bytes."""
    display = _bar if _is_in_notebook() or sys.stderr.isatty() else _log_lines
    due, unshown = monotonic() + _PATIENCE_S, 0.0
    show: _Update | None = None
    with ExitStack() as stack:

        def advance(amount: float) -> None:
            nonlocal unshown, show
            if show:
                show(amount)
                return
            unshown += amount
            if monotonic() >= due:
                show = stack.enter_context(display(label, total, unshown))

        yield advance


def _is_in_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


@contextmanager
def _bar(label: str, total: float | None, done: float) -> Iterator[_Update]:
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}% {bar:30} {remaining} left" if total else "{desc} {n_fmt}B"
    file = sys.stdout if _is_in_notebook() else sys.stderr  # Jupyter shows standard error in red.
    with tqdm(desc=label, total=total, initial=done, bar_format=layout, unit_scale=True, leave=False, file=file) as bar:
        yield bar.update


@contextmanager
def _log_lines(label: str, total: float | None, done: float) -> Iterator[_Update]:
    """tqdm redraws its line with carriage returns, which a CI log would show as noise."""
    due = monotonic() + _FIRST_LOG_S

    def advance(amount: float) -> None:
        nonlocal done, due
        done += amount
        if monotonic() >= due:
            print(label, f"{min(done / total, 1):.0%}" if total else f"{done / 1e6:,.0f} MB", file=sys.stderr)
            due = monotonic() + _LOG_EVERY_S

    yield advance
