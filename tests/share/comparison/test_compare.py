import gzip
import json
from datetime import datetime, timedelta
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import podlife_kit as pk
from podlife_kit.common.shipped import example_path
from podlife_kit.core.checks.catalog import BUGS
from tests.helpers import builders as b
from tests.helpers.sharing import churning, write


def only(comparison):
    [change] = comparison
    return change


@pytest.mark.parametrize("bug", BUGS)
def test_each_scenario_compares_as_fixed_and_backwards_as_new(bug):
    broken, control = (pk.load(f"example:{bug}-{arm}") for arm in ("bug", "control"))
    fixed, new, same = pk.compare(broken, control), pk.compare(control, broken), pk.compare(broken, broken)
    assert bug in fixed.findings["check"]
    assert [{change.label for change in one if change.finding.check == bug} for one in (fixed, new, same)] == [
        {"fixed"},
        {"new"},
        {"persisting"},
    ]
    assert [one.has_regressed for one in (fixed, new, same)] == [False, True, False]


def test_a_workload_matches_though_its_kind_changed():
    comparison = pk.compare(
        "example:rollout-availability-bug", "example:rollout-availability-control", checks="rollout-availability"
    )
    assert [subject for _, subject in only(comparison).workloads] == ["DeploymentConfig/kiosk", "Deployment/kiosk"]
    assert comparison.figures.filter(figure="min_available").select("before", "after", "change").row(0) == (0, 3, 3)


def test_a_namesake_of_another_kind_is_another_workload(load):
    def stale(owner, name):
        return b.pod(name, owner=owner, phase="Failed", containers=[b.status(b.running(1))])

    def sound(owner, name):
        return b.pod(name, owner=owner, phase="Failed", containers=[b.status(b.terminated(1, 2))])

    before = load(stale("Job/x", "x-a"), sound("StatefulSet/x", "x-0"), now=100)
    after = load(sound("Job/x", "x-b"), stale("StatefulSet/x", "x-0"), now=100)
    assert pk.compare(before, after, checks="stale-status").findings.select("status", "subject").rows() == [
        ("new", "StatefulSet/x"),
        ("fixed", "Job/x"),
    ]


def test_pasted_text_without_a_namespace_matches_by_name(load):
    before = pk.read_text("NAME READY STATUS RESTARTS AGE\nweb-5cd86b96f5-x2b4z 0/1 ImagePullBackOff 0 20m")
    after = load(b.pod("web-6cd86b96f5-k8m2p", owner="ReplicaSet/web-6cd86b96f5"), now=100)
    assert only(pk.compare(before, after)).status == "fixed"


@pytest.mark.parametrize(
    ("after", "now", "status", "reason"),
    [
        (churning(0, 0), 1800, "fixed", "could have shown it"),
        (
            churning(0, 0),
            900,
            "unknown",
            "AFTER covers 15 min. At the earlier pace of one every 6 min, it takes 18 min",
        ),
        (churning(2, 300), 1200, "unknown", "still has 2 such pods"),
        (churning(2, 300), 9000, "fixed", "could have shown it"),
        (churning(0, 0)[:1], 9000, "unknown", "only a list of events or a watch"),
        (churning(0, 0, name="other"), 9000, "unknown", "nothing of Deployment/web"),
        (churning(0, 0, namespace="other"), 9000, "unknown", "nothing of namespace shop"),
        ([*churning(0, 0), b.workload("Deployment/web", created=8900)], 9000, "unknown", "AFTER covers 100 s"),
        (
            [churning(0, 0)[0], b.event(churning(0, 0)[0]["metadata"]["name"], "Pulled", -9000, last=50)],
            100,
            "unknown",
            "AFTER covers 50 s",
        ),
    ],
)
def test_churn_is_fixed_only_if_after_looked_long_enough(load, after, now, status, reason):
    change = only(pk.compare(load(*churning(5, 300), now=1800), load(*after, now=now)))
    assert change.status == status
    assert reason in change.reason


