"""The order of turns in words, the same in text, on the players' screen and on their page."""

from collections import Counter
from collections.abc import Sequence

from attrs import frozen

from gmconsole.analysis.player_view.view import PlayersView
from gmconsole.display.state_display import by_mob
from gmconsole.i18n import _, translate
from gmconsole.model.state import Combatant


@frozen
class OrderRow:
    who: Combatant
    """Of a mob, the first member that is up."""
    name: str
    """Of a mob, with how many are up: "kobold 12/15"."""
    health: str
    gauge: str
    conditions: str
    acts: bool
    is_next: bool


def order_of(view: PlayersView) -> list[OrderRow]:
    rows = []
    for members in by_mob(view.state):
        who, handles = next((it for it in members if it.up), members[0]), {it.handle for it in members}
        turn = (view.state.queue.turn in handles, view.next_up in handles)
        if who.mob:
            name = f"{who.mob} {sum(it.up for it in members)}/{len(members)}"
            rows.append(OrderRow(who, name, "", "", _mob_conditions(members), *turn))
        else:
            rows.append(OrderRow(who, who.name, translate(who.health), who.gauge, conditions(who), *turn))
    return rows


def conditions(who: Combatant) -> str:
    effects = (
        translate(it.name) + (f" ({it.rounds})" if it.rounds else "")
        for it in who.effects
        if who.status != "dead"
    )
    return ", ".join([*([_("out")] if who.out else []), *effects])


def _mob_conditions(members: Sequence[Combatant]) -> str:
    up = [who for who in members if who.up]
    counts = Counter(translate(effect.name) for who in up for effect in who.effects)
    return ", ".join(name if count == len(up) else f"{name} ×{count}" for name, count in counts.items())
