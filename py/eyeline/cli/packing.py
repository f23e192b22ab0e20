"""The command that makes the classroom pack."""

from pathlib import Path

import click

from eyeline.cli.courses import course_argument
from eyeline.cli.failure import Failure, reported, writing
from eyeline.cli.language import language_option, use_language
from eyeline.lessons.course import course_language
from eyeline.site.building import build_site
from eyeline.site.output import write_whole
from eyeline.site.packing import packed_site


@click.command()
@course_argument
@click.option("--out", default="eyeline.zip", show_default=True, type=click.Path(path_type=Path), metavar="FILE")
@language_option
def pack(course: Path, out: Path, language: Path | None) -> None:
    """Write the whole site as one zip, which works from disk with no server."""
    if out.suffix.lower() != ".zip" or out.is_dir():
        raise Failure(f"{out}: The pack is one zip file, so give a file's name that ends in .zip.")
    with reported():
        use_language(language or course_language(course))
        content = packed_site(build_site(course, click.echo), out.stem)
    with writing(out):
        write_whole(out, content)
    click.echo(f"Wrote {out} ({len(content) / 1e6:.0f} MB). Unzip it, and open index.html.")
