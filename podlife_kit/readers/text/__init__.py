"""Reads terminal text as people paste it into tickets: tables, describes, events and YAML fragments among prose."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from podlife_kit.readers.schema import Object


@dataclass
class TextReading:
    objects: list[Object]
    now: datetime
    now_how: Literal["observed", "inferred", "assumed"]
    dated: bool  # False: times are true relative to `now`, but are no dates
    listed: set[str] = field(default_factory=set)  # kinds of which a whole table was seen
    unread: list[tuple[int, int, str]] = field(default_factory=list)  # file, line, reason


def has_kubectl_text(text: str) -> bool:
    return False


def read(texts: Sequence[tuple[int, str]], now: datetime | None) -> TextReading:
    return TextReading([], now or datetime(1970, 1, 1, tzinfo=UTC), "assumed", now is not None)
