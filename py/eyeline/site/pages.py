"""The site's pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment

from eyeline import __version__
from eyeline.core.errors import SceneError
from eyeline.core.rules import BASES
from eyeline.core.system import System
from eyeline.lessons.model import Chapter, Course, Lesson
from eyeline.lessons.page import environment
from eyeline.lessons.sheets import equip
from eyeline.lessons.translation import load_translated, translated_toml
from eyeline.loading import loads
from eyeline.site import WEB, extras, paper
from eyeline.site.memo import Memo
from eyeline.site.plans import ClassPlan
from eyeline.site.plugins import sandbox_file, scene_folder
from eyeline.site.practice import practice_pages
from eyeline.site.runtime import PYODIDE_VERSION
from eyeline.site.summaries import summarised
from eyeline.systems import BUILT_IN, SYSTEMS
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


@dataclass(frozen=True)
class Owner:
    """What every page shows of a course that is not Eyeline's own."""

    title: str
    rules: tuple[str, ...]
    """The systems that it teaches."""


Plan = Iterator[tuple[str, str, dict[str, Any]]]
"""The path, template and context of each page."""


def pages(course: Course, build: str, memo: Memo, plans: Sequence[ClassPlan], *, is_ours: bool) -> dict[str, bytes]:
    """Each page by its path. All links are relative, so the site works under any sub-path."""
    stops = [Stop(c, lesson, n) for c in course.chapters for n, lesson in enumerate(c.lessons, 1)]
    owner = None if is_ours else Owner(course.title, tuple(dict.fromkeys(stop.lesson.system.name for stop in stops)))
    outline = [build, owner, course.id, course.title, [(s.key, s.chapter.title, s.lesson.title) for s in stops]]
    made = _environment(owner, course=course, stops=stops, build=build)
    in_course: dict[str, bytes] = {}
    for path, template, context in [*_course_plan(stops, owner), *paper.course_pages(course, plans)]:
        render = partial(_page, made, path, template, context)
        # The lesson is kept with its id, so that no other can come to have that id.
        lesson = context["stop"].lesson if "stop" in context else context.get("lesson")
        in_course |= memo.get(path, render, (id(lesson), lesson, outline)) if lesson else render()
    return in_course | _reference_pages(build, owner, _last_change())


def kit_pages() -> dict[str, bytes]:
    """The pages that a figure links to, for a site that has no course."""
    return _rendered(_kit_plan(), is_kit=True)


@lru_cache(maxsize=1)
def _reference_pages(build: str, owner: Owner | None, last_change: float) -> dict[str, bytes]:
    """They do not depend on what the lessons say, so a server seldom makes them again."""
    return _rendered(_reference_plan(owner), owner, build=build)


def _last_change() -> float:
    return max(path.stat().st_mtime for path in WEB.rglob("*.*") if WEB / "course" not in path.parents)


def _rendered(plan: Plan, owner: Owner | None = None, **shared: Any) -> dict[str, bytes]:
    made = _environment(owner, **shared)
    return {name: page for entry in plan for name, page in _page(made, *entry).items()}


def _page(made: Environment, path: str, template: str, context: dict[str, Any]) -> dict[str, bytes]:
    return {f"{path}index.html": made.get_template(template).render(root=_root(path), path=path, **context).encode()}


def _environment(owner: Owner | None, **shared: Any) -> Environment:
    made = equip(environment())
    versions = {"eyeline": __version__, "pyodide": PYODIDE_VERSION}
    systems = [SYSTEMS[name] for name in (owner.rules if owner else SYSTEMS)]
    made.globals.update(owner=owner, systems=systems, bases=BASES, system=None, stop=None, versions=versions)
    made.globals.update({"is_kit": False, "summarised": summarised(), **shared})
    return made


def _course_plan(stops: Sequence[Stop], owner: Owner | None) -> Plan:
    if owner:
        # A show step gives away no answer, and its map is free to be dragged about.
        shown = (step.start for step in stops[0].lesson.steps if step.kind == "show" and step.start.is_free)
        start = next(shown, None)
        toy = Response(start) if start else begin(load_translated(sandbox_file(stops[0].lesson.system)))
        yield "", "front-course.html", {"toy": toy}
    else:
        yield "", "front.html", {"system": SYSTEMS["hex-lines"], "toy": _example("front")}
    yield "learn/", "course.html", {}
    yield from practice_pages({stop.key: stop for stop in stops}, owner.rules if owner else SYSTEMS)
    for stop, following in zip(stops, [*stops[1:], None], strict=True):
        yield stop.path, "lesson.html", {"stop": stop, "following": following}


def _reference_plan(owner: Owner | None) -> Plan:
    yield "about/", "about.html", {}
    yield "offline/", "offline-page.html", {}
    yield "lesson/", "open-lesson.html", {}
    yield "embed/", "embed.html", {"is_sandbox": False}
    for section in ("sandbox", "rules"):
        yield f"{section}/", "systems.html", {"section": section}
    starters, examples = {}, {}
    # Every system has its pages, since a figure of any of them may link there.
    for system in SYSTEMS.values():
        path = sandbox_file(system)
        start = begin(load_translated(path))
        starter = own if (own := WEB / "playground" / f"{system.name}.toml").exists() else path
        text = translated_toml(starter.read_text(encoding="utf-8"))
        starters[system.name] = text, begin(loads(text, name=str(starter), folder=starter.parent))
        yield f"sandbox/{system.name}/", "sandbox.html", {"system": system, "start": start}
        examples[system.name] = _rule_examples(system)
        yield f"rules/{system.name}/", "rules.html", {"system": system, "examples": examples[system.name]}
    yield "playground/", "playground.html", {"starters": starters}
    yield from paper.reference_pages()
    if owner:
        return
    cited = {id_: example for name in BUILT_IN for id_, example in examples[name].items()}
    yield "glossary/", "glossary.html", {"terms": extras.glossary(), "examples": cited}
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
    return begin(load_translated(WEB / f"{name}.toml"))


def _rule_examples(system: System[Any]) -> dict[str, Response]:
    """A plugin may leave some out."""
    paths = {rule.id: scene_folder(system) / f"{rule.id}.toml" for rule in system.rules}
    return {id_: _rule_example(id_, path) for id_, path in paths.items() if system.name in BUILT_IN or path.is_file()}


def _rule_example(rule: str, path: Path) -> Response:
    """An example must hold, and must be an example of its rule."""
    scene = load_translated(path)
    verdicts = list(scene.play())
    if problems := [problem for verdict in verdicts for problem in verdict.problems]:
        raise SceneError(problems[0], file=str(path))
    if not any(finding.rule == rule for verdict in verdicts for finding in verdict.findings):
        raise SceneError(f"No step of this example cites {rule}.", file=str(path))
    return begin(scene)
