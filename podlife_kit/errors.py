"""The one exception type that users see."""


class PodlifeError(Exception):
    """A wrong call or unusable input. The message names the thing and the cause, and needs no traceback."""

    def _render_traceback_(self) -> list[str]:
        # IPython's hook: a notebook shows the sentence alone.
        return [f"PodlifeError: {self}"]
