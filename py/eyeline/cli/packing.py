"""The command that makes the classroom pack."""

from pathlib import Path

import click

from eyeline.cli.failure import Failure, reported
from eyeline.site.building import OWN_COURSE, build_site
from eyeline.site.output import write_whole
from eyeline.site.packing import packed_site


@click.command()
@click.argument("course", required=False, type=click.Path(path_type=Path))
@click.option("--out", default="eyeline.zip", show_default=True, type=click.Path(path_type=Path), metavar="FILE")
def pack(course: Path | None, out: Path) -> None:
    """Write the whole site as one zip, which works from disk with no server."""
    if out.suffix.lower() != ".zip" or out.is_dir():
        raise Failure(f"{out}: The pack is one zip file, so give a file's name that ends in .zip.")
    with reported():
        content = packed_site(build_site(course or OWN_COURSE, click.echo), out.stem)
    try:
        write_whole(out, content)
    except OSError as error:
        raise Failure(f"{out}: Cannot write the file: {error.strerror}.") from None
    click.echo(f"Wrote {out} ({len(content) / 1e6:.0f} MB). Unzip it, and open index.html.")
