"""Builds and serves the static site."""

from eyeline.core.folders import PACKAGE, WEB

__all__ = ["PACKAGE", "WEB", "BuildError"]


class BuildError(Exception):
    """The site cannot be built or served. The message says why, and what to do."""
