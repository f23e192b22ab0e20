"""A course that has been read and checked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from eyeline.core.system import Chart, System
from eyeline.draw.markup import Markup
from eyeline.widget.state import State

ROOT = "../../../"
"""The site's root, as seen from a lesson's page."""


@dataclass(frozen=True)
class Choice:
    text: Markup
    reply: Markup
    is_right: bool


@dataclass(frozen=True)
class LessonStep:
    id: str
    title: str
    kind: Literal["show", "predict", "try"]
    text: Markup
    start: State
    answer: State | None = None
    """The map once the prediction is made, or the task solved."""
    chart: Chart | None = None
    choices: Sequence[Choice] = ()
    hints: Sequence[Markup] = ()
    mistakes: Sequence[Markup] = ()
    """The reply to each of the task's foreseen mistakes."""
    success: Markup | None = None


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    summary: str
    system: System[Any]
    steps: Sequence[LessonStep]


@dataclass(frozen=True)
class Chapter:
    id: str
    title: str
    summary: str
    lessons: Sequence[Lesson]


@dataclass(frozen=True)
class Course:
    id: str
    title: str
    chapters: Sequence[Chapter]
