import signal
import subprocess
import sys
import tracemalloc
from datetime import timedelta

import pytest

import podlife_kit as pk
from podlife_kit.errors import PodlifeError
from podlife_kit.live import follower, record, watch
from tests.cluster.mock_api import PODS, failure, frames, page, pod
from tests.cluster.support import PODLIFE, eventually, lines_of, podlife, story

EXPIRED = ("ERROR", {"kind": "Status", "code": 410, "message": "too old resource version"})


@pytest.fixture
def out(tmp_path):
    return tmp_path / "recording.jsonl"


def record_until(out, last_words):
    with record(out):
        eventually(lambda: last_words in story(out))
    return story(out)


def watched_from(api):
    return [query["resourceVersion"] for query in api.queries(PODS) if "watch" in query]


def test_the_format(api, out):
    api.replies[PODS].append(page(pod("a")))
    api.watches[PODS].append(frames(("MODIFIED", pod("a", 2)), ("DELETED", pod("a", 3))))
    assert record_until(out, "DELETED a") == ["ADDED a (listed)", "LISTED", "MODIFIED a", "DELETED a"]
    header, first, *rest = lines_of(out)
    assert header | {"started": None} == {
        "podlifeRecording": 1,
        "started": None,
        "context": "mock",
        "namespace": None,
        "kubernetes": "v1.34.0",
        "origin": {},
    }
    assert first["object"] == {"kind": "Pod", "apiVersion": "v1", **pod("a")}
    assert story(out, "Node") == ["LISTED"]
    assert rest[-1]["type"] == "TICK"
    assert [line["seen"] for line in rest] == sorted(line["seen"] for line in rest)


def test_secrets_stay_out(api, out):
    secret = {"name": "app", "env": [{"name": "KEY", "value": "hunter2"}], "command": ["hunter2"], "args": ["hunter2"]}
    leaky = pod("a", spec={"containers": [secret]})
    leaky["metadata"]["annotations"] = {"kubectl.kubernetes.io/last-applied-configuration": "hunter2"}
    api.replies[PODS].append(page(leaky))
    api.watches[PODS].append(frames(("DELETED", leaky)))
    record_until(out, "DELETED a")
    assert "hunter2" not in out.read_text()
    assert lines_of(out)[1]["object"]["spec"] == {"containers": [{"name": "app"}]}


def test_a_dropped_watch_resumes_where_it_was(api, out, monkeypatch):
    monkeypatch.setattr(follower, "_TOLERATED_DELAY", timedelta(hours=1))
    api.watches[PODS] += [
        frames(("ADDED", pod("a", 5)), then=b'{"type": "ADD'),
        frames(("BOOKMARK", {"metadata": {"resourceVersion": "9"}})),
        frames(("ADDED", pod("b", 10))),
    ]
    assert record_until(out, "ADDED b") == ["LISTED", "ADDED a", "ADDED b"]
    assert watched_from(api)[:3] == ["1", "5", "9"]


@pytest.mark.parametrize("expiry", [frames(EXPIRED), failure(410, "too old resource version")])
def test_lost_history_gives_a_relist_a_gap_and_the_missed_deletions(api, out, expiry):
    api.replies[PODS] += [
        page(pod("same"), pod("changed"), pod("gone")),
        page(pod("same"), pod("changed", 7), pod("new", 8), version=8),
    ]
    api.watches[PODS] += [expiry, frames(("ADDED", pod("later", 9)))]
    assert record_until(out, "ADDED later")[4:] == [
        "MODIFIED changed (listed)",
        "ADDED new (listed)",
        "DELETED gone (listed)",
        "GAP",
        "LISTED",
        "ADDED later",
    ]
    (gap,) = [line for line in lines_of(out) if line.get("type") == "GAP"]
    assert gap["since"] < gap["seen"]
    assert gap["reason"] == "too old resource version (HTTP 410)"
    assert watched_from(api)[:2] == ["1", "8"]


def test_a_pod_that_only_an_expired_list_had_is_deleted(api, out):
    api.replies[PODS] += [page(pod("gone"), token="t"), failure(410), page(pod("b"))]
    assert record_until(out, "LISTED") == ["ADDED gone (listed)", "ADDED b (listed)", "DELETED gone (listed)", "LISTED"]


