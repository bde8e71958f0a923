"""Sharing the runs out among the cores."""

import os
from collections.abc import Callable
from contextlib import ExitStack, suppress

from gmconsole.analysis.simulation.play import Player, Tally
from gmconsole.analysis.simulation.report import Report
from gmconsole.analysis.simulation.workers import Batches, Worker
from gmconsole.commands.game import Game
from gmconsole.i18n import Refusal, _
from gmconsole.model.state import State

USUAL_RUNS = 2_000
MOST_RUNS = 1_000_000

_BATCH, _WORTH_A_CORE = 60, 1_000
"""In runs times combatants."""


def simulate(
    game: Game,
    state: State,
    runs: int,
    seed: int,
    *,
    cores: int | None = None,
    progress: Callable[[int], None] = lambda done: None,
) -> Report:
    """Play the fight to its end `runs` times. `progress` is often told how many are done, and may raise to cancel."""
    check(state, runs)
    size = max(1, _BATCH // len(state.combatants))
    waiting = Batches(runs, size)
    cores = cores or min(_all_cores(), 1 + runs * len(state.combatants) // _WORTH_A_CORE)
    tally = Tally()
    player = Player(game, state, seed, lambda: progress(tally.runs))
    with ExitStack() as stack:
        crew = []
        # Where no more processes can be had, those that there are do the work.
        with suppress(OSError):
            for _core in range(1, min(cores, 1 + runs // size)):
                crew.append(Worker(game, state, seed))
                stack.callback(crew[-1].stop)
        while tally.runs < runs:
            crew = [worker for worker in crew if _keep_busy(worker, waiting, tally)]
            if waiting:
                tally.add(player.play(waiting.take()))
            progress(tally.runs)
    return Report(state, seed, tally)


def check(state: State, runs: int) -> None:
    if not 1 <= runs <= MOST_RUNS:
        raise Refusal(_("Cannot play {runs} runs: ask for 1 to {most}.", runs=runs, most=MOST_RUNS))
    sides = {who.side for who in state.combatants.values() if who.up}
    if not sides:
        raise Refusal(_("Nobody is up to fight: add two sides first."))
    if len(sides) == 1:
        raise Refusal(
            _("Only one side, {side}, has anyone up: add someone with another side=.", side=sides.pop())
        )


def _keep_busy(worker: Worker, waiting: Batches, tally: Tally) -> bool:
    """False if the worker is gone. Its batches are then waiting again."""
    try:
        worker.collect(tally, wait=0 if waiting else 0.02)
        worker.feed(waiting)
    except (EOFError, OSError):
        waiting.put_back(worker.batches)
        return False
    return True


def _all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
