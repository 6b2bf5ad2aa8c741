"""Credentials and termination messages stay out, with no option given."""

import json
from dataclasses import replace

import polars as pl
import pytest

import podlife_kit as pk
from podlife_kit.core.kube.messages import as_kept
from podlife_kit.core.live.trimming import keep_needed
from podlife_kit.core.readers.observations import Gap, Skipped
from tests.helpers import builders as b
from tests.helpers.sharing import text_of, write

LEAK = "cannot reach postgres://app:hunter2@db"
# What goes is between « and ».
WITH_CREDENTIALS = [
    "curl -u 'admin:«hunter2»' db && curl --user 1001:«hunter2» db && docker run --user 1000:1000 web",
    "SECRET_KEY_BASE=«8f3a» API_TOKEN_V2=«8f3a» REDISCLI_AUTH=«hunter2» TOKEN_FILE=/run/token",
    "map[password:«hunter2» user:app] <password>«hunter2»</password>",
    "Authorization: «8f3a8f3a8f3a8f3a», Cookie: «session=8f3a; theme=dark»",
    "mongosh -u root -p «hunter2» && redis-cli --pass «hunter2» && curl -uadmin:«hunter2» db",
    "POST https://hooks.slack.com/services/«T01/B01/8f3a» failed",
    'parse "postgres://«app:hun/ter2»@db:5432/shop": invalid port',
    "invalid config: {User:app Password:«hunter2» DB:shop}",
    "Env:[]EnvVar{EnvVar{Name:DB_PASSWORD,Value:«hunter2»,ValueFrom:nil,},}",
    "Readiness probe failed: DB_PASSWORD=«hunter2» was refused",
    'Get "https://«app:p@ss:word»@db/x?token=«8f3a»&v=1&sig=«a%2Fb»": EOF',
    "redis://«:hunter2»@cache:6379 and https://«0123456789abcdef0123456789»@git.example/x",
    "dial app:«hunter2»@tcp(db:3306)/shop",
    "Authorization: Bearer «abc» and authorization:[Basic «YTpi»] and bearer «8f3a9c1d77»",
    "token «eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln». Next",
    "as «sha256~Zm9vYmFy», «AKIA1234EXAMPLE56789» or «ghp_Ab1Cd2Ef3Gh4Ij5Kl6Mn7Op8»",
    "«-----BEGIN RSA PRIVATE KEY-----\nMIIE\n-----END RSA PRIVATE KEY-----» is bad",
    "cut short: «-----BEGIN PRIVATE KEY-----\nMIIE»",
    '{"user":"app","password":"«two words \\" more»","auth": "«YTpi»","apiKey": «123456»}',
    'body: "{\\"client_secret\\":\\"«two words»\\"}"',
    "{'password': '«two words»'} password='«two words»' secret=\"«a b»\"",
    "Exec lifecycle hook ([sh -c mysqladmin -u root -p«hunter2» ping; login --password «hunter2» --db-token «abc» ])",
    "curl -s -u app:«hunter2» x; redis-cli -h cache -a «hunter2» ping",
    "password: «swordfish» was refused",
    "X-Api-Key: «8f3a9c1d» and token: «abcdef.0123456789abcdef»",
    "aws_secret_access_key = «wJalrXUtnFEMI/K7MDENG» secret: «Zm9vYmFy9Q==»",
    "X-Amz-Signature=«8f3a»&X-Amz-Credential=«abc/def» AccountKey=«Zm9v==»",
]
OWN_SENTENCES = [
    "cannot pull docker://registry.example:5000/shop/web@sha256:8f3a",
    'MountVolume.SetUp failed for volume "token" : secret "db-password" not found',
    "couldn't find key password in Secret shop/db-login",
    'failed to fetch token: Post "https://10.0.0.1/api/v1/namespaces/shop/serviceaccounts/default/token": EOF',
    'failed to fetch token: serviceaccounts "web" not found',
    "failed to fetch anonymous token: unexpected status: 401 Unauthorized",
    "failed to fetch oauth token: 403 Forbidden",
    "failed to get token: oauth2: cannot fetch token: invalid_grant",
    "failed to refresh token: AADSTS700016: Application was not found",
    "[invalid bearer token, service account token has expired]",
    "no basic auth credentials; Basic authentication failed; Bearer realm=x",
    'failed to read password: secret "db" not found',
    "failed to sync secret cache: timed out waiting for the condition",
    "Created missing secret: openshift-etcd/etcd-client-2",
    "error getting credentials: NoCredentialProviders: no valid providers in chain",
    "exceeded quota: cap, requested: secrets=1,count/secrets=1, used: secrets=5",
    "automountServiceAccountToken=false, gates: BoundToken=true,Other=false",
    'Failed to pull image "docker://registry.example:5000/app:1@sha256:0123456789abcdef0123456789abcdef"',
    "ssh://git@git.example/shop.git, unknown flag: --token is not known, use --password-stdin",
    "1 node(s) had untolerated taint {key: value}",
]
QUOTING_A_TERMINATION_MESSAGE = [
    'changed from "" to "StaticPodsDegraded: pod/etcd-a container \\"etcd\\" is terminated: Error: ',
    'nodes/a pods/etcd-a container="etcd" is terminated: "Error" - ',
    "installer errors: installer: ",
    "NodeInstallerDegraded: 1 nodes are failing on revision 4:\\nNodeInstallerDegraded: installer: ",
    'Revision "web-00001" failed with message: Container failed with: ',
    "Failed node etl: Error (exit code 1): ",
]


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    """Each message of this file, as a Capture holds it."""
    messages = [one.replace("«", "").replace("»", "") for one in WITH_CREDENTIALS] + OWN_SENTENCES
    messages += [f"{opening}private\nlines" for opening in QUOTING_A_TERMINATION_MESSAGE]
    events = [b.event(f"web-{index}", "Failed", index, message) for index, message in enumerate(messages)]
    capture = pk.load(write(tmp_path_factory.mktemp("masking") / "events.json", *events))
    return dict(zip(messages, capture.events.sort("first")["message"], strict=True))


