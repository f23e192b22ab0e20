import shutil
import subprocess
import sys

import pytest

from support import ROOT
from support.servers import get, serve_command


def run(*command, cwd):
    subprocess.run([str(word) for word in command], cwd=cwd, check=True)


@pytest.fixture
def clone(tmp_path):
    """A repository of the files as they are now, committed or not."""
    listing = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard"], cwd=ROOT, text=True)
    for name in listing.splitlines():
        if (ROOT / name).exists():
            (tmp_path / "clone" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, tmp_path / "clone" / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Test"]):
        run("git", *command, cwd=tmp_path / "clone")
    return tmp_path / "clone"


def test_a_fresh_clone_serves_with_one_command(clone, site_files):
    with serve_command(sys.executable, "build.py", "serve", cwd=clone) as (url, _):
        assert get(url) == site_files["index.html"]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_eyeline_builds_the_same_site_whatever_the_hash_seed(
    source, clone, site_files, tmp_path, monkeypatch
):
    requirement = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=clone)
        (requirement,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=tmp_path)
    run(sys.executable, "-m", "pip", "--python", "env", "install", "-q", requirement, cwd=tmp_path)
    shutil.rmtree(clone)
    eyeline = tmp_path / "env" / "bin" / "eyeline"
    monkeypatch.setenv("PYTHONHASHSEED", str(len(source)))
    if source == "git":
        with serve_command(eyeline, "serve", cwd=tmp_path) as (url, _):
            assert [name for name, content in site_files.items() if get(url + name) != content] == []
    else:
        run(eyeline, "build", "--out", "site", cwd=tmp_path)
        assert [
            name for name, content in site_files.items() if (tmp_path / "site" / name).read_bytes() != content
        ] == []
