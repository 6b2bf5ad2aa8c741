"""`prometheus:` against a real server; and against a stand-in before it, for refusals and bad answers."""

import json
import os
import re
import ssl
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import polars as pl
import pytest
import urllib3

import podlife_kit as pk
from podlife_kit.core.live.prometheus import fetching
from podlife_kit.core.live.prometheus import server as client
from tests.helpers.metrics.prometheus import as_runs, serving, write
from tests.helpers.metrics.series import (
    HISTORY,
    MILESTONES,
    SAVED,
    SPAN,
    STEP_S,
    another_cluster,
    found,
    lives,
    living,
    staged_series,
)
from tests.helpers.metrics.thanos import two_replicas_deduplicated

TOKEN = "sesame-0123456789"


def test_lives_are_within_a_scrape_of_the_watch(server):
    sampled, watched = pk.load(f"prometheus:{server}", **SPAN), pk.load(HISTORY / "watch")
    both = watched.lives.join(sampled.lives, on="uid", suffix="_sampled")
    assert both.height == watched.lives.height == sampled.lives.height == 25
    for column in ("subject", "node", "role", "restarts"):
        assert both[column].to_list() == both[f"{column}_sampled"].to_list()
    for milestone in MILESTONES:
        apart = (pl.col(milestone) - pl.col(f"{milestone}_sampled")).dt.total_seconds().abs()
        assert both.select(apart.max()).item() <= (0 if milestone in ("created", "scheduled") else STEP_S), milestone
    for milestone in ("created", "scheduled", "deletion_requested", "gone"):
        assert both[milestone].is_null().to_list() == both[f"{milestone}_sampled"].is_null().to_list()


def test_slices_give_what_all_samples_give(server, monkeypatch):
    monkeypatch.setattr(fetching, "_LONGEST_SLICE_S", 100)
    sliced, whole = pk.load(f"prometheus:{server}", **SPAN), pk.load(SAVED)
    assert (lives(sliced), sliced.gaps, found(sliced)) == (lives(whole), [], found(whole))
    assert sliced.pod_revisions.height == whole.pod_revisions.height


def test_a_slice_that_the_server_refuses_is_halved(history_copy):
    with serving(history_copy(), "--query.max-samples=1000") as url:
        refused = urllib3.request("GET", f"{url}/api/v1/query?query=kube_pod_status_phase[9m]&time={SPAN['until']}")
        assert refused.status == 422
        assert lives(pk.load(f"prometheus:{url}", **SPAN)) == lives(pk.load(SAVED))


def test_the_command_reads_one_namespace_in_the_hour_before_until(server, podlife):
    done = podlife("check", f"prometheus:{server}", "--until", "2026-12-25T16:16:45Z", "-n", "mill", "--format", "json")
    printed = json.loads(done.stdout)
    assert (done.returncode, printed["capture"]["pods"]) == (1, 1)
    assert [(gap["start"], gap["end"]) for gap in printed["capture"]["gaps"]] == [
        ("2026-12-25T15:16:45Z", "2026-12-25T16:11:32Z")
    ]
    assert {one["check"] for one in printed["findings"] if one["namespace"]} == {"crash-loop"}


def test_one_of_several_clusters_with_renamed_labels(history_copy, tmp_path):
    with serving(tmp_path) as url:
        for cluster in ("east", "west"):
            write(
                url, [(_scraped_in(cluster, one["metric"]), as_runs(one["values"], STEP_S)) for one in staged_series()]
            )
        with pytest.raises(pk.PodlifeError, match=r'2 clusters: .*"east".*"west".* after the URL'):
            pk.load(f"prometheus:{url}", **SPAN)
        capture = pk.load(f'prometheus:{url}{{cluster="west"}}', namespace="vault", **SPAN)
        assert {check for check, _, _ in found(capture)} == {"node-lost", "stuck-terminating"}
        with pytest.raises(pk.PodlifeError, match="has no kube_pod_status_phase in namespace"):
            pk.load(f'prometheus:{url}{{cluster="west"}}', namespace='monitoring"} or {', **SPAN)


def test_a_namespace_can_lose_its_last_pod(server, plain):
    capture = pk.load(f"prometheus:{server}", namespace="mill", **SPAN)
    assert (lives(capture), capture.gaps) == (lives(pk.load(plain, namespace="mill")), [])
    assert capture.lives["gone"].count() == 1


