"""Puts maps and shapes into words, for a reader who cannot see the picture."""

from collections.abc import Collection, Iterable
from typing import Any

from eyeline.core.hex_reading import write_hexes
from eyeline.core.rules import capital, listed
from eyeline.core.tabletop.measures import figure, where
from eyeline.core.tabletop.position import Tabletop
from eyeline.geometry.hex_grid import HexGrid
from eyeline.geometry.hexes import Hex
from eyeline.geometry.shapes import Circle, Shape

MOST = 60
"""Past this many of one thing, the rest are only counted."""
_MOST_CORNERS = 8


def paragraph(heading: str, sentences: Iterable[str]) -> str:
    all_ = [f"{capital(sentence)}." for sentence in sentences]
    rest = [f"There are {len(all_) - MOST} more."] if len(all_) > MOST else []
    return " ".join([f"{heading}:", *all_[:MOST], *rest]) if all_ else ""


def traits(*words: object) -> str:
    """Those that apply."""
    return ", ".join(str(word) for word in words if word)


def hex_map(grid: HexGrid[Any]) -> str:
    return (
        f"The map has {grid.columns} columns and {grid.rows} rows of flat-topped hexes. A hex's number is its column "
        "and then its row, from 0101 at the top left. Even columns are half a hex lower."
    )


def hexes(cells: Collection[Hex]) -> str:
    return listed([run.replace("-", " to ") for run in write_hexes(cells)], MOST) or "no hex"


def table(position: Tabletop[Any], what: str, units: str) -> str:
    return (
        f"The {what} is {figure(position.width)} {units} wide and {figure(position.height)} deep, seen from above. "
        "A place is given as how far across and how far down it is from the top left corner."
    )


def shape(outline: Shape) -> str:
    if isinstance(outline, Circle):
        return f"a circle {figure(2 * outline.radius)} across, centred on {where(outline.centre)}"
    span = f"from {where(outline.box[:2])} to {where(outline.box[2:])}"
    if outline.is_box:
        return f"a rectangle {span}"
    if len(outline.corners) > _MOST_CORNERS:
        return f"an outline of {len(outline.corners)} corners, reaching {span}"
    return f"an outline with corners at {listed([where(corner) for corner in outline.corners], _MOST_CORNERS)}"
