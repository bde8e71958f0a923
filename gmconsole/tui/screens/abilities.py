"""The list of one combatant's abilities, each with its state and its odds against a target."""

from contextlib import suppress
from typing import ClassVar, NamedTuple

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

from gmconsole.analysis.odds import odds
from gmconsole.display.descriptions import ability_state
from gmconsole.engine.scene import Scene
from gmconsole.fight import Fight
from gmconsole.i18n import N_, Refusal, _, quote, translate
from gmconsole.i18n.keyboard_layouts import digit_twin
from gmconsole.i18n.names import typed_name
from gmconsole.model.events import Hurt, Rolled, Struck
from gmconsole.model.state import SIDES, Ability
from gmconsole.tui.background import background_job
from gmconsole.tui.rows import Row, cells, joined, pad
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.screens.type_ahead import seek
from gmconsole.tui.step_targets import likely_target, opponents_of
from gmconsole.tui.theme import content
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.stock import PickList, Text

_LONGEST_NAME = 24
_NUMBERED = 9


class AbilityUse(NamedTuple):
    command: str
    """Without its targets."""
    targets: str
    """The likely ones, if it is an attack or the GM has pointed at someone."""


class AbilitiesScreen(Dialog[AbilityUse]):
    HELP = N_(
        "A number takes that ability, and letters find one by name. The command then waits in the bar: "
        "Enter accepts the targets that it proposes, or you type others."
    )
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
        """Without a `target`, attacks are aimed at the likeliest opponent, and blasts at all of that side."""
        super().__init__()
        state = fight.state
        self._fight = fight
        self._user = state.combatants[user]
        stock = list(fight.game.stock_abilities(Scene(fight.game, state, quiet=True)[user]))
        self._stock_verbs = {ability.name: verb for verb, ability in stock}
        self._abilities = sorted([*self._user.abilities, *(it for _verb, it in stock)], key=self._is_passive)
        self._opponents = opponents_of(state, user)
        self._usual_target = likely_target(fight.history) if user == state.queue.turn else None
        self._chosen_target = target
        self._sought = ""
        self._list = PickList(*(self._row(place, "") for place in range(len(self._abilities))))

    def compose(self) -> ComposeResult:
        yield DialogBox(self._list, Text(), title=_("Abilities · {who}", who=self._user.name))
        yield KeyFooter()

    def on_mount(self) -> None:
        self._list.highlighted = next((place for place, it in enumerate(self._abilities) if it.ready), 0)
        self._show_target()

    def on_key(self, event: events.Key) -> None:
        character = event.character if event.is_printable and event.character else ""
        digit = digit_twin(character)
        if digit in map(str, range(1, min(_NUMBERED, len(self._abilities)) + 1)):
            event.stop()
            self._choose(int(digit) - 1)
        elif character and self._seek(character):
            event.stop()
        else:
            self._sought = ""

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
        return self._chosen_target or self._usual_target or next(iter(self._opponents), None)

    def _is_passive(self, ability: Ability) -> bool:
        return not self._fight.game.is_usable(ability)

    def _seek(self, character: str) -> bool:
        """Highlight the first ability whose name begins with what has been typed, and say whether there is one."""
        names = [("", translate(it.name)) for it in self._abilities]
        for sought in (self._sought + character, character):
            if sought.strip() and (place := seek(sought, names)) is not None:
                self._sought, self._list.highlighted = sought, place
                return True
        return False

    def _choose(self, place: int) -> None:
        ability = self._abilities[place]
        if self._is_passive(ability):
            text = _("{name} applies by itself, and is not used by name.", name=translate(ability.name))
            self.app.say(text, "warning")
        else:
            self.dismiss(AbilityUse(self._command(ability), self._likely_targets(ability)))

    def _likely_targets(self, ability: Ability) -> str:
        if self._chosen_target or not self._target or not self._is_attack(ability, self._target):
            return self._chosen_target or ""
        game, state = self._fight.game, self._fight.state
        user = Scene(game, state, quiet=True)[self._user.handle]
        side = state.combatants[self._target].side
        is_a_blast = game.usual_targets(user, ability) > 1 and len(self._opponents) > 1
        return quote(typed_name(side) if side in SIDES else side) if is_a_blast else self._target

    def _is_attack(self, ability: Ability, target: str) -> bool:
        """Whether it would strike or hurt that target, or force a roll on it."""
        step = self._fight.preview(f"{self._command(ability)} {target} force").step
        return step is not None and any(
            isinstance(event, Struck | Hurt) or (isinstance(event, Rolled) and event.who == target)
            for event in step.events
        )

    def _command(self, ability: Ability) -> str:
        by = (
            []
            if self._user.handle == self._fight.state.queue.turn
            else [f"{typed_name('by')}={self._user.handle}"]
        )
        if verb := self._stock_verbs.get(ability.name):
            return " ".join([typed_name(verb), translate(ability.name), *by])
        # `use` reads a name in quotes as free text, and a plug-in may have a `use` of its own.
        is_ours = any(word.key == "targets" for word in self._fight.game.verbs_by_name["use"].words)
        verb = "use" if is_ours and quote(ability.name) == ability.name else "invoke"
        return " ".join([typed_name(verb), quote(ability.name), *by])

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
            # Several attacks in one take far the longest to count.
            for place, ability in sorted(
                enumerate(self._abilities), key=lambda it: "multiattack" in it[1].keys
            ):
                if self._is_passive(ability):
                    continue
                aimed_at = target if target and self._is_attack(ability, target) else ""
                with suppress(Refusal):
                    chances = odds(game, state, f"{self._command(ability)} {aimed_at} force", pause).brief()
                    self.call_later(self._show_odds, place, chances, target)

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
