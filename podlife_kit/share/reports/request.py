"""What a report was asked for."""

import shlex
from dataclasses import dataclass

from podlife_kit.share.reports.options import Options


@dataclass(frozen=True)
class Request(Options):
    sources: list[str]
    redact: bool = False
    single_file: bool = False

    def command(self) -> str:
        """The command that makes the same report."""
        switches = [flag for flag, is_on in (("--redact", self.redact), ("--single-file", self.single_file)) if is_on]
        sources = ["-" if name in ("standard input", "pasted text") else name for name in self.sources]
        return shlex.join(["podlife", "report", *sources, *self.flags(), *switches])
