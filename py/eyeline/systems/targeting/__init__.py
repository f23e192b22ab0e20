"""Targeting: visible, cover, obscured and valid target, in three dimensions."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from eyeline.core.house import HOUSE_KEYS
from eyeline.core.steps import Action, Data, View, done, refused
from eyeline.core.system import Chart, System
from eyeline.core.tabletop import views as table_views
from eyeline.core.tabletop.position import read_size
from eyeline.core.tabletop.setting_up import Setup
from eyeline.core.values import Table, Value
from eyeline.draw import table_map
from eyeline.draw.picture import Picture
from eyeline.language import tr
from eyeline.systems.targeting import drawing, views
from eyeline.systems.targeting.board import RULEBOOK, Board, landed
from eyeline.systems.targeting.editing import TargetingEditor
from eyeline.systems.targeting.rules import OPTIONS, RULES, SETTING_UP, VALID
from eyeline.systems.targeting.steps import Extend, Move, Order, Sight

_ORDERS = Chart(
    tr("When a visible operative is a valid target"),
    VALID,
    [tr("It is"), tr("On Engage"), tr("On Conceal")],
    [
        [tr("In the open"), tr("Valid"), tr("Valid")],
        [tr("Obscured"), tr("Valid"), tr("Valid")],
        [tr("In cover"), tr("Valid"), tr("Not valid")],
    ],
)
_SETUP = Setup(
    SETTING_UP,
    Board.kinds,
    OPTIONS,
    Action.facts,
    lambda _, after, __, finding: done(after, finding),
    refused,
    lambda before, after, _: landed(before, after),
)


class Targeting(System[Board]):
    name = "targeting"
    title = tr("Targeting")
    summary = tr(
        "In three dimensions, a line from the head decides what is visible, and lines from the base decide cover."
    )
    credit = tr(
        "These rules follow a players' summary of Kill Team's targeting, with thanks. It breaks off at the valid "
        "target, and the rest comes from public transcriptions of the 2024 rules. Eyeline is unofficial."
    )
    rules = RULES
    options = OPTIONS
    rulebook = RULEBOOK
    charts = {"orders": _ORDERS}
    keys = ("map", *Board.kinds, *HOUSE_KEYS)
    questions = {"sight": Sight}
    actions = {"move": Move, "order": Order, "extend": Extend, **_SETUP.actions()}
    editor = TargetingEditor()
    card = {"height": tr("height {value}")}
    badges = table_map.TONE_BADGES
    has_rival_reading = True

    def read(self, table: Table, options: Mapping[str, str]) -> Board:
        return Board(options=options, house=RULEBOOK.read(table), **read_size(table)).read_things(table)

    def write(self, position: Board) -> dict[str, Any]:
        return position.written()

    def read_view(self, value: Value, position: Board) -> View:
        return views.read_view(value, position)

    def settle(self, position: Board, view: View) -> View:
        return views.settle(position, view)

    def side_view(self, position: Board, view: View, side: Value) -> View:
        return views.settle(position, table_views.from_side(position, view, side))

    def roughened(self, position: Board) -> Board:
        return replace(position, is_rough=True)

    def question(self, position: Board, view: View) -> Data | None:
        return views.question(position, view)

    def draw(self, position: Board, view: View) -> Picture:
        return drawing.draw(position, view)

    def account(self, position: Board, view: View) -> Iterable[str]:
        from eyeline.systems.targeting.account import account

        return account(position, view)

    def needed_for_task(self, position: Board, view: View, unit: str, *, walks: bool) -> Data:
        return {"height": position.units[unit].height}

    def terms(self, position: Board) -> Mapping[str, str]:
        return drawing.terms(position)
