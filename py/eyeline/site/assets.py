"""The site's scripts, styles and engine."""

import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path

from eyeline.core import limits
from eyeline.draw.palette import PALETTE, themed
from eyeline.draw.picture import style_sheet
from eyeline.site import WEB, wheel
from eyeline.site.runtime import MICROPIP, PYODIDE_VERSION


def assets(runtime: Mapping[str, bytes]) -> dict[str, bytes]:
    """Each file by its path in the site."""
    engine = wheel.browser_wheel()
    # Folders are named for their contents, so a browser's cache never mixes two builds.
    runtime_folder = f"runtime/{PYODIDE_VERSION}/"
    wheel_path = f"engine/{hashlib.sha256(engine).hexdigest()[:12]}/{wheel.NAME}"
    # Some servers do not know that .mjs is JavaScript.
    files = {runtime_folder + name.replace(".mjs", ".js"): content for name, content in runtime.items()}
    files[wheel_path] = engine
    manifest = {
        "runtime": runtime_folder,
        "micropip": runtime_folder + MICROPIP.name,
        "wheel": wheel_path,
        "sizes": {path: len(content) for path, content in files.items() if not path.endswith(".js")},
        "largestFile": limits.FILE_BYTES,
    }
    shared = style_sheet() + _css("verdict")
    terms = "".join(f".t-{name} {{ --term: var(--eyeline-{name}); }}\n" for name in PALETTE)
    built = {"manifest": manifest, "styles": themed(shared + _css("widget"))}
    texts = {
        "eyeline.js": 'import "./js/widget/element.js";\n',
        "js/built.js": "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in built.items()),
        "site.css": themed(shared + terms + _css("site") + _css("lesson")),
    }
    scripts = {path.relative_to(WEB).as_posix(): _script(path) for path in sorted(WEB.glob("js/**/*.js"))}
    return files | scripts | {"icon.svg": (WEB / "icon.svg").read_bytes()} | {p: t.encode() for p, t in texts.items()}


def _script(path: Path) -> bytes:
    """Without its indents and JSDoc, which are a fifth of the download."""
    text = re.sub(r"^ +", "", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return re.sub(r"^/\*\*(?:(?!\*/).)*\*/\n", "", text, flags=re.MULTILINE | re.DOTALL).encode()


def _css(name: str) -> str:
    return re.sub(r"^ +|/\*.*?\*/", "", (WEB / "css" / f"{name}.css").read_text(encoding="utf-8"), flags=re.MULTILINE)
