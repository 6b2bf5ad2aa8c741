"""Finding the server, proving who we are, and the sentence for each way in which that fails."""

import base64
import json
import socket
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.live import server
from podlife_kit.core.live.server import ApiServer
from podlife_kit.core.live.snapshot import snapshot
from podlife_kit.testbed.cluster.certificates import Authority
from tests.helpers.cluster import eventually, plugin, plugin_giving
from tests.helpers.mock_api import MockApi, Reply, failure


def complaint(context=None):
    with pytest.raises(PodlifeError) as raised:
        list(snapshot(context, None))
    assert "\n" not in str(raised.value)
    return str(raised.value)


def test_no_kubeconfig(kubeconfig):
    assert complaint() == f"There is no kubeconfig at {kubeconfig}; log in to a cluster or set KUBECONFIG."


@pytest.mark.parametrize(
    "text",
    [
        "token: [hunter2",
        "just words",
        "[hunter2]",
        "contexts: [3]",
        "contexts: [{context: {}}]",
        "contexts: [{name: a, context: hunter2}]",
        "users: [{user: {token: hunter2}}, {name: b}]",
    ],
)
def test_a_broken_kubeconfig_is_named_but_not_quoted(kubeconfig, text):
    kubeconfig.write_text(text)
    assert complaint().startswith(f"{kubeconfig} is not a valid kubeconfig")
    assert "hunter2" not in complaint()


def test_an_unknown_context(api, kubeconfig):
    assert complaint("prod") == f"There is no context 'prod' in {kubeconfig} (contexts: mock)."


@pytest.mark.parametrize(
    ("user", "cluster", "words"),
    [
        ({"token": "hunter2\nmore"}, {}, "line break"),
        ({"tokenFile": "gone"}, {}, "No such file"),
        ({"username": ["hunter2"], "password": "hunter2"}, {}, "malformed"),
        ({"client-certificate-data": "hunter2", "client-key-data": "hunter2"}, {}, "malformed"),
        ({"client-certificate": "ca.crt", "client-key-data": "hunter2="}, {}, "unusable"),
        ({"auth-provider": {"name": "azure", "config": {"access-token": "hunter2"}}}, {}, "gave no token"),
        (plugin("", env=["hunter2"]), {}, "malformed"),
        ({}, {"server": "ftp://me:hunter2@127.0.0.1"}, "not an http or https URL"),
        ({}, {"proxy-url": "socks5://me:hunter2@127.0.0.1"}, "not an http or https URL"),
    ],
)
def test_an_unusable_entry_names_its_file_and_no_credential(secure_api, kubeconfig, user, cluster, words):
    secure_api.write_kubeconfig(kubeconfig, user, **cluster)
    with pytest.raises(PodlifeError, match=words) as raised:
        ApiServer()
    assert f"context 'mock' in {kubeconfig}" in str(raised.value)
    assert "hunter2" not in str(raised.value)


def test_a_refused_connection(api, kubeconfig):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}"
        api.write_kubeconfig(kubeconfig, server=url)
        assert complaint() == f"Cannot reach the API server at {url}: connection refused."


