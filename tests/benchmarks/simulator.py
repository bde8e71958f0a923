"""The simulator, beside the dice library d20."""

from contextlib import suppress
from unittest.mock import patch

import d20

from gmconsole import Refusal
from gmconsole.analysis.simulation import simulate
from gmconsole.engine.scene import Scene
from gmconsole.rules.registry import game_ids, starter_ids
from gmconsole.storage.game_files import write_starter
from tests.benchmarks.fights import skirmish
from tests.benchmarks.row import Row
from tests.benchmarks.saves import in_turn, peak_megabytes

RUNS = 20
ROLLS = 2_000


def player(rules, runs, cores=1, each=3):
    fight = skirmish(rules, each)
    return lambda: simulate(fight.game, fight.state, runs, seed=1, cores=cores)


def roll_many():
    for _roll in range(ROLLS):
        d20.roll("2d6+3")


def blows_in(play):
    with patch.object(Scene, "struck", autospec=True, side_effect=Scene.struck) as struck:
        play()
    return struck.call_count


def games():
    """The bundled games, and each starter as a GM's own file."""
    for starter in starter_ids():
        with suppress(Refusal):  # An earlier part has written it.
            write_starter(f"my-{starter}", starter)
    return [*game_ids(), *(f"my-{starter}" for starter in starter_ids())]


def attacks(folder):
    for rules in games():
        play = player(rules, RUNS)
        blows = blows_in(play)
        ours, theirs = in_turn(play, roll_many, times=7)
        what = f'a simulated attack in `{rules}`, against `d20.roll("2d6+3")`'
        yield Row(what, 1e6 * ours / blows, 1e6 * theirs / ROLLS, "µs", 10)


def crowds(folder):
    for rules in game_ids():
        plays = player(rules, 1, each=100), player(rules, 10, each=10)
        each = (
            1e6 * time / blows_in(play) for time, play in zip(in_turn(*plays, times=3), plays, strict=True)
        )
        yield Row(f"a simulated attack in `{rules}` at 100 a side, against 10", *each, "µs", 2)


def scaling(folder):
    runs = 1_000
    two, one = in_turn(player("ryf", runs, cores=2), player("ryf", runs), times=3)
    yield Row("simulation on two cores, against one", runs / two, runs / one, "runs/s", 1.7, at_least=True)
    many, few = (1024 * peak_megabytes(player("pyramid", runs)) for runs in (2_000, 200))
    yield Row("its peak memory at 2,000 runs, against 200", many, few, "kB", 1.5)
