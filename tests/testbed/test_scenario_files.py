"""Reading a scenario file, and judging a recording by it. No cluster is started."""

import gzip
import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.shipped import example_path
from podlife_kit.core.live.journal import timestamp
from podlife_kit.testbed.experiments.scenarios import find_scenario, shipped_files, write_template
from podlife_kit.testbed.experiments.verdict import RunData

HEAD = "bug: crash-loop\nparameters: {n: 3, word: a b, flag: true}\nsteps:\n"
POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "my.yaml").write_bytes(text.encode(encoding))
        return find_scenario(tmp_path / "my.yaml")

    return read


def calls(scenario):
    return [(step.call[0], *step.call[1]) for step in scenario.script()[0]]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("  - sleep: 1\n  - slep: 1", 5, "unknown key of a step 'slep'"),
        ("  - sleep: soon", 4, "number of seconds, not 'soon'"),
        ("  - sleep: -1", 4, "number of seconds"),
        ("  - sleep: 1\n    sleep: 2", 5, "sleep is given twice"),
        ("  - sleep: 1\n    kubectl: get pods", 4, "begin each with a dash"),
        ("  - sleep: ${m}", 4, "unknown parameter 'm'"),
        ("  - apply: {a: ${n}}", 4, "put ${name} in quotes"),
        ("  - apply: {kind: Pod}", 4, "has no apiVersion"),
        ("  - apply: gone.yaml", 4, "gone.yaml: cannot be read"),
        ("  - kubelet: stop node-1", 4, "`kill NODE` or `restart NODE`"),
        ("  - kubelet: kill node-2", 4, "unknown node 'node-2'"),
        ("  - runtime: kill node-1", 4, "runtime takes `restart NODE`"),
        ("  - node: heal node-3", 4, "unknown node 'node-3'"),
        ("  - sleep: 1\nfeature_gates: [A]", 5, "feature_gates must be lines of `key: value`"),
        ("  - sleep: 1\nfeature_gates:\n  A: ${n}", 6, "A must be true or false, not 3"),
        ("  - sleep: 1\nfeature_gates:\n  A=true,B: true", 6, "not the name of a feature gate"),
        ("  - sleep: 1\nfeature_gates:\n  KubeletInUserNamespace: false", 6, "is refused"),
        ("  - sleep: 1\nkubelet_config:\n  cgroupsPerQOS: true", 6, "manage the host"),
        ("  - sleep: 1\nkubelet_config:\n  staticpodpath: pods", 6, "outside the testbed"),
        ("  - sleep: 1\nkubelet_config:\n  featureGates: {}", 6, "belongs in feature_gates"),
        ("  - traffic: {service: a, per_s: 0}", 4, "per_s must be over 0"),
        ("  - until: SELECT colour FROM pods", 4, "colour"),
        ("  - kubectl: get 'pods", 4, "no closing quotation"),
        ("  - kubectl: get pods | wc", 4, "no shell"),
        ("  - kubectl: get pods --context=other", 4, "cannot take --context"),
        ("  - kubectl: get pods --kubeconfig other", 4, "cannot take --kubeconfig"),
        ("  - kubectl: get pods -As other.invalid", 4, "cannot take -s"),
        ("  - kubectl: get pods -n shop", 4, "leave out -n"),
        ("  - kubectl: apply -f https://other.invalid/a.yaml", 4, "only the run's cluster"),
        ("  - kubectl: config use-context other", 4, "unknown command for a step 'config'"),
        ("  - sleep: 1\ncontrol:\n  m: 1", 6, "unknown key of control 'm'"),
        ("  - sleep: 1\nnodes: 0", 5, "from 1 to 9"),
        ("  - sleep: 1\nfigure: {}", 5, "unknown key of a scenario 'figure'"),
        ("  - sleep: 1\nfigures:\n  f: SELECT name FROM pods", 6, "one number"),
        ("  - sleep: 1\nfigures:\n  f: SELECT COUNT(*) FROM podz", 6, "podz"),
        ("  - sleep: 1\nfigures:\n  error: SELECT 1", 6, "the name error is taken"),
    ],
)
def test_a_mistake_is_refused_with_its_line(read, text, line, words):
    with pytest.raises(PodlifeError) as refusal:
        read(HEAD + text)
    assert f"my.yaml, line {line}: " in str(refusal.value)
    assert words in str(refusal.value)


