"""The rules, and the one question that applies them. The verdict follows from the findings."""

from collections.abc import Iterator

from eyeline.kit import (
    Board,
    Cell,
    Finding,
    Option,
    Outcome,
    Rule,
    Shot,
    Stroke,
    Tone,
    Value,
    counted,
    read_cells,
    terms,
    tr,
    trc,
)
from square_grid.squares import SQUARES, distance, meetings

# `tr` marks text for translation. `says` and `counted` mark their own.
RANGE = Rule("SQ-1", tr("Range"), {"stated": tr("Count the squares to the target. A diagonal step counts as one.")})
WALLS = Rule(
    "SQ-2", tr("Walls"), {"stated": tr("Lay a line from centre to centre. A wall that it crosses blocks sight.")}
)
CORNERS = Rule(
    "SQ-3", tr("Corners"), {"stated": tr("A line may graze a wall's corner, but not pass where two walls meet.")}
)
COVER = Rule(
    "SQ-4",
    trc("protection", "Cover"),
    {"stated": tr("A crate that the line crosses gives cover, if it is next to the target.")},
)
RULES = [RANGE, WALLS, CORNERS, COVER]
OPTIONS = [
    Option("corners", tr("One corner"), CORNERS, {"open": tr("Lets the line by"), "solid": tr("Blocks the line")})
]

_SIGHT = tr("Sight")
_COUNTED = RANGE.says("stated", "{target} is {squares} away, and the range is {range}.")
_OPEN = WALLS.says("stated", "No wall stops the line.")
_WALLED = WALLS.says("stated", "The line crosses the wall in {square}.")
_GRAZED = CORNERS.says("stated", "The line only grazes the corner of the wall in {square}.")
_CLIPPED = CORNERS.says("stated", "The line touches the wall in {square}, and here corners are solid.")
_SQUEEZED = CORNERS.says("stated", "The walls in {one} and {other} meet, and leave no gap.")
_SHELTERED = COVER.says("stated", "The crate in {square} is next to {target}, and gives cover.")
_TOO_FAR = COVER.says("stated", "The crate in {square} is too far from {target} to give cover.")

_TONES: dict[str, Tone] = {"clear": "good", "out-of-range": "warn", "blocked": "bad"}
terms(("clear", "out of range", "blocked"))  # The key of a printed picture calls each line by its result.
_HEADLINES = {
    "clear": tr("Clear: {shooter} can shoot {target}."),
    "covered": tr("Clear: {shooter} can shoot {target}, who has cover."),
    "out-of-range": tr("Out of range: {shooter} sees {target}, but cannot reach."),
    "blocked": tr("Blocked: {shooter} cannot see {target}."),
}


class Sight(Shot):
    # Each fact, and how to read the value that a scene expects for it.
    facts = {
        "result": lambda value: value.keyword(_TONES, "result"),
        "distance": lambda value: value.whole(0, 99),
        "cover": Value.flag,
        "blockers": read_cells,
    }

    def run(self, position: Board) -> Outcome[Board]:
        walls = list(self.walls(position))
        blockers = sorted(square for squares, finding in walls if not finding.passed for square in squares)
        sight = [finding for _, finding in walls] + ([] if blockers else [_OPEN(self.line()).deciding(_SIGHT, True)])
        cover = [] if blockers else list(self.cover(position))
        reach = self.reach()
        result = "blocked" if blockers else "clear" if reach.passed else "out-of-range"
        has_cover = any(finding.test for finding in cover)
        facts = {
            "result": result,
            "distance": distance(self.shooter.at, self.end),
            "cover": has_cover,
            "blockers": [str(square) for square in blockers],
        }
        template = _HEADLINES["covered" if result == "clear" and has_cover else result]
        headline = template.format(shooter=self.shooter.name, target=self.target_name)
        return Outcome(position, facts, headline, _TONES[result], [*sight, reach, *cover])

    def reach(self) -> Finding:
        squares = distance(self.shooter.at, self.end)
        count = counted(squares, "square", "squares")
        finding = _COUNTED(self.line(), target=self.target_name, squares=count, range=self.shooter.range)
        return finding.deciding(tr("Range"), squares <= self.shooter.range)

    def walls(self, board: Board) -> Iterator[tuple[list[Cell], Finding]]:
        for met in meetings(self.shooter.at, self.end):
            walls = sorted(square for square in met if board.terrain.get(square) == "wall")
            marks = map(SQUARES.outline, walls)
            if not walls:
                continue
            if len(met) == 1:
                yield walls, _WALLED(*marks, square=walls[0]).deciding(_SIGHT, False)
            elif len(walls) == 2:
                yield walls, _SQUEEZED(*marks, one=walls[0], other=walls[1]).deciding(_SIGHT, False)
            elif board.options["corners"] == "solid":
                yield walls, _CLIPPED(*marks, square=walls[0]).deciding(_SIGHT, False)
            else:
                yield walls, _GRAZED(*marks, square=walls[0])

    def cover(self, board: Board) -> Iterator[Finding]:
        crossed = [met[0] for met in meetings(self.shooter.at, self.end) if len(met) == 1]
        for crate in (square for square in crossed if board.terrain.get(square) == "crate"):
            if distance(crate, self.end) == 1:
                yield _SHELTERED(SQUARES.outline(crate), square=crate, target=self.target_name).deciding(
                    trc("protection", "Cover"), True
                )
            else:
                yield _TOO_FAR(SQUARES.outline(crate), square=crate, target=self.target_name)

    def line(self) -> Stroke:
        return Stroke(SQUARES.centre(self.shooter.at), SQUARES.centre(self.end))
