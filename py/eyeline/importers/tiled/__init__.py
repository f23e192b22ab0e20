"""Tiled's hex maps, in either hex system."""

from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import Any

from eyeline.core import limits
from eyeline.core.errors import SceneError, quoted
from eyeline.core.rules import counted
from eyeline.core.values import Table, fold
from eyeline.geometry.hexes import Hex, distance, hex_at, label
from eyeline.importers.job import Imported, Options, Report
from eyeline.importers.tiled.layers import Area, Cell, Layer, LayerReader
from eyeline.importers.tiled.layout import TURNS, Layout, lay_out
from eyeline.importers.tiled.painting import Painter
from eyeline.importers.tiled.terrain import IGNORE, VOCABULARIES
from eyeline.importers.tiled.tilesets import Tilesets

_FOOTING = {"plain": 0, "road": 0, "water": 3, "mountain": 3, "wall": 3, "boulder": 3, "wood": 2, "woodland": 2}
"""How poor a place each is to start. The rest are 1."""
_APART = 4


def convert(table: Table, options: Options) -> Imported:
    if fold(orientation := table["orientation"].name()) != "hexagonal":
        raise SceneError(f"This map's orientation is {quoted(orientation)}. Only a hexagonal one has hexes to import.")
    # These are Tiled's own defaults, for maps that are older than the keys.
    axis = table.get("staggeraxis", "y").keyword(("x", "y"), "axis")
    index = table.get("staggerindex", "odd").keyword(("odd", "even"), "stagger index")
    rules, report = options.rules or options.hex_rules, Report()
    tilesets = Tilesets(table.get("tilesets", []), options.tileset, report)
    layers = LayerReader(options.crop).read(table, report)
    layout = lay_out(_cells(table, layers, options.crop, report), axis, index)
    tiled = {layout.hexes[cell] for layer in layers for cell in layer.tiles}
    _explain(layout, tiled, report)
    painter = Painter(layers, tilesets, rules, options)
    painted = painter.paint(layout.hexes)
    painter.explain(report)
    scene = {"rules": rules, "map": {"columns": layout.columns, "rows": layout.rows}, **painter.written(painted)}
    if options.units:
        scene["unit"] = _units(layout, tiled, painted["terrain"])
        report.guess(len(scene["unit"]), "unit is", "units are", " placed for you to move")
    uses = painter.uses
    kinds = counted(len(uses), "kind of tile", "kinds of tile")
    report.found = f"a Tiled map with {kinds}, as {layout.columns} columns and {layout.rows} rows of {rules}."
    return Imported(scene, report, tiles=uses, terrains=[*VOCABULARIES[rules].choices, IGNORE])


def _cells(table: Table, layers: Sequence[Layer], crop: Area | None, report: Report) -> Collection[Cell]:
    """All of a map that has edges and fits. Of any other, those that have tiles."""
    used = {cell for layer in layers for cell in layer.tiles}
    if table.get("infinite", False).raw in (False, "0", "false"):
        width, height = (table[key].whole(1, 1 << 24) for key in ("width", "height"))
        left, top, across, down = crop or (0, 0, width, height)
        xs, ys = range(max(left, 0), min(left + across, width)), range(max(top, 0), min(top + down, height))
        if max(len(xs), len(ys)) > limits.MAP_SIDE:
            report.left_out.append(f"Any empty margin, since {len(xs)} by {len(ys)} hexes are too many.")
        else:
            used |= set(product(xs, ys))
    if not used:
        raise SceneError(f"No visible layer has any tiles{' inside the crop' * bool(crop)}.")
    return sorted(used)


def _explain(layout: Layout, tiled: Collection[Hex], report: Report) -> None:
    cell, hex_ = next(iter(layout.hexes.items()))
    landmark = f"Tiled's {cell[0]}, {cell[1]} is hex {label(hex_)}."
    if layout.quarters:
        why = "to fit the limit" if layout.quarters == 2 else "because hexes here have flat tops"
        landmark = f"The map is turned {TURNS[layout.quarters]}, {why}. {landmark}"
    if (cell, hex_) != ((0, 0), hex_at(1, 1)) or layout.quarters:
        report.guessed.append(landmark)
    spare = layout.columns * layout.rows - len(tiled)
    report.guess(spare, "hex has no tile, and is", "hexes have no tile, and are", " plain")


def _units(layout: Layout, tiled: Collection[Hex], terrain: Mapping[Hex, str]) -> list[dict[str, Any]]:
    """Two, on open ground, a few hexes apart about the middle."""
    free, units = set(tiled or layout.hexes.values()), []
    for id_, side, offset in (("scout", "blue", -_APART // 2), ("raider", "orange", _APART // 2)):
        best = hex_at((layout.columns + 1) // 2 + offset, (layout.rows + 1) // 2)
        if free:
            _, at = min((distance(h, best) + 3 * _FOOTING.get(terrain.get(h, "plain"), 1), h) for h in free)
            free.remove(at)
            units.append({"id": id_, "side": side, "at": label(at), "range": _APART + 2})
    return units
