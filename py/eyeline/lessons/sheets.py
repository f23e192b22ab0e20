"""A lesson as a worksheet and its answer key. Both are set from one list of items, so their numbers match."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import count

import jinja2

from eyeline.core.scene import Scene
from eyeline.core.steps import is_told
from eyeline.core.verdict import Verdict
from eyeline.draw.markup import Markup
from eyeline.goals import Task, spelt_out
from eyeline.language import tr, trc
from eyeline.lessons import sheet_figures, sheet_tasks
from eyeline.lessons.model import Lesson, LessonStep
from eyeline.lessons.page import environment
from eyeline.lessons.sheet_figures import Drawing, Legend, drawing, unanswered
from eyeline.lessons.sheet_missions import EnemyRound, PlayedRound, enemy_rounds, played_rounds
from eyeline.lessons.sheet_tasks import Deed, Means
from eyeline.widget.state import State, position_text
from eyeline.widget.timeline import go_to

TEMPLATES = ("sheet-parts.html", "sheet-questions.html", "sheet-key.html", "sheets-alone.html")
"""Those that a browser needs."""
_MOST_CARDS = 12
_MOST_FRAMES = 6
_HEX_TERM = re.compile(r'data-points="([0-9]{4,6})"[^>]*>(.*?)</span>', re.DOTALL)
_SCREEN_WORDS = trc("words that show a text to be meant for a screen", "drag, tap, click, press, slider, undo")


@dataclass(frozen=True)
class Example:
    """A show step, which is there to be read."""

    step: LessonStep
    drawing: Drawing
    verdict: Verdict | None
    frames: Sequence[tuple[Drawing | None, str]]
    """The steps of its script that have a note. Only the first few have pictures."""
    number = None


@dataclass(frozen=True)
class Question:
    step: LessonStep
    number: int
    drawing: Drawing
    cards: Mapping[str, Sequence[str]]
    options: Mapping[str, str]
    """The rule options that are not the usual ones."""
    means: Means | None = None
    """None for a prediction."""


@dataclass(frozen=True)
class KeyEntry:
    question: Question
    drawing: Drawing
    verdicts: Sequence[Verdict]
    deeds: Mapping[str, Sequence[Deed]] = field(default_factory=dict)
    """The moves that earn each reply."""
    right_hexes: Sequence[str] = ()
    enemy_rounds: Sequence[EnemyRound] = ()
    rounds: Sequence[PlayedRound] = ()
    """One way to win a mission."""
    cards: Mapping[str, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Sheets:
    lesson: Lesson

    @cached_property
    def items(self) -> list[Example | Question]:
        steps, numbers = [step.on_paper or step for step in self.lesson.steps], count(1)
        steps = [step for step in steps if not any(_gives_away(step, other) for other in steps)]
        return [_example(step) if step.kind == "show" else _question(step, next(numbers)) for step in steps]

    @property
    def questions(self) -> list[Question]:
        return [item for item in self.items if isinstance(item, Question)]

    @cached_property
    def answers(self) -> list[KeyEntry]:
        return list(map(_answer, self.questions))

    @property
    def legend(self) -> Legend:
        frames = [frame for item in self.items if isinstance(item, Example) for frame, _ in item.frames if frame]
        return sheet_figures.legend([*(item.drawing for item in self.items), *frames])

    @property
    def key_legend(self) -> Legend:
        return sheet_figures.legend([answer.drawing for answer in self.answers])

    @property
    def speaks_of_a_screen(self) -> bool:
        words = "|".join(map(re.escape, re.findall(r"\w+", _SCREEN_WORDS)))
        return any(re.search(rf"\b({words})\b", item.step.text, re.IGNORECASE) for item in self.items)


def question_numbers(lesson: Lesson) -> dict[str, int]:
    """By the ids of their steps."""
    return {step.id: n for n, step in enumerate((step for step in lesson.steps if step.kind != "show"), 1)}


def equip(made: jinja2.Environment) -> jinja2.Environment:
    made.filters.update(sized=sheet_figures.sized, sharing_definitions=sheet_figures.sharing_definitions, inert=inert)
    return made


def sheets_html(lesson: Lesson) -> str:
    """The worksheet and the key, for a lesson that is no part of a course."""
    return _alone().render(sheets=Sheets(lesson))


def inert(text: str) -> Markup:
    """A lesson's text, with nothing to follow or to point at. Words that point at a hex gain its number."""
    text = _HEX_TERM.sub(lambda term: term[0] if term[1] in term[2] else f"{term[0]} ({term[1]})", text)
    text = re.sub(r'<span class="term t-(?!good"|warn"|bad")[^>]*>|<a (?![^>]*class="rule-link")[^>]*>', "<span>", text)
    return Markup(
        re.sub(r' (href|tabindex|data-points)="[^"]*"', "", text).replace("<a ", "<span ").replace("</a>", "</span>")
    )


