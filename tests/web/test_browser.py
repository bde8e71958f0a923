"""The players' page in a real browser, on loopback."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from gmconsole.web import server
from tests.support.table import Table
from tests.web.support import CHROMIUM, PHONE, TELEVISION, Stream, open_browser, serving

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="there is no chromium on the PATH")


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=20_000)
    with playwright.sync_playwright() as driver:
        yield open_browser(driver)


@pytest.fixture
def open_page(browser):
    """Opens pages, and fails the test if a script of one fails or breaks the content security policy."""
    faults, pages = [], []

    def open_page(address, viewport=PHONE, **options):
        pages.append(page := browser.new_page(viewport=viewport, **options))
        page.on("pageerror", lambda error: faults.append(error))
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


def test_a_phone_that_slept_catches_up_as_it_wakes(table, open_page):
    def set_hidden(hidden):
        page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    with serving(table.fight.path) as address, Stream(address) as awake:
        page = open_page(address)
        expect(page.locator("#turn")).to_have_text("Ana")
        set_hidden(True)
        table.do("next", "next")
        awake.until('"turn": "Luc"')
        expect(page.locator("#turn")).to_have_text("Ana")
        set_hidden(False)
        expect(page.locator("#turn")).to_have_text("Luc")


_LEAST_CONTRAST = """() => {
    const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((it) => it / 255)
        .map((it) => (it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4))
        .reduce((sum, it, place) => sum + it * [0.2126, 0.7152, 0.0722][place], 0.05);
    const ground = (node) => {
        const colour = getComputedStyle(node).backgroundColor;
        return colour === "rgba(0, 0, 0, 0)" ? ground(node.parentElement) : light(colour);
    };
    const texts = [...document.querySelectorAll("body *")].filter((it) => it.firstChild?.nodeValue?.trim());
    const ratios = texts.map((it) => light(getComputedStyle(it).color) / ground(it));
    return [Math.min(...ratios.map((it) => Math.max(it, 1 / it))), ground(document.body) > 0.5];
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_can_be_read_in_light_and_in_dark(table, open_page, scheme):
    table.do("damage Luc 20", "damage Ana 9", "effect Ana prone", "attack Orc")
    with serving(table.fight.path) as address:
        page = open_page(address, color_scheme=scheme)
        page.get_by_label("I play").select_option("Ana")
        contrast, is_light = page.evaluate(_LEAST_CONTRAST)
        assert contrast >= 4.5 and is_light == (scheme == "light")
