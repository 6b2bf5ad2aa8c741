"""Who we are to the API server. Whatever has to be run or renewed is left to the kubernetes client."""

# mypy: allow-untyped-calls

import base64
import os
from dataclasses import dataclass, field
from pathlib import Path

from podlife_kit.errors import PodlifeError
from podlife_kit.live.kubeconfig import Context, Entry


@dataclass(frozen=True)
class Credentials:
    authorization: str | None = field(repr=False)
    certificate: bytes | None = field(repr=False)
    key: bytes | None = field(repr=False)


def credentials_of(context: Context, files: list[Path]) -> Credentials:
    user = context.user
    certificate, key = user.pem("client-certificate"), user.pem("client-key")
    authorization = _written_authorization(user)
    if authorization is None and user.fields.get("exec"):
        status = _run_exec_plugin(context)
        if status.get("token"):
            authorization = f"Bearer {status['token']}"
        if status.get("clientKeyData"):
            certificate, key = status.get("clientCertificateData", "").encode(), status["clientKeyData"].encode()
    elif authorization is None and user.fields.get("auth-provider"):
        authorization = _ask_auth_provider(context, files)
    return Credentials(authorization, certificate, key)


def in_cluster_context() -> Context:
    """The service account of the pod that we run in."""
    from kubernetes.client import Configuration
    from kubernetes.config import ConfigException, incluster_config

    settings = Configuration()
    try:
        incluster_config.load_incluster_config(settings)
    except ConfigException as error:
        raise PodlifeError(f"There is no kubeconfig, and this pod's service account is unusable: {error}") from None
    token = Path(incluster_config.SERVICE_TOKEN_FILENAME)
    namespace = token.with_name("namespace")
    return Context(
        name="in-cluster",
        namespace=namespace.read_text().strip() if namespace.is_file() else "default",
        cluster=Entry({"server": settings.host, "certificate-authority": settings.ssl_ca_cert}, token.parent),
        user=Entry({"tokenFile": token.name}, token.parent),
    )


def _written_authorization(user: Entry) -> str | None:
    if name := user.fields.get("tokenFile"):
        return f"Bearer {Path(user.folder, name).read_text().strip()}"
    if token := user.fields.get("token"):
        return f"Bearer {str(token).strip()}"
    if name := user.fields.get("username"):
        return "Basic " + base64.b64encode(f"{name}:{user.fields.get('password', '')}".encode()).decode()
    return None


def _run_exec_plugin(context: Context) -> dict[str, str]:
    # The client's own loader only logs a plugin's failure, and then calls the server as nobody.
    from kubernetes.config import ConfigException
    from kubernetes.config.exec_provider import ExecProvider
    from kubernetes.config.kube_config import ConfigNode

    plugin = context.user.fields["exec"]
    subject = f"The credential plugin {plugin.get('command')!r} of context {context.name!r}"
    try:
        cluster = ConfigNode("cluster", context.cluster.fields)
        status = dict(ExecProvider(ConfigNode("exec", plugin), str(context.user.folder), cluster).run())
    except OSError as error:
        raise PodlifeError(f"{subject} cannot be run: {error.strerror}.") from None
    except (ConfigException, TypeError, ValueError) as error:
        cause = " ".join(str(error).removeprefix("exec: ").split()).rstrip(".")
        raise PodlifeError(f"{subject} failed: {cause}.") from None
    if not (status.get("token") or status.get("clientKeyData")):
        raise PodlifeError(f"{subject} gave neither a token nor a certificate.")
    return status


def _ask_auth_provider(context: Context, files: list[Path]) -> str:
    from kubernetes.client import Configuration
    from kubernetes.config import load_kube_config

    subject = f"The auth provider of context {context.name!r}"
    settings = Configuration()
    try:
        load_kube_config(os.pathsep.join(map(str, files)), context.name, settings)
    except Exception as error:  # Each provider raises the errors of its own libraries.
        raise PodlifeError(f"{subject} failed ({type(error).__name__}); log in again with kubectl.") from None
    for authorization in settings.api_key.values():
        return str(authorization)
    raise PodlifeError(f"{subject} gave no token; log in again with kubectl.")
