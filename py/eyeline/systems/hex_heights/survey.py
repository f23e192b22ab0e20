"""All the ground that one eye sees. It gives the answers of `sight.look`, from tables and whole numbers."""

from functools import cache

from eyeline.geometry.hex_line import Side, contacts
from eyeline.geometry.hexes import Hex, centre, dot, neighbours, ring
from eyeline.systems.hex_heights.board import Eye
from eyeline.systems.hex_heights.ground import OBSCURED, REDUCED, Ground

_STRIDE = 256
# Heights are scaled by more than any line's squared length, so adding 1 tips a tie and changes nothing else.
_SCALE = 4096
_SKY = 1000 * _SCALE

Ray = tuple[int, int, tuple[tuple[tuple[int, int], ...], ...]]
"""A target's offset, its squared distance, and its one or two lines: each hex's offset and how far along it lies."""


def survey(ground: Ground, eye: Eye) -> frozenset[Hex]:
    if eye.sees_over not in ground.surveys:
        ground.surveys[eye.sees_over] = _Survey(ground, eye.sees_over)
    tables: _Survey = ground.surveys[eye.sees_over]
    return tables.field(eye)


class _Survey:
    def __init__(self, ground: Ground, sees_over: bool) -> None:
        self.hexes: dict[int, Hex] = {}
        self.tops: dict[int, int] = {}
        self.walls: dict[int, int] = {}
        self.hazes: set[int] = set()
        for hex_, stack in ground.stacks.items():
            index = _index(hex_)
            self.hexes[index] = hex_
            self.tops[index] = self.walls[index] = stack.top * _SCALE
            if stack.visibility == OBSCURED:
                self.walls[index] = stack.veil * _SCALE + 1 if sees_over else _SKY
            elif stack.visibility == REDUCED:
                self.hazes.add(index)

    def field(self, eye: Eye) -> frozenset[Hex]:
        tops, walls, hazes = self.tops, self.walls, self.hazes
        origin, level = _index(eye.at), eye.height * _SCALE
        seen = [index for index in map(_index, [eye.at, *neighbours(eye.at)]) if index in tops]
        for far in range(2, eye.sight + 1):
            for offset, length, lines in _rays(far):
                end = origin + offset
                if end not in tops or (eye.ends_count and walls[end] > tops[end]):
                    continue
                rise = tops[end] - level
                for line in lines:
                    spare = eye.sight - far - (eye.ends_count and end in hazes)
                    for step, along in line:
                        step += origin
                        if (walls.get(step, -_SKY) - level) * length > rise * along:
                            break
                        if step in hazes:
                            spare -= 1
                    else:
                        if spare >= 0:
                            seen.append(end)
                            break
        return frozenset(map(self.hexes.__getitem__, seen))


def _index(hex_: Hex) -> int:
    return hex_[0] * _STRIDE + hex_[1]


@cache
def _rays(far: int) -> list[Ray]:
    sides: list[Side] = ["left", "right"]
    rays = []
    for end in ring((0, 0), far):
        heading, met = centre(end), contacts((0, 0), end)
        paths = ([hex_ for contact in met if (hex_ := contact.on(side))] for side in sides)
        lines = {tuple((_index(hex_), dot(centre(hex_), heading)) for hex_ in path) for path in paths}
        rays.append((_index(end), dot(heading, heading), tuple(sorted(lines))))
    return rays
