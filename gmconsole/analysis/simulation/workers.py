"""Other processes, which play batches of runs beside this one."""

import signal
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from multiprocessing import get_context
from typing import Any

from gmconsole.analysis.simulation.play import Player, Tally
from gmconsole.commands.game import Game
from gmconsole.engine.schema.tables import GameTables
from gmconsole.model.state import State

_AHEAD = 3
"""Batches in a worker's hands, so that it never waits for the next."""


class Batches:
    """The runs that nobody has taken yet."""

    def __init__(self, runs: int, size: int) -> None:
        self._left = [range(runs)]
        self._size = size

    def __bool__(self) -> bool:
        return bool(self._left)

    def take(self) -> range:
        runs = self._left.pop()
        if rest := runs[self._size :]:
            self._left.append(rest)
        return runs[: self._size]

    def put_back(self, batches: Iterable[range]) -> None:
        self._left += batches


class Worker:
    """It ends when it is stopped, or when this process does."""

    def __init__(self, game: Game, state: State, seed: int) -> None:
        # Forking is not safe beside the screen's threads, and Windows has none.
        context = get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(
            target=_work, args=(theirs, type(game), game.id, game.book, state, seed), daemon=True
        )
        self.batches: deque[range] = deque()
        """Those that it has been given and has not answered."""
        with theirs, _fit_to_start():
            self._process.start()

    def feed(self, waiting: Batches) -> None:
        while waiting and len(self.batches) < _AHEAD:
            self.batches.append(waiting.take())
            self._pipe.send(self.batches[-1])

    def collect(self, tally: Tally, wait: float) -> None:
        """Add what it has finished. Raises `EOFError` or `OSError` if the process is gone."""
        while self.batches and self._pipe.poll(wait):
            tally.add(self._pipe.recv())
            self.batches.popleft()
            wait = 0
        if not self._process.is_alive():  # On Windows the pipe outlives a worker that died while loading.
            raise EOFError

    def stop(self) -> None:
        self._process.terminate()
        self._process.join()
        self._pipe.close()


@contextmanager
def _fit_to_start() -> Iterator[None]:
    with ExitStack() as stack:
        # multiprocessing hands on the descriptor of sys.stderr, and a full-screen app's stand-in has none.
        stack.enter_context(redirect_stderr(sys.__stderr__))
        if threading.current_thread() is threading.main_thread():
            # Inherited, so that ctrl+c brings no traceback from a worker that is still loading.
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


def _work(pipe: Any, game_class: type[Game], game_id: str, book: GameTables, state: State, seed: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever goes wrong, the parent plays these batches itself, and so meets it where it can be reported.
    with suppress(Exception):
        player = Player(game_class(game_id, book), state, seed)
        while True:
            pipe.send(player.play(pipe.recv()))
