"""Opening a saved fight, to play it, to replay it or to rename it."""

import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gmconsole.fight import Fight
from gmconsole.i18n import Refusal
from gmconsole.storage.paths import bundled
from gmconsole.storage.saves import Damaged, Locked, ReadOnly
from gmconsole.storage.saves.fight_files import duplicate
from gmconsole.tui.view import View

if TYPE_CHECKING:
    from gmconsole.storage.saves.listing import Listed
    from gmconsole.tui.app import ConsoleApp


def fight_or_offer(path: Path) -> Fight | Callable[[], View[Any]]:
    """The fight, or a maker of the view that offers the next best thing. A sample opens as a copy."""
    try:
        if path.resolve().parent == bundled("saves").resolve():
            path = duplicate(path)
        return Fight.open(path)
    except (Damaged, Locked, ReadOnly) as refusal:
        from gmconsole.tui.screens.start.offer import Offer

        return partial(Offer, path, refusal)


def open_fight(app: "ConsoleApp", path: Path) -> None:
    """Raises `Refusal` where there is nothing to offer."""
    found = app.fight if app.fight and is_in_play(app, path) else fight_or_offer(path)
    if isinstance(found, Fight):
        app.play(found)
    else:
        app.open(found())


def open_replay(app: "ConsoleApp", path: Path, then: Callable[[], object] = lambda: None) -> None:
    from gmconsole.tui.screens.replay.screen import ReplayScreen
    from gmconsole.tui.screens.start.offer import Offer

    def come_back(_answer: object) -> None:
        if app.fight:
            app.fight.speak()
        then()

    try:
        fight = Fight.open(path, read_only=True)
    except Damaged as damage:
        app.open(Offer(path, damage))
    else:
        app.open(ReplayScreen(fight, alone=True), come_back)


def rename(app: "ConsoleApp", listed: "Listed", title: str) -> Sequence[str]:
    """Give a fight another title, as a step of its own. Gives what opening it brought to light."""
    in_play = app.fight if is_in_play(app, listed.path) else None
    with nullcontext(in_play) if in_play else Fight.open(listed.path) as fight:
        if error := fight.execute(f"title {title}").error:
            raise Refusal(error)
    if in_play:
        return ()
    with suppress(OSError):  # Renaming is not playing, so it keeps its place in the list.
        os.utime(listed.path, ns=(listed.played_ns, listed.played_ns))
    return fight.notices


def is_in_play(app: "ConsoleApp", path: Path) -> bool:
    return bool(app.fight and app.fight.path and app.fight.path.resolve() == path.resolve())
