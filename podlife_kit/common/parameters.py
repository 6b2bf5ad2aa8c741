"""Gives a value from the command line the type of its parameter's default."""

from podlife_kit.common.errors import PodlifeError

_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def typed_as(default: object, value: object, name: str) -> object:
    """Only a number or a truth value is converted."""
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
