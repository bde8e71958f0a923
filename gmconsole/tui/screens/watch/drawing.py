"""The parts of the players' screen, drawn from their view alone."""

from collections.abc import Sequence

from gmconsole.analysis.player_view.output import conditions, moment
from gmconsole.analysis.player_view.view import PlayersView
from gmconsole.engine.views import SheetLine
from gmconsole.i18n import _, translate
from gmconsole.model.state import PARTY, Combatant
from gmconsole.tui.panes.map_drawing import token
from gmconsole.tui.panes.pyramid import draw_pyramid
from gmconsole.tui.panes.shown import health_style, side_style
from gmconsole.tui.parts.lists import more_note
from gmconsole.tui.parts.rows import (
    Row,
    beside,
    block,
    box,
    capital,
    cells,
    fit,
    joined,
    pad,
    spread,
    styled,
    width_of,
    wrap,
)

LEAST_CARD_WIDTH = 32
LEAST_CARD_HEIGHT = 8


def draw_banner(view: PlayersView, width: int, height: int) -> list[Row]:
    state = view.state
    heading = spread([(" " + state.title, "title")], [(capital(moment(state.queue)) + " ", "strong")], width)
    acting = state.names[state.queue.turn].upper() if state.queue.turn else ""
    up: Row = [(f"  ▶ {acting}  ", "badge strong")] if acting else []
    then: Row = [(_("next: {who}", who=state.names[view.next_up]), "strong")] if view.next_up else []
    above: list[Row] = [[]] * ((height - 2) // 2)
    return [styled(heading, "surface"), *above, fit(joined([up, then], ("    ", "")), width, "^")]


def draw_order(view: PlayersView, width: int, height: int) -> list[Row]:
    state, room = view.state, height - 2
    everyone = [state.combatants[handle] for handle in state.queue.order]
    name_width = min((width - 6) // 2, max((cells(who.name) for who in everyone), default=0))
    rows = [_order_row(view, who, name_width, width - 4) for who in everyone]
    if 2 * len(rows) <= room:
        return box([row for shown in rows for row in ([], shown)], width, height, _("Order"))
    turn = state.queue.order.index(state.queue.turn) if state.queue.turn else 0
    top = max(0, min(turn - 1, len(rows) - room))
    return box(rows[top:], width, height, _("Order"), more_note(top, room, len(rows)))


def order_width(view: PlayersView) -> int:
    """What the order needs to show everyone's name, health and conditions in full."""
    everyone = view.state.combatants.values()
    name_width = max((cells(who.name) for who in everyone), default=0)
    return 8 + name_width + max((width_of(_state_of(who)) for who in everyone), default=0)


def _state_of(who: Combatant) -> Row:
    health = [(f"{translate(who.health)} {who.gauge}".strip(), health_style(who))]
    return joined([health, [(conditions(who), "")]])


def _order_row(view: PlayersView, who: Combatant, name_width: int, width: int) -> Row:
    acts = who.handle == view.state.queue.turn
    marker = "▶ " if acts else "› " if who.handle == view.next_up else "  "
    name = (pad(who.name, name_width), side_style(who) + " strong" if who.up else "quiet")
    row = fit([(marker, "accent"), *_on_the_map(view, who), name, ("  ", ""), *_state_of(who)], width)
    return styled(row, "selected") if acts else row


def _on_the_map(view: PlayersView, who: Combatant) -> Row:
    """The players have no other way to tell who is who there."""
    if not (view.map and view.map.places):
        return []
    return fit([token(who)] if who.handle in view.map.places else [], max(map(len, view.map.places)) + 1)


def draw_log(view: PlayersView, width: int, height: int) -> list[Row]:
    rows: list[Row] = []
    for line in list(view.log())[-height:]:
        lead, style = {"round": ("── ", "title"), "turn": ("▶ ", "strong"), "detail": ("  ", "")}.get(
            line.kind, ("", "")
        )
        rows += wrap(styled([(lead, "accent"), *line.spans], style), width - 4, 4)
    return box(rows[-(height - 2) :], width, height, _("What happened"))


def party_of(view: PlayersView) -> list[Combatant]:
    return [who for who in view.state.combatants.values() if who.side == PARTY]


def cards_across(width: int) -> int:
    return max(1, width // LEAST_CARD_WIDTH)


def page_of(view: PlayersView, member: str | None, width: int, height: int) -> range:
    """The places in the party of the cards in sight: all, or else the page with `member` on it."""
    party = party_of(view)
    page = cards_across(width) * max(1, height // LEAST_CARD_HEIGHT)
    place = next((place for place, who in enumerate(party) if who.handle == member), 0)
    start = max(0, min(place - place % page, len(party) - page))
    return range(start, min(start + page, len(party)))


def draw_party(view: PlayersView, member: str | None, width: int, height: int) -> list[Row]:
    page = page_of(view, member, width, height)
    shown = party_of(view)[page.start : page.stop]
    down = -(-len(shown) // cards_across(width))
    rows: list[Row] = []
    for tier in range(down):
        across = -(-len(shown) // down)
        members = shown[tier * across : (tier + 1) * across]
        cards = [
            _card(view, who, _share(width, len(members), place), _share(height, down, tier))
            for place, who in enumerate(members)
        ]
        rows += beside(*cards)
    return rows


def _share(whole: int, parts: int, place: int) -> int:
    return whole * (place + 1) // parts - whole * place // parts


def _labelled(line: SheetLine, width: int) -> Row:
    """A value stays with its label, and breaks only if it is longer than a row."""
    label = f"{line.label} ".replace(" ", "\u00a0")
    fits = cells(label + line.value) <= width
    return [(label, "quiet"), (line.value.replace(" ", "\u00a0") if fits else line.value, "strong")]


def _card(view: PlayersView, who: Combatant, width: int, height: int) -> Sequence[Row]:
    inside, room = width - 4, height - 2
    values = (_labelled(line, inside) for line in view.sheets[who.handle])
    sheet = wrap(joined(values, ("  ", "")), inside)
    tall = min(room, max(len(who.pyramid.tiers) + bool(who.pyramid.limit), min(room * 2 // 5, 10)))
    rows = [*draw_pyramid(who, inside, tall), *block(sheet, inside, room - tall)]
    note = " · ".join(filter(None, (translate(who.health), who.gauge, conditions(who))))
    return box(rows, width, height, who.name, note, active=who.handle == view.state.queue.turn)