@pytest.mark.parametrize(
    ("count", "every_s", "now", "trend", "rate"),
    [(20, 300, 7200, None, 10), (4, 100, 600, "worse", 24), (6, 1000, 7200, "better", 3)],
)
def test_rates_allow_for_the_window(load, count, every_s, now, trend, rate):
    comparison = pk.compare(load(*churning(5, 300), now=1800), load(*churning(count, every_s), now=now))
    assert (only(comparison).status, only(comparison).trend) == ("persisting", trend)
    assert comparison.has_regressed == (trend == "worse")
    assert comparison.figures.filter(figure="short_lived_pods_per_hour").select("before", "after").row(0) == (10, rate)


def test_trouble_that_was_only_watched_for_longer_is_not_worse(load):
    stuck = [b.pod("db-0", owner="StatefulSet/db", deleted=10), b.event("db-0", "Started", 0)]
    more = [*stuck, b.pod("db-1", owner="StatefulSet/db", deleted=10)]
    assert only(pk.compare(load(*stuck, now=200), load(*stuck, now=2000))).trend is None
    assert only(pk.compare(load(*stuck, now=200), load(*more, now=200))).reason == "Stuck pods went from 1 to 2."


def killed(count, every_s=40):
    """Watch frames of pods that outlast their grace period of 30 s."""
    for number in range(count):
        name, deleted = f"web-{number}", 10 + number * every_s
        ended = [b.status(b.terminated(1, deleted + 30, code=137))]
        yield b.frame("ADDED", b.pod(name, owner="StatefulSet/web"), seen=2)
        yield b.frame("DELETED", b.pod(name, owner="StatefulSet/web", deleted=deleted, containers=ended), deleted + 31)


def recorded(path, lines, end):
    """The lines up to `end`, of a recorder that ran until then."""
    kept = [line for line in lines if "seen" not in line or datetime.fromisoformat(line["seen"]) <= end]
    path.write_text("".join(f"{json.dumps(line)}\n" for line in [*kept, {"type": "TICK", "seen": end.isoformat()}]))
    return pk.load(path)


@pytest.mark.parametrize(
    ("before", "after", "trends"),
    [
        ((4, 170), (4, 900), (None, None)),
        ((4, 170), (4, 9000), (None, None)),
        ((4, 170), (20, 810), (None, None)),  # it goes on at one pace
        ((4, 170), (8, 170, 15), ("worse", "better")),
        ((4, 9000), (8, 170, 15), ("worse", "better")),
        ((4, 170), (8, 9000, 15), ("worse", "better")),
    ],
)
def test_killed_pods_are_weighed_whatever_the_recordings_length(tmp_path, before, after, trends):
    def side(count, end_s, every_s=40):
        lines = [{"podlifeRecording": 1}, {"type": "LISTED", "kind": "Pod", "seen": b.at(0)}]
        lines += sorted(killed(count, every_s), key=lambda line: line["seen"])
        return recorded(tmp_path / "recording.jsonl", lines, b.moment(end_s))

    sides = side(*before), side(*after)
    changes = [only(pk.compare(*pair, checks="slow-shutdown")) for pair in (sides, sides[::-1])]
    assert [(change.status, change.trend) for change in changes] == [("persisting", trend) for trend in trends]


@pytest.mark.parametrize("bug", BUGS)
@settings(max_examples=4, deadline=None, derandomize=True)
@example(lengths=(0.82, 1))  # between two of a rollout's killed pods
@given(lengths=st.tuples(st.floats(0.7, 1), st.floats(1, 50)))
def test_a_recording_that_is_cut_or_padded_is_neither_worse_nor_better(tmp_path_factory, bug, lengths):
    lines = [json.loads(line) for line in gzip.decompress(example_path(f"{bug}-bug").read_bytes()).splitlines()]
    start, end = (datetime.fromisoformat(line["seen"]) for line in (lines[1], lines[-1]))
    path = tmp_path_factory.mktemp("windows") / "recording.jsonl"
    short, long = (recorded(path, lines, start + (end - start) * length) for length in lengths)
    assert {change.trend for change in pk.compare(short, long)} == {None}
    assert not pk.compare(long, short).has_regressed


