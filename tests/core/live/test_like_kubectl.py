"""Where the kubernetes client alone differs from kubectl. Each test runs on the kit and on the real kubectl."""

import base64
import json
import os
import ssl
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from podlife_kit.testbed.cluster.programs import CURRENT, Release
from tests.helpers.cluster import PODLIFE, plugin, plugin_giving
from tests.helpers.mock_api import MockApi, Reply

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal and executable scripts")

TOKEN = {"token": "written"}
GIVES_TOKEN = "dict(token='from-plugin')"


@pytest.fixture(params=["podlife", pytest.param("kubectl", marks=pytest.mark.testbed)])
def run(request, tmp_path):
    """Runs a command that asks the server for /version first, in a folder that is not the kubeconfig's."""
    kubectl = [Release(CURRENT).folder / "bin" / "kubectl", f"--cache-dir={tmp_path / 'cache'}"]
    commands = {"podlife": [*PODLIFE, "check", "live:"], "kubectl": [*kubectl, "get", "--raw", "/version"]}
    (folder := tmp_path / "elsewhere").mkdir()

    def run(**streams):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        environment = os.environ | {"HOME": str(tmp_path)}
        return subprocess.run(commands[request.param], cwd=folder, env=environment, text=True, timeout=180, **streams)

    return run


@pytest.fixture
def sent(run):
    """The first request that a server gets. It turns the command away, which saves the time of a whole check."""

    def sent(api, **streams):
        api.replies["/version"].append(Reply(b"", 418))
        done = run(**streams)
        assert api.requests, done.stderr
        return api.requests[0]

    return sent


@pytest.fixture
def terminal():
    keyboard, device = os.openpty()
    yield keyboard, device
    os.close(keyboard)
    os.close(device)


@pytest.fixture
def proxy(secure_api):
    with MockApi() as proxy:
        proxy.tunnels_to = secure_api
        yield proxy


@pytest.mark.parametrize("user", [TOKEN, {"username": "me", "password": "pw"}, plugin_giving(GIVES_TOKEN)])
def test_no_credentials_go_over_plain_http(sent, api, kubeconfig, user):
    api.write_kubeconfig(kubeconfig, user)
    assert sent(api).headers["Authorization"] is None


def test_an_address_without_a_scheme_is_plain_http(sent, api, kubeconfig):
    api.write_kubeconfig(kubeconfig, TOKEN, server=api.url.removeprefix("http://"))
    assert sent(api).headers["Authorization"] is None


def test_the_first_file_with_a_current_context_sets_it(sent, secure_api, tmp_path, monkeypatch):
    (tmp_path / "empty").touch()
    for name in ("first", "second"):
        secure_api.write_kubeconfig(tmp_path / name, {"token": name}, name=name)
    files = [str(tmp_path / name) for name in ("absent", "empty", "first", "second")]
    monkeypatch.setenv("KUBECONFIG", os.pathsep.join(files))
    assert sent(secure_api).headers["Authorization"] == "Bearer first"


@pytest.mark.parametrize(
    "user",
    [
        {"tokenFile": "token"},
        {"tokenFile": "token", **TOKEN},
        {"tokenFile": "token", "token": "", "auth-provider": None},
    ],
    ids=["alone", "beside a token", "beside empty fields"],
)
def test_a_token_file_wins_and_loses_its_line_break(sent, secure_api, kubeconfig, tmp_path, user):
    (tmp_path / "token").write_text("filed\n")
    secure_api.write_kubeconfig(kubeconfig, user)
    assert sent(secure_api).headers["Authorization"] == "Bearer filed"


