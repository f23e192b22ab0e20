"""Line of sight on a square grid: a rule system for Eyeline."""

from eyeline.kit import GridSystem, tr
from square_grid.rules import OPTIONS, RULES, Sight
from square_grid.squares import SQUARES


class SquareGrid(GridSystem):
    name = "square-grid"
    title = tr("Square grid")
    summary = tr("Sight runs from centre to centre across squares. Walls stop it, and crates give cover.")
    credit = tr("These rules were made up for this example.")
    rules = RULES
    options = OPTIONS
    grid = SQUARES
    sight = Sight
