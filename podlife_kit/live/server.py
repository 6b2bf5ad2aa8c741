"""Requests to one API server: retries, renewed credentials, and one sentence for each way to fail."""

import os
import re
import threading
import time
from pathlib import Path
from typing import Any

import msgspec
import urllib3
from urllib3 import exceptions

from podlife_kit.errors import PodlifeError
from podlife_kit.live.credentials import credentials_of, in_cluster_context
from podlife_kit.live.kubeconfig import Context, choose_context, kubeconfig_candidates
from podlife_kit.live.transport import open_pool, server_url

_CONNECT_TIMEOUT_S = 5.0
_ANSWER_TIMEOUT_S = 70.0  # The API server itself gives up after 60 s.
_GREETING_TIMEOUT_S = 10.0
_RETRY_PAUSES_S = (0.2, 0.5, 1.0, 2.0)
_LONGEST_RETRY_AFTER_S = 10.0
_PASSING_TROUBLE = {429, 500, 502, 503, 504}


class Unreachable(PodlifeError):
    """The server gave no usable answer."""


class Refused(PodlifeError):
    """The server answered with an error."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(f"{message} (HTTP {status})")
        self.status = status
        self.message = message


class ApiServer:
    """The server of a kubeconfig context. Safe to share between threads."""

    def __init__(self, context: str | None = None, kubeconfig: Path | None = None) -> None:
        self._candidates = [kubeconfig] if kubeconfig else kubeconfig_candidates()
        self.context, self._pool = self._log_in(context)
        self.url = server_url(self.context)
        self._renewing = threading.Lock()

    def close(self) -> None:
        self._pool.clear()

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
        stream: bool = False,
        timeout_s: float = _ANSWER_TIMEOUT_S,
    ) -> urllib3.BaseHTTPResponse:
        pauses = list(_RETRY_PAUSES_S)
        renewed = False
        while True:
            pool = self._pool
            headers = urllib3.HTTPHeaderDict(pool.headers)
            if body is not None:
                headers["Content-Type"] = content_type
            try:
                response = pool.request(
                    method,
                    self.url + path,
                    body=body,
                    headers=headers,
                    preload_content=not stream,
                    timeout=urllib3.Timeout(connect=_CONNECT_TIMEOUT_S, read=timeout_s),
                    retries=False,
                    redirect=False,
                )
                if response.status < 300:
                    return response
                refusal = Refused(response.status, _status_message(response))
            except exceptions.HTTPError as error:
                was_cut_off = isinstance(error, exceptions.ProtocolError)
                if not (was_cut_off and method == "GET" and pauses):
                    raise Unreachable(f"Cannot reach the API server at {self.url}: {_cause(error)}.") from None
                time.sleep(pauses.pop(0))
                continue
            if response.status == 401:
                if renewed:
                    raise PodlifeError(
                        f"The API server at {self.url} rejected the credentials of context "
                        f"{self.context.name!r} (HTTP 401); log in again."
                    )
                self._renew_credentials(pool)
                renewed = True
            elif pauses and (response.status == 429 or (response.status in _PASSING_TROUBLE and method == "GET")):
                time.sleep(max(pauses.pop(0), _retry_after_s(response)))
            else:
                raise refusal

    def _renew_credentials(self, rejected: urllib3.PoolManager) -> None:
        with self._renewing:
            if rejected is not self._pool:  # Another thread has just done it.
                return
            context, pool = self._log_in(self.context.name if self._files() else None)
            if server_url(context) != self.url:
                raise PodlifeError(f"Context {context.name!r} no longer points at {self.url}.")
            self._pool = pool

    def _files(self) -> list[Path]:
        return [file for file in self._candidates if file.exists()]

    def _log_in(self, name: str | None) -> tuple[Context, urllib3.PoolManager]:
        if files := self._files():
            context = choose_context(files, name)
        elif name is None and os.environ.get("KUBERNETES_SERVICE_HOST"):
            context = in_cluster_context()
        else:
            looked_at = ", ".join(map(str, self._candidates))
            raise PodlifeError(f"There is no kubeconfig at {looked_at}; log in to a cluster or set KUBECONFIG.")
        try:
            return context, open_pool(context, credentials_of(context, files))
        except (OSError, ValueError) as error:
            raise PodlifeError(
                f"A certificate, key or token of context {context.name!r} is unusable: {error}."
            ) from None

    def _parse(self, body: bytes) -> dict[str, Any]:
        try:
            return msgspec.json.decode(body, type=dict[str, Any])
        except msgspec.DecodeError:
            raise Unreachable(f"The server at {self.url} does not answer like a Kubernetes API server.") from None


def _status_message(response: urllib3.BaseHTTPResponse) -> str:
    try:
        return str(msgspec.json.decode(response.data)["message"])
    except (msgspec.DecodeError, KeyError, TypeError):
        return response.reason or "no reason given"


def _retry_after_s(response: urllib3.BaseHTTPResponse) -> float:
    asked = response.headers.get("Retry-After", "")
    return min(float(asked), _LONGEST_RETRY_AFTER_S) if asked.isdecimal() else 0.0


def _cause(error: exceptions.HTTPError) -> str:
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
