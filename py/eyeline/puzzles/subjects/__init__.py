"""One module for each rule system that has puzzles."""

from importlib import import_module

from eyeline.puzzles.model import Subject

NAMES = ("hex-lines", "hex-heights", "terrain-types", "rooms", "targeting")


def subject_of(rules: str) -> Subject:
    """Imported late, since each brings in its rule system."""
    found: Subject = import_module(f"{__name__}.{rules.replace('-', '_')}").SUBJECT
    return found
