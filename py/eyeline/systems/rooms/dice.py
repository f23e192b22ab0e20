"""An attack's two pools, and their exact odds."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb

from eyeline.systems.rooms.looks import Look
from eyeline.systems.rooms.rules import SMOKE_DICE
from eyeline.systems.rooms.units import Unit

RESULTS = ("No effect", "Suppressed", "Wounded", "Wounded twice")
_SCORES = Fraction(3, 8)


@dataclass(frozen=True)
class Pools:
    weapon: int
    smoke: int
    """The Attack dice that smoke takes."""
    armour: int
    cover: int

    @staticmethod
    def of(attacker: Unit, look: Look) -> "Pools":
        smoke = min(attacker.attack, SMOKE_DICE) * look.is_through_smoke
        return Pools(attacker.attack, smoke, look.target.guard, int(look.cover == "half"))

    @property
    def attack(self) -> int:
        return self.weapon - self.smoke

    @property
    def guard(self) -> int:
        return self.armour + self.cover

    @property
    def chances(self) -> tuple[Fraction, ...]:
        """Of each of `RESULTS`."""
        return _chances(self.attack, self.guard)

    @property
    def odds(self) -> Fraction:
        return 1 - self.chances[0]


def percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}"


@lru_cache(maxsize=256)
def _chances(attack: int, guard: int) -> tuple[Fraction, ...]:
    chances = [Fraction(0)] * len(RESULTS)
    for hits in range(attack + 1):
        for saves in range(guard + 1):
            chances[min(max(hits - saves, 0), len(RESULTS) - 1)] += _exactly(hits, attack) * _exactly(saves, guard)
    return tuple(chances)


def _exactly(scores: int, dice: int) -> Fraction:
    return comb(dice, scores) * _SCORES**scores * (1 - _SCORES) ** (dice - scores)
