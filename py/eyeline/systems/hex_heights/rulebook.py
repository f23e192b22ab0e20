"""What house rules may change in hex heights."""

from typing import Any

from eyeline.core.house import Number, Rulebook
from eyeline.core.values import Table
from eyeline.draw import tokens
from eyeline.systems.hex_heights.ground import HIGHEST, KINDS, LAYERS, NOTHING, OBSCURED, REDUCED, UNKNOWN, VISIBILITIES
from eyeline.systems.hex_heights.rules import LEAST_VEIL, LONGEST_SIGHT, SIGHT_LIMIT


def _read_type(name: str, keys: Table) -> dict[str, Any]:
    if name in (*NOTHING, UNKNOWN):
        keys.fail(f'"{name}" already has a meaning. Choose another name.')
    choices = {"visibility": VISIBILITIES, "layer": LAYERS}
    height: dict[str, Any] = {"height": keys["height"].whole(0, HIGHEST)} if "height" in keys else {}
    return height | {key: keys[key].keyword(words, key) for key, words in choices.items() if key in keys}


RULEBOOK = Rulebook(
    numbers={
        "longest_sight": Number("the cap on sight and sensors", LONGEST_SIGHT, 1, SIGHT_LIMIT),
        "signature_factor": Number("the signature for each 1 of height", 2, 1, SIGHT_LIMIT),
        "reduced_cost": Number("the cost of a reduced hex", 1, 0, SIGHT_LIMIT),
        "obscured_height": Number("the least height of an obscured hex", LEAST_VEIL, 0, HIGHEST),
        "hit_rounds": Number("the number of rounds for a hit", 2, 1, 9),
        "overload_rounds": Number("the number of rounds for an overload", 1, 1, 9),
    },
    words=(*KINDS, REDUCED, OBSCURED, "beacon", "signature", *tokens.COLOURS),
    idioms=("side's fog",),
    type_keys=("height", "visibility", "layer"),
    read_type=_read_type,
)
