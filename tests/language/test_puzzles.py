"""A class may share one seed across languages, and a learner's progress names mistakes by their ids."""

import json
import os
import re
import subprocess
import sys

from eyeline.language import VARIABLE
from support import ROOT
from support.puzzles import openers

PRINTING = "import json; from support.puzzles import openers; print(json.dumps(openers()))"
SHOWN = {"label", "title", "text", "reply", "hints", "success"}


def stored(data):
    if isinstance(data, dict):
        return {key: stored(value) for key, value in data.items() if key not in SHOWN}
    return list(map(stored, data)) if isinstance(data, list | tuple) else data


def own_words(puzzle):
    labels = [thing["label"] for key in ("feature", "smoke") for thing in puzzle["scene"].get(key, ())]
    return [puzzle["step"]["title"], *(choice["text"] for choice in puzzle["step"].get("choice", ())), *labels]


def test_a_seed_gives_the_same_puzzles_in_another_language(pseudo_po):
    environment = os.environ | {VARIABLE: str(pseudo_po)}
    printed = subprocess.check_output([sys.executable, "-c", PRINTING], cwd=ROOT / "tests", env=environment)
    translated = json.loads(printed)
    assert stored(translated) == stored(openers())
    assert [words for puzzle in translated for words in own_words(puzzle) if re.search("[A-Za-z]", words)] == []
