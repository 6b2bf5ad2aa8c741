"""The kubernetes client, logged in to a context, and corrected where it differs from kubectl."""

# mypy: allow-untyped-calls

import ssl
import tempfile
import threading
import warnings
from typing import Any
from urllib.parse import quote, unquote

import msgspec
import urllib3
from kubernetes.client import ApiClient, ApiException, Configuration
from kubernetes.config import ConfigException
from kubernetes.config.kube_config import KubeConfigLoader
from urllib3.util import Url, parse_url

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.version import __version__
from podlife_kit.core.live.kubeconfig import Context
from podlife_kit.core.live.plugin import run_plugin

_LOOPBACK = {"localhost", "127.0.0.1", "[::1]"}
_CONNECTIONS = 48  # A watch and a list for each kind.
_loading = threading.Lock()  # The client shares its temporary files between logins.


class Connection:
    def __init__(self, context: Context) -> None:
        self.context = context
        address = _address(context.cluster["server"], f"The server address of {context}")
        self.url = address._replace(auth=None).url.rstrip("/")
        settings = Configuration(retries=False, connection_pool_maxsize=_CONNECTIONS)
        try:
            # Like kubectl, send no credentials in the clear.
            tls = _load(context, self.url, _credentials(context) if address.scheme == "https" else {}, settings)
            self._headers = _headers(context, settings.api_key.get("BearerToken", ""))
        except (OSError, ConfigException) as error:
            raise PodlifeError(f"A certificate, key, token or plugin of {context} is unusable: {error}.") from None
        except PodlifeError:
            raise
        except Exception as error:  # The client checks no types, and its message may quote a credential.
            raise PodlifeError(f"The cluster or user of {context} is malformed ({type(error).__name__}).") from None
        if address.host not in _LOOPBACK:  # On one machine, compressing costs more than it saves.
            self._headers["Accept-Encoding"] = "gzip"
        _choose_proxy(context, address, settings)
        self._client = ApiClient(settings)
        self._client.rest_client.pool_manager.connection_pool_kw["ssl_context"] = tls

    def send(
        self, method: str, path: str, body: bytes | None, headers: dict[str, str], timeouts_s: tuple[float, float]
    ) -> urllib3.BaseHTTPResponse:
        """The response with its body unread, whatever its status. Raises urllib3's errors."""
        content = msgspec.json.decode(body) if body and headers["Content-Type"].endswith("json") else body
        try:
            answer = self._client.call_api(
                method, self.url + path, self._headers | headers, content, _request_timeout=timeouts_s
            )
        except ApiException as error:  # The client wraps a failure of TLS, and nothing else.
            raise error.__context__ or error from None
        response: urllib3.BaseHTTPResponse = answer.response
        return response

    def close(self) -> None:
        # The client would leave its idle sockets open until the garbage collector comes by.
        pools = self._client.rest_client.pool_manager.pools
        opened = list(filter(None, map(pools.get, pools.keys())))
        self._client.close()
        for pool in opened:
            pool.close()


def _address(text: str, subject: str) -> Url:
    try:
        url = parse_url(text if "://" in text else f"http://{text}")
    except (TypeError, ValueError):
        url = Url()
    if not url.host or url.scheme not in ("http", "https"):
        raise PodlifeError(f"{subject} is not an http or https URL.")
    return url


def _credentials(context: Context) -> dict[str, Any]:
    user = dict(context.user)
    if "tokenFile" in user:  # The file wins, as in kubectl, since only its token gets renewed.
        user.pop("token", None)
    if user.pop("exec", None) and not user.keys() & {"token", "tokenFile", "username", "client-key", "client-key-data"}:
        user |= run_plugin(context)
    return user


def _load(context: Context, url: str, user: dict[str, Any], settings: Configuration) -> ssl.SSLContext:
    config = {
        "contexts": [{"name": "only", "context": {"cluster": "only", "user": "only"}}],
        "clusters": [{"name": "only", "cluster": context.cluster | {"server": url}}],
        "users": [{"name": "only", "user": user}],
    }
    # Left to itself, the client keeps keys in files until a clean exit.
    with _loading, tempfile.TemporaryDirectory() as folder:
        loader = KubeConfigLoader(config, "only", config_persister=context.save_refreshed_token, temp_file_path=folder)
        loader.load_and_set(settings)
        if "auth-provider" in user and not settings.api_key:
            raise PodlifeError(f"The auth provider of {context} gave no token; log in again with kubectl.")
        tls = ssl.create_default_context(cafile=settings.ssl_ca_cert)
        tls.verify_flags = ssl.VERIFY_X509_PARTIAL_CHAIN  # As in Go, an intermediate is authority enough.
        if settings.cert_file:
            tls.load_cert_chain(settings.cert_file, settings.key_file, password="")
    settings.ssl_ca_cert = settings.cert_file = settings.key_file = None
    # The client would take the text "false" for true.
    settings.verify_ssl = tls.check_hostname = context.cluster.get("insecure-skip-tls-verify") is not True
    if not settings.verify_ssl:  # The user chose this; a warning for each request would bury the result.
        warnings.filterwarnings("ignore", category=urllib3.exceptions.InsecureRequestWarning)
    return tls


def _headers(context: Context, authorization: str) -> urllib3.HTTPHeaderDict:
    user, headers = context.user, urllib3.HTTPHeaderDict(Accept="application/json")
    wanted = {
        "User-Agent": [f"podlife-kit/{__version__}"],
        "Authorization": [authorization.strip()],
        "Impersonate-User": [user.get("as")],
        "Impersonate-Uid": [user.get("as-uid")],
        "Impersonate-Group": user.get("as-groups", []),
        **{f"Impersonate-Extra-{quote(key, safe='')}": extra for key, extra in user.get("as-user-extra", {}).items()},
    }
    for name, values in wanted.items():
        for value in filter(None, values):
            if not value.isprintable():  # Sending it would raise an error that quotes it.
                raise PodlifeError(f"The {name} header of {context} would hold a line break or a control character.")
            headers.add(name, value.encode().decode("latin-1"))
    return headers


def _choose_proxy(context: Context, server: Url, settings: Configuration) -> None:
    if "proxy-url" in context.cluster:  # NO_PROXY and loopback exempt only from the environment's proxy.
        settings.no_proxy = None
    elif server.host in _LOOPBACK:
        settings.proxy = None
    if settings.proxy:
        proxy = _address(settings.proxy, f"The proxy of {context}")
        settings.proxy = proxy._replace(auth=None).url
        login = proxy.auth and unquote(proxy.auth, "latin-1")
        settings.proxy_headers = urllib3.make_headers(proxy_basic_auth=login)
