"""A certificate authority that lives as long as one cluster."""

import base64
import json

import trustme

CONTEXT = "testbed"
EVERYONE = "system:authenticated"  # the group that every user is in anyway
ADMINISTRATORS = "system:masters"


class Authority:
    def __init__(self) -> None:
        self._authority = trustme.CA(organization_name="podlife-testbed")
        self.certificate = self._authority.cert_pem.bytes()

    def server_pair(self) -> tuple[bytes, bytes]:
        """A certificate for loopback, and its key."""
        return _pair(self._authority.issue_cert("localhost", "127.0.0.1"))

    def client_pair(self, user: str, group: str = EVERYONE) -> tuple[bytes, bytes]:
        """Kubernetes takes the common name for the user, and the organization for the group."""
        # trustme always writes a list of host names, and Go refuses a certificate in which that list is empty.
        return _pair(self._authority.issue_cert("client.invalid", common_name=user, organization_name=group))

    def kubeconfig(
        self, port: int, user: str, group: str = EVERYONE, namespace: str = "default", address: str = "127.0.0.1"
    ) -> str:
        certificate, key = self.client_pair(user, group)
        cluster = {"server": f"https://{address}:{port}", "certificate-authority-data": _inline(self.certificate)}
        if address != "127.0.0.1":
            cluster["tls-server-name"] = "localhost"
        login = {"client-certificate-data": _inline(certificate), "client-key-data": _inline(key)}
        return json.dumps(
            {
                "apiVersion": "v1",
                "kind": "Config",
                "clusters": [{"name": CONTEXT, "cluster": cluster}],
                "users": [{"name": user, "user": login}],
                "contexts": [{"name": CONTEXT, "context": {"cluster": CONTEXT, "user": user, "namespace": namespace}}],
                "current-context": CONTEXT,
            }
        )


def new_signing_key() -> bytes:
    """For service account tokens. Any fresh ECDSA key will do."""
    return trustme.CA().private_key_pem.bytes()


def _pair(issued: trustme.LeafCert) -> tuple[bytes, bytes]:
    return issued.cert_chain_pems[0].bytes(), issued.private_key_pem.bytes()


def _inline(pem: bytes) -> str:
    return base64.b64encode(pem).decode()
