"""Ages and dates, in the spellings of kubectl, Go, `date` and web consoles."""

import re
from datetime import UTC, datetime, timedelta, timezone
from functools import lru_cache
from typing import NamedTuple

from podlife_kit.common.patterns import regex

AGE = r"(?:(?:\d{1,6}[smhdy]){1,3}|-\d{1,3}s|<invalid>|<unknown>)"
_CLOCK = r"\d{1,2}:\d\d:\d\d(?:[.,]\d{1,9})?"
_ISO = rf"\d{{4}}[-/]\d\d[-/]\d\d[T ]{_CLOCK}(?:Z| ?[+-]\d\d:?\d\d(?: [A-Z]{{3,5}}(?= |$))?| UTC)?"
_MAIL = rf"[A-Z][a-z]{{2}}, +\d{{1,2}} [A-Z][a-z]{{2}} \d{{4}} {_CLOCK} (?:[+-]\d{{4}}|UTC|GMT)"
DATE = rf"(?:{_ISO}|{_MAIL})"
TIME_OF_DAY = rf"(?:{_CLOCK}(?: ?[AaPp][Mm]\b)?|\d{{1,2}}:\d\d ?[AaPp][Mm]\b)"
WHEN = rf"(?:{DATE}|{AGE}|<nil>|<none>)"
# What `date` and `watch` print.
SHELL_DATE = (
    rf"[A-Z][a-z]{{2}},? +(?:[A-Z][a-z]{{2}} +\d{{1,2}}|\d{{1,2}} [A-Z][a-z]{{2}})(?: \d{{4}})? +{TIME_OF_DAY}"
    r"(?: +(?:[A-Z]{3,5}|[+-]\d\d(?:\d\d)?))?(?: +\d{4})?"
)
CLOCK_READING = rf"[-=#\s]*({SHELL_DATE})[-=#\s]*|Every [\d.,]+s: .*\s({SHELL_DATE})"

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "y": 365 * 86400}
_OLDEST_S = 300 * _UNIT_SECONDS["y"]
_AGE = regex(r"(?:\d{1,6}[smhdy]){1,3}")
_AGE_PART = regex(r"(\d+)([smhdy])")
_WORDED_AGE = regex(r"(?:about )?(an?|a few|\d{1,6})? ?(second|minute|hour|day)s?(?: ago)?")
_TIME_PARTS = regex(r"(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,6})\d*)?)?(?: ?([AaPp])[Mm]\b)?")
_NUMERIC_DAY = regex(r"(\d{4})[-/](\d\d)[-/](\d\d)")
_MONTH = regex(rf"\b(?:{'|'.join(_MONTHS)})\b")
_ZONE = regex(r" *(?:(Z|UTC|GMT)\b|([+-])(\d\d):?(\d\d)?)")


class Age(NamedTuple):
    """kubectl rounds down: `5m` is anything from 300 s up to 360 s."""

    low: float
    slack: float = 0  # 0 where the age is good to the second

    @property
    def high(self) -> float:
        return self.low + self.slack


When = datetime | Age


@lru_cache(1024)
def parse_age(text: str | None) -> Age | None:
    if not text:
        return None
    if text == "<invalid>" or re.fullmatch(r"-\d+s", text):  # the client's clock is behind the cluster's
        return Age(0)
    if _AGE.fullmatch(text):
        parts = [(int(amount), _UNIT_SECONDS[unit]) for amount, unit in _AGE_PART.findall(text)]
    elif worded := _WORDED_AGE.fullmatch(text):
        amount = worded[1] or "1"
        parts = [(int(amount) if amount.isdecimal() else 1, _UNIT_SECONDS[worded[2][0]])]
    else:
        return None
    low, unit = sum(amount * unit for amount, unit in parts), parts[-1][1]
    return Age(low, unit if unit > 1 else 0) if low < _OLDEST_S else None


def parse_stamp(text: str) -> datetime | None:
    """A wall-clock reading. It has no zone where the text gives none, and a made-up day where it gives no day."""
    clock = _TIME_PARTS.search(text)
    if not clock:
        return None
    hour, minute, second = (int(part or 0) for part in clock.group(1, 2, 3))
    if clock[5]:
        hour = hour % 12 + (12 if clock[5] in "Pp" else 0)
    before, after = text[: clock.start()], text[clock.end() :]
    day, zone = _day(before, after), _ZONE.match(after)
    try:
        offset = timedelta(hours=int(zone[3] or 0), minutes=int(zone[4] or 0)) if zone else timedelta()
        tzinfo = timezone(-offset if zone[2] == "-" else offset) if zone and day else None
        micros = int((clock[4] or "").ljust(6, "0"))
        stamp = datetime(*(day or (2000, 1, 1)), hour, minute, second, micros, tzinfo=tzinfo)
    except ValueError:
        return None
    if not is_plausible(stamp):
        return None
    return stamp.astimezone(UTC) if tzinfo else stamp


@lru_cache(1024)
def parse_date(text: str | None) -> datetime | None:
    """The date that a text starts with. One without a zone is taken as UTC, as the API's are."""
    found = re.match(DATE, text or "")
    stamp = parse_stamp(found[0]) if found else None
    return stamp and stamp.replace(tzinfo=UTC)


def parse_when(text: str | None) -> When | None:
    return parse_age(text) or parse_date(text)


def is_plausible(time: datetime) -> bool:
    """Go's zero time and the epoch both stand for "never"."""
    return 1971 < time.year < 3000


def resolve(when: When | None, printed_at: datetime) -> datetime | None:
    """A date as it is, and an age at its youngest."""
    return printed_at - timedelta(seconds=when.low) if isinstance(when, Age) else when


def _day(before: str, after: str) -> tuple[int, int, int] | None:
    if numeric := _NUMERIC_DAY.search(before):
        return int(numeric[1]), int(numeric[2]), int(numeric[3])
    month, day = _MONTH.search(before), re.search(r"\b\d{1,2}\b", before)
    year = re.search(r"(?<![\d+-])\d{4}\b", f"{before} {after}")
    return (int(year[0]), _MONTHS.index(month[0]) + 1, int(day[0])) if month and day and year else None
