"""All that a rooms scene holds besides its units."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from eyeline.core import limits
from eyeline.core.rules import Finding
from eyeline.core.tabletop import measures
from eyeline.core.tabletop.measures import SHAPE_KEYS, read_shape, written_shape
from eyeline.core.tabletop.position import Shaped, Terrain, Thing, unless
from eyeline.core.values import Table, Value
from eyeline.draw import table_map
from eyeline.draw.marks import Mark, Ring
from eyeline.geometry.plane import TOUCH, Point, Segment, between
from eyeline.language import term, terms, tr, trc
from eyeline.systems.rooms.rules import HALF_COVER, HOSTILE, MOST_PHASES, SIDES, WALLS

ROUND_SIDES = 64
WINDOW_STATES = terms(("shut", "transparent", "open", "broken"))
DEVICE_KINDS = terms(("trap", "camera", "turret"))
TRIGGERS = ("reveal", "entry")
COVERS = ("half", "full")
ROOM_STATES = terms(("concealed", "contacted"))
_OWN = {
    "half": HALF_COVER.says("house", "{thing} is {terrain}, which in this scene is half cover."),
    "full": WALLS.says("house", "{thing} is {terrain}, which in this scene is full cover."),
}


def read_flags(table: Table, *keys: str) -> dict[str, bool]:
    return {key: table.get(key, False).flag() for key in keys}


def written_flags(thing: Thing, *keys: str) -> dict[str, Any]:
    return {key: getattr(thing, key) or None for key in keys}


def _read_sides(value: Value) -> tuple[str, ...]:
    return tuple(sorted({item.keyword(SIDES, "side") for item in value.items()}))


@dataclass(frozen=True, kw_only=True)
class Room(Shaped):
    revealed: bool
    dark: bool
    hardened: bool
    spotted_by: tuple[str, ...]

    key = terms("room")
    keys = (*SHAPE_KEYS, "revealed", "dark", "hardened", "spotted_by")
    most = limits.THINGS

    @property
    def traits(self) -> str:
        return term(self.state)

    @property
    def state(self) -> str:
        return "contacted" if self.revealed else "concealed"

    @property
    def segments(self) -> int:
        return len(self.shape.polygon(ROUND_SIDES).corners)

    @classmethod
    def read_fields(cls, table: Table) -> dict[str, Any]:
        flags = read_flags(table, "revealed", "dark", "hardened")
        return {"shape": read_shape(table), **flags, "spotted_by": _read_sides(table.get("spotted_by", []))}

    def fields(self) -> dict[str, Any]:
        flags = written_flags(self, "revealed", "dark", "hardened")
        return {**written_shape(self.shape), **flags, "spotted_by": list(self.spotted_by) or None}


@dataclass(frozen=True, kw_only=True)
class Wall(Thing):
    points: tuple[Point, ...]

    key = terms("wall")
    keys = ("points",)
    most = limits.WALL_SEGMENTS
    needs_id = False

    @property
    def landmark(self) -> Point:
        return between(*self.spans[0], 0.5) if self.spans else self.points[0]

    @property
    def spans(self) -> list[Segment]:
        return [span for span in pairwise(self.points) if math.dist(*span) > TOUCH]

    @property
    def mark(self) -> Mark:
        return table_map.Lines(self.spans)

    @property
    def segments(self) -> int:
        return len(self.points) - 1

    @classmethod
    def read_fields(cls, table: Table) -> dict[str, Any]:
        points = tuple(measures.read_points(table["points"], limits.WALL_SEGMENTS + 1))
        return {
            "points": points if len(set(points)) > 1 else table["points"].fail(tr("A wall needs two different points."))
        }

    def fields(self) -> dict[str, Any]:
        return {"points": measures.written_points(self.points)}


@dataclass(frozen=True, kw_only=True)
class Opening(Thing):
    span: Segment

    most = limits.THINGS

    @property
    def landmark(self) -> Point:
        return between(*self.span, 0.5)

    @property
    def mark(self) -> Mark:
        return table_map.line(*self.span)

    @property
    def segments(self) -> int:
        return 1


@dataclass(frozen=True, kw_only=True)
class Door(Opening):
    open: bool

    key = terms("door")
    keys = ("from", "to", "open")

    @property
    def traits(self) -> str:
        return trc("door", "open") if self.open else trc("door", "closed")

    @property
    def name(self) -> str:
        """Ids such as "d" say little in a sentence."""
        return self.label or tr("door {id}", id=self.id) if "door" not in self.id.lower() else super().name

    @classmethod
    def read_fields(cls, table: Table) -> dict[str, Any]:
        return {"span": measures.read_stretch(table), **read_flags(table, "open")}

    def fields(self) -> dict[str, Any]:
        return {**measures.written_stretch(self.span), **written_flags(self, "open")}


@dataclass(frozen=True, kw_only=True)
class Window(Opening):
    state: str

    key = terms("window")
    keys = ("from", "to", "state")

    @property
    def traits(self) -> str:
        return term(self.state)

    @property
    def name(self) -> str:
        return self.label or tr("window {id}", id=self.id) if "window" not in self.id.lower() else super().name

    @classmethod
    def read_fields(cls, table: Table) -> dict[str, Any]:
        return {
            "span": measures.read_stretch(table),
            "state": table.get("state", "shut").keyword(WINDOW_STATES, terms("state")),
        }

    def fields(self) -> dict[str, Any]:
        return {**measures.written_stretch(self.span), "state": self.state}


@dataclass(frozen=True, kw_only=True)
class Breach(Opening):
    spent_by: tuple[str, ...] = ()
    """The sides that have made their first attack through it."""

    key = terms("breach")
    keys = ("from", "to", "spent_by")
    needs_id = False

    @classmethod
    def read_fields(cls, table: Table) -> dict[str, Any]:
        return {"span": measures.read_stretch(table), "spent_by": _read_sides(table.get("spent_by", []))}

    def fields(self) -> dict[str, Any]:
        return {**measures.written_stretch(self.span), "spent_by": list(self.spent_by) or None}


@dataclass(frozen=True, kw_only=True)
class Feature(Terrain):
    cover: str

    keys = ("cover", "terrain", *SHAPE_KEYS)

    @property
    def traits(self) -> str:
        return tr("half cover") if self.cover == "half" else tr("full cover")

    def house_finding(self) -> Finding:
        return _OWN[self.cover](self.mark, thing=self.name, terrain=self.terrain)

    @classmethod
    def read_fields(cls, table: Table) -> dict[str, Any]:
        return {"cover": table["cover"].keyword(COVERS, terms("kind of cover")), "shape": read_shape(table)}

    def fields(self) -> dict[str, Any]:
        return {"cover": self.cover, **written_shape(self.shape)}


@dataclass(frozen=True, kw_only=True)
class Smoke(Shaped):
    phases: int
    """The End Phases until it comes off. It is 0 until the board gives it the house's number."""

    key = terms("smoke")
    keys = (*SHAPE_KEYS, "phases")
    most = limits.THINGS

    @classmethod
    def read_fields(cls, table: Table) -> dict[str, Any]:
        return {"shape": read_shape(table), "phases": table["phases"].whole(1, MOST_PHASES) if "phases" in table else 0}

    def fields(self) -> dict[str, Any]:
        return {**written_shape(self.shape), "phases": self.phases}


