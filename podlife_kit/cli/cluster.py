"""`podlife record`. Imports wait inside it, so that the other commands start fast."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.units import parse_duration


def record(
    out: Annotated[Path, typer.Option(help="The new file to write.")],
    context: Annotated[str | None, typer.Option(help="A kubeconfig context. Default: the current one.")] = None,
    namespace: Annotated[str | None, typer.Option("--namespace", "-n", help="Default: all that you may see.")] = None,
    duration: Annotated[str | None, typer.Option(help="Such as 90s, 30m or 1h30m. Default: until Ctrl-C.")] = None,
    logs: Annotated[bool, typer.Option("--logs", help="Also keep failing containers' last words.")] = False,
) -> None:
    """Watch a cluster and keep every change, before events expire and deleted pods vanish."""
    from podlife_kit.core import live

    seconds = None if duration is None else _seconds(duration)
    with (
        _terminate_like_ctrl_c(),
        live.record(out, context=context, namespace=namespace, logs=logs) as recording,
        suppress(KeyboardInterrupt),
    ):
        for kind, reason in recording.unreadable.items():
            typer.echo(f"{kind}: {reason}", err=True)
        typer.echo(f"Recording {f'for {duration}' if duration else 'until Ctrl-C'}.", err=True)
        recording.wait(seconds)
    if refusal := recording.unreadable.get("pods/log"):
        typer.echo(f"Containers' logs could not be read: {refusal}", err=True)
    for reason in dict.fromkeys(recording.gaps.values()):
        kinds = ", ".join(kind for kind, its_reason in recording.gaps.items() if its_reason == reason)
        typer.echo(f"The recording has a gap in {kinds}: {reason}", err=True)
    typer.echo(recording.path)


def _seconds(duration: str) -> float:
    if (seconds := parse_duration(duration)) is None:
        raise PodlifeError(f"{duration!r} is not a duration; write it like 90s, 30m or 1h30m.")
    return seconds


@contextmanager
def _terminate_like_ctrl_c() -> Iterator[None]:
    """`timeout`, systemd and Kubernetes stop a program with SIGTERM, which deserves the same tidy end."""
    import signal

    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
