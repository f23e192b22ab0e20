"""From crossings to a verdict: what each feature does, what the defender takes, and where the attacker starts."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from eyeline.core.caching import by_identity
from eyeline.geometry.plane import TOUCH, Point, bearing, towards
from eyeline.systems.targeting.base_lines import Corridor, Crossing
from eyeline.systems.targeting.board import Board
from eyeline.systems.targeting.head_line import SPACING, Sighting
from eyeline.systems.targeting.results import Effect, Result, Terms
from eyeline.systems.targeting.rules import MILLIMETRE
from eyeline.systems.targeting.things import Feature, Piece, Unit

_FIRST_STEP = 6 * MILLIMETRE
_STEEP_STEP = 3 * MILLIMETRE
"""From nearly overhead, the lines swing much faster than their point moves."""
_FINEST_STEP = 0.2 * MILLIMETRE
_ROUGH_SPACING = 2.5 * MILLIMETRE


class Arc(NamedTuple):
    """A stretch of the shooter's rim that gives one result."""

    first: float
    last: float
    result: Result


@dataclass(frozen=True)
class Shot:
    corridor: Corridor
    sighting: Sighting
    _rims: dict[Terms, list[Arc]] = field(default_factory=dict)
    _middles: dict[Terms, Result] = field(default_factory=dict)

    @property
    def board(self) -> Board:
        return self.corridor.board

    @property
    def shooter(self) -> Unit:
        return self.corridor.shooter

    @property
    def target(self) -> Unit:
        return self.corridor.target

    @cached_property
    def is_point_blank(self) -> bool:
        return self.corridor.distance <= self.board.house["point_blank"] + TOUCH and self.sighting.is_visible

    @cached_property
    def smoke(self) -> tuple[Unit, Feature] | None:
        """An operative that is wholly in smoke, at any distance."""
        clouds = ((unit, self.board.smoke_round(unit)) for unit in (self.target, self.shooter))
        return next(((unit, cloud) for unit, cloud in clouds if cloud), None)

    @cached_property
    def is_smoked(self) -> bool:
        return self.corridor.distance > self.board.house["smoke_distance"] + TOUCH and self.smoke is not None

    @cached_property
    def perches(self) -> set[Piece]:
        """The features on whose vantage either operative stands."""
        return {self.board.piece_of[f.id] for unit in (self.shooter, self.target) for f in self.board.vantages(unit)}

    @cached_property
    def drop(self) -> float:
        """How much lower the target is, if the shooter is on vantage."""
        return self.shooter.z - self.target.z + TOUCH if self.board.vantages(self.shooter) else 0

    @property
    def accurate(self) -> int:
        if self.target.order != "engage":
            return 0
        return 2 if self.drop >= self.board.house["high_vantage_drop"] else int(self.looks_down)

    @property
    def looks_down(self) -> bool:
        return self.drop >= self.board.house["vantage_drop"]

    @cached_property
    def beside(self) -> set[Piece]:
        """The features in the corridor that come within the target's control range."""
        pieces = {self.board.piece_of[feature.id] for feature in self.corridor.features}
        return {piece for piece in pieces if piece.gap(self.target) <= self.board.control + TOUCH}

    def hides(self, piece: Piece, weapon: str) -> bool:
        """Whether this cover stops a target on Conceal from being valid."""
        return weapon != "seek" and (piece.is_heavy or (weapon != "seek-light" and not self.looks_down))

    def result(self, terms: Terms) -> Result:
        if terms.origin:
            return self.at(terms.origin, terms)
        arcs = self.rim(terms)
        if len(arcs) == 1:
            return arcs[0].result
        best = max(arcs, key=lambda arc: (arc.result.rank, arc.last - arc.first))
        if terms not in self._middles:
            self._middles[terms] = self._on_rim((best.first + best.last) / 2, terms)
        middle = self._middles[terms]
        return middle if middle.rank >= best.result.rank else best.result

    def quick_result(self, terms: Terms, points: int = 0) -> Result:
        """The same rank, but it stops at any point that cannot be bettered. `points` makes it a rough guess."""
        if terms.origin:
            return self.at(terms.origin, terms)
        ideal, best = (self.sighting.is_visible, not self.is_smoked, True, True), None
        angles = (self._front + math.tau * n / points for n in range(points))
        for result in (self._on_rim(a, terms) for a in angles) if points else (r for _, r in self._samples(terms)):
            best = result if best is None or result.rank > best.rank else best
            if best.rank == ideal or self.is_point_blank:
                break
        return best or self.result(terms)

    def rim(self, terms: Terms) -> list[Arc]:
        """All round the shooter's base."""
        terms = terms._replace(origin=None)
        if terms not in self._rims:
            samples, arcs = sorted(self._samples(terms), key=lambda sample: sample[0]), list[Arc]()
            ring = [(samples[-1][0] - math.tau, samples[-1][1]), *samples, (samples[0][0] + math.tau, samples[0][1])]
            for (before, _), (angle, result), (after, _) in zip(ring, ring[1:], ring[2:], strict=False):
                is_same = arcs and arcs[-1].result.rank == result.rank
                first, kept = arcs.pop()[::2] if is_same else ((before + angle) / 2, result)
                arcs.append(Arc(first, (angle + after) / 2, kept))
            if len(arcs) > 1 and arcs[0].result.rank == arcs[-1].result.rank:
                arcs[0] = arcs[0]._replace(first=arcs.pop().first - math.tau)
            self._rims[terms] = arcs
        return self._rims[terms]

    def at(self, origin: Point, terms: Terms) -> Result:
        crossings = self.corridor.crossings(origin, terms.lines)
        effects = [] if self.is_point_blank else self._effects(crossings, terms)
        either = [effect.piece for effect in effects if effect.covers and effect.obscures]
        picks: dict[str, list[list[Piece]]] = {
            "cover": [[]],
            "obscured": [either],
            "best": [[], *([piece] for piece in either)],
        }

        def taking(as_obscuring: Sequence[Piece]) -> Result:
            covering = [e.piece for e in effects if e.covers and e.piece not in as_obscuring]
            obscuring = [e.piece for e in effects if e.obscures and e.piece not in covering]
            is_hidden = self.target.order == "conceal" and any(self.hides(p, terms.weapon) for p in covering)
            is_obscured = bool(obscuring) or self.is_smoked
            return Result(
                origin, crossings, effects, covering, obscuring, is_obscured, self.sighting.is_visible and not is_hidden
            )

        return min(map(taking, picks[terms.defender]), key=lambda result: result.rank) if either else taking([])

    def _effects(self, crossings: Sequence[Crossing], terms: Terms) -> list[Effect]:
        by_piece: dict[Piece, list[Crossing]] = {}
        piece_of, effects = self.board.piece_of, []
        for crossing in crossings:
            if crossing.intervenes:
                by_piece.setdefault(piece_of[crossing.feature.id], []).append(crossing)
        for piece, met in by_piece.items():
            if terms.lines != "both" or len({crossing.line for crossing in met}) == 2:
                covers = piece in self.beside if terms.cover_by == "piece" else any(c.is_near for c in met)
                is_screen = any(crossing.is_far and crossing.feature.weight == "heavy" for crossing in met)
                effects.append(Effect(piece, covers, is_screen and piece not in self.perches))
        return effects

    @property
    def _front(self) -> float:
        return bearing(self.shooter.at, self.target.at)

    def _on_rim(self, angle: float, terms: Terms) -> Result:
        return self.at(towards(self.shooter.at, angle, self.shooter.base.radius), terms)

    def _samples(self, terms: Terms) -> Iterator[tuple[float, Result]]:
        """Evenly round the rim and between its turning points, then ever closer wherever neighbours differ."""
        front, radius = self._front, self.shooter.base.radius
        yield front, (first := self._on_rim(front, terms))
        if not self.corridor.features or self.is_point_blank:
            return
        if self.board.is_rough:
            yield from self._rough_samples(terms, first)
            return
        is_steep = abs(self.shooter.z - self.target.z) > self.shooter.base.gap(self.target.at)
        count = 4 * math.ceil(math.tau * radius / (_STEEP_STEP if is_steep else _FIRST_STEP) / 4)
        turns = sorted({(angle - front) % math.tau for angle in self.corridor.turning_points()})
        narrow = ((a + b) / 2 for a, b in pairwise(turns) if 1e-6 < b - a < math.tau / count)
        widest = ((angle - front) % math.tau for angle in self.corridor.widest_points())
        ring = [(front, first)]
        for turn in sorted([*(math.tau * n / count for n in range(1, count)), *narrow, *widest]):
            ring.append((front + turn, self._on_rim(front + turn, terms)))
            yield ring[-1]
        pending = list(pairwise([*ring, (front + math.tau, first)]))
        while pending:
            one, other = pending.pop()
            if (other[0] - one[0]) * radius > _FINEST_STEP and one[1].may_change_before(other[1]):
                angle = (one[0] + other[0]) / 2
                yield (middle := (angle, self._on_rim(angle, terms)))
                pending += [(one, middle), (middle, other)]

    def _rough_samples(self, terms: Terms, first: Result) -> Iterator[tuple[float, Result]]:
        """The two sides, from which the lines differ most. Only if they give something else, a few more."""
        sides = [(angle, self._on_rim(angle, terms)) for angle in (self._front + q * math.pi / 2 for q in (1, 3))]
        yield from sides
        if any(result.rank != first.rank for _, result in sides):
            yield from ((a, self._on_rim(a, terms)) for a in (self._front + n * math.pi / 4 for n in (1, 4, 7)))


def new_shot(board: Board, shooter: Unit, target: Unit) -> Shot:
    return Shot(
        Corridor(board, shooter, target),
        Sighting(board, shooter, target, _ROUGH_SPACING if board.is_rough else SPACING),
    )


shot_of = by_identity(new_shot)
"""One for the verdict, the picture and the controls to share."""
