"""Written lines, in the spellings of the kubelet's source. Real logs are in the corpus and the testbed's test."""

import gzip
import json
from datetime import UTC, datetime

import pytest
import yaml

import podlife_kit as pk
from podlife_kit.core.readers.files import limits
from podlife_kit.core.readers.logs.kubelet import klog
from tests.helpers import builders as b

UID, NEXT_UID, ID = "0a1b2c3d-1111-4222-8333-944455566677", "0a1b2c3d-2222-4222-8333-944455566677", "c0ffee" * 6
POD, OLD_POD = 'pod="shop/web-0"', f"web-0_shop({UID})"
BACK_OFF = (
    r"failed to \"StartContainer\" for \"app\" with CrashLoopBackOff: \"back-off 40s restarting failed container=app\""
)
CRASH = f'"Error syncing pod, skipping" err="{BACK_OFF}" {POD} podUID="{UID}"'
NAMED = {"name": "web-0", "namespace": "shop"}
# A pod arrives, fails a probe, is deleted at 40 s, outlasts its grace period of 30 s, and goes.
TIMES = (0, 20, 40, 40, 70.5, 72)
NEW = (
    '"SyncLoop ADD" source="api" pods=["shop/web-0"]',
    f'"Probe failed" probeType="Readiness" {POD} podUID="{UID}" containerName="app" output="Get \\"x\\": EOF"',
    '"SyncLoop DELETE" source="api" pods=["shop/web-0"]',
    f'"Killing container with a grace period" {POD} containerName="app" containerID="cri-o://{ID}" gracePeriod=30',
    f'"Generic (PLEG): container finished" podID="{UID}" containerID="{ID}" exitCode=137',
    '"SyncLoop REMOVE" source="api" pods=[shop/web-0]',
)
OLD = (
    f'SyncLoop (ADD, "api"): "{OLD_POD}"',
    f'Readiness probe for "{OLD_POD}:app" failed (failure): Get "x": EOF',
    f'SyncLoop (DELETE, "api"): "{OLD_POD}"',
    f'Killing container "docker://{ID}" with 30 second grace period',
    f'SyncLoop (PLEG): "{OLD_POD}", event: &pleg.PodLifecycleEvent{{ID:"{UID}", Type:"ContainerDied", Data:"{ID}"}}',
    f'SyncLoop (REMOVE, "api"): "{OLD_POD}"',
)
OLD_START = OLD[4].replace("Died", "Started")
JSON = (
    {"msg": "SyncLoop ADD", "source": "api", "pods": [NAMED]},
    {"msg": "Probe failed", "probeType": "Readiness", "pod": NAMED, "podUID": UID, "output": 'Get "x": EOF'},
    {"msg": "SyncLoop DELETE", "source": "api", "pods": [NAMED]},
    {"msg": "Killing container with a grace period", "pod": NAMED, "containerID": f"cri-o://{ID}", "gracePeriod": 30},
    {"msg": "Generic (PLEG): container finished", "podID": UID, "containerID": ID, "exitCode": 137},
    {"msg": "SyncLoop REMOVE", "source": "api", "pods": [NAMED]},
)


def log(messages, times=TIMES, prefix="", hours_ahead=0):
    def line(message, second):
        utc, local = b.moment(second), b.moment(second + 3600 * hours_ahead)
        return f"{prefix.format(utc)}I{local:%m%d %H:%M:%S.%f}    1359 kubelet.go:1960] {message}\n"

    return "".join(map(line, messages, times))


def as_json(record, second):
    stamped = {"ts": b.moment(second).timestamp() * 1000, "caller": "kubelet/kubelet.go:1960"} | record
    return json.dumps(stamped, separators=(",", ":")) + "\n"


ISO = "{:%Y-%m-%dT%H:%M:%S+0000} n1 kubelet[1359]: "
HEADER = "-- Logs begin at Tue 2024-12-31 09:10:29 UTC, end at Sat 2025-03-01 13:00:00 UTC. --\n"
DATED = {
    "journal, short-iso": log(NEW, prefix=ISO),
    "journal with its header": HEADER + log(NEW, prefix="{:%b %d %H:%M:%S} n1 hyperkube[1359]: "),
    "a kubelet on local time": log(NEW, prefix=ISO, hours_ahead=-5.5),
    "before 1.21": log((OLD[0], OLD_START, *OLD[1:]), (0, 1, *TIMES[1:]), prefix=ISO),
    "json": "".join(map(as_json, JSON, TIMES)),
    "with NUL bytes": "\0" * 20 + log(NEW, prefix=ISO),
    "quoted in a ticket": f"It hangs:\n```\n{log(NEW, prefix='> ' + ISO)}```\nWhy?",
}


