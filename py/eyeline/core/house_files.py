"""Brings the house rules of a shared file into a scene."""

from collections.abc import Mapping
from typing import Any

from eyeline.core import files, limits
from eyeline.core.errors import FileWanted, quoted, shown
from eyeline.core.named_files import Folder, read_file_name
from eyeline.core.rules import read_options
from eyeline.core.scene import FORMAT
from eyeline.core.system import System
from eyeline.core.values import Table, Value, fold
from eyeline.language import tr

_SHARED = ("terrain_types", "names", "numbers", "options")


def with_house(scene: Table, system: System[Any], folder: Folder | None, given: Mapping[str, bytes]) -> Table:
    """The scene as if it had the file's rules written in it. Its own entries win."""
    value = scene["house"]
    name = read_file_name(value)
    if (content := given.get(name)) is None:
        if folder is None:
            cause = tr(
                "This scene came without its folder, so {file} cannot be read. Copy those rules into it.",
                file=quoted(name),
            )
            raise FileWanted(cause, value.place, name)
        content = folder.read(name, limits.FILE_BYTES, value)
    with files.document(content, shown(folder.find(name)) if folder else name) as data:
        shared = _read(Value(data).table(["format", "rules", *_SHARED]), system)
    entries = {key: entry for key, entry in scene.entries.items() if key != "house"}
    for key, given in shared.items():
        own = scene.get(key, {})
        kept = {word: raw for word, raw in given.items() if word not in own.table()}
        entries[fold(key)] = Value({**kept, **own.raw}, own.place)
    return Table(entries, scene.place)


def _read(table: Table, system: System[Any]) -> dict[str, Any]:
    """Checked by itself, so that a fault is reported at its line in this file."""
    table.get("format", FORMAT).whole(1, FORMAT)
    if fold(table.get("rules", system.name).name()) != system.name:
        table["rules"].fail(
            tr("These house rules are for another system. The scene's is {system}.", system=system.name)
        )
    chosen = read_options(table.get("options", {}), system.options)
    options = {option.name: option.written(chosen[option.name]) for option in system.options if option.name in chosen}
    return {**system.rulebook.read(table).written, "options": options}
