"""A task: what the learner may touch, and what the engine must then say. Any position that does so is a solution."""

from collections.abc import Sequence
from dataclasses import dataclass

from eyeline.core.errors import SceneError
from eyeline.core.scene import Scene
from eyeline.core.steps import Data


@dataclass(frozen=True)
class Judgement:
    met: bool
    too_many: bool = False
    """Whether more has been changed than the task allows."""
    mistake: int | None = None
    """The first foreseen mistake that fits."""


@dataclass(frozen=True)
class Task:
    goal: Sequence[Data]
    """Questions whose `expect` must all hold."""
    move: Sequence[str] = ()
    tools: Sequence[str] = ()
    most_changes: int | None = None
    mistakes: Sequence[Sequence[Data]] = ()
    """For each, the questions by which it is recognised."""

    def judge(self, start: Scene, scene: Scene) -> Judgement:
        changes = scene.system.editor.changes(start.position, scene.position)
        if self.most_changes is not None and changes > self.most_changes:
            return Judgement(met=False, too_many=True)
        if _holds(self.goal, scene):
            return Judgement(met=True)
        fitting = (index for index, signs in enumerate(self.mistakes) if changes and _holds(signs, scene))
        return Judgement(met=False, mistake=next(fitting, None))


def _holds(questions: Sequence[Data], scene: Scene) -> bool:
    try:
        return all(scene.run(question).ok for question in questions)
    except SceneError:
        # The learner has taken away a unit that a question names.
        return False
