"""Puts the reasons for a look's verdict into words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from eyeline.core.rules import Finding, capital, counted, listed
from eyeline.core.steps import Tone
from eyeline.draw.hex_map import Region, middle, outline
from eyeline.draw.marks import Mark, Stroke
from eyeline.geometry.hexes import disc, label
from eyeline.language import term, tr, trc, trn
from eyeline.systems.hex_heights import fog, rules
from eyeline.systems.hex_heights.board import Board
from eyeline.systems.hex_heights.ground import CLEAR, KINDS, OBSCURED, Kind
from eyeline.systems.hex_heights.section import Section
from eyeline.systems.hex_heights.sight import Crossing, Look, look, sees
from eyeline.systems.hex_heights.units import Unit, in_words, total

_EYE = rules.EYE.says("stated", "{unit}'s eye is at {eye}: ground {ground} + body {body}.")
_GROUND = rules.SHROUD.says("ruling", "To see ground, the line must reach its top. That of {hex} is at {top}.")
_TOP = rules.TOP.says("published", "The top of {hex} is at {top}: {parts}.")
_OPEN = rules.CONTEST.says("stated", "No hex rises above the line.")
_LEVEL = rules.CONTEST.says("stated", "The top of {hex} is level with the line at {top}, and level is clear.")
_OVER = rules.CONTEST.says("stated", "The line passes over {hex} at {height}, above its top of {top}.")
_TOO_HIGH = rules.CONTEST.says("stated", "The top of {hex} is at {top}, above the line at {height}.")
_MEASURED = rules.MEASURING.says("ruling", "{hex} is {share} of the way from {start} to {end}, which makes {height}.")
_VEILED = rules.OBSCURED.says("stated", "The {cause} in {hex} is obscured, and stops the line.")
_ANY_HEIGHT = rules.OBSCURED.says("ruling", "The line passes above it, at {height}, but height makes no difference.")
_SEEN_OVER = rules.OBSCURED.says("ruling", "Here a line may pass over the {cause} in {hex}, and this one does.")
_UNSTOPPED = rules.EDGES.says(
    "ruling", "The line grazes a hex. Shifted {other} it is stopped by {hex}, so it is shifted {side}."
)
_LESS_REDUCED = rules.EDGES.says(
    "ruling", "The line grazes a hex. Shifted {other} it crosses more reduced hexes, so it is shifted {side}."
)
_NEITHER = rules.EDGES.says("ruling", "The line grazes a hex. Shifted the other way, it is stopped by {hex}.")
_END_IGNORED = rules.EDGES.says("ruling", "The {cause} in {hex} is ignored, because it is an end hex.")
_END_COUNTS = rules.EDGES.says("ruling", "Here the {cause} in the target's own hex counts.")
_ADJACENT = rules.ADJACENT.says("stated", "The target is in the next hex, so it is seen whatever the tests say.")
_SAME_HEX = rules.ADJACENT.says("stated", "The target is in the same hex, so it is seen whatever the tests say.")
_SIGHT = rules.SIGHT.says("stated", "{unit}'s sight is {sum}.")
_DISRUPTED = rules.SIGHT.says("ruling", "{unit}'s sight is {sum}.")
_REACH = rules.SIGHT.says("stated", "Sight is {sight}; the target is at {distance}.")
_CUT_REACH = rules.REDUCED.says("stated", "Sight {sight}, less {costs}, is {reach}; the target is at {distance}.")
_KIND = rules.TYPES.says("stated", "{kind} makes a hex {visibility}.")
_OWN_KIND = rules.TYPES.says("house", "In this scene, {kind} makes a hex {visibility}.")
_OWN_HEIGHT = rules.TYPES.says("house", "In this scene, {kind} is {height} high.")
_SIGNATURE = rules.SIGNATURE.says("stated", "{times} height {height} is {signature}; the target is at {distance}.")
_LOW_SIGNATURE = rules.SIGNATURE.says(
    "stated", "{times} height {height}, less {profile} for profile, is {signature}; the target is at {distance}."
)
_POOLED = rules.SHARED.says("stated", "{side} detects {unit} all the same, {means}.")
_GUESS = rules.SHROUD.says("stated", "{side} cannot see {hexes}, so this line is worked out from its own map.")
_OTHER_READINGS = {
    ("ends_count", "true"): (
        rules.EDGES.says("ruling", "If murk in the target's own hex counted, the target would be unseen."),
        rules.EDGES.says("ruling", "If murk in the target's own hex counted, the target would be seen."),
    ),
    ("ends_count", "false"): (
        rules.EDGES.says("ruling", "If murk in the target's own hex were ignored, the target would be unseen."),
        rules.EDGES.says("ruling", "If murk in the target's own hex were ignored, the target would be seen."),
    ),
    ("see_over_obscured", "true"): (
        rules.OBSCURED.says("ruling", "If an obscured hex could be seen over, it would be unseen."),
        rules.OBSCURED.says("ruling", "If an obscured hex could be seen over, it would be seen."),
    ),
    ("see_over_obscured", "false"): (
        rules.OBSCURED.says("ruling", "If an obscured hex could not be seen over, it would be unseen."),
        rules.OBSCURED.says("ruling", "If an obscured hex could not be seen over, it would be seen."),
    ),
}
"""By an option and its other value."""
_TIMES = {1: trc("multiplied by 1", "once"), 2: trc("multiplied by 2", "twice")}
_WAYS = {"eyes": tr("by the eyes of {units}"), "sensors": tr("by the sensors of {units}")}


def is_seen(board: Board, view: Look) -> bool:
    """A side knows what its units see, even where its map would say otherwise."""
    return sees(board, view.observer, view.target) if view.target else view.end in fog.field(board, view.observer)


def tone(board: Board, view: Look) -> Tone:
    return "good" if is_seen(board, view) else "warn" if view.is_clear and not view.seen else "bad"


def headline(board: Board, view: Look) -> str:
    observer, target = (
        view.observer.name,
        view.target.name if view.target else tr("the ground in {hex}", hex=label(view.end)),
    )
    far = counted(view.distance, "hex", "hexes")
    if is_seen(board, view) and _is_guess(board, view):
        return tr(
            "Likely: {observer} would see {target}, unless ground that it has not seen is in the way.",
            observer=observer,
            target=target,
        )
    if is_seen(board, view):
        return tr("Seen: {observer} sees {target}, {distance} away.", observer=observer, target=target, distance=far)
    if view.seen:
        return tr(
            "Not seen: {observer} cannot see {target}. Something that is not on this map is in the way.",
            observer=observer,
            target=target,
        )
    if not view.is_clear:
        stopper = _worst(view.line.stoppers)
        what = _highest(board, stopper) if stopper.is_too_high else stopper.stack.cause
        return tr(
            "No line: {observer} cannot see {target}, because of the {obstacle} in {hex}.",
            observer=observer,
            target=target,
            obstacle=term(what),
            hex=label(stopper.at),
        )
    if not view.in_reach:
        return tr(
            "Out of reach: {observer} has a line to {target}, but {distance} is past its reach of {reach}.",
            observer=observer,
            target=target,
            distance=far,
            reach=view.reach,
        )
    return tr(
        "Not picked out: {observer} has a line to {target}, but {distance} is past the target's signature of "
        "{signature}.",
        observer=observer,
        target=target,
        distance=far,
        signature=view.signature,
    )


def explain(board: Board, view: Look) -> list[Finding]:
    return [
        *([(_ADJACENT if view.distance else _SAME_HEX)(outline(view.end))] if view.distance <= 1 else []),
        _line_test(board, view),
        _reach_test(board, view),
        *([_signature_test(board, view, view.target)] if view.target else []),
        *_pooled(board, view),
        *_guesswork(board, view),
        *_ends(board, view),
        *_closest(board, view),
        *_edges(view),
        *_murk(board, view),
        *_sight(board, view.observer),
    ]


def other_readings(board: Board, view: Look) -> Iterator[Finding]:
    lines = (*view.line.crossings, *view.other_line.crossings)
    is_murky = any(board.ground.stacks[hex_].visibility != CLEAR for hex_ in (view.end, *(c.at for c in lines)))
    for (option, choice), (unseen, seen) in _OTHER_READINGS.items() if is_murky else ():
        if choice != board.options[option]:
            other = look(board.under({option: choice}), view.observer, view.target or view.end)
            if other.seen != view.seen:
                yield (seen if other.seen else unseen)(outline(view.end))


def describe_means(means: Sequence[fog.Means]) -> str:
    ways = []
    for how, words in _WAYS.items():
        if names := [by.name for kind, by in means if kind == how and isinstance(by, Unit)]:
            ways.append(words.format(units=listed(names, 3)))
    ways += [tr("by the beacon in {hex}", hex=label(by.at)) for kind, by in means if kind == "beacon" and by][:1]
    return listed(ways + [tr("because it gave itself away") for kind, _ in means if kind == "revealed"])


def means_marks(means: Sequence[fog.Means], enemy: Unit) -> list[Mark]:
    return [outline(enemy.at), *(Stroke(middle(by.at), middle(enemy.at)) for _, by in means if by)]


def decimal(height: Fraction) -> str:
    """Never rounded to a whole number that it is not, which would read as level."""
    return (
        str(height)
        if height.denominator == 1
        else f"{height // 1 + min(max(float(height % 1), 0.01), 0.99):.2f}".rstrip("0")
    )


def _is_guess(board: Board, view: Look) -> bool:
    """Whether this is the forecast of a move, over ground that is still shrouded."""
    if not board.believer or view.distance <= 1 or view.observer in board.settled_units:
        return False
    return any(not board.grid[hex_].is_known for hex_ in (view.eye.at, view.end, *(c.at for c in view.line.crossings)))


def _worst(crossings: Sequence[Crossing]) -> Crossing:
    return max(crossings, key=lambda crossing: (crossing.is_veiled, crossing.stack.top - crossing.height))


def _highest(board: Board, crossing: Crossing) -> str:
    kinds = board.ground.kinds
    return max(
        (n for n in board.grid[crossing.at].names if kinds[n].height), key=lambda n: kinds[n].height, default="ground"
    )


def _tight_spot(view: Look) -> Crossing | None:
    """The hex that stops the line, or else the one that comes closest, if any comes within 2."""
    between = [c for c in view.line.crossings if c.at != view.end and c.stack.top and c.stack.top > c.height - 2]
    return _worst(view.line.stoppers or between) if view.line.stoppers or between else None


def _line_test(board: Board, view: Look) -> Finding:
    section, spot = Section.of(board, view), _tight_spot(view)
    if spot is None:
        return _OPEN(section).deciding(tr("Line"), True)
    words = {
        "hex": label(spot.at),
        "top": spot.stack.top,
        "height": decimal(spot.height),
        "cause": term(spot.stack.cause),
    }
    level_or_over = _LEVEL if spot.stack.top == spot.height else _OVER
    sentence = _VEILED if spot.is_veiled else _TOO_HIGH if spot.is_too_high else level_or_over
    if spot.is_veiled and view.eye.sees_over:
        sentence = board.house.quoting(sentence, "obscured_height")
    return sentence(section, outline(spot.at), **words).deciding(tr("Line"), view.is_clear)


def _reach_test(board: Board, view: Look) -> Finding:
    costs = Counter(crossing.stack.cause for crossing in view.line.reduced)
    finding = (board.house.quoting(_CUT_REACH, "reduced_cost") if costs else _REACH)(
        *(outline(crossing.at) for crossing in view.line.reduced),
        Stroke(middle(view.eye.at), middle(view.end)),
        sight=max(0, view.eye.sight),
        costs=listed(
            [tr("{cost} for {cause}", cost=count * view.eye.toll, cause=term(cause)) for cause, count in costs.items()]
        ),
        reach=view.reach,
        distance=view.distance,
    )
    return finding.deciding(tr("Reach"), view.in_reach)


def _signature_test(board: Board, view: Look, target: Unit) -> Finding:
    near = [hex_ for hex_ in disc(target.at, min(view.signature, board.longest_sight)) if hex_ in board.ground.stacks]
    factor = board.house.whole("signature_factor")
    finding = board.house.quoting(_LOW_SIGNATURE if target.profile else _SIGNATURE, "signature_factor")(
        Region(near),
        times=_TIMES.get(factor) or trn("{count} time", "{count} times", factor),
        height=target.height,
        profile=target.profile,
        signature=view.signature,
        distance=view.distance,
    )
    return finding.deciding(tr("Signature"), view.stands_out)


def _pooled(board: Board, view: Look) -> Iterator[Finding]:
    side, target = view.observer.side, view.target
    if target and target.side != side and not is_seen(board, view) and (means := fog.means(board, side, target)):
        yield _POOLED(
            *means_marks(means, target), side=capital(term(side)), unit=target.name, means=describe_means(means)
        )


def _guesswork(board: Board, view: Look) -> Iterator[Finding]:
    if board.believer:
        now, _, _ = fog.states(board, board.believer)
        unseen = [hex_ for hex_ in dict.fromkeys([*(c.at for c in view.line.crossings), view.end]) if hex_ not in now]
        if unseen:
            yield _GUESS(Region(unseen), side=term(board.believer), hexes=listed([label(hex_) for hex_ in unseen]))


def _ends(board: Board, view: Look) -> Iterator[Finding]:
    for unit in dict.fromkeys(filter(None, [view.observer, view.target])):
        body = f"{unit.height} ({in_words(unit.height_parts)})" if unit.height_parts[0][0] else unit.height
        ground = board.grid[unit.at].elevation
        yield _EYE(outline(unit.at), unit=unit.name, eye=ground + unit.height, ground=ground, body=body)
    if view.target is None:
        yield _GROUND(outline(view.end), hex=label(view.end), top=view.end_height)


def _closest(board: Board, view: Look) -> Iterator[Finding]:
    if (spot := _tight_spot(view)) is None:
        return
    mark, cell, height = outline(spot.at), board.grid[spot.at], decimal(spot.height)
    if spot.is_veiled:
        if spot.height > spot.stack.veil:
            yield _ANY_HEIGHT(mark, height=height)
        return
    parts = [(name, board.ground.kinds[name].height) for name in cell.names if board.ground.kinds[name].height]
    if parts:
        yield _TOP(mark, hex=label(spot.at), top=spot.stack.top, parts=in_words((("ground", cell.elevation), *parts)))
    for name, rise in ((name, board.ground.kinds[name].height) for name in cell.names):
        if rise != KINDS.get(name, Kind()).height:
            yield _OWN_HEIGHT(mark, kind=term(name), height=rise)
    if view.eye.height != view.end_height:
        yield _MEASURED(
            mark, hex=label(spot.at), share=spot.share, start=view.eye.height, end=view.end_height, height=height
        )


def _edges(view: Look) -> Iterator[Finding]:
    line, other = view.line, view.other_line
    if line.badness < other.badness and view.is_clear:
        faults = other.stoppers or [crossing for crossing in other.reduced if crossing not in line.crossings]
        marks, sides = (
            [outline(crossing.at) for crossing in faults],
            {"side": term(line.side), "other": term(other.side)},
        )
        yield _UNSTOPPED(*marks, hex=label(faults[0].at), **sides) if other.stoppers else _LESS_REDUCED(*marks, **sides)
    elif line.stoppers and not any(crossing in line.stoppers for crossing in other.stoppers):
        yield _NEITHER(outline(other.stoppers[0].at), hex=label(other.stoppers[0].at))


def _murk(board: Board, view: Look) -> Iterator[Finding]:
    for hex_ in dict.fromkeys([view.eye.at, view.end]):
        if (stack := board.ground.stacks[hex_]).visibility != CLEAR:
            sentence = _END_COUNTS if view.eye.ends_count and hex_ != view.eye.at else _END_IGNORED
            yield sentence(outline(hex_), cause=term(stack.cause), hex=label(hex_))
    murky = [crossing for crossing in view.line.crossings if crossing.stack.visibility != CLEAR]
    for cause in dict.fromkeys(crossing.stack.cause for crossing in murky):
        alike = [crossing for crossing in murky if crossing.stack.cause == cause]
        visibility = alike[0].stack.visibility
        sentence = _KIND if cause in KINDS and KINDS[cause].visibility == visibility else _OWN_KIND
        yield sentence(Region([crossing.at for crossing in alike]), kind=term(cause), visibility=term(visibility))
        if passed := [crossing for crossing in alike if visibility == OBSCURED and not crossing.is_veiled]:
            yield board.house.quoting(_SEEN_OVER, "obscured_height")(
                outline(passed[0].at), cause=term(cause), hex=label(passed[0].at)
            )


def _sight(board: Board, unit: Unit) -> Iterator[Finding]:
    whole = total(unit.sight_parts)
    steps = [f"{whole} ({in_words(unit.sight_parts)})" if unit.sight_parts[0][0] else str(whole)]
    steps += [tr("less {amount} for disruption", amount=unit.disrupted)] if unit.disrupted else []
    steps += (
        [tr("capped at {limit}", limit=board.longest_sight)] if whole - unit.disrupted > board.longest_sight else []
    )
    usual = _DISRUPTED if unit.disrupted else _SIGHT
    is_near_cap = whole - unit.disrupted > min(board.longest_sight, rules.LONGEST_SIGHT)
    if steps != [str(whole)] or is_near_cap:
        sentence = board.house.quoting(usual, "longest_sight") if is_near_cap else usual
        yield sentence(outline(unit.at), unit=unit.name, sum=", ".join(steps))
