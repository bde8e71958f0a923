"""Write the frozen files of the formats that are about to be released: `python -m tests.tools.freeze`.

Run it only while those formats are unreleased. After a release they must never change, and a new format gets
new folders. The other files in `own-files-N/` are written by hand, as a GM writes them.
"""

import json
import os
import shutil
import tempfile
from random import Random

from attrs import evolve

from gmconsole import Fight
from gmconsole.storage import game_files, paths
from gmconsole.storage.importers.reading import read_pasted
from gmconsole.storage.library.library import library_file
from gmconsole.storage.library.saving import save_to_library
from gmconsole.storage.saves import FORMAT
from gmconsole.storage.saves.fight_files import copy_of
from tests.support.own_files import STORAGE_TESTS, frozen, put, put_library, put_tables
from tests.support.random_fight import TABLE_LINES, table_command
from tests.support.stat_blocks import PRINTED_2014

SAVES = STORAGE_TESTS / f"format-{FORMAT}"
OWN_FILES = STORAGE_TESTS / f"own-files-{FORMAT}"
CREATED = "2026-01-01T20:00:00+00:00"
SET_UP = (
    "title The frozen fight",
    "add Ana side=party",
    "add Пётр side=party",
    'add "Эхо [b]" hidden',
    "add grunt x2",
    "roll 2x4d6dl1",
    "roll 2d6ro<3[fire] + 3d6mi2 * 2 + 4dF",
    "roll 6d10>=8",
    "note of=Ana l'épée",
    "count Ana gold 5",
    "ability Ana Bolt damage=1d4 uses=3",
    "at +1 remind the tide turns",
)
OWN_SET_UP = {
    "5e": ("add Soot Lurker", "add goblin-warrior x2"),
    "frontier": ("add outlaw", "effect Ana pinned 3"),
    "olympia": ("at +1h remind the tide turns",),
    "ryf": ("add Змей", "add The Company", "add duellist"),
}
ENDING = ("add Late", "remove Late", "clear Ana Bolt", "clear Ana gold", "note of=Ana remove=1", "note first")


def played(rules):
    """A fight with as many kinds of step and event as will go into it. Refused commands leave nothing behind."""
    fight, random = Fight.new(rules, seed=1), Random(rules)
    for command in (*SET_UP, *OWN_SET_UP.get(rules, ()), "start", "next", "use Bolt grunt* by=Ana force"):
        fight.execute(command)
    for place, line in enumerate(TABLE_LINES):
        fight.execute(table_command(fight, line, random))
        if place % 2:
            fight.execute("next")
    for command in ENDING:
        fight.execute(command)
    for command in (f"amend {fight.state.step} roll 3d6!", "undo", "redo", "option dice=party"):
        assert fight.execute(command).ok, command
    return fight


def freeze_save(rules):
    fight, path = played(rules), SAVES / f"{rules}.toml"
    copy_of(evolve(fight.header, created=CREATED), fight.history.steps, path)
    last = fight.state.step
    states = [json.dumps(fight.snapshot(step), ensure_ascii=False) for step in (last // 2, last)]
    put(path.with_suffix(".json"), "[\n" + ",\n".join(states) + "\n]\n")


def freeze_imported_library():
    game = game_files.load("5e")
    save_to_library(game, read_pasted(PRINTED_2014, game).entries)
    shutil.copy(library_file("5e"), OWN_FILES / "library-5e.toml")


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["GMCONSOLE_HOME"] = home
        put(paths.games_folder() / "frontier.toml", frozen("frontier", FORMAT))
        put_library(frozen("library", FORMAT))
        put_tables(frozen("tables", FORMAT))
        freeze_imported_library()
        shutil.rmtree(SAVES, ignore_errors=True)
        for rules in game_files.game_ids():
            freeze_save(rules)
    print(SAVES)


if __name__ == "__main__":
    main()
