"""For each rule system, the scene that comes nearest to a layout, and what is lost on the way."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from eyeline.core.steps import Data
from eyeline.core.tabletop.measures import written_point, written_shape
from eyeline.games.layout import Layout
from eyeline.language import tr
from eyeline.systems.targeting.things import Feature

Translation = tuple[Data, Sequence[str]]
_LEVEL = 0.25
"""Inches in one level of height, so that a usual model can be picked out across a small table."""
_FAR = 16
_HIGHEST = 40


def _hex_lines(layout: Layout) -> Translation:
    walls = layout.grid.under(layout.tall)
    data = {"map": layout.grid.size, "terrain": {"town": walls}, **_on_hexes(layout, walls, range=99)}
    losses = [tr("There are no heights and no cover, so low terrain is left out."), tr("There is no smoke.")]
    return data, [*losses, tr("A wall fills whole hexes."), *layout.omissions]


def _hex_heights(layout: Layout) -> Translation:
    grid = layout.grid
    walls = grid.under(layout.tall)
    rocks = [label for label in grid.under(layout.low) if label not in walls]
    groups = {"wall": layout.tall, "boulder": layout.low}
    heights = {name: {"height": _levels(max(f.height for f in group))} for name, group in groups.items() if group}
    layers = {"terrain": {"wall": walls, "boulder": rocks}, "damage": {"smoke": grid.under(layout.smoke)}}
    data = {
        "map": grid.size,
        "terrain_types": heights,
        **layers,
        **_on_hexes(layout, [*walls, *rocks], sight=_FAR),
    }
    for written, unit in zip(data["unit"], (layout.shooter, layout.target), strict=True):
        written |= {"height": _levels(unit.height), "icon": "rifle"}
    losses = [tr("There is no cover: a unit is seen or it is not."), tr("Terrain fills whole hexes, in whole levels.")]
    return data, [*losses, tr("Its sight has a range, and a small target has a shorter one."), *layout.omissions]


def _terrain_types(layout: Layout) -> Translation:
    features = [*_shapes(layout, layout.tall, types="blocking"), *_shapes(layout, layout.low, types="area")]
    loss = tr(
        "Nothing gives cover to a unit behind it. Low terrain becomes an area, which covers only a base that is in it."
    )
    return _on_table(layout, ("blue", "red"), feature=features), [loss, tr("There is no smoke."), *layout.omissions]


def _rooms(layout: Layout) -> Translation:
    features = [*_shapes(layout, layout.tall, cover="full"), *_shapes(layout, layout.low, cover="half")]
    data = _on_table(layout, ("response", "hostile"), feature=features, smoke=_shapes(layout, layout.smoke))
    losses = [tr("There are no heights, so a feature is just half cover or full."), tr("Nothing is obscured.")]
    return data, [*losses, *layout.omissions]


def _on_hexes(layout: Layout, walls: Sequence[str], **keys: int) -> dict[str, Any]:
    first = layout.grid.nearest(layout.shooter.at, walls)
    places = first, layout.grid.nearest(layout.target.at, [*walls, first])
    units = [{**unit, "at": at, **keys} for unit, at in zip(_units(layout, ("blue", "red")), places, strict=True)]
    return {"unit": units, "view": {**_view(layout), "shade": "none"}}


def _on_table(layout: Layout, sides: tuple[str, str], **things: Any) -> Data:
    pairs = zip(_units(layout, sides), (layout.shooter, layout.target), strict=True)
    units = [{**written, "at": written_point(unit.at), "base": unit.diameter} for written, unit in pairs]
    size = {"width": layout.board.width, "height": layout.board.height}
    return {"map": size, **things, "unit": units, "view": {**_view(layout), "shade": "none"}}


def _units(layout: Layout, sides: tuple[str, str]) -> list[Data]:
    pairs = zip((layout.shooter, layout.target), sides, strict=True)
    return [{"id": unit.id, "label": unit.name, "side": side} for unit, side in pairs]


def _view(layout: Layout) -> Data:
    return {"from": layout.shooter.id, "to": layout.target.id, "lines": "one"}


def _shapes(layout: Layout, features: Sequence[Feature], **keys: str) -> list[Data]:
    return [{"id": f.id, "label": layout.board.piece_of[f.id].name, **written_shape(f.shape), **keys} for f in features]


def _levels(inches: float) -> int:
    return min(max(1, round(inches / _LEVEL)), _HIGHEST)


TRANSLATIONS: Mapping[str, Callable[[Layout], Translation]] = {
    "hex-lines": _hex_lines,
    "hex-heights": _hex_heights,
    "terrain-types": _terrain_types,
    "rooms": _rooms,
}
