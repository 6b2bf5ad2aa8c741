"""The `timestamp` files of must-gather, `oc adm inspect` and crust-gather, which say when a tree was collected."""

import re
from datetime import UTC, datetime

from podlife_kit.core.readers.observations import SourceFile

# 2024-05-06 10:00:00.123456789 +0000 UTC m=+0.31, or 2024-05-06T10:00:00Z
_GO_TIME = re.compile(rb"(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(?:\.\d+)? ?(Z|[+-]\d\d:?\d\d)")


def read(name: str, head: bytes) -> list[datetime]:
    """The times in a timestamp file; none for any other file."""
    if not name.endswith(("/timestamp", ".timestamp")) and name != "timestamp":
        return []
    times = []
    for day, time, zone in _GO_TIME.findall(head):
        try:
            times.append(datetime.fromisoformat((day + b"T" + time + zone).decode()).astimezone(UTC))
        except (ValueError, OverflowError):
            continue
    return times


def stamp(files: list[SourceFile], times_by_folder: dict[str, list[datetime]]) -> None:
    """Gives each file the span of the nearest timestamp file above it."""
    for file in files if times_by_folder else ():
        folder = file.name
        while folder and not file.taken_from:
            folder = folder.rpartition("/")[0]
            if times := times_by_folder.get(folder):
                file.taken_from, file.taken_to = min(times), max(times)
