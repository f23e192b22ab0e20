"""A terrain-types picture in full words."""

from collections.abc import Iterator

from eyeline.core import accounts
from eyeline.core.accounts import paragraph, shape, traits
from eyeline.core.rules import listed
from eyeline.core.steps import View
from eyeline.core.tabletop.measures import figure, where
from eyeline.geometry.shapes import holds
from eyeline.systems.terrain_types.board import Board, Unit, inches
from eyeline.systems.terrain_types.drawing import looks

_SHADES = {
    "sees": "The ground that {} cannot see is dimmed.",
    "seen-from": "The ground from which {} could not see the target is dimmed.",
    "reach": "The ground that {} can reach is shaded.",
}


def account(board: Board, view: View) -> Iterator[str]:
    yield accounts.table(board, "table", "inches")
    features = board.features.values()
    yield paragraph("Features", (f"{f.name} ({listed(f.types, 8) or 'open'}) is {shape(f.shape)}" for f in features))
    yield paragraph("Units", (_unit(board, unit) for unit in board.units.values()))
    source = board.units.get(view.source or "")
    if source and not view.secret:
        others = [look for look in looks(board, source, view) if look.target.id != view.target and view.lines == "all"]
        said = {"good": "is in the open", "warn": "is in cover or out of arc", "bad": "cannot be seen"}
        yield paragraph(f"Other lines from {source.name}", (f"{k.target.name} {said[k.tone]}" for k in others))
        yield _SHADES.get(view.shade, "").format(source.name)


def _unit(board: Board, unit: Unit) -> str:
    arc = unit.arc < 360 and f"an arc of {figure(unit.arc)} degrees, facing {figure(unit.facing)} clockwise from right"
    under = listed([feature.name for feature in board.features.values() if holds(feature.shape, unit.at)])
    about = traits(f"{unit.side} {unit.kind}", f"{inches(unit.diameter)} base", arc)
    return f"{unit.name} ({about}) is at {where(unit.at)}{under and f', on {under}'}"
