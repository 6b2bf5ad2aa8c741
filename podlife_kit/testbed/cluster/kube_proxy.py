"""kube-proxy in its iptables mode, which writes rules only into the testbed's own network."""

import subprocess
from functools import cache

from podlife_kit.testbed.cluster.certificates import Authority
from podlife_kit.testbed.cluster.control_plane import kubeconfig_flag
from podlife_kit.testbed.cluster.host import SYSTEM_PATH, unshare_command
from podlife_kit.testbed.cluster.sandbox import API_ADDRESS, SERVICE_RANGE, Sandbox

# One rule with each extension that kube-proxy uses. The tmpfs takes iptables' lock file.
_TRIAL = """
mount --no-mtab -t tmpfs tmpfs /run
iptables -t nat -A OUTPUT -p tcp -m comment --comment trial -m statistic --mode random --probability 0.5 \
    -j DNAT --to-destination 10.0.0.1:80
iptables -t nat -A OUTPUT -m addrtype --dst-type LOCAL -j MARK --or-mark 0x4000
iptables -t nat -A POSTROUTING -m mark --mark 0x4000 -j MASQUERADE
iptables -A OUTPUT -m conntrack --ctstate NEW -j REJECT
"""
# The API server's own Service is always there, so its rule shows that kube-proxy has written them all.
_AWAIT_RULES = "until iptables-save | grep -q default/kubernetes; do sleep 0.2; done"


@cache
def can_run() -> bool:
    """Whether iptables is installed, and the kernel takes such rules."""
    trial = subprocess.run([*unshare_command(), "sh", "-ec", _TRIAL], capture_output=True, env={"PATH": SYSTEM_PATH})
    return trial.returncode == 0


def hold_connections(sandbox: Sandbox) -> None:
    """Until kube-proxy runs, packets to a ClusterIP are dropped without an answer, so that clients send them again."""
    sandbox.run("route", ["ip", "route", "add", "blackhole", SERVICE_RANGE])


def start(sandbox: Sandbox, authority: Authority, flags: list[str]) -> None:
    # With these at 0 it leaves the kernel's settings alone.
    untouched = ("max-per-core", "tcp-timeout-established", "tcp-timeout-close-wait")
    command = [
        "kube-proxy",
        kubeconfig_flag(sandbox, authority, "system:kube-proxy"),
        "--proxy-mode=iptables",
        "--hostname-override=node-1",
        *(f"--conntrack-{setting}=0" for setting in untouched),
    ]
    sandbox.start("kube-proxy", [*command, *flags])
    sandbox.run("first-rules", ["sh", "-c", _AWAIT_RULES])
    # A packet from outside the pods needs some route before iptables can redirect it.
    sandbox.run("route", ["ip", "route", "replace", SERVICE_RANGE, "dev", "lo", "src", API_ADDRESS])
