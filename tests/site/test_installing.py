"""From a clone and from git. tests/browser/test_first_rulebook.py installs the wheel."""

import shutil
import sys

from support.installing import make_clone, run
from support.servers import get, serve_command
from support.workflows import run_workflow


def test_a_fresh_clone_serves_with_one_command(site_files, tmp_path):
    with serve_command(sys.executable, "build.py", "serve", cwd=make_clone(tmp_path / "clone")) as (url, _):
        assert get(url) == site_files["index.html"]


def test_eyeline_installed_from_git_serves_the_same_site_whatever_the_hash_seed(site_files, tmp_path, monkeypatch):
    clone = make_clone(tmp_path / "clone")
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=tmp_path)
    run(sys.executable, "-m", "pip", "--python", "env", "install", "-q", f"git+{clone.as_uri()}", cwd=tmp_path)
    shutil.rmtree(clone)
    monkeypatch.setenv("PYTHONHASHSEED", "3")
    with serve_command(tmp_path / "env" / "bin" / "eyeline", "serve", cwd=tmp_path) as (url, _):
        assert [name for name, content in site_files.items() if get(url + name) != content] == []


def test_the_pages_workflow_builds_our_site(site_files, tmp_path):
    clone = make_clone(tmp_path / "clone")
    course = clone / "web" / "course" / "course.toml"
    # The first chapter is enough, and is much quicker.
    course.write_text("[[chapter]]".join(course.read_text().split("[[chapter]]")[:2]))
    course.with_name("plans.toml").unlink()
    site = run_workflow(clone, tmp_path / "runner")
    assert (site / "glossary" / "index.html").read_bytes() == site_files["glossary/index.html"]
