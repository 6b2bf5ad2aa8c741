"""A report is made to be posted in public, so its Secrets keep their keys and lose their values."""

import re
from base64 import b64encode
from collections.abc import Mapping
from typing import Any

import yaml

from podlife_kit.testbed.experiments.step_log import Taken

PLACEHOLDER = "changeme"
_KIND = re.compile(r"secrets?(?:/|$)", re.IGNORECASE)  # as in `create secret` and `patch secret/db`
# In kubectl's words, each ended by a NUL: `--from-literal=key=VALUE` and `--docker-password VALUE`.
_VALUE = re.compile(r"(--from-literal[=\0][^=]*=|--docker-password[=\0])[^\0]*")


def is_on_a_secret(step: Taken) -> bool:
    return any(_KIND.match(word) for word in (step.arguments.get("kind", ""), *step.arguments.get("words", ())))


def in_words(words: list[str]) -> list[str]:
    return _VALUE.sub(rf"\1{PLACEHOLDER}", "\0".join(words)).split("\0")


def in_object(manifest: Mapping[str, Any]) -> dict[str, Any]:
    if "items" in manifest:
        return {**manifest, "items": [in_object(item) for item in manifest["items"] or ()]}
    if manifest.get("kind") != "Secret":
        return dict(manifest)
    values = {"data": b64encode(PLACEHOLDER.encode()).decode(), "stringData": PLACEHOLDER}
    return dict(manifest) | {part: dict.fromkeys(manifest[part], values[part]) for part in values if manifest.get(part)}


def in_manifest(text: str) -> str:
    """Text that has no Secret stays as it was written."""
    if not re.search(r"kind\W+Secret\b", text):
        return text
    return yaml.safe_dump_all([in_object(one) for one in yaml.safe_load_all(text) if one], sort_keys=False)
