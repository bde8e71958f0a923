"""The start screen's questions: which game and title for a new fight, and another title for an old one."""

from collections.abc import Sequence

from gmconsole.commands.game import Game
from gmconsole.fight import Fight
from gmconsole.i18n import Refusal, _, translate
from gmconsole.rules import registry
from gmconsole.storage.saves.fight_files import new_save_path
from gmconsole.tui.dialog import Dialog
from gmconsole.tui.parts.editor import LineEditor
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.lists import PickList
from gmconsole.tui.parts.rows import Row, block, cells, fit, pad, paragraph

_LONGEST_TITLE = 200
_ABOVE_THE_GAMES = 3
_SUMMARY_ROWS = 3


def title_of(game: Game) -> str:
    with registry.in_terms_of(game):
        return translate(game.title)


class NewFight(Dialog[None]):
    """Letters go to the title and arrows to the games, so there is no focus to move."""

    def __init__(self, usual_game: str = "") -> None:
        super().__init__()
        games, self._problems = registry.load_all()
        self._title = LineEditor()
        self._games = PickList(self._game_row, games)
        self._games.move(next((place for place, game in enumerate(games) if game.id == usual_game), 0))

    def heading(self) -> str:
        return _("New fight")

    def footnote(self) -> str:
        return self._games.note

    def wanted(self, width: int, height: int) -> tuple[int, int]:
        rows = _ABOVE_THE_GAMES + len(self._games.items) + 1 + _SUMMARY_ROWS + len(self._problems)
        return min(width, 70), min(height, rows)

    def draw(self, width: int, height: int) -> Sequence[Row]:
        label = _("Title") + "  "
        title = [
            (label, "heading"),
            *self._title.row(width - cells(label), _("type one, or leave it for later")),
        ]
        problems: list[Row] = [fit([(problem, "warning")], width) for problem in self._problems]
        room = max(1, height - _ABOVE_THE_GAMES - 1 - _SUMMARY_ROWS - len(problems))
        summary = block(paragraph(self._summary(), width, "quiet"), width, _SUMMARY_ROWS)
        return [title, [], [(_("Game"), "heading")], *self._games.rows(width, room), [], *summary, *problems]

    def hints(self) -> Sequence[Hint]:
        return [("enter", _("begin")), ("down up", _("game")), ("escape", _("back"))]

    def press(self, key: Key) -> None:
        if key.name == "enter":
            self._begin()
        elif key.name == "tab":
            self._games.index = (self._games.index + 1) % max(1, len(self._games.items))
        elif not (self._title.press(key) or self._games.press(key)):
            super().press(key)

    def click_inside(self, x: int, y: int) -> None:
        before = self._games.index
        if self._games.click(y - _ABOVE_THE_GAMES) and self._games.index == before:
            self._begin()

    def _game_row(self, game: Game, width: int) -> Row:
        column = max(cells(other.id) for other in self._games.items) + 2
        return [(pad(game.id, column), "accent"), (title_of(game), "strong")]

    def _summary(self) -> str:
        if (game := self._games.current) is None:
            return _("No game is installed: install gmconsole again.")
        with registry.in_terms_of(game):
            return translate(game.summary)

    def _begin(self) -> None:
        if game := self._games.current:
            title = self._title.text.strip()[:_LONGEST_TITLE]
            try:
                self.app.play(Fight.new(game.id, title, path=new_save_path(title, game.id)))
            except Refusal as refusal:
                self.say(str(refusal), "error")


class Rename(Dialog[str]):
    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = LineEditor(title)

    def heading(self) -> str:
        return _("Rename the fight")

    def wanted(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 60), 3

    def draw(self, width: int, height: int) -> Sequence[Row]:
        return [[], self._title.row(width, _("its new title"))]

    def hints(self) -> Sequence[Hint]:
        return [("enter", _("rename")), ("ctrl+u", _("clear")), ("escape", _("back"))]

    def press(self, key: Key) -> None:
        if key.name == "enter":
            self.answer(self._title.text.strip()[:_LONGEST_TITLE] or None)
        elif not self._title.press(key):
            super().press(key)
