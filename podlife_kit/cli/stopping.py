"""Ctrl-C and SIGTERM end a command in the same tidy way."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

import typer

_TIDYING_S = 2.0
_RETRY_S = 0.05


@contextmanager
def stoppable() -> Iterator[None]:
    """Turns both signals into KeyboardInterrupt, so that the command's `finally` blocks run.

    `timeout`, systemd and Kubernetes stop a program with SIGTERM.
    """
    cause, tidying_until = signal.SIGINT, 0.0

    def interrupt(number: int, frame: object) -> None:
        nonlocal cause, tidying_until
        if monotonic() >= tidying_until:  # `timeout` signals twice, and the second must not stop the tidying
            cause, tidying_until = signal.Signals(number), monotonic() + _TIDYING_S
            raise KeyboardInterrupt

    def interrupt_again(lost: "sys.UnraisableHookArgs") -> None:
        """Sends the signal again. Python drops an exception that is raised in a finalizer, and imports run those."""
        nonlocal tidying_until
        if lost.exc_type is KeyboardInterrupt:
            tidying_until = 0.0
            threading.Timer(_RETRY_S, os.kill, (os.getpid(), cause)).start()
        else:
            sys.__unraisablehook__(lost)

    sys.unraisablehook = interrupt_again
    handled = [number for number in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(number) is not signal.SIG_IGN]
    for number in handled:
        signal.signal(number, interrupt)
    try:
        yield
    except (KeyboardInterrupt, ImportError, RuntimeError) as error:  # an import that is cut short may raise any of them
        if isinstance(error, typer.Exit) or not (tidying_until or isinstance(error, KeyboardInterrupt)):
            raise
        for number in handled:
            signal.signal(number, signal.SIG_IGN)
        print(f"podlife: stopped by {'Ctrl-C' if cause is signal.SIGINT else cause.name}.", file=sys.stderr)
        raise typer.Exit(128 + cause) from None
