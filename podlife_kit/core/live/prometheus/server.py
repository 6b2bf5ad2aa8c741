"""Queries to one server. A token goes only to the server that it is said to be for."""

import os
import re
import ssl
from pathlib import Path
from time import time as now
from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import msgspec
import urllib3
from urllib3 import exceptions
from urllib3.util import Url, parse_url

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.version import __version__
from podlife_kit.core.live.server import failure_cause
from podlife_kit.core.readers.metrics.answers import Answer, require_numbers

CONNECTIONS = 4
_SETTING = "PODLIFE_PROMETHEUS_"
_LOOPBACK = {"localhost", "127.0.0.1", "[::1]"}
_TIMEOUT = urllib3.Timeout(connect=5, read=130)  # Prometheus itself gives up after 2 min
_GREETING_TIMEOUT = urllib3.Timeout(connect=5, read=20)
_RETRY = urllib3.Retry(
    total=5,
    connect=0,
    read=False,
    other=0,
    allowed_methods=None,
    status_forcelist={429, 502},
    backoff_factor=0.5,
    raise_on_status=False,
    retry_after_max=120,
)
_TOO_MUCH = {413, 422, 500, 503, 504}
_MATCHER = r"""\s*[a-zA-Z_]\w*\s*(?:=~?|![=~])\s*(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')\s*"""
_LONGEST_QUOTE = 300


class TooMuch(PodlifeError):
    """The server may answer a smaller question."""


class Prometheus:
    """`source` is `prometheus:URL`, perhaps with a `{selector}` after it. Safe to share between threads."""

    def __init__(self, source: str) -> None:
        url, (_, brace, selector) = address_of(source), source.partition("{")
        if brace and not re.fullmatch(rf"{_MATCHER}(?:,{_MATCHER})*\}}", selector):
            raise PodlifeError(f'{source}: write the selector like {{cluster="east"}}, and quote it for the shell.')
        self.name, self.matchers = source, [selector[:-1]] if brace else []
        self._url = url.url.rstrip("/").removesuffix("/api/v1/query") + "/api/v1/query"
        self._host = url.netloc
        self._token = _token() if _token_is_for(url) else ""
        if self._token and url.scheme == "http" and url.host not in _LOOPBACK:
            raise PodlifeError(f"{source}: a token is not sent in the clear. Use https, or a port-forward.")
        self._headers = _headers(url, self._token)
        self._pool = _pool(url)

    def close(self) -> None:
        self._pool.clear()

    def greet(self) -> None:
        """A trivial query. Without it, a broken server would be asked for ever smaller slices, which is slow."""
        self.query("vector(1)", now(), _GREETING_TIMEOUT)

    def query(self, expression: str, time: float, timeout: urllib3.Timeout | None = None) -> Answer:
        try:
            response = self._pool.request(
                "POST",
                self._url,
                fields={"query": expression, "time": f"{time:.3f}"},
                headers=self._headers,
                encode_multipart=False,
                redirect=False,
                retries=_RETRY,
                timeout=timeout or _TIMEOUT,
            )
        except exceptions.HTTPError as error:
            cause = getattr(error, "reason", None) or error
            may_pass = isinstance(cause, exceptions.ReadTimeoutError | exceptions.ProtocolError)
            raise (TooMuch if may_pass else PodlifeError)(f"{self.name}: no answer: {failure_cause(cause)}.") from None
        try:
            answer = msgspec.json.decode(response.data, type=Answer)
            require_numbers(answer.data.result)
        except ValueError:
            answer = None
        if answer and answer.status == "success" and response.status == 200:
            answer.warnings = [self._quoted(warning) for warning in answer.warnings or ()]
            return answer
        raise self._refusal(response, answer)

    def _refusal(self, response: urllib3.BaseHTTPResponse, answer: Answer | None) -> PodlifeError:
        status = response.status
        if status in (401, 403):
            advice = f"Set {_SETTING}TOKEN to a token that may read metrics, and {_SETTING}TENANT if it has tenants."
            if not self._token:
                advice += f" No token was sent: if yours is for this server, set {_SETTING}TOKEN_HOST={self._host}"
            return PodlifeError(f"{self.name}: access was denied (HTTP {status}). {advice}")
        if 300 <= status < 400:
            return PodlifeError(f"{self.name}: redirects elsewhere (HTTP {status}). Name the query API's own address.")
        if not answer and status in (200, 404, 405):
            return PodlifeError(f"{self.name}: does not answer like Prometheus' query API (HTTP {status}).")
        said = self._quoted(answer.error if answer else response.reason or "")
        return (TooMuch if status in _TOO_MUCH else PodlifeError)(f"{self.name}: refused (HTTP {status}): {said}")

    def _quoted(self, text: str) -> str:
        return (text.replace(self._token, "TOKEN") if self._token else text)[:_LONGEST_QUOTE]


