import pytest

import podlife_kit as pk
from tests.helpers.asking import only, verdict
from tests.helpers.builders import at, frame, moment, node, pod, short_life

CHURN = [
    one
    for n, suffix in enumerate(["b4wzn", "h9cxl", "m2vds", "q8jfp"])
    for one in short_life(f"index-{suffix}", 600 * n, 20)
]


def test_a_namespace_keeps_the_nodes(load):
    capture = load(pod("a"), pod("b", namespace="lab"), node("node-a"), namespace="lab")
    assert (capture.pods["name"].to_list(), capture.nodes.height) == (["b"], 1)


def test_an_unknown_namespace_lists_the_valid_ones(load):
    with pytest.raises(pk.PodlifeError, match=r"unknown namespace 'x'\. Valid ones: lab, shop"):
        load(pod("a"), pod("b", namespace="lab"), namespace="x")


@pytest.mark.parametrize(
    "span", [{"since": at(500)}, {"since": "25m"}, {"until": at(1500)}, {"until": "2025-03-01T14:25:00+02:00"}]
)
def test_a_span_keeps_the_lives_that_touch_it(load, span):
    assert only(load(*CHURN, **span), "churn").metrics["short_lived_pods"] == 3


def test_until_moves_now_back(load):
    frames = [
        frame("ADDED", pod("web"), 0),
        frame("MODIFIED", pod("web", deleted=100), 100),
        {"type": "TICK", "seen": at(900)},
    ]
    assert verdict(load(*frames, until=at(150)), "stuck-terminating") == "unknown"
    assert only(load(*frames, until=at(400)), "stuck-terminating").metrics["overdue_s"] == 270


def test_now_overrides_a_saved_captures_clock(load, tmp_path):
    path = pk.save(load(pod("web", deleted=100)), tmp_path / "c.podlife")
    assert only(pk.load(path, now=moment(1130)), "stuck-terminating").metrics["overdue_s"] == 1000


@pytest.mark.parametrize(
    ("span", "cause"),
    [
        ({"since": "noon"}, "is not a time"),
        ({"since": at(9), "until": at(1)}, "later than"),
        ({"since": at(9000)}, "no pod lived"),
    ],
)
def test_a_wrong_span_is_an_error(load, span, cause):
    with pytest.raises(pk.PodlifeError, match=cause):
        load(*CHURN, **span)
