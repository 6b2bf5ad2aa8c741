"""Each rule is evaluated by a real Prometheus: on real metrics where the fault was staged, else on emulated ones."""

import subprocess
from collections import defaultdict
from itertools import groupby

import urllib3
import yaml

import podlife_kit as pk
from podlife_kit.core.checks.catalog import CHECKS
from podlife_kit.core.judge.alerts import rule_of
from tests.helpers.metrics import written
from tests.helpers.metrics.exporter import scraped
from tests.helpers.metrics.prometheus import as_runs, serving, write
from tests.helpers.metrics.series import HISTORY, SAVED, SPAN, STEP_S

ALERTS = {name: check.alert for name, check in CHECKS.items() if isinstance(check.alert, pk.Alert)}
STAGED = {
    "churn": {"orchard"},
    "stuck-terminating": {"vault"},
    "node-lost": {"node-2"},
    "crash-loop": {"mill", "well"},
    "image-pull": {"forge"},
    "not-ready": {"dock"},
    "job-failed": {"kiln"},
}
EMULATED = {
    "stale-status": {"example"},
    "unschedulable": {"noisy", "nutmeg", "oak", "quince"},
    "start-blocked": {"noisy"},
    "eviction": {"pressed"},
    "init-stuck": {"cedar"},
    "rollout-stalled": {"elm"},
    "create-denied": {"ginkgo"},
}


def firing(url, check, start, end, **settings):
    """The namespaces or nodes for which the rule's expression held for as long as the rule asks."""
    rule = rule_of(check, ALERTS[check], CHECKS[check].defaults | settings)
    fields = {"query": rule["expr"], "start": start, "end": end, "step": STEP_S}
    answer = urllib3.request("GET", f"{url}/api/v1/query_range", fields=fields).json()
    assert answer["status"] == "success", answer
    return {
        series["metric"].get("namespace") or series["metric"]["node"]
        for series in answer["data"]["result"]
        for _, run in groupby(enumerate(series["values"]), lambda sample: sample[1][0] - STEP_S * sample[0])
        if (len(list(run)) - 1) * STEP_S >= int(rule.get("for", "0s")[:-1])
    }


def test_each_rule_fires_for_its_staged_fault_and_nothing_else(server):
    fired = {check: firing(server, check, *SPAN.values()) for check in ALERTS}
    assert {check: places for check, places in fired.items() if places} == STAGED
    assert firing(server, "stuck-terminating", *SPAN.values(), overdue_s=400) == set()


def test_the_other_rules_fire_on_emulated_metrics(history_copy, tmp_path):
    assert STAGED.keys() | EMULATED.keys() == ALERTS.keys()
    clusters = [scraped(pk.load(HISTORY.parent / name / "watch")) for name in ("failures", "incidents")]
    stale = scraped(pk.load(HISTORY.parents[2] / "data/recordings/stale-status-bug.jsonl.gz"))
    clusters.append([one | {"metric": one["metric"] | {"namespace": "example"}} for one in stale])
    evicted = {"__name__": "kube_pod_status_reason", "reason": "Evicted", "pod": "a"}
    start = clusters[0][0]["values"][0][0]
    clusters[0] += [
        {"metric": evicted | {"namespace": "pressed"}, "values": [[start, "0"], [start + STEP_S, "1"]]},
        {
            "metric": evicted | {"namespace": "long-ago"},
            "values": [[at, "1"] for at in range(start - 3600, start + 900, 15)],
        },
    ]
    fired = defaultdict(set)
    with serving(tmp_path) as url:
        for series in sorted(clusters, key=lambda series: series[0]["values"][0][0]):
            write(url, [(one["metric"], as_runs(one["values"], STEP_S)) for one in series])
            first = series[0]["values"][0][0]
            for check in EMULATED:
                fired[check] |= firing(url, check, first, first + 600, silent_s=120)
    assert fired == EMULATED


