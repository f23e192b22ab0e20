"""How a command is told which course to use."""

from pathlib import Path

import click

from eyeline.lessons.course import COURSE_FILE
from eyeline.site.building import OWN_COURSE

course_argument = click.argument(
    "course",
    required=False,
    type=click.Path(path_type=Path),
    default=lambda: Path() if Path(COURSE_FILE).exists() else OWN_COURSE,
)