def test_impersonation(sent, secure_api, kubeconfig):
    extra = {"example.com/scope": ["read", "list"]}
    user = {"as": "zoë", "as-uid": "42", "as-groups": ["dev", "ops"], "as-user-extra": extra}
    secure_api.write_kubeconfig(kubeconfig, TOKEN | user)
    headers = [(name.lower(), value.encode("latin-1").decode()) for name, value in sent(secure_api).headers.items()]
    assert sorted(header for header in headers if header[0].startswith("impersonate")) == [
        ("impersonate-extra-example.com%2fscope", "list"),
        ("impersonate-extra-example.com%2fscope", "read"),
        ("impersonate-group", "dev"),
        ("impersonate-group", "ops"),
        ("impersonate-uid", "42"),
        ("impersonate-user", "zoë"),
    ]


def certificate(name, key, issuer, issuer_key, extension):
    def named(common_name):
        return x509.Name.from_rfc4514_string(f"CN={common_name}")

    now, day = datetime.now(UTC).replace(tzinfo=None), timedelta(days=1)
    builder = x509.CertificateBuilder(named(issuer), named(name), key.public_key(), 1, now - day, now + day)
    signed = builder.add_extension(extension, critical=False).sign(issuer_key, hashes.SHA256())
    return signed.public_bytes(serialization.Encoding.PEM)


def test_an_intermediate_is_authority_enough(sent, kubeconfig, tmp_path):
    root, middle, leaf = (ec.generate_private_key(ec.SECP256R1()) for _ in range(3))
    names = x509.SubjectAlternativeName([x509.DNSName("localhost")])
    key = leaf.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    (tmp_path / "ca.crt").write_bytes(certificate("middle", middle, "root", root, x509.BasicConstraints(True, None)))
    (tmp_path / "server.pem").write_bytes(certificate("leaf", leaf, "middle", middle, names) + key)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "server.pem")
    with MockApi(tls) as api:
        api.write_kubeconfig(kubeconfig, TOKEN, **{"tls-server-name": "localhost"})
        assert sent(api).path == "/version"


def test_a_proxy_password_is_percent_decoded(sent, secure_api, proxy, kubeconfig):
    secure_api.write_kubeconfig(kubeconfig, TOKEN, **{"proxy-url": proxy.url.replace("//", "//me:p%40ss%2F%C3%A9@")})
    assert sent(secure_api).headers["Proxy-Authorization"] is None
    assert (
        proxy.requests[0].headers["Proxy-Authorization"] == "Basic " + base64.b64encode("me:p@ss/é".encode()).decode()
    )


def test_no_proxy_does_not_overrule_the_kubeconfig(sent, secure_api, proxy, kubeconfig, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "*")
    secure_api.write_kubeconfig(kubeconfig, TOKEN, **{"proxy-url": proxy.url})
    sent(secure_api)
    assert [request.path for request in proxy.requests] == [secure_api.url.removeprefix("https://")]


