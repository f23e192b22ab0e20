"""The one function that the browser's worker calls. Requests and replies are JSON text."""

import base64
import json
from dataclasses import replace
from typing import Any

from eyeline.core.errors import SceneError
from eyeline.core.steps import Data
from eyeline.loading import loads
from eyeline.widget import exports, frames, gestures, timeline
from eyeline.widget.drawn import Extent
from eyeline.widget.state import State


def handle(request: str) -> str:
    try:
        return json.dumps(_answer(json.loads(request)))
    except SceneError as error:
        return json.dumps({"error": str(error)})


def _answer(request: Data) -> dict[str, Any]:
    root, have = request["root"], set(request.get("have", ()))
    if request["op"] == "open":
        return {"frame": frames.frame(_open(request), root)}
    state = State.restore(request["state"])
    match request["op"]:
        case "gesture":
            return {"frame": frames.frame(gestures.respond(state, request["gesture"]), root, have)}
        case "preview":
            return {"frame": _preview(state, request, have)}
        case "refine":
            return {"frame": frames.refinement(state, root, have)}
        case "run":
            response, verdict = timeline.run(state, request["step"])
            return {"frame": frames.frame(response, root, have), "record": verdict.record(request["number"])}
        case "text":
            return {"text": exports.scene_text(state)}
        case "picture":
            return {"text": state.scene.svg()}
    raise ValueError(f"unknown request {request['op']!r}")


def _preview(state: State, request: Data, have: set[str]) -> frames.Frame:
    response = gestures.preview(state, request["gesture"])
    scene = response.state.scene
    position = scene.system.roughened(scene.position) if request.get("isMoving") else scene.position
    if is_rough := position is not scene.position:
        response = replace(response, state=replace(response.state, scene=replace(scene, position=position)))
    extent = Extent.MAP if request.get("isMapOnly") else Extent.PANELS
    sketch = frames.sketch(response, request["root"], have, extent, has_handles=request["gesture"]["type"] == "control")
    return {**sketch, "isRough": is_rough or extent == Extent.MAP}


def _open(request: Data) -> timeline.Response:
    if "link" in request:
        opened = exports.follow(request["link"])
    else:
        opened = timeline.begin(loads(base64.b64decode(request["file"]), name=request["name"]))
    return replace(opened, state=gestures.lock(opened.state, request["side"])) if request.get("side") else opened
