"""Reads one step of a lesson, and checks all that it claims."""

from collections.abc import Mapping
from dataclasses import replace

from eyeline.core.scene import Scene, Verdict
from eyeline.core.script import read_entry
from eyeline.core.steps import Data
from eyeline.core.values import Table, Value
from eyeline.goals import Judgement, Task
from eyeline.lessons.model import Choice, LessonStep
from eyeline.lessons.prose import Prose
from eyeline.widget import gestures
from eyeline.widget.state import State

_SHARED_KEYS = ("id", "kind", "title", "text", "scene", "setup", "view", "expect", "claims", "table")
_KEYS = {
    "show": (),
    "predict": ("choice",),
    "try": ("goal", "move", "tools", "most_changes", "hints", "solution", "success", "mistake"),
}


def read_step(value: Value, id_: str, scenes: Mapping[str, Scene]) -> LessonStep:
    table = value.table()
    kind = table.get("kind", "show").keyword(_KEYS, "kind of step")
    table.only([*_SHARED_KEYS, *_KEYS[kind]])
    scene = _stage(table, scenes)
    if "expect" in table:
        _require(_shown(scene, table["expect"]), table["expect"])
    for claim in table.get("claims", []).items():
        _require(_run(scene, claim), claim)
    charts = scene.system.charts
    chart = charts[table["table"].keyword(charts, "table")] if "table" in table else None
    step = LessonStep(
        id_, table["title"].name(), "show", Prose(scene).block(table["text"]), State.of(scene), chart=chart
    )
    return _predict(step, table) if kind == "predict" else _try(step, table) if kind == "try" else step


def _stage(table: Table, scenes: Mapping[str, Scene]) -> Scene:
    scene = scenes[table.get("scene", next(iter(scenes))).keyword(scenes, "scene")]
    for action in table.get("setup", []).items():
        scene = _require(_run(scene, action), action).scene
    return replace(scene, view=scene.system.read_view(table["view"], scene.position)) if "view" in table else scene


def _predict(step: LessonStep, table: Table) -> LessonStep:
    """The engine decides which choice is right, and the author must agree."""
    scene = step.start.scene
    prose = Prose(scene)
    choices = []
    for value in table["choice"].items():
        choice = value.table(["text", "reply", "right", "expect", "claims"])
        verdicts = [_run(scene, claim) for claim in choice.get("claims", []).items()]
        verdicts += [_shown(scene, choice["expect"])] if "expect" in choice else []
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


def _try(step: LessonStep, table: Table) -> LessonStep:
    scene = step.start.scene
    editor, prose = scene.system.editor, Prose(scene)
    mistakes = [value.table(["when", "example", "reply"]) for value in table.get("mistake", []).items()]
    task = Task(
        goal=_questions(scene, table["goal"]),
        move=[piece.keyword(editor.pieces(scene.position), "unit") for piece in table.get("move", []).items()],
        tools=[tool.keyword([t.name for t in editor.tools], "tool") for tool in table.get("tools", []).items()],
        most_changes=table["most_changes"].whole(1, 9999) if "most_changes" in table else None,
        mistakes=[_questions(scene, mistake["when"]) for mistake in mistakes],
    )
    start = State.of(scene, task)
    if task.judge(scene, scene).met:
        table["goal"].fail("The goal is met before the learner has done anything.")
    solved = _replay(start, table["solution"])
    if not task.judge(scene, solved.scene).met:
        table["solution"].fail("This does not meet the goal, within the changes that the task allows.")
    for index, mistake in enumerate(mistakes):
        if task.judge(scene, _replay(start, mistake["example"]).scene) != Judgement(met=False, mistake=index):
            mistake["example"].fail("This example would not get this mistake's reply.")
    return replace(
        step,
        kind="try",
        start=start,
        answer=solved,
        hints=[prose.block(hint) for hint in table.get("hints", []).items()],
        mistakes=[prose.block(mistake["reply"]) for mistake in mistakes],
        success=prose.block(table["success"]),
    )


def _replay(state: State, moves: Value) -> State:
    """Plays moves through the widget, so that it refuses what it would refuse a learner."""
    editor = state.scene.system.editor
    for value in moves.items():
        move = value.table()
        move.only(["move", "to"] if "move" in move else ["tool", "at"])
        spots = [editor.read_spot(state.scene.position, move["to" if "move" in move else "at"])]
        if "move" in move:
            piece = move["move"].keyword(editor.pieces(state.scene.position), "unit")
            response = gestures.respond(state, {"type": "drag", "piece": piece, "spots": spots})
        else:
            tool = move["tool"].keyword([tool.name for tool in editor.tools], "tool")
            response = gestures.respond(state, {"type": "tap", "tool": tool, "spots": spots})
        if response.notice or response.action:
            value.fail(response.action.headline if response.action else response.notice)
        state = response.state
    return state


def _questions(scene: Scene, value: Value) -> list[Data]:
    for item in value.items():
        entry = read_entry(item, scene.system, scene.position)
        if entry.is_action or not entry.expect:
            item.fail('This must be a question with an "expect".')
    return [item.raw for item in value.items()]


def _run(scene: Scene, step: Value) -> Verdict:
    return scene.perform(read_entry(step, scene.system, scene.position))


def _shown(scene: Scene, expect: Value) -> Verdict:
    shown = scene.shown() or expect.fail("The view asks no question, so there is nothing to expect.")
    return _run(scene, Value({**shown.entry.written, "expect": expect.raw}, expect.place[:-1]))


def _require(verdict: Verdict, value: Value) -> Verdict:
    if not verdict.ok:
        value.fail(" ".join([*verdict.problems, verdict.headline]))
    return verdict
