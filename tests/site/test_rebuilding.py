"""A rebuild does less work than a first build, and gives the same site."""

from eyeline.site.building import build_site
from eyeline.site.memo import Memo
from support import changed


def test_a_rebuild_keeps_the_other_lessons_and_leaves_nothing_stale(cli, tmp_path):
    cli("new", tmp_path)
    first, second, course = (tmp_path / n for n in ("basics/first-lesson.toml", "basics/second.toml", "course.toml"))
    second.write_text(first.read_text())
    course.write_text(changed(course.read_text(), '"first-lesson"', '"first-lesson", "second"'))
    memo, page = Memo(), "learn/basics/first-lesson/index.html"
    before = build_site(tmp_path, memo=memo)

    def rebuilt(old, new, *also):
        second.write_text(changed(second.read_text(), old, new))
        memo.notice([second, *also])
        files = build_site(tmp_path, memo=memo)
        assert new.encode() in files["learn/basics/second/index.html"]
        return files

    assert rebuilt("rides on", "trots on", tmp_path / "basics/second.toml.tmp1")[page] is before[page]
    retitled = rebuilt("Your first shot", "Another shot")
    assert b"Another shot" in retitled[page]
    assert retitled == build_site(tmp_path)
    assert rebuilt("trots on", "walks on", tmp_path / "basics/house.toml")[page] is not retitled[page]
