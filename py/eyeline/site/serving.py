"""Serves a site from memory, to this computer alone."""

import errno
import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any, TypeVar
from urllib.parse import quote, unquote

from eyeline.site import BuildError

USUAL_PORT = 8000
# The system's own table is wrong on some machines, and browsers refuse modules and wasm of the wrong type.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, files: Mapping[str, bytes], port: int, handler: "type[Handler] | None" = None) -> None:
        super().__init__(("127.0.0.1", port), handler or Handler)
        self.files = files

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"


S = TypeVar("S", bound=SiteServer)


def listen(files: Mapping[str, bytes], port: int | None = None) -> SiteServer:
    return bound(lambda number: SiteServer(files, number), port)


def bound(server_at: Callable[[int], S], port: int | None) -> S:
    """With no port given, takes the usual one if it is free and otherwise any."""
    try:
        return server_at(USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return bound(server_at, 0)
        raise BuildError(f"Cannot serve on port {port or USUAL_PORT}: {error.strerror}. Try another --port.") from None


def file_name(address: str) -> str:
    path = unquote(address).lstrip("/")
    return f"{path}index.html" if path.endswith("/") or not path else path


class Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        self.send_from(self.server.files)

    @property
    def name(self) -> str:
        """Of the file that is asked for."""
        return file_name(self.path.partition("?")[0])

    def send_from(self, files: Mapping[str, bytes]) -> None:
        if self.name in files:
            self.send_file(self.name, files[self.name])
        elif f"{self.name}/index.html" in files:
            self._send(HTTPStatus.FOUND, {"Location": f"/{quote(self.name)}/"})
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def send_file(self, name: str, content: bytes, status: HTTPStatus = HTTPStatus.OK) -> None:
        etag = f'"{hashlib.sha256(content).hexdigest()[:16]}"'
        if status == HTTPStatus.OK and etag == self.headers["If-None-Match"]:
            self._send(HTTPStatus.NOT_MODIFIED, {"ETag": etag})
        else:
            kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
            self._send(status, {"Content-Type": kind, "ETag": etag, "Cache-Control": "no-cache"}, content)

    def do_HEAD(self) -> None:
        self.do_GET()

    def _send(self, status: HTTPStatus, headers: Mapping[str, str], body: bytes = b"") -> None:
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def handle(self) -> None:
        # A visitor who leaves a page drops its downloads.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """A page makes dozens of requests, which would bury a lesson's error."""
