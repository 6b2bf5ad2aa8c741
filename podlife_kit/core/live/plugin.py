"""Runs a credential plugin as kubectl does.

The kubernetes client could, but it hides the plugin's prompts, and goes on without credentials if the plugin fails.
"""

import os
import shutil
import subprocess
from base64 import b64encode
from pathlib import Path
from typing import Any

import msgspec

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.live.kubeconfig import Context


class _Status(msgspec.Struct, rename="camel"):
    token: str = ""
    client_certificate_data: str = ""
    client_key_data: str = ""


class _Answer(msgspec.Struct):
    status: _Status


def run_plugin(context: Context) -> dict[str, str]:
    """What the plugin gave, as the fields of a kubeconfig's user."""
    plugin = context.user["exec"]
    subject = f"The credential plugin {plugin['command']!r} of {context}"
    program = shutil.which(plugin["command"])
    if program is None:
        raise PodlifeError(f"{subject} is not installed.\n{plugin.get('installHint') or ''}".strip())
    printed = _output_of(program, context, subject)
    return _credentials_in(printed, subject)


def _output_of(program: str, context: Context, subject: str) -> bytes:
    plugin = context.user["exec"]
    is_interactive = plugin.get("interactiveMode") != "Never" and os.isatty(0)
    if plugin.get("interactiveMode") == "Always" and not is_interactive:
        raise PodlifeError(f"{subject} needs a terminal on standard input.")
    spec = {"interactive": is_interactive} | ({"cluster": _info(context)} if plugin.get("provideClusterInfo") else {})
    question = msgspec.json.encode({"apiVersion": plugin["apiVersion"], "kind": "ExecCredential", "spec": spec})
    variables = {variable["name"]: variable["value"] for variable in plugin.get("env") or []}
    done = subprocess.run(
        [program, *(plugin.get("args") or [])],
        env=os.environ | variables | {"KUBERNETES_EXEC_INFO": question.decode()},
        stdin=None if is_interactive else subprocess.DEVNULL,
        stdout=subprocess.PIPE,
    )
    if done.returncode:
        raise PodlifeError(f"{subject} failed with exit code {done.returncode}.")
    return done.stdout


def _credentials_in(printed: bytes, subject: str) -> dict[str, str]:
    try:
        status = msgspec.json.decode(printed, type=_Answer).status
    except msgspec.DecodeError:
        raise PodlifeError(f"{subject} printed no ExecCredential.") from None
    if not (status.token or (status.client_certificate_data and status.client_key_data)):
        raise PodlifeError(f"{subject} gave neither a token nor a certificate.")
    return {
        "token": status.token,
        "client-certificate-data": b64encode(status.client_certificate_data.encode()).decode(),
        "client-key-data": b64encode(status.client_key_data.encode()).decode(),
    }


def _info(context: Context) -> dict[str, Any]:
    cluster = dict(context.cluster)
    if file := cluster.pop("certificate-authority", None):
        cluster["certificate-authority-data"] = b64encode(Path(file).read_bytes()).decode()
    extensions = {one["name"]: one["extension"] for one in cluster.pop("extensions", [])}
    return cluster | {"config": extensions.get("client.authentication.k8s.io/exec")}
