"""Builds the whole site in memory. Nothing is written until all of it has been made."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path

from eyeline.lessons.course import course_file, load_course
from eyeline.schema import schemas
from eyeline.site import WEB
from eyeline.site.assets import assets
from eyeline.site.engine import fingerprint
from eyeline.site.memo import Memo
from eyeline.site.offline import with_offline
from eyeline.site.pages import pages
from eyeline.site.plans import lessons_by_name, load_plans

OWN_COURSE = WEB / "course"


def build_site(
    course_folder: Path = OWN_COURSE, say: Callable[[str], None] = print, memo: Memo | None = None
) -> dict[str, bytes]:
    memo = memo or Memo()
    course = load_course(course_folder, memo.lesson)
    files = memo.get("assets", lambda: assets(say)) | _schema_files()
    is_ours = is_own_course(course_folder)
    build = fingerprint(files["site.js"] + files["site.css"])
    plans = load_plans(course_folder, course)
    files |= pages(course, build, memo, plans, is_ours=is_ours)
    for lesson in [*lessons_by_name(course).values(), *(plan.quiz for plan in plans)]:
        files |= lesson.pictures
    return with_offline(files, "Eyeline" if is_ours else course.title, build)


def is_own_course(folder: Path) -> bool:
    return course_file(folder).parent.resolve() == OWN_COURSE.resolve()


@cache
def _schema_files() -> dict[str, bytes]:
    return {f"schema/{name}": json.dumps(schema, indent=1).encode() for name, schema in schemas().items()}
