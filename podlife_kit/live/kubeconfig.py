"""Picks a context from the kubeconfig files, by kubectl's rules.

The kubernetes client can do this too, but importing it takes longer than listing most clusters, and where several
files name a current context it takes the last while kubectl takes the first.
"""

import base64
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ryaml

from podlife_kit.errors import PodlifeError


@dataclass(frozen=True)
class Entry:
    """One cluster, user or context, with the folder that its relative paths start from."""

    fields: dict[str, Any]
    folder: Path

    def pem(self, key: str) -> bytes | None:
        """A certificate or key, given either inline or as a file."""
        if inline := self.fields.get(f"{key}-data"):
            return base64.b64decode(inline)
        if name := self.fields.get(key):
            return Path(self.folder, name).read_bytes()
        return None


@dataclass(frozen=True)
class Context:
    name: str
    namespace: str
    cluster: Entry
    user: Entry


def kubeconfig_candidates() -> list[Path]:
    names = os.environ.get("KUBECONFIG") or "~/.kube/config"
    return [Path(name).expanduser() for name in names.split(os.pathsep) if name]


def choose_context(files: list[Path], name: str | None) -> Context:
    """The named context, or else the current one. The first file to define something wins."""
    configs = {file: _read(file) for file in files}
    where = ", ".join(map(str, files))
    contexts = _entries(configs, "context")
    name = name or next(filter(None, (config.get("current-context") for config in configs.values())), None)
    if name is None or name not in contexts:
        problem = f"There is no context {name!r}" if name else "No current context is set"
        raise PodlifeError(f"{problem} in {where} (contexts: {', '.join(contexts) or 'none'}).")
    chosen = contexts[name].fields
    cluster = _entries(configs, "cluster").get(chosen.get("cluster", ""))
    if cluster is None or not cluster.fields.get("server"):
        raise PodlifeError(f"Context {name!r} in {where} names no cluster with a server address.")
    user = _entries(configs, "user").get(chosen.get("user", ""), Entry({}, Path()))
    return Context(name, chosen.get("namespace") or "default", cluster, user)


def _read(file: Path) -> dict[str, Any]:
    try:
        config = ryaml.loads(file.read_text(encoding="utf-8-sig")) or {}
    except OSError as error:
        raise PodlifeError(f"Cannot read the kubeconfig {file}: {error.strerror}.") from None
    except ValueError:
        config = None  # The parser's message may quote a credential.
    if not isinstance(config, dict):
        raise PodlifeError(f"{file} is not a valid kubeconfig.")
    return config


def _entries(configs: dict[Path, dict[str, Any]], section: str) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for file, config in configs.items():
        try:
            for item in config.get(f"{section}s") or []:
                entries.setdefault(str(item["name"]), Entry(dict(item.get(section) or {}), file.parent))
        except (KeyError, TypeError, ValueError):
            raise PodlifeError(f"{file} is not a valid kubeconfig: its {section}s are malformed.") from None
    return entries
