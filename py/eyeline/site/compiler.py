"""Makes bytecode for the browser. This is a script that `bytecode.py` runs inside Pyodide, and is never imported."""

import ast
import io
import json
import marshal
import sys
from contextlib import suppress
from importlib import import_module
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

# The flag says that the bytecode is not to be checked against any source.
HEADER = MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)


def library(names: list[str]) -> dict[str, bytes]:
    """Those modules, and all that they and Pyodide import as they load, with no docstrings."""
    for name in names:
        with suppress(ImportError):  # Some are for Windows, and some are not modules.
            import_module(name)
    stock = ZipFile(next(path for path in sys.path if path.endswith(".zip")))
    wanted = {*sys.modules, *names} - {"importlib._bootstrap", "importlib._bootstrap_external"}
    # A frozen module is inside the interpreter already.
    stems = (name.replace(".", "/") for name in wanted if not FrozenImporter.find_spec(name))
    paths = {stem + end for stem in stems for end in (".py", "/__init__.py")}
    return {path: bytecode(path, stock.read(path), 2) for path in sorted(paths & set(stock.namelist()))}


def bytecode(path: str, source: bytes, optimize: int = 0) -> bytes:
    code = lean(ast.parse(source, path)) if path.startswith("eyeline/") else source
    return HEADER + marshal.dumps(compile(code, path, "exec", dont_inherit=True, optimize=optimize))


def lean(tree: ast.Module) -> ast.Module:
    """Without its functions' annotations and docstrings, a seventh of its size. Dataclasses need those of classes."""
    waiting = list(tree.body)
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.FunctionDef):
            given = node.args
            for argument in filter(
                None, (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg)
            ):
                argument.annotation = None
            node.returns = None
            if ast.get_docstring(node, clean=False):
                node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
        waiting += getattr(node, "body", ())
    return tree


def zipped(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for path, content in files.items():
            archive.writestr(ZipInfo(path), content)
    return packed.getvalue()


def main() -> None:
    done = {}
    for key, job in json.loads(Path("input").read_bytes()).items():
        if isinstance(job, list):
            done[key] = zipped(library(job))
        else:
            done[key] = zipped({path: bytecode(path, text.encode("latin-1")) for path, text in job.items()})
    Path("output").write_bytes(zipped(done))


if __name__ == "__main__":
    main()
