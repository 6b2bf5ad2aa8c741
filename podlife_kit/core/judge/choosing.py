"""Which checks to run, and with what parameters. A wrong name or value is refused here."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from podlife_kit.common.errors import PodlifeError, not_among
from podlife_kit.common.units import typed_as
from podlife_kit.core.judge.declaration import Check
from podlife_kit.core.judge.plugins import CheckFunction, Plugin, checks_in

_LARGEST_SETTING = 1e12  # more seconds than this overflow a time


class Choice(NamedTuple):
    available: dict[str, Check | CheckFunction]
    plugins: frozenset[str]  # the names of those that are not built in
    chosen: list[str]
    parameters: dict[str, dict[str, object]]  # by check


def choose(
    built_in: Mapping[str, Check],
    checks: str | Iterable[str] | None,
    settings: Mapping[str, object],
    plugins: Iterable[Plugin],
) -> Choice:
    """A plugin takes the place of a built-in check of its name, so that a new release breaks no plugin."""
    own = {check.name: check for check in checks_in(plugins)}
    available = {**built_in, **own}
    wanted = [checks] if isinstance(checks, str) else list(checks or available)
    for name in wanted:
        if name not in available:
            raise not_among("check", name, available)
    chosen = [name for name in available if name in wanted]
    return Choice(available, frozenset(own), chosen, _parameters(available, settings))


def _parameters(
    available: Mapping[str, Check | CheckFunction], settings: Mapping[str, object]
) -> dict[str, dict[str, object]]:
    parameters = {name: check.defaults for name, check in available.items()}
    for setting, value in settings.items():
        name, _, parameter = setting.partition(".")
        if name not in available:
            raise not_among("check", name, available)
        if parameter not in parameters[name]:
            raise not_among("parameter", setting, (f"{name}.{valid}" for valid in parameters[name]))
        typed = typed_as(available[name].defaults[parameter], value, setting)
        if isinstance(typed, int | float) and not 0 <= typed < _LARGEST_SETTING:
            raise PodlifeError(f"{setting}: {value!r} is not a number of 0 or more")
        parameters[name][parameter] = typed
    return parameters
