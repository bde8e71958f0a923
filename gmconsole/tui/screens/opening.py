"""Opening a saved fight or a campaign, and the offer that is made when a fight cannot be played as it is."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from gmconsole.fight import Fight
from gmconsole.i18n import N_, _, ngettext
from gmconsole.storage.campaigns import is_campaign
from gmconsole.storage.paths import bundled
from gmconsole.storage.saves import Damaged, Locked, ReadOnly
from gmconsole.storage.saves.fight_files import copy_of, duplicate
from gmconsole.tui.base_app import BaseApp
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.theme import content
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.stock import Text


def fight_or_screen(path: Path) -> Fight | Callable[[], Screen[Any]]:
    """The fight, or else a function that makes the screen to show instead, such as the campaign's."""
    if is_campaign(path):
        from gmconsole.tui.screens.campaign.screen import CampaignScreen

        return partial(CampaignScreen, path)
    return fight_or_offer(path)


def fight_or_offer(path: Path) -> Fight | Callable[[], Screen[Any]]:
    """The fight, or else a function that makes the dialog to show instead. A sample opens as a copy."""
    try:
        if path.resolve().parent == bundled("saves").resolve():
            path = duplicate(path)
        return Fight.open(path)
    except (Damaged, Locked, ReadOnly) as refusal:
        return partial(CannotPlay, path, refusal)


def open_fight(app: BaseApp, path: Path) -> None:
    """Put the console on a save, or offer what can be done with it. Raises `Refusal` if nothing can."""
    found = app.fight if app.fight and is_in_play(app, path) else fight_or_offer(path)
    if isinstance(found, Fight):
        app.play(found)
    else:
        app.push_screen(found())


def open_replay(app: BaseApp, path: Path, then: Callable[[], object] = lambda: None) -> None:
    from gmconsole.tui.screens.replay.screen import ReplayScreen

    def come_back(_result: object) -> None:
        if app.fight:
            app.fight.use_terms()
        then()

    try:
        fight = Fight.open(path, read_only=True)
    except Damaged as damage:
        app.push_screen(CannotPlay(path, damage))
    else:
        app.push_screen(ReplayScreen(fight, alone=True), come_back)


def is_in_play(app: BaseApp, path: Path) -> bool:
    return bool(app.fight and app.fight.path and app.fight.path.resolve() == path.resolve())


class CannotPlay(Dialog[None]):
    """The dialog that offers a copy of a damaged or read-only save, and the replay of one that is open elsewhere."""

    DEFAULT_CSS = """
    CannotPlay DialogBox {
        width: 70;
    }
    CannotPlay Text {
        margin: 1 0;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "accept", N_("open"), id="offer.accept")]

    def __init__(self, path: Path, refusal: Damaged | Locked | ReadOnly) -> None:
        super().__init__()
        self._path = path
        self._refusal = refusal

    def compose(self) -> ComposeResult:
        refusal, trouble = self._refusal, str(self._refusal)
        if isinstance(refusal, Damaged):
            title, trouble = _("This save is damaged"), refusal.diagnosis
            offer = ngettext(
                "Enter opens the {n} step before the damage, as a copy. The file stays as it is.",
                "Enter opens the {n} steps before the damage, as a copy. The file stays as it is.",
                refusal.step - 1,
            )
        elif isinstance(refusal, Locked):
            title, offer = _("Open in another window"), _("Enter opens the replay, which changes nothing.")
        else:
            title, offer = _("This save is read-only"), _("Enter opens a copy among your saved fights.")
        yield DialogBox(Text(content([(trouble, "warning")])), Text(offer), title=title)
        yield KeyFooter()

    def action_accept(self) -> None:
        refusal = self._refusal
        with self.app.saying_refusals():
            if isinstance(refusal, Damaged):
                open_fight(self.app, copy_of(refusal.saved.header, refusal.saved.history.steps))
            elif isinstance(refusal, ReadOnly):
                open_fight(self.app, duplicate(self._path))
            else:
                open_replay(self.app, self._path, then=self.action_back)
