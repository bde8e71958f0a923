"""A fight told in a few sentences, to be read aloud at the next session.

It is in the present tense, which in none of our languages needs to know anyone's gender.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from gmconsole.analysis.summary import report
from gmconsole.analysis.summary.moments import Moment, turning_points
from gmconsole.analysis.summary.tallies import Summary, Tally, summary_of
from gmconsole.engine.ruleset import RuleSet
from gmconsole.i18n import N_, _, ngettext
from gmconsole.model.history import History
from gmconsole.model.state import PARTY

_MOST_LISTED = 7
_NUMBERED = re.compile(r"(.+) [0-9]+")
_SENTENCES = {
    "falls": (N_("{when}, {who} falls."), N_("{when}, {who} fall.")),
    "rises": (N_("{when}, {who} gets up again."), N_("{when}, {who} get up again.")),
    "arrives": (N_("{when}, {who} joins the fight."), N_("{when}, {who} join the fight.")),
    "leaves": (N_("{when}, {who} leaves the fight."), N_("{when}, {who} leave the fight.")),
}
"""For one and for several. They are no plural forms, since a list of 21 names takes no singular."""


def recap(rules: RuleSet, history: History, *, players: bool = False) -> str:
    """The title, and then who fought, the turning points, who fell and the loot."""
    summary = summary_of(rules, history, players=players)
    state, moments = summary.state, turning_points(summary.steps, summary.state)
    latecomers = {handle for moment in moments if moment.kind == "arrives" for handle in moment.who}
    sentences = [
        _opening([it for it in summary.tallies if it.took_part and it.handle not in latecomers]),
        *_story(moments, summary),
        _ending(summary),
        *_losses(summary),
        *_loot(summary, players),
    ]
    paragraphs = [state.title or _("A fight"), " ".join(map(_capitalised, filter(None, sentences)))]
    spoils = [] if players else report.spoils(rules, summary)
    return "\n\n".join([*paragraphs, *filter(None, ["\n".join(spoils)])]) + "\n"


def campaign_recap(title: str, fights: Iterable[tuple[RuleSet, History]], *, players: bool = False) -> str:
    recaps = [recap(rules, history, players=players) for rules, history in fights]
    return "\n".join([f"{title}\n", *(recaps or [_("No fight has been played yet.") + "\n"])])


def _opening(present: Sequence[Tally]) -> str:
    party = [it.name for it in present if it.side == PARTY]
    foes = [it.name for it in present if it.side != PARTY]
    if not (party and foes):
        return _("The fight brings together {who}.", who=_named(party + foes)) if present else ""
    if len(party) == 1:
        return _("{who} faces {foes}.", who=_named(party), foes=_named(foes))
    return _("{who} face {foes}.", who=_named(party), foes=_named(foes))


def _story(moments: Sequence[Moment], summary: Summary) -> Iterator[str]:
    names, in_round, told = summary.state.names, None, 0
    for moment in moments:
        told, in_round = told + 1 if moment.round == in_round else 0, moment.round
        if told:
            when = _("Then") if told % 2 else _("After that")
        elif summary.state.queue.clock is None:
            when = _("In round {n}", n=moment.round)
        else:
            when = _("On day {n}", n=moment.round)
        yield _sentence(
            moment, when=when, who=_named([names[it] for it in moment.who]), by=names.get(moment.by, "")
        )


def _sentence(moment: Moment, **words: str) -> str:
    if moment.kind == "first-blow":
        return _("{when}, {by} lands the first blow, on {who}.", **words)
    if moment.kind == "heavy-blow" and moment.source:
        message = N_("{when}, {by} hits {who} hard with {source}, for {n} damage.")
        return _(message, source=moment.source, n=moment.amount, **words)
    if moment.kind == "heavy-blow":
        return _("{when}, {by} hits {who} hard, for {n} damage.", n=moment.amount, **words)
    if moment.by:
        return _("{when}, {by} brings down {who}.", **words)
    of_one, of_several = _SENTENCES[moment.kind]
    return _(of_one if len(moment.who) == 1 else of_several, **words)


def _ending(summary: Summary) -> str:
    queue = summary.state.queue
    if queue.phase == "setup":
        return _("The fight has not begun.")
    if queue.phase == "running":
        return _("The fight is still going.")
    if queue.clock is None:
        when = ngettext("After {n} round", "After {n} rounds", summary.rounds)
    else:
        when = _("On day {n}", n=queue.round)
    took_part = {it.side == PARTY for it in summary.tallies if it.took_part}
    standing = {it.side == PARTY for it in summary.tallies if it.stood_at_end}
    if len(took_part) == 2 and standing == {True}:
        return _("{when}, the party wins.", when=when)
    if len(took_part) == 2 and standing == {False}:
        return _("{when}, the party is beaten.", when=when)
    return _("{when}, the fight ends.", when=when)


def _losses(summary: Summary) -> Iterator[str]:
    party = [it for it in summary.fallen if it.side == PARTY]
    if foes := [it.name for it in summary.fallen if it.side != PARTY]:
        yield _("The other side loses {who}.", who=_named(foes))
    if dead := [it.name for it in party if it.status == "dead"]:
        yield _("{who} lies dead.", who=dead[0]) if len(dead) == 1 else _("{who} lie dead.", who=_named(dead))
    if down := [it.name for it in party if it.status != "dead"]:
        yield (
            _("{who} is still down.", who=down[0])
            if len(down) == 1
            else _("{who} are still down.", who=_named(down))
        )


def _loot(summary: Summary, players: bool) -> Iterator[str]:
    if won := summary.winnings:
        yield _("The party comes away with {things}.", things=_joined(report.amounts(won)))
    if not players and (left := summary.loot):
        yield _("The fallen still carry {things}.", things=_joined(report.amounts(left)))


def _named(names: Sequence[str]) -> str:
    """Numbered copies are named once.

    >>> _named(["goblin 1", "goblin 2", "Ogre"])
    'goblin (2 of them) and Ogre'
    """
    groups: dict[str, list[str]] = {}
    for name in names:
        found = _NUMBERED.fullmatch(name)
        groups.setdefault(found[1] if found else name, []).append(name)
    items = [
        members[0] if len(members) == 1 else _("{name} ({n} of them)", name=name, n=len(members))
        for name, members in groups.items()
    ]
    if len(items) > _MOST_LISTED + 1:
        others = sum(map(len, list(groups.values())[_MOST_LISTED:]))
        items[_MOST_LISTED:] = [ngettext("{n} other", "{n} others", others)]
    return _joined(items)


def _joined(items: Sequence[str]) -> str:
    return (
        _("{list} and {last}", list=", ".join(items[:-1]), last=items[-1])
        if len(items) > 1
        else "".join(items)
    )


def _capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
