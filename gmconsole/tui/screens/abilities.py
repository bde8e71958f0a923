"""The list of one combatant's abilities, each with its state and its odds against a target."""

from contextlib import suppress
from typing import ClassVar

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

from gmconsole.analysis.odds import odds
from gmconsole.display.state_display import ability_state
from gmconsole.fight import Fight
from gmconsole.i18n import N_, Refusal, _, quote, translate
from gmconsole.i18n.keyboard_layouts import digit_twin
from gmconsole.model.state import Ability, Combatant
from gmconsole.tui.background import background_job
from gmconsole.tui.rows import Row, cells, joined, pad
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.theme import content
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.stock import PickList, Text

_LONGEST_NAME = 24
_NUMBERED = 9
_AIMED_AT_A_FOE = ("damage", "save", "to_hit", "multiattack", "spell")


class AbilitiesScreen(Dialog[str]):
    """It is dismissed with the start of the command that uses the chosen ability."""

    HELP = N_("A number takes that ability. The command then waits in the bar for its targets.")
    DEFAULT_CSS = """
    AbilitiesScreen {
        DialogBox { width: 96; }
        PickList { max-height: 60vh; }
        Text { min-height: 3; max-height: 6; margin-top: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "left",
            "aim(-1)",
            N_("target"),
            id="abilities.previous_target",
            tooltip=N_("Aim at the previous opponent"),
        ),
        Binding(
            "right",
            "aim(1)",
            N_("target"),
            id="abilities.next_target",
            tooltip=N_("Aim at the next opponent"),
        ),
    ]

    def __init__(self, fight: Fight, user: str, target: str | None = None) -> None:
        """`target` is typed into the command. Without one, the odds are those against the first opponent."""
        super().__init__()
        state = fight.state
        self._fight = fight
        self._user = state.combatants[user]
        self._abilities = sorted(self._user.abilities, key=self._is_passive)
        self._opponents = [
            handle for handle in state.queue.order if self._is_opponent(state.combatants[handle])
        ]
        self._chosen_target = target
        self._list = PickList(*(self._row(place, "") for place in range(len(self._abilities))))

    def compose(self) -> ComposeResult:
        yield DialogBox(self._list, Text(), title=_("Abilities · {who}", who=self._user.name))
        yield KeyFooter()

    def on_mount(self) -> None:
        self._list.highlighted = next((place for place, it in enumerate(self._abilities) if it.ready), 0)
        self._show_target()

    def on_key(self, event: events.Key) -> None:
        digit = digit_twin(event.character or "")
        if digit in map(str, range(1, min(_NUMBERED, len(self._abilities)) + 1)):
            event.stop()
            self._choose(int(digit) - 1)

    @on(OptionList.OptionHighlighted)
    def _describe(self, event: OptionList.OptionHighlighted) -> None:
        text = self._fight.display().describe_ability(self._user.handle, self._abilities[event.option_index])
        self.query_one(Text).show([(text, "")])

    @on(OptionList.OptionSelected)
    def _take_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)

    def action_aim(self, by: int) -> None:
        if opponents := self._opponents:
            place = opponents.index(self._target) + by if self._target in opponents else 0
            self._chosen_target = opponents[place % len(opponents)]
            self._show_target()

    @property
    def _target(self) -> str | None:
        return self._chosen_target or next(iter(self._opponents), None)

    def _is_passive(self, ability: Ability) -> bool:
        return not self._fight.game.is_usable(ability)

    def _is_opponent(self, who: Combatant) -> bool:
        return who.up and not who.hazard and who.side != self._user.side

    def _choose(self, place: int) -> None:
        ability = self._abilities[place]
        if self._is_passive(ability):
            self.app.say(
                _("{name} applies by itself, and is not used by name.", name=translate(ability.name)),
                "warning",
            )
        else:
            self.dismiss(self._command(ability, self._chosen_target) + " ")

    def _command(self, ability: Ability, target: str | None) -> str:
        # `use` reads a name in quotes as free text, and a plug-in may have a `use` of its own.
        is_ours = any(word.key == "targets" for word in self._fight.game.verbs_by_name["use"].words)
        verb = "use" if is_ours and quote(ability.name) == ability.name else "invoke"
        by = [] if self._user.handle == self._fight.state.queue.turn else [f"by={self._user.handle}"]
        return " ".join([verb, quote(ability.name), *by, *([target] if target else [])])

    def _show_target(self) -> None:
        if self._target:
            note = _("odds against {who}", who=self._fight.state.names[self._target])
            self.query_one(DialogBox).border_subtitle = Content(note)
        for place in range(len(self._abilities)):
            self._show_odds(place, "", self._target)
        self._count_odds(self._target)

    @work(thread=True, exclusive=True)
    def _count_odds(self, target: str | None) -> None:
        game, state = self._fight.game, self._fight.state
        with background_job(self) as pause:
            for place, ability in enumerate(self._abilities):
                aimed = any(key in ability.keys for key in _AIMED_AT_A_FOE)
                line = self._command(ability, target if aimed else None) + " force"
                with suppress(Refusal):
                    if not self._is_passive(ability):
                        self.call_later(
                            self._show_odds, place, odds(game, state, line, pause).brief(), target
                        )

    def _show_odds(self, place: int, chances: str, target: str | None) -> None:
        if target == self._target:
            self._list.replace_option_prompt_at_index(place, self._row(place, chances))

    def _row(self, place: int, chances: str) -> Content:
        ability = self._abilities[place]
        usable = ability.ready and not self._is_passive(ability)
        width = min(_LONGEST_NAME, max(cells(translate(it.name)) for it in self._abilities))
        notes: list[Row] = [
            [(ability_state(ability), "good" if ability.ready else "warning")],
            [(chances, "accent")],
            [(self._fight.display().describe_ability(self._user.handle, ability), "quiet")],
        ]
        number = str(place + 1) if place < _NUMBERED and not self._is_passive(ability) else " "
        name = (pad(translate(ability.name), width), "strong" if usable else "quiet")
        return content([(f"{number} ", "key"), name, ("  ", ""), *joined(notes)])
