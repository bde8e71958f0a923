"""The fights that are measured."""

from functools import cache
from random import Random

from gmconsole import Fight
from gmconsole.storage.saves.fight_files import copy_of


@cache
def long_fight(combatants, steps):
    """Two sides that trade blows for so many steps, and are too tough to fall."""
    fight, random = Fight.new("ryf", "Benchmark", seed=1), Random(1)
    tough = "max_hp=9999 attack=10 weapon=long-sword"
    assert fight.execute(f"add hero x{combatants // 2} side=party {tough}").ok
    assert fight.execute(f"add grunt x{combatants // 2} {tough}").ok
    assert fight.execute("start").ok
    while fight.state.step < steps:
        enemy = (
            f"{'g' if fight.state.queue.turn.startswith('h') else 'h'}{random.randint(1, combatants // 2)}"
        )
        commands = [f"attack {enemy}", "next"] if random.random() < 0.9 else [f"effect {enemy} prone 2"]
        for command in commands[: steps - fight.state.step]:
            outcome = fight.execute(command)
            assert outcome.ok, outcome.error
    return fight


def saved(fight, path):
    return copy_of(fight.header, fight.history.steps, path)


def skirmish(rules, each=3):
    """Two equal sides, of the game's default sheet or, where that one is unarmed, of a stock creature."""
    fight, sheet = Fight.new(rules, seed=1), {"5e": "from=guard"}.get(rules, "")
    assert fight.execute(f"add hero x{each} side=party {sheet}").ok
    assert fight.execute(f"add grunt x{each} {sheet}").ok
    return fight
