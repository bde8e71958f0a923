"""The players' page in a real browser, on loopback."""

import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from gmconsole.web import server
from tests.support.table import Table
from tests.web.support import Stream, serving

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE, TELEVISION = {"width": 360, "height": 740}, {"width": 1920, "height": 1080}

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="there is no chromium on the PATH")


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=20_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def open_page(browser):
    """Opens pages, and fails the test if a script of one fails or breaks the content security policy."""
    faults, pages = [], []

    def open_page(address, viewport=PHONE, **options):
        pages.append(page := browser.new_page(viewport=viewport, **options))
        page.on("pageerror", faults.append)
        page.on("console", lambda it: "Content Security" in it.text and faults.append(it.text))
        page.goto(address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def table(tmp_path):
    commands = ("add Ana side=party init=20", "add Orc init=15", "add Luc side=party init=5", "start")
    table = Table("ryf", "title The ford", *commands, path=tmp_path / "ford.toml")
    yield table
    table.fight.close()


def test_a_step_and_its_undo_arrive_and_a_screen_reader_hears_the_step(table, open_page):
    with serving(table.fight.path) as address:
        page = open_page(address)
        acting = page.get_by_role("region", name="Order").locator("[aria-current]")
        expect(acting).to_contain_text("Ana")
        table.do("damage Ana 7")
        expect(page.get_by_role("list", name="What happened")).to_contain_text("Ana takes 7 damage")
        expect(page.locator("[aria-live]")).to_contain_text("Ana takes 7 damage")
        table.do("undo")
        expect(page.locator("#log")).not_to_contain_text("damage")
        table.do("next")
        expect(acting).to_contain_text("Orc")


def test_a_player_picks_a_character_and_is_called(table, open_page):
    with serving(table.fight.path) as address:
        page = open_page(address)
        page.get_by_label("I play").select_option("Luc")
        expect(page.get_by_role("article").first).to_contain_text("Luc")
        table.do("next")
        expect(page.get_by_role("alert")).to_have_text("You are next")
        table.do("next")
        page.reload()
        expect(page.get_by_role("alert")).to_have_text("It is your turn")


def test_the_page_catches_up_after_a_lost_connection(table, open_page, monkeypatch):
    monkeypatch.setattr(server, "new_secret", lambda: "same")
    with serving(table.fight.path) as address:
        page = open_page(address)
        expect(page.locator("#turn")).to_have_text("Ana")
    expect(page.get_by_role("status")).to_contain_text("The connection is lost")
    table.do("next")
    with serving(table.fight.path, urlsplit(address).port):
        expect(page.locator("#turn")).to_have_text("Orc")
        expect(page.locator("#notice")).to_be_empty()


def test_a_name_made_of_markup_stays_text(table, open_page):
    name = "<img src=x onerror=alert(1)><b>Bo"
    table.do(f'rename Ana "{name}"', 'title "</title><script>alert(2)</script>"', 'effect Luc "<u>x</u>"')
    with serving(table.fight.path) as address:
        page = open_page(address)
        expect(page.locator("#turn")).to_have_text(name)
        expect(page.get_by_role("heading", level=1)).to_contain_text("<script>alert(2)")
        assert page.locator("body img, body script, body u").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_television_shows_the_map_and_a_large_party_at_once_in_its_own_language(tmp_path, open_page):
    commands = ("add Hero x7 side=party", "add imp x15 mob", "start", "kill i1")
    Table("olympia", *commands, path=tmp_path / "ridge.toml").fight.close()
    with serving(tmp_path / "ridge.toml") as address:
        page = open_page(address, TELEVISION, locale="ru-RU", color_scheme="light")
        expect(page.locator("#order")).to_contain_text("imp 14/15")
        expect(page.locator("html")).to_have_attribute("lang", "ru")
        expect(page.get_by_role("region", name="Карта").get_by_role("img")).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("article").nth(6)).to_be_in_viewport(ratio=0.99)


def test_the_51st_page_says_why_it_is_empty(table, open_page):
    with serving(table.fight.path) as address, ExitStack() as stack:
        for _ in range(50):
            stack.enter_context(Stream(address))
        expect(open_page(address).get_by_role("status")).to_contain_text("50 pages are open already")
