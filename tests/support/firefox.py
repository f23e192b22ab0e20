"""Drives a stock Firefox by its own protocol. Playwright needs a patched one."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from marionette_driver.marionette import Marionette

PREFERENCES = {"marionette.port": 0, "dom.disable_open_during_load": False}
PATIENCE = 120
DEEP = """const deep = (selector, root = document) => [
  ...root.querySelectorAll(selector),
  ...[...root.querySelectorAll("eyeline-scene")].flatMap((host) => deep(selector, host.shadowRoot ?? host)),
].filter((element) => element.checkVisibility());
const [selector, words] = arguments;
const found = deep(selector).find((element) => element.textContent.includes(words));"""


def wait_for(look, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, f"{what} never came"
        time.sleep(0.1)
    return found


@contextmanager
def running(profile):
    program = os.environ.get("EYELINE_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Firefox is not installed. Put it on the path, or set EYELINE_FIREFOX")
    (profile / "user.js").write_text(
        "".join(f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in PREFERENCES.items())
    )
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = profile / "MarionetteActivePort"
            driver = Marionette(port=int(wait_for(lambda: port.exists() and port.read_text(), "Firefox")))
            driver.start_session()
            driver.set_window_rect(width=1366, height=900)
            yield Firefox(driver)
            driver.delete_session()
        finally:
            process.terminate()


class Firefox:
    """Selectors look inside Eyeline's elements too, and match only what is on show."""

    def __init__(self, driver):
        self.driver = driver

    def go(self, url):
        self.driver.navigate(url)

    def see(self, selector, words=""):
        script = f"{DEEP} return Boolean(found);"
        wait_for(lambda: self.driver.execute_script(script, [selector, words], sandbox=None), f"{selector} {words}")

    def point(self, selector, words=""):
        self.see(selector, words)
        script = f"""{DEEP} found.scrollIntoView({{ block: "nearest" }});
        const box = found.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);"""
        return self.driver.execute_script(script, [selector, words], sandbox=None)

    def click(self, selector, words=""):
        self._mouse().pointer_move(*self.point(selector, words)).pointer_down().pointer_up().perform()

    def drag(self, start, end):
        """From one hex to another."""
        here, there = (self.point(f'.map [data-hex="{label}"]') for label in (start, end))
        self._mouse().pointer_move(*here).pointer_down().pointer_move(*there, duration=100).pointer_up().perform()

    def press(self, key):
        self.driver.actions.sequence("key", "keys").key_down(key).key_up(key).perform()

    def _mouse(self):
        return self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
