"""report.md, from shipped recordings. Its script is run by a shell, with a kubectl that only notes what it is given."""

import gzip
import json
import shutil
import subprocess

import polars as pl
import pytest
import yaml

from podlife_kit.common.shipped import example_path
from podlife_kit.testbed.cluster.image import IMAGE
from podlife_kit.testbed.cluster.programs import Release
from podlife_kit.testbed.experiments.answers import answer
from podlife_kit.testbed.experiments.issue import waiting
from podlife_kit.testbed.experiments.issue.by_hand import script
from podlife_kit.testbed.experiments.issue.report import issue_report
from podlife_kit.testbed.experiments.results import load_runs, row_of, write_runs
from podlife_kit.testbed.experiments.run import Run
from podlife_kit.testbed.experiments.scenarios import find_scenario
from podlife_kit.testbed.experiments.step_log import Taken


def played(out, arm, **facts):
    run = Run(find_scenario("stale-status").in_arm(arm), arm, Release("1.34"), 1, out, arm)
    header, *lines = gzip.decompress(example_path(f"stale-status-{arm}").read_bytes()).decode().splitlines()
    for folder in (run.recording.parent, run.logs):
        folder.mkdir(parents=True)
    run.recording.write_text("\n".join([json.dumps(json.loads(header) | facts), *lines, ""]))
    step = {"method": "kubectl", "arguments": {"words": ["annotate", "pod", "a=\n```\n<b>"], "stdin": None}}
    (run.logs / "steps.jsonl").write_text(json.dumps(step))
    return run


def test_the_report_states_each_arm_with_its_build(tmp_path):
    build = {"name": "patched", "version": "v1.34.3-dirty"}
    programs = {"kubelet": {"version": "v1.34.3-dirty", "sha256": "ab" * 32}}
    runs = [played(tmp_path, "bug"), played(tmp_path, "control", build=build, programs=programs)]
    text = issue_report(runs, write_runs([row_of(run, None) for run in runs], tmp_path)).decode()
    assert "In the bug arm, the bug appeared in 1 of 1 run on Kubernetes v1.21.2." in text
    assert "In the control arm, the bug appeared in 0 of 1 run on Kubernetes patched (v1.34.3-dirty)." in text
    assert f"| kubelet | v1.34.3-dirty | {'ab' * 32} |" in text
    assert "| late-init | Failed, not Ready; init running" in text
    assert "interval" not in text
    assert "\n````sh\n" in text  # The step's own backticks do not end the block.
    assert load_runs(tmp_path)["kubernetes"].to_list() == ["1.21.2", "patched"]


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a shell")
def test_the_script_gives_kubectl_the_same_words_and_manifests(tmp_path):
    text = "$(touch ran) `touch ran` 'quoted'\nEOF\ntouch ran"
    pod = {"kind": "Pod", "metadata": {"name": "a", "namespace": "other"}, "spec": {"image": IMAGE, "args": [text]}}
    (tmp_path / "scenario" / "more").mkdir(parents=True)
    (tmp_path / "scenario" / "more" / "b.yaml").write_text("EOF\ntouch ran\n")
    steps = [
        Taken("apply", {"objects": [pod]}),
        Taken("kubectl", {"words": ["create", "-f", "more/b.yaml", text], "stdin": None}),
        Taken("wait_for", {"what": text}),
        Taken("restart_kubelet", {"node": "node-1"}),
    ]
    notes = 'kubectl() { printf "%s\\0" "$@" >> words; [ "$3" != apply ] || cat > applied; }\n'
    notes += 'ssh() { echo ssh "$@"; }\n'
    shell = notes + script(steps, "shop", tmp_path / "scenario")
    done = subprocess.run(["sh", "-ec", shell], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert text in (tmp_path / "words").read_text().split("\0")
    applied = yaml.safe_load((tmp_path / "applied").read_text())
    assert (applied["metadata"], applied["spec"]) == ({"name": "a"}, {"image": "busybox:1.36", "args": [text]})
    assert (tmp_path / "more" / "b.yaml").read_text() == "EOF\ntouch ran\n"
    assert done.stdout == "ssh -n node-1 sudo systemctl restart kubelet\n"
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("where", "selector"),
    [
        ("name = 'db-0' AND node = 'node-1' AND ready", "metadata.name=db-0,spec.nodeName=node-1"),
        ("name = 'db-0' OR ready", None),
        ("NOT ready", None),
        ("name = 'a AND ready'", None),
    ],
)
def test_a_wait_becomes_a_command_only_where_that_asks_the_same(where, selector):
    command = waiting.as_command(f"SELECT name FROM pods WHERE {where}", "kubectl")
    assert f"--field-selector={selector} " in command if selector else command is None


@pytest.mark.parametrize(
    ("appeared", "words"),
    [
        ("yyyynnnn", "on Kubernetes v1.34.3, the bug depended on grace_s."),
        ("yynnnnnn", "the bug depended on grace_s and mode."),
        ("yyyyyyyy", "appeared in 8 of 8 runs on Kubernetes v1.34.3, whatever grace_s and mode were."),
        ("ynynnnyn", "appeared in 3 of 8 runs on Kubernetes v1.34.3, with no clear tie to grace_s or mode."),
    ],
)
def test_the_answer_says_what_the_bug_depended_on(appeared, words):
    points = [("bug", grace_s, mode, "1.34.3", n) for grace_s in (5, 30) for mode in "ab" for n in (1, 2)]
    runs = pl.DataFrame(points, ["arm", "grace_s", "mode", "kubernetes", "repeat"], orient="row")
    assert answer(runs.with_columns(appeared=pl.Series([one == "y" for one in appeared])))[0].endswith(words)


SECRET = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db"}, "stringData": {"password": "hunter2"}}


def with_env(name, value):
    container = {"name": "app", "env": [{"name": name, "value": value}, {"name": "MODE", "value": "fast"}]}
    return Taken("apply", {"objects": [{"kind": "Pod", "metadata": {}, "spec": {"containers": [container]}}]})


def once_applied(manifest):
    annotations = {"kubectl.kubernetes.io/last-applied-configuration": json.dumps(manifest)}
    return manifest | {"metadata": {"name": "db", "annotations": annotations}}


def kubectl(line):
    return Taken("kubectl", {"words": line.split(), "stdin": None})


@pytest.mark.parametrize(
    ("step", "kept"),
    [
        (Taken("apply", {"objects": [SECRET]}), "password: changeme"),
        (Taken("apply", {"objects": [once_applied(SECRET)]}), "annotations: {}"),
        (with_env("DB_PASSWORD", "hunter2"), "{name: MODE, value: fast}"),
        (with_env("DB_URL", "postgres://app:hunter2@db"), "postgres://[masked]@db"),
        (kubectl("set env deployment/web DB_PASSWORD=hunter2"), "DB_PASSWORD=[masked]"),
        (kubectl("apply -f secret.yaml"), "password: changeme"),
        (kubectl("create secret generic db --from-literal=password=hunter2"), "--from-literal=password=changeme"),
        (kubectl("create secret docker-registry db --docker-password hunter2"), "--docker-password changeme"),
        (kubectl("create secret generic db --from-file=password=plain.txt"), "cat > plain.txt"),
        (kubectl('patch secret db -p {"stringData":{"password":"hunter2"}}'), "# Now change secret db."),
    ],
)
def test_the_script_holds_no_credential(tmp_path, step, kept):
    (tmp_path / "secret.yaml").write_text(yaml.safe_dump(SECRET))
    (tmp_path / "plain.txt").write_text("hunter2")
    written = script([step], "shop", tmp_path)
    assert kept in written
    assert "hunter2" not in written
