"""The keys of `[view]` that any table has."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from eyeline.core.rules import Option, read_options
from eyeline.core.steps import View
from eyeline.core.tabletop.position import UNIT, Tabletop, selection
from eyeline.core.values import Table, Value
from eyeline.language import terms

KEYS = ("from", "to", "shade", "lines", "selected", "options")


def read_view(
    table: Table, position: Tabletop[Any], shades: Collection[str], lines: Collection[str], options: Sequence[Option]
) -> View:
    """The first shade and the first kind of lines are the defaults. `to` is left to the system."""
    return View(
        source=table["from"].keyword(position.units, UNIT) if "from" in table else None,
        shade=table.get("shade", next(iter(shades))).keyword(shades),
        lines=table.get("lines", next(iter(lines))).keyword(lines),
        selected=_read_selected(table["selected"], position) if "selected" in table else None,
        options=read_options(table.get("options", {}), options),
    )


def from_side(position: Tabletop[Any], view: View, side: Value) -> View:
    """Where nothing is hidden, a side's view is just from one of its own units."""
    name = side.keyword(sorted({unit.side for unit in position.units.values()}), terms("side"))
    if view.source and position.units[view.source].side == name:
        return view
    return replace(view, source=next(unit.id for unit in position.units.values() if unit.side == name), target=None)


def _read_selected(value: Value, position: Tabletop[Any]) -> str:
    key, _, id_ = value.text().partition(" ")
    kind = position.kinds[Value(key, value.place).keyword(position.kinds, terms("kind of thing"))]
    return selection(position.named(kind, Value(id_, value.place)))
