"""Take the manual's pictures from the running console.

python -m tests.tools.pictures
"""

import asyncio
import os
import tempfile
from pathlib import Path

from gmconsole import Fight
from gmconsole.storage.paths import bundled
from gmconsole.storage.saves.fight_files import duplicate, new_save_path
from tests.support.screen import on_screen
from tests.tools import page_picture
from tests.tools.camera import save_picture

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
DRAGON = """
add Brienne side=party hp=68 ac=19 str=18 con=16 dex=12
add Idris side=party hp=46 ac=15 dex=18 con=14
add Maeve side=party hp=52 ac=18 wis=18 con=14
add Tobin side=party hp=38 ac=13 int=18 dex=14
add Vesh from=young-green-dragon
add kobold x12 mob
at 3 add ogre
start Idris==21 Vesh==17 Brienne==14 kobold==12 Maeve==9 Tobin==6
damage k1-k4 8 piercing
next
attack Brienne
next
damage Vesh 24 slashing
next
attack party by=k5-k10
next
effect Brienne prone
next
effect Tobin invisible
next
damage Vesh 19 piercing
next
"""


def sample(name):
    return lambda: Fight.open(duplicate(bundled("saves") / f"{name}.toml"))


def dragon(*more):
    fight = Fight.new("5e", "The green lair", seed=3, path=new_save_path("lair", "5e"))
    for line in (*DRAGON.strip().splitlines(), *more):
        outcome = fight.execute(line)
        assert outcome.ok, f"{line}: {outcome.error}"
    return fight


# The picture's name, the fight, the size of the window, and the keys.
PICTURES = (
    ("console", sample("pyramid"), (120, 36), "as\nnap"),
    ("fifth", lambda: dragon("attack Brienne hit=7,16"), (120, 36), "at"),
    ("dice", lambda: dragon("option dice=party"), (100, 28), "xpo\n\n15\n4\n18"),
    ("odds", dragon, (100, 28), "oi\n"),
    ("map", sample("olympia"), (100, 28), "m"),
    ("replay", sample("ryf"), (110, 32), "pbbb"),
)


async def take_all():
    for name, fight, size, keys in PICTURES:
        async with on_screen(fight(), size) as gm:
            await gm.type(keys)
            await gm.work_done()
            save_picture(gm.strips, FOLDER / f"{name}.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GMCONSOLE_HOME"] = home
        asyncio.run(take_all())
        page_picture.take()
