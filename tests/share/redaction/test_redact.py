import ast
import json
import os
import re
import stat
import zipfile
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import podlife_kit as pk
from podlife_kit.common.shipped import examples
from podlife_kit.core.judge import findings, templates
from podlife_kit.core.judge.why import old_revision
from podlife_kit.core.readers.observations import Gap, Skipped
from podlife_kit.share.redaction.redactor import Redactor
from tests.helpers import builders as b
from tests.helpers import corpus
from tests.helpers.sharing import PLANTED, figures_of, leaks, names_in, planted_cluster, text_of

SENTENCES = Path(__file__).with_name("kubernetes_messages.txt").read_text("utf-8").splitlines()


@pytest.fixture
def conclusions(monkeypatch):
    """What checking a capture concludes, with each remedy as its template, so that no name is in it."""

    def as_template(template, row):
        filled = templates.fill(template, row)
        return filled and f"{template} ({len(filled.split())} words)"

    def of(capture):
        result = pk.check(capture)
        return result.verdicts, sorted(repr((f.check, f.severity, f.cause, f.next_steps)) for f in result)

    monkeypatch.setattr(findings, "fill", as_template)
    monkeypatch.setattr(old_revision, "fill", as_template)
    return of


@pytest.mark.parametrize("case", [*corpus.CASES, *(f"example:{name}" for name in examples())])
def test_redaction_changes_no_verdict_cause_or_remedy(conclusions, case):
    capture = pk.load(case if case.startswith("example:") else corpus.inputs(case))
    assert conclusions(pk.redact(capture, key="k")) == conclusions(capture)


@pytest.mark.parametrize("example", examples())
def test_a_shipped_case_keeps_its_figures_and_loses_its_names(example):
    capture = pk.load(f"example:{example}")
    redacted = pk.redact(capture, key="k")
    before, after = pk.check(capture), pk.check(redacted)
    assert after.verdicts == before.verdicts
    assert figures_of(after) == figures_of(before)
    assert redacted.counts == capture.counts
    assert leaks(names_in(capture), text_of(redacted) + json.dumps(after.to_dict()["findings"])) == []


def test_names_that_hide_in_messages_and_minor_columns_are_gone(load):
    capture = load(*planted_cluster(), now=900)
    assert leaks(PLANTED, text_of(capture)) == sorted(PLANTED)
    redacted = pk.redact(capture, key="k")
    assert [word for word in PLANTED if word in text_of(redacted)] == []
    assert figures_of(pk.check(redacted)) == figures_of(pk.check(capture))
    assert {finding.check for finding in pk.check(redacted)} >= {"image-pull", "start-blocked", "stuck-terminating"}


@pytest.mark.parametrize("format_", ["table", "json", "markdown", "junit"])
def test_no_output_of_check_holds_a_name(podlife, tmp_path, format_):
    (tmp_path / "zebrafolder").mkdir()
    (tmp_path / "zebrafolder" / "zebrafile.json").write_text(json.dumps(b.listing(*planted_cluster())))
    (tmp_path / "zebrafolder" / "zebrabroken.json").write_text('{"items": [{"zebrakey')
    done = podlife("check", "zebrafolder", "--redact", "--all", "--format", format_, "-n", "zebraspace")
    assert done.returncode == 1
    assert "zebra" not in (done.stdout + done.stderr).lower()


def test_a_saved_redacted_capture_holds_no_name(podlife, tmp_path):
    (tmp_path / "zebrafile.json").write_text(json.dumps(b.listing(*planted_cluster())))
    assert podlife("save", "zebrafile.json", "--out", "out.podlife", "--redact").returncode == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.podlife", "zebrafile.json"]
    with zipfile.ZipFile(tmp_path / "out.podlife") as archive:
        manifest = archive.read("podlife-manifest.json").decode()
    saved = pk.load(tmp_path / "out.podlife")
    assert "zebra" not in (manifest + text_of(saved)).lower()
    assert "redacted" in saved.origin