def test_a_server_that_never_answers(api, kubeconfig, monkeypatch):
    monkeypatch.setattr(server, "_GREETING_TIMEOUT_S", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        api.write_kubeconfig(kubeconfig, server=f"http://127.0.0.1:{mute.getsockname()[1]}")
        assert complaint().endswith("it did not answer in time.")


def test_a_password_in_the_address_is_not_passed_on(api, kubeconfig):
    api.write_kubeconfig(kubeconfig, server=api.url.replace("//", "//me:hunter2@"))
    assert next(snapshot(None, None)).url == f"{api.url}/api/v1/pods"


@pytest.mark.parametrize("trust", [{"certificate-authority": "ca.crt"}, {"insecure-skip-tls-verify": True}])
def test_tls(secure_api, kubeconfig, trust):
    secure_api.write_kubeconfig(kubeconfig, **trust)
    assert ApiServer().version() == "v1.34.0"


def test_a_certificate_from_another_authority(secure_api, kubeconfig):
    stranger = base64.b64encode(Authority().certificate).decode()
    secure_api.write_kubeconfig(kubeconfig, **{"certificate-authority-data": stranger})
    assert "TLS failed (certificate verify failed" in complaint()
    assert secure_api.requests == []


def test_only_true_turns_verification_off(secure_api, kubeconfig):
    secure_api.write_kubeconfig(kubeconfig, **{"insecure-skip-tls-verify": "false"})
    assert "TLS failed (certificate verify failed" in complaint()


def test_a_key_stays_in_no_file(secure_api, authority, kubeconfig, tmp_path, monkeypatch):
    kubeconfig.write_text(authority.kubeconfig(secure_api.server_port, "ann"))
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    with ThreadPoolExecutor(4) as threads:
        logins = list(threads.map(ApiServer, [None] * 8))
    assert list(scratch.iterdir()) == []
    assert {login.version() for login in logins} == {"v1.34.0"}
    assert [request.client_name for request in secure_api.requests] == ["ann"] * 8


def test_a_redirect_is_not_followed(api):
    api.replies["/version"].append(Reply(b"", 302, {"Location": f"{api.url}/sign-in"}))
    assert complaint().endswith("is not serving: Found (HTTP 302).")
    assert len(api.requests) == 1


def test_a_certificate_for_another_name(secure_api, kubeconfig):
    secure_api.write_kubeconfig(kubeconfig, **{"certificate-authority": "ca.crt", "tls-server-name": "other.invalid"})
    assert "not valid for 'other.invalid'" in complaint()


def test_a_missing_certificate_file(secure_api, kubeconfig):
    secure_api.write_kubeconfig(kubeconfig, **{"certificate-authority": "gone.crt"})
    assert "gone.crt" in complaint()


def test_a_proxy_is_used(api, kubeconfig):
    with MockApi() as proxy:
        api.write_kubeconfig(kubeconfig, **{"proxy-url": proxy.url})
        ApiServer().version()
    assert [request.headers["Host"] for request in proxy.requests] == [api.url.removeprefix("http://")]
    assert api.requests == []


def test_a_rejected_token(api, kubeconfig):
    api.token = "right"
    api.write_kubeconfig(kubeconfig, {"token": "wrong"})
    assert complaint().endswith("rejected the credentials of context 'mock' (HTTP 401); log in again.")


def test_renewed_credentials_never_go_to_another_contexts_server(api, kubeconfig):
    connected = ApiServer()
    api.token = "for-the-other"
    with MockApi() as other:
        other.write_kubeconfig(kubeconfig, {"token": "for-the-other"})
        with pytest.raises(PodlifeError, match="no longer points at"):
            connected.version()
    assert len(api.requests) == 1


@pytest.mark.parametrize("user", [{"tokenFile": "token"}, plugin_giving("dict(token=open('token').read())")])
def test_an_expired_token_is_renewed(secure_api, kubeconfig, tmp_path, monkeypatch, user):
    monkeypatch.chdir(tmp_path)
    secure_api.write_kubeconfig(kubeconfig, user)
    (tmp_path / "token").write_text("first")
    connected = ApiServer()
    secure_api.token = "second"
    (tmp_path / "token").write_text("second")
    assert connected.version() == "v1.34.0"
    assert [request.headers["Authorization"] for request in secure_api.requests] == ["Bearer first", "Bearer second"]


def test_requests_that_are_rejected_together_run_a_failing_plugin_once(secure_api, kubeconfig, capfd):
    secure_api.write_kubeconfig(kubeconfig, {"token": "old"})
    connected, rejection = ApiServer(), failure(401)
    secure_api.write_kubeconfig(kubeconfig, plugin("raise SystemExit('sign in')"))
    rejection.held_until, secure_api.every_list = threading.Event(), rejection
    with ThreadPoolExecutor(4) as threads:
        asked = [threads.submit(connected.get, "/api") for _ in range(4)]
        eventually(lambda: len(secure_api.requests) == 4)
        rejection.held_until.set()
    assert {type(one.exception()) for one in asked} == {server.LoginFailed}
    assert capfd.readouterr().err == "sign in\n"


@pytest.mark.parametrize(
    ("user", "ending"),
    [
        (plugin("raise SystemExit(3)"), "failed with exit code 3."),
        (plugin("print('hunter2')"), "printed no ExecCredential."),
        (plugin_giving("{}"), "gave neither a token nor a certificate."),
        (plugin("", command="./absent"), "is not installed."),
    ],
)
def test_a_failing_plugin_sends_no_request(secure_api, kubeconfig, user, ending):
    secure_api.write_kubeconfig(kubeconfig, user)
    assert complaint().endswith(ending)
    assert secure_api.requests == []


def id_token(**claims):
    return f"header.{base64.urlsafe_b64encode(json.dumps(claims).encode()).decode().rstrip('=')}.signature"


def test_an_oidc_token(secure_api, kubeconfig):
    secure_api.token = id_token(sub="me")
    secure_api.write_kubeconfig(
        kubeconfig, {"auth-provider": {"name": "oidc", "config": {"id-token": secure_api.token}}}
    )
    assert ApiServer().version() == "v1.34.0"


def test_a_refreshed_oidc_token_is_all_that_changes_in_the_kubeconfig(secure_api, kubeconfig, tmp_path):
    old, new = id_token(exp=1), id_token(sub="me")
    settings = {"client-id": "kit", "client-secret": "s", "idp-certificate-authority": str(tmp_path / "ca.crt")}
    settings |= {"idp-issuer-url": secure_api.url, "id-token": old, "refresh-token": "r"}
    secure_api.write_kubeconfig(kubeconfig, {"auth-provider": {"name": "oidc", "config": settings}})
    secure_api.replies["/.well-known/openid-configuration"].append(Reply({"token_endpoint": f"{secure_api.url}/token"}))
    secure_api.replies["/token"].append(Reply({"access_token": "a", "id_token": new, "refresh_token": "r"}))
    secure_api.takes_posts = True
    expected = json.loads(kubeconfig.read_text().replace(old, new))
    ApiServer().version()
    assert secure_api.requests[-1].headers["Authorization"] == f"Bearer {new}"
    assert yaml.safe_load(kubeconfig.read_text()) == expected


def test_in_a_pod_its_service_account_is_used(secure_api, tmp_path, monkeypatch):
    from kubernetes.config import incluster_config

    secure_api.token = "mounted"
    (tmp_path / "token").write_text("mounted")
    (tmp_path / "namespace").write_text("tools")
    monkeypatch.setattr(incluster_config, "SERVICE_TOKEN_FILENAME", str(tmp_path / "token"))
    monkeypatch.setattr(incluster_config, "SERVICE_CERT_FILENAME", str(tmp_path / "ca.crt"))
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", str(secure_api.server_port))
    connected = ApiServer()
    assert (connected.version(), connected.context.namespace) == ("v1.34.0", "tools")
    secure_api.token = "rotated"
    (tmp_path / "token").write_text("rotated")
    assert connected.version() == "v1.34.0"


def test_only_a_login_pays_for_importing_the_client():
    code = (
        "import sys, podlife_kit as pk, podlife_kit.cli.cluster, podlife_kit.testbed.experiments.reproduction;"
        "pk.record, pk.check(pk.load('example:churn')); print('kubernetes' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