def test_a_parameter_is_checked_where_it_is_used(read):
    with pytest.raises(PodlifeError, match=r"line 4: .* cannot take --context"):
        read(HEAD + "  - kubectl: get pods ${word}").with_parameters({"word": "--context=other"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_only_parameters_are_substituted(read, encoding):
    steps = """\
  - sleep: ${n}
  - kubectl: exec a -- sh -c 'echo $n $(id) $$ $${n} ${n} ${flag} | wc -s'
  - kubectl: [label, "${word}", 010]
  - {kubectl: version, when: "${flag}"}
control: {flag: false}
kubernetes: 1.30
"""
    scenario = read((HEAD + steps).replace("\n", "\r\n"), encoding).with_parameters({"n": "7"})
    assert calls(scenario) == [
        ("sleep", 7),
        ("kubectl", "exec", "a", "--", "sh", "-c", "echo $n $(id) $$ ${n} 7 true | wc -s"),
        ("kubectl", "label", "a b", "010"),
        ("kubectl", "version"),
    ]
    assert (len(calls(scenario.in_arm("control"))), scenario.kubernetes) == (3, "1.30")


def test_a_manifest_beside_the_scenario(read, tmp_path):
    manifest = tmp_path / "pods.yaml"
    manifest.write_text(
        f"---\n{POD}spec: &s\n  n: ${{n}}\n  i: ${{image}}\nmore: {{<<: *s, i: 2026-01-01}}\n---\n{POD}---\n"
    )
    [(_, first, second)] = calls(read(HEAD + "  - apply: pods.yaml"))
    assert first["spec"] == {"n": 3, "i": "localhost/busybox:testbed"}
    assert (first["more"], second["kind"]) == ({"n": 3, "i": "2026-01-01"}, "Pod")
    manifest.write_text(POD + "spec: ${HOME}")
    with pytest.raises(PodlifeError, match=r"pods\.yaml, line 4: unknown parameter 'HOME'.*\$\$\{HOME\}"):
        read(HEAD + "  - apply: pods.yaml")


def test_the_template_and_the_shipped_files_are_sound(tmp_path):
    files = [write_template("mine", tmp_path), *shipped_files().values()]
    assert {find_scenario(file).arms for file in files} == {("bug", "control")}
    with pytest.raises(PodlifeError, match="exists already"):
        write_template("mine.yaml", tmp_path)


def test_the_manuals_python_scenario_loads(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "reproducing.md").read_text()
    [code] = [block.split("```")[0] for block in manual.split("```python") if "(Scenario)" in block.split("```")[0]]
    (tmp_path / "mine.py").write_text(code)
    assert find_scenario(tmp_path / "mine.py").with_parameters({"rounds": "2"}).parameters == {"rounds": 2}


def test_a_recording_is_judged_by_a_query_or_by_a_check(tmp_path):
    evidence = RunData.read(example_path("stale-status-bug"), tmp_path)
    figures = {"pods": "SELECT COUNT(*) FROM lives", "none": "SELECT restarts FROM lives WHERE name = 'x'"}
    by_query = evidence.judge("SELECT name FROM pods WHERE phase = 'Failed'", figures)
    assert (by_query.appeared, by_query.figures) == (True, {"pods": 1, "none": None})
    assert evidence.judge("SELECT name FROM pods WHERE ready", {}).appeared is False
    by_check = evidence.judge("stale-status", {"deadline_s": "SELECT INTERVAL '1 minute'"})
    assert (by_check.appeared, by_check.figures["containers"], by_check.figures["deadline_s"]) == (True, 1, 60)
    with pytest.raises(PodlifeError, match=r"many: .* one number, and this gives \d+ rows"):
        evidence.judge("stale-status", {"many": "SELECT revision FROM pod_revisions"})


def test_a_bug_may_be_one_cause_of_a_check(tmp_path):
    evidence = RunData.read(example_path("stale-status-bug"), tmp_path)
    assert evidence.judge("stale-status/kubelet", {}).appeared is True
    assert evidence.judge("stale-status/garbage-collector", {}).appeared is False
    (tmp_path / "typo.yaml").write_text("steps: [{sleep: 1}]\nbug: stale-status/kublet\n")
    with pytest.raises(PodlifeError, match=r"line 2: unknown cause of stale-status 'kublet'"):
        find_scenario(tmp_path / "typo.yaml")


@pytest.mark.parametrize(("gap_s", "appeared"), [(5, False), (30, None)])
def test_no_row_proves_nothing_across_a_long_gap(tmp_path, gap_s, appeared):
    text = gzip.decompress(example_path("stale-status-bug").read_bytes()).decode()
    end = json.loads(text.splitlines()[-1])["seen"]
    since = timestamp(datetime.fromisoformat(end) - timedelta(seconds=gap_s))
    gap = {"type": "GAP", "seen": end, "kind": "Pod", "since": since, "reason": "The watch was cut off."}
    (tmp_path / "recording.jsonl").write_text(f"{text}{json.dumps(gap)}\n")
    verdict = RunData.read(tmp_path / "recording.jsonl", tmp_path).judge("SELECT name FROM pods WHERE ready", {})
    assert (verdict.appeared, "cut off" in str(verdict.note)) == (appeared, appeared is None)
