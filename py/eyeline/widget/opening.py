"""Opens a scene as a page asks for it."""

from dataclasses import replace

from eyeline.core.scene import Scene
from eyeline.widget import gestures
from eyeline.widget.timeline import Response, begin


def open_scene(scene: Scene, side: str | None = None, step: int | None = None) -> Response:
    if step:
        scene.at_step(step)  # Refuses a step that is not there.
    return held_to(begin(scene, step), side)


def held_to(opened: Response, side: str | None) -> Response:
    return replace(opened, state=gestures.lock(opened.state, side)) if side else opened
