"""Puts a finished site in its folder. Only files that an earlier build wrote are ever replaced or removed."""

import json
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from eyeline.site import BuildError

MANIFEST = ".eyeline-site.json"


def write_site(files: Mapping[str, bytes], out: Path) -> None:
    """Everything is written aside first, so a full disk leaves the old site whole."""
    ours = _earlier_files(out)
    for name in files:
        if name not in ours and (out / name).exists():
            raise BuildError(f"{out / name} was not made by Eyeline and would be overwritten. Choose another folder.")
        if blocker := next((p for p in (out / name).parents if p.exists() and not p.is_dir()), None):
            raise BuildError(f"Cannot write the site to {out}, because {blocker} is a file and not a folder.")
    changed = {name: new for name, new in files.items() if not _holds(out / name, new)}
    is_new = not out.exists()
    try:
        out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out, prefix=".building-") as scratch:
            staged = {name: Path(scratch, str(index)) for index, name in enumerate(changed)}
            for name, path in staged.items():
                path.write_bytes(changed[name])
            _record(out, {*ours, *files})
            for name, path in staged.items():
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                path.replace(out / name)
        for name in sorted(ours - set(files)):
            _remove(out, name)
        _record(out, set(files))
    except OSError as error:
        if is_new:
            shutil.rmtree(out, ignore_errors=True)
        raise BuildError(f"Cannot write the site to {out}: {error.strerror}.") from None


def _earlier_files(out: Path) -> set[str]:
    try:
        names = json.loads((out / MANIFEST).read_bytes())
        return {name for name in names if (out / name).resolve().is_relative_to(out.resolve())}
    except (OSError, ValueError, TypeError):
        return set()


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content


def _record(out: Path, names: set[str]) -> None:
    (out / MANIFEST).write_text(json.dumps(sorted(names), indent=0), encoding="utf-8")


def _remove(out: Path, name: str) -> None:
    (out / name).unlink(missing_ok=True)
    with suppress(OSError):
        for folder in Path(name).parents[:-1]:
            (out / folder).rmdir()


def write_whole(path: Path, content: bytes) -> None:
    """One file, written aside first, so that a full disk leaves the old one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        (whole := Path(scratch, path.name)).write_bytes(content)
        whole.replace(path)