@pytest.mark.parametrize("name", ["failed", "app", "pods", "container", "quota", "probe", "timeout", "to", "node"])
def test_a_workload_named_like_a_word_of_the_messages(load, name):
    pods = [f"{name}-5cd86b96f5-{suffix}" for suffix in ("x2b4z", "k8m2p", "q7w9v")]
    refusal = (
        f'Error creating: pods "{name}-1" is forbidden: exceeded quota: {name}, '
        "requested: pods=1, used: pods=2, limited: pods=2"
    )
    where = {"namespace": name}
    capture = load(
        *(event for index, pod in enumerate(pods) for event in b.short_life(pod, 100 * index, 10, **where)),
        b.event(pods[0], "Killing", 5, f"Container {name} failed liveness probe, will be restarted", **where),
        b.event(
            f"StatefulSet/{name}",
            "SuccessfulCreate",
            0,
            f"create Pod {name}-0 in StatefulSet {name} successful",
            **where,
        ),
        b.event(f"StatefulSet/{name}", "FailedCreate", 10, refusal, **where),
        b.workload(f"StatefulSet/{name}", replicas=2, status={"replicas": 1}, **where),
        b.quota(1, 2, written=20, name=name, **where),
        b.pod(name, node=name, **where),
        now=400,
    )
    redactor = Redactor("k")
    redacted, alias = redactor.capture(capture), redactor.name(name)
    assert figures_of(pk.check(redacted)) == figures_of(pk.check(capture))
    assert pk.check(redacted).verdicts["churn"] == pk.check(redacted).verdicts["quota-stall"] == "found"
    assert {
        f"Container {alias} failed liveness probe, will be restarted",
        f"create Pod {alias}-0 in StatefulSet {alias} successful",
        f'Error creating: pods "{alias}-1" is forbidden: exceeded quota: {alias}, '
        "requested: pods=1, used: pods=2, limited: pods=2",
    } <= set(redacted.events["message"])


def test_owners_and_roles_are_inferred_from_pseudonyms_as_from_names(load):
    long_stem = "a-very-long-name-that-kubernetes-has-to-cut-short-somewhere"[:58]
    names = [
        *(
            "web-5cd86b96f5-x2b4z",
            "web-5cd86b96f5-k8m2p",
            "web-1234567890-ab1de",
            "tick-29969922-x2b4z",
            "db-0",
            "db-1",
        ),
        *("ruby-1-build", "ruby-2-deploy", "ruby-2-hook-pre", "ruby-2-sb61z", "installer-3-ip-10-0-1-2", "agent-x2b4z"),
        *("fn-00005-deployment-8c6b59d7f-f9x2b", "ip-10-0-1-2-debug", f"{long_stem}x2b4z", f"{long_stem}k8m2p", "solo"),
    ]
    events = [b.event(name, "Started", index, uid=None) for index, name in enumerate(names)]
    events += [b.event("etcd-ip-10-0-1-2", "Scheduled", 99, "Successfully assigned x to ip-10-0-1-2", uid="ab" * 16)]
    capture = load(*events)

    def shapes(lives):
        family = pl.col("first_seen").min().over("subject")
        return lives.sort("first_seen").select("workload_kind", "owner_kind", "role", family).rows()

    redacted = pk.redact(capture, key="k")
    assert shapes(redacted.lives) == shapes(capture.lives)
    assert not set(redacted.lives["name"]) & set(names)
    assert redacted.lives.filter(role="static")["workload"].item().count("-") == 0


def test_every_reason_that_a_check_looks_for_survives():
    """If this fails, add the word to redaction/vocabulary.txt."""
    package = Path(pk.__file__).parent
    modules = [
        ast.parse(path.read_text("utf-8"))
        for part in ("capture/lives", "checks")
        for path in (package / "core" / part).rglob("*.py")
    ]
    texts = {node.value for module in modules for node in ast.walk(module) if isinstance(node, ast.Constant)}
    alternatives = {part for text in texts if isinstance(text, str) for part in re.split(r"[|()]|\?:", text)}
    reasons = sorted(word for word in alternatives if re.fullmatch(r"(?:[A-Z]+[a-z]+){2,}", word))
    assert "FailedCreatePodSandBox" in reasons
    assert Redactor().text(" ".join(reasons)).split() == reasons


@pytest.mark.parametrize(
    "message",
    [
        "0/6 nodes are available: 3 node(s) didn't match pod affinity/anti-affinity, 1 Insufficient nvidia.com/gpu.",
        "0/1 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/unreachable: }.",
        "pod has unbound immediate PersistentVolumeClaims",
        "The node was low on resource: ephemeral-storage. Threshold quantity: 1Gi, available: 52428800.",
        "requested: requests.cpu=500m,limits.memory=1536Mi, used: count/pods=2, limited: pods=2",
        "toomanyrequests: x509: certificate signed by unknown authority; i/o timeout; net/http: TLS handshake timeout",
        "Stop retrying: couldn't create deployer pod, limited to 3 pods",
        "in 2.961s (1m10s including waiting) at 2024-10-24T14:00:00Z on 127.0.0.1",
        "OutOfcpu Init:0/1 Init:CrashLoopBackOff MountVolume.SetUp OOMKilled",
        "failed to fetch anonymous token: unauthorized",
    ],
)
def test_kubernetes_wording_stays(message):
    assert Redactor().text(message) == message


