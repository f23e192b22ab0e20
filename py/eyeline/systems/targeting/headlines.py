"""A shot's result in one sentence, or in a clause of one."""

from eyeline.core.tabletop.measures import inches
from eyeline.language import tr
from eyeline.systems.targeting.results import Result
from eyeline.systems.targeting.sight import Shot

Gist = tuple[str, bool]
_PROTECTION = {
    "open": tr("in the open"),
    "cover": tr("in cover"),
    "obscured": tr("obscured"),
    "both": tr("in cover and obscured"),
}
_HEADLINES = {
    "open": tr("Valid target: {target} is in the open."),
    "cover": tr("Valid target: {target} is in cover."),
    "obscured": tr("Valid target: {target} is obscured."),
    "both": tr("Valid target: {target} is in cover and obscured."),
}
_CLAUSES = {
    ("unseen", False): tr("{target} is not visible"),
    ("open", True): tr("{target} is in the open, and a valid target"),
    ("cover", True): tr("{target} is in cover, and a valid target"),
    ("cover", False): tr("{target} is in cover, and not a valid target"),
    ("obscured", True): tr("{target} is obscured, and a valid target"),
    ("both", True): tr("{target} is in cover and obscured, and a valid target"),
    ("both", False): tr("{target} is in cover and obscured, and not a valid target"),
}
_IF_SEEN = {
    "open": tr("{target} would be in the open"),
    "cover": tr("{target} would be in cover"),
    "obscured": tr("{target} would be obscured"),
    "both": tr("{target} would be in cover and obscured"),
}


def headline(shot: Shot, result: Result) -> str:
    shooter, target = shot.shooter.name, shot.target.name
    if not shot.sighting.is_visible:
        return tr(
            "Not visible: {shooter} cannot see {target}, so it is not a valid target.", shooter=shooter, target=target
        )
    if not result.valid:
        return tr("Not a valid target: {target} is visible, but on Conceal and in cover.", target=target)
    if shot.is_point_blank and result.crossings:
        reach = inches(shot.board.house["point_blank"])
        return tr("Valid target: {target} is within {range}, so it has no cover.", target=target, range=reach)
    return _HEADLINES[_state(result)].format(target=target)


def protection(result: Result) -> str:
    return _PROTECTION[_state(result)]


def gist(shot: Shot, result: Result) -> Gist:
    """All that `clause` tells."""
    return _state(result) if shot.sighting.is_visible else "unseen", result.valid


def clause(shot: Shot, result: Result) -> str:
    return _CLAUSES[gist(shot, result)].format(target=shot.target.name)


def clause_if_seen(shot: Shot, result: Result) -> str:
    return (
        clause(shot, result) if shot.sighting.is_visible else _IF_SEEN[_state(result)].format(target=shot.target.name)
    )


def _state(result: Result) -> str:
    if result.cover:
        return "both" if result.obscured else "cover"
    return "obscured" if result.obscured else "open"
