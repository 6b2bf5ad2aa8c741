import signal
import subprocess
import sys
import threading
import tracemalloc
from dataclasses import replace
from datetime import timedelta

import pytest

import podlife_kit as pk
from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.live import follower, gaps, record, recorder, watch
from tests.helpers.cluster import PODLIFE, eventually, lines_of, plugin, podlife, story
from tests.helpers.mock_api import PODS, Reply, failure, frames, page, pod

EXPIRED = ("ERROR", {"kind": "Status", "code": 410, "message": "too old resource version"})
NOT_CHANGES = "The watch sent something other than changes."
BAD_ANSWERS = [
    (failure(503, "shutting down"), "shutting down (HTTP 503)"),
    (Reply(b""), "The watch did not last as long as was asked."),
    (Reply(b"<html>Sign in</html>"), NOT_CHANGES),
    (Reply(b"<html>\nSign in\n</html>\n"), NOT_CHANGES),
    (page(), NOT_CHANGES),
    (frames(("ADDED", {})), "The server sent something other than a Kubernetes object."),
]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "recording.jsonl"


@pytest.fixture
def patient(monkeypatch):
    """A slow machine makes no gap."""
    monkeypatch.setattr(gaps, "TOLERATED_DELAY", timedelta(hours=1))
    monkeypatch.setattr(recorder, "_LAST_LIST_S", 180)


