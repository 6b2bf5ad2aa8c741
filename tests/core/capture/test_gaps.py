"""Silence is not an ending: what a recording's gaps do to the verdicts."""

import pytest

import podlife_kit as pk
from podlife_kit.core.render import terminal
from tests.helpers.asking import only, verdict
from tests.helpers.builders import at, frame, moment, node, pod

KINDS = ("Pod", "Event", "Node")
STOPPING = pod("db-0", deleted=0, grace=30, created=-600)


def line(type_, seen, **fields):
    return {"type": type_, "seen": at(seen), **fields}


def gap(kind, since, seen):
    return line("GAP", seen, kind=kind, since=at(since), reason="no answer")


def recording(*lines, objects=(STOPPING,)):
    opening = [frame("ADDED", one, 0) | {"listed": True} for one in (node("node-a"), *objects)]
    return [{"podlifeRecording": 1}, *opening, *(line("LISTED", 0, kind=kind) for kind in KINDS), *lines]


def test_a_pod_that_a_recording_sees_stay_is_overdue(load):
    capture = load(*recording(line("TICK", 110)))
    assert only(capture, "stuck-terminating").metrics["overdue_s"] == 80


@pytest.mark.parametrize(
    "lines",
    [
        pytest.param([gap("Pod", 5, 110), line("TICK", 110)], id="one gap"),
        pytest.param([gap("Pod", 5, 35), gap("Pod", 35, 80), gap("Pod", 80, 110), line("TICK", 111)], id="in pieces"),
        pytest.param([gap("Pod", 5, 50), gap("Pod", 50, 85), line("TICK", 110)], id="killed before the next piece"),
    ],
)
def test_a_recording_that_ends_blind_accuses_and_clears_nothing(load, lines):
    result = pk.check(load(*recording(*lines)))
    assert result.capture.clock.now == moment(5)
    assert list(result) == []
    assert [name for name, one in result.verdicts.items() if one != "unknown"] == ["node-lost"]


def test_a_list_after_the_gap_shows_that_the_pod_stayed(load):
    capture = load(*recording(gap("Pod", 5, 108), line("LISTED", 108, kind="Pod"), line("TICK", 110)))
    assert only(capture, "stuck-terminating").metrics["overdue_s"] == 80
    assert verdict(capture, "crash-loop") == "clear"


@pytest.mark.parametrize("how", [{"listed": True}, {}], ids=["missed by a list", "sent late by the watch"])
def test_a_pod_that_went_during_a_gap_is_not_known_to_have_been_late(load, how):
    gone = frame("DELETED", STOPPING, 200) | how
    capture = load(*recording(gone, gap("Pod", 5, 200), line("LISTED", 200, kind="Pod"), line("TICK", 300)))
    result = pk.check(capture, "stuck-terminating")
    assert (list(result), result.verdicts) == ([], {"stuck-terminating": "unknown"})
    assert capture.lives.select("last_seen", "gone").row(0) == (moment(5), moment(200))


def test_a_span_that_ends_in_a_gap_ends_where_the_gap_began(load):
    lines = recording(gap("Pod", 5, 200), line("LISTED", 200, kind="Pod"), line("TICK", 300))
    result = pk.check(load(*lines, until=at(150)), ["stuck-terminating", "crash-loop"])
    assert (list(result), set(result.verdicts.values())) == ([], {"unknown"})


def test_a_gap_in_one_kind_leaves_the_others_judged(load):
    capture = load(*recording(gap("Node", 5, 110), line("TICK", 110), objects=[pod("web", created=-600)]))
    assert (verdict(capture, "node-lost"), verdict(capture, "crash-loop")) == ("unknown", "clear")


def test_the_terminal_tells_the_longest_outage_first_and_once(load):
    blips = [gap("Node", second, second + 4) for second in range(10, 130, 10)]
    outage = [gap(kind, 200, 500) for kind in KINDS]
    text = terminal.render(pk.check(load(*recording(*blips, *outage, line("TICK", 900)))), width=300)
    told = [one for one in text.splitlines() if "were missed" in one]
    assert told[0].startswith("Pod changes, and those of 2 other kinds, were missed for 5 min, from 12:03:20 UTC")
    assert len(told) == 8
    assert "5 shorter gaps" in text
