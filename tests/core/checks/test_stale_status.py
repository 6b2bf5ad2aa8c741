from tests.helpers.asking import only, severities, verdict
from tests.helpers.builders import condition, event, frame, pod, running, status, terminated, waiting

CHECK = "stale-status"


def test_init_sidecar_and_main_containers_all_count(load):
    failed = pod("job", phase="Failed", unready=20, init=[status(running(1), "proxy")], containers=[status(running(2))])
    finding = only(load(failed, now=100), CHECK)
    assert (finding.severity, finding.metrics["containers"], finding.metrics["stale_s"]) == ("error", 2, 80)


def test_near_misses_are_clear(load):
    done_init = status(terminated(1, 2), "setup", ready=True)
    capture = load(
        pod("live", init=[status(running(1), "proxy", ready=True)]),
        pod("done", phase="Succeeded", init=[done_init], containers=[status(terminated(3, 9))]),
        pod("unstarted", phase="Failed", containers=[status(waiting("PodInitializing"))]),
    )
    assert verdict(capture, CHECK) == "clear"


def test_the_garbage_collectors_last_word_is_info_until_it_lingers(load):
    mark = condition("DisruptionTarget", True, 100, reason="DeletionByPodGC")
    collected = pod("db-0", phase="Failed", containers=[status(running(1))], conditions=[mark])
    assert [severities(load(collected, now=now), CHECK) for now in (101, 500)] == [["info"], ["error"]]


def test_a_corrected_status_is_judged_by_how_long_it_stood(load):
    def corrected_at(time):
        states = {20: running(1), time: terminated(1, 20)}
        frames = [
            frame("MODIFIED", pod("job", phase="Failed", containers=[status(state)]), seen)
            for seen, state in states.items()
        ]
        capture = load(*frames)
        return verdict(capture, CHECK), severities(capture, CHECK)

    assert [corrected_at(22), corrected_at(80)] == [("unknown", ["info"]), ("found", ["warning"])]


def test_the_length_is_unknown_when_the_data_ends_before_the_deadline(load):
    options = {"reason": "DeadlineExceeded", "spec": {"activeDeadlineSeconds": 15}, "init": [status(running(1))]}
    assert only(load(pod("job", phase="Failed", **options)), CHECK).metrics["stale_s"] is None


def test_events_alone_cannot_tell(load):
    assert verdict(load(event("job", "DeadlineExceeded", 0)), CHECK) == "unknown"
