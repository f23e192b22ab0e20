"""A table and the things on it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from eyeline.core import limits
from eyeline.core.errors import quoted
from eyeline.core.icons import read_icon
from eyeline.core.rules import Finding, capital
from eyeline.core.steps import Position
from eyeline.core.tabletop.measures import SHORTEST, read_length, read_point, written_point
from eyeline.core.values import Table, Value, fold
from eyeline.draw.looks import Look
from eyeline.draw.marks import Mark
from eyeline.draw.table_map import Area
from eyeline.geometry.plane import TOUCH, Point, Segment
from eyeline.geometry.shapes import Circle, Polygon, Shape
from eyeline.language import term, terms, tr

UNIT = terms("unit")


@dataclass(frozen=True, kw_only=True)
class Thing(ABC):
    """One table of a scene file, such as a `[[unit]]`."""

    id: str
    label: str = ""

    key: ClassVar[str]
    """What a file calls this kind of thing."""
    keys: ClassVar[tuple[str, ...]]
    most: ClassVar[int]
    needs_id: ClassVar[bool] = True

    @property
    def name(self) -> str:
        return self.label or capital(term(self.id))

    @classmethod
    @abstractmethod
    def read_fields(cls, table: Table) -> dict[str, Any]: ...

    @abstractmethod
    def fields(self) -> dict[str, Any]:
        """Its own keys, as a file would give them. A key that has its default is None."""

    @property
    @abstractmethod
    def mark(self) -> Mark: ...

    @property
    @abstractmethod
    def landmark(self) -> Point:
        """A point on it, for the cursor to jump to."""

    @property
    def traits(self) -> str:
        """What a glance would tell of it, for a screen reader."""
        return ""

    @property
    def segments(self) -> int:
        """What it adds to the count that `limits.WALL_SEGMENTS` bounds."""
        return 0

    @classmethod
    def read(cls, id_: str, table: Table) -> Self:
        return cls(id=id_, label=table.get("label", "").text(limits.NAME_LETTERS), **cls.read_fields(table))

    def written(self) -> dict[str, Any]:
        given = {"id": self.id, "label": self.label or None, **self.fields()}
        return {key: value for key, value in given.items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class Shaped(Thing):
    shape: Shape

    @property
    def mark(self) -> Mark:
        return Area(self.shape)

    @property
    def landmark(self) -> Point:
        return self.shape.heart

    @property
    def segments(self) -> int:
        return len(self.shape.corners) if isinstance(self.shape, Polygon) else 1


@dataclass(frozen=True, kw_only=True)
class Terrain(Shaped):
    """A feature, which may be of one of the house's own types."""

    terrain: str = ""
    look: Look | None = None

    key = terms("feature")
    most = limits.THINGS

    @abstractmethod
    def house_finding(self) -> Finding:
        """What its type means in the rules."""

    @classmethod
    def read(cls, id_: str, table: Table) -> Self:
        thing, terrain = super().read(id_, table), fold(table.get("terrain", "").text(limits.NAME_LETTERS))
        return replace(thing, terrain=terrain) if terrain else thing

    @classmethod
    def sample(cls, keys: Table) -> Self:
        """A square one about the origin."""
        return cls.read("", Table({**keys.entries, "rect": Value([-0.5, -0.5, 1, 1])}, keys.place))

    @classmethod
    def read_type(cls, name: str, keys: Table) -> dict[str, Any]:
        return {key: value for key, value in cls.sample(keys).written().items() if key in keys}

    def written(self) -> dict[str, Any]:
        return super().written() | ({"terrain": self.terrain} if self.terrain else {})


@dataclass(frozen=True, kw_only=True)
class Based(Thing):
    """A unit on a round base."""

    side: str
    at: Point
    diameter: float
    icon: str = ""

    key = UNIT
    most = limits.UNITS

    @cached_property
    def base(self) -> Circle:
        return Circle(self.at, self.diameter / 2)

    @property
    def mark(self) -> Mark:
        return Area(self.base)

    @property
    def landmark(self) -> Point:
        return self.at

    @staticmethod
    def read_base(table: Table, usual: float) -> dict[str, Any]:
        at, diameter = read_point(table["at"]), read_length(table.get("base", usual), SHORTEST, limits.BASE)
        return {"at": at, "diameter": diameter, "icon": read_icon(table["icon"]) if "icon" in table else ""}

    def base_fields(self, usual: float) -> dict[str, Any]:
        return {
            "side": self.side,
            "at": written_point(self.at),
            "base": unless(self.diameter, usual),
            "icon": self.icon or None,
        }


U = TypeVar("U", bound=Based)
T = TypeVar("T", bound=Thing)


