import os
import re
import subprocess
import sys

import pytest

from eyeline.draw import sheet, tokens
from eyeline.draw.picture import Picture
from eyeline.language import VARIABLE

SCENE = """
format = 1
rules = "hex-lines"
map = { columns = 1, rows = 3 }
terrain = { wood = ["0102"] }
names = { wood = "orchard" }
unit = [{ id = "x", side = "blue", at = "0101" }]
step = [{ ask = "sight", from = "x", to = "0103" }]
"""
PRINT = "import sys, eyeline; print(eyeline.loads(sys.argv[1]).at_step(1))"
CATALOGUE = """
msgid ""
msgstr "Language: {code}\\nContent-Type: text/plain; charset=utf-8\\n"

msgctxt "term"
msgid "wood"
msgstr "{wood}"

msgid "A {{terrain}} blocks sight."
msgstr "{sentence}"
"""


@pytest.mark.parametrize(
    ("code", "wood", "sentence", "shown"),
    [
        ("es", "bosque", "Frente a {terrain}, no a bosques.", "Frente a orchard, no a bosques."),
        ("uk", "ліс", "{terrain} заважає, підлісок ні.", "Orchard заважає, підлісок ні."),
        ("ja", "森", "この{terrain}は視線を遮る。", "このorchardは視線を遮る。"),
        ("en_US", "forest", "A {terrain} blocks, as forests do.", "An orchard blocks, as orchards do."),
    ],
)
def test_a_house_renames_the_translated_word_and_uses_english_grammar_only_in_english(
    tmp_path, code, wood, sentence, shown
):
    (po := tmp_path / "own.po").write_text(CATALOGUE.format(code=code, wood=wood, sentence=sentence), encoding="utf-8")
    env = {**os.environ, VARIABLE: str(po), "PYTHONUTF8": "1"}
    assert shown in subprocess.check_output([sys.executable, "-c", PRINT, SCENE], env=env, encoding="utf-8")


def test_a_name_is_narrowed_and_cut_by_its_width():
    assert f">{'弓' * 8}…<" in tokens.name_tag("弓" * 10)
    assert "scale(0.86 1)" in tokens.name_tag("弓" * 7)
    for whole in ("弓" * 6, "e\u0301" * 12):
        assert f">{whole}<" in tokens.name_tag(whole)


def test_a_caption_of_wide_letters_is_wrapped_to_fit():
    caption = "視線" * 30
    drawn = sheet.document(Picture((0, 0, 280, 100), {}, ""), "", caption, "", str, for_print=False)
    lines = re.findall(r'class="e-caption">([^<]*)', drawn)
    assert "".join(lines) == caption
    assert max(map(len, lines)) * 16 <= 280
