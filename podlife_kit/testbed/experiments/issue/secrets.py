"""A report is made to be posted in public, so its Secrets lose their values, and other credentials are masked."""

import re
from base64 import b64encode
from collections.abc import Mapping
from typing import Any

import yaml

from podlife_kit.core.kube.messages import masked
from podlife_kit.testbed.experiments.step_log import Taken

PLACEHOLDER = "changeme"
_LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"  # a copy of the whole object
_KIND = re.compile(r"secrets?(?:/|$)", re.IGNORECASE)  # as in `create secret` and `patch secret/db`
# In kubectl's words, each ended by a NUL: `--from-literal=key=VALUE` and `--docker-password VALUE`.
_VALUE = re.compile(r"(--from-literal[=\0][^=]*=|--docker-password[=\0])[^\0]*")


def is_on_a_secret(step: Taken) -> bool:
    return any(_KIND.match(word) for word in (step.arguments.get("kind", ""), *step.arguments.get("words", ())))


def in_words(step: Taken) -> list[str]:
    words = step.arguments["words"]
    if is_on_a_secret(step):
        return _VALUE.sub(rf"\1{PLACEHOLDER}", "\0".join(words)).split("\0")
    return [masked(word) for word in words]


def in_object(value: Any) -> Any:
    """Of a manifest, a patch, or any part of one."""
    match value:
        case {"kind": "Secret"}:
            fills = {"data": b64encode(PLACEHOLDER.encode()).decode(), "stringData": PLACEHOLDER}
            emptied = {part: dict.fromkeys(value[part], fill) for part, fill in fills.items() if value.get(part)}
            return _in_fields(value) | emptied
        case {"name": str(name), "value": str(text)}:  # a variable of the environment, or a header
            return {**value, "value": _in_setting(name, text)}
        case {"kind": "ConfigMap", "data": dict(data)}:
            return _in_fields(value) | {"data": {key: _in_setting(key, str(text)) for key, text in data.items()}}
        case dict():
            return _in_fields(value)
        case list():
            return [in_object(one) for one in value]
    return masked(value) if isinstance(value, str) else value


def _in_fields(holder: Mapping[str, Any]) -> dict[str, Any]:
    return {key: in_object(value) for key, value in holder.items() if key != _LAST_APPLIED}


def _in_setting(name: str, text: str) -> str:
    """
    >>> _in_setting("DB_PASSWORD", "two words"), _in_setting("MODE", "fast")
    ('changeme', 'fast')
    """
    names_a_credential = masked(f"{name}=x") != f"{name}=x"
    return PLACEHOLDER if names_a_credential else masked(text)


def in_manifest(text: str) -> str:
    """Text that holds no credential stays as it was written."""
    try:
        objects = [one for one in yaml.safe_load_all(text) if one]
    except yaml.YAMLError:
        return "# Left out, since it is no YAML."
    cleaned = in_object(objects)
    return text if cleaned == objects else yaml.safe_dump_all(cleaned, sort_keys=False)
