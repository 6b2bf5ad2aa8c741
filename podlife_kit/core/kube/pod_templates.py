"""What may be known of a pod template: enough to tell how two revisions differ, and nothing secret.

A template becomes a flat list of settings. Those on the allow-list below keep their value:

    ("app", "image", "")         "shop/web:2"
    ("app", "env", "TLS_MODE")   "#5be1…"

Any other value, as of env, commands, arguments and annotations, becomes a digest under a random key that dies with
the process. Without that key nobody can test a guess, so a recording may hold digests. A Capture holds none.
"""

import secrets
from collections.abc import Iterator
from hashlib import blake2b
from typing import Any, NamedTuple

import msgspec

from podlife_kit.core.kube.messages import masked

_KEY = secrets.token_bytes(32)
_KEY_NAME = secrets.token_hex(4)  # tells whether two digests can be compared
_HIDDEN = "#"
_PROBES = ("startupProbe", "livenessProbe", "readinessProbe")
_OPENED = {"resources", "resources.limits", "resources.requests", "securityContext", *_PROBES}
_OPENED |= {f"{probe}.{action}" for probe in _PROBES for action in ("httpGet", "tcpSocket", "grpc")}
_MAPS = ("labels", "annotations", "nodeSelector")
# These lists are compared item by item, each under this key of its own.
_LISTS = {"env": "name", "volumes": "name", "volumeMounts": "mountPath"}
# The last part of a field's name.
_SHOWN = {"image", "imagePullPolicy", "imagePullSecrets", "cpu", "memory", "ephemeral-storage", "ports", "port", "path"}
_SHOWN |= {"scheme", "initialDelaySeconds", "periodSeconds", "timeoutSeconds", "failureThreshold", "successThreshold"}
_SHOWN |= {"envFrom", "volumeMounts", "labels", "nodeSelector", "nodeName", "tolerations", "affinity", "schedulerName"}
_SHOWN |= {"topologySpreadConstraints", "serviceAccountName", "priorityClassName", "runtimeClassName", "dnsPolicy"}
_SHOWN |= {"hostNetwork", "restartPolicy", "terminationGracePeriodSeconds", "automountServiceAccountToken", "fsGroup"}
_SHOWN |= {"runAsUser", "runAsGroup", "runAsNonRoot", "privileged", "readOnlyRootFilesystem", "capabilities"}
# Others, such as csi and flexVolume, take free options, which may be credentials.
_SHOWN_SOURCES = {"valueFrom", "configMap", "secret", "projected", "persistentVolumeClaim", "emptyDir", "hostPath"}
# Controllers set these anew for each revision, and `serviceAccount` repeats `serviceAccountName`.
_IGNORED = {("labels", "pod-template-hash"), ("labels", "deployment"), ("labels", "controller-revision-hash")}
_IGNORED |= {("annotations", f"openshift.io/{key}") for key in ("deployment.name", "deployment-config.latest-version")}
_IGNORED |= {("serviceAccount", "")}
_REFERENCES = dict.fromkeys(("configMap", "configMapRef", "configMapKeyRef"), "ConfigMap")
_REFERENCES |= dict.fromkeys(("secret", "secretRef", "secretKeyRef", "imagePullSecrets"), "Secret")


class Setting(NamedTuple):
    container: str  # empty for the pod as a whole
    field: str
    key: str = ""  # of a map or a list, such as the name of a variable


class Sealed(msgspec.Struct):
    """A template as a recording holds it."""

    key_name: str = msgspec.field(name="podlifeKey")
    settings: list[tuple[Setting, str]]
    uses: list[tuple[str, str]]


class Difference(NamedTuple):
    setting: Setting
    how: str  # added, removed or changed
    before: str | None
    after: str | None


def sealed(template: Any) -> Sealed:
    """Takes a template as the API gives it, or as a recording does."""
    if "podlifeKey" in _map(template):
        try:
            return msgspec.convert(template, Sealed)
        except msgspec.ValidationError:
            return Sealed("", [], [])
    values = ((setting, value) for setting, value in _settings(_map(template)) if setting[1:] not in _IGNORED)
    return Sealed(_KEY_NAME, [(setting, _kept(setting, value)) for setting, value in values], uses(template))


