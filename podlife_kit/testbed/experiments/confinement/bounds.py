"""Where a run ends: at its cluster, at its namespace if the cluster is borrowed, and at its scenario's folder."""

import os
from dataclasses import dataclass
from pathlib import Path

from podlife_kit.common.errors import PodlifeError


@dataclass(frozen=True)
class Bounds:
    namespace: str
    folder: Path | None  # None for a Python class, which can open any file by itself
    is_borrowed: bool = False

    def require_testbed(self, what: str) -> None:
        if self.is_borrowed:
            raise PodlifeError(f"{what} may reach beyond the run's namespace, so it is only for the testbed")

    def require_namespace(self, name: object) -> None:
        if name != self.namespace:
            raise PodlifeError(f"a step keeps to the run's namespace, ${{namespace}}, and this names {name}")

    def files(self, name: str) -> list[Path]:
        """The file of that name, or all the files under the folder of that name."""
        if "://" in name:
            raise PodlifeError("a step reaches only the run's cluster: save the file beside the scenario")
        path = self._inside(Path(self.folder or "", name), name)
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            return [path]
        return [file for file in sorted(path.rglob("*")) if self._inside(file, f"{name}: {file.name}").is_file()]

    def _inside(self, path: Path, name: str) -> Path:
        if self.folder and not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.folder)):
            raise PodlifeError(f"{name} is outside the scenario's folder, or is a link that leads out of it")
        return path
