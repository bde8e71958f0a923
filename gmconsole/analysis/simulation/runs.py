"""Sharing the runs out among the cores."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import suppress

from gmconsole.analysis.simulation.play import Player
from gmconsole.analysis.simulation.reinforcements import reinforcements
from gmconsole.analysis.simulation.report import Report
from gmconsole.analysis.simulation.tally import Tally
from gmconsole.analysis.simulation.workers import submit, worker_pool
from gmconsole.commands.act import EntrySource
from gmconsole.commands.game import Game
from gmconsole.i18n import Refusal, _, translate
from gmconsole.model.state import State
from gmconsole.rules import registry

USUAL_RUNS = 2_000
MOST_RUNS = 1_000_000

_BATCH, _WORTH_A_CORE = 60, 1_000
"""In runs times combatants."""
_AHEAD = 3
"""Batches for each worker, so that it never waits for the next."""
_POLL = 0.02


def simulate(
    game: Game,
    state: State,
    runs: int,
    seed: int,
    *,
    cores: int | None = None,
    progress: Callable[[int], None] = lambda done: None,
    entry_source: EntrySource | None = None,
) -> Report:
    """Play the fight to its end `runs` times. `progress` is often told how many are done, and may raise to cancel.

    `entry_source` is where a scheduled `add` finds the library.
    """
    expected = reinforcements(game, state, entry_source)
    check(state, runs, expected.sides)
    size = max(1, _BATCH // len(state.combatants))
    batches = (range(first, min(first + size, runs)) for first in range(0, runs, size))
    cores = cores or min(_all_cores(), 1 + runs * len(state.combatants) // _WORTH_A_CORE)
    tally = Tally()
    player = Player(game, state, seed, expected, lambda: progress(tally.runs))

    def count(played: Tally) -> None:
        tally.add(played)
        progress(tally.runs)

    if workers := min(cores - 1, runs // size):
        with worker_pool(workers, registry.recipe(game), state, seed, expected) as pool:
            _share(pool, workers * _AHEAD, batches, player, count)
    for batch in batches:
        count(player.play(batch))
    return Report(state, seed, tally)


def check(state: State, runs: int, to_come: set[str] | None = None) -> None:
    """`to_come` are the sides that the schedule brings in. If they are not known, a schedule may bring any."""
    if not 1 <= runs <= MOST_RUNS:
        raise Refusal(_("Cannot play {runs} runs: ask for 1 to {most}.", runs=runs, most=MOST_RUNS))
    sides = {who.side for who in state.combatants.values() if who.up and not who.hazard}
    if not sides:
        raise Refusal(_("Nobody is up to fight: add two sides first."))
    if len(sides | (to_come or set())) == 1 and not (to_come is None and state.scheduled):
        raise Refusal(
            _(
                "Only one side, {side}, has anyone up: add someone with another side=.",
                side=translate(sides.pop()),
            )
        )


def _share(
    pool: ProcessPoolExecutor,
    ahead: int,
    batches: Iterator[range],
    player: Player,
    count: Callable[[Tally], None],
) -> None:
    """Keep the workers busy, and play here meanwhile. Whatever a worker fails at is played here too."""
    given: dict[Future[Tally], range] = {}

    def collect(timeout: float) -> None:
        for future in wait(given, timeout).done:
            batch = given.pop(future)
            count(player.play(batch) if future.exception() else future.result())

    for batch in batches:
        collect(0)
        if len(given) < ahead:
            with suppress(BrokenExecutor, OSError):
                given[submit(pool, batch)] = batch
                continue
        count(player.play(batch))
    while given:
        collect(_POLL)
        count(Tally())


def _all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
