"""A step's `paper` key, which rewords what makes sense only on a screen."""

from dataclasses import replace

from eyeline.core.values import Value
from eyeline.draw.markup import Markup
from eyeline.lessons.model import LessonStep
from eyeline.lessons.prose import Prose

_MOST = 20


def with_paper(step: LessonStep, value: Value) -> LessonStep:
    """Words to cut must be there, so that a rewording cannot outlive the text that it is for."""
    prose, printed = Prose(step.start.scene, step.answer.scene if step.answer else None), step
    for item in value.items(_MOST):
        table = item.table(["cut", "put"])
        cut, put = _flat(prose.inline(table["cut"])), prose.inline(table.get("put", ""))
        if not cut or (after := _reworded(printed, cut, put)) is printed:
            table["cut"].fail("These words are not in this step's text, choices, hints or replies.")
        printed = after
    return step if printed is step else replace(step, on_paper=printed)


def _reworded(step: LessonStep, cut: str, put: str) -> LessonStep:
    """The step itself, if it does not have the words."""
    found = []

    def swap(text: Markup) -> Markup:
        found.append(cut in _flat(text))
        return Markup(_flat(text).replace(cut, put).replace("<p></p>", "")) if found[-1] else text

    after = replace(
        step,
        text=swap(step.text),
        choices=[replace(choice, text=swap(choice.text), reply=swap(choice.reply)) for choice in step.choices],
        hints=[hint for hint in map(swap, step.hints) if hint.strip()],
        replies={name: swap(reply) for name, reply in step.replies.items()},
    )
    return after if any(found) else step


def _flat(text: str) -> str:
    return " ".join(text.split())
