"""Line of sight, cover and fog of war, with every verdict explained."""

from eyeline.core.errors import SceneError
from eyeline.core.rules import Finding
from eyeline.core.scene import Scene
from eyeline.core.verdict import Verdict
from eyeline.loading import load, loads

__version__ = "0.1.0"
__all__ = ["Finding", "Scene", "SceneError", "Verdict", "load", "loads"]
