"""What the charts' data holds."""

import json
import re
from dataclasses import replace

import altair as alt
import polars as pl
import pytest
import vl_convert

import podlife_kit as pk
from podlife_kit.core.checks.catalog import BUGS
from podlife_kit.core.readers.observations import Gap
from podlife_kit.notebook import BugStudy, FailureStudy, Study
from podlife_kit.notebook.showing import Showing
from tests.helpers import builders as b
from tests.helpers.notebooks import notes_of, rows_with, run_here, title_of

PASTE = """\
NAME                   READY   STATUS        RESTARTS   AGE
web-5f9c7d84b6-t4gjm   1/1     Terminating   0          18m
web-5f9c7d84b6-b2xkq   1/1     Terminating   0          18m
web-5f9c7d84b6-h7w4z   1/1     Terminating   0          18m
web-5f9c7d84b6-n9q2d   1/1     Terminating   0          18m
web-7c8d9b6f54-k1x5p   1/1     Running       0          46s
web-7c8d9b6f54-m4r8t   1/1     Running       0          31s
web-7c8d9b6f54-w6z2v   0/1     Running       0          27s
web-7c8d9b6f54-x8c4g   0/1     Running       0          21s
"""


def picture(bug, capture):
    capture = pk.load(f"example:{capture}") if isinstance(capture, str) else capture
    return next(part for part in BugStudy(bug, capture).pictures() if isinstance(part, alt.VConcatChart)).spec()


def length_s(row):
    return (row["end"] - row["start"]) / 1000


def shade_s(spec):
    return [length_s(row) for row in rows_with(spec, "what", "start", "end")]


def test_churn_draws_the_reports_lifetimes_and_gaps():
    lanes, lifetimes, gaps, *_ = run_here("churn", source="example:churn").charts
    assert [row["remark"] for row in rows_with(lanes, "remark")] == ["", "33 s", "32 s", "22 s", "22 s", "32 s"]
    assert rows_with(lanes, "remark")[0]["name"] == "community-index-r7tkq"
    assert [(row["lifetime_s"], row["probe_budget_s"]) for row in rows_with(lifetimes, "name")][:2] == [
        (33, 150),
        (32, 150),
    ]
    assert [row["gap_s"] for row in rows_with(gaps, "name")] == [618, 651, 791, 624]
    assert title_of(lifetimes).endswith(": 5 pods lived about 32 s, against a probe budget of 2 min 30 s")


def test_a_longer_life_between_short_ones_is_no_gap(load):
    lives = {"bbbbb": (0, 10), "ccccc": (600, 10), "ddddd": (1200, 300), "fffff": (1800, 10), "ggggg": (2400, 10)}
    events = [event for name, times in lives.items() for event in b.short_life(f"web-5f9c7d84b6-{name}", *times)]
    _, _, spec, *_ = run_here("churn", source=load(*events)).charts
    assert [row["gap_s"] for row in rows_with(spec, "name")] == [600] * 4


def test_stuck_terminating_puts_node_and_pod_on_one_clock():
    spec = picture("stuck-terminating", "stuck-terminating")
    at = {row["what"]: row["start"] / 1000 for row in rows_with(spec, "level")}
    assert at["deletion requested"] - at["node NotReady"] == 305
    assert at["node NotReady"] - at["node's last status"] == 182
    assert at["deadline"] - at["deletion requested"] == 30
    assert shade_s(spec) == [935]


def test_quota_stall_shades_the_unused_room_and_marks_refusals():
    spec = picture("quota-stall", "quota-stall")
    assert shade_s(spec) == [180]
    assert [row["value"] for row in rows_with(spec, "series") if row["series"] != "Limit"][-1] == 1
    control = picture("quota-stall", "quota-stall-control")
    assert shade_s(control) == []
    assert len(rows_with(control, "what", "at", "detail")) == 18


def test_a_rollout_shows_both_counts_and_shades_only_a_breach():
    spec = picture("rollout-availability", "rollout-availability-bug")
    lowest = {}
    for row in rows_with(spec, "series"):
        lowest[row["series"]] = min(row["value"], lowest.get(row["series"], 99))
    assert lowest == {"Looks Ready": 4, "Available": 0, "Floor": 3}
    assert shade_s(spec) == [16]
    assert shade_s(picture("rollout-availability", "rollout-availability")) == [19, 8]
    assert "emulated controller" in notes_of(spec)
    assert shade_s(picture("rollout-availability", "rollout-availability-control")) == []


