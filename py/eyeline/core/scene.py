"""A scene and a verdict: the two things that a program gets from Eyeline."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from eyeline.core import toml_writing
from eyeline.core.errors import SceneError
from eyeline.core.rules import Finding, counted
from eyeline.core.script import Entry, read_entry
from eyeline.core.steps import Data, Position, Tip, Tone, View
from eyeline.core.system import System
from eyeline.core.values import Value
from eyeline.draw.picture import Picture

FORMAT = 1


@dataclass(frozen=True, repr=False)
class Scene:
    """A position, and the steps that its file asks for. A scene never changes: an action gives a new one."""

    system: System[Any]
    position: Position
    title: str
    view: View
    steps: tuple[Entry, ...] = ()

    @property
    def rules(self) -> str:
        return self.system.name

    def ask(self, question: str, /, **arguments: Any) -> "Verdict":
        """`source` and `target` stand for a file's `from` and `to`."""
        return self.run(_step("ask", question, arguments))

    def do(self, action: str, /, **arguments: Any) -> "Verdict":
        """The verdict's `scene` is the position afterwards."""
        return self.run(_step("do", action, arguments))

    def run(self, step: Data) -> "Verdict":
        """Runs one step, written as in a file."""
        return self.perform(read_entry(Value(step), self.system, self.position))

    def play(self) -> Iterator["Verdict"]:
        """The verdicts of the file's own steps, in order."""
        scene = self
        for entry in self.steps:
            verdict = scene.perform(entry)
            scene = verdict.scene
            yield verdict

    def perform(self, entry: Entry) -> "Verdict":
        outcome = entry.run(self.position)
        return Verdict(
            facts=outcome.facts,
            headline=outcome.headline,
            tone=outcome.tone,
            findings=list(outcome.findings),
            readings=list(outcome.readings),
            problems=entry.problems(outcome.facts),
            scene=self._after(entry, outcome.position),
            entry=entry,
        )

    def at_step(self, number: int) -> "Verdict":
        """The verdict of one of the file's steps, counted from 1."""
        if not 1 <= number <= len(self.steps):
            raise SceneError(f"There is no step {number}: the scene has {counted(len(self.steps), 'step', 'steps')}.")
        scene = self
        for entry in islice(self.steps, number - 1):
            scene = scene._after(entry, entry.run(scene.position).position if entry.is_action else scene.position)
        return scene.perform(self.steps[number - 1])

    def seen_by(self, side: str | None) -> "Scene":
        if side is None:
            return self
        return replace(self, view=self.system.side_view(self.position, self.view, Value(side, ("side",))))

    def shown(self) -> "Verdict | None":
        """The answer to the question that the picture shows."""
        question = self.system.question(self.position, self.view)
        if question is None:
            return None
        return self.run({**question, "options": self.view.options} if self.view.options else question)

    def picture(self) -> Picture:
        return self.system.draw(self.position.under(self.view.options), self.view)

    def svg(self, side: str | None = None, step: int | None = None) -> str:
        """A self-contained picture of the position, or of one step and its verdict."""
        if step:
            return self.at_step(step).svg(side)
        scene = self.seen_by(side)
        verdict = None if scene.view.secret else scene.shown()
        return scene.picture().file(self.title or self.system.title, verdict.headline if verdict else "")

    def data(self) -> dict[str, Any]:
        """The scene as a file would hold it."""
        options = self.position.options
        view = self.view
        data = {
            "format": FORMAT,
            "rules": self.rules,
            "title": self.title,
            **self.system.write(self.position),
            "options": {o.name: options[o.name] for o in self.system.options if options[o.name] != o.default},
            "view": _given(
                {"from": view.source, "to": view.target, "shade": view.shade, "lines": view.lines}
                | {"options": dict(view.options)}
            ),
            "step": [entry.written for entry in self.steps],
        }
        return _given(data)

    def toml(self) -> str:
        return toml_writing.dumps(self.data())

    def _after(self, entry: Entry, position: Position) -> "Scene":
        view = entry.step.focus(replace(self.view, options={} if entry.is_action else entry.options))
        return replace(self, position=position, view=self.system.settle(position, view), steps=())

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"<Scene {self.rules} {self.title!r}>"


@dataclass(frozen=True, repr=False)
class Verdict:
    """The answer to one step, with its reasons."""

    facts: dict[str, Any]
    headline: str
    tone: Tone
    findings: list[Finding]
    readings: list[Finding]
    """Other readings of the rules that would change it."""
    problems: list[str]
    """Each way in which it differs from the step's `expect`."""
    scene: Scene
    """The position afterwards."""
    entry: Entry

    @property
    def ok(self) -> bool:
        return not self.problems

    def tips(self) -> Sequence[Tip]:
        """Close calls, and small changes that would alter it."""
        return self.entry.step.tips(self.scene.position.under(self.entry.options))

    def record(self, number: int = 1) -> dict[str, Any]:
        """As `eyeline check --json` gives it."""
        findings = [finding.record() for finding in self.findings]
        extras = _given({"readings": [reading.record() for reading in self.readings], "problems": self.problems})
        return {"step": number, "ok": self.ok, "facts": self.facts, "findings": findings, **extras}

    def svg(self, side: str | None = None) -> str:
        scene = self.scene.seen_by(side)
        if scene.view.source != self.scene.view.source:
            return scene.svg()
        return scene.picture().file(scene.title or scene.system.title, self.headline)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return "\n".join([self.headline, *(f"  {finding}" for finding in [*self.findings, *self.readings])])

    def __repr__(self) -> str:
        return f"<Verdict {self.headline!r}>"


def _step(verb: str, name: str, arguments: Data) -> Data:
    step = {verb: name}
    for argument, value in arguments.items():
        key = {"source": "from", "target": "to"}.get(argument, argument)
        if key in step:
            raise SceneError("This is given twice.", (argument,))
        step[key] = value
    return step


def _given(table: Data) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}
