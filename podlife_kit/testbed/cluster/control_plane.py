"""The command lines of etcd, the API server, the controller manager and the scheduler."""

import json
from typing import Literal

from podlife_kit.testbed.cluster import versions
from podlife_kit.testbed.cluster.certificates import ADMINISTRATORS, Authority, new_signing_key
from podlife_kit.testbed.cluster.programs import Release
from podlife_kit.testbed.cluster.sandbox import API_ADDRESS, API_PORT, SERVICE_RANGE, SHARED, STATE, Sandbox

AuditLevel = Literal["Metadata", "RequestResponse"]
AUDIT_LOG = "audit.log"
CA_FILE = "ca.crt"

_ETCD_URL = "http://127.0.0.1:2379"
# By API group. Of statuses, only those of pods and Jobs: the others are written all the time, and tell of no change.
_AUDITED = {
    "": [
        *("pods", "pods/status", "pods/binding", "pods/eviction", "pods/resize"),
        *("replicationcontrollers", "replicationcontrollers/scale", "services", "nodes"),
    ],
    "apps": [
        *("deployments", "deployments/scale", "replicasets", "replicasets/scale"),
        *("statefulsets", "statefulsets/scale", "daemonsets", "controllerrevisions"),
    ],
    "batch": ["jobs", "jobs/status", "cronjobs"],
}
_AUDITED_WITHOUT_BODIES = ["secrets", "configmaps"]


def etcd_command() -> list[str]:
    return [
        "etcd",
        f"--data-dir={STATE}/etcd",
        f"--listen-client-urls={_ETCD_URL}",
        f"--advertise-client-urls={_ETCD_URL}",
    ]


def api_server_command(sandbox: Sandbox, authority: Authority, audit: AuditLevel | None) -> list[str]:
    certificate, key = authority.server_pair()
    client_certificate, client_key = authority.client_pair("kube-apiserver")
    signing_key = sandbox.write("service-accounts.key", new_signing_key())
    command = [
        "kube-apiserver",
        f"--etcd-servers={_ETCD_URL}",
        f"--secure-port={API_PORT}",
        f"--advertise-address={API_ADDRESS}",
        f"--tls-cert-file={sandbox.write('server.crt', certificate)}",
        f"--tls-private-key-file={sandbox.write('server.key', key)}",
        f"--client-ca-file={sandbox.write(CA_FILE, authority.certificate)}",
        f"--service-account-key-file={signing_key}",
        f"--service-account-signing-key-file={signing_key}",
        "--service-account-issuer=https://testbed.invalid",
        f"--service-cluster-ip-range={SERVICE_RANGE}",
        f"--kubelet-client-certificate={sandbox.write('kubelet-client.crt', client_certificate)}",
        f"--kubelet-client-key={sandbox.write('kubelet-client.key', client_key)}",
        "--kubelet-preferred-address-types=InternalIP",  # Nothing resolves the nodes' names.
        "--authorization-mode=RBAC",
        "--anonymous-auth=false",  # Other users of the machine can reach the relayed port.
        "--endpoint-reconciler-type=none",
        "--disable-admission-plugins=ServiceAccount",  # No pod here calls the API.
        "--enable-admission-plugins=PodNodeSelector",  # It does nothing until a namespace asks for certain nodes.
    ]
    if audit:
        policy = sandbox.write("audit-policy.json", _audit_policy(audit))
        command += [f"--audit-policy-file={policy}", f"--audit-log-path={SHARED / AUDIT_LOG}"]
    return command


def controller_command(program: str, sandbox: Sandbox, authority: Authority, release: Release) -> list[str]:
    """For kube-controller-manager and kube-scheduler."""
    command = [program, kubeconfig_flag(sandbox, authority, f"system:{program}"), "--leader-elect=false"]
    return [*command, "--secure-port=0", *versions.flags(program, release.minor)]


def kubeconfig_flag(sandbox: Sandbox, authority: Authority, user: str, address: str = "127.0.0.1") -> str:
    return f"--kubeconfig={write_kubeconfig(sandbox, authority, user, address)}"


def write_kubeconfig(sandbox: Sandbox, authority: Authority, user: str, address: str = "127.0.0.1") -> str:
    """Each component has its usual name, which is what an audit log shows."""
    kubeconfig = authority.kubeconfig(API_PORT, user, ADMINISTRATORS, address=address)
    return sandbox.write(user.replace(":", "-") + ".kubeconfig", kubeconfig)


def _audit_policy(level: AuditLevel) -> str:
    writes = ["create", "update", "patch", "delete", "deletecollection"]
    workloads = [{"group": group, "resources": resources} for group, resources in _AUDITED.items()]
    rules = [
        {"level": "Metadata", "verbs": writes, "resources": [{"group": "", "resources": _AUDITED_WITHOUT_BODIES}]},
        {"level": level, "verbs": writes, "resources": workloads},
    ]
    return json.dumps({"apiVersion": "audit.k8s.io/v1", "kind": "Policy", "rules": rules})
