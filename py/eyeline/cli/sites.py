"""The commands that take a course."""

import threading
from contextlib import suppress
from pathlib import Path

import click
import watchfiles

from eyeline.cli.failure import reported
from eyeline.core.errors import SceneError
from eyeline.site import WEB, BuildError
from eyeline.site.building import OWN_COURSE, build_site
from eyeline.site.output import write_site
from eyeline.site.serving import USUAL_PORT, listen

_course = click.argument("course", required=False, type=click.Path(path_type=Path))


@click.command()
@_course
@click.option("--out", default="dist/site", show_default=True, type=click.Path(path_type=Path), metavar="DIR")
def build(course: Path | None, out: Path) -> None:
    """Build the static site, with Eyeline's own course or with yours."""
    with reported():
        files = build_site(course or OWN_COURSE, click.echo)
        write_site(files, out)
    click.echo(f"Built {sum(name.endswith('.html') for name in files)} pages in {out}")


@click.command()
@_course
@click.option("--port", type=click.IntRange(0, 65535), help=f"The default is {USUAL_PORT}, or any free port.")
def serve(course: Path | None, port: int | None) -> None:
    """Serve the site on this computer, and rebuild it when a file changes."""
    course = course or OWN_COURSE
    with reported():
        server = listen({}, port)
        server.files = build_site(course, click.echo)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    watched = {WEB, course if course.is_dir() else course.parent}
    is_announced = False
    with server, suppress(KeyboardInterrupt):
        # The address is printed after the first look at the files, so no later change can be missed.
        for changes in watchfiles.watch(*watched, rust_timeout=200, yield_on_timeout=True):
            if not is_announced:
                click.echo(f"Serving {server.url} (Ctrl+C stops)")
                is_announced = True
            if not changes:
                continue
            try:
                server.files = build_site(course, click.echo)
                click.echo("Rebuilt. Reload the page to see it.")
            except (SceneError, BuildError) as error:
                click.echo(f"Error: {error}\nStill serving the last good build.", err=True)
