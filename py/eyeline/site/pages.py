"""The site's pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from eyeline import __version__
from eyeline.core.errors import SceneError
from eyeline.core.rules import BASES, Rule
from eyeline.core.system import System
from eyeline.lessons.model import Chapter, Course, Lesson
from eyeline.lessons.page import environment
from eyeline.loading import load
from eyeline.site import WEB, extras
from eyeline.site.runtime import PYODIDE_VERSION
from eyeline.systems import SYSTEMS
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


Plan = Iterator[tuple[str, str, dict[str, Any]]]
"""The path, template and context of each page."""


def pages(course: Course, build: str) -> dict[str, bytes]:
    """Each page by its path. All links are relative, so the site works under any sub-path."""
    stops = [Stop(c, lesson, n) for c in course.chapters for n, lesson in enumerate(c.lessons, 1)]
    in_course = _rendered(_course_plan(stops), course=course, stops=stops, build=build)
    return in_course | _reference_pages(build, _last_change())


def kit_pages() -> dict[str, bytes]:
    """The pages that a figure links to, for a site that has no course."""
    return _rendered(_kit_plan(), is_kit=True)


@lru_cache(maxsize=1)
def _reference_pages(build: str, last_change: float) -> dict[str, bytes]:
    """They are the same for every course, so a server makes them again only if Eyeline's own files change."""
    return _rendered(_reference_plan(), build=build)


def _last_change() -> float:
    return max(path.stat().st_mtime for path in WEB.rglob("*.*") if WEB / "course" not in path.parents)


def _rendered(plan: Plan, **shared: Any) -> dict[str, bytes]:
    made = environment()
    versions = {"eyeline": __version__, "pyodide": PYODIDE_VERSION}
    made.globals.update(systems=list(SYSTEMS.values()), bases=BASES, system=None, stop=None, versions=versions)
    made.globals.update({"is_kit": False, **shared})
    return {
        f"{path}index.html": made.get_template(template).render(root=_root(path), path=path, **context).encode()
        for path, template, context in plan
    }


def _course_plan(stops: Sequence[Stop]) -> Plan:
    yield "", "front.html", {"system": SYSTEMS["hex-lines"], "toy": _example("front")}
    yield "learn/", "course.html", {}
    for stop, following in zip(stops, [*stops[1:], None], strict=True):
        yield stop.path, "lesson.html", {"stop": stop, "following": following}


def _reference_plan() -> Plan:
    yield "about/", "about.html", {}
    yield "offline/", "offline-page.html", {}
    yield "lesson/", "open-lesson.html", {}
    yield "embed/", "embed.html", {"is_sandbox": False}
    for section in ("sandbox", "rules"):
        yield f"{section}/", "systems.html", {"section": section}
    examples = {rule.id: _rule_example(system, rule) for system in SYSTEMS.values() for rule in system.rules}
    starters = {}
    for system in SYSTEMS.values():
        path = WEB / "systems" / system.name / "sandbox.toml"
        starters[system.name] = path.read_text(encoding="utf-8"), (start := begin(load(path)))
        yield f"sandbox/{system.name}/", "sandbox.html", {"system": system, "start": start}
        yield f"rules/{system.name}/", "rules.html", {"system": system, "examples": examples}
    yield "playground/", "playground.html", {"starters": starters}
    yield "glossary/", "glossary.html", {"terms": extras.glossary(), "examples": examples}
    yield "five-games/", "five-games.html", {"start": _example("five-games")}
    disputes, targeting = extras.disputes(), SYSTEMS["targeting"]
    yield "dispute/", "disputes.html", {"system": targeting, "disputes": disputes}
    for name, start in (entry for positions in disputes.values() for entry in positions.items()):
        yield f"dispute/{name}/", "dispute.html", {"system": targeting, "start": start}


def _kit_plan() -> Plan:
    yield "embed/", "embed.html", {"is_sandbox": False}
    for system in SYSTEMS.values():
        yield f"sandbox/{system.name}/", "embed.html", {"is_sandbox": True}
        yield f"rules/{system.name}/", "rules.html", {"system": system, "examples": {}}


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
