"""Ages and dates, in the spellings of kubectl, Go, `date` and web consoles."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache
from typing import NamedTuple

AGE = r"(?:(?:\d{1,6}[smhdy]){1,3}|-\d{1,3}s|<invalid>|<unknown>)"  # 5m30s
_CLOCK = r"\d{1,2}:\d\d:\d\d(?:[.,]\d{1,9})?"
# 2024-05-06T10:00:00Z, or Go's 2024-05-06 12:00:00 +0200 CEST
_ISO = rf"\d{{4}}[-/]\d\d[-/]\d\d[T ]{_CLOCK}(?:Z| ?[+-]\d\d:?\d\d(?: [A-Z]{{3,5}}(?= |$))?| UTC)?"
# Mon, 06 May 2024 10:00:00 +0000, as in a describe
_MAIL = rf"[A-Z][a-z]{{2}}, +\d{{1,2}} [A-Z][a-z]{{2}} \d{{4}} {_CLOCK} (?:[+-]\d{{4}}|UTC|GMT)"
DATE = rf"(?:{_ISO}|{_MAIL})"
TIME_OF_DAY = rf"(?:{_CLOCK}(?: ?[AaPp][Mm]\b)?|\d{{1,2}}:\d\d ?[AaPp][Mm]\b)"  # 22:00:00, or 10:00 PM
WHEN = rf"(?:{DATE}|{AGE}|<nil>|<none>)"  # whatever stands in an event's column of times
# Mon May  6 10:00:00 UTC 2024, or Mon 06 May 2024 10:00:00 AM CEST
SHELL_DATE = (
    rf"[A-Z][a-z]{{2}},? +(?:[A-Z][a-z]{{2}} +\d{{1,2}}|\d{{1,2}} [A-Z][a-z]{{2}})(?: \d{{4}})? +{TIME_OF_DAY}"
    r"(?: +(?:[A-Z]{3,5}|[+-]\d\d(?:\d\d)?))?(?: +\d{4})?"
)
CLOCK_READING = re.compile(
    rf"[-=#\s]*({SHELL_DATE})[-=#\s]*"  # a line of `date`, perhaps as a title: === DATE ===
    rf"|Every [\d.,]+s: .*\s({SHELL_DATE})"  # the first line of `watch`
)

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "y": 365 * 86400}
_OLDEST_S = 300 * _UNIT_SECONDS["y"]  # keeps an absurd age from overflowing a date
_ANY_DAY = (2000, 1, 1)
_AGE = re.compile(r"(?:\d{1,6}[smhdy]){1,3}")
_AGE_PART = re.compile(r"(\d+)([smhdy])")
_WORDED_AGE = re.compile(r"(?:about )?(an?|a few|\d{1,6})? ?(second|minute|hour|day)s?(?: ago)?")  # about an hour ago
_TIME_PARTS = re.compile(r"(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,6})\d*)?)?(?: ?([AaPp])[Mm]\b)?")
_NUMERIC_DAY = re.compile(r"(\d{4})[-/](\d\d)[-/](\d\d)")
_MONTH = re.compile(rf"\b(?:{'|'.join(_MONTHS)})\b")
_ZONE = re.compile(r" *(?:(Z|UTC|GMT)\b|([+-])(\d\d):?(\d\d)?)")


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
    """
    >>> parse_age("5m30s"), parse_age("2 hours ago")
    (Age(low=330, slack=0), Age(low=7200, slack=3600))
    """
    if not text:
        return None
    if text == "<invalid>" or re.fullmatch(r"-\d+s", text):  # the client's clock is behind the cluster's
        return Age(0)
    parts = _amounts_and_units(text)
    if not parts:
        return None
    low, unit = sum(amount * unit for amount, unit in parts), parts[-1][1]
    slack = unit if unit > 1 else 0
    return Age(low, slack) if low < _OLDEST_S else None


def parse_stamp(text: str) -> datetime | None:
    """A wall-clock reading. It has no zone where the text gives none, and a made-up day where it gives no day.

    >>> print(parse_stamp("Mon, 06 May 2024 12:00:00 +0200"), "|", parse_stamp("3:07 PM"))
    2024-05-06 10:00:00+00:00 | 2000-01-01 15:07:00
    """
    clock = _TIME_PARTS.search(text)
    if not clock:
        return None
    before, after = text[: clock.start()], text[clock.end() :]
    day = _day(before, after)
    try:
        zone = _zone(after) if day else None
        stamp = datetime.combine(date(*(day or _ANY_DAY)), _time_of_day(clock), zone)
    except ValueError:
        return None
    if not is_plausible(stamp):
        return None
    return stamp.astimezone(UTC) if zone else stamp


@lru_cache(1024)
def parse_date(text: str | None) -> datetime | None:
    """The date that a text starts with. One without a zone is taken as UTC, as the API's are."""
    found = re.match(DATE, text or "")
    stamp = parse_stamp(found[0]) if found else None
    return stamp and stamp.replace(tzinfo=UTC)


def parse_when(text: str | None) -> When | None:
    return parse_age(text) or parse_date(text)


def is_plausible(moment: datetime) -> bool:
    """Go's zero time and the epoch both stand for "never"."""
    return 1971 < moment.year < 3000


def resolve(when: When | None, printed_at: datetime) -> datetime | None:
    """A date as it is, and an age at its youngest."""
    return printed_at - timedelta(seconds=when.low) if isinstance(when, Age) else when


def _amounts_and_units(age: str) -> list[tuple[int, int]]:
    """`5m30s` is [(5, 60), (30, 1)]."""
    if _AGE.fullmatch(age):
        return [(int(amount), _UNIT_SECONDS[unit]) for amount, unit in _AGE_PART.findall(age)]
    if worded := _WORDED_AGE.fullmatch(age):
        amount = worded[1] or "a"
        return [(int(amount) if amount.isdecimal() else 1, _UNIT_SECONDS[worded[2][0]])]
    return []


def _time_of_day(clock: re.Match[str]) -> time:
    hour, minute, second, fraction, half = clock.groups("")
    afternoon = 12 if half in ("P", "p") else 0
    hours = int(hour) % 12 + afternoon if half else int(hour)
    return time(hours, int(minute), int(second or 0), int(fraction.ljust(6, "0")))


def _zone(after: str) -> timezone | None:
    """Names other than UTC and GMT are ambiguous: CST is in China, Cuba and Chicago."""
    found = _ZONE.match(after)
    if not found:
        return None
    offset = timedelta(hours=int(found[3] or 0), minutes=int(found[4] or 0))
    return timezone(-offset if found[2] == "-" else offset)


def _day(before: str, after: str) -> tuple[int, int, int] | None:
    """The year, month and day in the text around a time. `date` prints the year after the time."""
    if numeric := _NUMERIC_DAY.search(before):
        return int(numeric[1]), int(numeric[2]), int(numeric[3])
    month, day = _MONTH.search(before), re.search(r"\b\d{1,2}\b", before)
    year = re.search(r"(?<![\d+-])\d{4}\b", f"{before} {after}")
    return (int(year[0]), _MONTHS.index(month[0]) + 1, int(day[0])) if month and day and year else None
