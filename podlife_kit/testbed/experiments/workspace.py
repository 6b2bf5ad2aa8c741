"""Makes what a scenario needs on a cluster, and on a borrowed cluster removes exactly that again."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.live.resources import RESOURCES, Resource
from podlife_kit.core.live.server import Refused
from podlife_kit.testbed.experiments.stage import Json, Stage, exists, send

_NAMESPACES = "/api/v1/namespaces"
_DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
_OURS = {"app.kubernetes.io/managed-by": "podlife-kit"}
# With this the API server itself refuses hostPath and privileged pods, also those of a Python class.
_POD_SECURITY = {"pod-security.kubernetes.io/enforce": "baseline"}


@contextmanager
def workspace(stage: Stage, custom_kinds: Sequence[str]) -> Iterator[None]:
    """The stage's namespace, and stand-in definitions of the OpenShift kinds that the scenario emulates."""
    server, namespace = stage.server, stage.namespace
    custom = [RESOURCES[kind] for kind in custom_kinds]
    if exists(server, f"{_NAMESPACES}/{namespace}"):
        raise PodlifeError(f"Namespace {namespace} already exists; if an earlier run left it, delete it first.")
    if stage.cluster is None:
        _require_no_real_controller(stage, custom)
    wanted = [(_DEFINITIONS, _definition(resource)) for resource in custom]
    labels = _OURS if stage.cluster else _OURS | _POD_SECURITY
    wanted.append((_NAMESPACES, {"metadata": {"name": namespace, "labels": labels}}))
    with ExitStack() as cleanup:
        for collection, manifest in wanted:
            _create(stage, collection, manifest, cleanup)
        # Pods are refused until the namespace has its service account.
        needed = [f"{_NAMESPACES}/{namespace}/serviceaccounts/default"]
        needed += [resource.path(namespace) for resource in custom]
        stage.wait_for("the namespace to be usable", lambda: all(exists(server, path) for path in needed))
        yield


def _require_no_real_controller(stage: Stage, custom: list[Resource]) -> None:
    for resource in custom:
        if exists(stage.server, resource.path(stage.namespace)):
            raise PodlifeError(
                f"This cluster already has {resource.kind}s, whose own controller would act on the scenario's; "
                "use a plain Kubernetes cluster."
            )


def _create(stage: Stage, collection: str, manifest: Json, cleanup: ExitStack) -> None:
    """On a borrowed cluster it is removed again. A testbed goes as a whole."""
    try:
        send(stage.server, "POST", collection, manifest)
    except Refused as refusal:
        if refusal.status != 409 or stage.cluster is None:  # Runs that share a testbed share its CRDs.
            raise
    if stage.cluster is None:
        cleanup.callback(_remove, stage, f"{collection}/{manifest['metadata']['name']}")


def _remove(stage: Stage, path: str) -> None:
    stage.server.request("DELETE", path)
    even_if_cancelled = replace(stage, cancelled=threading.Event())
    even_if_cancelled.wait_for(f"{path} to be removed", lambda: not exists(stage.server, path))


def _definition(resource: Resource) -> Json:
    group, version = resource.api_version.split("/")
    any_fields = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    return {
        "metadata": {"name": f"{resource.plural}.{group}", "labels": _OURS},
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": resource.kind, "plural": resource.plural},
            "versions": [{"name": version, "served": True, "storage": True, "schema": any_fields}],
        },
    }
