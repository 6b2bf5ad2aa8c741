"""Checks as Prometheus alerting rules, with the same thresholds."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from inspect import cleandoc
from string import Template
from typing import Any

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.judge.declaration import Alert, Check
from podlife_kit.core.judge.model import Finding

Rule = dict[str, Any]


def with_init(expression: str) -> str:
    """The same of init containers too. One pattern could name both metrics, but Google's service rejects that."""
    return f"({expression} or {expression.replace('kube_pod_container_', 'kube_pod_init_container_')})"


def waiting_for(reasons: Sequence[str]) -> str:
    """Selects the containers that wait for one of these reasons."""
    return f'kube_pod_container_status_waiting_reason{{reason=~"{"|".join(reasons)}"}}'


def rule_of(name: str, alert: Alert, parameters: Mapping[str, Any]) -> Rule:
    # A range is whole seconds, and never none.
    values = {key: max(1, math.ceil(value)) if key.endswith("_s") else value for key, value in parameters.items()}
    try:
        expression = Template(cleandoc(alert.expression)).substitute(values, pod="cluster, namespace, pod")
        lasting = {"for": f"{values[alert.lasting]}s"} if alert.lasting else {}
    except (KeyError, ValueError) as error:
        raise PodlifeError(f"the alert of check {name} uses what is no parameter of it: {error}") from None
    return {
        "alert": f"Podlife{name.title().replace('-', '')}",
        "expr": expression,
        **lasting,
        "labels": {"severity": "warning"},
        "annotations": {"summary": alert.summary, "description": f"podlife's {name} check tells more."},
    }


def with_rules(findings: list[Finding], check: Check, parameters: Mapping[str, Any]) -> list[Finding]:
    """Gives each warning and error the rule that watches for it."""
    if not isinstance(alert := check.alert, Alert):
        return findings
    rule = rule_of(check.name, alert, parameters)
    return [
        one if one.severity == "info" or one.cause in alert.misses else replace(one, alert=rule) for one in findings
    ]
