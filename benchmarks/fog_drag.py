"""Drags a unit across a 40 by 30 map with 12 units a side at sight 16, and times the fog against the display."""

import json
import random
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Page

from browser import chromium
from eyeline.site.building import build_site

COLUMNS, ROWS, EACH_SIDE = 40, 30, 12
ROUTE = [f"{column:02}15" for column in range(5, 36)]
VIEWS: dict[str, dict[str, str]] = {
    "The truth, with Blue's fog": {"from": "blue-0", "shade": "fog"},
    "The same, with a line and its side view": {"from": "blue-0", "to": "red-0", "shade": "fog"},
    "Blue's own view": {"from": "blue-0", "side": "blue"},
}


def battlefield(view: dict[str, str]) -> dict[str, Any]:
    """Rolling ground, with little to cut a line short."""
    rng = random.Random(40)
    hexes = [(column, row) for column in range(1, COLUMNS + 1) for row in range(1, ROWS + 1)]
    peaks = rng.sample(hexes, 14)
    layers: dict[str, dict[str, list[str]]] = {"elevation": {}, "terrain": {}, "weather": {}}
    for x, y in hexes:
        height = max(0, 3 - min(abs(x - px) + abs(y - py) for px, py in peaks) // 2)
        layers["elevation"].setdefault(str(height), []).append(f"{x:02}{y:02}")
        for layer, name, share in (("terrain", "woodland", 0.03), ("weather", "rain", 0.04)):
            if rng.random() < share:
                layers[layer].setdefault(name, []).append(f"{x:02}{y:02}")
    units = [
        {"id": f"{side}-{n}", "side": side, "at": f"{x:02}{y:02}", "height": rng.randint(2, 5), "sight": 16}
        for side, half in (("blue", range(1, 13)), ("red", range(29, 41)))
        for n, (x, y) in enumerate(rng.sample([(x, y) for x, y in hexes if x in half and y != 15], EACH_SIDE))
    ]
    units[0] |= {"at": ROUTE[0], "height": 4}
    size = {"columns": COLUMNS, "rows": ROWS}
    return {"format": 1, "rules": "hex-heights", "map": size, **layers, "unit": units, "view": view}


def drag(page: Page, view: dict[str, str]) -> dict[str, Any]:
    file = json.dumps(battlefield(view)).encode()
    page.locator("[type=file]").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": file})
    page.locator(f'[data-unit="blue-0"][data-at="{ROUTE[0]}"]').wait_for()
    while page.get_by_role("button", name="Zoom out").is_visible() and not page.locator('[data-hex="4030"]').evaluate(
        "hex => hex.getBoundingClientRect().right <= hex.ownerSVGElement.getBoundingClientRect().right"
    ):
        page.get_by_role("button", name="Zoom out").click()
    page.locator('[data-unit="blue-0"] .e-token').hover(force=True)
    page.mouse.down()
    route = [*ROUTE[1:], *ROUTE[-2::-1]] * 4
    times: dict[str, Any] = page.evaluate("async (route) => (await import('/drag.js')).measure(route)", route)
    page.mouse.up()
    return times


def main() -> None:
    files = build_site() | {"drag.js": Path(__file__).with_name("drag.js").read_bytes()}
    print("| View | Display's frame, ms | Fog update, median | 95th centile | Ratio | Frames with new fog | Drop, ms |")
    print("|---|---|---|---|---|---|---|")
    with chromium(files) as (page, url):
        for name, view in VIEWS.items():
            page.goto(f"{url}about/")
            page.goto(f"{url}sandbox/hex-heights/")
            page.locator("[data-engine=ready]").wait_for(timeout=90_000)
            times = drag(page, view)
            frame, update = median(times["frames"]), median(times["updates"])
            slow = quantiles(times["updates"], n=20)[-1]
            figures = f"{frame:.1f} | {update:.1f} | {slow:.1f} | {update / frame:.2f}"
            print(f"| {name} | {figures} | {times['fresh']:.0%} | {times['drop']:.0f} |")


if __name__ == "__main__":
    main()
