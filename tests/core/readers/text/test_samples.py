"""The sample in each parser's docstring gives what the docstring says."""

import pytest

from podlife_kit.core.readers.text import console, describes, event_tables, fragments, operations, spans
from podlife_kit.core.readers.text.scanner import Scanner

POD = "web-5d9c7b-x7k2p"


def blocks_of(parser):
    return list(Scanner(0, "\n".join(line[4:] for line in parser.__doc__.splitlines() if line.startswith("    "))))


@pytest.mark.parametrize(
    ("parser", "objects", "events"),
    [
        (describes, [("Pod", "shop", POD)], [("shop", POD, "BackOff", 1)]),
        (event_tables, [], [(None, None, "Unhealthy", 1), (None, None, "BackOff", 1)]),
        (console, [], [("shop", "web-0", "BackOff", 16)]),
        (fragments, [("Pod", None, None)], []),
        (spans, [("Pod", None, "web-x7k2p")] * 2 + [("Pod", None, "web-9qv4m")] * 2, []),
        (
            operations,
            [("Deployment", None, "api")],
            [("shop", "web-0", "PodEvictionRefused", 1), ("shop", "web-0", "PodEvictionRequested", 1)],
        ),
    ],
)
def test_a_sample_gives_its_objects_and_events(parser, objects, events):
    [block] = blocks_of(parser)
    assert [seen.key for seen in block.objects] == objects
    assert [(event.namespace, event.name, event.reason, event.count) for event in block.events] == events


def test_the_loose_line_joins_its_message():
    [block] = blocks_of(event_tables)
    assert block.events[0].message == "Readiness probe failed: connection refused"
