"""A targeting position."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from eyeline.core import limits
from eyeline.core.caching import by_identity
from eyeline.core.house import House, Rulebook
from eyeline.core.rules import Finding, capital
from eyeline.core.tabletop.measures import SHAPE_KEYS, SHORTEST, figure, read_length, read_shape, tidy, written_shape
from eyeline.core.tabletop.position import Based, Tabletop, Terrain, Thing, unless
from eyeline.core.values import Table, Value, fold
from eyeline.draw import tokens
from eyeline.geometry.plane import TOUCH, Point
from eyeline.geometry.prisms import Prism, Spot, fill
from eyeline.geometry.shapes import Circle, encloses, holds, overlaps
from eyeline.language import term, terms, tr, trc
from eyeline.systems.targeting.rules import BASE_TOP, HEAD_DROP, INTERVENING, MILLIMETRE, NUMBERS

HEIGHTS = terms({"light": 1, "heavy": 4, "smoke": limits.HEIGHT})
"""Each class of feature, and its usual height."""
ORDERS = terms(("engage", "conceal"))
BASE = tidy(32 * MILLIMETRE)
_OWN = INTERVENING.says("house", "{thing} is {terrain}, which in this scene is {weight} and {height} high.")
_OWN_SMOKE = INTERVENING.says("house", "{thing} is {terrain}, which in this scene is smoke.")
_WIDTH = 0.6
_STANDING = 0.005
"""How far from a floor a height may be written, since people round millimetres to inches."""


def read_height(value: Value, low: float = 0) -> float:
    return read_length(value, low, limits.HEIGHT)


@dataclass(frozen=True, kw_only=True)
class Feature(Terrain):
    """One prism."""

    weight: str
    z: float
    own_height: float | None
    vantage: bool
    piece: str

    keys = ("class", "terrain", *SHAPE_KEYS, "z", "height", "vantage", "piece")

    @property
    def traits(self) -> str:
        height = tr("{height} high", height=inches(self.prism.top))
        return term(self.weight) if self.weight == "smoke" else f"{term(self.weight)}, {height}"

    @property
    def height(self) -> float:
        return self.own_height or HEIGHTS[self.weight]

    @cached_property
    def prism(self) -> Prism:
        return Prism(self.shape, self.z, tidy(self.z + self.height))

    @classmethod
    def read_fields(cls, table: Table) -> dict[str, Any]:
        return {
            "weight": table["class"].keyword(HEIGHTS, "class"),
            "shape": read_shape(table),
            "z": read_height(table.get("z", 0)),
            "own_height": read_height(table["height"], SHORTEST) if "height" in table else None,
            "vantage": table.get("vantage", False).flag(),
            "piece": table["piece"].name() if "piece" in table else "",
        }

    def fields(self) -> dict[str, Any]:
        extras = {"z": self.z or None, "height": self.own_height, "vantage": self.vantage or None}
        return {"class": self.weight, **written_shape(self.shape), **extras, "piece": self.piece or None}

    def house_finding(self) -> Finding:
        words = {"terrain": term(self.terrain), "weight": term(self.weight), "height": inches(self.height)}
        return (_OWN_SMOKE if self.weight == "smoke" else _OWN)(self.mark, thing=self.name, **words)


@dataclass(frozen=True, eq=False)
class Piece:
    """All the prisms of one feature."""

    id: str
    parts: Sequence[Feature]

    @property
    def name(self) -> str:
        return next((part.label for part in self.parts if part.label), capital(term(self.id)))

    @cached_property
    def solids(self) -> list[Feature]:
        return [part for part in self.parts if part.weight != "smoke"]

    @cached_property
    def is_heavy(self) -> bool:
        return any(part.weight == "heavy" for part in self.parts)

    def gap(self, unit: "Unit") -> float:
        return min(part.prism.gap(unit.base, unit.level) for part in self.solids or self.parts)


@dataclass(frozen=True, kw_only=True)
class Unit(Based):
    z: float
    own_width: float | None
    height: float
    order: str

    keys = ("side", "at", "z", "base", "icon", "width", "height", "order")

    @property
    def traits(self) -> str:
        return ", ".join([term(self.side), tr("on {order}", order=capital(term(self.order)))])

    @property
    def level(self) -> float:
        """The height of its base's top face."""
        return self.z + BASE_TOP

    @property
    def head(self) -> Spot:
        return *self.at, self.z + self.height - HEAD_DROP

    @property
    def width(self) -> float:
        return self.own_width or _WIDTH * self.diameter

    @cached_property
    def model(self) -> Prism:
        return Prism(Circle(self.at, self.width / 2), self.level, self.z + self.height)

    @classmethod
    def read_fields(cls, table: Table) -> dict[str, Any]:
        return {
            "side": fold(table["side"].name()),
            **cls.read_base(table, BASE),
            "z": read_height(table.get("z", 0)),
            "own_width": read_length(table["width"], SHORTEST, limits.BASE) if "width" in table else None,
            "height": read_height(table.get("height", 1.5), BASE_TOP + HEAD_DROP),
            "order": table.get("order", ORDERS[0]).keyword(ORDERS, "order"),
        }

    def fields(self) -> dict[str, Any]:
        extras = {"z": self.z or None, "width": self.own_width, "height": unless(self.height, 1.5)}
        return {**self.base_fields(BASE), **extras, "order": unless(self.order, ORDERS[0])}


