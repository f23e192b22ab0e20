"""A course's house rules and pictures."""

import json

import pytest

import eyeline
from eyeline.lessons.course import load_course
from eyeline.site.building import build_site
from eyeline.site.kit import figure_frame
from support import WOOD, changed, small_course
from support.hosts import LESSON_FILE

PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'


@pytest.fixture
def course(tmp_path):
    keys = 'house = "house.toml"\nbackground = "art/field.svg"\nmap ='
    (small_course(tmp_path) / "one" / "only.toml").write_text(changed(LESSON_FILE, "map =", keys))
    (tmp_path / "house.toml").write_text('[names]\nwood = "jungle"\n')
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "field.svg").write_bytes(PICTURE)
    return tmp_path


def test_they_are_in_the_courses_folder_and_reach_its_site(course):
    files = build_site(course)
    assert files["pictures/art/field.svg"] == PICTURE
    assert b"the jungle in 0203" in files["learn/one/only/index.html"]


def test_a_missing_picture_is_named_at_its_line(course):
    (course / "art" / "field.svg").unlink()
    with pytest.raises(eyeline.SceneError, match=r"only.toml, line 8: .*field.svg"):
        load_course(course)


def test_a_figure_carries_its_picture(course):
    scene = eyeline.loads(changed(WOOD, "[map]", 'background = "art/field.svg"\n[map]'), folder=course)
    assert json.loads(figure_frame(scene))["pictures"]["art/field.svg"].startswith("data:image/svg+xml;base64,")
