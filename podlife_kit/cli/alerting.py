"""`podlife alerts`."""

from enum import StrEnum
from typing import Annotated

import typer

from podlife_kit.cli import options


class RuleFormat(StrEnum):
    RULES = "rules"
    OPERATOR = "operator"


def alerts(
    format_: Annotated[
        RuleFormat, typer.Option("--format", help="A rule file, or a PrometheusRule.")
    ] = RuleFormat.RULES,
    *,
    checking: options.CheckFlags,
) -> None:
    """Print Prometheus alerting rules for the checks that kube-state-metrics can express."""
    from podlife_kit.core.judge.alerts import rule_of
    from podlife_kit.core.judge.declaration import Alert, Check
    from podlife_kit.core.render.rules import rule_file

    choice = checking.choose()
    declared = {name: getattr(choice.available[name], "alert", Check.alert) for name in choice.chosen}
    rules = [
        rule_of(name, alert, choice.parameters[name]) for name, alert in declared.items() if isinstance(alert, Alert)
    ]
    lacking = {name: why for name, why in declared.items() if isinstance(why, str)}
    print(rule_file(rules, lacking, format_ is RuleFormat.OPERATOR), flush=True)
