"""Where the API serves the kinds that the kit reads."""

import re
from dataclasses import dataclass

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.kube.kinds import KINDS
from podlife_kit.core.live.server import ApiServer, Refused


@dataclass(frozen=True)
class Resource:
    kind: str
    api_version: str
    namespaced: bool = True

    @property
    def plural(self) -> str:
        return KINDS[self.kind].plural

    def media_type(self, form: str) -> str:
        """What to accept. Of some kinds the server is to send only the metadata, in this form."""
        is_whole = KINDS[self.kind].requested == "whole"
        return "application/json" if is_whole else f"application/json;as={form};g=meta.k8s.io;v=v1"

    def path(self, namespace: str | None = None) -> str:
        root = "/api/v1" if self.api_version == "v1" else f"/apis/{self.api_version}"
        scope = f"/namespaces/{namespace}" if namespace and self.namespaced else ""
        return f"{root}{scope}/{self.plural}"


RESOURCES = {
    name: Resource(name, kind.api_version, kind.namespaced) for name, kind in KINDS.items() if kind.requested != "never"
}


def served_resources(server: ApiServer) -> list[Resource]:
    # Listing cannot tell: a limited user gets 403 even for an API that does not exist.
    try:
        groups = server.get("/apis").get("groups") or []
        served = {version["groupVersion"] for group in groups for version in group["versions"]}
    except Refused:
        served = {kind.api_version for kind in KINDS.values()}
    return [one for one in RESOURCES.values() if KINDS[one.kind].is_built_in or one.api_version in served]


def require_namespace_name(namespace: str | None) -> None:
    if namespace and not re.fullmatch(r"[a-z0-9]([-a-z0-9]*[a-z0-9])?", namespace):
        raise PodlifeError(f"{namespace!r} is not the name of a namespace.")
