"""The command that checks scenes, lessons and pages."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from eyeline.cli.failure import UNREADABLE
from eyeline.cli.finding import MARKDOWN, PAGES, Kind, docs_folder, files_in, kind_of, rulebook_of
from eyeline.core.errors import SceneError, shown
from eyeline.core.house_files import with_house
from eyeline.core.named_files import Folder
from eyeline.core.rules import counted
from eyeline.core.scene import Scene
from eyeline.core.values import Value
from eyeline.core.verdict import Verdict
from eyeline.integrations.blocks import markdown_blocks, page_lines, rst_blocks
from eyeline.integrations.diagrams import Page, read_diagram
from eyeline.integrations.sources import Source
from eyeline.lessons.claims import FalseClaim
from eyeline.lessons.course import COURSE_FILE, load_course, load_lesson
from eyeline.lessons.model import Lesson
from eyeline.site.plans import QUIZZES, load_plans
from eyeline.systems import SYSTEMS

_MOST_NAMED = 8
_UNLISTED = "does not list this lesson, so the course does not show it. Name it in its chapter's lessons."
_CUT_SHORT = (
    "This starts as a scene does, but has no map, and nothing that was checked names it as its house rules. "
    "If it is house rules, take out its line for format."
)


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--json", "as_json", is_flag=True, help="Print every step's facts and findings as JSON.")
@click.option("--explain", is_flag=True, help="Print the findings of steps that hold, too.")
def check(paths: Sequence[str], as_json: bool, explain: bool) -> None:
    """Check scenes, lessons, courses and the figures in .md and .rst pages, or all those in a folder.

    Exits with 0 if every step holds, 1 if an expect or a lesson's claim fails, and 2 if a file cannot be read.
    """
    run = _Run(is_quiet=as_json, explain=explain)
    for path in paths:
        with run.reading(path):
            if Path(path).is_dir():
                run.folder(path)
            else:
                run.file(path)
    run.settle_openings()
    if others := run.passed_over:
        named = others if explain else others[:_MOST_NAMED]
        more = f" and {len(others) - len(named)} more, which --explain names" if named != others else ""
        click.echo(f"Passed over as no scene or lesson: {', '.join(named)}{more}.", err=True)
    reports = run.reports
    click.echo(json.dumps({"files": reports}, indent=2) if as_json else _summary(reports))
    sys.exit(UNREADABLE if any("error" in r for r in reports) else 0 if all(r["ok"] for r in reports) else 1)


class _Run:
    def __init__(self, *, is_quiet: bool, explain: bool) -> None:
        self.is_quiet = is_quiet
        self.explain = explain
        self.reports: list[dict[str, Any]] = []
        self.passed_over: list[str] = []
        self.covered: set[Path] = set()
        """Lessons that have been checked with their course."""
        self.roots: dict[Path, Path] = {}
        """The docs folder of each file that a figure reads."""
        self.houses: set[Path | None] = set()
        """The files that scenes name as their house rules."""
        self.openings: list[str] = []

    def folder(self, folder: str) -> None:
        before = len(self.reports) + len(self.openings)
        kinds: dict[Path, Kind] = {}
        for path in files_in(folder):
            with self.reading(str(path)):
                if path.suffix.lower() in PAGES:
                    self._page(str(path), Path(folder))
                else:
                    kinds[path] = kind_of(path)
        # Courses come first, since each covers its lessons.
        for path, kind in sorted(kinds.items(), key=lambda item: item[1] != "course"):
            if kind == "other":
                self.passed_over.append(str(path))
            elif path.resolve() not in self.covered:
                with self.reading(str(path)):
                    self._data(str(path), kind)
        is_covered = not self.covered.isdisjoint(path.resolve() for path in kinds)
        if len(self.reports) + len(self.openings) == before and not is_covered:
            raise SceneError("This folder holds no scene, no lesson and no page with a figure.", file=folder)

    def file(self, file: str) -> None:
        if Path(file).suffix.lower() not in PAGES:
            self._data(file, kind_of(Path(file)))
        elif not self._page(file, Path(file).parent):
            self._hold(file, "no figures")

    def settle_openings(self) -> None:
        """Last of all, when it is known which of them the scenes take for house rules."""
        for file in self.openings:
            with self.reading(file):
                if Folder.of(Path(file).parent).find(Path(file).name) not in self.houses:
                    raise SceneError(_CUT_SHORT, file=file)
                self._data(file, "house")

    @contextmanager
    def reading(self, file: str, **place: int) -> Iterator[None]:
        try:
            yield
        except FalseClaim as error:
            number = int(error.place[1]) + 1 if error.place[1:] and isinstance(error.place[1], int) else 1
            step = {
                "step": number,
                "ok": False,
                "facts": {},
                "findings": [],
                "problems": [error.cause],
                "at": _at(error),
            }
            self.reports.append({"file": file, "ok": False, "steps": [step]})
            self._say(f"{file}\n  {_mark(is_ok=False)} {error}")
        except SceneError as error:
            self.reports.append({"file": file, **place, "ok": False, "error": str(error)})
            click.echo(f"Error: {error}", err=True)

    def _page(self, file: str, given: Path) -> int:
        path = Path(file)
        try:
            lines = page_lines(path.read_bytes())
        except OSError as error:
            raise SceneError(f"Cannot read the file: {error.strerror}.", file=file) from None
        blocks = list(markdown_blocks(lines, myst=True) if path.suffix.lower() in MARKDOWN else rst_blocks(lines))
        for block in blocks:
            with self.reading(file, line=block.line):
                diagram = read_diagram(block, Page(file, path.parent, docs_folder(path, given)))
                self.roots |= {each.resolve(): diagram.source.folder.root for each in diagram.files}
                self._play(diagram.scene, diagram.source, f"{file}, line {block.line}", file=file, line=block.line)
        return len(blocks)

    def _data(self, file: str, kind: Kind) -> None:
        if kind == "house":
            self._hold(file, f"house rules for {' or '.join(_systems_for(Path(file)))}")
        elif kind == "opening":
            self.openings.append(file)
        elif kind in ("course", "lesson"):
            self._lessons(Path(file), is_course=kind == "course")
        else:
            source = Source.of(Path(file), file, self.roots.get(Path(file).resolve()) or rulebook_of(Path(file)))
            self._play(source.load(), source, file, file=file)

    def _lessons(self, path: Path, *, is_course: bool) -> None:
        try:
            if is_course:
                for chapter in (course := load_course(path, self._lesson)).chapters:
                    folder = path.parent / chapter.id
                    self.covered |= {(folder / f"{each.id}.toml").resolve() for each in chapter.lessons}
                quizzes = (plan.quiz.id for plan in load_plans(path, course))
                self.covered |= {(path.parent / QUIZZES / f"{id_}.toml").resolve() for id_ in quizzes}
            elif listing := _leaving_out(path, self._lesson(path)):
                click.echo(f"Note: {path}: {listing} {_UNLISTED}", err=True)
        except SceneError as error:
            # A course stops at its first bad lesson. In a folder, the others are then checked one by one.
            self.covered.add(Path(error.file or path).resolve())
            with self.reading(error.file or str(path)):
                raise
        else:
            self._hold(str(path), "every claim holds")

    def _lesson(self, path: Path) -> Lesson:
        lesson = load_lesson(path)
        self.houses |= {step.start.scene.origin.house for step in lesson.steps}
        return lesson

    def _play(self, scene: Scene, source: Source, heading: str, **place: str | int) -> None:
        self.houses.add(scene.origin.house)
        self._say(heading if scene.steps else f"{heading}: no steps")
        steps = []
        for number, (verdict, failure) in enumerate(source.play(scene), 1):
            steps.append(verdict.record(number) | ({"at": _at(failure)} if failure else {}))
            self._print(number, verdict, failure)
        self.reports.append({**place, "ok": all(step["ok"] for step in steps), "steps": steps})

    def _print(self, number: int, verdict: Verdict, failure: SceneError | None) -> None:
        self._say(f"  {_mark(is_ok=verdict.ok)} step {number}: {verdict.headline}")
        if self.explain or failure:
            problems = [
                SceneError(words, file=failure.file, line=failure.line) for words in verdict.problems if failure
            ]
            for line in filter(None, [verdict.entry.note, *problems, *verdict.findings, *verdict.readings]):
                self._say(f"         {line}")

    def _hold(self, file: str, words: str) -> None:
        self._say(f"{file}: {words}")
        self.reports.append({"file": file, "ok": True, "steps": []})

    def _say(self, words: str) -> None:
        if not self.is_quiet:
            click.echo(words)


def _leaving_out(path: Path, lesson: Lesson) -> str | None:
    """The file of the course that a lesson lies in, if that does not list it. A quiz belongs to a class plan."""
    listed = set()

    def note(each: Path) -> Lesson:
        listed.add(each.resolve())
        return lesson

    folders = Path(os.path.abspath(path)).parents[:2]  # noqa: PTH100 (Links are kept.)
    course = next((folder / COURSE_FILE for folder in folders if (folder / COURSE_FILE).is_file()), None)
    if course is None or folders[0].name == QUIZZES:
        return None
    try:
        load_course(course, note)
    except SceneError:
        return None  # It is reported when the course is checked.
    return None if path.resolve() in listed else shown(course)


def _systems_for(house: Path) -> list[str]:
    """A file of house rules need not say which system it is for."""
    fitting, errors = [], []
    for system in SYSTEMS.values():
        try:
            with_house(Value({"house": house.name}).table(), system, Folder.of(house.parent), {})
            fitting.append(system.name)
        except SceneError as error:
            errors.append(error)
    if not fitting:
        # The system that got furthest into the file is the likeliest.
        raise max(errors, key=lambda error: (len(error.place) > 1, error.line or 0))
    return fitting


def _at(failure: SceneError) -> dict[str, Any]:
    return {"file": failure.file, "line": failure.line}


def _mark(*, is_ok: bool) -> str:
    return click.style("ok  ", fg="green") if is_ok else click.style("FAIL", fg="red", bold=True)


def _summary(reports: Sequence[dict[str, Any]]) -> str:
    steps = [step for report in reports for step in report.get("steps", ())]
    read, unread = (len({r["file"] for r in reports if key in r}) for key in ("steps", "error"))
    if not steps and not unread:
        return f"{counted(read, 'file', 'files')} checked."
    failed = sum(not step["ok"] for step in steps)
    summary = f"{counted(len(steps), 'step', 'steps')} in {counted(read, 'file', 'files')}, {failed} failed."
    return summary + (f" {counted(unread, 'file', 'files')} could not be read." if unread else "")
