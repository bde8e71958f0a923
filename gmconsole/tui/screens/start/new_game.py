"""The dialog that writes a game file of the GM's own from a starter."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from gmconsole.i18n import N_, _, translate
from gmconsole.storage.files import file_name_for
from gmconsole.storage.game_files import Starter, starters, write_starter
from gmconsole.tui.rows import Row, paragraph
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.item_list import ItemList
from gmconsole.tui.widgets.stock import Text, TextField

_LONGEST_NAME = 40


class NewGame(Dialog[str]):
    """The choice of a starter, which is dismissed with the id of the game that it wrote."""

    HELP = N_(
        "A starter is a short, commented file that can be played at once, and changed in any text editor."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "write", N_("write the file"), id="new_game.write", priority=True),
        Binding("up", "move(-1)", N_("starter"), id="new_game.previous_starter"),
        Binding("down", "move(1)", N_("starter"), id="new_game.next_starter"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._title = TextField(placeholder=_("its name, such as Sea Dogs"), max_length=_LONGEST_NAME)
        self._starters = ItemList(_starter_rows, item_height=None, focusable=False)

    def compose(self) -> ComposeResult:
        heading = Text(_("Begin from the starter that is closest to your game:"), classes="heading")
        yield DialogBox(self._title, heading, self._starters, title=_("A game of your own"))
        yield KeyFooter()

    def on_mount(self) -> None:
        self._starters.show(starters())

    def action_move(self, by: int) -> None:
        self._starters.move(by)

    @on(OptionList.OptionSelected)
    def action_write(self) -> None:
        if starter := self._starters.current:
            with self.app.saying_refusals():
                title = self._title.value.strip()
                path = write_starter(file_name_for(title, f"my-{starter.id}"), starter.id, title)
                self.dismiss(path.stem)
                self.app.say(_("Written to {file}. Play it as it is, or edit it first.", file=path), "good")


def _starter_rows(starter: Starter, width: int) -> list[Row]:
    summary = paragraph(translate(starter.summary), width - 2, "quiet")
    return [[(translate(starter.title), "strong")], *([("  ", ""), *row] for row in summary)]