@pytest.mark.parametrize("name", ["failures", "incidents"])
def test_everyday_failures_that_were_watched_for_longer_are_neither_worse_nor_better(name):
    whole = pk.load(f"example:{name}")
    for other in (pk.load(whole, until="90s"), pk.load(f"example:{name}", now=whole.clock.now + timedelta(hours=1))):
        assert {change.trend for change in pk.compare(whole, other)} == {None}
    assert not pk.compare(other, whole).has_regressed


def test_a_crash_loop_is_no_worse_for_being_caught_between_two_runs(load):
    def caught(state, now, **pod):
        status = b.status(state, restarts=6, ready="running" in state, last=b.terminated(380, 400, code=1))
        backing_off = b.event("web", "BackOff", 30, "Back-off restarting failed container", last=480, count=20)
        return load(b.pod("web", containers=[status], **pod), backing_off, now=now)

    up, down = caught(b.running(490), 495), caught(b.waiting("CrashLoopBackOff"), 485, ready=None)
    change = only(pk.compare(up, down, checks="crash-loop"))
    assert (change.before.severity, change.after.severity, change.label) == ("warning", "error", "persisting")


def test_a_higher_severity_is_worse(load):
    pulling = b.pod("db-0", owner="StatefulSet/db", phase="Pending", containers=[b.status(b.waiting("ErrImagePull"))])
    change = only(pk.compare(load(pulling, b.pod("db-1", owner="StatefulSet/db"), now=99), load(pulling, now=99)))
    assert (change.label, change.reason) == ("persisting, worse", "Severity went from warning to error.")


@pytest.mark.parametrize(
    ("bug", "until", "reason"),
    [
        ("churn", "100s", "AFTER covers"),
        ("quota-stall", "150s", "no retry is seen"),
        ("rollout-availability", "95s", "No rollout of it was watched"),
        ("stale-status", "95s", "None of its pods is Failed"),
        ("stuck-terminating", "125s", "None of its pods was deleted on a lost node"),
    ],
)
def test_a_control_that_is_cut_off_before_its_test_proves_nothing(bug, until, reason):
    changes = pk.compare(f"example:{bug}-bug", pk.load(f"example:{bug}-control", until=until), checks=bug)
    assert {(change.status, reason in change.reason) for change in changes} == {("unknown", True)}


def test_the_start_of_a_quota_stall_is_no_new_trouble():
    changes = pk.compare("example:quota-stall-bug", pk.load("example:quota-stall-bug", until="110s"))
    assert {change.status for change in changes if change.finding.check == "create-denied"} == {"persisting"}


def test_without_a_refusal_a_quota_stall_is_not_fixed(load):
    where = {"namespace": "podlife-quota-stall"}
    after = load(*churning(0, 0, name="frontend", **where), now=900)
    changes = pk.compare("example:quota-stall-bug", after).findings
    assert changes.select("status", "reason").rows() == [
        ("unknown", "AFTER holds nothing of Build/example-1."),
        ("unknown", "No quota refused its pod in AFTER."),
    ]


@pytest.mark.parametrize(
    ("pod", "status"),
    [({"created": 300}, "fixed"), ({"created": -50}, "unknown"), ({"created": 300, "deleted": 395}, "unknown")],
)
def test_a_later_snapshot_shows_a_stuck_pod_gone_by_its_successor(load, pod, status):
    before = load(b.pod("db-0", owner="StatefulSet/db", deleted=10), now=200)
    assert only(pk.compare(before, load(b.pod("db-0", owner="StatefulSet/db", **pod), now=400))).status == status