def life(capture):
    return capture.lives.select("uid", "scheduled", "deletion_requested", "gone").rows()


@pytest.mark.parametrize("form", DATED)
def test_each_form_tells_the_same_life(form):
    capture = pk.read_text(DATED[form])
    assert life(capture) == [(UID, b.moment(0), b.moment(40), b.moment(72))]
    assert capture.events.filter(reason="Unhealthy")["message"].item() == 'Readiness probe failed: Get "x": EOF'
    logged_code = None if form == "before 1.21" else 137
    assert (capture.containers["exit_code"].item(), capture.pods["deadline"].item()) == (logged_code, b.moment(70))
    assert (capture.skipped, capture.coverage.height) == ([], 0)


def test_a_container_that_ran_to_its_deadline_was_killed_though_no_exit_code_was_logged():
    [finding] = pk.check(pk.read_text(DATED["before 1.21"]), ["slow-shutdown"])
    assert (finding.cause, finding.metrics["killed_pods"]) == ("killed", 1)


@pytest.mark.parametrize(
    ("code", "said", "check", "cause"),
    [
        ("ErrImagePull", "rpc error: code = Unknown desc = manifest unknown", "image-pull", "not-found"),
        ("ErrImagePull", "rpc error: code = Unknown desc = something odd", "image-pull", "unknown"),
        ("CreateContainerConfigError", "configmap settings not found", "start-blocked", "config"),
    ],
)
def test_an_error_keeps_the_kubelets_words_and_is_still_understood(code, said, check, cause):
    error = f'failed to \\"StartContainer\\" for \\"app\\" with {code}: \\"{said}\\"'
    line = f'"Error syncing pod, skipping" err="{error}" pod="shop/web-0" podUID="{UID}"'
    capture = pk.read_text(log([line] * 3, (0, 100, 200), prefix=ISO))
    assert capture.events["message"].to_list() == [f"{said} ({code})"]
    [finding] = pk.check(capture, [check])
    assert (finding.cause, "does not show why" in finding.summary) == (cause, False)


def test_without_a_year_times_stay_relative_and_nothing_is_clear():
    capture = pk.read_text(log(NEW))
    result = pk.check(capture)
    assert (capture.clock.dated, capture.lives["lifetime_s"].item()) == (False, 40)
    assert (result.verdicts["slow-shutdown"], "clear" in result.verdicts.values()) == ("found", False)


def test_a_log_runs_over_new_year():
    last_second = (datetime(2025, 12, 31, 23, 59, 59, tzinfo=UTC) - b.moment(0)).total_seconds()
    capture = pk.read_text(log(NEW, [last_second + time for time in TIMES], ISO))
    assert capture.lives.select("scheduled", "gone").row(0) == (b.moment(last_second), b.moment(last_second + 72))


def test_objects_date_a_log_and_its_lines_join_their_story(tmp_path):
    pod = b.pod("web-0", deleted=40)
    pod["metadata"]["uid"] = UID
    (tmp_path / "pod.json").write_text(json.dumps(pod))
    (tmp_path / "host_service_logs/masters").mkdir(parents=True)
    (tmp_path / "host_service_logs/masters/kubelet_service.log").write_text(log(NEW, hours_ahead=2))
    capture = pk.load(tmp_path)
    assert capture.lives.select("uid", "gone", "seen_as").rows() == [(UID, b.moment(72), "object")]
    assert capture.clock.now == pk.load(tmp_path / "pod.json").clock.now
    assert any(what.endswith("kubelet_service.log:6]") for what in pk.explain(capture, "web-0").steps["what"])
    assert "shop" not in "".join(table.write_json() for table in pk.redact(capture).tables.values())


def test_a_log_that_nothing_dates_is_not_mixed_with_dated_objects(tmp_path):
    (tmp_path / "pod.json").write_text(json.dumps(b.pod("other")))
    (tmp_path / "node.log").write_text(log([CRASH]))
    capture = pk.load(tmp_path)
    assert (capture.counts["pods"], "no year or zone" in capture.losses[0].reason) == (1, True)


@pytest.mark.parametrize("line_end", ["\n", "\r"])
def test_a_table_and_a_log_in_one_ticket_are_of_one_pod(line_end):
    table = "NAME    READY   STATUS    RESTARTS      AGE\nweb-0   1/1     Running   2 (40s ago)   25m\n\n"
    capture = pk.read_text((table + log([OLD_START, NEW[1]])).replace("\n", line_end))
    assert capture.lives.select("name", "restarts").rows() == [("web-0", 2)]
    assert pk.check(capture).verdicts["probe-kill"] == "unknown"


