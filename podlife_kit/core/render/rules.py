"""Alerting rules as YAML."""

from collections.abc import Mapping, Sequence
from typing import Any

import yaml

from podlife_kit.core.render.plain import printable


class _Dumper(yaml.SafeDumper):
    def text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.text)


def as_yaml(content: object) -> str:
    return yaml.dump(content, Dumper=_Dumper, sort_keys=False, width=200).rstrip()


def rule_file(rules: Sequence[Mapping[str, Any]], lacking: Mapping[str, str], for_operator: bool) -> str:
    """`lacking` has the reason for each check without a rule."""
    content: dict[str, object] = {"groups": [{"name": "podlife", "rules": rules}]}
    if for_operator:
        kind = {"apiVersion": "monitoring.coreos.com/v1", "kind": "PrometheusRule"}
        content = {**kind, "metadata": {"name": "podlife"}, "spec": content}
    comments = [printable(f"# No rule for {name}: {why}.") for name, why in lacking.items()]
    return "\n".join([*comments, as_yaml(content)])
