"""The `eyeline` command."""

import io
import sys
from importlib import import_module

import click

from eyeline import __version__

_COMMANDS = {
    "new": "starting.new",
    "serve": "sites.serve",
    "build": "sites.build",
    "pack": "packing.pack",
    "translate": "translating.translate",
    "check": "checking.check",
    "render": "rendering.render",
    "import": "importing.import_",
}


class _Commands(click.Group):
    """Each is imported when it is wanted, so that checking a scene does not wait for the site's libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, name = _COMMANDS[cmd_name].split(".")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="eyeline")
def main() -> None:
    """Line of sight, with every verdict explained."""
    # A name that the terminal cannot show must not stop a run.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
