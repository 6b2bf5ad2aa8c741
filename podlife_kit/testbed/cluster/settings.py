"""The feature gates and kubelet settings that a user gives a cluster."""

import json
import re
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from podlife_kit.common.errors import PodlifeError

_COMPONENTS = ("kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubelet", "kube-proxy")
_RESERVED_GATE = "KubeletInUserNamespace"
# The settings that keep a kubelet inside the testbed, by what a change would do.
_RESERVED_SETTINGS = {
    "would let the kubelet manage the host": (
        *("cgroupRoot", "cgroupDriver", "cgroupsPerQOS", "enforceNodeAllocatable", "kubeletCgroups", "systemCgroups"),
        *("kubeReservedCgroup", "systemReservedCgroup", "oomScoreAdj", "allowedUnsafeSysctls"),
        *("shutdownGracePeriod", "shutdownGracePeriodCriticalPods", "shutdownGracePeriodByPodPriority"),
    ),
    "would point the kubelet at files or servers outside the testbed": (
        *("containerRuntimeEndpoint", "imageServiceEndpoint", "staticPodPath", "staticPodURL", "staticPodURLHeader"),
        *("podLogsDir", "volumePluginDir", "resolvConf", "tlsCertFile", "tlsPrivateKeyFile", "tracing"),
    ),
    "would change who can reach the kubelet": ("address", "port", "readOnlyPort", "authentication", "authorization"),
    "is written by the testbed": ("apiVersion", "kind"),
    "belongs in feature_gates, from where it reaches every component": ("featureGates",),
}


@dataclass(frozen=True)
class Settings:
    """Whether a name exists is for the components to say, since that depends on the release."""

    feature_gates: Mapping[str, bool] = field(default_factory=dict)
    kubelet_config: Mapping[str, object] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for key, given in (("feature_gates", self.feature_gates), ("kubelet_config", self.kubelet_config)):
            if not isinstance(given, Mapping):
                raise PodlifeError(f"{key} must be a map of names to values, not {given!r}")
        for name, value in self.feature_gates.items():
            require_gate(name, value)
        for name, setting in self.kubelet_config.items():
            require_kubelet_setting(name, setting)

    @property
    def labels(self) -> dict[str, str]:
        """Those that are given, as JSON. Equal settings have equal labels."""
        given = {"feature_gates": self.feature_gates, "kubelet_config": self.kubelet_config}
        return {key: json.dumps(dict(values), sort_keys=True) for key, values in given.items() if values}

    def gates_for(self, component: str, programs: Path) -> dict[str, bool]:
        """Those that its help lists. A gate that no help lists is GA, deprecated or mistyped, and goes to all."""
        return {
            name: value
            for name, value in self.feature_gates.items()
            if name in _listed_gates(programs / component)
            or not any(name in _listed_gates(programs / other) for other in _COMPONENTS)
        }

    def gate_flags(self, component: str, programs: Path) -> list[str]:
        gates = ",".join(f"{name}={str(value).lower()}" for name, value in self.gates_for(component, programs).items())
        return [f"--feature-gates={gates}"] if gates else []


def require_gate(name: object, value: object) -> None:
    if not isinstance(name, str) or not name.isalnum():
        raise PodlifeError(f"{name!r} is not the name of a feature gate, such as SidecarContainers")
    if name == _RESERVED_GATE:
        raise PodlifeError(f"the feature gate {name} is refused: the testbed's kubelets depend on it")
    if not isinstance(value, bool):
        raise PodlifeError(f"the feature gate {name} must be true or false, not {value!r}")


def require_kubelet_setting(name: object, value: object) -> None:
    if not isinstance(name, str) or not name.isalnum():
        raise PodlifeError(f"{name!r} is not the name of a kubelet setting, such as maxPods")
    for reason, names in _RESERVED_SETTINGS.items():
        if name.lower() in map(str.lower, names):
            raise PodlifeError(f"the kubelet setting {name} is refused: it {reason}")
    try:
        json.dumps(value, sort_keys=True, allow_nan=False)
    except (TypeError, ValueError):
        raise PodlifeError(f"the kubelet setting {name} cannot be written as JSON: {value!r}") from None


@cache
def _listed_gates(program: Path) -> frozenset[str]:
    """A program's help has a line for each, such as `InPlacePodVerticalScaling=true|false (BETA - default=true)`."""
    helped = subprocess.run([program, "--help"], capture_output=True, text=True)
    return frozenset(re.findall(r"(\w+)=true\|false", helped.stdout + helped.stderr))
