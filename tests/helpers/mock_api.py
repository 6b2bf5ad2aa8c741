"""A scripted API server on loopback, for the failures that a real one does not give on demand."""

import json
import select
import socket
import ssl
import threading
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qsl, urlsplit

Json = dict[str, Any]
PODS = "/api/v1/pods"
SERVER_DATE = "Tue, 03 Mar 2020 10:00:00 GMT"


@dataclass
class Reply:
    body: Json | bytes
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    cut_off: bool = False
    stalls: bool = False  # After the body it stays open and sends nothing, whatever timeout was asked for.
    held_until: threading.Event | None = None  # Not even the headers come before this.


@dataclass
class Request:
    path: str
    query: dict[str, str]
    headers: Message
    client_name: str | None = None  # From its certificate.


def pod(name: str, version: int = 1, **fields: object) -> Json:
    return {"metadata": {"name": name, "namespace": "shop", "uid": name, "resourceVersion": str(version)}, **fields}


def page(*items: Json, version: int = 1, token: str = "") -> Reply:
    return Reply({"metadata": {"resourceVersion": str(version), "continue": token}, "items": items})


def failure(status: int, message: str = "no", **headers: str) -> Reply:
    return Reply({"kind": "Status", "code": status, "message": message}, status, headers)


def frames(*changes: tuple[str, Json], then: bytes = b"") -> Reply:
    """A watch that sends these and ends; with `then`, it is cut off in the middle of a line."""
    lines = b"".join(json.dumps({"type": change, "object": target}).encode() + b"\n" for change, target in changes)
    return Reply(lines + then, cut_off=bool(then))


class MockApi(ThreadingHTTPServer):
    """Gives each path's scripted replies in order. After those, lists are empty and watches are quiet."""

    request_queue_size = 64

    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.replies: dict[str, deque[Reply]] = defaultdict(deque)
        self.watches: dict[str, deque[Reply]] = defaultdict(deque)
        self.requests: list[Request] = []
        self.token: str | None = None
        self.every_list = page()
        self.takes_posts = False
        self.tunnels_to: MockApi | None = None
        self.closing = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()

    def write_kubeconfig(self, path: Path, user: Json | None = None, name: str = "mock", **cluster: object) -> None:
        if self.url.startswith("https") and not cluster.keys() & {
            "certificate-authority-data",
            "insecure-skip-tls-verify",
        }:
            cluster = {"certificate-authority": "ca.crt"} | cluster
        config = {
            "current-context": name,
            "contexts": [{"name": name, "context": {"cluster": name, "user": name, "namespace": "shop"}}],
            "clusters": [{"name": name, "cluster": {"server": self.url, **cluster}}],
            "users": [{"name": name, "user": user or {}}],
        }
        path.write_text(json.dumps(config))

    def queries(self, path: str) -> list[dict[str, str]]:
        return [request.query for request in self.requests if request.path == path]

    def reply_to(self, request: Request) -> Reply | None:
        self.requests.append(request)
        if self.token and request.headers.get("Authorization") != f"Bearer {self.token}":
            return failure(401, "Unauthorized")
        if "watch" in request.query:
            return self.watches[request.path].popleft() if self.watches[request.path] else None
        if self.replies[request.path]:
            return self.replies[request.path].popleft()
        fixed = {"/version": Reply({"gitVersion": "v1.34.0"}), "/apis": Reply({"groups": []})}
        return fixed.get(request.path, self.every_list)


class _Handler(BaseHTTPRequestHandler):
    """Unless a test allows it, any write would fail the test."""

    server: MockApi
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(OSError):
            super().handle()

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        certificate = self.connection.getpeercert() if isinstance(self.connection, ssl.SSLSocket) else None
        client_name = certificate["subject"][-1][0][1] if certificate else None
        request = Request(url.path, dict(parse_qsl(url.query)), self.headers, client_name)
        reply = self.server.reply_to(request)
        while reply and reply.held_until and not reply.held_until.wait(0.01):
            if self.server.closing.is_set():
                return
        self.send_response_only(reply.status if reply else 200)
        for name, value in {
            "Date": SERVER_DATE,
            "Transfer-Encoding": "chunked",
            **(reply.headers if reply else {}),
        }.items():
            self.send_header(name, value)
        self.end_headers()
        if reply is None:
            self.server.closing.wait(float(request.query["timeoutSeconds"]))
            reply = Reply(b"")
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        chunk = b"%x\r\n%s\r\n" % (len(body), body) if body else b""
        self.close_connection = reply.cut_off or reply.stalls or self.server.closing.is_set()
        self.wfile.write(chunk + (b"" if reply.cut_off or reply.stalls else b"0\r\n\r\n"))
        if reply.stalls:
            self.server.closing.wait()

    def do_POST(self) -> None:
        if not self.server.takes_posts:
            return self.send_error(501)
        self.rfile.read(int(self.headers["Content-Length"]))
        return self.do_GET()

    def do_CONNECT(self) -> None:
        """As a proxy. Whatever host is asked for, the tunnel leads to the test's own server."""
        self.server.requests.append(Request(self.path, {}, self.headers))
        self.close_connection = True
        with socket.create_connection(self.server.tunnels_to.server_address) as far:
            self.send_response_only(200)
            self.end_headers()
            other_end = {self.connection: far, far: self.connection}
            while data := (ready := select.select(list(other_end), [], [])[0][0]).recv(1 << 16):
                other_end[ready].sendall(data)

    def log_message(self, format: str, *args: object) -> None:
        pass
