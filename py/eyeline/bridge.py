"""The one function that the browser's worker calls. Requests and replies are JSON text."""

import base64
import json
from dataclasses import replace
from typing import Any

from eyeline.core.errors import SceneError
from eyeline.core.steps import Data
from eyeline.loading import loads
from eyeline.widget import frames, gestures, links
from eyeline.widget.state import State


def handle(request: str) -> str:
    try:
        return json.dumps(_answer(json.loads(request)))
    except SceneError as error:
        return json.dumps({"error": str(error)})


def _answer(request: Data) -> dict[str, Any]:
    def framed(response: gestures.Response) -> dict[str, Any]:
        return {"frame": frames.frame(response, request["root"], set(request.get("have", ())))}

    if request["op"] == "open":
        content, step = links.unpack(request["link"]) if "link" in request else (base64.b64decode(request["file"]), 0)
        opened = gestures.begin(loads(content, name=request.get("name")), step)
        scene = opened.state.scene.seen_by(request.get("side"))
        return framed(replace(opened, state=replace(opened.state, scene=scene)))
    state = State.restore(request["state"])
    match request["op"]:
        case "gesture":
            return framed(gestures.respond(state, request["gesture"]))
        case "run":
            response, verdict = gestures.run(state, request["step"])
            return {**framed(response), "record": verdict.record(request["number"])}
        case "text":
            return {"text": frames.scene_text(state)}
        case "picture":
            return {"text": state.scene.svg()}
    raise ValueError(f"unknown request {request['op']!r}")
