"""The commands that take scenes."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from eyeline.cli.failure import UNREADABLE
from eyeline.core.errors import SceneError
from eyeline.core.rules import counted
from eyeline.core.scene import Verdict
from eyeline.lessons.course import COURSE_FILE, load_course, load_lesson
from eyeline.loading import load


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--json", "as_json", is_flag=True, help="Print every step's facts and findings as JSON.")
@click.option("--explain", is_flag=True, help="Print the findings of steps that hold, too.")
def check(paths: Sequence[str], as_json: bool, explain: bool) -> None:
    """Run the steps of scene files, or of all those in a folder. A course's lessons are checked too.

    Exits with 0 if every step holds, 1 if an expect fails, and 2 if a file cannot be read.
    """
    reports: list[dict[str, Any]] = []
    for file in _scene_files(paths):
        try:
            steps = _run(file, quiet=as_json, explain=explain)
            reports.append({"file": file, "ok": all(step["ok"] for step in steps), "steps": steps})
        except SceneError as error:
            reports.append({"file": file, "ok": False, "error": str(error)})
            click.echo(f"Error: {error}", err=True)
    click.echo(json.dumps({"files": reports}, indent=2) if as_json else _summary(reports))
    sys.exit(UNREADABLE if any("error" in r for r in reports) else 0 if all(r["ok"] for r in reports) else 1)


def _scene_files(paths: Sequence[str]) -> Iterator[str]:
    for path in paths:
        found = [
            str(file)
            for file in sorted(Path(path).rglob("*") if Path(path).is_dir() else ())
            if file.suffix.lower() in (".toml", ".json")
            and not file.is_dir()
            and not any(part.startswith(".") for part in file.relative_to(path).parts)
        ]
        # A course is checked as a whole, through its course.toml.
        yield from [file for file in found if not _is_lesson(Path(file))] or found or [path]


def _is_lesson(file: Path) -> bool:
    return (file.resolve().parent.parent / COURSE_FILE).is_file()


def _run(file: str, *, quiet: bool, explain: bool) -> list[dict[str, Any]]:
    if Path(file).is_dir():
        raise SceneError("This folder holds no .toml or .json file.", file=file)
    if Path(file).name == COURSE_FILE or _is_lesson(Path(file)):
        (load_course if Path(file).name == COURSE_FILE else load_lesson)(Path(file))
        if not quiet:
            click.echo(f"{file}: every claim holds")
        return []
    scene = load(file)
    if not quiet:
        click.echo(file if scene.steps else f"{file}: no steps")
    records = []
    for number, verdict in enumerate(scene.play(), 1):
        records.append(verdict.record(number))
        if not quiet:
            _print(number, verdict, explain=explain)
    return records


def _print(number: int, verdict: Verdict, *, explain: bool) -> None:
    mark = click.style("ok  ", fg="green") if verdict.ok else click.style("FAIL", fg="red", bold=True)
    click.echo(f"  {mark} step {number}: {verdict.headline}")
    if explain or not verdict.ok:
        for line in filter(None, [verdict.entry.note, *verdict.problems, *verdict.findings, *verdict.readings]):
            click.echo(f"         {line}")


def _summary(reports: Sequence[dict[str, Any]]) -> str:
    steps = [step for report in reports for step in report.get("steps", ())]
    unread = sum("error" in report for report in reports)
    summary = f"{counted(len(steps), 'step', 'steps')} in {counted(len(reports) - unread, 'file', 'files')}"
    failed = sum(not step["ok"] for step in steps)
    if not steps and not unread:
        return f"{counted(len(reports), 'file', 'files')} checked."
    return f"{summary}, {failed} failed." + (
        f" {counted(unread, 'file', 'files')} could not be read." if unread else ""
    )
