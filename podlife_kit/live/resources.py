"""The kinds that the kit reads, and where the API serves them."""

import re
from dataclasses import dataclass

from podlife_kit.errors import PodlifeError
from podlife_kit.live.server import ApiServer, Refused


@dataclass(frozen=True)
class Resource:
    kind: str
    api_version: str
    namespaced: bool = True

    @property
    def plural(self) -> str:
        return f"{self.kind.lower()}s"

    def path(self, namespace: str | None = None) -> str:
        root = "/api/v1" if self.api_version == "v1" else f"/apis/{self.api_version}"
        scope = f"/namespaces/{namespace}" if namespace and self.namespaced else ""
        return f"{root}{scope}/{self.plural}"


KUBERNETES = (
    Resource("Pod", "v1"),
    Resource("Event", "v1"),
    Resource("Node", "v1", namespaced=False),
    Resource("ResourceQuota", "v1"),
    Resource("ReplicationController", "v1"),
    Resource("Deployment", "apps/v1"),
    Resource("ReplicaSet", "apps/v1"),
    Resource("StatefulSet", "apps/v1"),
    Resource("DaemonSet", "apps/v1"),
    Resource("Job", "batch/v1"),
    Resource("CronJob", "batch/v1"),
)
OPENSHIFT = (
    Resource("Build", "build.openshift.io/v1"),
    Resource("DeploymentConfig", "apps.openshift.io/v1"),
    Resource("CatalogSource", "operators.coreos.com/v1alpha1"),
)


def served_resources(server: ApiServer) -> list[Resource]:
    # Listing cannot tell: a limited user gets 403 even for an API that does not exist.
    try:
        groups = server.get("/apis").get("groups") or []
    except Refused:
        return [*KUBERNETES, *OPENSHIFT]
    served = {version["groupVersion"] for group in groups for version in group["versions"]}
    return [*KUBERNETES, *(resource for resource in OPENSHIFT if resource.api_version in served)]


def require_namespace_name(namespace: str | None) -> None:
    if namespace and not re.fullmatch(r"[a-z0-9]([-a-z0-9]*[a-z0-9])?", namespace):
        raise PodlifeError(f"{namespace!r} is not the name of a namespace.")
