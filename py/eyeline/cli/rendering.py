"""The command that draws a scene."""

from pathlib import Path

import click

from eyeline.cli.failure import Failure, reported
from eyeline.loading import load


@click.command()
@click.argument("file", metavar="SCENE")
@click.option("-o", "--output", required=True, metavar="FILE", help="The .svg file to write, or - to print it.")
@click.option("--step", type=click.IntRange(min=0), help="Draw this step and its verdict. Steps count from 1.")
@click.option("--side", help="Draw it as this side sees it.")
def render(file: str, output: str, step: int | None, side: str | None) -> None:
    """Draw a scene as SVG."""
    if output != "-" and not output.lower().endswith(".svg"):
        raise Failure(f"{output}: Pictures are SVG, so the file's name must end in .svg.")
    with reported(file):
        picture = load(file).svg(side, step).encode()
    try:
        if output != "-":
            Path(output).parent.mkdir(parents=True, exist_ok=True)
        with click.open_file(output, "wb") as written:
            written.write(picture)
    except OSError as error:
        raise Failure(f"{output}: Cannot write the file: {error.strerror}.") from None
