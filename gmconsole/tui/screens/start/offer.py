"""What is offered when a saved fight cannot be played as it is."""

from collections.abc import Sequence
from pathlib import Path

from gmconsole.i18n import Refusal, _, ngettext
from gmconsole.storage.saves import Damaged, Locked, ReadOnly
from gmconsole.storage.saves.fight_files import copy_of, duplicate
from gmconsole.tui.dialog import Dialog
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.rows import Row, paragraph
from gmconsole.tui.screens.start.opening import open_fight, open_replay

_WIDTH = 66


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
