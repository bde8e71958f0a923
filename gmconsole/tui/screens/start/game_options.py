"""The options of a game, as the GM chooses them for a new fight."""

from collections.abc import Mapping
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from gmconsole.commands.game import Game
from gmconsole.engine.ruleset import DICE_OPTION
from gmconsole.engine.schema.fields import Option
from gmconsole.fight import Fight
from gmconsole.i18n import N_, _, translate
from gmconsole.storage.settings import Settings
from gmconsole.tui.base_app import BaseApp
from gmconsole.tui.rows import Row, capital, paragraph, wrap
from gmconsole.tui.screens.command_words import as_label
from gmconsole.tui.widgets.item_list import ItemList


class GameOptions(ItemList[Option]):
    """The list of options, each with its choices and what the chosen one does."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "change(-1)", N_("change"), id="options.previous_choice"),
        Binding("right,space", "change(1)", N_("change"), id="options.next_choice"),
    ]

    app: BaseApp

    def __init__(self) -> None:
        super().__init__(self._option_rows, item_height=None)
        self._game: Game | None = None
        self._by_game: dict[str, dict[str, str]] = {}

    @property
    def chosen(self) -> dict[str, str]:
        return self._by_game[self._game.id] if self._game else {}

    def show_game(self, game: Game | None) -> None:
        self._game = game
        if game:
            self._by_game.setdefault(game.id, usual_options(game, self.app.settings))
        self.show(sorted(game.all_options, key=lambda it: not it.suggested) if game else ())

    def action_change(self, by: int) -> None:
        if option := self.current:
            place = option.choices.index(self.chosen[option.key]) + by
            self.chosen[option.key] = option.choices[place % len(option.choices)]
            self.redraw()

    @on(OptionList.OptionSelected)
    def _change_on_click(self) -> None:
        self.action_change(1)

    def _option_rows(self, option: Option, width: int) -> list[Row]:
        if self._game is None:
            return []
        now = self.chosen[option.key]
        with self._game.terms():
            row = [(capital(as_label(option.key)), "strong")]
            for choice in option.choices:
                mark, style = ("●", "accent strong") if choice == now else ("○", "quiet")
                row += [("  ", ""), (f"{mark}\u00a0{as_label(choice)}", style)]
                row += [(f"\u00a0({_('suggested')})", "quiet")] if choice == option.suggested else []
            effect = translate(option.effects.get(now, option.summary))
        return [*wrap(row, width, 2), *([("  ", ""), *it] for it in paragraph(effect, width - 2, "quiet"))]


def usual_options(game: Game, settings: Settings) -> dict[str, str]:
    """For each option, the GM's last choice, or else the one that the game suggests, or else its default."""
    last = {DICE_OPTION.key: settings.dice, **settings.options.get(game.id, {})}
    return {
        it.key: last[it.key] if last.get(it.key) in it.choices else it.suggested or it.choices[0]
        for it in game.all_options
    }


def set_options(fight: Fight, options: Mapping[str, str]) -> None:
    """Set those that are not the defaults, as one step."""
    known = {it.key: it.choices for it in fight.game.all_options}
    changed = [f"option {key}={it}" for key, it in options.items() if it in known.get(key, ())[1:]]
    if changed:
        fight.execute(changed)
