"""Finds a position for a puzzle. It adds one target at a time, and rolls again until each does its job."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from eyeline.core.errors import SceneError
from eyeline.core.steps import Data
from eyeline.puzzles.dice import Dice
from eyeline.puzzles.layout import Layout, Spot, Unfit, need
from eyeline.puzzles.model import Check, Dressing, Mistake, Puzzle, Subject

Form = Literal["verdict", "busy-verdict", "pair", "trio", "two-traps", "task"]
FORMS: dict[int, tuple[Form, ...]] = {
    1: ("verdict", "pair"),
    2: ("trio", "trio", "busy-verdict"),
    3: ("two-traps", "task"),
}
NAMES = ("fox", "hawk", "wolf")
_MOST_PLANS = 200
_MOST_MAPS = 8
_MOST_ROLLS = 60
_MOST_ASKED = 14
"""For one target. A roll is cheap until the engine is asked about it."""


@dataclass(frozen=True)
class Role:
    """What one target is there for."""

    dressings: Sequence[Dressing]
    holds: Callable[[Layout, str], bool]


def make(subject: Subject, mistake: Mistake, form: Form, dice: Dice) -> Puzzle:
    form = fitting(mistake, form)
    for _ in range(_MOST_PLANS):
        with suppress(Unfit):
            return _task(subject, mistake, dice) if form == "task" else _prediction(subject, mistake, form, dice)
    raise SceneError("No puzzle came of this seed. Try another.")


def fitting(mistake: Mistake, form: Form) -> Form:
    """The nearest form of the same level that the mistake can take."""
    if form in ("verdict", "busy-verdict") and not mistake.question.verdicts:
        return "pair" if form == "verdict" else "trio"
    return "two-traps" if form == "task" and not mistake.tasks else form


def says(check: Check, facts: Data) -> bool:
    """What one who believes these facts would answer."""
    return bool(check.of(facts))


def _prediction(subject: Subject, mistake: Mistake, form: Form, dice: Dice) -> Puzzle:
    if form in ("verdict", "busy-verdict"):
        dressings = [mistake.dress, *([subject.distract] if form == "busy-verdict" else [])]
        role = Role(dressings, lambda layout, target: _has_other_verdict(mistake, layout, target))
        return Puzzle(subject, mistake, _laid(subject, mistake, [role], dice, form != "verdict"), None)
    name = dice.pick(mistake.checks)
    check, peers = mistake.question.checks[name], [peer for peer in subject.peers(mistake) if name in peer.checks]
    roles = [_trap(mistake, check), _foil(mistake, check, mistake.dress, dice)]
    if form == "trio":
        roles.append(_foil(mistake, check, subject.distract, dice))
    elif form == "two-traps":
        roles.append(_trap(dice.pick(peers or [mistake]), check))
    return Puzzle(subject, mistake, _laid(subject, mistake, roles, dice, form != "pair"), check)


def _has_other_verdict(mistake: Mistake, layout: Layout, target: str) -> bool:
    question = mistake.question
    real, believed = question.verdict(question.facts(layout, target)), question.verdict(mistake.facts(layout, target))
    return None not in (real, believed) and real != believed


def _trap(mistake: Mistake, check: Check) -> Role:
    def holds(layout: Layout, target: str) -> bool:
        real = check.of(mistake.question.facts(layout, target))
        return real is not None and real != says(check, mistake.facts(layout, target))

    return Role([mistake.dress], holds)


def _foil(mistake: Mistake, check: Check, dress: Dressing, dice: Dice) -> Role:
    """It looks like a trap, but the mistaken rule gets it right. So the surprising answer is not always the true one."""
    wanted = dice.one_in(2)

    def holds(layout: Layout, target: str) -> bool:
        real = check.of(mistake.question.facts(layout, target))
        return real == wanted == says(check, mistake.facts(layout, target))

    return Role([dress], holds)


def _laid(subject: Subject, mistake: Mistake, roles: Sequence[Role], dice: Dice, is_large: bool) -> Layout:
    """The same roles get several maps. Otherwise the answers that are easiest to arrange would come up most."""
    for _ in range(_MOST_MAPS):
        with suppress(Unfit):
            layout, cast = subject.begin(dice, is_large), dict[str, Role]()
            for name, role in zip(dice.shuffled(NAMES[: max(len(roles), 2)]), roles, strict=False):
                cast[name] = role
                layout = _joined(subject, mistake, layout, cast, dice)
            return layout
    raise Unfit


def _joined(subject: Subject, mistake: Mistake, layout: Layout, cast: dict[str, Role], dice: Dice) -> Layout:
    """With the last of the cast added."""
    target, asked = list(cast)[-1], 0
    for _ in range(_MOST_ROLLS):
        # A SceneError here is a base that has landed in a wall, or the like.
        with suppress(Unfit, SceneError):
            tried = subject.place(dice, layout, target)
            for dress in cast[target].dressings:
                tried = dress(dice, tried, target)
            need(subject.is_tidy(tried))
            asked += 1
            touched = [target] if subject.keeps_lines_apart else list(reversed(cast))
            need(all(cast[name].holds(tried, name) for name in touched))
            need(all(subject.is_plain(tried, name, mistake.question) for name in touched))
            return tried
        need(asked < _MOST_ASKED)
    raise Unfit


def answers(mistake: Mistake, check: Check, layout: Layout) -> tuple[dict[str, bool | None], dict[str, bool]]:
    """For each target, what the rules say and what the mistaken rule says."""
    real = {target: check.of(mistake.question.facts(layout, target)) for target in layout.targets}
    return real, {target: says(check, mistake.facts(layout, target)) for target in layout.targets}


def _task(subject: Subject, mistake: Mistake, dice: Dice) -> Puzzle:
    """The position is laid out with the shooter on the decoy, and the shooter is then taken elsewhere."""
    check = mistake.question.checks[dice.pick(mistake.tasks)]
    roles = [_trap(mistake, check), _foil(mistake, check, dice.pick([mistake.dress, subject.distract]), dice)]
    decoy = _laid(subject, mistake, roles, dice, is_large=True)
    wanted = answers(mistake, check, decoy)[1]

    def moved(spot: Spot) -> Layout:
        return decoy.changing(decoy.shooter, at=spot)

    def meets(layout: Layout) -> bool:
        return all(check.of(mistake.question.facts(layout, target)) == wanted[target] for target in wanted)

    def is_plain(layout: Layout) -> bool:
        return all(subject.is_plain(layout, target, mistake.question) for target in wanted)

    tried = [moved(spot) for spot in dice.shuffled(subject.spots(decoy))[: subject.spots_tried]]
    solved = []
    for layout in tried:
        solved += [layout] * meets(layout)
        # Otherwise a guess would do.
        need(3 * len(solved) <= len(tried))
    solution = next(filter(is_plain, solved), None)
    unsolved = (layout for layout in tried if layout not in solved and subject.is_clear_start(layout))
    if not solution:
        raise Unfit
    # Some mistaken rules take no notice of where the shooter is, and think that every start is a solution.
    start = next((each for each in unsolved if answers(mistake, check, each)[1] != wanted), decoy)
    spots = (each.unit(each.shooter)["at"] for each in (solution, decoy))
    return Puzzle(subject, mistake, start, check, wanted, *spots)


def is_misled(puzzle: Puzzle, spot: Spot) -> bool:
    """Whether the mistaken rule takes this spot for a solution of a task, when it is none."""
    if not (puzzle.check and puzzle.wanted):
        return False
    real, believed = answers(puzzle.mistake, puzzle.check, puzzle.layout.changing(puzzle.layout.shooter, at=spot))
    return believed == puzzle.wanted and any(real[target] == (not believed[target]) for target in real)
