"""Reads the editor's text, with the files of house rules that the reader has dropped on the page."""

import posixpath
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache

from eyeline.core import files
from eyeline.core.errors import FileWanted, SceneError, quoted
from eyeline.core.scene import Scene
from eyeline.language import tr
from eyeline.loading import loads
from eyeline.playground.merging import raw_data, spelt

Houses = tuple[tuple[str, bytes], ...]
DROPPED: ContextVar[Houses] = ContextVar("houses", default=())


@contextmanager
def dropped(houses: Mapping[str, bytes]) -> Iterator[None]:
    token = DROPPED.set(tuple(houses.items()))
    try:
        yield
    finally:
        DROPPED.reset(token)


def scene_of(text: str) -> Scene:
    return _scene_of(text, DROPPED.get())


def standing_alone(text: str) -> str:
    """For a link, whose reader will not have the file of house rules. Any other text stays as it is."""
    with suppress(SceneError):
        scene = scene_of(text)
        if spelt(raw_data(files.decode(text)), "house"):
            return scene.toml()
    return text


@lru_cache(maxsize=4)
def _scene_of(text: str, houses: Houses) -> Scene:
    try:
        return loads(text)
    except FileWanted as error:
        wanted = error
    # A browser does not say which folder a file came from.
    name = posixpath.basename(wanted.name)
    if (content := dict(houses).get(name)) is None:
        cause = tr("Drop {file} on this page, or pick it with Open, to use its rules.", file=quoted(name))
        raise SceneError(cause, wanted.place)
    try:
        return loads(text, houses={wanted.name: content})
    except SceneError as error:
        if error.file == wanted.name:
            raise SceneError(str(error), wanted.place) from None
        raise
