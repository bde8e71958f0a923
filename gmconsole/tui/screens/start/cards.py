"""How the start screen draws a line of its list, and the card of the chosen fight or campaign."""

from datetime import datetime
from itertools import groupby
from pathlib import Path

from textual.content import Content

from gmconsole.display.descriptions import round_or_time
from gmconsole.i18n import _, ngettext, translate
from gmconsole.model.state import PARTY
from gmconsole.storage.saves.listing import Card, Listed, Member
from gmconsole.tui.glyphs import meter
from gmconsole.tui.rows import Piece, Row, clip, first_rows, joined, pad, spread, wrap
from gmconsole.tui.screens.start.fight_lists import CampaignCard
from gmconsole.tui.widgets.lines import LineWidget

_MARKS = {"down": "↓", "dead": "†"}


class CardPane(LineWidget):
    """The card of a fight. A tall one lists everyone, and a short one runs their names together."""

    _shown: tuple[Path, Card, str] | None = None

    def show(self, file: Path | None, card: Card | None, game_title: str) -> None:
        self._shown = (file, card, game_title) if file and card else None
        self.visible = file is not None
        self.border_title = Content(name_of(file, card) if file else "")
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        if self._shown is None:
            return []
        return (_full_card if height > 5 else _short_card)(*self._shown, width, height)


def name_of(file: Path, card: Card | None) -> str:
    return card.title if card and card.title else file.stem


def _progress_of(card: Card) -> Piece:
    if card.damaged:
        return _("damaged") if card.rules else _("unreadable"), "danger"
    if isinstance(card, CampaignCard):
        if not card.fights:
            return _("no fight yet"), "quiet"
        return _("fight {n} of {total}", n=card.place, total=card.fights), "good"
    if card.phase == "running":
        return round_or_time(card.round, card.clock), "good"
    return (_("not started"), "warning") if card.phase == "setup" else (_("over"), "quiet")


def _when(fight: Listed) -> str:
    now = datetime.now()
    try:
        then = datetime.fromtimestamp(fight.played_ns // 10**9)
    except (OSError, OverflowError, ValueError):
        return ""
    minutes, days = int((now - then).total_seconds() // 60), (now.date() - then.date()).days
    if 0 <= minutes < 60:
        return _("{n} min ago", n=minutes) if minutes else _("just now")
    if days == 0:
        return _("today {time}", time=f"{then:%H:%M}")
    if days == 1:
        return _("yesterday")
    return ngettext("{n} day ago", "{n} days ago", days) if 1 < days < 14 else f"{then:%Y-%m-%d}"


def line_of(fight: Listed, card: Card | None, width: int, dated: bool) -> Row:
    progress, style = _progress_of(card) if card else ("…", "quiet")
    facts = [(pad(clip(card.rules, 9) if card else "", 10), "accent"), (pad(progress, 14), style)]
    if dated:
        facts.append((pad(_when(fight), 14, ">") + " ", "quiet"))
    return spread([(name_of(fight.path, card), "strong")], facts, width)


def _short_card(file: Path, card: Card, game: str, width: int, height: int) -> list[Row]:
    sides = [joined(map(_named, members), (", ", "quiet")) for _side, members in _sides(card)]
    cast = joined(sides, (f"  {_('versus')}  ", "quiet")) or [(_emptiness(card), "quiet")]
    others = (f" +{card.others}" if card.others else "", "quiet")
    rows = first_rows(wrap([*cast, others], width), height - 1, width)
    blank: list[Row] = [[]] * (height - 1 - len(rows))
    return [*rows, *blank, joined([[(game, "quiet")], _steps(card), [(file.name, "quiet")]])]


def _full_card(file: Path, card: Card, game: str, width: int, height: int) -> list[Row]:
    rows: list[Row] = [[(game, "accent")], joined([[_progress_of(card)], _steps(card)])]
    for side, members in _sides(card):
        rows += [[], [(translate(side), "heading")]]
        rows += [spread(_named(who), _health(who), width) for who in members]
    if not card.members:
        rows += [[], *wrap([(_emptiness(card), "quiet")], width)]
    place = wrap([(str(file), "quiet")], width)
    room = height - len(place) - 1
    if card.others or len(rows) > room:
        rows = [*rows[: room - 1], [("…", "quiet")]]
    blank: list[Row] = [[]] * (height - len(rows) - len(place))
    return [*rows, *blank, *place]


def _sides(card: Card) -> list[tuple[str, list[Member]]]:
    members = sorted(card.members, key=lambda who: (who.side != PARTY, who.side))
    return [(side, list(group)) for side, group in groupby(members, key=lambda who: who.side)]


def _named(who: Member) -> Row:
    if who.status in _MARKS:
        return [(who.name + _MARKS[who.status], "quiet")]
    return [(who.name, "party" if who.side == PARTY else "foe")]


def _health(who: Member) -> Row:
    style = "good" if who.vigour > 66 else "warning" if who.vigour > 33 else "danger"
    return meter(max(0, min(who.vigour, 100)) / 100, 12, style)


def _steps(card: Card) -> Row:
    return [(ngettext("{n} step played", "{n} steps played", card.steps), "quiet")] if card.steps else []


def _emptiness(card: Card) -> str:
    return _("Nobody has joined yet.") if card.rules else _("This file cannot be read: Enter says why.")
