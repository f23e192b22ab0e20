"""The one function that the browser's worker calls. Requests and replies are JSON text."""

import base64
import json
from dataclasses import replace
from typing import Any

from eyeline.core.errors import SceneError
from eyeline.core.steps import Data
from eyeline.loading import loads
from eyeline.widget import exports, frames, gestures, timeline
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
            response, is_handle = gestures.preview(state, request["gesture"]), request["gesture"]["type"] == "control"
            return {"frame": frames.sketch(response, root, have, has_handles=is_handle)}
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


def _open(request: Data) -> timeline.Response:
    if "link" in request:
        opened = exports.follow(request["link"])
    else:
        opened = timeline.begin(loads(base64.b64decode(request["file"]), name=request["name"]))
    return replace(opened, state=gestures.lock(opened.state, request["side"])) if request.get("side") else opened
