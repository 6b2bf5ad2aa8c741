"""The names of kinds, and the shapes of object names."""

import re

from podlife_kit.core.kube.kinds import KINDS

NAME = r"[a-z0-9][a-z0-9.-]{0,252}+"
NAMESPACE = r"[a-z0-9][a-z0-9-]{0,62}+"
# People mask parts of the names that they paste: web-***, <customer>-db-0.
MASKED_NAME = r"[A-Za-z0-9<*][\w.*<>…-]{0,252}+"

_SHORT = {kind.short: name for name, kind in KINDS.items() if kind.short}
_SHORT |= {"pv": "PersistentVolume", "ns": "Namespace", "ep": "Endpoints"}
_OTHER_KINDS = ("Ingress", "EndpointSlice", "BuildConfig", "Route")
_KIND_OF_WORD = _SHORT | {kind.lower(): kind for kind in (*KINDS, *_SHORT.values(), *_OTHER_KINDS)}
# Kubernetes' random suffixes have no vowels. A digit, or a run of consonants, tells `web-x7k2p` from `web-proxy`.
_GENERATED = re.compile(r"(.+)-(?=[a-z]{0,4}\d|[b-df-hj-np-tv-z]{5})[a-z0-9]{5}")
_HASHED = re.compile(r"(.+)-(?=[a-z]{0,9}\d|[b-df-hj-np-tv-z]{6})[a-z0-9]{6,10}")


def kind_of(word: str) -> str | None:
    """`po`, `Pods`, `deployment.apps` and `Deployment Config` all name kinds."""
    word = word.lower().partition(".")[0].replace(" ", "")
    return _KIND_OF_WORD.get(word) or _KIND_OF_WORD.get(word.removesuffix("s"))


def split_reference(text: str) -> tuple[str | None, str]:
    """`deployment.apps/web` as its kind and name. A kind that the kit does not know keeps its spelling."""
    prefix, _, name = text.rpartition("/")
    word = prefix.partition(".")[0]
    return (kind_of(word) or word[:1].upper() + word[1:] or None), name


def is_generated(name: str) -> bool:
    """Whether it ends in a random suffix, as `web-5d9c7b-x7k2p` does."""
    return bool(_GENERATED.fullmatch(name))


def is_ordinal(name: str) -> bool:
    """Whether it ends as `db-0` does. A StatefulSet gives such a name to one pod after another."""
    return bool(re.search(r"-\d{1,3}$", name))


def without_suffix(pod: str) -> str:
    """The name of a pod's owner. A pod that was refused has no suffix yet.

    >>> without_suffix("web-5d9c7b-x7k2p"), without_suffix("web-5d9c7b-")
    ('web-5d9c7b', 'web-5d9c7b')
    """
    return re.sub(r"(?:--1)?-(?:[a-z0-9]{5})?$", "", pod)


def without_hash(replica_set: str) -> str:
    """The name of a ReplicaSet's Deployment.

    >>> without_hash("web-5d9c7b"), without_hash("web-server")
    ('web', 'web-server')
    """
    found = _HASHED.fullmatch(replica_set)
    return found[1] if found else replica_set
