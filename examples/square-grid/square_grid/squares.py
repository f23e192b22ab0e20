"""The squares: how they look, and which of them a line meets."""

from collections.abc import Iterator

from eyeline.kit import Cell, Grid, Point, Terrain, join, tag, terms

SIDE = 64

# Classes take their colours from Eyeline's palette, so that the drawings follow the theme.
_WALL = join(
    [
        tag("path", d="M-30-30h38v20h-38zM-10-10h40v20h-40zM-30 10h38v20h-38z", class_="e-f-mountain", opacity=0.45),
        tag(
            "path", d="M-31-31h62v62h-62zM-31-10h62M-31 10h62M8-31v21M-10-10v20M8 10v21", class_="e-motif e-s-rock-dark"
        ),
    ]
)
_CRATE = join(
    [
        tag("rect", x=-19, y=-17, width=42, height=42, rx=3, class_="e-token-shadow"),
        tag("rect", x=-21, y=-21, width=42, height=42, rx=3, class_="e-f-timber"),
        tag("path", d="M-21-21h42v42h-42zM-15-15h30v30h-30zM-15 9L9-15M-9 15L15-9", class_="e-motif e-s-earth"),
    ]
)


def corners(square: Cell) -> list[Point]:
    left, top = square.column * SIDE, square.row * SIDE
    return [(left, top), (left + SIDE, top), (left + SIDE, top + SIDE), (left, top + SIDE)]


SQUARES = Grid(
    word=terms("square"),
    corners=corners,
    terrain=terms({"wall": Terrain("rock", _WALL, is_solid=True), "crate": Terrain("floor", _CRATE, is_solid=True)}),
)


def distance(start: Cell, end: Cell) -> int:
    return max(abs(end.column - start.column), abs(end.row - start.row))


def meetings(start: Cell, end: Cell) -> Iterator[tuple[Cell, ...]]:
    """What the line meets between its ends: one square that it crosses, or the two whose corners it passes between."""
    wide, high = abs(end.column - start.column), abs(end.row - start.row)
    across, down = (1 if end.column > start.column else -1), (1 if end.row > start.row else -1)
    here = start
    while here != end:
        # Which edge comes first is a comparison of whole numbers, so a corner is never missed by rounding.
        to_side = (2 * abs(here.column - start.column) + 1) * high
        to_top = (2 * abs(here.row - start.row) + 1) * wide
        if to_side == to_top:
            yield Cell(here.column + across, here.row), Cell(here.column, here.row + down)
        here = Cell(here.column + across * (to_side <= to_top), here.row + down * (to_top <= to_side))
        if here != end:
            yield (here,)
