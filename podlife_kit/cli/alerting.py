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
    from podlife_kit.core.judge import run
    from podlife_kit.core.judge.alerts import rule_of
    from podlife_kit.core.judge.declaration import Alert, Check
    from podlife_kit.core.render.rules import rule_file

    available = run.available_checks(plugins or ())
    parameters = run.resolve_settings(available, options.parse_settings(settings))
    declared = {name: getattr(available[name], "alert", Check.alert) for name in run.select(available, checks)}
    rules = [rule_of(name, alert, parameters[name]) for name, alert in declared.items() if isinstance(alert, Alert)]
    lacking = {name: why for name, why in declared.items() if isinstance(why, str)}
    print(rule_file(rules, lacking, format_ is Format.OPERATOR), flush=True)
