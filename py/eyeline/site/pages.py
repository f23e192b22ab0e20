"""The site's pages."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import jinja2

from eyeline import __version__
from eyeline.core.errors import SceneError
from eyeline.core.rules import BASES, Rule
from eyeline.core.system import System
from eyeline.draw.markup import Markup
from eyeline.lessons.model import Chapter, Course, Lesson
from eyeline.loading import load
from eyeline.site import WEB, extras
from eyeline.site.runtime import PYODIDE_VERSION
from eyeline.systems import SYSTEMS
from eyeline.widget.frames import sharp_frame
from eyeline.widget.timeline import Response, begin


@dataclass(frozen=True)
class Stop:
    """A lesson in its place in the course."""

    chapter: Chapter
    lesson: Lesson
    number: int

    @property
    def key(self) -> str:
        return f"{self.chapter.id}/{self.lesson.id}"

    @property
    def path(self) -> str:
        return f"learn/{self.key}/"


def pages(course: Course, build: str, scripts: Sequence[str]) -> dict[str, bytes]:
    """Each page by its path. All links are relative, so the site works under any sub-path."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(WEB / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    stops = [Stop(c, lesson, n) for c in course.chapters for n, lesson in enumerate(c.lessons, 1)]
    environment.filters["script_json"] = _script_json
    environment.globals.update(
        course=course,
        stops=stops,
        systems=list(SYSTEMS.values()),
        bases=BASES,
        system=None,
        stop=None,
        build=build,
        scripts=scripts,
        versions={"eyeline": __version__, "pyodide": PYODIDE_VERSION},
        frame=sharp_frame,
        showing=Response,
    )
    return {
        f"{path}index.html": environment.get_template(template).render(root=_root(path), path=path, **context).encode()
        for path, template, context in _plan(stops)
    }


def _plan(stops: Sequence[Stop]) -> Iterator[tuple[str, str, dict[str, Any]]]:
    yield "", "front.html", {"system": SYSTEMS["hex-lines"], "toy": _example("front")}
    yield "learn/", "course.html", {}
    yield "about/", "about.html", {}
    for stop, following in zip(stops, [*stops[1:], None], strict=True):
        yield stop.path, "lesson.html", {"stop": stop, "following": following}
    for section in ("sandbox", "rules"):
        yield f"{section}/", "systems.html", {"section": section}
    examples = {rule.id: _rule_example(system, rule) for system in SYSTEMS.values() for rule in system.rules}
    for system in SYSTEMS.values():
        start = _example(f"systems/{system.name}/sandbox")
        yield f"sandbox/{system.name}/", "sandbox.html", {"system": system, "start": start}
        yield f"rules/{system.name}/", "rules.html", {"system": system, "examples": examples}
    yield "glossary/", "glossary.html", {"terms": extras.glossary(), "examples": examples}
    yield "five-games/", "five-games.html", {"start": _example("five-games")}
    disputes, targeting = extras.disputes(), SYSTEMS["targeting"]
    yield "dispute/", "disputes.html", {"system": targeting, "disputes": disputes}
    for name, start in (entry for positions in disputes.values() for entry in positions.items()):
        yield f"dispute/{name}/", "dispute.html", {"system": targeting, "start": start}


def _root(path: str) -> str:
    return "../" * path.count("/") or "./"


def _example(name: str) -> Response:
    return begin(load(WEB / f"{name}.toml"))


def _rule_example(system: System[Any], rule: Rule) -> Response:
    """An example must hold, and must be an example of its rule."""
    path = WEB / "systems" / system.name / f"{rule.id}.toml"
    scene = load(path)
    verdicts = list(scene.play())
    if problems := [problem for verdict in verdicts for problem in verdict.problems]:
        raise SceneError(problems[0], file=str(path))
    if not any(finding.rule == rule.id for verdict in verdicts for finding in verdict.findings):
        raise SceneError(f"No step of this example cites {rule.id}.", file=str(path))
    return begin(scene)


def _script_json(data: Any) -> Markup:
    """JSON that cannot end the script element that it stands in."""
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    return Markup(text.replace("</", "<\\/").replace("<!", "\\u003c!"))
