"""Builds the whole site in memory. Nothing is written until all of it has been made."""

import json
from collections.abc import Callable
from pathlib import Path

from eyeline.lessons.course import load_course
from eyeline.schema import schemas
from eyeline.site import WEB
from eyeline.site.assets import assets
from eyeline.site.engine import fingerprint
from eyeline.site.offline import with_offline
from eyeline.site.pages import pages

OWN_COURSE = WEB / "course"


def build_site(course_folder: Path = OWN_COURSE, say: Callable[[str], None] = print) -> dict[str, bytes]:
    course = load_course(course_folder)
    files = assets(say)
    files |= {f"schema/{name}": json.dumps(schema, indent=1).encode() for name, schema in schemas().items()}
    build = fingerprint(files["site.js"] + files["site.css"])
    return with_offline(files | pages(course, build), "Eyeline" if course_folder == OWN_COURSE else course.title, build)
