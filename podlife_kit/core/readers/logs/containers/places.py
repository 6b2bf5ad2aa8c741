"""Whose log a file of a dump is. Logs can hold anything, so only their place tells."""

import re

from podlife_kit.core.kube.schema import Quote

_NAMESPACE, _POD, _CONTAINER = r"(?P<namespace>[a-z0-9-]+)", r"(?P<pod>[a-z0-9.-]+)", r"(?P<container>[a-z0-9-]+?)"
_PLACES = [
    re.compile(f"(?:^|/){place}$")
    for place in (
        # A must-gather, and `oc adm inspect`: namespaces/shop/pods/web-0/app/app/logs/previous.log
        rf"{_NAMESPACE}/pods/{_POD}/{_CONTAINER}/[^/]+/logs/(?:current|(?P<previous>previous))(?:\.insecure)?\.log",
        # A support bundle: cluster-resources/pods/logs/shop/web-0/app-previous.log
        rf"pods/logs/{_NAMESPACE}/{_POD}/{_CONTAINER}(?P<previous>-previous)?\.log",
        # OpenShift CI: pods/shop_web-0_app_previous.log
        rf"pods/{_NAMESPACE}_{_POD}_{_CONTAINER}(?P<previous>_previous)?\.log",
        # Sonobuoy: podlogs/shop/web-0/logs/app.txt
        rf"podlogs/{_NAMESPACE}/{_POD}/logs/{_CONTAINER}\.txt",
        # `cluster-info dump`, with all of a pod's containers in one file: shop/web-0/logs.txt
        rf"{_NAMESPACE}/{_POD}/logs\.txt",
    )
]


def whose_log(name: str) -> Quote | None:
    """
    >>> whose = whose_log("bundle/cluster-resources/pods/logs/shop/web-0/app-previous.log")
    >>> whose.namespace, whose.pod, whose.container, whose.run
    ('shop', 'web-0', 'app', 'previous')
    """
    if not name.endswith((".log", ".txt")):
        return None
    parts = next((found.groupdict() for place in _PLACES if (found := place.search(name))), None)
    if not parts:
        return None
    source = name.encode(errors="backslashreplace").decode()
    whose = Quote(parts["pod"], parts["namespace"], parts.get("container"), source=source)
    whose.run = "previous" if parts.get("previous") else "current"
    return whose
