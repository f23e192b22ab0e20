"""Serves a site from memory, to this computer alone."""

import errno
import hashlib
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote, unquote, urlsplit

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

    def __init__(self, files: Mapping[str, bytes], port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.files = files

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"


def listen(files: Mapping[str, bytes], port: int | None = None) -> SiteServer:
    """With no port given, takes the usual one if it is free and otherwise any."""
    try:
        return SiteServer(files, USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return listen(files, 0)
        raise BuildError(f"Cannot serve on port {port or USUAL_PORT}: {error.strerror}. Try another --port.") from None


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        files = self.server.files
        path = unquote(urlsplit(self.path).path).lstrip("/")
        name = f"{path}index.html" if path.endswith("/") or not path else path
        if f"{name}/index.html" in files:
            self._send(HTTPStatus.FOUND, {"Location": f"/{quote(path)}/"})
        elif name not in files:
            self.send_error(HTTPStatus.NOT_FOUND)
        elif (etag := f'"{hashlib.sha256(files[name]).hexdigest()[:16]}"') == self.headers["If-None-Match"]:
            self._send(HTTPStatus.NOT_MODIFIED, {"ETag": etag})
        else:
            kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
            self._send(HTTPStatus.OK, {"Content-Type": kind, "ETag": etag, "Cache-Control": "no-cache"}, files[name])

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