def address_of(source: str) -> Url:
    """Its errors do not quote the address, which may hold a password."""
    text = source.removeprefix("prometheus:").partition("{")[0]
    try:
        url = parse_url(text if "://" in text else f"http://{text}")
    except ValueError:
        url = Url()
    if "@" in text or url.fragment or url.query:
        raise PodlifeError(f"prometheus: the URL may hold no login and no query. Put a token in {_SETTING}TOKEN.")
    if not url.host or url.scheme not in ("http", "https"):
        raise PodlifeError("prometheus: needs an http or https URL, as in prometheus:http://localhost:9090")
    return url


def _token_is_for(url: Url) -> bool:
    """A token is often a login to a whole cluster, and stays in the shell long after the command that it was set for.

    This machine is no exception: a port-forward leads to any cluster.
    """
    text = os.environ.get(f"{_SETTING}TOKEN_HOST", "").strip()
    try:
        meant = parse_url(text if "://" in text else f"{url.scheme}://{text}")
    except ValueError:
        raise PodlifeError(f"write {_SETTING}TOKEN_HOST like thanos.example.com, or localhost:9090") from None
    usual_port = 443 if url.scheme == "https" else 80
    return (meant.host, meant.port or usual_port) == (url.host, url.port or usual_port)


def _token() -> str:
    if not (file := os.environ.get(f"{_SETTING}TOKEN_FILE")):
        return os.environ.get(f"{_SETTING}TOKEN", "").strip()
    try:
        return Path(file).expanduser().read_text("utf-8-sig", "replace").strip()
    except OSError as error:  # the variable is not quoted, as it may be the token itself
        raise PodlifeError(f"the file that {_SETTING}TOKEN_FILE names cannot be read: {error.strerror}") from None


def _headers(url: Url, token: str) -> dict[str, str]:
    tenant = os.environ.get(f"{_SETTING}TENANT", "").strip()
    if not (token + tenant).isascii() or not (token + tenant).isprintable():  # sending it would quote it in an error
        raise PodlifeError("prometheus: the token or the tenant holds a line break or an unusual character.")
    headers = {
        "User-Agent": f"podlife-kit/{__version__}",
        "Authorization": token and f"Bearer {token}",
        "X-Scope-OrgID": tenant,
        "THANOS-TENANT": tenant,
        "Accept-Encoding": "gzip",
    }
    return {name: value for name, value in headers.items() if value}


def _pool(url: Url) -> urllib3.PoolManager:
    authority = os.environ.get(f"{_SETTING}CA_FILE") or None
    try:
        tls = ssl.create_default_context(cafile=authority) if url.scheme == "https" else None
    except OSError as error:
        raise PodlifeError(f"{authority}: is not a usable CA file: {error.strerror}") from None
    proxy = getproxies().get(url.scheme or "")
    if not proxy or url.host in _LOOPBACK or proxy_bypass(url.netloc or ""):
        return urllib3.PoolManager(maxsize=CONNECTIONS, ssl_context=tls)
    try:
        via = parse_url(proxy if "://" in proxy else f"http://{proxy}")
        login = urllib3.make_headers(proxy_basic_auth=via.auth and unquote(via.auth))
        return urllib3.ProxyManager(via._replace(auth=None).url, 1, None, login, maxsize=CONNECTIONS, ssl_context=tls)
    except ValueError:
        raise PodlifeError("prometheus: the environment's proxy is not an http or https URL.") from None
