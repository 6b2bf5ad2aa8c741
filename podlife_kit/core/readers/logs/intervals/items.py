"""The items of an intervals file. Older releases wrote the locator and the message as strings, and newer as objects:

{"locator": "ns/shop pod/web-0 container/app", "message": "reason/ContainerExit code/1 cause/Error", "from": "2024-…"}

{"locator": {"keys": {"namespace": "shop", "pod": "web-0", "container": "app"}},
 "message": {"reason": "ContainerExit", "cause": "Error", "annotations": {"code": "1"}}, "from": "2024-…"}

Both give the same `Interval`, with the locator in `keys` and the reason, cause and code in `notes`.
"""

import re
from datetime import UTC, datetime

import msgspec
from msgspec import Struct

from podlife_kit.core.kube import schema

_NOTE = re.compile(r"([A-Za-z][\w-]*)/(\S*) *")  # reason/ContainerExit
_REPEATS = re.compile(r" \((\d{1,9}) times\)$")
_FIRST_YEAR = 2000  # Go writes its zero time, in the year 1, for an open end


class _Locator(schema.Part):
    keys: dict[str, str] | None = None


class _Message(schema.Part):
    reason: str = ""
    cause: str = ""
    human_message: str = ""
    annotations: dict[str, str] | None = None


class Item(schema.Part):
    level: str = ""
    source: str = ""
    temp_source: str = ""
    locator: str | _Locator = ""
    message: str | _Message = ""
    start: datetime | None = msgspec.field(default=None, name="from")
    items: "list[Item] | None" = None


class Interval(Struct):
    """One interval, whichever generation wrote it."""

    time: datetime
    keys: dict[str, str]
    notes: dict[str, str]
    text: str
    source: str
    level: str

    @property
    def reason(self) -> str:
        return self.notes.get("reason", "")

    @property
    def is_constructed(self) -> bool:
        """It was worked out afterwards from other intervals, and not observed."""
        return "constructed" in self.notes or self.source == "PodState"


def interval_of(item: Item) -> Interval | None:
    if item.start is None or item.start.year < _FIRST_YEAR:
        return None
    notes, text = _split_message(item.message) if isinstance(item.message, str) else _notes_and_text(item.message)
    time = item.start if item.start.tzinfo else item.start.replace(tzinfo=UTC)
    return Interval(time, _keys(item.locator), notes, text, item.source or item.temp_source, item.level)


def parse_time(text: str | None) -> datetime | None:
    try:
        time = datetime.fromisoformat(text or "")
    except ValueError:
        return None
    return time if time.tzinfo and time.year >= _FIRST_YEAR else None


def _keys(locator: str | _Locator) -> dict[str, str]:
    keys = dict(part.partition("/")[::2] for part in locator.split()) if isinstance(locator, str) else locator.keys
    return {"namespace" if key == "ns" else key: value for key, value in (keys or {}).items() if value}


def _split_message(message: str) -> tuple[dict[str, str], str]:
    """
    >>> _split_message("reason/BackOff Back-off pulling image (3 times)")
    ({'reason': 'BackOff', 'count': '3'}, 'Back-off pulling image')
    """
    notes, position = {}, 0
    while note := _NOTE.match(message, position):
        notes[note[1]], position = note[2].rstrip(":"), note.end()
    text = message[position:].strip()
    if repeats := _REPEATS.search(text):
        notes["count"], text = repeats[1], text[: repeats.start()]
    return notes, text


def _notes_and_text(message: _Message) -> tuple[dict[str, str], str]:
    stated = {"reason": message.reason, "cause": message.cause}
    return (message.annotations or {}) | {key: value for key, value in stated.items() if value}, message.human_message
