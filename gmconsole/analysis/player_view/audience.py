"""Whom the players can see as the fight goes by, and whose numbers are theirs to know."""

from gmconsole.analysis.player_view.names import SecretWords, players_handles, players_names
from gmconsole.model import events as ev
from gmconsole.model.state import PARTY, State
from gmconsole.model.step import Step


class Audience:
    """Follows the steps in force up to `state`. Whoever is hidden in `state` was never there at all."""

    def __init__(self, state: State) -> None:
        self.names = players_names(state)
        self.handles = players_handles(self.names)
        """The players' handle for each of the GM's."""
        self.secret_words = SecretWords(state)
        self._party_now = {handle for handle, who in state.combatants.items() if who.side == PARTY}
        self._hidden: set[str] = set()
        self._sides: dict[str, str] = {}
        self._anchors: dict[tuple[str, str], str] = {}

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
                self._anchors[event.who, event.effect.name] = event.effect.anchor

    def sees(self, handle: str) -> bool:
        return handle in self.handles and handle not in self._hidden

    def is_party(self, handle: str) -> bool:
        return self.sees(handle) and handle in self._party_now and self._sides[handle] == PARTY

    def sees_side(self, side: str) -> bool:
        return any(its_side == side and self.sees(handle) for handle, its_side in self._sides.items())

    def sees_effect(self, bearer: str, name: str) -> bool:
        anchor = self._anchors.get((bearer, name)) or bearer
        return self.sees(anchor) and not self.secret_words.are_in(name)
