"""The one exception type that users see."""

from collections.abc import Iterable


class PodlifeError(Exception):
    """A wrong call or unusable input. The message names the thing and the cause, and needs no traceback."""

    def _render_traceback_(self) -> list[str]:
        # IPython's hook: a notebook shows the sentence alone.
        return [f"PodlifeError: {self}"]


def not_among(what: str, given: object, valid: Iterable[str]) -> PodlifeError:
    """For a name that is not one of the valid ones."""
    return PodlifeError(f"unknown {what} {given!r}. Valid ones: {', '.join(sorted(valid)) or 'none'}")
