import json

import pytest

from tests.helpers.builders import listing, pod

PLUGIN = """
import podlife_kit as pk

def check_many_pods(capture, most=100):
    finding = pk.Finding(severity="warning", namespace=None, subject="cluster", summary="Too many.")
    return pk.Outcome([finding] if capture.lives.height > most else [])
"""


def test_json_has_the_promised_shape(podlife):
    done = podlife("check", "example:churn", "--format", "json")
    printed = json.loads(done.stdout)
    assert (done.returncode, done.stderr, printed["schema"]) == (1, "", 1)
    assert printed["capture"].items() >= {"pod_objects": 1, "pods": 6, "events": 20, "nodes": 0, "skipped": []}.items()
    assert printed["checks"]["node-lost"]["collect"].startswith("kubectl get no -A ")
    (finding,) = printed["findings"]
    assert (finding["start"], finding["end"], len(finding["pods"])) == (
        "2023-01-10T03:07:22Z",
        "2023-01-10T03:52:38Z",
        5,
    )
    assert finding["evidence"][0]["source"] == "example:churn"


@pytest.mark.parametrize("options", [("--fail-on", "error"), ("--set", "churn.min_pods=6"), ("--check", "eviction")])
def test_options_decide_the_exit_status(podlife, options):
    assert podlife("check", "example:churn", *options).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("absent.json",), "absent.json: no such file or folder"),
        (("-",), "standard input: is empty"),
        (("example:x",), "Valid ones: churn"),
        (("example:churn", "--check", "x"), "Valid ones: churn, crash-loop"),
        (("example:churn", "--set", "churn.x=1"), "Valid ones: churn.max_lifetime_s"),
        (("example:churn", "--set", "churn.min_pods=few"), "not a number"),
        (("example:churn", "-n", "x"), "Valid ones: marketplace"),
    ],
)
def test_a_wrong_call_exits_2_with_one_line(podlife, arguments, message):
    done = podlife("check", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_cluster_text_cannot_steer_the_terminal(podlife):
    dump = json.dumps(listing(pod("web\x1b[2J[red]", deleted=0)))
    done = podlife("check", "-", "--now", "2025-03-02", "--all", stdin=dump)
    assert "Pod/web\\x1b[2J[red]" in done.stdout
    assert "\x1b" not in done.stdout


def test_explain(podlife):
    done = podlife("explain", "accounts-db-0", "example:stuck-terminating")
    assert "14:21:15 UTC             pod        Deletion requested" in done.stdout


def test_a_plugin_adds_a_check_with_parameters(podlife, tmp_path):
    (tmp_path / "mine.py").write_text(PLUGIN)
    done = podlife("check", "example:churn", "--plugin", "mine.py", "--check", "many-pods", "--set", "many-pods.most=5")
    assert done.returncode == 1
    assert "warning  many-pods  cluster" in done.stdout


def test_a_broken_plugin_is_named(podlife, tmp_path):
    (tmp_path / "mine.py").write_text("def check_x(capture):\n    return 1 / 0\n")
    done = podlife("check", "example:churn", "--plugin", "mine.py")
    assert (done.returncode, done.stderr) == (
        2,
        "podlife: check x failed: ZeroDivisionError: division by zero\n  line 2 of mine.py: return 1 / 0\n",
    )


def test_a_plugin_takes_the_place_of_a_built_in_check_of_its_name(podlife, tmp_path):
    (tmp_path / "mine.py").write_text(PLUGIN.replace("check_many_pods", "check_churn"))
    done = podlife("check", "example:churn", "--plugin", "mine.py", "--set", "churn.most=2", "--format", "json")
    assert [(one["check"], one["summary"]) for one in json.loads(done.stdout)["findings"]][:1] == [
        ("churn", "Too many.")
    ]
