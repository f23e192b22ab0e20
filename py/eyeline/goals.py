"""A task: what the learner may touch, and what the engine must then say. Any position that does so is a solution."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from eyeline.core.errors import SceneError
from eyeline.core.scene import Scene
from eyeline.core.steps import Data, is_told

Ending = Literal["won", "lost", "late"]


@dataclass(frozen=True)
class Judgement:
    met: bool
    reply: str | None = None
    """The name of the lesson's reply: `success`, `too-many`, `mistake-N`, `lost`, `late` or `unmet`."""
    unmet: str = ""
    """The verdict of the first part of the goal that fails, or what lost a mission."""


@dataclass(frozen=True)
class Progress:
    """How far a mission has got."""

    round: int = 1
    spent: Mapping[str, int] = field(default_factory=dict)
    """How many steps each piece has taken this round."""
    ending: Ending | None = None
    used: Mapping[str, int] = field(default_factory=dict)
    """How often the learner has made each action."""
    cause: str = ""
    """What lost it."""


@dataclass(frozen=True)
class Task:
    goal: Sequence[Data] = ()
    """Questions whose `expect` must all hold."""
    move: Sequence[str] = ()
    tools: Sequence[str] = ()
    controls: Sequence[str] = ()
    most_changes: int | None = None
    mistakes: Sequence[Sequence[Data]] = ()
    """For each, the questions by which it is recognised."""
    rounds: Sequence[Sequence[Data]] = ()
    """In a mission, what the enemy does at the end of each round."""
    allowance: int = 0
    """In a mission, how many steps each piece may take in a round."""
    decisive: str = ""
    """The action that wins a mission for the first side to make it."""
    targets: Sequence[str] = ()
    """If there are any, that action takes one of them off the map, and all must go. Any other target loses."""
    hazards: Sequence[str] = ()
    """The facts of an action that put the unit that made it out of the mission."""
    uses: Mapping[str, int] = field(default_factory=dict)
    """How often some actions may be made in the whole mission."""

    def is_goal_met(self, scene: Scene) -> bool:
        return _failure(self.goal, scene) is None

    def judge(self, start: Scene, scene: Scene, progress: Progress) -> Judgement:
        if self.rounds:
            is_won = progress.ending == "won"
            return Judgement(is_won, "success" if is_won else progress.ending, progress.cause)
        changes = scene.system.editor.changes(start.position, scene.position)
        if self.most_changes is not None and changes > self.most_changes:
            return Judgement(False, "too-many")
        if (unmet := _failure(self.goal, scene)) is None:
            return Judgement(True, "success")
        if not changes and scene.view.extras == start.view.extras:
            return Judgement(False)
        fitting = (f"mistake-{n}" for n, signs in enumerate(self.mistakes) if _failure(signs, scene) is None)
        return Judgement(False, next(fitting, "unmet"), unmet)


def spelt_out(question: Data, scene: Scene) -> Data:
    """One that has only an `expect` is the question on show, with all that the learner has chosen for it."""
    shown = scene.system.question(scene.position, scene.view) if list(question) == ["expect"] else None
    return {**(shown or {}), **question}


def _failure(questions: Sequence[Data], scene: Scene) -> str | None:
    """None if all hold. Otherwise, as much of the reason as the learner may be told."""
    try:
        failed = next((v for q in questions if not (v := scene.run(spelt_out(q, scene))).ok), None)
    except SceneError:
        # The learner has taken away a unit that a question names.
        return ""
    if failed is None:
        return None
    return failed.headline if is_told(scene.view.side, failed.witnesses) else ""