@cache
def _alone() -> jinja2.Template:
    return equip(environment()).get_template("sheets-alone.html")


def _gives_away(example: LessonStep, question: LessonStep) -> bool:
    """A screen shows one step at a time, but on paper an example may print a question's very answer."""
    if (example.kind, question.kind) != ("show", "predict") or question.action or not question.answer:
        return False
    if any(entry.note for entry in example.start.start.steps):
        # Its first picture is only where a story begins.
        return False
    shown, asked = example.start.scene, question.answer.scene
    if position_text(shown) != position_text(asked):
        return False
    printed, wanted = shown.shown(), asked.shown()
    return bool(printed and wanted and printed.headline == wanted.headline)


def _example(step: LessonStep) -> Example:
    scene = step.start.scene
    verdict = step.action if step.action and is_told(scene.view.side, step.action.witnesses) else scene.shown()
    return Example(step, drawing(scene, step.action), verdict, list(_frames(step)))


def _frames(step: LessonStep) -> Iterator[tuple[Drawing | None, str]]:
    """A question's picture is also that of the actions just before it, so their notes go together."""
    notes: list[str] = []
    entries, drawn = step.start.start.steps, 0
    last_question = max((n for n, entry in enumerate(entries, 1) if not entry.is_action), default=0)
    for number, entry in enumerate(entries, 1):
        if not (entry.note or any(notes)):
            continue
        response = go_to(step.start, number)
        state = response.state
        notes += [entry.note] if is_told(state.scene.view.side, state.witnesses) else []
        if any(notes) and not (entry.is_action and number < last_question):
            drawn += 1
            scene = state.scene.seen_by(_asking_side(step.start.scene))
            yield drawing(scene, response.action) if drawn <= _MOST_FRAMES else None, " ".join(filter(None, notes))
            notes = []


def _asking_side(scene: Scene) -> str | None:
    """A screen sets each side's view beside the truth. Paper has room only for the one that is asked about."""
    question = scene.system.question(scene.position, scene.view) if scene.view.compare else None
    return question.get("side") if question else None


def _question(step: LessonStep, number: int) -> Question:
    scene, task = step.start.scene, step.start.task
    chosen = {**scene.position.options, **scene.view.options}
    options = {
        option.label: option.choices.get(chosen[option.name], chosen[option.name])
        for option in scene.system.options
        if chosen[option.name] != option.default
    }
    means = sheet_tasks.means(step.start, task) if task else None
    return Question(
        step, number, unanswered(scene, step.start.movable() if task else ()), _cards(step.start), options, means
    )


def _cards(state: State) -> dict[str, list[str]]:
    """On a screen, the reasons beside the map give these."""
    known, system = state.scene.known, state.scene.system
    names, cards = system.editor.pieces(known.position), {}
    for unit in known.data().get("unit", [])[:_MOST_CARDS] if system.card else ():
        id_ = unit["id"]
        needed = system.needed_for_task(known.position, known.view, id_, walks=state.must_walk) if state.task else {}
        values = {key: unit[key] for key in system.card if unit.get(key)} | dict(needed)
        card = {key: system.card[key].format(value=sheet_tasks.in_words(value)) for key, value in values.items()}
        if state.must_walk and id_ in state.movable() and (left := system.editor.movement_left(known.position, id_)):
            card["move"] = tr("{number} movement left", number=left)
        if card:
            cards[names[id_][0]] = list(card.values())
    return cards


def _answer(question: Question) -> KeyEntry:
    step, task = question.step, question.step.start.task
    scene = (step.answer or step.start).scene
    if task is None:
        verdicts = [verdict for choice in step.choices if choice.is_right for verdict in choice.grounds]
        verdicts = verdicts or list(filter(None, [step.action or scene.shown()]))
        return KeyEntry(question, drawing(scene, step.action), verdicts)
    if task.rounds:
        truth = replace(step.start.scene, view=replace(step.start.scene.view, side=None, shade="none"))
        enemy = enemy_rounds(step.start, task)
        rounds = played_rounds(step.answer or step.start, task, step.start.scene.view.side)
        drawn, cards = replace(drawing(truth), has_inset=False), _cards(State.of(truth))
        return KeyEntry(question, drawn, [], enemy_rounds=enemy, rounds=rounds, cards=cards)
    solution = step.moves["success"]
    return KeyEntry(
        question,
        drawing(scene, marks=sheet_tasks.arrows(solution)),
        _goal_verdicts(scene, task),
        {name: sheet_tasks.deeds(moves) for name, moves in step.moves.items()},
        sheet_tasks.right_hexes(step.start, task, solution),
    )


def _goal_verdicts(scene: Scene, task: Task) -> list[Verdict]:
    """A part of the goal that is judged under other options would seem to contradict the rest."""
    plain = [question for question in task.goal if "options" not in question]
    return [scene.run(spelt_out(question, scene)) for question in plain or task.goal]
