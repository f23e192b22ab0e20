"""The rule systems. A new one is a folder here and an entry in `SYSTEMS`."""

from typing import Any

from eyeline.core.system import System
from eyeline.systems.hex_lines import HexLines

SYSTEMS: dict[str, System[Any]] = {system.name: system for system in [HexLines()]}
