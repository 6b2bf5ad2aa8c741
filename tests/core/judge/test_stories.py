"""Many workloads that fail together are told as one story."""

import pytest

import podlife_kit as pk
from tests.helpers import builders as b
from tests.helpers.last_words import crashing, pod_list

NOW = 7200
APPS = ("cart", "mail", "search")


def blocked(app, message, node="node-a"):
    waiting = b.status(b.waiting("CreateContainerConfigError", message))
    return b.pod(f"{app}-0", owner=f"StatefulSet/{app}", node=node, phase="Pending", containers=[waiting])


def unready(app, since, node, created=0):
    return b.pod(f"{app}-0", owner=f"StatefulSet/{app}", node=node, created=created, unready=since)


def healthy(app, node):
    return b.pod(f"{app}-0", owner=f"StatefulSet/{app}", node=node)


def story(capture):
    """The first finding's summary, and the subjects that share its cause."""
    leader, *others = [one for one in pk.check(capture) if one.severity != "info"]
    return leader.summary, [one.subject for one in others if one.shares_cause and one.caused_by == leader.id]


def test_one_message(load):
    summary, sharing = story(load(*(blocked(app, 'secret "tls" not found') for app in APPS), now=NOW))
    assert "3 workloads began to fail with this same message (also StatefulSet/mail, StatefulSet/search)." in summary
    assert sharing == ["StatefulSet/mail", "StatefulSet/search"]


def test_messages_that_name_different_things_are_no_story(load):
    assert story(load(*(blocked(app, f'secret "{app}-creds" not found') for app in APPS), now=NOW))[1] == []


@pytest.mark.parametrize(("image", "sharing"), [("acme/{}:1", 0), ("acme/proxy:1", 2)])
def test_missing_images_are_one_story_only_if_they_are_one_image(load, image, sharing):
    def pulling(app):
        name = image.format(app)
        waiting = b.status(b.waiting("ErrImagePull", f'Failed to pull image "{name}": {name}: not found'))
        return b.pod(f"{app}-0", owner=f"StatefulSet/{app}", phase="Pending", containers=[waiting])

    assert len(story(load(*map(pulling, APPS), now=NOW))[1]) == sharing


@pytest.mark.parametrize("logs", [True, False])
@pytest.mark.parametrize(("host", "sharing"), [("db", 2), ("{}-mysql", 0)])
def test_last_words_are_compared_without_their_times_whether_or_not_they_are_kept(tmp_path, logs, host, sharing):
    pods = [
        crashing(f"{app}-0", f"2026/01/02 10:00:0{number} cannot reach {host.format(app)}", owner=f"StatefulSet/{app}")
        for number, app in enumerate(APPS)
    ]
    (tmp_path / "pods.json").write_text(pod_list(*pods))
    assert len(story(pk.load(tmp_path / "pods.json", now=b.at(900), logs=logs))[1]) == sharing


def test_two_workloads_are_no_story(load):
    assert story(load(*(blocked(app, 'secret "tls" not found') for app in APPS[:2]), now=NOW))[1] == []


@pytest.mark.parametrize(("healthy_beside_them", "sharing"), [(0, 2), (4, 0)])
def test_one_node_only_if_most_of_its_workloads_fail(load, healthy_beside_them, sharing):
    failing = [unready(app, 1000 * (number + 1), "node-a") for number, app in enumerate(APPS)]
    beside = [healthy(f"fine{number}", "node-a") for number in range(healthy_beside_them)]
    summary, subjects = story(load(*failing, *beside, healthy("web", "node-b"), now=NOW))
    assert len(subjects) == sharing
    assert ("on node-a, while other nodes' pods are fine" in summary) == bool(sharing)


def test_a_node_is_not_blamed_for_workloads_that_each_have_their_own_reason(load):
    failing = [blocked(app, f'secret "{app}" not found') for app in APPS]
    assert story(load(*failing, healthy("web", "node-b"), now=NOW))[1] == []


def test_probes_that_time_out_are_no_reason_of_their_own(load):
    failing = [unready(app, 1000 * (number + 1), "node-a") for number, app in enumerate(APPS)]
    message = 'Readiness probe failed: Get "http://10.0.0.{}/": context deadline exceeded'
    events = [b.event(f"Pod/{app}-0", "Unhealthy", NOW - 9, message.format(number)) for number, app in enumerate(APPS)]
    summary, _ = story(load(*failing, *events, healthy("web", "node-b"), now=NOW))
    assert "deadline exceeded" in summary
    assert "on node-a, while other nodes' pods are fine" in summary


def test_the_only_node_is_not_blamed(load):
    failing = [unready(app, 1000 * (number + 1), "node-a") for number, app in enumerate(APPS)]
    assert story(load(*failing, healthy("web", "node-a"), now=NOW))[1] == []


def test_one_moment(load):
    failing = [unready(app, 3600 + 10 * number, f"node-{number}") for number, app in enumerate(APPS)]
    summary, sharing = story(load(*failing, now=NOW))
    assert "3 workloads began to fail within 20 s of each other, from 13:00:00 UTC" in summary
    assert len(sharing) == 2


def test_pods_that_were_just_created_together_share_no_moment(load):
    failing = [unready(app, 3610, f"node-{number}", created=3600) for number, app in enumerate(APPS)]
    assert story(load(*failing, now=NOW))[1] == []


@pytest.mark.parametrize(
    ("message", "sharing"),
    [("dial tcp 10.0.0.{}:5432: refused", 0), ("read udp 10.1.0.{}:40000->10.96.0.10:53: timeout", 2)],
)
def test_one_message_may_come_from_many_addresses_but_is_about_one(load, message, sharing):
    pods = [blocked(app, 'secret "tls" not found: ' + message.format(number)) for number, app in enumerate(APPS)]
    assert len(story(load(*pods, now=NOW))[1]) == sharing
