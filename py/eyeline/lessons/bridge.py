"""Checks a lesson in the browser, and gives its HTML."""

from eyeline.core import files
from eyeline.core.steps import Data
from eyeline.lessons.course import loads_lesson
from eyeline.lessons.page import lesson_html
from eyeline.widget import links, opening


def answer(request: Data) -> dict[str, str]:
    content, houses = (
        (links.unpack_lesson(request["link"]).encode(), {}) if "link" in request else opening.sent_files(request)
    )
    html = lesson_html(loads_lesson(content, request.get("name", "The link's lesson"), houses=houses))
    return {"text": html, "fragment": links.pack_lesson(files.decode(content))}
