"""Picks a context from the kubeconfig files, which the kubernetes client reads and merges."""

# mypy: allow-untyped-calls

import os
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kubernetes.client import Configuration
from kubernetes.config import ConfigException, incluster_config
from kubernetes.config.kube_config import KubeConfigMerger
from yaml import YAMLError

from podlife_kit.common.errors import PodlifeError

_IN_CLUSTER = "in-cluster"
_PATHS = ("certificate-authority", "client-certificate", "client-key", "tokenFile")


@dataclass(frozen=True)
class Context:
    name: str
    namespace: str
    source: str  # The files, for messages.
    cluster: dict[str, Any] = field(repr=False)
    user: dict[str, Any] = field(repr=False)
    save_refreshed_token: Callable[[], None] | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return f"context {self.name!r} in {self.source}"


def find_context(name: str | None, kubeconfig: Path | None) -> Context:
    """The named context, or else the current one."""
    names = [kubeconfig] if kubeconfig else (os.environ.get("KUBECONFIG") or "~/.kube/config").split(os.pathsep)
    candidates = [Path(name).expanduser().absolute() for name in names if name]
    # The client refuses an empty file, which kubectl passes over.
    if files := [str(file) for file in candidates if file.exists() and file.stat().st_size]:
        return _choose(_merge(files), name)
    if name in (None, _IN_CLUSTER) and os.environ.get("KUBERNETES_SERVICE_HOST"):
        return _service_account()
    looked_at = ", ".join(map(str, candidates))
    raise PodlifeError(f"There is no kubeconfig at {looked_at}; log in to a cluster or set KUBECONFIG.")


def _merge(files: list[str]) -> KubeConfigMerger:
    merger = KubeConfigMerger("")
    for file in files:  # One by one, to name the file at fault. The client's own messages quote credentials.
        try:
            merger.load_config(file)
        except OSError as error:
            raise PodlifeError(f"Cannot read the kubeconfig {file}: {error.strerror}.") from None
        except (YAMLError, ValueError):
            raise PodlifeError(f"{file} is not a valid kubeconfig: it is not YAML.") from None
        except (ConfigException, LookupError, TypeError):
            raise PodlifeError(f"{file} is not a valid kubeconfig: it lacks lists of named entries.") from None
    merger.paths, merger.config_saved = files, deepcopy(merger.config_files)
    return merger


def _choose(merger: KubeConfigMerger, name: str | None) -> Context:
    source = ", ".join(merger.paths)
    # kubectl takes the first file's current context, and the client the last's.
    name = name or next(filter(None, (file.get("current-context") for file in merger.config_files.values())), None)
    contexts = _entries(merger, "context")
    if str(name) not in contexts:
        problem = f"There is no context {name!r}" if name else "No current context is set"
        raise PodlifeError(f"{problem} in {source} (contexts: {', '.join(contexts) or 'none'}).")
    chosen = contexts[str(name)]
    cluster, user = (_entries(merger, part).get(str(chosen.get(part)), {}) for part in ("cluster", "user"))
    if "server" not in cluster:
        raise PodlifeError(f"Context {name!r} in {source} names no cluster with a server address.")
    return Context(str(name), str(chosen.get("namespace", "default")), source, cluster, user, merger.save_changes)


def _entries(merger: KubeConfigMerger, section: str) -> dict[str, dict[str, Any]]:
    """By name, with absolute paths, and without the empty fields that the client would take for settings."""
    entries = {}
    for node in merger.config.value[f"{section}s"]:
        folder = Path(node.path).parent
        try:
            fields = {key: value for key, value in dict(node.safe_get(section) or {}).items() if value}
            fields |= {key: str(folder / fields[key]) for key in _PATHS if key in fields}
            if "exec" in fields and os.sep in fields["exec"]["command"]:
                fields["exec"] = fields["exec"] | {"command": str(folder / fields["exec"]["command"])}
            entries[str(node.value["name"])] = fields
        except (LookupError, TypeError, ValueError):
            raise PodlifeError(f"{node.path} is not a valid kubeconfig: its {section}s are malformed.") from None
    return entries


def _service_account() -> Context:
    settings = Configuration()
    try:
        incluster_config.load_incluster_config(settings)
    except ConfigException as error:
        raise PodlifeError(f"There is no kubeconfig, and this pod's service account is unusable: {error}") from None
    token = Path(incluster_config.SERVICE_TOKEN_FILENAME)
    namespace = file.read_text().strip() if (file := token.with_name("namespace")).is_file() else "default"
    cluster = {"server": settings.host, "certificate-authority": settings.ssl_ca_cert}
    return Context(_IN_CLUSTER, namespace, str(token.parent), cluster, {"tokenFile": str(token)})