@pytest.mark.parametrize("marked", WITH_CREDENTIALS)
def test_a_credential_is_masked_and_nothing_else(kept, marked):
    pieces = marked.replace("»", "«").split("«")
    expected = "[masked]".join(pieces[::2])
    assert kept["".join(pieces)] == expected
    assert as_kept(expected) == expected


@pytest.mark.parametrize("sentence", OWN_SENTENCES)
def test_kubernetes_own_sentences_stay(kept, sentence):
    assert kept[sentence] == sentence


@pytest.mark.parametrize("opening", QUOTING_A_TERMINATION_MESSAGE)
def test_a_quoted_termination_message_is_left_out(kept, opening):
    assert kept[f"{opening}private\nlines"] == f"{opening}[termination message left out]"


def leaky_objects():
    ended = {"terminated": b.terminated(1, 2, 1)["terminated"] | {"message": "last words"}}
    conditions = [
        b.condition("PodScheduled", False, 0, message=LEAK),
        b.condition("Ready", False, 0, message=LEAK),
        b.condition("DisruptionTarget", True, 0, message=LEAK),
    ]
    containers = [b.status(b.waiting(LEAK, LEAK), last=ended), b.status(ended, name="other")]
    init = [b.status(ended, name="setup", last=ended)]
    refused = b.condition("ReplicaFailure", True, 0, message=LEAK)
    return [
        b.pod("web", node=None, message=LEAK, conditions=conditions, containers=containers, init=init),
        b.event("web", "Failed", 0, LEAK),
        b.as_events_k8s_io(b.event("web", "Unhealthy", 0, LEAK)),
        b.workload("ReplicaSet/web", status={"conditions": [refused]}),
        b.node("node-a") | {"status": {"conditions": [b.condition("Ready", False, 0, message=LEAK)]}},
    ]


def test_no_column_holds_either(load):
    text = text_of(load(*leaky_objects()))
    assert text.count("postgres://[masked]@db") == 10
    assert "hunter2" not in text
    assert "last words" not in text


def test_no_recorded_object_holds_either():
    text = b"".join(keep_needed(one["kind"], json.dumps(one).encode()) for one in leaky_objects()).decode()
    assert text.count("postgres://[masked]@db") == 10
    assert text.count('"exitCode":1') == 4
    assert "hunter2" not in text
    assert "last words" not in text


def test_pasted_text_is_masked():
    capture = pk.read_text(
        f"LAST SEEN   TYPE      REASON   OBJECT    MESSAGE\n5s   Warning   Failed   pod/web   {LEAK}"
    )
    assert capture.events["message"].to_list() == ["cannot reach postgres://[masked]@db"]


def test_notices_are_masked(tmp_path):
    lines = [
        b.frame("ADDED", b.pod("web"), seen=0),
        {"type": "GAP", "kind": "Pod", "since": b.at(0), "seen": b.at(9), "reason": LEAK},
        {"type": "UNREADABLE", "kind": "Node", "seen": b.at(9), "reason": LEAK},
        b.frame("ERROR", {"message": LEAK}),
    ]
    (tmp_path / "watch.jsonl").write_text("\n".join(map(json.dumps, lines)))
    text = text_of(pk.load(tmp_path / "watch.jsonl"))
    assert text.count("postgres://[masked]@db") == 3
    assert "hunter2" not in text


def test_a_capture_that_was_saved_unmasked_opens_masked(load, tmp_path):
    capture = load(b.event("web", "Failed", 0))
    events = capture.tables["event_revisions"].with_columns(message=pl.lit(LEAK))
    notices = {"skipped": [Skipped("a", LEAK)], "losses": [Skipped("a", LEAK)]}
    old = replace(capture.with_tables(event_revisions=events), gaps=[Gap("Pod", b.START, b.START, LEAK)], **notices)
    opened = pk.load(pk.save(old, tmp_path / "old.podlife"))
    assert text_of(opened).count("postgres://[masked]@db") == 3
    assert opened.losses == opened.skipped
