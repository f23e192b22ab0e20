"""What a reader takes away from a widget: a link, or the scene's text."""

import json
from dataclasses import replace

from eyeline.core import files
from eyeline.core.values import Value
from eyeline.loading import loads
from eyeline.widget import links
from eyeline.widget.state import State, compact, position_text
from eyeline.widget.timeline import Response, begin


def fragment(state: State) -> str:
    view = state.scene.view_data()
    if state.step_count:
        return links.pack(links.Link(state.script, state.step, compact(view)))
    return links.pack(links.Link(compact({**json.loads(position_text(state.scene)), "view": view})))


def follow(address: str) -> Response:
    link = links.unpack(address)
    opened = begin(loads(link.scene), link.step)
    if not link.view:
        return opened
    scene = opened.state.scene
    with files.document(link.view) as view:
        state = opened.state.viewing(scene.system.read_view(Value(view, ("view",)), scene.position))
    return Response(replace(state, hold="pinned") if state.scene.view.side or state.scene.view.compare else state)


def scene_text(state: State) -> str:
    """A scene with no steps gains the question on show, so that `eyeline check` can test it."""
    if state.step_count:
        start, now = state.start, state.scene.view
        return replace(start, open_at=state.step, view=replace(start.view, side=now.side, compare=now.compare)).toml()
    verdict = None if state.scene.view.secret or state.scene.view.side else state.scene.shown()
    if verdict is None:
        return state.scene.toml()
    facts = {name: fact for name, fact in verdict.facts.items() if not isinstance(fact, dict)}
    step = replace(verdict.entry, written={**verdict.entry.written, "expect": facts})
    is_refocused = verdict.scene.view.side != state.scene.view.side
    return replace(state.scene, steps=(step,), open_at=0 if is_refocused else None).toml()
