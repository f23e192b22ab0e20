"""The rule systems. A new one is a folder here and an entry in `SYSTEMS`."""

from typing import Any

from eyeline.core.system import System
from eyeline.systems.hex_heights import HexHeights
from eyeline.systems.hex_lines import HexLines
from eyeline.systems.rooms import Rooms
from eyeline.systems.targeting import Targeting
from eyeline.systems.terrain_types import TerrainTypes

_ALL: list[System[Any]] = [HexLines(), HexHeights(), TerrainTypes(), Rooms(), Targeting()]
SYSTEMS = {system.name: system for system in _ALL}
