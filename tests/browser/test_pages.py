import pytest

from support import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
KINDS = ["", "five-games/", "dispute/", "dispute/crate/", "learn/rooms/clear-the-building/#mission"]
ONCE = [
    "practice/", "practice/rooms/", "progress/", "teach/",
    "about/", "offline/", "lesson/", "learn/hex-lines/whole-hexes/?present", "learn/rooms/four-states/?present",
    "rules/", "learn/", "glossary/", "rules/hex-lines/", "rules/targeting/", "sandbox/hex-lines/",
    "sandbox/hex-heights/", "sandbox/terrain-types/", "sandbox/rooms/", "learn/hex-lines/range-and-sight/#close-by",
    "learn/hex-heights/first-shot/", "learn/terrain-types/setting-up/#build-a-wall", "learn/targeting/visible/",
    "learn/hex-heights/first-shot/worksheet/", "learn/rooms/clear-the-building/key/", "rules/rooms/summary/",
    "worksheet/",
]  # fmt: skip
VIOLATIONS = """async () => (await axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"] }))
  .violations.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary])"""


def test_every_page_fits_a_small_phone(browse, site_files):
    page = browse("about/", phone=True)
    usual = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 640})
    pages = [name for name, page in site_files.items() if name.endswith(".html") and b"data-build" in page]
    # There are eighty sheets, all from two templates.
    sheets = [name for name in pages if name.endswith(("/worksheet/index.html", "/key/index.html"))]
    paths = [name.removesuffix("index.html") for name in pages if name not in sheets or name in sheets[::9]]
    wide = [path for path in paths if browse(path, phone=True).evaluate("document.documentElement.scrollWidth") > 320]
    page.set_viewport_size(usual)
    assert wide == []


@pytest.mark.parametrize(("phone", "scheme"), [(True, "light"), (False, "dark")])
def test_every_kind_of_page_passes_axe(visit, site, phone, scheme):
    page = visit("about/", phone=phone, python=False, color_scheme=scheme)
    for path in [*KINDS, *ONCE[phone::2]]:
        assert page.goto(site + path).ok
        # Otherwise whatever happens to lie under the pager counts as too small to tap.
        page.add_style_tag(content=".pager { position: static !important; }")
        page.add_script_tag(path=AXE)
        assert page.evaluate(VIOLATIONS) == [], path


def test_the_chosen_theme_is_kept(visit):
    page = visit("about/")
    background = "getComputedStyle(document.documentElement).backgroundColor"
    light = page.evaluate(background)
    page.get_by_role("button", name="Dark theme").click()
    page.reload()
    assert (light, page.evaluate(background)) == ("rgb(251, 247, 238)", "rgb(27, 29, 33)")
