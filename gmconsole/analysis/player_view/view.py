"""All that the players may see of a fight. Nothing in it refers back to the GM's state."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import frozen

from gmconsole.analysis.player_view.audience import Audience
from gmconsole.analysis.player_view.ground import players_map
from gmconsole.analysis.player_view.marker import players_queue
from gmconsole.analysis.player_view.retelling import retell
from gmconsole.display.log import Line, lines_of
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import as_text
from gmconsole.engine.views import Map, SheetLine
from gmconsole.i18n import translate
from gmconsole.model.history import History
from gmconsole.model.state import PARTY, Combatant, Effect, State, Value
from gmconsole.model.step import Step


@frozen
class PlayersView:
    state: State
    """Under the players' own names and handles. A foe in it has no sheet."""
    next_up: str | None
    sheets: Mapping[str, Sequence[SheetLine]]
    """The party's, by handle."""
    map: Map | None
    steps: Sequence[Step]
    """What was seen to happen, with no numbers and no commands."""

    def log(self) -> Iterator[Line]:
        for step in self.steps:
            yield from lines_of(step.events, self.state)


def players_view(
    rules: RuleSet, history: History, step: int | None = None, recent: int | None = None
) -> PlayersView:
    """The view now, or after `step`. With `recent`, its log goes back only that many steps."""
    state = history.state if step is None else history.at(step)
    steps = history.in_force if step is None else history.in_force_at(step)
    audience = Audience(state)
    retold = []
    for place, taken in enumerate(steps):
        audience.follow(taken)
        if (recent is None or place >= len(steps) - recent) and (events := retell(taken, audience)):
            retold.append(Step(0, "", events=events))
    queue, next_up = players_queue(rules, state, steps, audience)
    present = [_seen(state.combatants[it], audience) for it in state.seen if it in state.combatants]
    shown = State(
        state.rules,
        "" if audience.secret_words.are_in(state.title) else state.title,
        queue=queue,
        combatants={who.handle: who for who in present},
        names={audience.handles[handle]: name for handle, name in audience.names.items()},
    )
    # The GM's own weapons are named by their rows, which are no part of the view.
    scene = Scene(rules, State(state.rules, names=shown.names, rows=state.rows), quiet=True)
    sheets = {who.handle: _sheet(who, scene) for who in present if who.side == PARTY}
    return PlayersView(shown, next_up, sheets, players_map(rules, state, steps, audience), retold)


def _seen(who: Combatant, audience: Audience) -> Combatant:
    handle, name = audience.handles[who.handle], audience.names[who.handle]
    effects = [effect for effect in who.effects if audience.sees_effect(who.handle, effect.name)]
    if who.side != PARTY:
        return Combatant(
            handle,
            name,
            who.side,
            out=who.out,
            status=who.status,
            effects=tuple(Effect(effect.name) for effect in effects),
            health=who.health,
            vigour=_vigour_in_words(who),
        )
    return Combatant(
        handle,
        name,
        PARTY,
        out=who.out,
        status=who.status,
        sheet={key: _relinked(value, audience) for key, value in who.stats.items()},
        effects=tuple(Effect(effect.name, effect.rounds) for effect in effects),
        pyramid=who.pyramid,
        filled=who.filled,
        filled_before=who.filled_before,
        health=who.health,
        gauge=who.gauge,
        vigour=who.vigour,
    )


def _vigour_in_words(who: Combatant) -> int:
    """For a foe's colour on screen, which must say no more than its word of health does."""
    words = [tier.name for tier in who.pyramid.tiers]
    if who.health not in words:
        return 100 if who.status == "ok" else 50
    return 100 - 100 * (words.index(who.health) + 1) // len(words)


def _relinked(value: Value, audience: Audience) -> Value:
    if not (isinstance(value, str) and value.startswith("@")):
        return value
    other = audience.handles.get(value[1:])
    return f"@{other}" if other else ""


def _sheet(who: Combatant, scene: Scene) -> list[SheetLine]:
    """The values that are set, without the reasons: those may name an effect or a mount that is hidden."""
    stats, fields = who.sheet, scene.rules.fields
    if not fields:
        return [SheetLine("", key, as_text(value), key=key) for key, value in stats.items() if value]
    caps = {field.cap for field in fields}
    lines = []
    for field in fields:
        value = stats.get(field.key, "")
        if field.key not in caps and (stats.get(field.cap) if field.cap else value):
            text = field.kind.show(value, scene) + (f"/{stats[field.cap]}" if field.cap else "")
            lines.append(SheetLine(translate(field.group), translate(field.label), text, key=field.key))
    return lines
