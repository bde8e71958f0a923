"""The commands that open a screen. Textual is loaded only once one of them runs."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gmconsole.cli.options import FIGHT, GAME, SAVE
from gmconsole.cli.output import warn
from gmconsole.i18n import N_, Refusal, _

if TYPE_CHECKING:
    from textual.screen import Screen

    from gmconsole.fight import Fight

_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000
"""At Python's default, the garbage collector runs several times for each key."""
_SECONDS_BETWEEN_THREAD_SWITCHES = 0.0002
"""At Python's default, a key waits 5 ms for a busy worker thread, many times over."""
_FRAMES_A_SECOND = "240"
"""Textual reads it on import. At its default of 60, a key that changes the layout waits for two frames."""


def start_screen() -> None:
    with _starting():
        _need_terminal()
        from gmconsole.tui.screens.start.screen import StartScreen
    _run(StartScreen)


@click.command("new", help=N_("Begin a fight, and open the console on it."))
@click.argument("rules", type=GAME)
@click.argument("title", nargs=-1, metavar="[TITLE]")
@click.option(
    "--save", type=SAVE, metavar="FILE", help=N_("Save it in this new file, not among your fights.")
)
def new_command(rules: str, title: tuple[str, ...], save: Path | None) -> None:
    with _starting():
        from gmconsole.fight import Fight
        from gmconsole.storage import game_files
        from gmconsole.storage.saves.fight_files import new_save_path
        from gmconsole.storage.settings import load_settings

        game, name = game_files.load(rules), " ".join(title)
        _need_terminal()
        fight = Fight.new(game.id, name, path=save or new_save_path(name, game.id))
        # The options of the rules keep their defaults here, but whose dice are rolled is the table's habit.
        settings = load_settings()
        if (dice := settings.options.get(game.id, {}).get("dice", settings.dice)) != settings.dice:
            fight.execute(f"option dice={dice}")
    _run(fight)


@click.command("open", help=N_("Resume a saved fight or a campaign in the console."))
@click.argument("file", type=FIGHT)
def open_command(file: Path) -> None:
    with _starting():
        _need_terminal(file)
        from gmconsole.tui.screens.opening import fight_or_screen

        first = fight_or_screen(file)
    _run(first)


@click.command("replay", help=N_("Go through a saved fight step by step, without changing it."))
@click.argument("file", type=FIGHT)
def replay_command(file: Path) -> None:
    with _starting():
        _need_terminal(file)
        from gmconsole.fight import Fight
        from gmconsole.storage.saves import Damaged
        from gmconsole.tui.screens.opening import CannotPlay
        from gmconsole.tui.screens.replay.screen import ReplayScreen

        first: Callable[[], Screen[Any]]
        try:
            first = partial(ReplayScreen, Fight.open(file, read_only=True), alone=True)
        except Damaged as damage:
            first = partial(CannotPlay, file, damage)
    _run(first)


@click.command(
    "watch", help=N_("Show the players their view of a fight, live. Without FILE it follows the console.")
)
@click.argument("file", type=FIGHT, required=False)
def watch_command(file: Path | None) -> None:
    with _starting():
        from gmconsole.web.feed import FightFeed

        feed = FightFeed.following(file)
        _need_terminal()
        from gmconsole.tui.screens.watch.screen import WatchScreen
    _run(partial(WatchScreen, feed))


def _need_terminal(file: Path | None = None) -> None:
    """Refuse to start without a terminal. If the file is at fault too, that is the more useful thing to hear."""
    if (
        all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
        and os.environ.get("TERM") != "dumb"
    ):
        return
    if file:
        from gmconsole.storage.saves import read_save

        read_save(file)
    raise Refusal(_("The screen needs a terminal: open one, or use “gmconsole run” and “gmconsole show”."))


@contextmanager
def _starting() -> Iterator[None]:
    """Wrap whatever imports Textual or loads a fight. That lives to the end, so no garbage is collected in it."""
    os.environ.setdefault("TEXTUAL_FPS", _FRAMES_A_SECOND)
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()


def _run(first: "Fight | Callable[[], Screen[Any]]") -> None:
    with _starting():
        from gmconsole.tui.app import ConsoleApp

        app = ConsoleApp(first)
    if sys.__stderr__ and not sys.__stderr__.isatty():
        # Textual paints on standard error, which `2>log` has taken away from the terminal.
        sys.__stderr__ = sys.__stdout__  # type: ignore[misc]
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(_SECONDS_BETWEEN_THREAD_SWITCHES)
    app.run()
    if isinstance(app.crash, Refusal):
        raise app.crash
    if app.crash:
        from gmconsole.tui.crash import report_crash

        for line in report_crash(app.crash, app.fight.path if app.fight else None):
            warn(line)
        sys.exit(1)
