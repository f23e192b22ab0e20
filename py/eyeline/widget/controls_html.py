"""A widget's tools, controls and step bar as HTML."""

from collections.abc import Sequence

from eyeline.core.editor import Control, Tool
from eyeline.core.rules import listed
from eyeline.draw.markup import Markup, join, tag
from eyeline.draw.picture import icon
from eyeline.widget.gestures import MOVE
from eyeline.widget.state import State

_ARROWS = icon(
    tag("path", d="M0-11V11M-11 0H11M-4-7l4-4 4 4M-4 7l4 4 4-4M-7-4l-4 4 4 4M7-4l4 4-4 4", class_="e-symbol"), size=30
)


def tools(state: State) -> list[Tool]:
    """Those that the reader may use now. The first is chosen to begin with."""
    scene, task = state.scene, state.task
    editor = scene.system.editor
    if scene.view.secret:
        return []
    pieces = editor.pieces(scene.position)
    if state.held:
        prompt = f"Holding {pieces[state.held][0]}. Tap a {editor.spot_word} to put it down."
    elif task:
        names = listed([pieces[piece][0] for piece in task.move if piece in pieces])
        prompt = f"Drag {names}, or tap a unit and then a {editor.spot_word}."
    else:
        prompt = f"Drag a unit, or tap it and then a {editor.spot_word}. Tap an empty {editor.spot_word} to look there."
    move = [Tool(MOVE, "Move", prompt, _ARROWS)] if not task or task.move else []
    return move + [tool for tool in editor.tools if not task or tool.name in task.tools]


def toolbar(available: Sequence[Tool]) -> Markup:
    return join(tag("button", t.icon, tag("span", t.label), type="button", data_tool=t.name) for t in available)


def fields(controls: Sequence[Control]) -> Markup:
    return join(map(_field, controls))


def folds(controls: Sequence[Control]) -> Markup:
    groups = dict.fromkeys(control.group for control in controls if control.group)
    return join(
        tag(
            "details",
            tag("summary", group),
            tag("div", fields([control for control in controls if control.group == group]), class_="fields"),
        )
        for group in groups
    )


def step_bar(state: State) -> Markup:
    steps = state.start.steps
    if not steps or (len(steps) == 1 and not steps[0].is_action and not steps[0].note):
        return Markup("")

    def button(label: str, number: int) -> Markup:
        off = None if 0 <= number <= len(steps) else "true"
        return tag("button", label, type="button", data_step=number, aria_disabled=off)

    where = f"Step {state.step} of {len(steps)}" if state.step else "Start"
    note = steps[state.step - 1].note if state.step else ""
    words = tag("p", tag("b", where, ", edited" if state.edited else ""), " ", note)
    return join([button("Back", state.step - 1), words, button("Next", state.step + 1)])


def _field(control: Control) -> Markup:
    if control.value is None:
        return tag("button", control.label, type="button", name=control.name)
    if control.choices is None:
        box = tag("input", name=control.name, value=control.value, autocomplete="off", spellcheck="false")
    else:
        options = (
            tag("option", words, value=value, selected="" if value == control.value else None)
            for value, words in control.choices.items()
        )
        box = tag("select", *options, name=control.name)
    return tag("label", tag("span", control.label), box)
