"""The shrinker, against stand-ins for the cluster that say which documents show a bug."""

from pathlib import Path
from random import Random

import pytest

from podlife_kit.testbed.experiments.scenarios import shipped_files
from podlife_kit.testbed.hunt.cuts import cuts_of, without
from podlife_kit.testbed.hunt.documents import objects_of, read, scenario_of, with_pods
from podlife_kit.testbed.hunt.plan import Container, Event, Plan, Probe
from podlife_kit.testbed.hunt.shrinking import NeverAppeared, Shrinker
from podlife_kit.testbed.hunt.trials import Answer, clusters_for

FILE = Path("small.yaml")
BUSY = Plan(
    (
        Container("init", runs_s=2, fails_at_first=True),
        Container("sidecar", pre_stop_s=1),
        Container(probes=(Probe("startup", passes=False), Probe("readiness")), post_start_s=1),
        Container(runs_s=5, exit_code=3),
    ),
    restart_policy="OnFailure",
    deadline_s=60,
    has_finalizer=True,
    events=(
        *(Event(10, "node partition"), Event(20, "node heal"), Event(30, "kubelet restart")),
        *(Event(40, "delete"), Event(50, "kubelet kill"), Event(60, "kubelet restart")),
    ),
    lasts_s=100,
)
DOCUMENT = {"steps": BUSY.steps(), "bug": "invariant/false-start"}


def cluster(shows, chance=1.0, seed=0):
    """`shows` is asked of a trial's steps as text. Each pod then has that chance."""
    random = Random(seed)

    def answer(trial):
        steps = scenario_of(trial.document, FILE).in_arm(trial.arm).steps
        pods = sum(len(objects_of(step)) for step in trial.document["steps"])
        return Answer(shows(str(steps)) and any(random.random() < chance for _ in range(pods)))

    return lambda trials: [answer(trial) for trial in trials]


def probe_and_restart(steps):
    return "startupProbe" in steps and "restart_kubelet" in steps


def test_all_goes_that_the_bug_does_not_need():
    shrunk = Shrinker(DOCUMENT, cluster(probe_and_restart), 600).run()
    assert (shrunk.k, shrunk.n, shrunk.is_least) == (6, 6, True)
    assert shrunk.needs == ["kubelet: restart node-1", "startupProbe of main-3"]
    assert shrunk.control == "without kubelet: restart node-1"
    assert shrunk.text == (
        """\
parameters:
  fault: true
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: pod}
      spec:
        containers:
          - name: main-3
            image: ${image}
            command: [sleep, '86400']
            startupProbe: {tcpSocket: {port: 9}, periodSeconds: 2, failureThreshold: 3}
  - sleep: 30
  - kubelet: restart node-1
    when: ${fault}
  - sleep: 30
bug: invariant/false-start
control:
  fault: false
"""
    )


def test_a_race_does_not_mislead_it_and_gets_more_pods():
    shrunk = Shrinker(DOCUMENT, cluster(probe_and_restart, chance=0.5), 600).run()
    assert shrunk.needs == ["kubelet: restart node-1", "startupProbe of main-3"]
    assert 0 < shrunk.k < shrunk.n
    assert shrunk.text.count("spec: *same1") == 7
    assert len(shrunk.text.splitlines()) == 27


@pytest.mark.parametrize(
    ("needed", "control"),
    [
        ("activeDeadlineSeconds': 60", {"activeDeadlineSeconds": 86400}),
        ("sleep 5 & wait; exit 3", {"script": "exit 3"}),
        ("'delete'", {"step": False}),
    ],
)
def test_the_control_may_be_a_field_a_statement_or_a_step(needed, control):
    plan = Plan((Container(runs_s=5, exit_code=3),), deadline_s=60, events=(Event(9, "delete"),), lasts_s=20)
    shows = cluster(lambda steps: needed in steps)
    assert Shrinker({"steps": plan.steps(), "bug": "invariant"}, shows, 600).run().document["control"] == control


def test_without_time_it_keeps_the_smallest_so_far():
    shrunk = Shrinker(DOCUMENT, cluster(probe_and_restart), 0).run()
    assert not shrunk.is_least
    assert len(cuts_of(shrunk.document)) < len(cuts_of(DOCUMENT))
    assert shrunk.k == 6


