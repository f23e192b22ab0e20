"""Which mistake the next puzzle is aimed at. One that was made comes back soon, and then less and less often."""

from collections.abc import Sequence
from typing import NamedTuple

from eyeline.puzzles.dice import Dice

GAPS = (1, 3, 5)
"""How many other puzzles come first: after a wrong answer, then after one right answer, and after two."""


class Answer(NamedTuple):
    mistake: str
    is_right: bool


class Turn(NamedTuple):
    mistake: str
    is_return: bool


def next_turn(mistakes: Sequence[str], history: Sequence[Answer], dice: Dice) -> Turn:
    """`history` is oldest first."""
    last = {answer.mistake: place for place, answer in enumerate(history)}
    waited = {mistake: len(history) - 1 - last.get(mistake, -len(mistakes) - 1) for mistake in mistakes}
    streaks: dict[str, int] = {}
    for mistake, is_right in history:
        if not is_right or mistake in streaks:
            streaks[mistake] = streaks[mistake] + 1 if is_right else 0
    gaps = {mistake: GAPS[streaks[mistake]] for mistake in mistakes if streaks.get(mistake, len(GAPS)) < len(GAPS)}
    if due := [mistake for mistake, gap in gaps.items() if waited[mistake] >= gap]:
        return Turn(max(due, key=lambda mistake: waited[mistake] - gaps[mistake]), True)
    fresh = [mistake for mistake in dice.shuffled(mistakes) if waited[mistake] > 0]
    # Of the two that have waited longest, so that the order cannot be learned.
    stalest = sorted([m for m in fresh if m not in gaps] or fresh, key=lambda mistake: -waited[mistake])[:2]
    mistake = dice.pick(stalest)
    return Turn(mistake, mistake in gaps)
