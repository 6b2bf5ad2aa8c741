"""`podlife alerts`."""

from enum import StrEnum
from typing import Annotated

import typer

from podlife_kit.cli import options


class Format(StrEnum):
    RULES = "rules"
    OPERATOR = "operator"


def alerts(
    format_: Annotated[Format, typer.Option("--format", help="A rule file, or a PrometheusRule.")] = Format.RULES,
    checks: options.Checks = None,
    settings: options.Settings = None,
    plugins: options.Plugins = None,
) -> None:
    """Print Prometheus alerting rules for the checks that kube-state-metrics can express."""
    from podlife_kit.core.checks.catalog import choose
    from podlife_kit.core.judge.alerts import rule_of
    from podlife_kit.core.judge.declaration import Alert, Check
    from podlife_kit.core.render.rules import rule_file

    choice = choose(checks, options.parse_settings(settings), plugins or ())
    declared = {name: getattr(choice.available[name], "alert", Check.alert) for name in choice.chosen}
    rules = [
        rule_of(name, alert, choice.parameters[name]) for name, alert in declared.items() if isinstance(alert, Alert)
    ]
    lacking = {name: why for name, why in declared.items() if isinstance(why, str)}
    print(rule_file(rules, lacking, format_ is Format.OPERATOR), flush=True)
