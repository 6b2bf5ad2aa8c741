"""What every scenario has, whether it is a file or a class."""

import linecache
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import copy
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import ClassVar, Literal, Self

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.units import typed_as
from podlife_kit.testbed.cluster.programs import CURRENT
from podlife_kit.testbed.cluster.settings import Settings
from podlife_kit.testbed.experiments.stage import Stage

Arm = Literal["bug", "control"]
ARMS: tuple[Arm, ...] = ("bug", "control")
NATIVE = "native"
# The columns of every table of runs, which no parameter or figure can be named after.
RUN_COLUMNS: tuple[str, ...] = ("scenario", "arm", "kubernetes", "repeat", "appeared", "error", "note", "recording")
RUN_COLUMNS += ("programs_version", "programs_sha256")


def namespace_for(name: str) -> str:
    """A name that leaves room for a suffix such as -2, which tells apart the runs that share a cluster."""
    return re.sub(r"[^a-z0-9]+", "-", f"podlife-{name}".lower())[:55].strip("-")


class Scenario(ABC):
    """Subclass it as a dataclass, whose fields are its parameters. The attributes mean what a file's keys do."""

    name: str
    bug: str
    about: str = ""
    figures: Mapping[str, str] = {}
    nodes: int = 1
    kubernetes: str = CURRENT
    since: str | None = None
    feature_gates: Mapping[str, bool] = {}
    kubelet_config: Mapping[str, object] = {}
    arms: tuple[Arm, ...] = ARMS
    breaks_a_node: bool = False
    sends_traffic: bool = False  # and has no point without it, so that it needs the testbed
    folder: Path | None = None  # where its kubectl steps look for files
    setup: ClassVar[dict[Arm, str]] = {}
    controller: ClassVar[dict[Arm, str]] = {}
    custom_kinds: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def play(self, stage: Stage, arm: Arm) -> None:
        """Acts the arm out while it is recorded. A control lasts long enough that it could have shown the bug."""

    def timers(self, arm: Arm) -> str:
        return "none shortened"

    def node_grace(self) -> int | None:
        return None

    @property
    def settings(self) -> Settings:
        return Settings(self.feature_gates, self.kubelet_config)

    def require_fit_to_borrow(self, image: str) -> None:
        """Refuses what is known to need the testbed."""
        reasons = {
            "breaks a node or its kubelet": self.breaks_a_node,
            "sends traffic": self.sends_traffic,
            "sets feature gates": self.feature_gates,
            "configures the kubelet": self.kubelet_config,
        }
        if reason := next((reason for reason, holds in reasons.items() if holds), None):
            raise PodlifeError(f"{self.name} {reason}, so it only runs on the testbed.")

    def in_arm(self, arm: Arm) -> Self:
        """This scenario, with the parameters and release of that arm."""
        return self

    @property
    def parameters(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)} if is_dataclass(self) else {}

    def with_parameters(self, given: Mapping[str, object]) -> Self:
        typed = self._typed(given)
        return replace(self, **typed) if is_dataclass(self) else copy(self)

    def origin(self, arm: Arm) -> dict[str, str]:
        """The labels of its recording."""
        return {
            "scenario": self.name,
            "arm": arm,
            "setup": self.setup.get(arm, self.about),
            "controller": self.controller.get(arm, NATIVE),
            "timers": self.timers(arm),
            "parameters": ", ".join(f"{name}={value}" for name, value in self.parameters.items()),
            **self.settings.labels,
        }

    def script(self) -> object:
        """Changes with what it does to a cluster, so that an earlier run is reused only if it did the same."""
        return linecache.getlines(type(self).play.__code__.co_filename), self.parameters, *self.settings.labels.items()

    def require_counts(self) -> None:
        for name, value in self.parameters.items():
            if not isinstance(value, int) or value < 1:
                raise PodlifeError(f"The parameter {name} must be a whole number from 1 up, not {value!r}.")

    def _typed(self, given: Mapping[str, object]) -> dict[str, object]:
        defaults = self.parameters
        if unknown := [name for name in given if name not in defaults]:
            raise PodlifeError(f"{self.name} has no parameter {unknown[0]!r}; it has {', '.join(defaults) or 'none'}.")
        return {name: typed_as(defaults[name], value, name) for name, value in given.items()}
