"""CoreDNS, which runs beside the control plane and gives pods the names of Services."""

import logging
from pathlib import Path

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.shipped import cache_folder
from podlife_kit.testbed.cluster import conda_forge
from podlife_kit.testbed.cluster.certificates import Authority
from podlife_kit.testbed.cluster.control_plane import write_kubeconfig
from podlife_kit.testbed.cluster.sandbox import STATE, Sandbox

_log = logging.getLogger(__name__)

ADDRESS = "10.200.0.10"  # Outside the Services' range, so that no Service is given it.
DOMAIN = "cluster.local"

# There is no way out of the testbed, so any other name does not exist. A lookup of one then fails at once.
_COREFILE = """
{domain} in-addr.arpa {{
    bind {address}
    errors
    kubernetes {{
        kubeconfig {kubeconfig} testbed
        pods insecure
    }}
}}
. {{
    bind {address}
    template ANY ANY {{
        rcode NXDOMAIN
    }}
}}
"""


def folder() -> Path:
    """One CoreDNS serves all releases."""
    return cache_folder() / "coredns"


def is_installed() -> bool:
    return (folder() / "bin" / "coredns").exists()


def install() -> None:
    """Most scenarios need no names, so the testbed is still of use where this fails."""
    if is_installed():
        return
    _log.info("Getting CoreDNS into %s", folder())
    try:
        conda_forge.create("CoreDNS", folder(), "coredns")
    except PodlifeError as error:
        _log.warning("%s\nPods will reach Services by their ClusterIP, but not by name.", error)


def start(sandbox: Sandbox, authority: Authority) -> None:
    sandbox.add_address(ADDRESS)
    kubeconfig = write_kubeconfig(sandbox, authority, "system:coredns")
    corefile = sandbox.write("Corefile", _COREFILE.format(domain=DOMAIN, address=ADDRESS, kubeconfig=kubeconfig))
    sandbox.start("coredns", [f"{STATE}/coredns/bin/coredns", f"-conf={corefile}"])
