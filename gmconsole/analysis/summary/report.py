"""A summary put into words, for the screen and for exports."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from gmconsole.analysis.summary.tallies import Summary, Tally, carried_by
from gmconsole.engine.names import in_runs
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.views import day_and_time
from gmconsole.i18n import _, ngettext, translate
from gmconsole.model.state import PARTY

BARS = "▁▂▃▄▅▆▇█"
ASCII_BARS = "12345678"
_FALLEN = "x"


@frozen
class Column:
    key: str
    heading: str
    cells: Sequence[str]
    is_number: bool = False


def columns(summary: Summary, chart_width: int, *, players: bool = False, bars: str = BARS) -> list[Column]:
    """The table, a row for each tally. The players get nothing that rests on a foe's numbers or on faces."""
    tallies = summary.tallies
    taken = [str(it.taken) if it.side == PARTY or not players else "" for it in tallies]
    table = [
        Column("name", _("Name"), [it.name for it in tallies]),
        Column("side", _("Side"), [translate(it.side) for it in tallies]),
        Column("dealt", _("Dealt"), [str(it.dealt) for it in tallies], True),
        Column("taken", _("Taken"), taken, True),
        Column("hits", _("Hits"), [str(it.hits) for it in tallies], True),
        Column("misses", _("Misses"), [str(it.misses) for it in tallies], True),
        Column("luck", _("Luck"), ["" if it.luck is None else f"{it.luck:+}%" for it in tallies], True),
        Column(
            "chart", _("Health"), ["" if it.hazard else chart(it.health, chart_width, bars) for it in tallies]
        ),
        Column("fate", _("State"), [_fate(it, summary) for it in tallies]),
    ]
    return [column for column in table if not players or column.key not in ("dealt", "luck")]


def chart(health: Sequence[int | None], width: int, bars: str = BARS) -> str:
    """One bar a round, or a round in every few where there are more than `width`.

    >>> chart([None, 100, 50, 1, 0], 10)
    ' █▄▁x'
    """
    if len(health) > width:
        health = [health[place * (len(health) - 1) // (width - 1)] for place in range(width)]
    return "".join(
        " "
        if percent is None
        else bars[(min(percent, 100) * len(bars) - 1) // 100]
        if percent > 0
        else _FALLEN
        for percent in health
    ).rstrip()


def length(summary: Summary) -> str:
    """How long the fight has lasted, and whether it is over."""
    queue, n = summary.state.queue, summary.rounds
    if queue.phase == "setup":
        return _("Not started yet")
    if queue.clock is not None:
        over = _("Over on {when}", when=day_and_time(queue.clock))
        return over if queue.phase == "over" else _("Still going, on day {n}", n=queue.round)
    over = ngettext("Over after {n} round", "Over after {n} rounds", n)
    return over if queue.phase == "over" else _("Still going, in round {n}", n=queue.round)


def sections(rules: RuleSet, summary: Summary, *, players: bool = False) -> list[tuple[str, list[str]]]:
    """What follows the table: each heading that has lines, with its lines."""
    found = [
        (_("Who fell"), falls(summary)),
        (_("Abilities used"), _abilities_used(summary, players)),
        (_("What the fallen foes carry"), [] if players else _loot(summary)),
        (_("Spoils"), [*_winnings(summary), *([] if players else spoils(rules, summary))]),
    ]
    return [(heading, lines) for heading, lines in found if lines]


def spoils(rules: RuleSet, summary: Summary) -> list[str]:
    """The game's own lines, such as the experience won."""
    return list(rules.spoils(Scene(rules, summary.state, quiet=True)))


def amounts(things: Mapping[str, int]) -> list[str]:
    return [_("{n} {thing}", n=number, thing=name) for name, number in things.items()]


def _abilities_used(summary: Summary, players: bool) -> list[str]:
    def described(name: str, tally: Tally) -> str:
        times, dealt = f"{translate(name)} ×{tally.uses[name]}", tally.dealt_by_ability[name]
        return _("{ability} ({n} damage)", ability=times, n=dealt) if dealt and not players else times

    return [
        _("{key}: {reason}", key=tally.name, reason=", ".join(described(name, tally) for name in tally.uses))
        for tally in summary.tallies
        if tally.uses and (tally.side == PARTY or not players)
    ]


def _loot(summary: Summary) -> list[str]:
    carriers = [(who.name, carried) for who in summary.fallen_foes if (carried := carried_by(who))]
    if len(carriers) > 1:
        carriers.append((_("In all"), dict(summary.loot)))
    return [_("{key}: {reason}", key=name, reason=", ".join(amounts(carried))) for name, carried in carriers]


def _winnings(summary: Summary) -> list[str]:
    won = amounts(summary.winnings)
    return [_("The party comes away with {things}.", things=", ".join(won))] if won else []


def falls(summary: Summary) -> list[str]:
    """Who fell, one line for each round in which someone did."""
    by_round: dict[int, list[str]] = {}
    for tally in summary.fallen:
        by_round.setdefault(tally.fell or 0, []).append(tally.name)
    return [
        _("{key}: {reason}", key=round_name(number, summary), reason=in_runs(names))
        for number, names in by_round.items()
    ]


def round_name(number: int, summary: Summary) -> str:
    if not number:
        return _("Outside the fight")
    return _("Round {n}", n=number) if summary.state.queue.clock is None else _("Day {n}", n=number)


def legend(summary: Summary, *, players: bool = False) -> str:
    health = _("Health is shown at the start and after each round.")
    if summary.state.queue.clock is not None:
        health = _("Health is shown at the start and after each day.")
    return health if players else health + " " + _("Luck is how far the dice beat their averages.")


def _fate(tally: Tally, summary: Summary) -> str:
    who = summary.state.combatants.get(tally.handle)
    if tally.hazard:
        return ""
    if who is None:
        return _("dead") if tally.status == "dead" else _("removed")
    return _("out") if who.out and who.status != "dead" else translate(who.health)
