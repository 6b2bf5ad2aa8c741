"""Reads text, and shows the objects in terms that a test can compare."""

import re
from datetime import datetime
from textwrap import dedent

import podlife_kit as pk
from podlife_kit.core.readers import text
from tests.helpers.observed import Flat


class Read:
    def __init__(self, *contents: str, now: datetime | None = None) -> None:
        self.reading = text.read([(file, dedent(content).strip("\n")) for file, content in enumerate(contents)], now)
        # Files reach the reader only if they pass this test, or hold YAML or JSON.
        if self.reading.objects and not any(
            re.search(r'(?:kind|phase|conditions)"?:', content) for content in contents
        ):
            assert any(text.has_kubectl_text(content) for content in contents)
        self.objects = [Flat(one) for one in self.reading.objects]
        self.pods, self.events, self.nodes = (self.of_kind(kind) for kind in ("Pod", "Event", "Node"))

    def of_kind(self, kind: str) -> list[Flat]:
        return [found for found in self.objects if found.kind == kind]

    def named(self, name: str) -> list[Flat]:
        return [found for found in self.objects if found.metadata.name == name]

    @property
    def pod(self) -> Flat:
        [pod] = self.pods
        return pod

    def ago(self, time: datetime | None) -> int | None:
        return None if time is None else round((self.reading.now - time).total_seconds())

    def history(self, name: str) -> list[tuple]:
        return [(one.change, one.printed.status, self.ago(one.seen)) for one in self.named(name)]

    def event_rows(self) -> list[tuple]:
        return [
            (subject(one), one.reason, one.count, self.ago(one.first_timestamp), self.ago(one.last_timestamp))
            for one in self.events
        ]


def subject(event: Flat) -> str:
    about = event.involved_object
    return "/".join(part for part in (about.namespace, about.kind, about.name) if part)


def ready(found: Flat) -> str | None:
    return next((one.status for one in found.status.conditions or () if one.type == "Ready"), None)


def summary(pod: Flat) -> tuple[str, str | None] | None:
    """The state that a table row gives its containers."""
    containers = pod.printed.containers
    return (containers.state, containers.reason) if containers.state else None


def container(pod: Flat):
    [status] = [*(pod.status.init_container_statuses or ()), *(pod.status.container_statuses or ())]
    return status


def state(status) -> tuple[str, str | None] | None:
    names = ("waiting", "running", "terminated") if status.state else ()
    return next(((name, detail.reason) for name in names if (detail := getattr(status.state, name))), None)


HEALTHY = """NAME                                         READY   STATUS    RESTARTS   AGE
storefront-checkout-7c9d6f58b4-x2rkm         1/1     Running   0          35m
"""


def gist(text):
    result = pk.check(pk.read_text(text))
    return result.verdicts, [(one.id, dict(one.metrics)) for one in result], result.capture.counts
