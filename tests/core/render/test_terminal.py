"""The terminal leads with the answer."""

import pytest

import podlife_kit as pk
from podlife_kit.core.render.terminal import render
from tests.helpers import builders as b

HEADER = "NAME                   READY   STATUS    RESTARTS   AGE\n"


@pytest.fixture
def shown(tmp_path):
    def shown(text):
        (tmp_path / "paste.txt").write_text(text)
        return render(pk.check(pk.load(tmp_path / "paste.txt"))).splitlines()

    return shown


def test_healthy_pods_are_called_healthy_and_the_unknowns_take_one_line(shown):
    lines = shown(HEADER + "web-6f58b9dc47-x2x7k   1/1     Running   0          41m\n")
    assert lines[2] == "ok       Every pod is healthy: 1 Ready."
    (unknown,) = [line for line in lines if line.startswith("unknown")]
    assert unknown.endswith("checks need more than this data shows. --all names them.")


def test_data_that_shows_no_pods_state_is_not_called_healthy(load):
    lines = render(pk.check(load(b.event("web-0", "Started", 5)))).splitlines()
    assert "No trouble shows in this data." in lines
    assert not [line for line in lines if line.startswith("ok")]


def test_young_trouble_names_its_pod_and_shows_its_remedy(shown):
    text = "\n".join(shown(HEADER + "web-6f58b9dc47-x2x7k   0/1     Pending   0          9s\n"))
    assert "\ninfo  " in text
    assert "\n  next     " in text
    assert ", for web-6f58b9dc47-x2x7k: " in text


def test_the_worst_finding_comes_first_and_its_cause_before_the_design(load):
    waiting = b.status(b.waiting("CreateContainerConfigError", 'secret "tls" not found'))
    capture = load(
        b.pod("api-0", owner="StatefulSet/api", unready=100),
        b.pod("api-1", owner="StatefulSet/api"),
        b.pod("web-0", owner="StatefulSet/web", phase="Pending", containers=[waiting]),
        now=3600,
    )
    text = render(pk.check(capture), width=200)
    in_order = ["error  start-blocked", 'secret "tls" not found', "  note     As designed", "warning  not-ready"]
    assert sorted(in_order, key=text.index) == in_order


def test_what_was_given_is_not_asked_for_again(load):
    objects = b.pod("web-0", owner="StatefulSet/web"), b.event("web-0", "Started", 1)
    asked_without_nodes = pk.check(load(*objects, now=600)).outcomes["node-lost"].collect
    assert asked_without_nodes.startswith("kubectl get no -A ")
    recorded = load(*(b.frame("ADDED", one, 5) for one in objects), b.frame("MODIFIED", objects[0], 600))
    assert not [one for one in pk.check(recorded).outcomes.values() if "record" in (one.collect or "")]


@pytest.mark.parametrize("name", ["web", "StatefulSet/web", "shop/StatefulSet/web"])
def test_explain_tells_a_workloads_story(load, name):
    capture = load(
        b.event("StatefulSet/web", "FailedCreate", -5, "admission webhook denied the request"),
        b.pod("web-0", owner="StatefulSet/web"),
        b.pod("mail-0", owner="StatefulSet/mail"),
        now=600,
    )
    story = pk.explain(capture, name)
    assert story.title == "shop/StatefulSet/web: 1 pod"
    assert story.steps["what"].to_list() == [
        "FailedCreate: admission webhook denied the request",
        "web-0: Created",
        "web-0: Scheduled to node-a",
        "web-0: Main containers started",
        "web-0: Ready",
    ]
