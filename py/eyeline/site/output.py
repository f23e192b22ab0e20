"""Puts a finished site in its folder. Only files that an earlier build wrote are ever replaced or removed."""

import json
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from eyeline.site import BuildError

MANIFEST = ".eyeline-site.json"
_SCRATCH = ".building-"


def write_site(files: Mapping[str, bytes], out: Path) -> None:
    """Everything is written aside first, so a full disk or an interruption leaves the old site whole."""
    ours = _earlier_files(out)
    for name in files:
        # A folder in the place of one of our files is not ours either.
        if (out / name).is_dir() or (name not in ours and (out / name).exists()):
            raise BuildError(f"{out / name} was not made by Eyeline and would be overwritten. Choose another folder.")
        if blocker := next((p for p in (out / name).parents if p.exists() and not p.is_dir()), None):
            raise BuildError(f"Cannot write the site to {out}, because {blocker} is a file and not a folder.")
    changed = {name: new for name, new in files.items() if not _holds(out / name, new)}
    is_new = not out.exists()
    try:
        out.mkdir(parents=True, exist_ok=True)
        _clear_scratch(out)
        with tempfile.TemporaryDirectory(dir=out, prefix=_SCRATCH) as scratch:
            Path(scratch, MANIFEST).touch()
            staged = {out / name: Path(scratch, str(index)) for index, name in enumerate(changed)}
            for path, content in zip(staged.values(), changed.values(), strict=True):
                path.write_bytes(content)
            with _undisturbed():
                _record(out, {*ours, *files})
                _put_in_place(staged)
                for name in sorted(ours - set(files)):
                    _remove(out, name)
                _record(out, set(files))
    except OSError as error:
        if is_new:
            shutil.rmtree(out, ignore_errors=True)
        raise BuildError(f"Cannot write the site to {out}: {error.strerror}.") from None


def _put_in_place(staged: Mapping[Path, Path]) -> None:
    """All of them or none."""
    begun = []
    try:
        for path, new in staged.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists():
                path.replace(new.with_suffix(".old"))
            begun.append(path)
            new.replace(path)
    except BaseException:
        for path in begun:
            old = staged[path].with_suffix(".old")
            if old.exists():
                old.replace(path)
            else:
                path.unlink(missing_ok=True)
        raise


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Ctrl+C, a closed terminal or a cancelled job takes effect just afterwards."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _clear_scratch(out: Path) -> None:
    """What a killed build left. Each is marked, so that no other folder is taken for one."""
    for mark in list(out.glob(f"{_SCRATCH}*/{MANIFEST}")):
        shutil.rmtree(mark.parent, ignore_errors=True)


def _earlier_files(out: Path) -> set[str]:
    try:
        names = json.loads((out / MANIFEST).read_bytes())
        return {name for name in names if (out / name).resolve().is_relative_to(out.resolve())}
    except (OSError, ValueError, TypeError):
        return set()


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content


def _record(out: Path, names: set[str]) -> None:
    write_whole(out / MANIFEST, json.dumps(sorted(names), indent=0).encode())


def _remove(out: Path, name: str) -> None:
    if not (out / name).is_dir():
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