@dataclass(frozen=True, kw_only=True)
class Tabletop(Position, ABC, Generic[U]):
    width: float
    height: float
    things: Mapping[str, Mapping[str, Thing]] = field(default_factory=dict)
    """By kind and then by id. An action replaces only the kinds that it changes, so caches can go by identity."""

    kinds: ClassVar[Mapping[str, type[Thing]]]

    @property
    def units(self) -> Mapping[str, U]:
        return cast(Mapping[str, U], self.things[UNIT])

    @property
    def rim(self) -> list[Segment]:
        return Polygon.filling((0, 0, self.width, self.height)).edges

    def all(self, kind: type[T]) -> Mapping[str, T]:
        return cast(Mapping[str, T], self.things[kind.key])

    def named(self, kind: type[T], value: Value) -> T:
        return self.all(kind)[value.keyword(self.all(kind), kind.key)]

    def picked(self, selected: str | None) -> Thing | None:
        """The thing that a view names, as in "feature wood"."""
        key, _, id_ = (selected or "").partition(" ")
        return self.things.get(key, {}).get(id_)

    def placing(self, *things: Thing) -> Self:
        changed = {thing.key: dict(self.things[thing.key]) for thing in {t.key: t for t in things}.values()}
        for thing in things:
            changed[thing.key][thing.id] = thing
        return replace(self, things={**self.things, **changed}) if things else self

    def without(self, thing: Thing) -> Self:
        kept = {id_: other for id_, other in self.things[thing.key].items() if id_ != thing.id}
        return replace(self, things={**self.things, thing.key: kept})

    def contains(self, base: Circle) -> bool:
        (x, y), radius = base.centre, base.radius - TOUCH
        return radius <= x <= self.width - radius and radius <= y <= self.height - radius

    def crowding(self, unit: U) -> U | None:
        """Another unit whose base overlaps this one's."""
        others = (other for other in self.units.values() if other.id != unit.id)
        return next((o for o in others if math.dist(o.at, unit.at) < (o.diameter + unit.diameter) / 2 - TOUCH), None)

    def fault(self, thing: Thing) -> str | None:
        """Why a thing cannot be where it is."""
        if isinstance(thing, Based):
            if not self.contains(thing.base):
                return tr("{unit}'s base is not wholly on the table.", unit=thing.name)
            if other := self.crowding(cast(U, thing)):
                return tr("{unit}'s base overlaps {other}'s.", unit=thing.name, other=other.name)
        return None

    def linked(self, thing: T, table: Table) -> T:
        """A thing that has just been read, with any id of another thing that it holds checked."""
        return (
            replace(thing, look=self.house.looks.get(thing.terrain))
            if isinstance(thing, Terrain) and thing.terrain
            else thing
        )

    def filled(self, table: Table) -> Table:
        """With the keys of the terrain type that it names, where it gives none of its own."""
        if "terrain" not in table or not table["terrain"].text():
            return table
        keys = self.house.types[table["terrain"].keyword(self.house.types, terms("terrain type"))]
        return Table({**Value(keys, table.place).table().entries, **table.entries}, table.place)

    def proper_names(self) -> Iterable[str]:
        return (thing.name for things in self.things.values() for thing in things.values() if thing.needs_id)

    def house_findings(self, findings: Sequence[Finding]) -> Iterable[Finding]:
        shapes = {mark.shape for finding in findings for mark in finding.marks if isinstance(mark, Area)}
        features = cast(Mapping[str, Terrain], self.things[Terrain.key]).values() if self.house.types else ()
        return [feature.house_finding() for feature in features if feature.terrain and feature.shape in shapes][:4]

    def each(self) -> Iterator[Thing]:
        return (thing for things in self.things.values() for thing in things.values())

    def read_things(self, table: Table) -> Self:
        """This table, with all that a scene file puts on it."""
        things: dict[str, dict[str, Thing]] = {key: {} for key in self.kinds}
        places, segments = [], 0
        for key, kind in self.kinds.items():
            taken = set()
            for number, item in enumerate(table.get(key, []).items(kind.most), 1):
                entry = item.table(["id", "label", *kind.keys])
                id_ = entry["id"] if kind.needs_id else entry.get("id", f"{key}-{number}")
                thing = kind.read(id_.name(), self.filled(entry))
                if fold(thing.id) in taken:
                    id_.fail(tr("Another {kind} already has the id {id}.", kind=term(key), id=quoted(thing.id)))
                taken.add(fold(thing.id))
                things[key][thing.id] = thing
                check_segments(segments := segments + thing.segments, item)
                places.append((thing, entry, entry.entries.get("at", item)))
        position = replace(self, things=things)
        for thing, entry, place in places:
            things[thing.key][thing.id] = position.linked(thing, entry)
            if fault := position.fault(thing):
                place.fail(fault)
        return position

    def written(self) -> dict[str, Any]:
        things = {key: [thing.written() for thing in self.things[key].values()] for key in self.kinds}
        return {"map": {"width": self.width, "height": self.height}, **things}


def read_pair(position: Tabletop[U], source: Value, target: Value) -> tuple[U, U]:
    first, second = (position.units[value.keyword(position.units, UNIT)] for value in (source, target))
    if first is second:
        target.fail(tr("{unit} is at both ends. Name two different units.", unit=quoted(first.id)))
    return first, second


def read_ids(value: Value, known: Collection[str] | None = None) -> list[str]:
    """The ids that an author expects, in the spelling of those that are known."""
    return sorted(item.name() if known is None else item.keyword(known, terms("id")) for item in value.items())


def read_size(table: Table) -> dict[str, Any]:
    size = table["map"].table(["width", "height"])
    return {key: read_side(size[key]) for key in ("width", "height")}


def read_side(value: Value) -> float:
    return read_length(value, 1, limits.TABLE_SIDE)


def check_segments(count: int, value: Value) -> None:
    if count > limits.WALL_SEGMENTS:
        value.fail(
            tr(
                "This brings the wall segments and edges to {count}, and the limit is {most}.",
                count=count,
                most=limits.WALL_SEGMENTS,
            )
        )


def selection(thing: Thing) -> str:
    return f"{thing.key} {thing.id}"


def unless(value: Any, default: Any) -> Any:
    return None if value == default else value
