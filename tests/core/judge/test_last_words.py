import json
import shutil
import tarfile

import pytest

import podlife_kit as pk
from podlife_kit.core.readers.logs.containers import ends, waiting
from tests.helpers.builders import event, listing, pod, running, status, terminated
from tests.helpers.last_words import LOG, NOW, WORDS, crashing, pod_list, unready, write_files

GATHERED = "namespaces/shop/pods/{}/app/app/logs/{}.log"
ROW = "web-5d4f8b7c9d-x7k2p   0/1   CrashLoopBackOff   7 (2m ago)   14m\n"


def marked(log, container="app", name="web-0"):
    whose = f"logs for container {container} of pod shop/{name} ====\n"
    return f"==== START {whose}{log}==== END {whose}"


def words_in(*sources, **options):
    result = pk.check(pk.load(*sources, now=NOW, logs=True), **options)
    return [words for finding in result for words in finding.last_words]


@pytest.mark.parametrize("packing", [None, "gztar", "zip"])
@pytest.mark.parametrize(
    ("place", "content", "line"),
    [
        (GATHERED.format("web-0", "previous"), LOG, 2),
        (GATHERED.format("web-0", "current"), "served\n" * 50_000 + LOG, 50_002),
        ("cluster-resources/pods/logs/shop/web-0/app-previous.log", LOG, 2),
        ("pods/shop_web-0_app.log", LOG, 2),
        ("podlogs/shop/web-0/logs/app.txt", LOG, 2),
        ("shop/web-0/logs.txt", marked("ERROR of a sidecar\n", "proxy") + marked(LOG), 6),
    ],
    ids=["previous", "long", "bundle", "ci", "sonobuoy", "cluster-info"],
)
def test_a_dumps_log_is_quoted_with_its_file_and_line(tmp_path, place, content, line, packing):
    dump = write_files(tmp_path / "dump", {place: content, "shop/pods.json": pod_list(crashing())})
    source = shutil.make_archive(tmp_path / "packed", packing, dump) if packing else dump
    [words] = words_in(source)
    assert (words.pod, words.container, words.text) == ("web-0", "app", WORDS)
    assert (words.source.replace("/./", "/"), words.line) == (f"{source}/{place}", line)


@pytest.mark.parametrize("room", [10**6, -1])
def test_only_failing_containers_are_kept_even_if_logs_come_first(tmp_path, monkeypatch, room):
    monkeypatch.setattr(waiting, "_MOST_BYTES_HELD", room)
    files = {GATHERED.format(name, "current"): LOG for name in ("web-0", "fine-0")}
    files["pods.json"] = pod_list(crashing(), pod("fine-0"))
    write_files(tmp_path, files)
    with tarfile.open(tmp_path / "dump.tgz", "w:gz") as archive:
        for name in files:
            archive.add(tmp_path / name, name)
    assert [(one.pod, one.text) for one in pk.load(tmp_path / "dump.tgz", logs=True).quotes] == [("web-0", WORDS)]


def test_of_a_huge_log_only_the_end_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(ends, "_MOST_BYTES_COUNTED", 300_000)
    files = {GATHERED.format("web-0", "current"): "served\n" * 50_000 + LOG, "pods.json": pod_list(crashing())}
    assert [(one.line, one.text) for one in words_in(write_files(tmp_path, files))] == [(None, WORDS)]


def test_cluster_info_on_standard_output(tmp_path):
    dump = pod_list(crashing()) + marked("served\n" * 200_000, name="other") + marked(LOG)
    [words] = words_in(write_files(tmp_path, {"dump.txt": dump}) / "dump.txt")
    assert words.text == dump.splitlines()[words.line - 1] == WORDS


@pytest.mark.parametrize(
    ("message", "expected"), [(LOG * 2, [WORDS]), ("pool_size is 20x", ["pool_size is 20x"]), ("INFO starting", [])]
)
def test_a_termination_message(message, expected):
    assert [one.text for one in words_in(pod_list(crashing(message=message)))] == expected


def test_a_termination_message_in_a_piece_of_yaml():
    piece = (
        "$ kubectl get pod web-5d4f8b7c9d-x7k2p -o yaml\ncontainerStatuses:\n- name: app\n  lastState:\n"
        f"    terminated:\n      exitCode: 1\n      message: |\n        starting\n        {WORDS}\n  restartCount: 7\n"
    )
    assert [one.text for one in words_in(ROW + piece)] == [WORDS]


def test_a_termination_message_in_a_describe():
    describe = (
        "Name: web-0\nNamespace: shop\nStatus: Running\nContainers:\n  app:\n    Image: web\n    State: Waiting\n"
        "      Reason: CrashLoopBackOff\n    Last State: Terminated\n      Reason: Error\n"
        f"      Message: {LOG}\n      Exit Code: 1\n    Ready: False\n    Restart Count: 7\n"
    )
    assert [(one.container, one.text) for one in words_in(describe)] == [("app", WORDS)]


