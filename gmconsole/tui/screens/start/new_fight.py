"""The dialogs that begin a fight or a campaign: its title, its game, and the game's options."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar, TypeVar

from attrs import evolve as replace
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList

from gmconsole.commands.game import Game
from gmconsole.fight import Fight
from gmconsole.i18n import N_, _, translate
from gmconsole.rules import registry
from gmconsole.storage import game_files
from gmconsole.storage.saves.fight_files import new_save_path
from gmconsole.storage.settings import load_settings, remember_game
from gmconsole.tui.rows import Row, cells, clip, pad
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.screens.start.fight_lists import LONGEST_TITLE, title_of
from gmconsole.tui.screens.start.game_options import GameOptions, set_options
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.item_list import ItemList
from gmconsole.tui.widgets.stock import Text, TextField

Result = TypeVar("Result")


class GameDialog(Dialog[Result]):
    """A dialog for a title and a game. Letters go to the title and arrows to the games, with no change of focus."""

    CSS_PATH = "new_fight.tcss"
    HEADING: ClassVar[str]
    NO_TITLE: ClassVar[str]
    HELP = N_("The options that you choose are remembered for the next fight of that game.")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "begin", N_("begin"), id="new_fight.begin", priority=True),
        Binding("up", "move(-1)", N_("game"), id="new_fight.previous_game"),
        Binding("down", "move(1)", N_("game"), id="new_fight.next_game"),
        Binding("tab,shift+tab", "to_options", N_("options"), id="new_fight.options"),
        Binding("tab,shift+tab", "to_games", N_("game"), id="new_fight.games"),
    ]

    def __init__(self, played: Sequence[str] = ()) -> None:
        """`played` are the games of the saved fights, the latest first."""
        super().__init__(classes="game-dialog")
        self._played = played
        self._title = TextField(placeholder=_(self.NO_TITLE), max_length=LONGEST_TITLE)
        self._games = ItemList(self._game_rows, focusable=False, id="games")
        """None stands for the offer to write a new game."""
        self._summary = Text(id="summary")
        self._options = GameOptions()
        self._problems = Text(id="problems")

    def create(self, game: Game, title: str, options: Mapping[str, str]) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with DialogBox(title=_(self.HEADING)):
            yield Horizontal(Text(_("Title"), classes="heading"), self._title, id="title")
            yield Horizontal(self._games, Vertical(self._summary, self._options), id="choice")
            yield self._problems
        yield KeyFooter()

    def on_mount(self) -> None:
        self._list_games()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_in_options = self.focused is self._options
        if action == "to_options":
            return bool(self._options.items) and not is_in_options
        return is_in_options if action == "to_games" else True

    def action_move(self, by: int) -> None:
        (self._games.action_cursor_down if by > 0 else self._games.action_cursor_up)()

    def action_to_options(self) -> None:
        self.set_focus(self._options)

    def action_to_games(self) -> None:
        self.set_focus(self._title)

    @on(OptionList.OptionSelected, "#games")
    def action_begin(self) -> None:
        if (game := self._games.current) is None:
            from gmconsole.tui.screens.start.new_game import NewGame

            self.app.push_screen(NewGame(), self._list_games)
            return
        with self.app.saying_refusals():
            options = self._options.chosen
            self.create(game, self._title.value.strip(), options)
            if warning := remember_game(game.id, options):
                self.app.say(warning, "warning")
            stored = load_settings()
            self.app.settings = replace(self.app.settings, games=stored.games, options=stored.options)

    def _list_games(self, chosen: str | None = None) -> None:
        games, problems = game_files.load_all()
        usual = list(dict.fromkeys([*self.app.settings.games, *self._played, registry.PLAIN]))
        games.sort(key=lambda game: usual.index(game.id) if game.id in usual else len(usual))
        self._games.show(
            [*games, None], next((place for place, it in enumerate(games) if it.id == chosen), 0)
        )
        self._problems.show([[(problem, "warning")] for problem in problems])
        self._problems.display = bool(problems)

    @on(OptionList.OptionHighlighted, "#games")
    def _describe_game(self) -> None:
        if game := self._games.current:
            with game.terms():
                self._summary.update(translate(game.summary))
        else:
            self._summary.update(
                _(
                    "One short file gives any game its attacks, odds and simulator. Begin from a commented starter."
                )
            )
        self._options.show_game(game)
        self.action_to_games()
        self.refresh_bindings()

    def _game_rows(self, game: Game | None, width: int) -> list[Row]:
        if game is None:
            return [[("+ " + _("A game of your own…"), "accent")]]
        column = min(10, max(cells(other.id) for other in self._games.items if other))
        return [[(pad(clip(game.id, column), column + 1), "accent"), (title_of(game), "strong")]]


class NewFight(GameDialog[None]):
    HEADING = N_("New fight")
    NO_TITLE = N_("type one, or leave it for later")

    def create(self, game: Game, title: str, options: Mapping[str, str]) -> None:
        fight = Fight.new(game.id, title, path=new_save_path(title, game.id))
        set_options(fight, options)
        self.app.play(fight)


class NewCampaign(GameDialog[Path]):
    """The dialog that begins a campaign, and is dismissed with the path of its file."""

    HEADING = N_("New campaign")
    NO_TITLE = N_("type one, such as The North Road")

    def create(self, game: Game, title: str, options: Mapping[str, str]) -> None:
        from gmconsole.campaign import Campaign
        from gmconsole.storage.campaigns import new_campaign_path

        self.dismiss(Campaign.new(new_campaign_path(title, game.id), game.id, title).path)