def test_init_containers_and_tasks_on_openshift_fire_the_right_rule_or_none(history_copy, tmp_path):
    def initializing(namespace, *init):
        containers = [("init_container", *one) for one in init] + [("container", *waits)]
        return written.unready_pod(namespace, "Pending", *containers)

    waits = ("waiting", "PodInitializing")
    every = [
        *initializing("mount", waits, waits),
        *initializing("init-runs", ("running", None), waits),
        *initializing("init-image", ("waiting", "ImagePullBackOff"), waits),
        *initializing("init-config", ("waiting", "CreateContainerConfigError")),
        *written.pod_between_steps("tekton", "TaskRun"),
        *written.pod_behind_a_gate("gate"),
        *written.short_lives("workflow", "Succeeded"),
        *written.short_lives("replaced", "Running"),
    ]
    for one in initializing("init-crashes", ("waiting", "CrashLoopBackOff")):
        is_count = one["metric"]["__name__"] == "kube_pod_init_container_status_restarts_total"
        every.append(one | {"values": [[at, "5" if is_count else value] for at, value in one["values"]]})
    with serving(tmp_path) as url:
        write(url, [(one["metric"], as_runs(one["values"], STEP_S)) for one in every])
        fired = {check: firing(url, check, written.START, written.START + 1170) for check in ALERTS}
    assert {check: places for check, places in fired.items() if places} == {
        "start-blocked": {"mount", "init-config"},
        "init-stuck": {"init-runs"},
        "image-pull": {"init-image"},
        "crash-loop": {"init-crashes"},
        "not-ready": {"gate"},
        "churn": {"replaced"},
    }


def test_the_command_prints_a_rule_file_with_the_given_thresholds(podlife, history_copy, tmp_path):
    printed = podlife("alerts", "--set", "stuck-terminating.overdue_s=600", "--set", "image-pull.min_s=0.5").stdout
    (tmp_path / "rules.yml").write_text(printed)
    subprocess.run(["promtool", "check", "rules", tmp_path / "rules.yml"], check=True, capture_output=True)
    rules = {rule["alert"]: rule for rule in yaml.safe_load(printed)["groups"][0]["rules"]}
    assert rules["PodlifeStuckTerminating"]["expr"].endswith(">= 600")
    assert rules["PodlifeImagePull"]["for"] == "1s"
    assert len(rules) + printed.count("# No rule for ") == len(CHECKS)
    assert "declares none" not in printed
    assert "__name__" not in printed  # Google's service takes no pattern for a metric's name


def test_a_plugin_declares_its_rule_for_the_operator(podlife, tmp_path):
    (tmp_path / "own.py").write_text(
        "import podlife_kit as pk\n"
        "OWN = pk.Check(name='own', rows=lambda capture, most=2: 0, summary='', alert=pk.Alert('up > $most', 'Up.'))\n"
        "def check_plain(capture): ...\n"
    )
    done = podlife("alerts", "--plugin", "own.py", "--check", "own", "--check", "plain", "--format", "operator")
    resource = yaml.safe_load(done.stdout)
    assert resource["kind"] == "PrometheusRule"
    assert [rule["expr"] for rule in resource["spec"]["groups"][0]["rules"]] == ["up > 2"]
    assert done.stdout.startswith("# No rule for plain: it declares none.")


def test_a_finding_shows_its_rule():
    result = pk.check(pk.load(SAVED), settings={"stuck-terminating.overdue_s": 90})
    [stuck] = [one for one in result.to_dict()["findings"] if one["check"] == "stuck-terminating"]
    assert stuck["alert"]["expr"].endswith("(kube_pod_deletion_timestamp) >= 90")
    assert "(kube_pod_deletion_timestamp) &gt;= 90" in result._repr_html_()
    incidents = pk.check(pk.load(HISTORY.parent / "incidents" / "watch"), "not-ready")
    assert {one.cause: bool(one.alert) for one in incidents} == {"probe": True, "flapping": False}


def test_what_a_rule_misses_are_causes_of_its_check():
    assert all(set(alert.misses) <= {one.code for one in CHECKS[name].causes} for name, alert in ALERTS.items())
