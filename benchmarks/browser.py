"""A served site and a page in Chromium."""

import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

from eyeline.site.serving import listen


@contextmanager
def chromium(files: Mapping[str, bytes]) -> Iterator[tuple[Page, str]]:
    with listen(files, 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=os.environ.get("EYELINE_BROWSER"))
        yield browser.new_page(viewport={"width": 1440, "height": 900}), server.url
        server.shutdown()
