import io
import json

import pytest

from podlife_kit.core.readers.logs import intervals
from tests.helpers.intervals import POD, item, life
from tests.helpers.observed import Flat


def read(items):
    content = json.dumps({"items": items}, indent=1).encode()
    assert intervals.matches(content)
    return [Flat(one) for batch in intervals.read(io.BytesIO(content), pytest.fail) for one in batch]


@pytest.mark.parametrize("generation", [1, 2, 3])
def test_a_life(generation):
    revisions = read(life(generation))
    assert [(one.seen.second, one.change, one.status.conditions[0].status) for one in revisions] == [
        (4, "ADDED", "False"),
        (4, "MODIFIED", "False"),
        (7, "MODIFIED", "False"),
        (14, "MODIFIED", "True"),
        (20, "MODIFIED", "True"),
        (22, "MODIFIED", "False"),
        (22, "DELETED", "False"),
    ]
    last = revisions[-1]
    metadata, exited = last.metadata, last.status.container_statuses[0].state.terminated
    assert (last.form, metadata.uid, last.spec.node_name, metadata.creation_timestamp.second) == ("log", "1", "n1", 4)
    assert (metadata.deletion_timestamp.second, metadata.deletion_grace_period_seconds) == (50, 30)
    assert (exited.exit_code, exited.reason, exited.started_at.second) == (137, "Error", 7)
    assert revisions[3].metadata.deletion_timestamp is None


def test_constructed_spans_add_nothing_to_raw_instants_but_can_stand_alone():
    raw, spans = life(3), life(3, source="PodState")
    assert read(raw + spans) == read(raw) == read(spans)


@pytest.mark.parametrize("generation", [1, 2, 3])
def test_event_counts_are_cumulative(generation):
    def update(second, count):
        if generation == 1:
            return item(1, second, POD, "Unhealthy", {}, "Startup probe failed" + f" ({count} times)" * (count > 1))
        return item(generation, second, POD, "Unhealthy", {"count": str(count)}, "Startup probe failed", "KubeEvent")

    created = item(generation, 1, POD, "Created", {}, "Created container app", "KubeEvent")
    events = read([created, update(10, 1), update(20, 2), update(30, 3)])
    assert [
        (one.kind, one.reason, one.count, one.first_timestamp.second, one.last_timestamp.second) for one in events
    ] == [
        ("Event", "Created", 1, 1, 1),
        ("Event", "Unhealthy", 1, 10, 10),
        ("Event", "Unhealthy", 2, 10, 20),
        ("Event", "Unhealthy", 3, 10, 30),
    ]
    assert (events[-1].message, events[-1].involved_object.name) == ("Startup probe failed", "index-dczkb")


def test_a_dump_that_mentions_intervals_is_not_one():
    pod = {"kind": "Pod", "metadata": {"annotations": {"note": json.dumps(life(1))}}}
    assert not intervals.matches(json.dumps(pod).encode())
