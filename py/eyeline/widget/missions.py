"""Plays a mission: the learner's allowance of steps, the enemy's rounds, and who strikes first."""

from dataclasses import replace

from eyeline.core.rules import counted
from eyeline.core.scene import Verdict
from eyeline.core.steps import Data
from eyeline.goals import Ending, Progress, Task
from eyeline.widget.state import State
from eyeline.widget.timeline import Response, record

END_ROUND = "end-round"


def steps_left(state: State, task: Task, piece: str) -> int:
    return task.allowance - state.progress.spent.get(piece, 0)


def walk(state: State, task: Task, piece: str, spot: str) -> Response:
    """The piece looks about it at each step, and stops short of anything that it runs into."""
    editor, known = state.scene.system.editor, state.scene.known.position
    moves, left = editor.walk(known, piece, spot), steps_left(state, task, piece)
    if len(moves) > left:
        name, far = editor.pieces(known)[piece][0], counted(len(moves), "step", "steps")
        return Response(replace(state, held=None), notice=f"That is {far} away, and {name} has {left} left this round.")
    for move in moves:
        verdict = state.scene.run(move)
        if not verdict.ok:
            return Response(replace(state, held=None), action=verdict)
        spent = {**state.progress.spent, piece: state.progress.spent.get(piece, 0) + 1}
        state = replace(record(state, verdict), progress=replace(state.progress, spent=spent))
    return Response(replace(state, held=None))


def act(state: State, task: Task, action: Data) -> Response:
    """Any of the learner's actions but a move."""
    if action["do"] == END_ROUND:
        for step in task.rounds[state.progress.round - 1]:
            verdict = state.scene.run(step)
            state = record(state, verdict) if verdict.facts["allowed"] else state
            if _decides(task, verdict):
                return Response(_ended(state, "lost"), action=verdict)
    verdict = state.scene.run(action)
    if not verdict.ok:
        return Response(state, action=verdict)
    state = record(state, verdict)
    if _decides(task, verdict):
        state = _ended(state, "won")
    elif action["do"] == END_ROUND:
        is_last = state.progress.round == len(task.rounds)
        state = _ended(state, "late") if is_last else replace(state, progress=Progress(state.progress.round + 1))
    return Response(state, action=verdict)


def _decides(task: Task, verdict: Verdict) -> bool:
    return verdict.entry.name == task.decisive and bool(verdict.facts["allowed"])


def _ended(state: State, ending: Ending) -> State:
    """The fog lifts, so that the mission can be replayed with the truth shown."""
    state = replace(state, hold="pinned", progress=replace(state.progress, ending=ending))
    return state.viewing(replace(state.scene.view, side=None, target=None))