@pytest.mark.parametrize(
    ("message", "check", "verdict"),
    [
        (CRASH, "crash-loop", "found"),
        (CRASH.replace("40s", "2m40s"), "crash-loop", "found"),
        (CRASH.replace("40s", "20s"), "crash-loop", "unknown"),
        (f'"PreStop hook not completed in grace period" {POD} containerName="app"', "slow-shutdown", "found"),
    ],
)
def test_one_line_can_prove_lasting_trouble(message, check, verdict):
    assert pk.check(pk.read_text(log([message]))).verdicts[check] == verdict


def test_a_name_passes_to_the_next_pod_and_a_restarted_kubelet_brings_no_birth():
    again = (NEW[0], NEW[1].replace(UID, NEXT_UID), '"Started kubelet"', NEW[0].replace("web-0", "old-0"))
    again += ('"Started kubelet"', NEW[0].replace('"shop/web-0"', ""), NEW[0].replace("web-0", "new-0"))
    lives = pk.read_text(log((*NEW, *again), (*TIMES, 73, 80, 90, 91, 95, 96, 97), ISO)).lives.sort("first_seen")
    assert lives.select("uid", "created").rows() == [
        (UID, b.moment(0)),
        (NEXT_UID, b.moment(73)),
        ("name:shop/old-0", None),
        ("name:shop/new-0#1", b.moment(97)),
    ]


def test_large_logs_are_read_in_pieces_and_overlaps_count_once(tmp_path, monkeypatch):
    monkeypatch.setattr(klog, "_CHUNK_BYTES", 1000)
    monkeypatch.setattr(limits, "PASTE_BYTES", 2000)
    (tmp_path / "a.gz").write_bytes(gzip.compress(log(['"noise"'] * 30 + [CRASH] * 20, range(50), ISO).encode()))
    (tmp_path / "b").write_text(log([CRASH] * 20, range(40, 60), ISO))
    capture = pk.load(tmp_path)
    assert capture.events.select("reason", "count", "line", "container").rows() == [("BackOff", 30, 31, "app")]
    assert pk.check(capture).verdicts["crash-loop"] == "found"


def test_lines_that_only_look_like_trouble():
    static = NEW[0].replace("api", "file").replace("web-0", "etcd-n1")
    passed, resize = OLD[1].partition(" failed")[0] + " succeeded", f'"Pod admission denied" {POD} reason="OutOfcpu"'
    capture = pk.read_text(log([OLD_START, passed, resize, static, static.replace("ADD", "REMOVE")]))
    assert capture.events["reason"].to_list() == ["Started", "Scheduled", "Logged", "Logged"]


def test_a_cut_line_is_owned_and_a_log_without_pods_is_refused():
    assert [loss.line for loss in pk.read_text(log([CRASH, CRASH[:80]])).losses] == [2]
    with pytest.raises(pk.PodlifeError, match="-v=2"):
        pk.read_text(log(['"Starting kubelet main sync loop"']))


def test_a_large_dump_with_a_kubelets_line_in_it_is_still_a_dump(monkeypatch):
    monkeypatch.setattr(limits, "PASTE_BYTES", 500)
    dump = f"apiVersion: v1\nnote: |\n  {log([CRASH])}" + yaml.safe_dump(b.pod("api")).replace(
        "apiVersion: v1\n", "", 1
    )
    assert pk.read_text(dump).pods["name"].to_list() == ["api"]


def test_a_log_that_an_object_quotes_is_not_read():
    dump = json.dumps(b.event("api", "Unhealthy", 1, log([OLD[0]])), indent=2)
    assert pk.read_text(dump).lives["name"].to_list() == ["api"]


@pytest.mark.parametrize(("hook_s", "graces"), [(0, []), (30, [30])])
def test_a_logged_grace_of_two_seconds_may_have_been_none(hook_s, graces):
    """With no time gone by it may be `delete --now`. After a long preStop hook, the grace period was used up."""
    messages = [line.replace("gracePeriod=30", "gracePeriod=2") for line in NEW]
    times = (0, 20, 40, 40 + hook_s, 42.5 + hook_s, 43 + hook_s)
    result = pk.check(pk.read_text(log(messages, times, ISO)), "slow-shutdown")
    assert [finding.metrics["grace_s"] for finding in result] == graces
    assert result.verdicts["slow-shutdown"] == ("found" if graces else "unknown")