def test_stale_status_shows_an_overlap_only_where_there_is_one():
    assert shade_s(picture("stale-status", "stale-status")) == [45]
    spans = {row["state"]: row for row in rows_with(picture("stale-status", "stale-status-control"), "state")}
    assert spans["Running"]["end"] <= spans["Failed"]["start"]


def test_a_table_of_ages_gives_counts_at_the_capture_alone_and_no_date():
    capture = pk.read_text(PASTE)
    spec = picture("rollout-availability", capture)
    counts = {
        (row["series"], row["start"], row["value"]) for row in rows_with(spec, "series") if row["series"] != "Floor"
    }
    assert counts == {("Looks Ready", 0, 6), ("Available", 0, 2)}
    for text in (json.dumps(spec), json.dumps(pk.timeline(capture).spec())):
        assert "before the capture" in text
        assert not any(word in text for word in ("1969-", "1970-", "UTC", "temporal"))
    assert "UTC" not in pk.check(capture)._repr_html_()


def test_a_gap_in_the_recording_is_drawn(load):
    capture = load(b.pod("web-0"), now=100)
    spec = pk.timeline(replace(capture, gaps=[Gap("Pod", b.moment(20), b.moment(50), "410")])).spec()
    assert shade_s(spec) == [30]
    assert "gaps in the recording" in notes_of(spec)


@pytest.mark.parametrize(
    ("narrowing", "pods"),
    [
        ({"workload": "web"}, ["web-0", "web-1"]),
        ({"workload": "StatefulSet/web", "node": "node-b"}, ["web-1"]),
        ({"workload": "shop/StatefulSet/web"}, ["web-0", "web-1"]),
        ({"pod": "shop/web-1"}, ["web-1"]),
        ({"namespace": "bank"}, ["ledger"]),
        ({"since": "30s"}, ["ledger", "web-0", "web-1"]),
        ({"until": b.at(40)}, ["old", "web-0"]),
    ],
)
def test_the_timeline_narrows(load, narrowing, pods):
    capture = load(
        b.pod("web-0", owner="StatefulSet/web"),
        b.pod("web-1", owner="StatefulSet/web", node="node-b", created=50),
        b.pod("ledger", namespace="bank", created=60),
        *b.short_life("old", 0, 10),
        now=100,
    )
    assert sorted(row["name"] for row in rows_with(pk.timeline(capture, **narrowing).spec(), "label")) == pods


@pytest.mark.parametrize(("what", "valid"), [("workload", "Pod/web"), ("namespace", "shop"), ("node", "node-a")])
def test_an_unknown_name_lists_the_valid_ones(load, what, valid):
    with pytest.raises(pk.PodlifeError, match=f"unknown {what} 'nope'. Valid ones: {valid}$"):
        pk.timeline(load(b.pod("web")), **{what: "nope"})


def test_among_many_names_a_wrong_one_gets_the_nearest(load):
    capture = load(b.pod("ledger"), *(b.pod(f"web-{n}") for n in range(200)))
    with pytest.raises(pk.PodlifeError, match=r"^unknown workload 'legder'; .* 201 others. Similar: Pod/ledger$"):
        pk.timeline(capture, workload="legder")


def test_the_timeline_marks_restarts_orders_events_and_takes_a_frame_of_findings():
    capture = pk.load("example:failures", namespace="noisy")
    spec = pk.timeline(capture, workload="crasher", findings=pk.check(capture).findings).spec()
    assert [row["flagged"] for row in rows_with(spec, "label")] == [1]
    assert [row["restart"] for row in rows_with(spec, "restart") if row["restart"]][:3] == [1, 2, 3]
    assert [row["event"].partition(":")[0] for row in rows_with(spec, "event")][1:3] == [
        "SuccessfulCreate",
        "Scheduled",
    ]


def test_one_old_pod_does_not_stretch_the_timeline_and_no_pod_gives_no_axes(load):
    rows = "".join(f"web-{age}   1/1   Running   0   {age}\n" for age in ("6d", "90s", "50s", "20s"))
    assert "Seconds before the capture" in json.dumps(pk.timeline(pk.read_text(rows)).spec())
    assert "encoding" not in json.dumps(pk.timeline(load(b.node("node-a"))).spec())