@pytest.mark.parametrize("sentence", [line for line in SENTENCES if not line.startswith("#")])
def test_only_the_names_change_in_kubernetes_own_sentences(sentence):
    redactor = Redactor("k")
    assert redactor.text(sentence.replace("NAME", "zebra")) == sentence.replace("NAME", redactor.name("zebra"))


@pytest.mark.parametrize(
    "hiding",
    [
        {"message": "arn:aws:iam::481516234299:role/x is not authorized"},
        {"message": "no route to acct481516234299"},
        {"message": "accountId=481516234299"},
        {"message": "pin: 481516234299"},
        {"spec": {"containers": [{"name": "app", "image": "481516234299.registry.example/app"}]}},
        {"namespace": "team-481516234299"},
    ],
)
def test_a_number_that_is_hidden_anywhere_is_hidden_everywhere(load, hiding):
    bare = "denied for 481516234299 (481516234299/5), available: 52428800"
    showing = [b.pod("a", message=bare), b.event("a", "Failed", 0, bare)]
    together = pk.redact(load(*showing, b.pod("b", **hiding)))
    apart, _ = Redactor().captures([load(*showing), load(b.pod("b", **hiding))])
    for redacted in (together, apart):
        assert "481516234299" not in text_of(redacted)
        assert re.fullmatch(r"denied for (\d{12}) \(\1/5\), available: 52428800", redacted.events["message"].item())


@pytest.mark.parametrize(
    ("message", "pattern"),
    [
        ("dial tcp 10.20.30.40:6443: connect", r"dial tcp 2[45]\d(\.\d+){3}:6443: connect"),
        ("dial tcp [fd00:10:244::1f]:53", r"dial tcp \[2001:db8::[0-9a-f:]{14}\]:53"),
        ("addr:2600:1f18:4321:1234::5 x", r"\w+:2001:db8::[0-9a-f:]{14} x"),
        ("IP:2600:1234:4321:1234:1:2:3:4", r"IP:2001:db8::[0-9a-f:]{14}"),
        ("ec2-3-91-20-7.compute.example", r"\w+-2[45]\d(-\d+){3}\.\w+\.\w+"),
        ("node_10_0_3_4", r"\w+_2[45]\d(_\d+){3}"),
        ('User "Mark Green" cannot', r'User "(?!Mark)\w+ (?!Green)\w+" cannot'),
        ("Deletion requested by Will Mark", r"Deletion requested by (?!Will)\w+ (?!Mark)\w+"),
        ("token: 12345678 ?sig=998&x", r"token: \[masked\] \?\w+=\[masked\]&x"),
        ("password is 99887766", r"password is \[masked\]"),
        ("account 4815-1623-4299 is closed", r"account \[masked\] is closed"),
        ("anonymous token: 401 Unauthorized", "anonymous token: 401 Unauthorized"),
        ("address 0a:58:0a:80:00:17", r"address 02(:[0-9a-f]{2}){5}"),
        ("password=12345 and token=failed", r"password=\[masked\] and token=\[masked\]"),
        ('{"api_key": "1234"}', r'\{"\w+": "\[masked\]"\}'),
        ("Authorization: Bearer 1234.5678.90", r"Authorization: Bearer \[masked\]"),
        ("token eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln", r"token \[masked\]"),
        ("key AKIA1234EXAMPLE56789", r"key \[masked\]"),
        ("https://admin:1234@host/", r"https://\[masked\]@host/"),
        ("-----BEGIN RSA KEY-----\n123 456\n-----END RSA KEY----- failed", r"\[masked\] failed"),
        ('secret "default" not found', r'secret "(?!default)[a-z]{7}" not found'),
        ("Führung 支付 failed", r"[A-Za-z]{7} [a-z]{7} failed"),
    ],
)
def test_addresses_and_secrets(message, pattern):
    assert re.fullmatch(pattern, Redactor("k").text(message))


@given(st.lists(st.from_regex(r"[a-z0-9]{1,11}(-[a-z0-9]{1,11}){0,2}", fullmatch=True), unique=True, max_size=60))
def test_different_names_get_different_pseudonyms_and_prefixes_hold(names):
    redactor = Redactor("k")
    assert len({redactor.name(name) for name in names}) == len(names)
    assert all(redactor.name(f"{name}-build") == f"{redactor.name(name)}-build" for name in names)


