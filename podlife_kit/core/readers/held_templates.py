"""Pod templates wait here, beside the tables and never in them, until all is read and revisions can be compared."""

from typing import NamedTuple

import msgspec

from podlife_kit.core.kube.schema import Annotations, Metadata, Object, Spec


class Holder(NamedTuple):
    """An object that has a pod template."""

    namespace: str | None
    kind: str
    name: str


class HeldTemplates:
    def __init__(self) -> None:
        self.encoded: dict[Holder, bytes] = {}  # most are never looked at again, and bytes take the least room
        self.numbers: dict[Holder, set[int]] = {}  # a rollback gives an old revision a new number

    def take_from(self, found: Object) -> None:
        """Takes the template out of the object."""
        metadata, spec = found.metadata or Metadata(), found.data.spec if found.data else found.spec
        if not (isinstance(spec, Spec) and spec.template):
            return
        holder = Holder(metadata.namespace, found.kind or "", metadata.name or "")
        self.encoded[holder], spec.template = msgspec.json.encode(spec.template), None
        if found.kind != "Deployment" and (numbers := _numbers(found.revision, metadata.annotations or Annotations())):
            self.numbers.setdefault(holder, set()).update(numbers)


def _numbers(revision: int | None, said: Annotations) -> list[int]:
    words = f"{revision},{said.revision},{said.earlier_revisions},{said.config_version}".split(",")
    return [int(word) for word in words if word.isdecimal() and len(word) < 10]
