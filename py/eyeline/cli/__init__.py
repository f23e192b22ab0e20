"""The `eyeline` command."""

import io
import sys

import click

from eyeline import __version__
from eyeline.cli.scenes import check, render
from eyeline.cli.sites import build, serve


@click.group(commands=[check, render, build, serve], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="eyeline")
def main() -> None:
    """Line of sight, with every verdict explained."""
    # A name that the terminal cannot show must not stop a run.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
