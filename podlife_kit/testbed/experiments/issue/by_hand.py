"""The steps that a run took, as a shell script for any cluster."""

import json
import math
import os
import re
import shlex
from base64 import b64decode
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from podlife_kit.core.kube.messages import masked
from podlife_kit.core.live.resources import RESOURCES
from podlife_kit.core.render.plain import printable
from podlife_kit.testbed.cluster.image import IMAGE
from podlife_kit.testbed.experiments.issue import secrets, waiting
from podlife_kit.testbed.experiments.run import PUBLIC_IMAGE
from podlife_kit.testbed.experiments.step_log import Taken

_ON_NODE = 'on_node() { node=$1; shift; ssh -n "$node" sudo "$@"; }  # with kind: on_node() { docker exec "$@"; }'
_TO_THE_API_SERVER = "OUTPUT -p tcp --dport 6443 -j DROP"
_FAULTS = {
    "kill_kubelet": "systemctl stop kubelet",
    "restart_kubelet": "systemctl restart kubelet",
    "pause_kubelet": "systemctl kill --signal=STOP kubelet",
    "resume_kubelet": "systemctl kill --signal=CONT kubelet",
    "restart_runtime": "systemctl restart containerd",
    "reboot_node": "systemctl reboot --force --force  # as after a power cut",
    "partition_node": f"iptables -I {_TO_THE_API_SERVER}  # the API server's port",
    "heal_node": f"iptables -D {_TO_THE_API_SERVER}",
}
# In kubectl's words, each on a line: `-f pod.yaml`, `--from-file=key=app.conf` or `cp app.conf web:/tmp`.
_FILE = re.compile(r"^(?:-f|--filename|--patch-file|--from-file|--from-env-file|cp)[=\n](?:.*=)?(.+)$", re.MULTILINE)
_MOST_STEPS = 60  # An emulated controller may take thousands, and GitHub takes 65,536 characters.


def script(steps: Sequence[Taken], namespace: str, folder: Path | None) -> str:
    """`folder` holds the files that kubectl's words name."""
    kubectl, steps = f"kubectl -n {shlex.quote(namespace)}", list(_with_sleeps_joined(steps))
    lines = [_ON_NODE] if any("node" in step.arguments for step in steps) else []
    lines += [f"kubectl create namespace {shlex.quote(namespace)}"]
    lines += [f"until {kubectl} get serviceaccount default; do sleep 1; done"]
    lines += [_here(f"{_made_folder(name)}cat > {shlex.quote(name)}", text) for name, text in _files(steps, folder)]
    lines += [line for step in steps[:_MOST_STEPS] for line in _lines(step, kubectl)]
    if left_out := len(steps[_MOST_STEPS:]):
        lines.append(f"# Left out: {left_out} more steps.")
    return "\n".join([*lines, f"{kubectl} get pods -o wide"]).replace(IMAGE, PUBLIC_IMAGE)


def _lines(step: Taken, kubectl: str) -> list[str]:
    if secrets.is_on_a_secret(step) and "patch" in (step.method, *step.arguments.get("words", ())):
        return [_comment(f"Now change {(step.subject or '').removeprefix('patch ')}. The values are left out.")]
    return _of_a_write(step, kubectl) or _of_another(step, kubectl)


def _of_a_write(step: Taken, kubectl: str) -> list[str]:
    match step.method, step.arguments:
        case "apply", {"objects": objects}:
            return [_here(f"{kubectl} apply -f -", _manifests(objects))]
        case "create", {"kind": kind, "manifest": manifest}:
            whole = {"apiVersion": RESOURCES[kind].api_version, "kind": kind, **manifest}
            return [_here(f"{kubectl} create -f -", _manifests([whole]))]
        case "patch", {"kind": kind, "name": name, "change": change}:
            patch = json.dumps(secrets.in_object(change))
            return [f"{kubectl} {shlex.join(['patch', kind, name, '--type=merge', '-p', patch])}"]
        case "delete", {"kind": kind, "name": name}:
            return [f"{kubectl} {shlex.join(['delete', kind, name, '--wait=false'])}"]
        case "kubectl", {"stdin": stdin}:
            command = f"{kubectl} {shlex.join(secrets.in_words(step))}"
            return [_here(command, _given_text(step, b64decode(stdin))) if stdin else command]
    return []


