"""Kubernetes' version numbers, and what must be said to the programs of only some versions."""

import re
from copy import copy
from dataclasses import dataclass
from typing import Any

OLDEST_MINOR = 20
# A release is 1.34, 1.34.3 or 1.35.0-alpha.1. A build 23 commits after that one is v1.35.0-alpha.1.23+abc-dirty.
RELEASE = re.compile(r"v?(?P<tag>1\.(?P<minor>\d+)(?:\.\d+(?:-(?:alpha|beta|rc)\.\d+)?)?)")


@dataclass(frozen=True)
class _Need:
    """From the minor version `since`, and before `until`. `{state}` stands for the node's own folder."""

    program: str
    since: int = OLDEST_MINOR
    until: int | None = None
    flag: str | None = None
    setting: tuple[str, object] | None = None


# The numbers are those of pull requests to kubernetes/kubernetes, as the release notes give them.
_NEEDS = (
    # Closes the insecure port. The flag has no effect from 1.22 (#96216), and 1.24 refuses it.
    _Need("kube-controller-manager", until=23, flag="--port=0"),
    _Need("kube-scheduler", until=23, flag="--port=0"),
    # Docker was the default until 1.24, which deprecated this flag (#107094). 1.27 refuses it.
    _Need("kubelet", until=24, flag="--container-runtime=remote"),
    # New in 1.22 (#92863). The kubelet then bears with kernel settings that it may not write.
    _Need("kubelet", since=22, setting=("featureGates", {"KubeletInUserNamespace": True})),
    # New in 1.30 (#112957). Before it, all nodes share /var/log/pods.
    _Need("kubelet", since=30, setting=("podLogsDir", "{state}/logs")),
    # New in 1.31 (#126031). From 1.35 it is true unless set, and no kubelet starts on cgroup v1 (#134298).
    _Need("kubelet", since=31, setting=("failCgroupV1", False)),
)


def flags(program: str, minor: int) -> list[str]:
    return [need.flag for need in _needs(program, minor) if need.flag]


def kubelet_settings(minor: int, state: object) -> dict[str, Any]:
    settings = dict(need.setting for need in _needs("kubelet", minor) if need.setting)
    return {name: one.format(state=state) if isinstance(one, str) else copy(one) for name, one in settings.items()}


def is_started_alike(program: str, minor: int, other_minor: int) -> bool:
    return _needs(program, minor) == _needs(program, other_minor)


def _needs(program: str, minor: int) -> list[_Need]:
    return [need for need in _NEEDS if need.program == program and need.since <= minor < (need.until or minor + 1)]
