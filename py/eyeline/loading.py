"""Opens scenes."""

import os
from pathlib import Path

from eyeline.core import files, limits
from eyeline.core.rules import read_options
from eyeline.core.scene import FORMAT, Scene
from eyeline.core.script import read_entry
from eyeline.core.values import Table, Value
from eyeline.systems import SYSTEMS

_KEYS = ("format", "rules", "title", "options", "view", "open_at", "step")
_OPENING = f'format = {FORMAT} and a line such as rules = "{next(iter(SYSTEMS))}"'


def load(path: str | os.PathLike[str]) -> Scene:
    """Reads a TOML or JSON scene file. Raises `SceneError` if it cannot be used."""
    return loads(files.read_bytes(Path(path)), name=os.fspath(path))


def loads(text: str | bytes, *, name: str | None = None) -> Scene:
    """Reads a scene from TOML or JSON text. Errors call it `name`."""
    with files.document(text, name) as data:
        return read_scene(Value(data))


def read_scene(value: Value) -> Scene:
    table = value.table()
    if "format" in table:
        check_format(table, FORMAT)
    if "format" not in table or "rules" not in table:
        # A misspelt key is a better thing to report than the missing one.
        table.only(dict.fromkeys([*_KEYS, *(key for system in SYSTEMS.values() for key in system.keys)]))
        table.fail(f"The key {'rules' if 'format' in table else 'format'} is missing. A scene starts with {_OPENING}.")
    system = SYSTEMS[table["rules"].keyword(SYSTEMS, "rule system")]
    table.only([*_KEYS, *system.keys])
    steps = table.get("step", []).items(limits.STEPS)
    defaults = {option.name: option.default for option in system.options}
    start = position = system.read(table, defaults | read_options(table.get("options", {}), system.options))
    entries = []
    # Actions are played now, so that a fault in a late step is reported before any verdict.
    for step in steps:
        entries.append(entry := read_entry(step, system, position))
        if entry.is_action:
            position = entry.run(position).position
    view = system.read_view(table.get("view", {}), start)
    open_at = table["open_at"].whole(0, len(entries)) if "open_at" in table else None
    return Scene(system, start, table.get("title", "").text(), view, tuple(entries), open_at, "view" in table)


def check_format(table: Table, newest: int) -> None:
    version = table["format"].whole(1, 10**9)
    if version > newest:
        table["format"].fail(f"This is format {version}, and this Eyeline reads up to format {newest}. Update Eyeline.")
