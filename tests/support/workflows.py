"""Runs a GitHub Pages workflow as far as it can be run away from GitHub."""

import os
import subprocess
import sys
from pathlib import Path

import yaml


def run_workflow(repository, runner):
    """Runs the build job's commands with an empty Python in `runner`, and gives the folder that it would publish."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", runner], check=True)
    path = os.pathsep.join([str(runner / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = {"PATH": path, "PIP_PYTHON": str(runner / "bin" / "python")}
    jobs = yaml.safe_load((repository / ".github" / "workflows" / "pages.yml").read_text())["jobs"]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | variables
    for step in jobs["build"]["steps"]:
        if "run" in step:
            subprocess.run(["bash", "-ec", step["run"]], cwd=repository, env=environment, check=True)
    assert (runner / "bin" / "eyeline").exists()
    upload = jobs["build"]["steps"][-1]
    assert upload["uses"].startswith("actions/upload-pages-artifact@")
    assert jobs["deploy"]["needs"] == "build"
    assert jobs["deploy"]["permissions"] == {"pages": "write", "id-token": "write"}
    return repository / upload["with"]["path"]
