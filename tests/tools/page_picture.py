"""Take the manual's picture of the players' page: a television beside a phone. It needs Chromium.

python -m tests.tools.page_picture
"""

import os
import tempfile
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import sync_playwright

from gmconsole import Fight
from gmconsole.storage.paths import bundled
from gmconsole.storage.saves.fight_files import duplicate
from tests.web.support import PHONE, open_browser, serving

PICTURE = Path(__file__).parents[2] / "docs" / "pictures" / "page.png"
_TELEVISION = {"width": 1280, "height": PHONE["height"]}
_FRAME = "border: 10px solid #000; outline: 2px solid #555; border-radius: 24px; margin: 6px"


def take():
    path = duplicate(bundled("saves") / "pyramid.toml")
    state = Fight.open(path, read_only=True).snapshot()
    with sync_playwright() as driver, serving(path) as address:
        browser, images = open_browser(driver), []
        for viewport, scheme in ((_TELEVISION, "dark"), (PHONE, "light")):
            page = browser.new_page(viewport=viewport, color_scheme=scheme, locale="en")
            page.goto(address)
            page.wait_for_selector("article")
            if viewport is PHONE:
                page.select_option("#me", state["turn"])
            images.append(b64encode(page.screenshot()).decode())
        both = "".join(f'<img style="{_FRAME}" src="data:image/png;base64,{it}">' for it in images)
        page = browser.new_page(viewport={"width": 1800, "height": 900})
        page.set_content(f'<div style="display: inline-flex; gap: 12px">{both}</div>')
        page.locator("div").screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GMCONSOLE_HOME"] = home
        take()
