"""Builds the whole site in memory. Nothing is written until all of it has been made."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from eyeline.lessons.course import load_course
from eyeline.site import WEB
from eyeline.site.assets import assets
from eyeline.site.pages import pages
from eyeline.site.runtime import runtime_files

OWN_COURSE = WEB / "course"
_NOT_PRELOADED = ("js/worker/", "js/widget/photo.js")


def build_site(course_folder: Path = OWN_COURSE, say: Callable[[str], None] = print) -> dict[str, bytes]:
    course = load_course(course_folder)
    files = assets(runtime_files(say))
    code = b"".join(content for path, content in files.items() if path.endswith((".js", ".css")))
    scripts = [path for path in files if path.startswith("js/") and not path.startswith(_NOT_PRELOADED)]
    return files | pages(course, hashlib.sha256(code).hexdigest()[:12], scripts)
