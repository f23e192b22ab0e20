"""The rule systems. A new one is a folder here and an entry in `_CLASSES`."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any

from eyeline.core.system import System

_CLASSES = {
    "hex-lines": "HexLines",
    "hex-heights": "HexHeights",
    "terrain-types": "TerrainTypes",
    "rooms": "Rooms",
    "targeting": "Targeting",
}


class _Systems(Mapping[str, System[Any]]):
    """Each is imported when it is first wanted, because a browser must compile all that it imports."""

    def __getitem__(self, name: str) -> System[Any]:
        return _load(name, _CLASSES[name])

    def __contains__(self, name: object) -> bool:
        return name in _CLASSES

    def __iter__(self) -> Iterator[str]:
        return iter(_CLASSES)

    def __len__(self) -> int:
        return len(_CLASSES)


@cache
def _load(name: str, class_name: str) -> System[Any]:
    system: System[Any] = getattr(import_module(f"{__name__}.{name.replace('-', '_')}"), class_name)()
    return system


SYSTEMS = _Systems()
