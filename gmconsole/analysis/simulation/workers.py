"""Other processes, which play batches of runs beside this one."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, redirect_stderr
from multiprocessing import get_context, parent_process

from gmconsole.analysis.simulation.play import Player
from gmconsole.analysis.simulation.reinforcements import Reinforcements
from gmconsole.analysis.simulation.tally import Tally
from gmconsole.commands.game import Game
from gmconsole.model.state import State

_player: Player
"""In a worker, the fight that it plays."""


def worker_pool(
    size: int, recipe: Callable[[], Game], state: State, seed: int, expected: Reinforcements
) -> ProcessPoolExecutor:
    # Forking is not safe beside the screen's threads, and Windows has none.
    with _fit_to_start():
        return ProcessPoolExecutor(size, get_context("spawn"), _prepare, (recipe, state, seed, expected))


def submit(pool: ProcessPoolExecutor, runs: range) -> Future[Tally]:
    with _fit_to_start():  # The pool starts a process when it first has work for it.
        return pool.submit(_play, runs)


@contextmanager
def _fit_to_start() -> Iterator[None]:
    with ExitStack() as stack:
        # multiprocessing hands on the descriptor of sys.stderr, and a full-screen app's stand-in has none.
        stack.enter_context(redirect_stderr(sys.__stderr__))
        if sys.platform != "win32":
            # A worker inherits the mask, so that ctrl+c brings no traceback from one that is still loading.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def _prepare(recipe: Callable[[], Game], state: State, seed: int, expected: Reinforcements) -> None:
    global _player
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _player = Player(recipe(), state, seed, expected)


def _end_with_parent() -> None:
    """A pool's workers would outlive a console that is killed."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _play(runs: range) -> Tally:
    return _player.play(runs)