def test_a_chart_of_ones_own_gets_the_captures_clock():
    study = Study(pk.read_text(PASTE), "churn")
    chart = alt.Chart(study.capture.lives).mark_circle().encode(x="created", y="name")
    spec = study.show(chart.interactive().configure_axis(grid=False), "Births")[0].spec()
    assert (spec["config"]["axis"]["grid"], spec["params"][1]["bind"]) == (False, "scales")
    assert min(row["created"] for row in rows_with(spec, "name")) == -18
    assert "1970" not in json.dumps(spec)
    assert repr(study.show(chart.properties(data=study.capture.lives.clear()), "None", empty="No pod.")[0]) == "No pod."


@pytest.mark.parametrize(("y", "labels"), [("type", {"Normal": 8137, "Warning": 700}), (None, {"": 8837})])
def test_a_chart_counts_all_its_rows(y, labels):
    events = pl.DataFrame({"type": ["Normal"] * 8137 + ["Warning"] * 700})
    chart = alt.Chart(events).mark_bar().encode(x="count()", **({"y": y} if y else {}))
    svg = vl_convert.vegalite_to_svg(Showing().show(chart, "Events")[0].spec())
    drawn = re.findall(r'aria-label="Count of Records: (\d+)(?:; type: (\w+))?', svg)
    assert {label: int(count) for count, label in drawn} == labels


def test_a_chart_sorts_all_its_lines():
    pods = pl.DataFrame({"pod": map(str, range(99)), "n": range(99)})
    spec = Showing().show(alt.Chart(pods).mark_bar().encode(x="n", y=alt.Y("pod").sort("-x")), "Many")[0].spec()
    assert [row["n"] for row in rows_with(spec, "pod")] == list(range(99))


@pytest.mark.parametrize(("rows", "why"), [(20_001, "20,001 rows.*group_by"), (201, "201 lines.*study.excerpt")])
def test_a_chart_that_is_too_large_is_refused(rows, why):
    chart = alt.Chart(pl.DataFrame({"pod": map(str, range(rows))})).mark_bar().encode(x="count()", y="pod")
    assert re.search(f"“Many” is not drawn.*{why}", repr(Showing().show(chart, "Many")[0]))


def test_an_excerpt_says_what_it_leaves_out():
    frame = pl.DataFrame({"subject": ["big"] * 9000 + [None, "small", "last"]})
    drawn, note = Showing().excerpt(frame, "subject", lines=3)
    assert drawn.group_by("subject", maintain_order=True).len().rows() == [("big", 1500), (None, 1), ("small", 1)]
    assert note == "Only 3 of 4 lines, the first, are drawn. Only 1,502 of 9,002 marks, spread evenly, are drawn."
    assert Showing().excerpt(frame.tail(3), "subject")[1] is None


def test_thousands_of_pods_are_cut_aloud_and_findings_come_first(load):
    stuck = b.pod("stuck", created=0, deleted=10, finalizers=["example.com/hold"])
    capture = load(
        stuck, *(b.pod(f"web-{n}", owner="StatefulSet/web", created=n % 500 + 1) for n in range(6000)), now=900
    )
    spec = pk.timeline(capture, findings=pk.check(capture)).spec()
    lanes = rows_with(spec, "label")
    assert (len(lanes), lanes[0]["name"]) == (2000, "stuck")
    assert title_of(spec) == "The lives of 6,001 pods"
    assert "only 2,000 have lanes" in notes_of(spec)
    assert sum(row["pods"] for row in rows_with(spec, "change") if row["change"] == "Created") == 6001
    assert len(json.dumps(spec)) < 2e6


def test_a_great_churn_says_how_much_is_drawn(load):
    events = [event for n in range(400) for event in b.short_life(f"web-5f9c7d84b6-{_suffix(n)}", n * 30, 10)]
    spec = picture("churn", load(*events))
    assert title_of(spec).endswith("400 pods lived about 10 s each, one every 30 s")
    assert "Only 24 of 400 pods" in notes_of(spec)


def _suffix(number):
    return "".join("bcdfghjklm"[int(digit)] for digit in f"{number:05}")


def test_every_kind_of_chart_is_valid_vega_lite():
    """The kit skips Altair's validation when it draws, so it is done here."""
    capture = pk.load("example:failures")
    failures = FailureStudy(capture)
    sections = [BugStudy(bug, pk.load(f"example:{bug}-bug")).pictures() for bug in BUGS]
    sections += [failures.timeline(), failures.findings_over_time(), failures.failure("crash-loop")]
    charts = [part for section in sections for part in section if isinstance(part, alt.VConcatChart)]
    own_charts = run_here("latency", source=capture).charts
    assert (len(charts), len(own_charts)) == (9, 7)
    for spec in [*(chart.spec() for chart in charts), *own_charts]:
        alt.VConcatChart.validate(spec)
