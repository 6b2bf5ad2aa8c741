"""What follows finding a bug: share the evidence, verify the fix, and count how often it happens."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from podlife_kit.sharing.batches.fleet import load_fleet
    from podlife_kit.sharing.batches.running import batch
    from podlife_kit.sharing.comparison.judge import compare
    from podlife_kit.sharing.redaction.redactor import Redactor, redact

# Names load on first use, as those of the package do.
_HOMES = {
    "Redactor": "redaction.redactor",
    "batch": "batches.running",
    "compare": "comparison.judge",
    "load_fleet": "batches.fleet",
    "redact": "redaction.redactor",
}

__all__ = ["Redactor", "batch", "compare", "load_fleet", "redact"]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
