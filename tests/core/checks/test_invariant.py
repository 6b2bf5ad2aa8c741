import pytest

import podlife_kit as pk
from podlife_kit.core.checks.invariant.rules import RULES
from tests.helpers import histories as h
from tests.helpers.asking import ask, only, verdict
from tests.helpers.builders import frame, moment, node, pod, running, terminated

CHECK = "invariant"
FALSE_START = {2: False, 100: True, 102: False}


def joined(histories):
    return [frame for history in histories for frame in history]


def causes(capture):
    return [(finding.cause, finding.severity) for finding in ask(capture, CHECK)]


def test_each_rule_is_broken_by_its_history_alone(load):
    frames = joined(h.broken().values())
    rows = ask(load(*frames), CHECK).rows(CHECK)
    warned = {rule.cause for rule in RULES} - {"started-reset"}
    assert set(rows.select("name", "cause", "holds").rows()) == {(cause, cause, True) for cause in warned}
    # Neither the order of the lines nor a second copy of them changes anything.
    assert ask(load(*reversed(frames), *frames), CHECK).rows(CHECK).equals(rows)


def test_what_the_api_allows_is_clear(load):
    allowed = h.allowed()
    rows = ask(load(*joined(allowed.values())), CHECK).rows(CHECK)
    assert set(rows.select("name", "cause", "holds").rows()) == {(name, None, False) for name in allowed}


def test_the_evidence_is_the_two_revisions(load):
    frames = h.broken()["exit-rewritten"]
    first, second = (frame["object"]["metadata"]["resourceVersion"] for frame in frames[:2])
    finding = only(load(*frames), CHECK)
    assert (finding.start, finding.end, finding.container) == (moment(10), moment(20), "app")
    assert [(one.field, one.note) for one in finding.evidence] == [
        ("exitCode of app", f"137 (ContainerStatusUnknown) at 2025-03-01 12:00:10 UTC, resourceVersion {first}"),
        ("exitCode of app", f"3 (Error) at 2025-03-01 12:00:20 UTC, resourceVersion {second}"),
    ]


@pytest.mark.parametrize(
    ("first", "then", "entry"),
    [
        (h.app(terminated(1, 5, 3)), h.app(h.LOST, "Failed"), "exit-rewritten"),
        (h.app(terminated(1, 5), "Succeeded"), h.app(terminated(1, 5), "Failed"), "success-revoked"),
        (h.app(terminated(1, 5, 3), "Failed"), h.app(h.BACKING_OFF, "Failed"), "revived"),
    ],
)
def test_a_breach_at_a_deadline_is_set_against_the_atlas(load, first, then, entry):
    def explanation(reason):
        revisions = h.history("web", {10: first, 20: then | {"reason": reason}})
        return only(load(*revisions, frame("ADDED", node("node-a"), 0)), CHECK).explanation

    assert f"This resembles the atlas's {entry} (no report found)." in explanation("DeadlineExceeded")
    assert "atlas" not in explanation("Evicted")


def test_an_exit_code_may_be_rewritten_in_last_state(load):
    revisions = {10: h.app(terminated(1, 9, 3)), 20: h.app(h.BACKING_OFF, last=terminated(1, 9, 4))}
    assert causes(load(*h.history("web", revisions))) == [("exit-rewritten", "warning")]


@pytest.mark.parametrize(
    ("started", "until", "restart", "expected"),
    [
        (FALSE_START, 300, None, ("false-start", "warning")),
        (FALSE_START, 104, None, ("false-start", "info")),  # too early to tell
        (FALSE_START, 104, 99, ("false-start", "warning")),  # only the new kubelet said so
        (FALSE_START, 300, 101, ("started-reset", "info")),  # the old one did
        (FALSE_START | {107: True}, 300, None, ("started-reset", "info")),
        ({2: False, 7: True, 100: False}, 300, None, ("started-reset", "info")),
    ],
)
def test_a_false_start_is_told_from_a_lost_state(load, started, until, restart, expected):
    restarts = [h.kubelet_started(restart)] if restart else []
    assert causes(load(*h.starts("web", started, until=until), *restarts)) == [expected]


def test_many_at_one_moment_are_a_finding_on_the_node_for_each_cause(load):
    both = {time: h.app(running(1), started=one, restarts=2) for time, one in FALSE_START.items()}
    both[103] = h.app(running(1), started=False, restarts=1)
    frames = [*h.starts("a", FALSE_START), *h.starts("b", FALSE_START), h.kubelet_started(98)]
    frames += h.history("c", both, spec=h.PROBED)
    frames += h.starts("elsewhere", FALSE_START, node="node-b")
    result = ask(load(*frames), CHECK)
    assert {one.id: (one.pods, "after the kubelet's restart" in one.summary) for one in result} == {
        "invariant:/Node/node-a:false-start": (["a", "b", "c"], True),
        "invariant:/Node/node-a:restarts-fell": (["c"], True),
        "invariant:shop/Pod/elsewhere:false-start": (["elsewhere"], False),
    }
    assert result.rows(CHECK).filter(name="c").select("subject", "cause", "holds").rows() == [
        ("Pod/c", "false-start", True),
        ("Pod/c", "restarts-fell", True),
    ]


@pytest.mark.parametrize(("until", "expected"), [(25, "clear"), (75, "unknown"), (85, "found")])
def test_a_phase_that_is_late_when_the_data_ends_is_not_clear(load, until, expected):
    revisions = {10: h.app(running(1), deleted=10), 20: h.app(terminated(1, 19), deleted=10)}
    assert verdict(load(*h.history("web", revisions, until)), CHECK) == expected


def test_a_snapshot_is_unknown_and_not_listed(load):
    result = pk.check(load(pod("web")))
    assert (result.verdicts[CHECK], CHECK in result.unproven) == ("unknown", False)


def test_two_snapshots_cannot_rule_out_a_reboot(load, tmp_path):
    load(pod("web", **h.app(running(5), restarts=3)))
    load(pod("web", **h.app(running(900))))
    capture = pk.load(tmp_path)
    assert (verdict(capture, CHECK), causes(capture)) == ("unknown", [("restarts-fell", "info")])


def test_a_fix_is_proven_only_through_another_restart(load):
    before = load(*h.starts("web", FALSE_START), h.kubelet_started(98))
    sound = h.starts("web", {2: False})
    afters = [load(*sound, h.kubelet_started(98)), load(*sound), before]
    statuses = [pk.compare(before, after, checks=CHECK).findings["status"].to_list() for after in afters]
    assert statuses == [["fixed"], ["unknown"], ["persisting"]]
