"""The options that say which part of a source to read. Reading begins before polars loads, so this imports none."""

from dataclasses import dataclass
from datetime import datetime

When = str | datetime | None  # a time, or a duration before the capture such as "30m"


@dataclass(frozen=True)
class SourceOptions:
    """The fields are named as `load` takes them."""

    namespace: str | None = None
    since: When = None
    until: When = None
    now: When = None  # when the data was captured
    logs: bool = False  # keep the text of containers' last words, and not only their place
