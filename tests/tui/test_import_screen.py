from gmconsole import Fight
from gmconsole.i18n.language import set_language
from gmconsole.rules import registry
from gmconsole.storage.library.library import Library
from gmconsole.tui.screens.importing import ImportScreen
from tests.support.own_files import put
from tests.support.screen import on_screen

PYRAMID = registry.load("pyramid")


async def test_a_path_completes_and_the_roster_is_seen_before_it_is_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put(tmp_path / "my games" / "отряд.csv", "Имя;Сила;Игрок\nПётр;4;Саша\n[/];3;", "cp1251")
    put(tmp_path / "my games" / "map.png", "")
    async with on_screen(lambda: ImportScreen(PYRAMID)) as gm:
        await gm.type("my\t")
        assert "отряд.csv" in gm.text
        assert "map.png" not in gm.text
        await gm.press("tab")
        assert "2 entries · read as cp1251" in gm.text
        assert "strength 4" in gm.line("Пётр")
        assert "“Игрок” is skipped" in gm.text
        assert Library(PYRAMID).names() == []
        await gm.press("enter")
        assert gm.answers == [2]
    assert Library(PYRAMID).names() == ["Пётр", "[/]"]


async def test_the_chosen_entry_is_shown_whole_in_the_gms_language(tmp_path):
    set_language("es")
    game = Fight.new("ryf").game
    heads = "Nombre;Bando;Físico;Agilidad;Percepción;Cuerpo a cuerpo;Armadura"
    path = put(tmp_path / "grupo.csv", f"{heads}\nOrco;;;;;;\nÍñigo;PJ;8;7;6;5;mail")
    async with on_screen(lambda: ImportScreen(game)) as gm:
        await gm.paste(str(path))
        assert "grupo · físico 8" in gm.line("Íñigo")
        assert "malla" not in gm.text
        await gm.press("down")
        assert "malla" in gm.text


async def test_the_encoding_is_chosen_and_a_mended_file_is_read_again(tmp_path):
    path = put(tmp_path / "a roster.csv", "name,strength\nЯ,x", "cp1251")
    async with on_screen(lambda: ImportScreen(PYRAMID), size=(160, 45)) as gm:
        await gm.paste(f"'{path}' ")
        assert "encoding is not known" in gm.text
        await gm.press("tab", "enter")
        assert "row 2, column strength" in gm.text
        put(path, "name,strength\nЯ,3", "cp1251")
        await gm.press("f5")
        assert "strength 3" in gm.line("Я")
        await gm.press("escape")
        assert gm.answers == [None]
    assert Library(PYRAMID).names() == []