def test_a_bug_that_showed_only_once_is_not_said_to_need_anything():
    first = iter([True])

    def once(trials):  # The document as it stands is the last of a pass.
        return [*[Answer(False)] * (len(trials) - 1), Answer(next(first, False))]

    shrunk = Shrinker(DOCUMENT, once, 600).run()
    assert (shrunk.k, shrunk.n, shrunk.needs, shrunk.control) == (0, 6, [], None)


def test_a_rare_bug_gets_no_control():
    sure = cluster(probe_and_restart)

    def rare_at_the_end(trials):
        is_confirmation = any(trial.arm == "control" for trial in trials)
        return [Answer(True), *[Answer(False)] * (len(trials) - 1)] if is_confirmation else sure(trials)

    shrunk = Shrinker(DOCUMENT, rare_at_the_end, 600).run()
    assert (shrunk.k, shrunk.n, shrunk.needs, shrunk.control) == (1, 6, [], None)


@pytest.mark.parametrize(
    ("script", "statements"),
    [("trap 'exit 0' TERM; sleep 9", 2), ("trap 'sleep 20; exit 0' TERM; sleep 9", 0), ("(sleep 1; exit 3) & wait", 0)],
)
def test_a_script_is_never_cut_inside_quotes_or_brackets(script, statements):
    pod = {"kind": "Pod", "spec": {"containers": [{"name": "app", "command": ["sh", "-c", script]}]}}
    assert sum(cut.what.startswith("`") for cut in cuts_of({"steps": [{"apply": pod}]})) == statements


def test_a_bug_that_does_not_appear_is_not_shrunk():
    with pytest.raises(NeverAppeared, match="did not appear"):
        Shrinker(DOCUMENT, cluster(lambda steps: False), 600).run()
    with pytest.raises(NeverAppeared, match="line 3: kubectl apply failed"):
        Shrinker(DOCUMENT, lambda trials: [Answer(None, "line 3: kubectl apply failed")] * len(trials), 600).run()


def test_a_files_own_control_keeps_a_query_from_being_answered_by_a_healthy_pod():
    def is_ready(steps):
        return "startupProbe" not in steps or "restart_kubelet" in steps

    shrunk = Shrinker(read(shipped_files()["false-start"]), cluster(is_ready), 600).run()
    assert shrunk.needs == ["kubelet: restart node-1", "startupProbe of app"]
    assert shrunk.control == "restart=False"


def test_a_written_file_is_read_with_its_manifests_and_versions(tmp_path):
    pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec: {containers: [{name: web, image: '${image}'}]}\n"
    (tmp_path / "pod.yaml").write_text(pod)
    steps = "steps:\n  - apply: pod.yaml\n  - kubectl: delete pod web\n"
    (tmp_path / "mine.yaml").write_text(f"kubernetes: 1.30\n{steps}bug: invariant\ncontrol: {{kubernetes: 1.20}}\n")
    document = read(tmp_path / "mine.yaml")
    assert (document["kubernetes"], document["control"]) == ("1.30", {"kubernetes": "1.20"})
    assert document["steps"][0]["apply"][0]["metadata"] == {"name": "web"}
    assert with_pods(document, 3) is None  # The copies would not be deleted.


@pytest.mark.parametrize("name", shipped_files())
def test_a_shipped_scenario_is_the_same_once_it_is_written_out(name):
    file = shipped_files()[name]
    document = read(file)
    assert scenario_of(without(document, []), file).steps == scenario_of(document, file).steps
    assert all(without(document, [cut]) != document for cut in cuts_of(document))


def test_candidates_share_a_node_only_if_its_faults_come_at_the_same_times():
    def scenario(**changes):
        plan = Plan(**({"events": (Event(10, "kubelet restart"),)} | changes))
        return scenario_of({"steps": plan.steps(), "bug": "invariant"}, FILE)

    later, other = (Event(20, "kubelet restart"),), (Event(10, "node reboot"),)
    candidates = [scenario(), scenario(grace_s=2, lasts_s=30), scenario(events=later), scenario(events=other)]
    old = scenario_of({"kubernetes": "1.21", "steps": Plan().steps(), "bug": "invariant"}, FILE)
    assert clusters_for(dict(enumerate([*candidates, old]))) == [[[0, 1], [2], [3]], [[4]]]