def test_a_failed_relist_deletes_nothing(api, out):
    api.replies[PODS] += [page(pod("a")), *[failure(500)] * 5, page(pod("a"))]
    api.watches[PODS].append(frames(EXPIRED))
    assert record_until(out, "GAP")[:3] == ["ADDED a (listed)", "LISTED", "GAP"]


def test_an_outage_that_lasts_to_the_end_is_a_gap(api, out, monkeypatch):
    monkeypatch.setattr(follower, "_TOLERATED_DELAY", timedelta(0))
    api.watches[PODS] += [failure(503, "shutting down")] * 100_000
    with record(out):
        eventually(lambda: len(watched_from(api)) > 6)
    assert story(out) == ["LISTED", "GAP"]


def test_a_silent_connection_is_given_up(api, out, monkeypatch):
    monkeypatch.setattr(watch, "SILENCE_S", 0.1)
    with record(out):
        eventually(lambda: len(watched_from(api)) > 1)


def test_a_forbidden_kind_is_noted_and_the_rest_recorded(api, out):
    api.replies["/api/v1/nodes"].append(failure(403, "forbidden"))
    with record(out) as recording:
        assert recording.unreadable == {"Node": "forbidden (HTTP 403)"}
    assert (story(out, "Node"), story(out)) == (["UNREADABLE"], ["LISTED"])


def test_a_kind_that_becomes_readable_starts_with_a_gap(api, out, monkeypatch):
    monkeypatch.setattr(follower, "_UNREADABLE_PAUSE_S", 0.01)
    api.replies[PODS] += [*[failure(500)] * 5, page(pod("a"))]
    assert record_until(out, "LISTED") == ["UNREADABLE", "ADDED a (listed)", "GAP", "LISTED"]


def test_an_object_of_an_odd_shape_keeps_its_metadata(api, out):
    api.watches[PODS].append(frames(("ADDED", pod("odd", status="fine"))))
    assert record_until(out, "ADDED odd") == ["LISTED", "ADDED odd"]


def test_deleted_objects_are_not_held_in_memory(api, out):
    bulky = {"spec": {"nodeName": "n" * 1000}}
    lives = [(change, pod(str(n), **bulky)) for n in range(3000) for change in ("ADDED", "DELETED")]
    api.watches[PODS].append(frames(*lives))
    tracemalloc.start()
    try:
        with record(out):
            eventually(lambda: len(watched_from(api)) > 1)
            held = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*podlife_kit*")])
    finally:
        tracemalloc.stop()
    assert out.stat().st_size > 6_000_000
    assert sum(trace.size for trace in held.traces) < 2_000_000


def test_an_existing_file_is_left_alone(api, out):
    out.write_text("my notes")
    with pytest.raises(PodlifeError, match="already exists"), record(out):
        pass
    assert out.read_text() == "my notes"


def test_a_recording_that_cannot_start_leaves_no_file(api, out):
    api.every_list = failure(403)
    with pytest.raises(PodlifeError, match="can list nothing"), record(out):
        pass
    assert not out.exists()


def test_a_folder_gets_a_file(api, tmp_path):
    with pk.record(tmp_path) as recording:
        assert recording.path == tmp_path / "recording.jsonl"


def test_the_command_stops_after_its_duration(api, out):
    done = podlife("record", "--out", out, "--duration", "0.1s", "-n", "shop")
    assert (done.returncode, done.stdout) == (0, f"{out}\n")
    assert lines_of(out)[0]["namespace"] == "shop"


def test_a_wrong_duration(api, out):
    done = podlife("record", "--out", out, "--duration", "soon")
    assert done.returncode == 2
    assert "'soon' is not a duration" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "exit_code"), [("SIGINT", 0), ("SIGTERM", 0), ("SIGKILL", -9)])
def test_a_stopped_recording_loads(api, out, name, exit_code):
    api.watches[PODS].append(frames(("ADDED", pod("a"))))
    with subprocess.Popen([*PODLIFE, "record", "--out", out], stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.readline() == "Recording until Ctrl-C.\n"
        eventually(lambda: "ADDED a" in story(out))
        process.send_signal(getattr(signal, name))
        assert (process.wait(), process.stderr.read()) == (exit_code, "")
    assert pk.load(out).lives.height == 1
