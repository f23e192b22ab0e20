"""Drags a unit to and fro in a sandbox, and times each new picture against the display."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Page

from browser import chromium
from eyeline.geometry.plane import Point
from eyeline.site.building import build_site
from timing import typical

_ON_SCREEN = """(svg, points) => points.map(([x, y]) => {
  const at = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
  return [at.x, at.y];
})"""


def compare(system: str, scenes: Mapping[str, dict[str, Any]], unit: str, route: Sequence[Point]) -> None:
    """The route is in the picture's units, and starts where the unit is."""
    files = build_site() | {"drag.js": Path(__file__).with_name("drag.js").read_bytes()}
    yardstick = typical(lambda: sum(n * n for n in range(100_000)))
    print(f"This machine sums 100,000 squares in {yardstick:.1f} ms.\n")
    print("| View | Display's frame, ms | Update, median | 95th centile | Ratio | Frames with an update | Drop, ms |")
    print("|---|---|---|---|---|---|---|")
    with chromium(files) as (page, url):
        for name, scene in scenes.items():
            page.goto(f"{url}about/")
            page.goto(f"{url}sandbox/{system}/")
            page.locator("[data-engine=ready]").wait_for(timeout=90_000)
            times = _drag(page, scene, unit, route)
            frame, update = median(times["frames"]), median(times["updates"])
            slow = quantiles(times["updates"], n=20)[-1]
            figures = f"{frame:.1f} | {update:.1f} | {slow:.1f} | {update / frame:.2f}"
            print(f"| {name} | {figures} | {times['fresh']:.0%} | {times['drop']:.0f} |")


def _drag(page: Page, scene: dict[str, Any], unit: str, route: Sequence[Point]) -> dict[str, Any]:
    file = json.dumps(scene).encode()
    page.locator(".more [type=file]").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": file})
    page.locator(f'.map [data-unit="{unit}"]').wait_for()
    for _ in range(8 * page.get_by_role("button", name="Zoom out").is_visible()):
        page.get_by_role("button", name="Zoom out").click()
    page.locator(f'.map [data-unit="{unit}"] .e-token').hover(force=True)
    page.mouse.down()
    points = page.locator(".map .pieces").evaluate(_ON_SCREEN, [list(point) for point in route])
    rounds = [*points[1:], *points[-2::-1]] * 4
    times: dict[str, Any] = page.evaluate("async (route) => (await import('/drag.js')).measure(route)", rounds)
    page.mouse.up()
    return times