@pytest.mark.parametrize(("now", "status"), [(30, "unknown"), (900, "fixed")])
def test_a_crash_loop_is_fixed_once_the_container_outlasts_its_crashes(load, now, status):
    crashing = b.status(b.waiting("CrashLoopBackOff"), restarts=9, last=b.terminated(800, 840, code=1))
    before = load(b.pod("web", ready=None, containers=[crashing]), now=900)
    assert only(pk.compare(before, load(b.pod("web"), now=now))).status == status


def test_young_trouble_in_after_is_not_a_fix(load):
    pulling = b.pod("web", phase="Pending", containers=[b.status(b.waiting("ErrImagePull"))])
    change = only(pk.compare(load(pulling, now=900), load(pulling, now=5)))
    assert (change.status, change.reason) == ("unknown", "AFTER cannot show it. Cannot tell: it is too early to tell.")


def test_a_new_finding_says_when_before_was_blind(load):
    change = only(pk.compare(load(churning(0, 0)[0], now=100), load(*churning(5, 300), now=1800)))
    assert change.status == "new"
    assert "may have been there all along" in change.reason


def test_options_reach_both_sides(load):
    def check_any_pod(capture):
        finding = pk.Finding(severity="error", namespace="shop", subject="Deployment/web", summary="Many.")
        return pk.Outcome([finding] if capture.lives.height > 1 else [])

    sides = load(*churning(5, 300), now=1800), load(*churning(0, 0), now=1800)
    comparison = pk.compare(*sides, settings={"churn.min_pods": 6}, plugins=[check_any_pod])
    assert comparison.findings.select("check", "status").rows() == [("any-pod", "fixed")]
    empty = pk.compare(*sides, checks=iter(["stale-status"]))
    assert (empty.findings.height, empty.figures.height, list(empty.after.verdicts)) == (0, 0, ["stale-status"])


def test_the_command_exits_1_only_on_a_regression(podlife):
    fixed = podlife("compare", "example:churn-bug", "example:churn-control")
    assert (fixed.returncode, fixed.stdout.splitlines()[-1]) == (0, "Findings: 1 fixed.")
    new = podlife("compare", "example:churn-control", "example:churn-bug", "--format", "json")
    printed = json.loads(new.stdout)
    assert (new.returncode, printed["schema"], printed["regressed"]) == (1, 1, True)
    assert printed["counts"] == {"new": 1, "persisting": 0, "unknown": 0, "fixed": 0}
    assert printed["findings"][0]["figures"]["short_lived_pods"] == {"before": None, "after": 4, "change": None}
    missing = podlife("compare", "example:churn", "absent.json")
    assert (missing.returncode, missing.stderr) == (2, "podlife: absent.json: no such file or folder\n")


def test_junit_skips_what_is_unknown_and_fails_what_is_new(podlife):
    done = podlife("compare", "example:churn-bug", "example:stale-status-bug", "--format", "junit")
    suite = ElementTree.fromstring(done.stdout)[0]
    assert (done.returncode, suite.get("failures"), suite.get("skipped")) == (1, "1", "1")
    assert suite.find("testcase[failure]").get("classname") == "podlife.stale-status"
    assert suite.find("testcase[skipped]").get("classname") == "podlife.churn"


def test_both_sides_get_the_same_pseudonyms(podlife, tmp_path):
    write(tmp_path / "zebra.json", *churning(5, 300, name="zebra"))
    done = podlife("compare", "zebra.json", "zebra.json", "--redact", "--format", "markdown")
    assert "Findings: 1 persisting." in done.stdout
    assert "zebra" not in done.stdout + done.stderr


def test_a_fixed_finding_has_figures_after(load):
    figures = pk.compare(load(*churning(5, 300), now=1800), load(*churning(1, 300), now=7200)).figures
    assert figures.filter(figure="short_lived_pods_per_hour").select("before", "after").row(0) == (10, 0.5)
    assert figures.filter(figure="median_gap_s").select("before", "after").row(0) == (300, None)
