"""The players' view as the page's script reads it. Every text is translated and ready to show."""

from itertools import groupby
from typing import Any

from gmconsole.analysis.player_view.order import OrderRow, conditions, order_of
from gmconsole.analysis.player_view.output import moment
from gmconsole.analysis.player_view.view import PlayersView
from gmconsole.display.log import lines_of
from gmconsole.engine.views import Map
from gmconsole.i18n import _, translate
from gmconsole.i18n.language import language
from gmconsole.model.state import PARTY, Combatant

Json = dict[str, Any]


def page_data(view: PlayersView | None, notice: str) -> Json:
    frame = {"language": language(), "words": _words(), "notice": notice}
    if view is None:
        return {**frame, "fight": None}
    state = view.state
    steps = (lines_of(step.events, state) for step in reversed(view.steps))
    fight = {
        "title": state.title,
        "moment": moment(state.queue),
        "turn": view.called(state.queue.turn),
        "next": view.called(view.next_up),
        "order": [_order_row(view, row) for row in order_of(view)],
        "party": [_member(view, state.combatants[handle]) for handle in view.sheets],
        "map": _map(view, view.map) if view.map and view.map.places else None,
        "log": [[{"kind": line.kind, "spans": line.spans} for line in lines] for lines in steps if lines],
    }
    return {**frame, "fight": fight}


def _words() -> dict[str, str]:
    return {
        "page": _("The players' view"),
        "now": _("Now"),
        "next": _("Next"),
        "order": _("Order"),
        "party": _("The party"),
        "map": _("Map"),
        "log": _("What happened"),
        "sheet": _("Sheet"),
        "pick": _("I play"),
        "nobody": _("nobody, I am watching"),
        "yourTurn": _("It is your turn"),
        "youAreNext": _("You are next"),
        "empty": _("Nobody is here yet."),
        "offline": _("The connection is lost. Trying again…"),
    }


def _tone(who: Combatant) -> str:
    if who.status in ("down", "dead") or who.vigour <= 30:
        return "danger"
    return "good" if who.status == "ok" and who.vigour > 70 else "warning"


def _side(who: Combatant) -> str:
    return "hazard" if who.hazard else "party" if who.side == PARTY else "foe"


def _order_row(view: PlayersView, row: OrderRow) -> Json:
    who = row.who
    is_on_map = view.map is not None and who.handle in view.map.places and not who.mob
    return {
        "name": row.name,
        "side": _side(who),
        "token": _token(who) if is_on_map else "",
        "health": f"{row.health} {row.gauge}".strip(),
        "tone": _tone(who),
        "conditions": row.conditions,
        "up": who.up,
        "acts": row.acts,
        "next": row.is_next,
    }


def _member(view: PlayersView, who: Combatant) -> Json:
    queue, pyramid = view.state.queue, who.pyramid
    before = who.filled_before if len(who.filled_before) == len(who.filled) else who.filled
    groups = groupby(view.sheets[who.handle], key=lambda line: line.group)
    return {
        "name": who.name,
        "acts": view.called(queue.turn) == view.called(who.handle),
        "next": view.called(view.next_up) == view.called(who.handle),
        "health": translate(who.health),
        "gauge": who.gauge,
        "vigour": who.vigour,
        "tone": _tone(who),
        "conditions": conditions(who),
        "circles": pyramid.circles,
        "tiers": [
            {
                "name": translate(tier.name),
                "threshold": tier.threshold,
                "penalty": translate(tier.penalty),
                "size": tier.size,
                "filled": filled,
                "before": min(was, filled),
            }
            for tier, filled, was in zip(pyramid.tiers, who.filled, before, strict=False)
        ],
        "limit": _(pyramid.limit, n=pyramid.limit_at),
        "tracks": [
            {"name": it.label, "size": it.size, "filled": it.filled, "good": it.good}
            for it in view.tracks[who.handle]
        ],
        "sheet": [{"name": name, "lines": [(it.label, it.value) for it in lines]} for name, lines in groups],
    }


def _token(who: Combatant) -> str:
    return who.handle.upper() if who.side == PARTY else who.handle


def _map(view: PlayersView, shown: Map) -> Json:
    standing = ((view.state.combatants[handle], cell) for handle, cell in shown.places.items())
    return {
        "places": [
            {
                "at": cell,
                "name": who.name,
                "token": _token(who),
                "side": _side(who),
                "up": who.up,
                "acts": who.handle == view.state.queue.turn,
            }
            for who, cell in standing
        ],
        "ground": [{"at": cell, "name": ", ".join(things)} for cell, things in shown.ground.items()],
    }
