"""Real objects with fields missing or absurd never crash the kit."""

import gzip
import json
import random

import pytest
import yaml

import podlife_kit as pk
from podlife_kit.common.shipped import examples
from podlife_kit.core.render import junit, markdown, terminal

ABSURD = {
    str: ["", "0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z", "-", "é%{x}"],
    int: [0, -1, 2**31, 2**63 - 1, 2**70],
}


def documents(name):
    path = examples()[name]
    if path.suffix == ".yaml":
        return list(yaml.safe_load_all(path.read_text()))
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def damaged(value, chance, rate, absent):
    """`absent` keys go from every object, as when a tool leaves a field out."""
    if isinstance(value, dict):
        kept = [key for key in value if key not in absent and (key in ("items", "object") or chance.random() > rate)]
        return {key: damaged(value[key], chance, rate, absent) for key in kept}
    if isinstance(value, list):
        return [damaged(item, chance, rate, absent) for item in value]
    return chance.choice(ABSURD.get(type(value), [None])) if chance.random() < rate / 2 else value


def use_everything(seed, path):
    chance = random.Random(seed)
    name = chance.choice([*examples(), "failures", "failures", "failures"])
    optional = ["uid", "namespace", "creationTimestamp", "lastTransitionTime", "firstTimestamp", "lastTimestamp"]
    optional += ["resourceVersion", "managedFields", "ownerReferences", "seen", "phase", "nodeName", "conditions"]
    rate, absent = chance.choice([0, 0.02, 0.1]), chance.sample(optional, chance.randrange(5))
    lines = [damaged(one, chance, rate, absent) for one in documents(name) if "podlifeRecording" not in one]
    path.write_text("\n".join(map(json.dumps, lines)))
    try:
        capture = pk.load(path)
    except pk.PodlifeError as error:
        assert path.name in str(error)
        return
    result = pk.check(capture)
    assert len({finding.id for finding in result}) == result.findings.height
    assert capture.lives["uid"].is_unique().all()
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["capture"]["pods"] == capture.lives.height
    assert terminal.render(result).startswith("Read ")
    for render in (markdown.render, junit.render):
        assert "stale-status" in render(result)
    assert (pk.percentiles(pk.startup_latency(capture))["longest_s"] >= 0).all()
    assert (pk.shutdown_latency(capture)["seconds"] >= 0).all()
    uids = capture.lives["uid"].filter(~capture.lives["uid"].is_in(capture.lives["name"].implode()))
    for uid in uids.sample(min(2, len(uids)), seed=seed):
        assert pk.explain(capture, uid).title in repr(pk.explain(capture, uid))


@pytest.mark.parametrize("seed", range(20))
def test_everything_works_on_what_is_left(seed, tmp_path):
    use_everything(seed, tmp_path / "damaged.json")
