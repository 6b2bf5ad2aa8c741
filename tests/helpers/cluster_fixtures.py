"""Mock API servers on loopback, the kubeconfigs that lead to them, and the `testbed` marker."""

import os
import signal
import ssl
from collections.abc import Iterator
from pathlib import Path

import pytest

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.live import follower, server
from podlife_kit.testbed.cluster.certificates import Authority
from podlife_kit.testbed.cluster.host import require_testbed
from podlife_kit.testbed.cluster.programs import CURRENT, OLD, Release
from tests.helpers.mock_api import MockApi

# A shell starts background jobs with Ctrl-C ignored, and the processes that tests interrupt would inherit that.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    if not item.get_closest_marker("testbed"):
        return
    try:
        require_testbed([Release(CURRENT), Release(OLD)])
    except PodlifeError as missing:
        if os.environ.get("PODLIFE_REQUIRE_TESTBED") == "1":
            pytest.fail(str(missing), pytrace=False)
        pytest.skip(str(missing))


@pytest.fixture
def kubeconfig(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """Where KUBECONFIG points. Nothing is there until a test writes it."""
    path = tmp_path / "kubeconfig"
    monkeypatch.setenv("KUBECONFIG", str(path))
    for name in ("KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT"):
        monkeypatch.delenv(name, raising=False)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return path


@pytest.fixture
def api(kubeconfig: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[MockApi]:
    monkeypatch.setattr(server, "_RETRY_PAUSES_S", (0.01,) * 4)
    monkeypatch.setattr(follower, "_RECONNECT_PAUSE_S", 0.01)
    with MockApi() as mock:
        mock.write_kubeconfig(kubeconfig)
        yield mock


@pytest.fixture
def authority() -> Authority:
    return Authority()


@pytest.fixture
def secure_api(authority: Authority, tmp_path: Path) -> Iterator[MockApi]:
    """Credentials go only over TLS. The authority's certificate is `ca.crt`, beside the kubeconfig."""
    (tmp_path / "ca.crt").write_bytes(authority.certificate)
    (tmp_path / "server.pem").write_bytes(b"".join(authority.server_pair()))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "server.pem")
    tls.load_verify_locations(tmp_path / "ca.crt")
    tls.verify_mode = ssl.CERT_OPTIONAL
    with MockApi(tls) as mock:
        yield mock
