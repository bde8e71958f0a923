import pytest

from gmconsole.tui.screens.summary import SummaryScreen
from tests.support.screen import SIZES, on_screen
from tests.support.table import Table


@pytest.fixture
def ford(tmp_path):
    table = Table("ryf", "add Пётр side=party init=20", 'add "[b]Orc" init=5', path=tmp_path / "ford.toml")
    table.do(
        "option margin=per-ten", "count b gold 12", "start", "damage b 3", "next", "damage Пётр 4", "next"
    )
    with table.do("kill b", "end").fight:
        yield table


async def test_the_summary_exports_and_carries_the_party_on(ford, tmp_path):
    async with on_screen(lambda: SummaryScreen(ford.fight)) as gm:
        assert "Round 2: [b]Orc" in gm.text
        assert "12 gold" in gm.text
        await gm.type("xxvr")
        assert len(list(tmp_path.glob("ford*.md"))) == 3
        assert "Пётр" in (tmp_path / "ford-players-recap.txt").read_text(encoding="utf-8")
        await gm.type("c")
        (carried,) = gm.app.fight.snapshot()["combatants"]
        assert carried["stats"]["hp"] == ford["Пётр"]["hp"] < ford["Пётр"]["max_hp"]
        assert gm.app.fight.state.options == {"margin": "per-ten"}


@pytest.mark.parametrize("size", SIZES)
async def test_snapshot(ford, size):
    async with on_screen(lambda: SummaryScreen(ford.fight), size) as gm:
        gm.snapshot("summary")
