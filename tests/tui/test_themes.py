from itertools import product
from pathlib import Path

import pytest
from rich.color import Color, ColorSystem

from gmconsole import Refusal
from gmconsole.tui.colour_depth import in_256_colours
from gmconsole.tui.theme_files import GROUNDS, INKS, built_in, load_theme, theme_files
from tests.support.screen import on_screen
from tests.support.table import Table

FROZEN = Path(__file__).with_name("theme-format-1.toml")


def luminance(colour):
    """As WCAG 2 defines it."""
    shares = [int(colour[place : place + 2], 16) / 255 for place in (1, 3, 5)]
    red, green, blue = (it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.fixture
def own(home):
    (home / "themes").mkdir(parents=True)
    return home / "themes" / "mine.toml"


def as_a_terminal_with_256_shows(colours):
    shown = (Color.parse(it).downgrade(ColorSystem.EIGHT_BIT) for it in in_256_colours(colours).values())
    return dict(zip(in_256_colours(colours), (it.get_truecolor().hex for it in shown), strict=True))


@pytest.mark.parametrize("depth", [dict, as_a_terminal_with_256_shows])
@pytest.mark.parametrize("name", ["dark", "light", "high-contrast", "dim"])
def test_all_text_has_a_contrast_of_4_5_to_1(name, depth):
    colours = depth(load_theme(name))
    assert colours["selection"] != colours["background"]
    for ink, ground in product(INKS, GROUNDS):
        darker, lighter = sorted(luminance(colours[it]) for it in (ink, ground))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, f"{ink} on {ground}"


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_an_own_theme_takes_the_rest_from_its_base(own, encoding, newline):
    own.write_text(FROZEN.read_text(encoding="utf-8"), encoding=encoding, newline=newline)
    assert "mine" in theme_files()
    assert load_theme("mine") == {**built_in("light"), "accent": "#005F73"}


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ('[colours]\ntext = "#ffffff"\naccent = "blurple"', "line 3.*six hex digits"),
        ('[colours]\nacent = "#ffffff"', "line 2.*“accent”"),
        ("format = 2\n[colours]", "line 1.*newer"),
        ("\nbase = 3\n[colours]", "line 2"),
        ("[colours]\ntext = #ffffff", "line 2"),
        ("", r"needs a \[colours\] table"),
    ],
)
def test_a_broken_theme_is_named_with_its_line(own, text, saying):
    own.write_text(text, encoding="utf-8")
    with pytest.raises(Refusal, match=f"mine.toml, .*{saying}"):
        load_theme("mine")


async def test_the_console_starts_without_a_broken_theme(own, home):
    own.write_text('[colours]\naccent = "blurple"', encoding="utf-8")
    (home / "settings.toml").write_text('theme = "mine"', encoding="utf-8")
    async with on_screen(Table("ryf").fight, (200, 30)) as gm:
        assert "mine.toml, line 2" in gm.text
        assert gm.app.theme == "dark"


async def test_theme_and_ascii_mode_are_switched_in_the_palette_and_remembered():
    table = Table("pyramid", "add Ana", "start", "damage Ana 3")
    async with on_screen(table.fight) as gm:
        await gm.press("ctrl+p", *"light", "enter", "ctrl+p", *"ascii", "enter")
        assert gm.text.isascii()
    async with on_screen(table.fight) as gm:
        assert "@ o o" in " ".join(gm.text.split())
        assert next(iter(gm.strips[1])).style.bgcolor.name == built_in("light")["background"]


async def test_no_color_leaves_no_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with on_screen(Table("ryf", "add Ana", "start").fight) as gm:
        styles = [segment.style for strip in gm.strips for segment in strip if segment.style]
        assert all(it.is_default for style in styles for it in (style.color, style.bgcolor) if it)
        assert any(style.reverse for style in styles)
