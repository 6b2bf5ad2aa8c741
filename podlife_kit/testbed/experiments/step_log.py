"""Notes each step of a run in three places.

recording.jsonl   when it began, and what it was about, without commands, values or manifests
steps.log         the same for people, with all of kubectl's words and what it printed
steps.jsonl       all its arguments and how long it took, from which report.md tells how to do it by hand
"""

import inspect
import re
import shlex
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from itertools import takewhile
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from podlife_kit.core.kube.schema import ScenarioStep
from podlife_kit.core.live.journal import timestamp
from podlife_kit.core.live.recorder import Recording

T = TypeVar("T")

_FOR_PEOPLE, _IN_FULL = "steps.log", "steps.jsonl"
_NAME = re.compile(r"[\w./-]*\w", re.ASCII)


class Taken(msgspec.Struct):
    """A call of a method of the Stage."""

    method: str
    arguments: dict[str, Any]
    took_s: float = 0.0

    @property
    def subject(self) -> str | None:
        """Of kubectl's words, those before the first flag or value: `set env pod/web`, but not `TOKEN=…`."""
        match self.arguments:
            case {"objects": objects}:
                return ", ".join(f"{one.get('kind')}/{one['metadata'].get('name')}" for one in objects)
            case {"words": words}:
                return " ".join(takewhile(lambda word: _NAME.fullmatch(word) and word[0] != "-", words))
            case {"kind": kind, "manifest": {"metadata": {"name": name}}} | {"kind": kind, "name": name}:
                return f"{kind}/{name}"
            case {"seconds": seconds}:
                return f"{max(seconds, 0):.3g} s" if seconds < 100 else f"{seconds:.0f} s"
        return next((self.arguments[name] for name in ("kind", "service", "what") if name in self.arguments), None)

    def __str__(self) -> str:
        match self.arguments:
            case {"words": words}:
                detail = shlex.join(words)
            case {"query": said} | {"node": said}:
                detail = " ".join(said.split())
            case _:
                detail = self.subject or ""
        return f"{self.method.replace('_', ' ')} {detail}".strip()


class StepLog:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._recording: Recording | None = None
        self._lock = threading.Lock()

    @contextmanager
    def kept_with(self, recording: Recording) -> Iterator[None]:
        """What the stage does before and after, to set up and to tidy, is no step."""
        self._folder.mkdir(parents=True, exist_ok=True)
        self._recording = recording
        try:
            yield
        finally:
            self._recording = None

    @contextmanager
    def noting(self, step: Taken) -> Iterator[None]:
        if self._recording:
            noted = ScenarioStep(step.method.replace("_", " "), step.subject, step.arguments.get("node"))
            self._recording.note("STEP", scenarioStep=noted)
        self.print(f"{timestamp()} {step}\n")
        began = time.monotonic()
        yield
        step.took_s = round(time.monotonic() - began, 1)
        self._append(_IN_FULL, msgspec.json.encode(step, enc_hook=lambda _: None).decode() + "\n")

    def print(self, text: str) -> None:
        if text:
            self._append(_FOR_PEOPLE, text.removesuffix("\n") + "\n")

    def _append(self, name: str, text: str) -> None:
        if self._recording:
            with self._lock, (self._folder / name).open("a", encoding="utf-8", errors="replace") as file:
                file.write(text)


def steps_taken(folder: Path) -> list[Taken]:
    """Empty for a run that an earlier release did."""
    file = folder / _IN_FULL
    return msgspec.json.Decoder(Taken).decode_lines(file.read_bytes()) if file.exists() else []


def methods_are_steps(*, but: tuple[str, ...]) -> Callable[[type[T]], type[T]]:
    """Has each public method of a class noted in its `step_log`, so that a new step cannot be forgotten."""

    def decorate(cls: type[T]) -> type[T]:
        for name, method in inspect.getmembers(cls, inspect.isfunction):
            if not name.startswith("_") and name not in but:
                setattr(cls, name, _noted(method))
        return cls

    return decorate


def _noted(method: Callable[..., T]) -> Callable[..., T]:
    @wraps(method)
    def noted(*given: Any, **named: Any) -> T:
        call = inspect.signature(method).bind(*given, **named)
        call.apply_defaults()
        with call.arguments.pop("self").step_log.noting(Taken(method.__name__, call.arguments)):
            return method(*given, **named)

    return noted
