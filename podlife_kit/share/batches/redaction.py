"""What a redacted batch hides beyond its captures: the names, paths and labels of its runs."""

import secrets
from collections.abc import Mapping
from pathlib import Path

from podlife_kit.share.batches.plan import Run
from podlife_kit.share.redaction.mapping import write_mapping
from podlife_kit.share.redaction.redactor import Redactor
from podlife_kit.share.reports.options import Options


class Redaction:
    """Every run gets the same key, so that a workload has one pseudonym across the fleet."""

    def __init__(self, key: str | None, mapping: Path | None) -> None:
        self.key = key or secrets.token_hex()
        self.mapping = mapping
        self._redactor = Redactor(self.key)

    def run(self, run: Run) -> Run:
        hide = self._redactor
        labels = {name: hide.text(value) for name, value in run.labels.items()}
        return Run(hide.path(run.name), hide.path(run.folder), list(map(hide.path, run.sources)), labels, Options())

    def options(self, options: Options) -> Options:
        return options.redacted(self._redactor)

    @property
    def has_lost_mapping(self) -> bool:
        """Then every run must be done again, since stored records do not hold their pseudonyms."""
        return self.mapping is not None and not self.mapping.exists()

    def add_to_mapping(self, pseudonyms: Mapping[str, str]) -> None:
        if self.mapping:
            write_mapping(self.mapping, {**self._redactor.originals, **pseudonyms})
