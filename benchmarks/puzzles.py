"""Times each puzzle of a set in Pyodide: from asking for it until it is made, checked and on the page."""

from statistics import median

from browser import chromium
from eyeline.puzzles.subjects import NAMES
from eyeline.site.building import build_site

COUNT = 20
SHOW = """async (hash) => {
  const [start, old] = [performance.now(), document.querySelector(".step")];
  location.hash = hash;
  while ([old, null].includes(document.querySelector(".step"))) await new Promise((resolve) => setTimeout(resolve, 5));
  return (performance.now() - start) / 1000;
}"""


def main() -> None:
    with chromium(build_site()) as (page, url):
        for rules in NAMES:
            page.goto(f"{url}practice/{rules}/#level=1")
            page.wait_for_selector(".step", timeout=120_000)
            for level in (1, 2, 3):
                link = f"level={level}&count={COUNT}&set=1.TIME&puzzle="
                seconds = [page.evaluate(SHOW, f"{link}{number + 1}") for number in range(COUNT)]
                print(f"{rules}, level {level}: median {median(seconds):.2f} s, longest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
