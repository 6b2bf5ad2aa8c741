"""Writes a comparison as a page, beside the two captures and the notebook that made it."""

import os
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from podlife_kit.common.atomic import write_atomically
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.capture.store import save
from podlife_kit.share.reports.folder import claim_folder
from podlife_kit.share.reports.pages import run_notebook

_INDEX = "index.html"


def write_comparison(
    before: Capture,
    after: Capture,
    out: Path,
    checks: Sequence[str],
    settings: Mapping[str, object],
    plugins: Sequence[Path],
) -> Path:
    captures = {"before": before, "after": after}
    files = {side: f"{side}.podlife" for side in captures}
    copies = {f"plugin-{number}.py": plugin.read_bytes() for number, plugin in enumerate(plugins, 1)}
    folder = claim_folder(out, [_INDEX, "compare.ipynb", *files.values(), *copies], kind="compare")
    # The page names only files in its own folder, so it can be made again there, and tells of no other path.
    for side, capture in captures.items():
        save(capture, folder / files[side])
    for name, content in copies.items():
        write_atomically(folder / name, content)
    logs = any(quote.text for capture in captures.values() for quote in capture.quotes)
    options = [
        *(["--logs"] if logs else []),
        *(f"--check={check}" for check in checks),
        *(f"--set={name}={value}" for name, value in settings.items()),
        *(f"--plugin={name}" for name in copies),
    ]
    command = shlex.join(["podlife", "compare", *files.values(), *options, "--out", os.curdir])
    parameters = {"checks": list(checks), "settings": dict(settings), "plugins": list(copies), "command": command}
    return run_notebook(
        "compare", files | parameters | {"logs": logs}, folder / _INDEX, discreet="redacted" in before.origin
    )
