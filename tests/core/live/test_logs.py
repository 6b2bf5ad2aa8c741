import pytest

import podlife_kit as pk
from podlife_kit.core.live import follower
from tests.helpers.builders import pod
from tests.helpers.last_words import LOG, WORDS, crashing, unready
from tests.helpers.mock_api import PODS, Reply, failure, page

LOG_OF = "/api/v1/namespaces/shop/pods/{}/log".format


def asked_for(api):
    return sorted(request.path for request in api.requests if request.path.endswith("/log"))


def test_only_the_ends_of_failing_containers_logs_are_fetched(api):
    api.replies[PODS].append(page(crashing(), unready("api-0"), pod("fine-0")))
    api.replies[LOG_OF("web-0")].append(Reply(LOG.encode()))
    api.replies[LOG_OF("api-0")].append(failure(500, "its node is gone"))
    capture = pk.load("live:", logs=True)
    assert [(one.pod, one.text) for one in capture.quotes] == [("web-0", WORDS)]
    assert asked_for(api) == [LOG_OF("api-0"), LOG_OF("web-0")]
    assert api.queries(LOG_OF("web-0")) == [{"container": "app", "previous": "true", "tailLines": "1000"}]
    assert api.queries(LOG_OF("api-0")) == [{"container": "app", "tailLines": "1000"}]


def test_a_few_replicas_speak_for_all(api):
    api.replies[PODS].append(page(*(crashing(f"web-{number}", generateName="web-") for number in range(9))))
    pk.load("live:")
    assert len(asked_for(api)) == 3


def test_an_account_that_may_not_read_logs_still_works(api):
    api.replies[PODS].append(page(crashing()))
    api.replies[LOG_OF("web-0")].append(failure(403, "forbidden"))
    capture = pk.load("live:", logs=True)
    assert [one.reason for one in capture.skipped] == ["containers' logs could not be read: forbidden (HTTP 403)"]
    assert (capture.losses, pk.check(capture).verdicts["crash-loop"]) == ([], "found")


@pytest.mark.parametrize("logs", [True, False])
def test_a_recording_has_last_words_only_if_asked(api, tmp_path, monkeypatch, logs):
    monkeypatch.setattr(follower.Follower, "verify", lambda _: None)
    api.replies[PODS].append(page(crashing(message="password=hunter2 is wrong"), unready("api-0")))
    api.replies[LOG_OF("web-0")].append(Reply(LOG.encode()))
    api.replies[LOG_OF("api-0")].append(Reply(b"ERROR cannot reach db"))
    with pk.record(tmp_path / "out.jsonl", logs=logs) as recording:
        pass
    told = {"password=[masked] is wrong", WORDS, "ERROR cannot reach db"}
    assert {text for text in (*told, "hunter2", "starting") if text in recording.path.read_text()} == (
        told if logs else set()
    )
    assert {one.text for one in pk.load(recording.path, logs=True).quotes} == (told if logs else set())
    assert bool(asked_for(api)) == logs
