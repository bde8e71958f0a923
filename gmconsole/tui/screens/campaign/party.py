"""The party of a campaign as it stands: health, effects, and what is left to spend."""

from collections.abc import Sequence
from functools import partial

from gmconsole.campaign import Campaign
from gmconsole.display.descriptions import counter_value, health_word
from gmconsole.i18n import Refusal, _, translate
from gmconsole.model.state import PARTY, Combatant
from gmconsole.tui.glyphs import meter
from gmconsole.tui.rows import Row, cells, joined, pad, paragraph, width_of, wrap
from gmconsole.tui.widgets.drawing import Drawing
from gmconsole.tui.widgets.panes.styles import health_style

_METER = 10


def party_drawing(campaign: Campaign) -> Drawing:
    try:
        fight = campaign.current_fight()
    except Refusal as refusal:
        return Drawing(partial(paragraph, str(refusal), style="quiet"))
    party = [who for who in fight.state.combatants.values() if who.side == PARTY]

    def draw(width: int) -> list[Row]:
        with fight.game.terms():
            return _party_rows(party, width)

    return Drawing(draw)


def _party_rows(party: Sequence[Combatant], width: int) -> list[Row]:
    if not party:
        return paragraph(
            _("Nobody yet: open the current fight, and add the heroes with side=party."), width, "quiet"
        )
    healths = [who.gauge or health_word(who) for who in party]
    name_width = min(width // 3, max(cells(who.name) for who in party))
    rows: list[Row] = []
    for who, health in zip(party, healths, strict=True):
        style = health_style(who)
        row = [(pad(who.name, name_width) + " ", "party"), *meter(who.vigour / 100, _METER, style)]
        row.append((" " + pad(health, max(map(cells, healths))) + "  ", style))
        first, *more = wrap(_condition_and_supplies(who), width - width_of(row))
        rows += [[*row, *first], *([(" " * width_of(row), ""), *it] for it in more)]
    return rows


def _condition_and_supplies(who: Combatant) -> Row:
    state = [(health_word(who), health_style(who))] if who.gauge and not who.up else []
    effects = [(translate(it.name), "dice") for it in who.effects]
    counters = [(f"{it.name}\u00a0{counter_value(it)}", "") for it in who.counters]
    spent = [(_("{ability} spent", ability=it.name), "quiet") for it in who.abilities if not it.ready]
    return joined([it] for it in (*state, *effects, *counters, *spent))
