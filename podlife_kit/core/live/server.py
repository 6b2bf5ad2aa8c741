"""Requests to one API server: retries, renewed credentials, and one sentence for each way to fail."""

import re
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
import urllib3
from urllib3 import exceptions

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.kube.messages import masked

if TYPE_CHECKING:
    from podlife_kit.core.live.connection import Connection

_CONNECT_TIMEOUT_S = 5.0
_ANSWER_TIMEOUT_S = 70.0  # The API server itself gives up after 60 s.
_GREETING_TIMEOUT_S = 10.0
_RETRY_PAUSES_S = (0.2, 0.5, 1.0, 2.0)
_LONGEST_RETRY_AFTER_S = 10.0
_PASSING_TROUBLE = {429, 500, 502, 503, 504}


class Unreachable(PodlifeError):
    """The server gave no usable answer."""


class LoginFailed(PodlifeError):
    """The credentials were rejected, and loading them again did not help."""


class Refused(PodlifeError):
    """The server answered with an error."""

    def __init__(self, status: int, message: str) -> None:
        message = masked(message)  # A proxy may quote the request's headers.
        super().__init__(f"{message} (HTTP {status})")
        self.status = status
        self.message = message


class ApiServer:
    """The server of a kubeconfig context. Safe to share between threads."""

    def __init__(self, context: str | None = None, kubeconfig: Path | None = None) -> None:
        self._kubeconfig = kubeconfig
        self._connection = self._log_in(context)
        self.context, self.url = self._connection.context, self._connection.url
        self._renewing = threading.Lock()
        self._renewals = 0

    def close(self) -> None:
        self._connection.close()

    def version(self) -> str | None:
        """Such as `v1.34.3`. As a first request, it shows quickly whether the server is there at all."""
        try:
            body = self.request("GET", "/version", timeout_s=_GREETING_TIMEOUT_S).data
        except Refused as refusal:
            if refusal.status == 403:
                return None
            raise Unreachable(f"The API server at {self.url} is not serving: {refusal}.") from None
        return self._parse(body).get("gitVersion")

    def get(self, path: str) -> dict[str, Any]:
        return self._parse(self.request("GET", path).data)

    def request(
        self,
        method: str,
        path: str,
        *,
        body: bytes | None = None,
        content_type: str = "application/json",
        accept: str = "application/json",
        stream: bool = False,
        timeout_s: float = _ANSWER_TIMEOUT_S,
        retries: bool = True,
    ) -> urllib3.BaseHTTPResponse:
        headers = {"Accept": accept} | ({"Content-Type": content_type} if body else {})
        pauses = list(_RETRY_PAUSES_S) if retries else []
        renewed = False
        while True:
            renewals = self._renewals
            try:
                response = self._connection.send(method, path, body, headers, (_CONNECT_TIMEOUT_S, timeout_s))
                if response.status < 300:
                    if not stream:
                        response.read(cache_content=True)
                    return response
                refusal = Refused(response.status, _status_message(response))
            except exceptions.HTTPError as error:
                is_broken_read = isinstance(error, exceptions.ProtocolError) and method == "GET"
                if not (is_broken_read and pauses):
                    raise Unreachable(f"Cannot reach the API server at {self.url}: {failure_cause(error)}.") from None
                time.sleep(pauses.pop(0))
                continue
            if response.status == 401:
                if renewed:
                    raise LoginFailed(
                        f"The API server at {self.url} rejected the credentials of context "
                        f"{self.context.name!r} (HTTP 401); log in again."
                    )
                self._renew_credentials(renewals)
                renewed = True
            elif pauses and _may_retry(method, response.status):
                time.sleep(max(pauses.pop(0), _retry_after_s(response)))
            else:
                raise refusal

    def _renew_credentials(self, renewals: int) -> None:
        with self._renewing:
            if renewals != self._renewals:  # Another thread has just tried, and a plugin may prompt each time.
                return
            try:
                connection = self._log_in(self.context.name)
            except PodlifeError as error:
                raise LoginFailed(str(error)) from None
            else:
                if connection.url != self.url:
                    raise LoginFailed(f"Context {self.context.name!r} no longer points at {self.url}.")
                self._connection = connection
            finally:
                self._renewals += 1

    def _log_in(self, name: str | None) -> "Connection":
        # The client is slow to import, which only a login should pay for.
        from podlife_kit.core.live.connection import Connection
        from podlife_kit.core.live.kubeconfig import find_context

        return Connection(find_context(name, self._kubeconfig))

    def _parse(self, body: bytes) -> dict[str, Any]:
        try:
            return msgspec.json.decode(body, type=dict[str, Any])
        except msgspec.DecodeError:
            raise Unreachable(f"The server at {self.url} does not answer like a Kubernetes API server.") from None


def _may_retry(method: str, status: int) -> bool:
    """A write is sent again only after 429, since after any other error it may have been carried out."""
    return status in _PASSING_TROUBLE if method == "GET" else status == 429


def _status_message(response: urllib3.BaseHTTPResponse) -> str:
    try:
        return str(msgspec.json.decode(response.data)["message"])
    except (msgspec.DecodeError, KeyError, TypeError):
        return response.reason or "no reason given"


def _retry_after_s(response: urllib3.BaseHTTPResponse) -> float:
    asked = response.headers.get("Retry-After", "")
    return min(float(asked), _LONGEST_RETRY_AFTER_S) if asked.isdecimal() else 0.0


def failure_cause(error: exceptions.HTTPError) -> str:
    if isinstance(error, exceptions.SSLError):
        detail = re.sub(r"^\[.*?\] | \(_ssl\.c:\d+\)", "", str(error)).rstrip(".")
        return f"TLS failed ({detail})"
    if isinstance(error, exceptions.ProxyError):
        return "its proxy cannot be reached, or refused"
    if isinstance(error, exceptions.NameResolutionError):
        return "its name does not resolve"
    if isinstance(error, exceptions.NewConnectionError):
        return str(getattr(error.__cause__, "strerror", None) or "no connection").lower()
    if isinstance(error, exceptions.TimeoutError):
        return "it did not answer in time"
    return "the connection was cut off"
