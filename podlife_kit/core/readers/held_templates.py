"""Pod templates wait here, beside the tables and never in them, until all is read and revisions can be compared."""

from datetime import datetime
from typing import NamedTuple

import msgspec

from podlife_kit.core.kube.schema import Annotations, Metadata, Spec
from podlife_kit.core.readers.observed import Observation


class Holder(NamedTuple):
    """An object that has a pod template."""

    namespace: str | None
    kind: str
    name: str


class HeldTemplates:
    def __init__(self) -> None:
        self.encoded: dict[Holder, bytes] = {}  # most are never looked at again, and bytes take the least room
        # A rollback gives an old revision a new number. Each has the time at which a watch saw it given, if one did.
        self.numbers: dict[Holder, dict[int, datetime | None]] = {}

    def take_from(self, observation: Observation) -> None:
        """Takes the template out of the object."""
        found = observation.object
        metadata, spec = found.metadata or Metadata(), found.data.spec if found.data else found.spec
        if not (isinstance(spec, Spec) and spec.template):
            return
        holder = Holder(metadata.namespace, found.kind or "", metadata.name or "")
        template, spec.template = spec.template, None
        try:
            self.encoded[holder] = msgspec.json.encode(template)
        except TypeError:  # YAML that was written by hand may have a key such as `true`
            return
        numbers = [] if found.kind == "Deployment" else _numbers(found.revision, metadata.annotations or Annotations())
        if numbers:
            is_watched = holder in self.numbers and observation.change and not observation.relisted
            given = dict.fromkeys(numbers) | {max(numbers): observation.seen if is_watched else None}
            self.numbers[holder] = given | self.numbers.get(holder, {})


def _numbers(revision: int | None, said: Annotations) -> list[int]:
    words = f"{revision},{said.revision},{said.earlier_revisions},{said.config_version}".split(",")
    return [int(word) for word in words if word.isdecimal() and len(word) < 10]
