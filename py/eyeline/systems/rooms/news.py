"""What the last action did, for the picture and the findings to tell."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Change:
    """Of how a unit is held by the other side."""

    unit: str
    old: str
    new: str
    line: int
    """The line of RM-21 that made it."""


@dataclass(frozen=True)
class Reveal:
    room: str
    occupants: Sequence[str]
    traps: Sequence[str]
    missed: Sequence[str]
    """Traps that were suppressed."""
    claimed: Sequence[str]
    startled: Sequence[str]


@dataclass(frozen=True)
class News:
    """What the last action did. It is only drawn, and no file holds it."""

    reveals: Sequence[Reveal] = ()
    traps: Sequence[str] = ()
    changes: Sequence[Change] = ()