def _of_another(step: Taken, kubectl: str) -> list[str]:
    as_long = f"sleep {math.ceil(step.took_s)}  # as long as that took here"
    match step.method, step.arguments:
        case "sleep", {"seconds": seconds}:
            return [f"sleep {round(seconds, 1):g}"]
        case "until", {"query": query}:
            return [_comment(f"Wait until {waiting.in_words(query)}."), waiting.as_command(query, kubectl) or as_long]
        case "wait_for", {"what": what}:
            return [_comment(f"Wait for {what}."), as_long]
        case "send_traffic", {"service": service, "per_s": per_s, "delay_s": delay_s}:
            return [*_traffic(service, per_s, delay_s, kubectl)]
        case method, {"node": node} if method in _FAULTS:
            return [f"on_node {shlex.quote(node)} {_FAULTS[method]}"]
    return [_comment(f"Now {step}.")]


def _traffic(service: str, per_s: float, delay_s: float | None, kubectl: str) -> Iterator[str]:
    yield f"# Send requests from here on. `{kubectl} logs client` has a line for each that fails."
    if delay_s is not None:
        yield f"# Here they went through an emulated proxy that knew the endpoints {delay_s:g} s late."
    address = "jsonpath={.spec.clusterIP}:{.spec.ports[0].port}"
    loop = f'while :; do timeout 2 wget -qO /dev/null "http://$0/" || date; sleep {1 / per_s:.3g}; done'
    yield f"address=$({kubectl} {shlex.join(['get', 'service', service, '-o', address])})"
    yield f'{kubectl} run client --image={PUBLIC_IMAGE} -- sh -c {shlex.quote(loop)} "$address"'
    yield f"{kubectl} wait pod/client --for=condition=Ready --timeout=180s"


def _with_sleeps_joined(steps: Sequence[Taken]) -> Iterator[Taken]:
    for method, alike in groupby(steps, lambda step: step.method):
        if method == "sleep":
            yield Taken(method, {"seconds": sum(max(step.arguments["seconds"], 0) for step in alike)})
        else:
            yield from alike


def _files(steps: Sequence[Taken], folder: Path | None) -> Iterator[tuple[str, str]]:
    """The name and the text of each file that kubectl was given, alone or in its folder."""
    named = {name: step for step in steps for name in _FILE.findall("\n".join(step.arguments.get("words", ())))}
    for name in sorted(named) if folder else ():
        path = Path(folder or "", name)
        for file in sorted(path.iterdir()) if path.is_dir() else [path]:
            if file.is_file():
                yield os.path.relpath(file, folder), _given_text(named[name], file.read_bytes())


def _given_text(step: Taken, content: bytes) -> str:
    """What a step read from a file or from its standard input, without credentials."""
    if secrets.is_on_a_secret(step):
        return f"key={secrets.PLACEHOLDER}"  # fit for --from-file and for --from-env-file
    text = content.decode(errors="replace")
    takes_manifests = any(word.startswith(("-f", "--filename")) for word in step.arguments["words"])
    return secrets.in_manifest(text) if takes_manifests else masked(text)


def _made_folder(file: str) -> str:
    return f"mkdir -p {shlex.quote(str(Path(file).parent))}; " if "/" in file else ""


def _manifests(objects: Sequence[dict[str, Any]]) -> str:
    """Without the namespace that they name, since the run's own took its place."""
    bare = [one | {"metadata": {k: v for k, v in one["metadata"].items() if k != "namespace"}} for one in objects]
    return yaml.safe_dump_all(map(secrets.in_object, bare), sort_keys=False, default_flow_style=None, width=120)


def _here(command: str, text: str) -> str:
    """A here-document, whose end is no line of the text."""
    end = "EOF"
    while end in text.splitlines():
        end += "_"
    return "\n".join([f"{command} <<'{end}'", text.removesuffix("\n"), end])


def _comment(text: str) -> str:
    return f"# {printable(text)}"
