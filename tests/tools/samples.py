"""Rebuild each sample fight in `saves/` from its script.

python -m tests.tools.samples            saves/ID.gm -> saves/ID.toml
python -m tests.tools.samples --freeze   also makes the frozen save of each game that has none yet
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from attrs import evolve

from gmconsole import Fight
from gmconsole.cli.script import commands_in
from gmconsole.storage.saves import FORMAT
from gmconsole.storage.saves.fight_files import copy_of

ROOT = Path(__file__).parents[2]
SAVES = ROOT / "saves"
FROZEN = ROOT / "tests" / "storage" / f"format-{FORMAT}"
CREATED = "2026-01-01T20:00:00+00:00"


def scripts():
    return sorted(SAVES.glob("*.gm"))


def play(script):
    fight = Fight.new(script.stem, seed=1)
    with script.open("rb") as file:
        for number, command in commands_in(file):
            do(fight, command, f"{script.name}, line {number}")
    return fight


def do(fight, command, place):
    outcome = fight.execute(command)
    assert outcome.ok, f"{place}: {command}: {outcome.error}"


def write(fight, path):
    path.unlink(missing_ok=True)
    return copy_of(evolve(fight.header, created=CREATED), fight.history.steps, path)


def freeze(fight, path):
    """The sample, with the kinds of step and event that a script seldom has, and what it must show."""
    first = next(iter(fight.state.combatants))
    commands = ["note first", f"effect {first} marked 2 attack=1", f"amend {fight.state.step + 1} roll 3d6!"]
    commands += ["undo", "redo", 'add "Эхо [b]" hidden', f"note of={first} l'épée", "remove Эхо"]
    for command in [*commands, f"clear {first} marked", "option dice=party", "end"]:
        do(fight, command, path.name)
    write(fight, path)
    last = fight.state.step
    states = [json.dumps(fight.snapshot(step), ensure_ascii=False) for step in (last // 2, last - 9, last)]
    path.with_suffix(".json").write_text("[\n" + ",\n".join(states) + "\n]\n", encoding="utf-8", newline="\n")


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["GMCONSOLE_HOME"] = home  # Nobody's library or house tables may get into a sample.
        for script in scripts():
            fight = play(script)
            print(write(fight, script.with_suffix(".toml")).relative_to(ROOT))
            frozen = FROZEN / f"{script.stem}.toml"
            if "--freeze" in sys.argv and not frozen.exists():
                freeze(fight, frozen)
                print(frozen.relative_to(ROOT))


if __name__ == "__main__":
    main()
