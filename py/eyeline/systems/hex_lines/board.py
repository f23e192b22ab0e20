"""A hex-lines position."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from eyeline.core.rules import capital
from eyeline.core.steps import Position
from eyeline.geometry.hex_grid import HexGrid
from eyeline.geometry.hexes import Hex, labelled
from eyeline.systems.hex_lines.rules import BLOCKS


@dataclass(frozen=True)
class Unit:
    id: str
    side: str
    at: Hex
    range: int = 1
    label: str = ""
    icon: str = ""

    @property
    def name(self) -> str:
        return self.label or capital(self.id)


@dataclass(frozen=True, kw_only=True)
class Board(Position):
    terrain: HexGrid[str]
    own_terrain: Mapping[str, bool]
    """The scene's own terrain types, and whether each blocks."""
    units: Mapping[str, Unit]

    @property
    def blocks(self) -> dict[str, bool]:
        return {**BLOCKS, **self.own_terrain}

    @cached_property
    def blocking(self) -> frozenset[str]:
        return frozenset(name for name, blocks in self.blocks.items() if blocks)

    @cached_property
    def occupants(self) -> dict[Hex, Unit]:
        return {unit.at: unit for unit in self.units.values()}

    def place(self, target: str) -> Hex:
        """Where a unit's id or a hex's label points."""
        return self.units[target].at if target in self.units else labelled(target)

    def enemies(self, unit: Unit) -> list[Unit]:
        return [other for other in self.units.values() if other.side != unit.side]

    def with_unit(self, unit: Unit) -> "Board":
        return replace(self, units={**self.units, unit.id: unit})

    def without(self, unit: Unit) -> "Board":
        return replace(self, units={id_: other for id_, other in self.units.items() if id_ != unit.id})

    def has_blocking_terrain(self, hex_: Hex) -> bool:
        return hex_ in self.terrain and self.terrain[hex_] in self.blocking

    def screens(self, unit: Unit, shooter: Unit) -> bool:
        """Whether a unit's body blocks this shooter's sight."""
        who = self.options["units_block"]
        return unit.id != shooter.id and (who == "all" or (who == "enemy" and unit.side != shooter.side))

    def is_obstacle(self, hex_: Hex, shooter: Unit) -> bool:
        unit = self.occupants.get(hex_)
        return self.has_blocking_terrain(hex_) or (unit is not None and self.screens(unit, shooter))

    def obstacles(self, shooter: Unit) -> set[Hex]:
        units = {unit.at for unit in self.units.values() if self.screens(unit, shooter)}
        return units.union(*(hexes for name, hexes in self.terrain.areas.items() if name in self.blocking))