def uses(template: Any) -> list[tuple[str, str]]:
    """The kind and name of each ConfigMap and Secret that the template refers to."""
    return sealed(template).uses if "podlifeKey" in _map(template) else sorted(set(_references(template)))


def differences(old: Sealed, new: Sealed) -> list[Difference]:
    """Hidden values that two processes have sealed cannot be compared, and so give no difference.

    >>> old, new = (sealed({"spec": {"containers": [{"name": "app", "args": [word]}]}}) for word in ("a", "b"))
    >>> differences(old, new)
    [Difference(setting=Setting(container='app', field='args', key=''), how='changed', before=None, after=None)]
    """
    before, after = dict(old.settings), dict(new.settings)
    # Of a container that came or went, the image says enough.
    in_both = {setting.container for setting in before} & {setting.container for setting in after} | {""}
    found = []
    for setting in sorted({setting for setting, _ in before.items() ^ after.items()}):
        was, now = before.get(setting), after.get(setting)
        how = "added" if was is None else "removed" if now is None else "changed"
        is_in_doubt = how == "changed" and old.key_name != new.key_name and not (_shown(was) or _shown(now))
        if not is_in_doubt and (setting.container in in_both or setting.field == "image"):
            found.append(Difference(setting, how, _shown(was), _shown(now)))
    return found


def _settings(template: dict[str, Any]) -> Iterator[tuple[Setting, Any]]:
    metadata, spec = _map(template.get("metadata")), _map(template.get("spec"))
    for field in ("labels", "annotations"):
        yield from _opened("", field, metadata.get(field))
    for field, value in spec.items():
        if field not in ("containers", "initContainers"):
            yield from _opened("", str(field), value)
            continue
        for container in _items(value):
            for inner in container.keys() - {"name"}:
                yield from _opened(str(container.get("name")), str(inner), container[inner])


def _opened(container: str, field: str, value: Any) -> Iterator[tuple[Setting, Any]]:
    if field in _OPENED:
        for inner, one in _map(value).items():
            yield from _opened(container, f"{field}.{inner}", one)
    elif field in _MAPS:
        yield from ((Setting(container, field, str(key)), one) for key, one in _map(value).items())
    elif own_key := _LISTS.get(field):
        for item in _items(value):
            rest = {name: one for name, one in item.items() if name != own_key}
            yield Setting(container, field, str(item.get(own_key))), rest
    elif value is not None:
        yield Setting(container, field), value


def _kept(setting: Setting, value: Any) -> str:
    is_a_reference = setting.field in _LISTS and bool(value) and value.keys() <= _SHOWN_SOURCES
    has_query = setting.field.endswith(".path") and "?" in str(value)  # a probe's query may hold a token
    if (setting.field.rpartition(".")[2] in _SHOWN or is_a_reference) and not has_query:
        return _as_text(value)
    # With the setting's name in it, a digest does not give away that two settings have one value.
    named = msgspec.json.encode((setting, value), order="sorted")
    return _HIDDEN + blake2b(named, key=_KEY, digest_size=8).hexdigest()


def _as_text(value: Any) -> str:
    """As YAML's flow style has it: `{configMap: {name: web}}`."""
    if isinstance(value, dict):
        return "{" + ", ".join(sorted(f"{key}: {_as_text(one)}" for key, one in value.items())) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_as_text, value)) + "]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _shown(kept: str | None) -> str | None:
    return None if kept is None or kept.startswith(_HIDDEN) else masked(kept)


def _references(value: Any) -> Iterator[tuple[str, str]]:
    for field, inner in _map(value).items():
        if isinstance(inner, dict | list):
            for one in _items(inner) or [_map(inner)]:
                if field not in _REFERENCES:
                    yield from _references(one)
                elif name := one.get("name") or one.get("secretName"):
                    yield _REFERENCES[field], str(name)


def _map(value: Any) -> dict[str, Any]:
    """A template is not validated, and one that was edited by hand may hold anything."""
    return value if isinstance(value, dict) else {}


def _items(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