def test_a_server_of_two_clusters_under_any_label_and_of_deduplicated_replicas(history_copy, tmp_path, plain):
    production = [one | {"metric": one["metric"] | {"site": "a"}} for one in two_replicas_deduplicated(7, {33, 34})]
    staging = [one | {"metric": one["metric"] | {"site": "b"}} for one in another_cluster()]
    with serving(tmp_path) as url:
        write(url, [(one["metric"], _each(one["values"])) for one in production + staging])
        with pytest.raises(pk.PodlifeError, match=re.escape("""after the URL: 'prometheus:URL{site="a"}""")):
            pk.load(f"prometheus:{url}", **SPAN)
        capture = pk.load(f'prometheus:{url}{{site="a"}}', **SPAN)
    assert (living(capture), found(capture)) == (living(plain), found(plain))


def _each(samples):
    return [(float(value), range(int(at), int(at) + 1)) for at, value in samples]


def test_the_manuals_export_saves_all_that_is_read(server, plain, tmp_path):
    manual = (HISTORY.parents[2] / "docs/prometheus.md").read_text()
    [script] = re.findall(r"```sh\n(api=.*?)```", manual, re.DOTALL)
    assert "=~" not in script
    script = script.replace("http://localhost:9090", server).replace("$(date +%s)", SPAN["until"])
    subprocess.run(["bash", "-ec", script], cwd=tmp_path, check=True, env={"PATH": os.environ["PATH"]})
    assert lives(pk.load(tmp_path / "metrics")) == lives(plain)


def _scraped_in(cluster, labels):
    own = {f"exported_{key}" if key in ("namespace", "pod") else key: value for key, value in labels.items()}
    return own | {"cluster": cluster, "namespace": "monitoring", "pod": "exporter-0"}


