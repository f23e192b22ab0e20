"""Cuts the browser's wheel from the running package, so the site always has the engine that built it."""

import base64
import hashlib
import io
import zipfile

from eyeline import __version__
from eyeline.site import PACKAGE

NAME = f"eyeline-{__version__}-py3-none-any.whl"
BUILD_ONLY = ("__main__.py", "cli", "site", "lessons", "web")
"""These need other packages, which the browser would have to download."""


def browser_wheel() -> bytes:
    """The same sources give the same bytes."""
    sources = sorted(path.relative_to(PACKAGE) for path in PACKAGE.rglob("*") if path.suffix in (".py", ".css"))
    files = {f"eyeline/{p.as_posix()}": (PACKAGE / p).read_bytes() for p in sources if p.parts[0] not in BUILD_ONLY}
    info = f"eyeline-{__version__}.dist-info"
    files[f"{info}/METADATA"] = f"Metadata-Version: 2.1\nName: eyeline\nVersion: {__version__}\n".encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nGenerator: eyeline\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record = "".join(f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
