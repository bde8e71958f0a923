import openpyxl
import pytest

from gmconsole import Fight
from gmconsole.i18n.language import set_language
from gmconsole.rules import registry
from gmconsole.storage.importers.decoding import ENCODINGS
from gmconsole.storage.library.library import Library
from gmconsole.tui.screens.importing.screen import ImportScreen
from tests.support.own_files import put
from tests.support.screen import SIZES, on_screen
from tests.support.table import Table

PYRAMID = registry.load("pyramid")
HOUND = """Bog Hound
Medium beast, unaligned
Armor Class 13
Hit Points 19 (3d8 + 6)
Speed 40 ft.
STR DEX CON INT WIS CHA
14 (+2) 13 (+1) 14 (+2) 3 (-4) 12 (+1) 6 (-2)
Challenge 1/2 (100 XP)
Mud Walker. No marsh slows it down.
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 7 ft. Hit: 6 (1d8 + 2) piercing damage.
"""


async def test_a_path_completes_and_the_roster_is_seen_before_it_is_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put(tmp_path / "my games" / "отряд.csv", "Имя;Сила;Игрок\nПётр;4;Саша\n[/];3;", "cp1251")
    put(tmp_path / "my games" / "map.png", "")
    async with on_screen(lambda: ImportScreen(PYRAMID)) as gm:
        await gm.type("my\t")
        assert "отряд.csv" in gm.text
        assert "map.png" not in gm.text
        await gm.press("tab")
        assert "read as cp1251" in await gm.wait_for("2 entries")
        assert "cp1251 was assumed" in " ".join(gm.text.replace("┃", " ").split())
        assert "Пётр" in gm.line("strength 4")
        assert "“Игрок”" in gm.text
        assert Library(PYRAMID).names() == []
        await gm.press("enter")
        assert gm.answers == [("Пётр", "[/]")]
    assert Library(PYRAMID).names() == ["Пётр", "[/]"]


async def test_the_chosen_entry_is_shown_whole_in_the_gms_language(tmp_path):
    set_language("es")
    fight = Fight.new("ryf")
    fight.use_terms()
    heads = "Nombre;Bando;Físico;Agilidad;Percepción;Cuerpo a cuerpo;Armadura"
    path = put(tmp_path / "grupo.csv", f"{heads}\nOrco;;;;;;\nÍñigo;PJ;8;7;6;5;mail")
    async with on_screen(lambda: ImportScreen(fight.game)) as gm:
        await gm.paste(str(path))
        assert "grupo · físico 8" in await gm.wait_for("Íñigo")
        assert "malla" not in gm.text
        await gm.press("down")
        assert "malla" in gm.text


async def test_the_encoding_is_chosen_and_a_mended_file_is_read_again(tmp_path):
    path = put(tmp_path / "a roster.csv", "name,strength\nЯ,x", "cp1251")
    async with on_screen(lambda: ImportScreen(PYRAMID), size=(160, 45)) as gm:
        await gm.paste(f"'{path}' ")
        await gm.wait_for("row 2, column strength")
        await gm.press(*["tab"] * (ENCODINGS.index("cp1251") + 1))
        await gm.wait_for("read as cp1251")
        put(path, "name,strength\nЯ,3", "cp1251")
        await gm.press("f5")
        assert "Я  new" in await gm.wait_for("strength 3")
        await gm.press("tab")
        await gm.wait_for("ß  new")
        assert "read as cp1252" in gm.text
        await gm.press("escape")
        assert gm.answers == [None]
    assert Library(PYRAMID).names() == []


async def test_a_workbook_is_told_by_itself(tmp_path):
    book = openpyxl.Workbook()
    for row in (("name", "strength"), ("Anna", 4)):
        book.active.append(row)
    book.save(tmp_path / "party.xlsx")
    async with on_screen(lambda: ImportScreen(PYRAMID)) as gm:
        await gm.paste(str(tmp_path / "party.xlsx"))
        assert "strength 4" in await gm.wait_for("Anna")
        await gm.press("enter")
    assert Library(PYRAMID).names() == ["Anna"]


async def test_pasted_rows_update_their_namesakes():
    for strength, fate in ((3, "new"), (5, "updated")):
        async with on_screen(lambda: ImportScreen(PYRAMID)) as gm:
            await gm.paste(f"name\tstrength\nAnna\t{strength}\n")
            assert fate in await gm.wait_for("Anna")
            await gm.press("enter")
            assert gm.answers == [("Anna",)]
    assert Library(PYRAMID).names() == ["Anna"]
    assert Table("pyramid", "add Anna")["Anna"]["strength"] == 5


@pytest.mark.parametrize(("heading", "saved"), [("agility", ["Anna"]), ("player", [])])
async def test_enter_typed_ahead_imports_only_what_was_wholly_understood(
    tmp_path, monkeypatch, heading, saved
):
    monkeypatch.chdir(tmp_path)
    put(tmp_path / "a.csv", f"name,{heading}\nAnna,3")
    async with on_screen(lambda: ImportScreen(PYRAMID)) as gm:
        await gm.type("a.csv\n")
        assert Library(PYRAMID).names() == saved


async def test_a_folder_of_stat_blocks_names_what_is_skipped_and_what_is_not_applied(tmp_path):
    put(tmp_path / "notes" / "hound.txt", HOUND)
    put(
        tmp_path / "notes" / "mist.txt",
        HOUND.replace("Bog Hound", "Mist").replace("Hit Points 19 (3d8 + 6)", ""),
    )
    async with on_screen(lambda: ImportScreen(registry.load("5e"))) as gm:
        await gm.paste(str(tmp_path / "notes"))
        await gm.press("ctrl+f")
        await gm.wait_for("1 entry · 1 skipped")
        assert "hit points" in gm.line("Mist")
        await gm.press("down")
        assert "✓ Bite" in gm.text and "Mud Walker (not applied)" in gm.text
        await gm.press("enter")
        assert gm.answers == [("Bog Hound",)]
        assert gm.app.message[0].endswith("1 was skipped.")


@pytest.mark.parametrize("size", SIZES)
async def test_snapshot_of_a_stat_block(size):
    async with on_screen(lambda: ImportScreen(registry.load("5e"), pasted=HOUND), size) as gm:
        await gm.wait_for("1 entry")
        gm.snapshot("import-stat-block")


@pytest.mark.parametrize("size", SIZES)
async def test_snapshot(size, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put(tmp_path / "отряд.csv", "Имя;Сила;Игрок\nПётр;4;Саша\nМарья;3;Оля", "cp1251")
    async with on_screen(lambda: ImportScreen(PYRAMID), size) as gm:
        gm.snapshot("import-files")
        await gm.press("tab")
        await gm.wait_for("2 entries")
        gm.snapshot("import")
