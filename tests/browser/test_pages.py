import pytest

from support import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async () => (await axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"] }))
  .violations.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary])"""


@pytest.mark.parametrize(("phone", "scheme"), [(True, "light"), (False, "dark")])
def test_every_page_fits_its_screen_and_passes_axe(visit, site, site_files, phone, scheme):
    page = visit("about/", phone=phone, python=False, color_scheme=scheme)
    for name in site_files:
        if name.endswith(".html"):
            page.goto(site + name.removesuffix("index.html"))
            page.add_script_tag(path=AXE)
            assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], name
            assert page.evaluate(VIOLATIONS) == [], name


def test_the_chosen_theme_is_kept(visit):
    page = visit("about/")
    background = "getComputedStyle(document.documentElement).backgroundColor"
    light = page.evaluate(background)
    page.get_by_role("button", name="Dark theme").click()
    page.reload()
    assert (light, page.evaluate(background)) == ("rgb(251, 247, 238)", "rgb(27, 29, 33)")
