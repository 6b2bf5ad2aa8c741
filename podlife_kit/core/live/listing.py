"""Lists one kind, page by page, as far as the user may see it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from urllib.parse import urlencode

import msgspec

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.live.resources import Resource
from podlife_kit.core.live.server import ApiServer, Refused, Unreachable

PAGE_SIZE = 1000


@dataclass(frozen=True)
class Page:
    """One page of a list, as the server sent it."""

    kind: str
    url: str
    body: bytes = field(repr=False)
    seen: datetime
    namespace: str | None = None  # None where the list is cluster-wide.


@dataclass(frozen=True)
class Unreadable:
    """A kind that could not be listed in a namespace, or across the cluster where that is None."""

    kind: str
    namespace: str | None
    reason: str


class StartedOver:
    """The pages so far belong to a list that expired; a whole new one follows."""


class _ListMetadata(msgspec.Struct):
    token: str | None = msgspec.field(default=None, name="continue")


class _ListHead(msgspec.Struct):
    """Decoding into this skips the items without building them."""

    metadata: _ListMetadata
    items: list[msgspec.Raw] | None  # Required, or a Status would pass for an empty list.


class Lister:
    """One kind in one namespace, or in all. Where all are forbidden, it narrows to the context's namespace."""

    def __init__(self, server: ApiServer, resource: Resource, namespace: str | None) -> None:
        self.server = server
        self.resource = resource
        self.namespace = namespace if resource.namespaced else None

    @property
    def path(self) -> str:
        return self.resource.path(self.namespace)

    def read(self) -> Iterator[Page | StartedOver | Unreadable]:
        try:
            yield from self._pages()
        except Refused as refusal:
            if refusal.status == 404 and self.resource.api_version != "v1":  # This cluster has no such kind.
                return
            yield Unreadable(self.resource.kind, self.namespace, str(refusal))
            if refusal.status == 403 and self.resource.namespaced and not self.namespace:
                self.namespace = self.server.context.namespace
                yield from self.read()

    def _pages(self) -> Iterator[Page | StartedOver]:
        # A list that outlives its continue token twice is asked for in one piece.
        for limit in (PAGE_SIZE, PAGE_SIZE):
            try:
                yield from self._pages_of(limit)
                return
            except Refused as refusal:
                if refusal.status != 410:
                    raise
            yield StartedOver()
        yield from self._pages_of(limit=0)

    def _pages_of(self, limit: int) -> Iterator[Page]:
        query: dict[str, int | str] = {"limit": limit}
        while True:
            accept = self.resource.media_type("PartialObjectMetadataList")
            response = self.server.request("GET", f"{self.path}?{urlencode(query)}", accept=accept)
            url = self.server.url + self.path
            try:
                token = msgspec.json.decode(response.data, type=_ListHead).metadata.token
            except msgspec.DecodeError:
                raise Unreachable(f"The answer from {url} is not a Kubernetes list.") from None
            seen = _server_time(response.headers.get("Date"))
            yield Page(self.resource.kind, url, response.data, seen, self.namespace)
            if not token:
                return
            query["continue"] = token


def nothing_readable(server: ApiServer, reason: str) -> PodlifeError:
    return PodlifeError(f"Context {server.context.name!r} can list nothing; is the namespace right? {reason}.")


def _server_time(date: str | None) -> datetime:
    # The objects' times come from the cluster's clock, so ours is only a fallback.
    try:
        return parsedate_to_datetime(date or "").astimezone(UTC)
    except ValueError:
        return datetime.now(UTC)
