"""All that one widget remembers. The page keeps it as JSON, so the engine keeps nothing and undo is a list."""

import json
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any

from eyeline.core.scene import Scene
from eyeline.core.steps import Data, View
from eyeline.goals import Task
from eyeline.loading import loads

_loads = lru_cache(maxsize=8)(loads)


@dataclass(frozen=True)
class State:
    opened: str
    """The text of the scene as it was opened, with its steps."""
    scene: Scene
    step: int = 0
    edited: bool = False
    held: str | None = None
    """The piece that a tap has picked up."""
    cursor: str | None = None
    task: Task | None = None

    @staticmethod
    def of(scene: Scene, task: Task | None = None) -> "State":
        return State(compact(scene), replace(scene, steps=()), task=task)

    @property
    def start(self) -> Scene:
        return _loads(self.opened)

    def may_move(self, piece: str) -> bool:
        return not self.scene.view.secret and (self.task is None or piece in self.task.move)

    def dump(self) -> dict[str, Any]:
        return {
            "opened": self.opened,
            "position": compact(replace(self.scene, view=View())),
            "view": asdict(self.scene.view),
            "step": self.step,
            "edited": self.edited,
            "held": self.held,
            "cursor": self.cursor,
            "task": self.task and asdict(self.task),
        }

    @staticmethod
    def restore(data: Data) -> "State":
        scene = replace(_loads(data["position"]), view=View(**data["view"]))
        task = data["task"] and Task(**data["task"])
        return State(data["opened"], scene, data["step"], data["edited"], data["held"], data["cursor"], task)


def compact(scene: Scene) -> str:
    return json.dumps(scene.data(), separators=(",", ":"), ensure_ascii=False)
