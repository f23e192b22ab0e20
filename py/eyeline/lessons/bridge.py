"""Checks a lesson in the browser, and gives its HTML."""

from eyeline.core.steps import Data
from eyeline.lessons.course import loads_lesson
from eyeline.lessons.page import lesson_html


def answer(request: Data) -> dict[str, str]:
    return {"text": lesson_html(loads_lesson(request["files"][0], request["name"]))}
