"""A context and its credentials, turned into a pool of connections."""

import ssl
import tempfile
import warnings
from pathlib import Path
from typing import Any

import urllib3

from podlife_kit.errors import PodlifeError
from podlife_kit.live.credentials import Credentials
from podlife_kit.live.kubeconfig import Context, Entry
from podlife_kit.version import __version__

_LOOPBACK = {"localhost", "127.0.0.1", "[::1]"}
_CONNECTIONS = 24  # A watch for each kind, and some to spare.


def server_url(context: Context) -> str:
    """The server's address, less any user name and password."""
    address = str(context.cluster.fields["server"])
    try:
        url = urllib3.util.parse_url(address if "://" in address else f"https://{address}")
    except ValueError:
        url = urllib3.util.Url()
    if not url.host or url.scheme not in ("http", "https"):
        raise PodlifeError(f"The server address of context {context.name!r} is not an http or https URL.")
    return url._replace(auth=None).url.rstrip("/")


def open_pool(context: Context, credentials: Credentials) -> urllib3.PoolManager:
    url = urllib3.util.parse_url(server_url(context))
    is_local = url.host in _LOOPBACK
    options: dict[str, Any] = {"maxsize": _CONNECTIONS, "headers": _headers(context.user, credentials, is_local)}
    if url.scheme == "https":
        tls = _tls(context.cluster, credentials)
        options |= {"ssl_context": tls, "cert_reqs": tls.verify_mode}
        options["server_hostname"] = context.cluster.fields.get("tls-server-name")
    proxy = context.cluster.fields.get("proxy-url") or (None if is_local else _proxy_from_environment(url))
    if not proxy:
        return urllib3.PoolManager(**options)
    if not proxy.startswith("http"):
        raise PodlifeError(f"Context {context.name!r} goes through a proxy that is not an http or https one.")
    login = urllib3.util.parse_url(proxy).auth
    return urllib3.ProxyManager(proxy, proxy_headers=urllib3.make_headers(proxy_basic_auth=login), **options)


def _headers(user: Entry, credentials: Credentials, is_local: bool) -> urllib3.HTTPHeaderDict:
    headers = urllib3.HTTPHeaderDict({"Accept": "application/json", "User-Agent": f"podlife-kit/{__version__}"})
    if not is_local:  # On one machine, compressing costs more than it saves.
        headers["Accept-Encoding"] = "gzip"
    if credentials.authorization:
        headers["Authorization"] = credentials.authorization
    if user.fields.get("as"):
        headers["Impersonate-User"] = user.fields["as"]
    for group in user.fields.get("as-groups") or []:
        headers.add("Impersonate-Group", group)
    return headers


def _tls(cluster: Entry, credentials: Credentials) -> ssl.SSLContext:
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if cluster.fields.get("insecure-skip-tls-verify"):
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        # The user chose this in the kubeconfig; a warning for each request would bury the result.
        warnings.filterwarnings("ignore", category=urllib3.exceptions.InsecureRequestWarning)
    elif authority := cluster.pem("certificate-authority"):
        tls.load_verify_locations(cadata=authority.decode("ascii", "ignore"))
    else:
        tls.load_default_certs()
    if credentials.certificate and credentials.key:
        with tempfile.TemporaryDirectory() as folder:  # ssl reads keys from files only.
            pair = Path(folder, "client.pem")
            pair.write_bytes(credentials.certificate + b"\n" + credentials.key)
            tls.load_cert_chain(pair)
    return tls


def _proxy_from_environment(url: urllib3.util.Url) -> str | None:
    from requests.utils import get_environ_proxies  # Unlike urllib, it knows address ranges in NO_PROXY.

    proxy: str | None = get_environ_proxies(url.url).get(url.scheme or "https")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy
