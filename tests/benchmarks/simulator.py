"""The simulator, beside the dice library d20."""

from unittest.mock import patch

import d20

from gmconsole.analysis.simulation import simulate
from gmconsole.engine.scene import Scene
from gmconsole.rules.registry import game_ids
from tests.benchmarks.fights import skirmish
from tests.benchmarks.row import Row
from tests.benchmarks.saves import in_turn, peak_megabytes

RUNS = 20
ROLLS = 2_000


def player(rules, runs, cores=1):
    fight = skirmish(rules)
    return lambda: simulate(fight.game, fight.state, runs, seed=1, cores=cores)


def roll_many():
    for _roll in range(ROLLS):
        d20.roll("2d6+3")


def attacks(folder):
    for rules in game_ids():
        play = player(rules, RUNS)
        with patch.object(Scene, "struck", autospec=True, side_effect=Scene.struck) as struck:
            play()
        ours, theirs = in_turn(play, roll_many, times=9)
        each = 1e6 * ours / struck.call_count, 1e6 * theirs / ROLLS
        yield Row(
            f'a simulated attack in `{rules}`, turns and all, against `d20.roll("2d6+3")`', *each, "µs", 10
        )


def scaling(folder):
    runs = 1_000
    two, one = in_turn(player("ryf", runs, cores=2), player("ryf", runs), times=3)
    yield Row("simulation on two cores, against one", runs / two, runs / one, "runs/s", 1.7, at_least=True)
    many, few = (1024 * peak_megabytes(player("pyramid", runs)) for runs in (2_000, 200))
    yield Row("its peak memory at 2,000 runs, against 200", many, few, "kB", 1.5)
