"""Rebuild each sample fight in `saves/` from its script, whose name is the id of its game.

python -m tests.tools.samples          saves/ID.gm -> saves/ID.toml, for every script
python -m tests.tools.samples ID …     for those games only
"""

import os
import sys
import tempfile
from pathlib import Path

from attrs import evolve

from gmconsole import Fight
from gmconsole.cli.script import commands_in
from gmconsole.storage.saves.fight_files import copy_of

ROOT = Path(__file__).parents[2]
SAVES = ROOT / "saves"
CREATED = "2026-01-01T20:00:00+00:00"


def scripts():
    return sorted(SAVES.glob("*.gm"))


def play(script):
    fight = Fight.new(script.stem, seed=1)
    with script.open("rb") as file:
        for number, command in commands_in(file):
            outcome = fight.execute(command)
            assert outcome.ok, f"{script.name}, line {number}: {command}: {outcome.error}"
    return fight


def write(fight, path):
    path.unlink(missing_ok=True)
    return copy_of(evolve(fight.header, created=CREATED), fight.history.steps, path)


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["GMCONSOLE_HOME"] = home  # Nobody's library or house tables may get into a sample.
        for script in scripts():
            if script.stem in sys.argv or len(sys.argv) == 1:
                print(write(play(script), script.with_suffix(".toml")).relative_to(ROOT))


if __name__ == "__main__":
    main()
