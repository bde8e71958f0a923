"""The panes of the players' screen, drawn from their view alone."""

from textual.reactive import var

from gmconsole.analysis.player_view.order import OrderRow, conditions, order_of
from gmconsole.analysis.player_view.output import moment
from gmconsole.analysis.player_view.view import PlayersView
from gmconsole.engine.views import SheetLine
from gmconsole.i18n import _, translate
from gmconsole.tui.rows import Row, capital, cells, fit, joined, pad, spread, styled, width_of, wrap
from gmconsole.tui.widgets.lines import LineWidget
from gmconsole.tui.widgets.panes.base import Pane, more_note
from gmconsole.tui.widgets.panes.log_drawing import rows_of_line
from gmconsole.tui.widgets.panes.map_drawing import token
from gmconsole.tui.widgets.panes.pyramid import draw_pyramid
from gmconsole.tui.widgets.panes.styles import health_style, side_style
from gmconsole.tui.widgets.panes.wounds import draw_bar, draw_track


class ViewWidget(LineWidget):
    """A widget that draws part of the players' view, and nothing until there is one."""

    view: var[PlayersView | None] = var(None, init=False)

    def watch_view(self) -> None:
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        return self.draw_view(self.view, width, height) if self.view else []

    def draw_view(self, view: PlayersView, width: int, height: int) -> list[Row]:
        raise NotImplementedError


class TurnBanner(ViewWidget):
    def draw_view(self, view: PlayersView, width: int, height: int) -> list[Row]:
        state = view.state
        heading = spread(
            [(" " + state.title, "title")], [(capital(moment(state.queue)) + " ", "strong")], width
        )
        acting = view.called(state.queue.turn).upper()
        up: Row = [(f"  ▶ {acting}  ", "badge strong")] if acting else []
        then: Row = [(_("next: {who}", who=view.called(view.next_up)), "strong")] if view.next_up else []
        above: list[Row] = [[]] * ((height - 2) // 2)
        return [styled(heading, "surface"), *above, fit(joined([up, then], ("    ", "")), width, "^")]


class OrderPane(ViewWidget, Pane):
    def draw_view(self, view: PlayersView, width: int, height: int) -> list[Row]:
        order = order_of(view)
        name_width = min((width - 2) // 2, max((cells(row.name) for row in order), default=0))
        turn = next((place for place, row in enumerate(order) if row.acts), 0)
        top = max(0, min(turn - 1, len(order) - height))
        self.label(_("Order"), more_note(top, len(order) - top - height))
        in_sight = order[top : top + height]
        entries = [_order_row(view, row, name_width) for row in in_sight]
        wrapped = [wrap(it, width, 4) for it in entries]
        spare = height - sum(map(len, wrapped))
        rows: list[Row] = []
        for row, whole, parts in zip(in_sight, entries, wrapped, strict=True):
            rows += [[]] if spare >= len(entries) else []
            rows += [
                styled(fit(it, width), "selected" * row.acts) for it in (parts if spare >= 0 else [whole])
            ]
        return rows


class StoryPane(ViewWidget, Pane):
    def draw_view(self, view: PlayersView, width: int, height: int) -> list[Row]:
        self.label(_("What happened"))
        return [row for line in list(view.log())[-height:] for row in rows_of_line(line, width)][-height:]


class HeroCard(ViewWidget, Pane):
    """The wounds and the sheet of one of the party."""

    handle: var[str] = var("", init=False)

    def watch_handle(self) -> None:
        self.redraw()

    def draw_view(self, view: PlayersView, width: int, height: int) -> list[Row]:
        if self.handle not in view.sheets:
            return []
        who = view.state.combatants[self.handle]
        acts = "▶ " if who.handle == view.state.queue.turn else ""
        self.label(acts + who.name, " · ".join(filter(None, (translate(who.health), conditions(who)))))
        if who.pyramid.circles:
            tall = max(len(who.pyramid.tiers) + bool(who.pyramid.limit), min(height * 2 // 5, 10))
            wounds = draw_pyramid(who, width, min(height, tall))
        else:
            wounds = [draw_bar(who, width), *map(draw_track, view.tracks[who.handle])]
        values = (_labelled(line, width) for line in view.sheets[who.handle])
        return [*wounds, *wrap(joined(values, ("  ", "")), width)]


def order_width(view: PlayersView) -> int:
    """What the order's pane needs to show everyone's name, health and conditions in full."""
    order = order_of(view)
    name_width = max((cells(row.name) for row in order), default=0)
    return 8 + name_width + max((width_of(_state_of(row)) for row in order), default=0)


def _state_of(row: OrderRow) -> Row:
    return joined([[(f"{row.health} {row.gauge}".strip(), health_style(row.who))], [(row.conditions, "")]])


def _order_row(view: PlayersView, row: OrderRow, name_width: int) -> Row:
    marker = "▶ " if row.acts else "› " if row.is_next else "  "
    name = (pad(row.name, name_width), side_style(row.who) + " strong" if row.who.up else "quiet")
    return [(marker, "accent"), *_on_the_map(view, row), name, ("  ", ""), *_state_of(row)]


def _on_the_map(view: PlayersView, row: OrderRow) -> Row:
    """The combatant's token, since the players have no other way to tell who is who there."""
    if not (view.map and view.map.places):
        return []
    is_there = row.who.handle in view.map.places and not row.who.mob
    return fit([token(row.who)] if is_there else [], max(map(len, view.map.places)) + 1)


def _labelled(line: SheetLine, width: int) -> Row:
    """A value stays with its label, and breaks only if it is longer than a row."""
    label = f"{line.label} ".lstrip().replace(" ", "\u00a0")
    fits = cells(label + line.value) <= width
    return [(label, "quiet"), (line.value.replace(" ", "\u00a0") if fits else line.value, "strong")]
