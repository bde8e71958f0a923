"""What `x` lists beside the abilities on the sheet."""

import pytest

from gmconsole.i18n.language import set_language
from tests.support.screen import on_screen
from tests.support.table import Table


@pytest.mark.parametrize("language", ["en", "es"])
async def test_the_games_stock_powers_and_the_potions_carried_are_listed(language):
    table = Table("ryf", "add Ana side=party mind=8 power=4 init=20", "add goblin init=5", "start")
    table.do("count Ana healing-potion 1", "count Ana troll-blood 0")
    set_language(language)
    potion, bolt = {"en": ("healing potion", "fire bolt"), "es": ("poción de curación", "rayo de fuego")}[
        language
    ]
    async with on_screen(table.fight) as gm:
        await gm.type("x")
        assert f"1 {potion}" in gm.text
        assert f"2 {bolt}" in gm.text
        await gm.type("2\n")
        assert table["Ana"]["mana"] == table["Ana"]["max_mana"] - 2
        assert bolt in gm.text
        await gm.type("x1\n")
    assert table.fight.state.combatants["a"].counters[0].value == 0


async def test_a_stock_power_is_described_in_the_gms_language():
    table = Table("ryf", "add Ana side=party power=4", "count Ana troll-blood 1", "start")
    set_language("es")
    async with on_screen(table.fight) as gm:
        await gm.type("x")
        assert "regeneración (5)" in gm.text
        assert "acción=menor" in gm.text
