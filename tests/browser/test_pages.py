import pytest

from support import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
KINDS = ["", "five-games/", "dispute/", "dispute/crate/", "learn/rooms/clear-the-building/#mission"]
KINDS += ["practice/", "practice/rooms/", "progress/"]
ONCE = [
    "about/", "offline/", "lesson/", "learn/hex-lines/whole-hexes/?present", "learn/rooms/four-states/?present",
    "rules/", "learn/", "glossary/", "rules/hex-lines/", "rules/targeting/", "sandbox/hex-lines/",
    "sandbox/hex-heights/", "sandbox/terrain-types/", "sandbox/rooms/", "learn/hex-lines/range-and-sight/#close-by",
    "learn/hex-heights/first-shot/", "learn/terrain-types/setting-up/#build-a-wall", "learn/targeting/visible/",
]  # fmt: skip
VIOLATIONS = """async () => (await axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"] }))
  .violations.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary])"""


def test_every_page_fits_a_phone(browse, site_files):
    for path in [
        name.removesuffix("index.html")
        for name in site_files
        if b"data-build" in site_files[name][:3000] and name.endswith(".html")
    ]:
        assert browse(path, phone=True).evaluate("document.documentElement.scrollWidth") <= 360, path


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