def record_until(out, last_words):
    """Without the last list, which a scripted server would answer with nothing."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(follower.Follower, "verify", lambda _: None)
        with record(out):
            eventually(lambda: last_words in story(out))
            return story(out)


def gaps_of(out, kind="Pod"):
    return [line for line in lines_of(out) if line.get("type") == "GAP" and line["kind"] == kind]


def seen(out, line_type):
    """When the first such line on pods was written."""
    lines = (line for line in lines_of(out)[1:] if line.get("object", line).get("kind") == "Pod")
    return next(line["seen"] for line in lines if line["type"] == line_type)


def stalling(*changes):
    return replace(frames(*changes), stalls=True)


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
    ended = {"terminated": {"message": "hunter2"}}
    leaky["status"] = {"message": "token=hunter2", "containerStatuses": [{"state": ended, "lastState": ended}]}
    api.replies[PODS].append(page(leaky))
    api.watches[PODS].append(frames(("DELETED", leaky)))
    record_until(out, "DELETED a")
    assert "hunter2" not in out.read_text()
    assert lines_of(out)[1]["object"]["spec"] == {"containers": [{"name": "app"}]}


def test_a_dropped_watch_resumes_where_it_was(api, out, monkeypatch):
    monkeypatch.setattr(gaps, "TOLERATED_DELAY", timedelta(hours=1))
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


@pytest.mark.parametrize(("answer", "reason"), BAD_ANSWERS)
def test_an_outage_that_lasts_to_the_end_is_a_gap(api, out, monkeypatch, answer, reason):
    api.watches[PODS] += [answer] * 100_000
    with record(out) as recording:
        eventually(lambda: len(watched_from(api)) > 6)
        monkeypatch.setattr(gaps, "TOLERATED_DELAY", timedelta(0))
    assert gaps_of(out)[-1]["reason"] == recording.gaps["Pod"] == reason


@pytest.mark.parametrize(("answer", "reason"), BAD_ANSWERS)
def test_an_outage_that_passes_is_one_gap(api, out, monkeypatch, patient, answer, reason):
    back = replace(stalling(("ADDED", pod("late"))), held_until=threading.Event())
    api.watches[PODS] += [*[answer] * 5, back]
    monkeypatch.setattr(follower.Follower, "verify", lambda _: None)
    with record(out):
        eventually(lambda: len(watched_from(api)) == 6)
        monkeypatch.setattr(gaps, "TOLERATED_DELAY", timedelta(0))
        back.held_until.set()
        eventually(lambda: gaps_of(out))
        assert story(out) == ["LISTED", "ADDED late", "GAP"]
        assert gaps_of(out)[0]["reason"] == reason


def test_a_stalled_watch_leaves_a_gap_and_the_last_list(api, out):
    api.replies[PODS] += [page(pod("same"), pod("gone")), *[page(pod("same"), pod("early", 3), pod("new", 4))] * 2]
    api.watches[PODS] += [stalling(("ADDED", pod("early", 2))), stalling()]
    with record(out) as recording:
        eventually(lambda: "ADDED early" in story(out))
    assert story(out)[4:] == ["MODIFIED early (listed)", "ADDED new (listed)", "DELETED gone (listed)", "GAP", "LISTED"]
    assert recording.gaps["Pod"] == "The watch stalled."
    assert seen(out, "LISTED") < gaps_of(out)[0]["since"] < seen(out, "MODIFIED")
    capture = pk.load(out)
    assert sorted(capture.lives["name"]) == ["early", "gone", "new", "same"]
    assert "Pod" in [gap.kind for gap in capture.gaps]


def test_a_pod_that_came_and_went_in_a_stall_is_recovered(api, out):
    api.watches[PODS] += [stalling(), frames(("ADDED", pod("brief", 2)), ("DELETED", pod("brief", 3)))]
    with record(out):
        eventually(lambda: watched_from(api))
    assert story(out) == ["LISTED", "ADDED brief", "DELETED brief", "GAP", "LISTED"]


def test_a_quiet_watch_is_no_gap(api, out, patient):
    api.every_list = page(pod("a"))
    with record(out) as recording:
        pass
    assert (story(out), recording.gaps) == (["ADDED a (listed)", "LISTED"], {})
    assert len([query for query in api.queries(PODS) if "watch" not in query]) == 2


def test_a_change_on_its_way_at_the_end_is_no_gap(api, out, patient):
    on_its_way = replace(stalling(("ADDED", pod("a", 2))), held_until=threading.Event())
    api.replies[PODS] += [page(), page(pod("a", 2))]
    api.watches[PODS].append(on_its_way)

    def deliver_after_the_last_list():
        eventually(lambda: not api.replies[PODS])
        on_its_way.held_until.set()

    with record(out):
        eventually(lambda: watched_from(api))
        threading.Thread(target=deliver_after_the_last_list).start()
    assert story(out) == ["LISTED", "ADDED a"]


@pytest.mark.parametrize("answer", [Reply(b""), Reply(b"<html>"), page({}), Reply(b"", held_until=threading.Event())])
def test_a_last_list_that_fails_deletes_nothing_and_is_a_gap(api, out, monkeypatch, answer):
    monkeypatch.setattr(recorder, "_LAST_LIST_S", 2)
    api.replies[PODS] += [page(pod("a")), answer]
    with record(out):
        monkeypatch.setattr(gaps, "TOLERATED_DELAY", timedelta(0))
    assert (story(out)[:2], set(story(out)[2:])) == (["ADDED a (listed)", "LISTED"], {"GAP"})


@pytest.mark.parametrize(
    ("user", "cause"), [({"token": "hunter2"}, "HTTP 401"), (plugin("raise SystemExit(3)"), "exit code 3")]
)
def test_a_login_that_keeps_failing_ends_the_recording(secure_api, kubeconfig, out, monkeypatch, user, cause):
    monkeypatch.setattr(follower, "_LOGIN_PATIENCE_S", 0)
    monkeypatch.setattr(watch, "WATCH_S", 1)
    secure_api.write_kubeconfig(kubeconfig, {"token": "hunter2"})
    secure_api.replies[PODS].append(page(pod("a")))
    with pytest.raises(PodlifeError, match=cause) as raised, record(out) as recording:
        monkeypatch.setattr(gaps, "TOLERATED_DELAY", timedelta(0))
        secure_api.write_kubeconfig(kubeconfig, user)
        secure_api.token = "another"
        recording.wait()
    assert str(raised.value).endswith(f"What was recorded until then is in {out}.")
    assert "hunter2" not in str(raised.value) + out.read_text()
    assert (story(out)[-1], pk.load(out).lives.height) == ("GAP", 1)


def test_a_login_that_comes_back_does_not(api, out, monkeypatch, patient):
    monkeypatch.setattr(follower, "_UNREADABLE_PAUSE_S", 0.01)
    api.watches[PODS] += [*[failure(401)] * 4, frames(("ADDED", pod("a")))]
    assert record_until(out, "ADDED a") == ["LISTED", "ADDED a"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_the_command_fails_if_it_ends_with_a_dead_token(api, out):
    api.replies[PODS].append(page(pod("a")))
    with subprocess.Popen([*PODLIFE, "record", "--out", out], stderr=subprocess.PIPE, text=True) as process:
        process.stderr.readline()
        api.token = "another"
        process.terminate()
        complaint = process.stderr.read()
    assert process.returncode == 2
    assert complaint.endswith(f"(HTTP 401); log in again. What was recorded until then is in {out}.\n")
    assert pk.load(out).lives.height == 1


def test_the_command_names_its_gaps(api, out):
    api.replies[PODS] += [page(), page(pod("a")), page(pod("a"))]
    done = podlife("record", "--out", out, "--duration", "0.1s")
    assert (done.returncode, done.stdout) == (0, f"{out}\n")
    assert "The recording has a gap in Pod: The watch stalled.\n" in done.stderr


def test_a_silent_connection_is_given_up(api, out, monkeypatch):
    monkeypatch.setattr(watch, "SILENCE_S", 0.1)
    with record(out):
        eventually(lambda: len(watched_from(api)) > 1)
    assert watched_from(api)[:2] == ["1", "1"]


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
    api.replies[PODS] += [page(), page(pod("a"))]
    api.watches[PODS].append(stalling(("ADDED", pod("a"))))
    with subprocess.Popen([*PODLIFE, "record", "--out", out], stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.readline() == "Recording until Ctrl-C.\n"
        eventually(lambda: "ADDED a" in story(out))
        process.send_signal(getattr(signal, name))
        assert (process.wait(), process.stderr.read()) == (exit_code, "")
    assert pk.load(out).lives.height == 1


def test_a_recorder_that_stood_still_notes_a_gap(api, out, monkeypatch):
    monkeypatch.setattr(recorder, "_LONGEST_STANDSTILL", timedelta(0))
    api.replies[PODS] += [page(pod("a")), page(pod("a"))]
    with record(out):
        eventually(lambda: '"TICK"' in out.read_text())
    capture = pk.load(out)
    assert {gap.reason for gap in capture.gaps} == {"the recorder was suspended"}
    assert pk.check(capture).verdicts["rollout-availability"] == "unknown"
