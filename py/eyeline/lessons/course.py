"""Reads a course's folder: `course.toml`, and a folder of lessons for each chapter."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from eyeline.core import files
from eyeline.core.errors import SceneError, quoted
from eyeline.core.named_files import Folder
from eyeline.core.scene import FORMAT as SCENE_FORMAT
from eyeline.core.scene import Scene
from eyeline.core.values import Value, fold
from eyeline.lessons.model import Chapter, Course, Lesson
from eyeline.lessons.pictures import with_pictures
from eyeline.lessons.steps import read_step
from eyeline.loading import check_format, read_scene
from eyeline.systems import SYSTEMS

FORMAT = 1
COURSE_FILE = "course.toml"
_MOST_STEPS = 100
_MOST_LESSONS = 200


def load_course(folder: Path, read: Callable[[Path], Lesson] | None = None) -> Course:
    path = folder if folder.is_file() else folder / COURSE_FILE
    if not path.exists():
        raise SceneError("A course is a folder that holds a course.toml, and there is none here.", file=str(folder))
    with files.document(files.read_bytes(path), str(path)) as data:
        table = Value(data).table()
        check_format(table, FORMAT)
        table.only(["format", "id", "title", "chapter"])
        values = _some(table["chapter"], _MOST_LESSONS)
        ids = _ids(value.table()["id"] for value in values)
        chapters = [
            _read_chapter(value, path.parent / id_, read or load_lesson) for id_, value in zip(ids, values, strict=True)
        ]
        return Course(_ids([table["id"]])[0], table["title"].name(), chapters)


def load_lesson(path: Path) -> Lesson:
    """It may name any file in its course's folder, so that chapters can share them."""
    course = Path(os.path.abspath(path)).parent.parent  # noqa: PTH100 (Links are kept.)
    folder = Folder.of(path.parent, course if (course / COURSE_FILE).is_file() else None)
    return loads_lesson(files.read_bytes(path), str(path), folder)


def loads_lesson(
    content: bytes, file: str, folder: Folder | None = None, houses: Mapping[str, bytes] | None = None
) -> Lesson:
    with files.document(content, file) as data:
        table = Value(data).table()
        check_format(table, FORMAT)
        table.only(["format", "rules", "title", "summary", "scene", "step"])
        system = SYSTEMS[table["rules"].keyword(SYSTEMS, "rule system")]
        scenes = {
            name.name(): _read_scene(value, system.name, folder, houses)
            for name, value in table["scene"].table().named()
        }
        if not scenes:
            table["scene"].fail("A lesson needs at least one scene.")
        values = _some(table["step"], _MOST_STEPS)
        ids = _ids(value.table()["id"] for value in values)
        steps = [read_step(value, id_, scenes) for id_, value in zip(ids, values, strict=True)]
        lesson = Lesson(Path(file).stem, table["title"].name(), table.get("summary", "").text(), system, steps)
        return with_pictures(lesson, scenes.values(), values, folder) if folder else lesson


def _read_chapter(value: Value, folder: Path, read: Callable[[Path], Lesson]) -> Chapter:
    table = value.table(["id", "title", "summary", "lessons"])
    names = _some(table["lessons"], _MOST_LESSONS)
    lessons = []
    for name, id_ in zip(names, _ids(names), strict=True):
        if not (path := folder / f"{id_}.toml").is_file():
            name.fail(f"There is no file {folder.name}/{path.name}.")
        lessons.append(read(path))
    return Chapter(folder.name, table["title"].name(), table.get("summary", "").text(), lessons)


def _read_scene(value: Value, rules: str, folder: Folder | None, houses: Mapping[str, bytes] | None) -> Scene:
    table = value.table()
    for key in ("format", "rules", "step"):
        if key in table:
            table[key].fail(f'A scene inside a lesson has no "{key}" of its own.')
    return read_scene(Value({"format": SCENE_FORMAT, "rules": rules, **value.raw}, value.place), folder, houses)


def _some(value: Value, most: int) -> list[Value]:
    return value.items(most) or value.fail("There must be at least one.")


def _ids(values: Iterable[Value]) -> list[str]:
    """Ids become parts of addresses and paths."""
    ids: list[str] = []
    for value in values:
        id_ = fold(value.name())
        if not re.fullmatch("[a-z0-9][a-z0-9-]*", id_):
            value.expected("an id made of letters, digits and hyphens")
        if id_ in ids:
            value.fail(f"The id {quoted(id_)} is used twice.")
        ids.append(id_)
    return ids
