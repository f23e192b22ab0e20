"""An import's report, with fields for putting its guesses right."""

import json
from collections.abc import Mapping

from eyeline.core.rules import capital, counted
from eyeline.draw.markup import Markup, join, tag
from eyeline.importers.job import WIDEST_GAP, Imported, Options, TileUse
from eyeline.importers.tiled.terrain import IGNORE
from eyeline.systems.hex_heights.ground import HIGHEST, LOWEST

_MOST_TILES = 200
_RULES = {"hex-lines": "Hex lines", "hex-heights": "Hex heights"}
_PORTALS = {"guess": "Guess", "doors": "Open doors", "windows": "Windows"}


def report_html(made: Imported, options: Options) -> Markup:
    is_rooms = made.scene["rules"] == "rooms"
    sections = [
        _fold(f"{name} ({len(notes)})", name, tag("ul", *(tag("li", note) for note in notes)), is_open=True)
        for name, notes in made.report.sections.items()
    ]
    jobs = {"add": "Add tilesets or images" * (not is_rooms), "save": "Save with this report", "close": "Close"}
    buttons = (tag("button", label, type="button", data_job=job) for job, label in jobs.items() if label)
    return tag(
        "section",
        tag("p", made.report.found),
        *sections,
        _building_fields(options) if is_rooms else _tile_fields(made),
        tag("div", *buttons, class_="fields"),
        class_="import",
        aria_label="Import report",
    )


def _building_fields(options: Options) -> Markup:
    portals = _select("open-portals", _PORTALS, options.open_portals)
    gap = _number("gap", f"{options.gap:g}", 0, WIDEST_GAP, step="any")
    labels = tag("label", tag("span", "Open portals"), portals), tag("label", tag("span", "Widest gap to close"), gap)
    return _fold("Change the guesses", "choices", tag("div", *labels, class_="fields"))


def _tile_fields(made: Imported) -> Markup:
    rules = tag("label", tag("span", "Rules"), _select("rules", _RULES, made.scene["rules"]))
    rows = (_tile_row(tile, made) for tile in made.tiles[:_MOST_TILES])
    rest = len(made.tiles) - _MOST_TILES
    more = tag("p", f"For {counted(rest, 'rarer tile', 'rarer tiles')}, use eyeline import.") if rest > 0 else ""
    return _fold("Choose each tile's terrain", "choices", rules, tag("div", *rows, class_="tiles"), more)


def _tile_row(tile: TileUse, made: Imported) -> Markup:
    name = f"Tile {tile.key}"
    terrains = {} if tile.terrain in made.terrains else {tile.terrain: "Not known"}
    terrains |= {terrain: "Leave out" if terrain == IGNORE else capital(terrain) for terrain in made.terrains}
    fields = [_select(f"terrain {tile.key}", terrains, tile.terrain, aria_label=f"{name}: terrain")]
    if made.scene["rules"] == "hex-heights":
        height = "" if tile.elevation is None else str(tile.elevation)
        words = {"aria_label": f"{name}: elevation", "placeholder": "Height"}
        fields.append(_number(f"elevation {tile.key}", height, LOWEST, HIGHEST, **words))
    picture = tag("canvas", data_image=tile.image.lower(), data_rect=json.dumps(tile.rect), hidden="")
    about = tag("small", ", ".join(filter(None, [tile.name, counted(tile.hexes, "hex", "hexes")])))
    return tag("div", picture, tag("span", name, about), *fields)


def _fold(summary: str, name: str, *children: str, is_open: bool = False) -> Markup:
    return tag("details", tag("summary", summary), *children, data_fold=name, open="" if is_open else None)


def _select(choice: str, labels: Mapping[str, str], chosen: str, **attributes: str) -> Markup:
    options = (tag("option", label, value=key, selected="" if key == chosen else None) for key, label in labels.items())
    return tag("select", join(options), data_choice=choice, **attributes)


def _number(choice: str, value: str, low: int, high: int, **attributes: str) -> Markup:
    return tag("input", type="number", value=value, min=low, max=high, data_choice=choice, **attributes)
