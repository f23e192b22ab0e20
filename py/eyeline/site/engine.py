"""The files from which a browser starts Python, and the list that tells it where they are."""

import base64
import gzip
import hashlib
import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from eyeline.core import limits
from eyeline.site import wheel
from eyeline.site.plugins import plugin_wheels
from eyeline.site.runtime import MICROPIP, PYODIDE_VERSION

_RUNTIME = f"runtime/{PYODIDE_VERSION}/"


def engine_files(runtime: Mapping[str, bytes], worker: bytes) -> tuple[dict[str, bytes], dict[str, Any]]:
    """Each file by its path in the site, and the manifest."""
    # Some servers do not know that .mjs is JavaScript.
    files = {_RUNTIME + name.replace(".mjs", ".js"): content for name, content in runtime.items()}
    runtime_paths = list(files)
    wheels = _placed(wheel.engine_wheel() | plugin_wheels())
    parts = {part: _placed(wheel.part_wheels(part)) for part in wheel.PARTS}
    script = _placed({"worker.js": worker})
    for more in (wheels, *parts.values(), script):
        files |= more
    packed = {path: _packed(content) for path, content in files.items()}
    manifest = {
        "runtime": _RUNTIME,
        "runtimeFiles": runtime_paths,
        "micropip": _RUNTIME + MICROPIP.name,
        "worker": next(iter(script)),
        "wheels": list(wheels),
        "parts": {part: list(paths) for part, paths in parts.items()},
        "files": {path: {"size": len(content), "packed": packed[path][0]} for path, content in files.items()},
        "largestFile": limits.FILE_BYTES,
    }
    return files | dict(packed.values()) | {"engine/manifest.json": json.dumps(manifest).encode()}, manifest


def _placed(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Folders are named for their contents, so a browser's cache never mixes two builds."""
    return {f"engine/{fingerprint(content)}/{name}": content for name, content in files.items()}


@lru_cache(maxsize=32)
def _packed(content: bytes) -> tuple[str, bytes]:
    """A file inside a script, which gets through where a download cannot: from disk, or past a filter."""
    data = base64.b64encode(gzip.compress(content, 6, mtime=0))
    return f"packed/{fingerprint(content)}.js", b'document.currentScript.deliver("%b");\n' % data


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
