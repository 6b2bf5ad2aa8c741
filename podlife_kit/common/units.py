"""Quantities, durations, counts and settings, read and written as people do."""

import math
import re

from podlife_kit.common.errors import PodlifeError

_QUANTITY = re.compile(r"\s*([+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,2})?)([a-zA-Z]{0,2})\s*")
_MULTIPLES = {"n": 1e-9, "u": 1e-6, "m": 1e-3, "": 1.0}
_MULTIPLES |= {letter: 1000.0**power for power, letter in enumerate("kMGTPE", 1)}
_MULTIPLES |= {f"{letter}i": 1024.0**power for power, letter in enumerate("KMGTPE", 1)}
_DURATION_PART = re.compile(r"(\d+(?:\.\d+)?)(ms|[smhd])")
_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def parse_quantity(quantity: str | float | None) -> float | None:
    """`500m` is 0.5 and `1Ki` is 1024. None for anything else."""
    found = _QUANTITY.fullmatch(str(quantity))
    return float(found[1]) * _MULTIPLES[found[2]] if found and found[2] in _MULTIPLES else None


def quantity(amount: float, resource: str) -> str:
    """As kubectl prints it: `3Mi` of memory, `500m` of CPU."""
    if re.search("memory|storage|hugepages", resource):
        unit = next((unit for unit in ("Ti", "Gi", "Mi", "Ki") if amount >= _MULTIPLES[unit]), "")
        return f"{round(amount / _MULTIPLES[unit], 2):g}{unit}"
    return f"{amount * 1000:.0f}m" if amount % 1 else f"{amount:.0f}"


def parse_duration(duration: str | None) -> float | None:
    """Seconds in a duration such as `10m0s` or `2d`. None for anything else."""
    if not duration or _DURATION_PART.sub("", duration):
        return None
    return sum(float(amount) * _SECONDS[unit] for amount, unit in _DURATION_PART.findall(duration))


def duration(seconds: float | None) -> str:
    """A length of time for a sentence: `13 s`, `5 min 5 s`, `11 min`, `2 h 10 min`, `5 d`."""
    if seconds is None or not math.isfinite(seconds):
        return "an unknown time"
    whole = round(seconds)
    if whole < 120:
        return f"{whole} s"
    if whole < 600:
        parts = [(whole // 60, "min"), (whole % 60, "s")]
    elif (minutes := round(whole / 60)) < 120:
        parts = [(minutes, "min")]
    elif minutes < 48 * 60:
        parts = [(minutes // 60, "h"), (minutes % 60, "min")]
    else:
        parts = [(round(minutes / 60) // 24, "d"), (round(minutes / 60) % 24, "h")]
    return " ".join(f"{amount} {unit}" for amount, unit in parts if amount)


def how_often(count: float) -> str:
    return {1: "once", 2: "twice"}.get(int(count), f"{count:,.0f} times")


def counted(count: float, noun: str) -> str:
    """`1 pod`, `1,200 pods`."""
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"


def typed_as(default: object, value: object, name: str) -> object:
    """Gives a value from the command line the type of its default, if that is a number or a truth value."""
    if not isinstance(default, int | float):
        return value
    try:
        if isinstance(default, bool):
            return _TRUTHS[str(value).lower()]
        number = float(str(value))
    except (KeyError, ValueError):
        wanted = "true or false" if isinstance(default, bool) else "a number"
        raise PodlifeError(f"{name}: {value!r} is not {wanted}") from None
    return int(number) if number.is_integer() else number
