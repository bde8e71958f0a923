"""What the players can see at each step of a fight: which combatants, sides, effects and numbers."""

import re
from collections.abc import Container, Iterable, Sequence

from gmconsole.analysis.player_view.names import players_handles, players_names
from gmconsole.analysis.player_view.secret_words import SecretWords
from gmconsole.i18n import fold
from gmconsole.model import events as ev
from gmconsole.model.state import PARTY, Effect, State
from gmconsole.model.step import Step


class Audience:
    """It follows `steps`, which lead to `state`. Whoever is hidden in `state` was never there at all."""

    def __init__(self, state: State, steps: Sequence[Step]) -> None:
        self.names = players_names(state, _aliases(state, steps))
        self.handles = players_handles(self.names)
        """The players' handle for each of the GM's."""
        self.secret_words = SecretWords(state, self.names)
        self._party_now = {handle for handle, who in state.combatants.items() if who.side == PARTY}
        self._hidden: set[str] = set()
        self._sides: dict[str, str] = {}
        self._effects: dict[tuple[str, str], Effect] = {}
        self._secret_effects: set[tuple[str, str]] = set()
        self._open_effects: set[str] = set()
        self._records: dict[str, set[str]] = {}
        """The names of the abilities and counters that each combatant has had."""

    def follow(self, step: Step) -> None:
        for event in step.events:
            if isinstance(event, ev.Joined | ev.Changed):
                if event.side is not None:
                    self._sides[event.who] = event.side
                if event.hidden:
                    self._hidden.add(event.who)
                elif event.hidden is not None:
                    self._hidden.discard(event.who)
            elif isinstance(event, ev.EffectSet):
                self._note_effect(event.who, event.effect)
            elif isinstance(event, ev.AbilitySet):
                self._records.setdefault(event.who, set()).add(fold(event.ability.name))
            elif isinstance(event, ev.CounterSet):
                self._records.setdefault(event.who, set()).add(fold(event.counter.name))

    def _note_effect(self, bearer: str, effect: Effect) -> None:
        self._effects[bearer, effect.name], name = effect, fold(effect.name)
        if effect.secret:
            self._secret_effects.add((bearer, name))
        else:
            self._secret_effects.discard((bearer, name))
            self._open_effects.add(name)

    def sees(self, handle: str) -> bool:
        return handle in self.handles and handle not in self._hidden

    def is_party(self, handle: str) -> bool:
        return self.sees(handle) and handle in self._party_now and self._sides[handle] == PARTY

    def sees_side(self, side: str) -> bool:
        return any(its_side == side and self.sees(handle) for handle, its_side in self._sides.items())

    def sees_effect(self, bearer: str, name: str) -> bool:
        effect = self._effects.get((bearer, name), Effect(name))
        if effect.secret or self.secret_words.are_in(name):
            return False
        return self.sees(effect.anchor or bearer) and self.sees(effect.needs or bearer)

    def has_borne(self, bearer: str, name: str) -> bool:
        return (bearer, name) in self._effects

    def names_foes_own(self, handle: str, text: str) -> bool:
        """Whether the text names an ability or a counter of that combatant, who is not of the party."""
        names = () if self.is_party(handle) else self._records.get(handle, ())
        return _names_any(text, names)

    def names_secret_effect(self, text: str, about: Container[str]) -> bool:
        """Whether the text names a secret effect. A name that is also in open use counts only for its bearer."""
        names = (
            name for bearer, name in self._secret_effects if bearer in about or name not in self._open_effects
        )
        return _names_any(text, names)


def _names_any(text: str, names: Iterable[str]) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", fold(text)) for name in names)


def _aliases(state: State, steps: Sequence[Step]) -> dict[str, str]:
    """One who has left under an alias keeps it in the players' log."""
    aliases = {handle: who.alias for handle, who in state.combatants.items()}
    if gone := state.names.keys() - state.combatants.keys():
        for step in steps:
            for event in step.events:
                if isinstance(event, ev.Changed) and event.alias is not None and event.who in gone:
                    aliases[event.who] = event.alias
    return {handle: alias for handle, alias in aliases.items() if alias}