def test_the_environments_proxy_needs_no_scheme(sent, secure_api, proxy, kubeconfig, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", proxy.url.removeprefix("http://"))
    secure_api.write_kubeconfig(kubeconfig, TOKEN, server="https://api.invalid", **{"tls-server-name": "localhost"})
    assert sent(secure_api).headers["Accept-Encoding"] == "gzip"
    assert [request.path for request in proxy.requests] == ["api.invalid:443"]


def test_loopback_skips_the_environments_proxy(sent, secure_api, proxy, kubeconfig, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", proxy.url)
    secure_api.write_kubeconfig(kubeconfig, TOKEN)
    sent(secure_api)
    assert proxy.requests == []


def test_a_plugin_that_fails_in_a_terminal_is_heard(run, secure_api, kubeconfig, terminal):
    secure_api.write_kubeconfig(kubeconfig, plugin("raise SystemExit('your sign-in ' + 'expired')"))
    done = run(stdin=terminal[1], stdout=terminal[1])
    assert (done.returncode > 0, secure_api.requests) == (True, [])
    assert done.stderr.startswith("your sign-in expired\n")
    assert "failed with exit code 1" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_plugin_prompts_while_output_is_piped(run, secure_api, kubeconfig, terminal):
    secure_api.write_kubeconfig(kubeconfig, plugin_giving("dict(token=input())", "print('Code?', file=sys.stderr)"))
    os.write(terminal[0], b"typed\n")
    assert run(stdin=terminal[1]).stderr.splitlines()[0] == "Code?"
    assert secure_api.requests[0].headers["Authorization"] == "Bearer typed"


@pytest.mark.parametrize(("mode", "token"), [("IfAvailable", "True-True"), ("Never", "False-False")])
def test_a_plugin_gets_the_terminal_if_it_wants_it(sent, secure_api, kubeconfig, terminal, mode, token):
    told = "told = json.loads(os.environ['KUBERNETES_EXEC_INFO'])['spec']['interactive']"
    secure_api.write_kubeconfig(
        kubeconfig, plugin_giving("dict(token=f'{told}-{os.isatty(0)}')", told, interactiveMode=mode)
    )
    assert sent(secure_api, stdin=terminal[1]).headers["Authorization"] == f"Bearer {token}"


def test_a_plugin_that_needs_a_terminal_is_not_run_without_one(run, secure_api, kubeconfig):
    secure_api.write_kubeconfig(kubeconfig, plugin_giving(GIVES_TOKEN, interactiveMode="Always"))
    assert "terminal" in run().stderr
    assert secure_api.requests == []


def test_a_missing_plugin_shows_its_install_hint(run, secure_api, kubeconfig):
    secure_api.write_kubeconfig(kubeconfig, plugin("", command="absent-plugin", installHint="Get it:\n  brew it"))
    assert "\nGet it:\n  brew it" in run().stderr
    assert secure_api.requests == []


def test_a_plugin_is_found_beside_the_kubeconfig_and_runs_where_the_user_is(sent, secure_api, kubeconfig, tmp_path):
    (tmp_path / "sign-in").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    (tmp_path / "sign-in").chmod(0o755)
    gives = "dict(token=os.environ['WHO'] + os.path.basename(os.getcwd()))"
    secure_api.write_kubeconfig(
        kubeconfig, plugin_giving(gives, command="./sign-in", env=[{"name": "WHO", "value": "me-"}])
    )
    assert sent(secure_api).headers["Authorization"] == "Bearer me-elsewhere"


def test_a_plugin_is_told_of_the_cluster(sent, secure_api, authority, kubeconfig, tmp_path):
    keep = "open('told', 'w').write(os.environ['KUBERNETES_EXEC_INFO'])"
    extensions = [{"name": "client.authentication.k8s.io/exec", "extension": {"audience": "shop"}}]
    secure_api.write_kubeconfig(
        kubeconfig, plugin_giving(GIVES_TOKEN, keep, provideClusterInfo=True), extensions=extensions
    )
    sent(secure_api)
    assert json.loads((tmp_path / "elsewhere" / "told").read_text())["spec"]["cluster"] == {
        "server": secure_api.url,
        "certificate-authority-data": base64.b64encode(authority.certificate).decode(),
        "config": {"audience": "shop"},
    }


@pytest.fixture
def anns_certificate(authority):
    return json.loads(authority.kubeconfig(0, "ann"))["users"][0]["user"]


def test_a_plugin_may_give_both_a_certificate_and_a_token(sent, secure_api, kubeconfig, anns_certificate):
    pem, key = (base64.b64decode(inline).decode() for inline in anns_certificate.values())
    status = {"token": "t", "clientCertificateData": pem, "clientKeyData": key}
    secure_api.write_kubeconfig(kubeconfig, plugin_giving(repr(status)))
    request = sent(secure_api)
    assert (request.client_name, request.headers["Authorization"]) == ("ann", "Bearer t")


def test_a_written_certificate_makes_the_plugin_needless(sent, secure_api, kubeconfig, anns_certificate):
    secure_api.write_kubeconfig(kubeconfig, anns_certificate | plugin_giving(GIVES_TOKEN))
    request = sent(secure_api)
    assert (request.client_name, request.headers["Authorization"]) == ("ann", None)
