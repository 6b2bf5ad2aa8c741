"""A private, real Kubernetes on this machine, and the experiments that run on it."""

from importlib import import_module
from typing import TYPE_CHECKING

from podlife_kit.testbed.cluster.private import Cluster, private_cluster

if TYPE_CHECKING:
    from podlife_kit.testbed.experiments.bisection import bisect
    from podlife_kit.testbed.experiments.reproduction import Reproduction, reproduce
    from podlife_kit.testbed.experiments.results import appearances, load_runs
    from podlife_kit.testbed.experiments.scenarios.scenario import Scenario
    from podlife_kit.testbed.experiments.stage import Stage
    from podlife_kit.testbed.experiments.sweeping import sweep

# Users find these here, though they are built on this package.
_HOMES = {
    "bisection": ("bisect",),
    "reproduction": ("Reproduction", "reproduce"),
    "results": ("appearances", "load_runs"),
    "scenarios.scenario": ("Scenario",),
    "stage": ("Stage",),
    "sweeping": ("sweep",),
}

__all__ = [
    "Cluster",
    "Reproduction",
    "Scenario",
    "Stage",
    "appearances",
    "bisect",
    "load_runs",
    "private_cluster",
    "reproduce",
    "sweep",
]


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"podlife_kit.testbed.experiments.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
