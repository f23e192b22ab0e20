"""The command that draws a scene."""

import warnings
from pathlib import Path

import click

from eyeline.cli.failure import Failure, reported, writing
from eyeline.cli.folders import rulebook_of
from eyeline.cli.language import language_option, use_language
from eyeline.loading import load
from eyeline.rendering import png

_ENDINGS = (".svg", ".png", ".txt")


@click.command()
@click.argument("file", metavar="SCENE")
@click.option("-o", "--output", metavar="FILE", help="The .svg, .png or .txt file to write, or - to print the SVG.")
@click.option("--step", type=click.IntRange(min=0), help="Draw this step and its verdict. Steps count from 1.")
@click.option("--side", help="Draw it as this side sees it.")
@click.option("--print", "for_print", is_flag=True, help="Black on white, for a printer or a photocopier.")
@click.option("--scale", type=click.FloatRange(0.1, 20), help="Pixels of a PNG to each unit of the SVG.  [default: 2]")
@click.option("--describe", is_flag=True, help="Print the picture's description in words.")
@language_option
def render(
    file: str,
    output: str | None,
    step: int | None,
    side: str | None,
    for_print: bool,
    scale: float | None,
    describe: bool,
    language: Path | None,
) -> None:
    """Draw a scene as SVG or PNG, or describe it in words."""
    with reported():
        use_language(language)
    ending = _ending(output, describe)
    if scale is not None and ending != ".png":
        raise Failure("--scale is only for a .png file. An SVG can be shown at any size.")
    with reported(file), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        scene = load(file, root=rulebook_of(Path(file)))
        words = scene.describe(side, step) if describe or ending == ".txt" else ""
        text = f"{words}\n" if ending == ".txt" else scene.svg(side, step, for_print)
        content = png(text, scale or 2) if ending == ".png" else text.encode()
    if output:
        _write(output, content, Path(file))
    for warning in caught:
        click.echo(f"Warning: {warning.message}", err=True)
    if describe:
        click.echo(words)


def _ending(output: str | None, describe: bool) -> str:
    if output is None:
        if not describe:
            raise Failure("Name a file with -o, as in -o figure.png, or ask for words with --describe.")
        return ".txt"
    if output == "-":
        if describe:
            raise Failure("The SVG and its description cannot both be printed. Name a file with -o.")
        return ".svg"
    if not output.lower().endswith(_ENDINGS):
        raise Failure(f"{output}: The file's name must end in .svg, .png or .txt.")
    return output[-4:].lower()


def _write(output: str, content: bytes, scene: Path) -> None:
    with writing(output):
        if output != "-":
            if Path(output).exists() and Path(output).samefile(scene):
                raise Failure(f"{output}: The scene is made from this file. Choose another name.")
            Path(output).parent.mkdir(parents=True, exist_ok=True)
        with click.open_file(output, "wb") as written:
            written.write(content)
