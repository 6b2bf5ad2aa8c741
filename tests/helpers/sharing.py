import json
import re

from podlife_kit.share.redaction.pseudonyms import vocabulary
from tests.helpers import builders as b

HOSTILE = '<img src=x onerror="window.hacked=1"></script><script>window.hacked=1</script>[a](http://x.test)|`*_\x1b[2J'
PLANTED = (
    *("zebraspace", "zebrapod", "zebraowner", "zebranode", "zebrabox", "zebraregistry", "zebraimage", "zebratag"),
    *("zebravolume", "zebrasecret", "zebrahost", "zebrauser", "zebramail", "zebrafinalizer", "zebraquota"),
    *("zebracatalog", "zebrabuild", "zebraconfig", "zebraactor", "zebrataint", "zebraresource", "ZebraReason"),
    *("10.77.88.99", "fd00:77::99", "123456789012", "Ab1Cd2Ef3Gh4Ij5Kl6Mn7Op8"),
)


def planted_cluster():
    """Each of PLANTED, in a place where real clusters have such a name."""
    where = {"namespace": "zebraspace"}
    image = "123456789012.zebraregistry.example/zebraimage:zebratag"
    pull = f'Failed to pull image "{image}": Get "https://zebrahost.example/v2/": dial tcp 10.77.88.99:443: i/o timeout'
    pulling = b.pod(
        "zebrapod-0",
        owner="StatefulSet/zebrapod",
        node="zebranode",
        phase="Pending",
        containers=[b.status(b.waiting("ImagePullBackOff", pull), name="zebrabox")],
        spec={"containers": [{"name": "zebrabox", "image": image}]},
        **where,
    )
    labels = {
        "olm.catalogSource": "zebracatalog",
        "openshift.io/build.name": "zebrabuild",
        "deploymentconfig": "zebraconfig",
    }
    mount = 'MountVolume.SetUp failed for volume "zebravolume" : secret zebrasecret not found on [fd00:77::99]:2049'
    chatter = "user zebrauser <zebramail@example.com> sent Ab1Cd2Ef3Gh4Ij5Kl6Mn7Op8"
    return [
        pulling,
        b.event("zebrapod-0", "Failed", 5, pull, container="zebrabox", **where),
        b.pod(
            "zebraowner-x2b4z", owner="Job/zebraowner", deleted=10, finalizers=["example.com/zebrafinalizer"], **where
        ),
        b.pod(
            "mounting", phase="Pending", containers=[b.status(b.waiting("ContainerCreating"))], labels=labels, **where
        ),
        b.event("mounting", "FailedMount", 5, mount, last=890, **where),
        b.event("mounting", "ZebraReason", 6, chatter, **where) | {"source": {"component": "zebraactor"}},
        b.event(
            "waiting", "FailedScheduling", 800, "0/1 nodes are available: 1 node(s) had taint {zebrataint: }.", **where
        ),
        b.quota(1, 1, name="zebraquota", resource="example.com/zebraresource", **where),
        b.node("zebranode"),
    ]


def churning(count, every_s, *, name="web", start=0, **options):
    """A pod that stays from the start, and `count` that live for 10 s."""
    suffixes = (f"x2b{first}{second}" for first in "bcdfghjk" for second in "bcdfghjk")
    pods = [f"{name}-5cd86b96f5-{next(suffixes)}" for _ in range(count + 1)]
    lives = [b.short_life(pod, start + every_s * (index + 1), 10, **options) for index, pod in enumerate(pods[1:])]
    staying = b.pod(pods[0], owner=f"ReplicaSet/{name}-5cd86b96f5", created=start, **options)
    return [staying, b.event(pods[0], "Started", start, **options), *(event for life in lives for event in life)]


def hostile_cluster():
    """A crash of markup in a pod's name and in a message, both of which reach a finding."""
    blocked = b.pod(HOSTILE, phase="Pending", containers=[b.status(b.waiting("ContainerCreating"))])
    return [
        blocked,
        b.event(f"Pod/{HOSTILE}", "FailedMount", 5, HOSTILE, last=600)
        | {"involvedObject": {"kind": "Pod", "name": HOSTILE, "namespace": b.NAMESPACE}},
    ]


def write(path, *objects):
    path.write_text(json.dumps(b.listing(*objects)))
    return path


def figures_of(result):
    return sorted(
        repr((f.check, f.severity, f.cause, f.how, f.start, f.end, f.metrics, len(f.pods), bool(f.caused_by)))
        for f in result
    )


def text_of(capture):
    facts = (capture.sources, capture.skipped, capture.gaps, capture.origin, capture.namespace)
    return repr([table.rows() for table in capture.tables.values()]) + repr(facts)


def names_in(capture):
    """Without those that are also Kubernetes' words, and so stay in messages."""
    columns = ("namespace", "name", "node", "host", "owner_name", "container", "image", "object_uid")
    names = {name for table in capture.tables.values() for one in table if one.name in columns for name in one}
    return {name for name in names - vocabulary() if name}


def leaks(names, text):
    return sorted(name for name in names if re.search(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", text))


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
