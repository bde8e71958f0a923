"""The players' view as JSON and as plain text."""

from typing import Any

from gmconsole.analysis.player_view.order import OrderRow, order_of
from gmconsole.analysis.player_view.view import PlayersView
from gmconsole.display.columns import lined_up
from gmconsole.display.snapshot import snapshot
from gmconsole.engine.views import day_and_time
from gmconsole.i18n import _, translate
from gmconsole.model.state import Queue

_LOG_LINES = 20


def as_json(view: PlayersView) -> dict[str, Any]:
    """The shape of the GM's JSON, without what is the GM's alone, and with `next`, `health`, `map` and `log`."""
    names, plain = view.state.names, snapshot(view.state)
    del plain["step"], plain["scheduled"]
    for entry, who in zip(plain["combatants"], view.state.combatants.values(), strict=True):
        del entry["hidden"], entry["alias"]
        entry["health"] = str(who.health)
    plain["next"] = names[view.next_up] if view.next_up else None
    if view.map:
        plain["map"] = {
            "places": [{"name": names[handle], "at": list(cell)} for handle, cell in view.map.places.items()],
            "ground": [{"items": list(items), "at": list(cell)} for cell, items in view.map.ground.items()],
        }
    return {**plain, "log": [line.text for line in view.log()]}


def as_text(view: PlayersView) -> str:
    state = view.state
    blocks = [
        [" · ".join(filter(None, (state.title, moment(state.queue))))],
        lined_up([_row(view, row) for row in order_of(view)]),
        [
            f"{state.names[handle]}: " + " · ".join(f"{line.label} {line.value}".strip() for line in sheet)
            for handle, sheet in view.sheets.items()
        ],
        [f"{x},{y}: {', '.join(items)}" for (x, y), items in view.map.ground.items()] if view.map else [],
        [line.text for line in view.log()][-_LOG_LINES:],
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def moment(queue: Queue) -> str:
    """Where the fight stands, in a few words."""
    if queue.phase != "running":
        return _("Before the fight") if queue.phase == "setup" else _("The fight is over")
    return _("Round {n}", n=queue.round) if queue.clock is None else day_and_time(queue.clock)


def _row(view: PlayersView, row: OrderRow) -> list[str]:
    who, marker = row.who, _("acts") if row.acts else _("next") if row.is_next else ""
    cell = view.map.places.get(who.handle) if view.map and not who.mob else None
    place = "{},{}".format(*cell) if cell else ""
    return [marker, row.name, translate(who.side), row.health, row.gauge, place, row.conditions]
