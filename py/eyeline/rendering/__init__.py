"""Turns Eyeline's SVG into PNG. It never runs in the browser."""

from eyeline.rendering.fonts import MissingLetters
from eyeline.rendering.raster import png

__all__ = ["MissingLetters", "png"]
