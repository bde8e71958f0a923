import re
from pathlib import Path

from gmconsole.storage.importers.roster import read_roster
from gmconsole.storage.settings import load_settings
from tests.support.own_files import put, put_library, put_settings, put_tables
from tests.support.table import Table

PAGE = Path(__file__).parents[2] / "docs" / "content.md"


def test_the_files_shown_in_the_manual_work(tmp_path):
    library, roster, tables, settings = re.findall(
        r"```(?:toml|csv)\n(.*?)```", PAGE.read_text("utf-8"), re.S
    )
    put_library(library)
    put_tables(tables)
    put_settings(settings)
    table = Table("ryf", "add The Company", "add cave troll", "add duellist")
    assert [*table.fight.notices, *table.fight.entry_source.problems, *load_settings().problems] == []
    assert (table["Ana"]["agility"], table["cave troll"]["hp"], table["duellist"]["hp"]) == (5, 60, 22)
    read = read_roster(put(tmp_path / "roster.csv", roster), table.fight.game)
    assert (read.notices, read.stats[0]["weapon"]) == ((), ["long-sword", "dagger"])
