"""A frame is everything that the page needs in order to show one state."""

from collections.abc import Collection
from dataclasses import asdict, replace
from hashlib import blake2s
from typing import Any

from eyeline.core.scene import Scene, Verdict
from eyeline.draw.markup import Markup, join, tag
from eyeline.widget import controls_html, links, verdict_html
from eyeline.widget.gestures import Response
from eyeline.widget.state import State, compact

Frame = dict[str, Any]


def frame(response: Response, root: str, have: Collection[str] = ()) -> Frame:
    """`root` is the site's address. A layer whose key is in `have` is sent without its markup."""
    state = response.state
    scene, editor = state.scene, state.scene.system.editor
    reference = f"{root}rules/{scene.rules}/"
    verdict = None if scene.view.secret else scene.shown()
    # Tips would give away the answer to a task.
    tips = verdict.tips() if verdict and not state.task else ()
    reasons, marks = verdict_html.reasons(verdict, tips, reference) if verdict else (Markup(""), Markup(""))
    picture = scene.picture()
    layers = {**picture.layers, "marks": marks, "cursor": _cursor(state)}
    keys = {name: blake2s(markup.encode(), digest_size=6).hexdigest() for name, markup in layers.items()}
    is_free = not (state.task or scene.view.secret)
    controls = editor.controls(scene.position, scene.view) if is_free else ()
    tools = controls_html.tools(state)
    return {
        "state": state.dump(),
        "title": scene.title,
        "box": picture.box,
        "description": picture.description,
        "layers": [[name, key, None if key in have else layers[name]] for name, key in keys.items()],
        "parts": {
            "status": join([_notice(response, reference), _headline(scene, verdict)]),
            "reasons": reasons,
            "tools": controls_html.toolbar(tools),
            "quick": controls_html.fields([control for control in controls if not control.group]),
            "folds": controls_html.folds(controls),
            "steps": controls_html.step_bar(state),
        },
        "tools": [{"name": tool.name, "prompt": tool.prompt, "brush": tool.brush} for tool in tools],
        "movable": [piece for piece in editor.pieces(scene.position) if state.may_move(piece)],
        "held": state.held,
        "spoken": response.spoken,
        "isFree": is_free,
        "sandbox": f"sandbox/{scene.rules}/",
        "fragment": _fragment(state),
        "task": state.task and asdict(state.task.judge(state.start, scene)),
    }


def scene_text(state: State) -> str:
    """An edited scene gains the question on show as a step, so that `eyeline check` can test it."""
    if state.start.steps and not state.edited:
        return state.start.toml()
    verdict = None if state.scene.view.secret else state.scene.shown()
    if verdict is None:
        return state.scene.toml()
    step = replace(verdict.entry, written={**verdict.entry.written, "expect": verdict.facts})
    return replace(state.scene, steps=(step,)).toml()


def _fragment(state: State) -> str:
    if state.start.steps and not state.edited:
        return links.pack(state.opened, state.step)
    return links.pack(compact(state.scene))


def _headline(scene: Scene, verdict: Verdict | None) -> Markup:
    if verdict:
        return verdict_html.headline(verdict.headline, verdict.tone)
    words = "Your call: the verdict shows when you have answered." if scene.view.secret else "Nothing is being asked."
    return verdict_html.headline(words, "open", is_question=True)


def _notice(response: Response, reference: str) -> Markup:
    if action := response.action:
        cites = [verdict_html.citation(finding, reference) for finding in action.findings[:1]]
        return tag("p", action.headline, " ", *cites, class_=f"notice tone-{action.tone}")
    return tag("p", response.notice, class_="notice tone-bad") if response.notice else Markup("")


def _cursor(state: State) -> Markup:
    editor = state.scene.system.editor
    return tag("g", editor.outline(state.cursor).draw(), class_="cursor") if state.cursor else Markup("")
