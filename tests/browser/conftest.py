import os

import pytest
from playwright.sync_api import expect, sync_playwright

from support.servers import serving
from support.widgets import SANDBOX, Widget

SUB_PATH = "club/night/"
expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=os.environ.get("EYELINE_BROWSER"))


@pytest.fixture
def served(site_files):
    """The server's own files, which a test may spoil."""
    return {SUB_PATH + name: content for name, content in site_files.items()}


@pytest.fixture
def site(served):
    with serving(served) as server:
        yield server.url + SUB_PATH


@pytest.fixture
def visit(browser, site):
    """Opens a page. Any script error, or request to another host, fails the test."""
    contexts, faults = [], []

    def open_page(path, *, phone=False, python=True, before=None, **options):
        size = {"width": 360, "height": 740} if phone else {"width": 1440, "height": 900}
        contexts.append(context := browser.new_context(viewport=size, has_touch=phone, is_mobile=phone, **options))
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "request", lambda r: r.url.startswith(("http://127.0.0.1", "blob:", "data:")) or faults.append(r.url)
        )
        page = context.new_page()
        page.held = []
        if not python:
            context.route("**/*.wasm", lambda route: page.held.append(route))
        if before:
            before(page)
        page.goto(path if "://" in path else site + path)
        return page

    yield open_page
    for context in contexts:
        context.unroute_all(behavior="ignoreErrors")
        context.close()
    assert faults == []


@pytest.fixture
def sandbox(visit):
    return Widget(visit(SANDBOX, permissions=["clipboard-read", "clipboard-write"])).ready()
