"""All that the players may see of a fight. Nothing in it refers back to the GM's state."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import frozen

from gmconsole.analysis.player_view.audience import Audience
from gmconsole.analysis.player_view.combatants import as_seen, sheet_of, without_secret_effects
from gmconsole.analysis.player_view.ground import players_map
from gmconsole.analysis.player_view.marker import players_queue
from gmconsole.analysis.player_view.names import players_mobs
from gmconsole.analysis.player_view.retelling import retell
from gmconsole.display.log import Line, lines_of
from gmconsole.display.state_display import Display
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.views import Map, SheetLine, Track
from gmconsole.model.history import History
from gmconsole.model.state import PARTY, State
from gmconsole.model.step import Step


@frozen
class PlayersView:
    state: State
    """Under the players' own names and handles. A foe in it has no sheet."""
    next_up: str | None
    sheets: Mapping[str, Sequence[SheetLine]]
    """The party's, by handle."""
    tracks: Mapping[str, Sequence[Track]]
    """The party's, by handle."""
    map: Map | None
    steps: Sequence[Step]
    """What was seen to happen, with no step numbers and no commands."""

    def log(self) -> Iterator[Line]:
        for step in self.steps:
            yield from lines_of(step.events, self.state)

    def called(self, handle: str | None) -> str:
        """The name under which a combatant takes its turn: that of its mob, if it is in one."""
        who = self.state.combatants.get(handle or "")
        return (who.mob or who.name) if who else ""


def players_view(
    rules: RuleSet, history: History, step: int | None = None, recent: int | None = None
) -> PlayersView:
    """The view now, or after `step`. With `recent`, its log has only that many of the steps that were seen."""
    state = history.state if step is None else history.at(step)
    steps = history.in_force if step is None else history.in_force_at(step)
    audience, retold = _retold(state, steps, recent)
    queue, next_up = players_queue(rules, state, steps, audience)
    mobs = players_mobs(state, audience.names)
    display = Display(rules, without_secret_effects(rules, state, audience))
    present = {
        handle: as_seen(display.state.combatants[handle], mobs.get(handle, ""), audience)
        for handle in state.seen
        if handle in state.combatants
    }
    shown = State(
        state.rules,
        "" if audience.secret_words.are_in(state.title) else state.title,
        queue=queue,
        combatants={who.handle: who for who in present.values()},
        names={audience.handles[handle]: name for handle, name in audience.names.items()},
    )
    party = {handle: who for handle, who in present.items() if who.side == PARTY and not who.hazard}
    # The GM's own weapons are named by their rows, which are no part of the view.
    scene = Scene(rules, State(state.rules, names=shown.names, rows=state.rows), quiet=True)
    return PlayersView(
        shown,
        next_up,
        {
            who.handle: sheet_of(who, display.stat_block(handle), scene, audience)
            for handle, who in party.items()
        },
        {who.handle: display.tracks(handle) for handle, who in party.items()},
        players_map(rules, state, steps, audience),
        retold,
    )


def _retold(state: State, steps: Sequence[Step], recent: int | None) -> tuple[Audience, list[Step]]:
    """`recent` counts what was seen, or else the GM's secret steps would push lines out of the log."""
    reach = len(steps) if recent is None else 4 * recent
    while True:
        audience, retold = Audience(state, steps), []
        for place, step in enumerate(steps):
            audience.follow(step)
            if place >= len(steps) - reach and (events := retell(step, audience)):
                retold.append(Step(0, "", events=events))
        if recent is None:
            return audience, retold
        if len(retold) >= recent or reach >= len(steps):
            return audience, retold[-recent:]
        reach *= 8
