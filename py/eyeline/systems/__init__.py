"""The rule systems: Eyeline's own, each a folder here and an entry in `BUILT_IN`, and those of installed plugins.

Start with `hex_lines`, which is the smallest. In every folder, a file of the same name has the same job:

    rules        The rules and their options, as the reference prints them
    rulebook     What house rules may change
    board        A position. Where there is much on it, that is in `things` and `units`
    sight        Decides what one unit sees of another
    fog          What a side knows, as a board of its own
    findings     Puts the reasons for a verdict into words. `reports` does so for what a side knows
    tips         Close calls, and small changes that would alter a verdict
    questions    What a scene can be asked
    actions      What units do in play. `outcomes` puts that into words
    setting_up   The actions that only arrange a scene
    views        Which unit, target and shading a picture is about
    drawing      The picture. `scenery` has what stays still, and `inset` what goes under the map
    account      The picture in full words. It is imported late, since a page starts without it
    editing      The tools, and what taps and drags mean. `controls` has the buttons and fields
"""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from eyeline.core.errors import SceneError
from eyeline.core.system import System

if TYPE_CHECKING:
    from eyeline.core.plugins import Plugin

BUILT_IN = {
    "hex-lines": "HexLines",
    "hex-heights": "HexHeights",
    "terrain-types": "TerrainTypes",
    "rooms": "Rooms",  # not shown
    "targeting": "Targeting",  # not shown
}


class _Systems(Mapping[str, System[Any]]):
    """Each is imported when it is first wanted, because a browser must compile all that it imports.

    A name is only ever a key here, so a scene cannot name code. A broken plugin is left out of every listing, but its
    name is still known, so that a scene that asks for it is told what is wrong.
    """

    def __getitem__(self, name: str) -> System[Any]:
        if name in BUILT_IN:
            return _load(name)
        plugin = plugins()[name]
        if plugin.system is None:
            raise SceneError(plugin.fault, ("rules",))
        return plugin.system

    def __contains__(self, name: object) -> bool:
        return name in BUILT_IN or name in plugins()

    def __iter__(self) -> Iterator[str]:
        yield from BUILT_IN
        yield from (name for name, plugin in plugins().items() if plugin.system)

    def __len__(self) -> int:
        return sum(1 for _ in self)


@cache
def _load(name: str) -> System[Any]:
    system: System[Any] = getattr(import_module(f"{__name__}.{name.replace('-', '_')}"), BUILT_IN[name])()
    return system


@cache
def plugins() -> Mapping[str, "Plugin"]:
    """Looking for them is slow, so a scene with built-in rules never does."""
    from eyeline.core.plugins import installed

    return installed(BUILT_IN)


SYSTEMS = _Systems()