@pytest.mark.parametrize(
    ("paste", "expected"),
    [
        (f"$ kubectl logs web-5d4f8b7c9d-x7k2p\n{LOG}$ ls\nls: cannot open\n", [(None, 4)]),
        (
            f"$ oc -n shop logs -f pod/web-5d4f8b7c9d-x7k2p -c app -p\n{LOG}\nWhy does it fail? I cannot tell.",
            [("app", 4)],
        ),
        (f"And `kubectl logs deploy/web --tail 20` shows:\n```\n{LOG}```\nerror in my chart?", [(None, 5)]),
        (f'$ k logs web-5d4f8b7c9d-x7k2p\nDefaulted container "app" out of: app, proxy\n{LOG}', [("app", 5)]),
        (f"$ kubectl logs deploy/web-api\n{LOG}", []),
        (f"$ kubectl logs db-0\n{LOG}", []),
        ("I ran kubectl logs web-5d4f8b7c9d-x7k2p too.\nIt failed to show anything.", []),
    ],
)
def test_a_pasted_log(paste, expected):
    assert [(one.container, one.line, one.text) for one in words_in(ROW + paste)] == [(*one, WORDS) for one in expected]


def test_a_frame_is_not_the_rest_of_the_long_line_above_it():
    error = 'Caused by: org.postgresql.util.PSQLException: FATAL: password authentication failed for user "orders"'
    opening = "2025-03-04T11:59:10.120Z ERROR 1 --- [main] o.s.boot.SpringApplication  : Application run has failed now"
    log = f"{opening}\n{error}\n\tat org.postgresql.Driver.connect(Driver.java:263)\n"
    assert [one.text for one in words_in(f"{ROW}$ kubectl logs deploy/web\n{log}")] == [error]


def test_an_error_after_a_blank_line_is_no_prose():
    error = "Could not open /etc/web.yaml: permission denied"
    assert [one.text for one in words_in(f"{ROW}$ kubectl logs deploy/web\nstarting\n\n{error}\n")] == [error]


def test_the_run_that_failed_is_quoted(tmp_path):
    back_up = status(running(890), ready=True, restarts=7, last=terminated(800, 801, 1))
    files = {
        "pods.json": pod_list(pod("web-0", ready=891, containers=[back_up]), unready("api-0")),
        GATHERED.format("web-0", "previous"): LOG,
        GATHERED.format("web-0", "current"): "ERROR one request went wrong\n",
        GATHERED.format("api-0", "current"): "ERROR cannot reach db\n",
    }
    told = {one.pod: one.text for one in words_in(write_files(tmp_path, files))}
    assert told == {"web-0": WORDS, "api-0": "ERROR cannot reach db"}


def test_a_later_crash_is_not_quoted_for_an_earlier_wait():
    waited = event("web-0", "FailedScheduling", 0, "0/3 nodes are available: 3 Insufficient cpu.", last=400, count=9)
    dump = json.dumps(listing(crashing(message=WORDS), waited))
    quoted = {one.check: [words.text for words in one.last_words] for one in pk.check(pk.load(dump, logs=True))}
    assert quoted == {"crash-loop": [WORDS], "unschedulable": []}


def test_a_complaint_is_not_why_the_kernel_killed_it():
    assert words_in(pod_list(crashing(message="ERROR one request went wrong", reason="OOMKilled"))) == []


@pytest.mark.parametrize("logs", [True, False])
def test_no_advice_to_read_what_is_in_hand(logs):
    def steps(message):
        [finding] = pk.check(pk.load(pod_list(crashing(message=message)), now=NOW, logs=logs), "crash-loop")
        return " ".join(finding.next_steps)

    assert " logs web-0" in steps(None)
    assert " logs web-0" not in steps(WORDS)


def test_a_plugin_gets_them_and_redaction_takes_them_away():
    def check_web(capture):
        named = capture.pods.filter(name="web-0")["name"]
        found = [
            pk.Finding(severity="error", namespace="shop", subject="web", summary="No.", pods=[one]) for one in named
        ]
        return pk.Outcome(found)

    capture = pk.load(pod_list(crashing(message=WORDS)), now=NOW, logs=True)
    assert [one.last_words[0].text for one in pk.check(capture, "web", plugins=[check_web])] == [WORDS]
    redacted = pk.redact(capture, plugins=[check_web])
    assert [list(one.last_words) for one in pk.check(redacted, "web", plugins=[check_web])] == [[]]


def test_without_the_switch_only_their_place_is_kept(tmp_path):
    files = {"pods.json": pod_list(crashing()), GATHERED.format("web-0", "current"): LOG}
    dump = write_files(tmp_path / "dump", files)
    full = pk.load(dump, logs=True)
    saved = pk.save(full, tmp_path / "full.podlife")
    assert pk.load(saved, logs=True).quotes == full.quotes
    for capture in (pk.load(dump), pk.load(full), pk.load(saved), pk.load(dump, logs="false")):
        assert [(one.line, one.text) for one in capture.quotes] == [(2, None)]