# A house's own names replace these in what a reader is shown.
terms(("vantage", "cover", "obscured", "operative", "control range"))
RULEBOOK = Rulebook(
    numbers=NUMBERS,
    words=(*HEIGHTS, *ORDERS, "vantage", "cover", "obscured", "operative", "control_range", *tokens.COLOURS),
    idioms=(trc("weapon", "Seek Light"),),
    type_keys=("class", "height", "vantage"),
    read_type=Feature.read_type,
)


@dataclass(frozen=True, kw_only=True)
class Board(Tabletop[Unit]):
    house: House = RULEBOOK.usual
    is_rough: bool = False
    """Whether fewer lines are tried, as they are while a drag is under way. No file holds it."""

    kinds = {"feature": Feature, "unit": Unit}

    @property
    def features(self) -> Mapping[str, Feature]:
        return self.all(Feature)

    @cached_property
    def piece_of(self) -> Mapping[str, Piece]:
        """By the id of each prism."""
        return _pieces(self.features)

    @property
    def pieces(self) -> list[Piece]:
        return list(dict.fromkeys(self.piece_of.values()))

    @cached_property
    def solids(self) -> list[Feature]:
        return [feature for feature in self.features.values() if feature.weight != "smoke"]

    @cached_property
    def control(self) -> float:
        return self.house["control_range"]

    def proper_names(self) -> Iterable[str]:
        return [*super().proper_names(), *(piece.name for piece in self.pieces)]

    def floors(self, point: Point) -> list[Feature]:
        """The prisms under a point, at any height."""
        return [feature for feature in self.solids if holds(feature.shape, point)]

    def vantages(self, unit: Unit) -> list[Feature]:
        tops = (f for f in self.solids if f.vantage and abs(f.prism.top - unit.z) <= _STANDING)
        return [feature for feature in tops if holds(feature.shape, unit.at)]

    def smoke_round(self, unit: Unit) -> Feature | None:
        """A cloud that holds its base, alone or with others."""
        clouds = (feature for feature in self.features.values() if feature.weight == "smoke")
        level = (c for c in clouds if c.z <= unit.z + TOUCH and unit.level <= c.prism.top + TOUCH)
        met = [cloud for cloud in level if overlaps(cloud.shape, unit.base)]
        if whole := next((cloud for cloud in met if encloses(cloud.shape, unit.base)), None):
            return whole
        return met[0] if len(met) > 1 and fill([cloud.shape for cloud in met], unit.base, MILLIMETRE / 2) else None

    def footing(self, unit: Unit) -> list[Feature]:
        """The prisms that it stands on."""
        return [floor for floor in self.floors(unit.at) if abs(floor.prism.top - unit.z) <= _STANDING] if unit.z else []

    def terrain_round(self, unit: Unit) -> Feature | None:
        """A prism that its base or its model is inside."""
        model = Circle(unit.at, unit.width / 2), unit.level, unit.model.top
        base = unit.base, unit.z + _STANDING, unit.level
        reach, at = max(unit.diameter, unit.width) / 2, unit.at
        near = [f for f in self.solids if math.dist((bound := f.prism.bound).centre, at) < bound.radius + reach]
        return next((f for f in near if f.prism.meets(*base) or f.prism.meets(*model)), None)

    def crowding(self, unit: Unit) -> Unit | None:
        others = (o for o in self.units.values() if o.id != unit.id)
        level = (o for o in others if min(o.model.top, unit.model.top) > max(o.z, unit.z) + TOUCH)
        return next((o for o in level if math.dist(o.at, unit.at) < (o.diameter + unit.diameter) / 2 - TOUCH), None)

    def fault(self, thing: Thing) -> str | None:
        if isinstance(thing, Unit) and (feature := self.terrain_round(thing)):
            name, top = self.piece_of[feature.id].name, inches(feature.prism.top)
            return tr(
                "{unit} is inside {piece}, whose top there is at {height}.", unit=thing.name, piece=name, height=top
            )
        return super().fault(thing)


def landed(before: Board, after: Board) -> Board:
    """An operative goes up or down with the prism that it stands on, and drops if that is taken from under it."""
    for unit in after.units.values() if after.features is not before.features else ():
        if (old := {floor.id for floor in before.footing(unit)}) and not after.footing(unit):
            tops = (floor.prism.top for floor in after.floors(unit.at) if floor.id in old or floor.prism.top < unit.z)
            after = after.placing(replace(unit, z=max(tops, default=0)))
    return after


@by_identity
def _pieces(features: Mapping[str, Feature]) -> dict[str, Piece]:
    groups: dict[str, list[Feature]] = {}
    for feature in features.values():
        groups.setdefault(fold(feature.piece or feature.id), []).append(feature)
    pieces = [Piece(parts[0].piece or parts[0].id, parts) for parts in groups.values()]
    return {part.id: piece for piece in pieces for part in piece.parts}


def inches(length: float) -> str:
    return f"{figure(length)}″"
