"""Which mistake the next puzzle is aimed at. One that was made comes back soon, and then less and less often."""

from collections.abc import Sequence
from typing import NamedTuple

from eyeline.puzzles.dice import Dice

GAPS = (1, 3, 5)
"""How many other puzzles come first: after a wrong answer, then after one right answer, and after two."""
_MOST_RUNNING = 2
"""Returns in a row. Otherwise one who is stuck on two mistakes would meet no other."""


class Attempt(NamedTuple):
    mistake: str
    is_right: bool


class Turn(NamedTuple):
    mistake: str
    is_return: bool


def next_turn(mistakes: Sequence[str], history: Sequence[Attempt], dice: Dice) -> Turn:
    """`history` is oldest first."""
    streaks, running = dict[str, int](), 0
    for mistake, is_right in history:
        running = running + 1 if mistake in streaks else 0
        if not is_right:
            streaks[mistake] = 0
        elif mistake in streaks:
            streaks[mistake] += 1
            if streaks[mistake] == len(GAPS):
                del streaks[mistake]
    last = {attempt.mistake: place for place, attempt in enumerate(history)}
    waited = {mistake: len(history) - 1 - last.get(mistake, -2) for mistake in dice.shuffled(mistakes)}
    lateness = {mistake: waited[mistake] - GAPS[streaks[mistake]] for mistake in waited if mistake in streaks}
    due = [mistake for mistake in lateness if lateness[mistake] >= 0]
    others = [mistake for mistake in waited if mistake not in streaks and waited[mistake]]
    if due and (running < _MOST_RUNNING or not others):
        return Turn(max(due, key=lambda mistake: lateness[mistake]), True)
    # Of the two that have waited longest, so that the order cannot be learned.
    stalest = sorted(others or filter(waited.get, waited), key=lambda mistake: -waited[mistake])[:2]
    chosen = dice.pick(stalest)
    return Turn(chosen, chosen in streaks)