@given(st.text())
def test_any_text_can_be_redacted(text):
    assert "zebra" not in Redactor("k").text(f"{text}zebra{text}")


def test_the_key_decides_the_pseudonyms():
    capture = pk.load("example:churn")
    names = [pk.redact(capture, key=key).lives["subject"][0] for key in ("a", "a", "b", None, None)]
    assert names[0] == names[1]
    assert len(set(names)) == 4


def test_a_plugins_verdict_survives(tmp_path):
    def check_by_name(capture):
        pods = capture.lives.filter(pl.col("name").str.starts_with("community"))
        found = [
            pk.Finding(severity="error", namespace=namespace, subject=subject, summary=f"{subject} is ours.")
            for namespace, subject in pods.select("namespace", "subject").unique().rows()
        ]
        return pk.Outcome(found)

    saved = pk.save(pk.redact(pk.load("example:churn"), plugins=[check_by_name]), tmp_path / "a.podlife")
    result = pk.check(pk.load(saved), "by-name", plugins=[check_by_name])
    assert result.verdicts == {"by-name": "found"}
    assert "community" not in str(result.to_dict())


def test_the_words_that_a_plugin_looks_for_stay(load):
    def check_wobble(capture):
        return pk.Outcome(unknown=None if capture.events["message"].str.contains("wobbled").any() else "none")

    capture = load(b.event("web", "Odd", 0, "zebra wobbled"))
    assert pk.redact(capture, plugins=[check_wobble]).events["message"].str.split(" ")[0][1] == "wobbled"
    assert "wobbled" not in pk.redact(capture).events["message"][0]


def test_a_column_or_note_that_redaction_does_not_know_cannot_leak():
    capture = pk.load("example:churn")
    pods = capture.pod_revisions.with_columns(
        added=pl.lit("zebra"), listed=pl.lit(["zebra"]), nested=pl.struct(inner=pl.lit("zebra"))
    )
    capture = replace(
        capture.with_tables(pod_revisions=pods),
        skipped=[Skipped("/home/zebra/a.json", "zebra is damaged", 3)],
        gaps=[Gap("Pod", b.moment(0), b.moment(1), "no answer from zebra.example.com")],
        origin={"zebra": "zebra"},
    )
    redacted = pk.redact(capture)
    assert "zebra" not in text_of(redacted)
    assert (redacted.gaps[0].kind, redacted.skipped[0].line) == ("Pod", 3)


def test_the_mapping_is_private_and_keeps_earlier_entries(tmp_path):
    path = tmp_path / "map.json"
    first, second = (pk.redact(pk.load(f"example:{name}"), mapping=path) for name in ("churn", "stale-status"))
    originals = json.loads(path.read_text())["podlife_pseudonyms"]
    assert [originals[one.lives["namespace"][0]] for one in (first, second)] == ["marketplace", "checkout"]
    if os.name == "posix":
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("content", [b"my notes", b'{"kind": "List"}', b"\xff\xfe"])
def test_the_mapping_leaves_an_unrelated_file_alone(tmp_path, content):
    path = tmp_path / "notes"
    path.write_bytes(content)
    with pytest.raises(pk.PodlifeError, match="notes: exists and is not a mapping"):
        pk.redact(pk.load("example:churn"), mapping=path)
    assert path.read_bytes() == content


def test_a_source_is_not_a_capture():
    with pytest.raises(pk.PodlifeError, match="takes a Capture"):
        pk.redact("example:churn")


def test_a_selector_that_is_one_letter_off_is_still_found(tmp_path):
    (tmp_path / "paste.txt").write_text(
        "$ kubectl -n media get pods --show-labels\n"
        "NAME                       READY   STATUS    RESTARTS   AGE   LABELS\n"
        "gallery-6c7d94b5f8-k2v9x   1/1     Running   0          14m   app=gallery\n"
        "$ kubectl -n media get svc -o wide\n"
        "NAME     TYPE        CLUSTER-IP   EXTERNAL-IP   PORT(S)   AGE   SELECTOR\n"
        "photos   ClusterIP   10.96.41.7   <none>        80/TCP    14m   app=galery\n"
    )
    (finding,) = pk.check(pk.redact(pk.load(tmp_path / "paste.txt")), "no-endpoints")
    assert (finding.severity, finding.cause) == ("error", "selector")
    assert not re.search("galler|galery|photos|media", repr(finding))