@contextmanager
def standing_in(server, reply, tls=None):
    """`reply(number)` gives (status, headers, body), or None to let the real server answer."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            fields = {
                k: v[0] for k, v in parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode()).items()
            }
            requests.append(self.headers)
            status, headers, body = reply(len(requests)) or (200, {}, None)
            body = body or urllib3.request("GET", f"{server}/api/v1/query", fields=fields).data
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as front:
        front.handle_error = lambda *_: None
        front.socket = tls.wrap_socket(front.socket, server_side=True) if tls else front.socket
        threading.Thread(target=front.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"prometheus:{'https' if tls else 'http'}://127.0.0.1:{front.server_port}", requests
        finally:
            front.shutdown()


def _error(text):
    return json.dumps({"status": "error", "error": text}).encode()


def test_retry_after_is_honoured_and_a_timeout_halves(server, monkeypatch):
    pauses, wake = [], threading.Event()
    monkeypatch.setattr(time, "sleep", pauses.append)
    monkeypatch.setattr(client, "_TIMEOUT", urllib3.Timeout(read=2))
    replies = {1: lambda: (429, {"Retry-After": 7}, b"slow down"), 3: lambda: wake.wait(30) and None}
    with standing_in(server, lambda number: replies.get(number, lambda: None)()) as (source, _):
        capture = pk.load(source, namespace="dock", **SPAN)
        wake.set()
    assert (pauses, capture.lives.height, capture.gaps) == ([7], 2, [])


def test_credentials_go_over_tls_and_stay_out_of_the_capture(server, monkeypatch, tmp_path):
    certificate, tls = _certificate(tmp_path)
    (tmp_path / "token").write_text(f"{TOKEN}\n")
    monkeypatch.setenv("PODLIFE_PROMETHEUS_TOKEN_FILE", str(tmp_path / "token"))
    monkeypatch.setenv("PODLIFE_PROMETHEUS_TENANT", "team-a")
    warning = json.dumps({"status": "success", "warnings": [f"no store for {TOKEN}"]}).encode()
    with standing_in(server, lambda number: number == 20 and (200, {}, warning), tls) as (source, requests):
        monkeypatch.setenv("PODLIFE_PROMETHEUS_TOKEN_HOST", source.removeprefix("prometheus:"))
        with pytest.raises(pk.PodlifeError, match="TLS failed"):
            pk.load(source, **SPAN)
        monkeypatch.setenv("PODLIFE_PROMETHEUS_CA_FILE", str(certificate))
        result = pk.check(pk.load(source, namespace="dock", **SPAN))
    assert {(one["Authorization"], one["X-Scope-OrgID"]) for one in requests} == {(f"Bearer {TOKEN}", "team-a")}
    assert [gap.reason for gap in result.capture.gaps] == ["the server warned: no store for TOKEN"]
    assert "clear" not in result.verdicts.values()
    assert TOKEN not in json.dumps(result.to_dict())


def _certificate(folder):
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*command.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    return certificate, tls


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((403, {}, b"no"), "access was denied .* Set PODLIFE_PROMETHEUS_TOKEN"),
        ((200, {}, b"<html>"), "does not answer like Prometheus"),
        ((400, {}, _error(f"bad {TOKEN}")), r"refused \(HTTP 400\): bad TOKEN"),
        ((422, {}, _error("too many samples")), "too many samples.* Even a minute is too much"),
    ],
)
def test_a_refusal_is_one_sentence(monkeypatch, reply, message):
    monkeypatch.setenv("PODLIFE_PROMETHEUS_TOKEN", TOKEN)
    greeted = (200, {}, b'{"status": "success"}')
    with standing_in(None, lambda number: reply if number > 1 else greeted) as (source, _):
        monkeypatch.setenv("PODLIFE_PROMETHEUS_TOKEN_HOST", source.partition("//")[2])
        with pytest.raises(pk.PodlifeError, match=message):
            pk.load(source, **SPAN)


@pytest.mark.parametrize("meant", [None, "127.0.0.1", "127.0.0.1:1", "thanos.example:{port}", "127.0.0.1:{port}"])
def test_a_token_goes_only_to_the_server_that_it_is_for(monkeypatch, meant):
    monkeypatch.setenv("PODLIFE_PROMETHEUS_TOKEN", TOKEN)
    with standing_in(None, lambda _: (401, {}, b"who are you?")) as (source, requests):
        port = source.rpartition(":")[2]
        if meant:
            monkeypatch.setenv("PODLIFE_PROMETHEUS_TOKEN_HOST", meant.format(port=port))
        with pytest.raises(pk.PodlifeError, match="access was denied") as error:
            pk.load(source, **SPAN)
    is_for_it = meant == "127.0.0.1:{port}"
    assert [one["Authorization"] for one in requests] == [f"Bearer {TOKEN}" if is_for_it else None]
    assert str(error.value).endswith(f"set PODLIFE_PROMETHEUS_TOKEN_HOST=127.0.0.1:{port}") != is_for_it


def test_a_redirect_is_not_followed():
    with standing_in(None, lambda _: (200, {}, b"{}")) as (other, reached):
        moved = (307, {"Location": other.removeprefix("prometheus:")}, b"moved")
        with standing_in(None, lambda _: moved) as (source, _), pytest.raises(pk.PodlifeError, match="redirects"):
            pk.load(source, **SPAN)
    assert reached == []


def test_a_wrong_source_is_refused_before_any_request(monkeypatch, tmp_path):
    with standing_in(None, lambda _: (200, {}, b"{}")) as (source, reached):
        wrong = {
            source.replace("//", f"//me:{TOKEN}@"): "may hold no login",
            f"{source}?token={TOKEN}": "may hold no login",
            f"{source}{{cluster=east}}": "write the selector like",
            "prometheus:": "needs an http or https URL",
        }
        for name, message in wrong.items():
            with pytest.raises(pk.PodlifeError, match=message) as error:
                pk.load(name, **SPAN)
            assert TOKEN not in str(error.value)
        with pytest.raises(pk.PodlifeError, match="may hold no login"):
            pk.batch(next(iter(wrong)), out=tmp_path)
        monkeypatch.setenv("PODLIFE_PROMETHEUS_TOKEN", TOKEN)
        monkeypatch.setenv("PODLIFE_PROMETHEUS_TOKEN_HOST", source.partition("//")[2])
        monkeypatch.setattr(client, "_LOOPBACK", set())
        with pytest.raises(pk.PodlifeError, match="not sent in the clear"):
            pk.load(source, **SPAN)
    assert reached == []