@dataclass(frozen=True, kw_only=True)
class Device(Thing):
    kind: str
    side: str
    at: Point
    trigger: str
    remote: bool
    sprung: bool

    key = terms("device")
    keys = ("kind", "side", "at", "trigger", "remote", "sprung")
    most = limits.UNITS

    @property
    def landmark(self) -> Point:
        return self.at

    @property
    def traits(self) -> str:
        return tr("{side} {kind}", side=term(self.side), kind=term(self.kind))

    @property
    def mark(self) -> Mark:
        return Ring(table_map.at(self.at), 18)

    @classmethod
    def read_fields(cls, table: Table) -> dict[str, Any]:
        return {
            "kind": table["kind"].keyword(DEVICE_KINDS, terms("kind of device")),
            "side": table.get("side", HOSTILE).keyword(SIDES, "side"),
            "at": measures.read_point(table["at"]),
            "trigger": table.get("trigger", TRIGGERS[0]).keyword(TRIGGERS, terms("trigger")),
            **read_flags(table, "remote", "sprung"),
        }

    def fields(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "side": unless(self.side, HOSTILE),
            "at": measures.written_point(self.at),
            "trigger": self.trigger if self.kind == "trap" else unless(self.trigger, TRIGGERS[0]),
            **written_flags(self, "remote", "sprung"),
        }
