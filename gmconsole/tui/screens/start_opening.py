"""Opening a saved fight, and what is offered when it cannot be played as it is."""

import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gmconsole.fight import Fight
from gmconsole.storage.fights import copy_of, duplicate
from gmconsole.storage.listing import Listed, note_played
from gmconsole.storage.paths import bundled
from gmconsole.storage.save import Damaged, Locked, ReadOnly
from gmconsole.tui.dialog import Dialog
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.rows import Row, paragraph
from gmconsole.tui.view import View
from gmconsole.words import Refusal, _, ngettext

if TYPE_CHECKING:
    from gmconsole.tui.app import ConsoleApp

_WIDTH = 66


def fight_or_offer(path: Path) -> Fight | Callable[[], View[Any]]:
    """The fight, or a maker of the view that offers the next best thing. A sample opens as a copy."""
    try:
        if path.resolve().parent == bundled("saves").resolve():
            path = duplicate(path)
        fight = Fight.open(path)
    except (Damaged, Locked, ReadOnly) as refusal:
        return partial(Offer, path, refusal)
    note_played(path)
    return fight


def open_fight(app: "ConsoleApp", path: Path) -> None:
    """Raises `Refusal` where there is nothing to offer."""
    found = app.fight if app.fight and is_in_play(app, path) else fight_or_offer(path)
    if isinstance(found, Fight):
        app.play(found)
    else:
        app.open(found())


def open_replay(app: "ConsoleApp", path: Path, then: Callable[[], object] = lambda: None) -> None:
    from gmconsole.tui.screens.replay import ReplayScreen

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


def rename(app: "ConsoleApp", listed: Listed, title: str) -> Sequence[str]:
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


class Offer(Dialog[None]):
    def __init__(self, path: Path, refusal: Damaged | Locked | ReadOnly) -> None:
        super().__init__()
        self._path = path
        self._refusal = refusal

    def heading(self) -> str:
        if isinstance(self._refusal, Damaged):
            return _("This save is damaged")
        return (
            _("Open in another window") if isinstance(self._refusal, Locked) else _("This save is read-only")
        )

    def wanted(self, width: int, height: int) -> tuple[int, int]:
        width = min(width, _WIDTH)
        return width, len(self.draw(width, height))

    def draw(self, width: int, height: int) -> Sequence[Row]:
        refusal = self._refusal
        if isinstance(refusal, Damaged):
            trouble = refusal.diagnosis
            offer = ngettext(
                "Enter opens the {n} step before the damage, as a copy. The file stays as it is.",
                "Enter opens the {n} steps before the damage, as a copy. The file stays as it is.",
                refusal.step - 1,
            )
        elif isinstance(refusal, Locked):
            trouble, offer = str(refusal), _("Enter opens the replay, which changes nothing.")
        else:
            trouble, offer = str(refusal), _("Enter opens a copy among your saved fights.")
        return [[], *paragraph(trouble, width, "warning"), [], *paragraph(offer, width), []]

    def hints(self) -> Sequence[Hint]:
        accept = _("replay") if isinstance(self._refusal, Locked) else _("open a copy")
        return [("enter", accept), ("escape", _("back"))]

    def press(self, key: Key) -> None:
        if key.name != "enter":
            super().press(key)
            return
        try:
            self._accept()
        except Refusal as refusal:
            self.say(str(refusal), "error")

    def _accept(self) -> None:
        refusal = self._refusal
        if isinstance(refusal, Damaged):
            open_fight(self.app, copy_of(refusal.saved.header, refusal.saved.history.steps))
        elif isinstance(refusal, ReadOnly):
            open_fight(self.app, duplicate(self._path))
        else:
            open_replay(self.app, self._path, then=lambda: self.answer(None))
