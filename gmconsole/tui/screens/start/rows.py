"""How the start screen draws its banner, a line of the list, and the card of the chosen fight."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby

from gmconsole import __version__
from gmconsole.engine.views import day_and_time
from gmconsole.i18n import _, ngettext, translate
from gmconsole.model.state import PARTY
from gmconsole.storage.saves.listing import Card, Listed, Member
from gmconsole.tui.parts.glyphs import meter
from gmconsole.tui.parts.rows import Piece, Row, cells, fit, joined, pad, spread, wrap

_EMBLEM = (
    (("○", "danger"),),
    (("○ ○", "danger"),),
    (("● ", "warning"), ("○ ○", "quiet")),
    (("● ● ", "accent"), ("○ ○", "quiet")),
    (("● ● ● ● ", "good"), ("○", "quiet")),
)
_WORDMARK = (
    "█▀▀ █▀▄▀█ █▀▀ █▀█ █▄ █ █▀ █▀█ █   █▀▀",
    "█▄█ █ ▀ █ █▄▄ █▄█ █ ▀█ ▄█ █▄█ █▄▄ ██▄",
)
_MARKS = {"down": "↓", "dead": "†"}


def banner(choices: Sequence[tuple[str, Row]], width: int, plain: bool) -> list[Row]:
    """The wound pyramid, the name, and three keys with what they do. A `plain` name is in letters alone."""
    column = max(cells(key) for key, _text in choices) + 2
    version = f"gmconsole {__version__}"
    name: list[Row] = [[(version, "title")], []]
    if not plain:
        name = [[(_WORDMARK[0], "accent")], [(_WORDMARK[1], "accent"), (f"  {version}", "quiet")]]
    lines = [*name, *([(pad(key, column), "key"), *text] for key, text in choices)]
    return [fit([*fit(tier, 15, "^"), *line], width) for tier, line in zip(_EMBLEM, lines, strict=True)]


def name_of(fight: Listed, card: Card | None) -> str:
    return card.title if card and card.title else fight.path.stem


def progress_of(card: Card) -> Piece:
    if card.damaged:
        return _("damaged") if card.rules else _("unreadable"), "danger"
    if card.phase == "running":
        return _("round {n}", n=card.round) if card.clock is None else day_and_time(card.clock), "good"
    return (_("not started"), "warning") if card.phase == "setup" else (_("over"), "quiet")


def when(fight: Listed) -> str:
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
    progress, style = progress_of(card) if card else ("…", "quiet")
    facts = [(pad(card.rules if card else "", 9), "accent"), (pad(progress, 14), style)]
    if dated:
        facts.append((pad(when(fight), 14, ">") + " ", "quiet"))
    return spread([(name_of(fight, card), "strong")], facts, width)


def short_card(fight: Listed, card: Card, game: str, width: int, height: int) -> list[Row]:
    """For a narrow window: the sides in running text, and the file below."""
    sides = [joined(map(_named, members), (", ", "quiet")) for _side, members in _sides(card)]
    cast = joined(sides, (f"  {_('against')}  ", "quiet")) or [(_emptiness(card), "quiet")]
    rows = wrap([*cast, (f" +{card.others}" if card.others else "", "quiet")], width)
    if len(rows) >= height:
        rows = [*rows[: height - 2], fit([*rows[height - 2], (" …", "quiet")], width)]
    blank: list[Row] = [[]] * (height - 1 - len(rows))
    return [*rows, *blank, joined([[(game, "quiet")], _steps(card), [(fight.path.name, "quiet")]])]


def full_card(fight: Listed, card: Card, game: str, width: int, height: int) -> list[Row]:
    """For a wide window: everyone on a line, with their health."""
    rows: list[Row] = [[(game, "accent")], joined([[progress_of(card)], _steps(card)])]
    for side, members in _sides(card):
        rows += [[], [(translate(side), "heading")]]
        rows += [spread(_named(who), _health(who), width) for who in members]
    if not card.members:
        rows += [[], *wrap([(_emptiness(card), "quiet")], width)]
    place = wrap([(str(fight.path), "quiet")], width)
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
    return [(ngettext("{n} step played", "{n} steps played", card.steps), "quiet")] if card.rules else []


def _emptiness(card: Card) -> str:
    return _("Nobody has joined yet.") if card.rules else _("This file cannot be read: Enter says why.")
