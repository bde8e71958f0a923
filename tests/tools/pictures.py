"""Take the manual's pictures from the running console.

python -m tests.tools.pictures
"""

import asyncio
import os
import tempfile
from pathlib import Path

from gmconsole import Fight
from gmconsole.storage.paths import bundled
from gmconsole.storage.saves.fight_files import duplicate
from tests.support.screen import on_screen
from tests.tools.camera import save_picture

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
# The picture's name, the sample, the size of the window, and the keys.
PICTURES = (
    ("console", "pyramid", (128, 40), "ab1"),
    ("odds", "pyramid", (100, 32), "ob1\n"),
    ("map", "olympia", (100, 32), "m"),
    ("replay", "ryf", (110, 32), "pbbb"),
)


async def take_all():
    FOLDER.mkdir(exist_ok=True)
    for name, sample, size, keys in PICTURES:
        async with on_screen(Fight.open(duplicate(bundled("saves") / f"{sample}.toml")), size) as gm:
            await gm.type(keys)
            await gm.pilot.pause(2)  # The odds are counted in the background.
            save_picture(gm.strips, FOLDER / f"{name}.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GMCONSOLE_HOME"] = home
        asyncio.run(take_all())
