"""Builds the whole site in memory. Nothing is written until all of it has been made."""

from collections.abc import Callable
from pathlib import Path

from eyeline.lessons.course import load_course
from eyeline.site import WEB
from eyeline.site.assets import assets
from eyeline.site.engine import fingerprint
from eyeline.site.pages import pages

OWN_COURSE = WEB / "course"


def build_site(course_folder: Path = OWN_COURSE, say: Callable[[str], None] = print) -> dict[str, bytes]:
    course = load_course(course_folder)
    files = assets(say)
    return files | pages(course, fingerprint(files["site.js"] + files["site.css"]))
