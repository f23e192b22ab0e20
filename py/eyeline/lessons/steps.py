"""Reads one step of a lesson, and checks all that it claims."""

from collections.abc import Mapping
from dataclasses import replace

from eyeline.core import limits
from eyeline.core.scene import Scene
from eyeline.core.values import Table, Value
from eyeline.lessons import tasks
from eyeline.lessons.claims import require, run, shown
from eyeline.lessons.model import Choice, LessonStep
from eyeline.lessons.prose import Prose
from eyeline.widget.state import State

_SHARED_KEYS = ("id", "kind", "title", "text", "scene", "setup", "view", "expect", "claims", "table")
_KEYS = {
    "show": ("script",),
    "predict": ("choice",),
    "try": tasks.TRY_KEYS,
    "mission": tasks.MISSION_KEYS,
}


def read_step(value: Value, id_: str, scenes: Mapping[str, Scene]) -> LessonStep:
    table = value.table()
    kind = table.get("kind", "show").keyword(_KEYS, "kind of step")
    table.only([*_SHARED_KEYS, *_KEYS[kind]])
    scene = _stage(table, scenes)
    if "expect" in table:
        require(shown(scene, table["expect"]), table["expect"])
    for claim in table.get("claims", []).items():
        require(run(scene, claim), claim)
    charts = scene.system.charts
    chart = charts[table["table"].keyword(charts, "table")] if "table" in table else None
    step = LessonStep(
        id_, table["title"].name(), "show", Prose(scene).block(table["text"]), State.of(scene), chart=chart
    )
    readers = {"show": _show, "predict": _predict, "try": tasks.read_try, "mission": tasks.read_mission}
    return readers[kind](step, table)


def _show(step: LessonStep, table: Table) -> LessonStep:
    """A script gives the map steps of its own, to scrub through."""
    scene, entries = step.start.scene, []
    for value in table.get("script", []).items(limits.STEPS):
        verdict = require(run(scene, value), value)
        scene = verdict.scene
        entries.append(verdict.entry)
    return replace(step, start=State.of(replace(step.start.scene, steps=tuple(entries))))


def _stage(table: Table, scenes: Mapping[str, Scene]) -> Scene:
    scene = scenes[table.get("scene", next(iter(scenes))).keyword(scenes, "scene")]
    for action in table.get("setup", []).items():
        scene = require(run(scene, action), action).scene
    return replace(scene, view=scene.system.read_view(table["view"], scene.position)) if "view" in table else scene


def _predict(step: LessonStep, table: Table) -> LessonStep:
    """The engine decides which choice is right, and the author must agree."""
    scene = step.start.scene
    prose = Prose(scene)
    choices = []
    for value in table["choice"].items():
        choice = value.table(["text", "reply", "right", "expect", "claims"])
        verdicts = [run(scene, claim) for claim in choice.get("claims", []).items()]
        verdicts += [shown(scene, choice["expect"])] if "expect" in choice else []
        if not any(verdict.entry.expect for verdict in verdicts):
            value.fail('A choice needs an "expect" or "claims", so that the engine can mark it.')
        is_right = choice.get("right", False).flag()
        if is_right != all(verdict.ok for verdict in verdicts):
            problems = " ".join(problem for verdict in verdicts for problem in verdict.problems)
            value.fail(
                f"This choice is marked right. {problems}" if is_right else "This choice is true, but not marked right."
            )
        choices.append(Choice(prose.inline(choice["text"]), prose.block(choice["reply"]), is_right))
    if len(choices) < 2 or not any(choice.is_right for choice in choices):
        table["choice"].fail("A prediction needs two or more choices, and one that is right.")
    secret = State.of(replace(scene, view=replace(scene.view, secret=True)))
    return replace(step, kind="predict", start=secret, answer=step.start, choices=choices)
