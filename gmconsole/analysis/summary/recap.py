"""A fight told in a few sentences, to be read aloud at the next session.

It is in the present tense, which in none of our languages needs to know anyone's gender.
"""

from collections.abc import Iterable, Iterator, Sequence

from gmconsole.analysis.summary import report
from gmconsole.analysis.summary.moments import Moment, turning_points
from gmconsole.analysis.summary.naming import Cast, joined
from gmconsole.analysis.summary.tallies import Summary, Tally, summary_of
from gmconsole.commands.game import Game
from gmconsole.engine.ruleset import RuleSet
from gmconsole.i18n import N_, _, ngettext, translate
from gmconsole.model.history import History
from gmconsole.model.state import PARTY

_SENTENCES = {
    "falls": (N_("{when}, {who} falls."), N_("{when}, {who} fall.")),
    "rises": (N_("{when}, {who} gets back up."), N_("{when}, {who} get back up.")),
    "arrives": (N_("{when}, {who} joins the fight."), N_("{when}, {who} join the fight.")),
    "leaves": (N_("{when}, {who} leaves the fight."), N_("{when}, {who} leave the fight.")),
}
"""For one and for several. They are no plural forms, since a list of 21 names takes no singular."""


def recap(rules: RuleSet, history: History, *, players: bool = False) -> str:
    """The title, and then who fought, the turning points, who fell and the loot."""
    summary = summary_of(rules, history, players=players)
    state, moments = summary.state, turning_points(summary.steps, summary.state)
    cast = Cast(summary)
    latecomers = {handle for moment in moments if moment.kind == "arrives" for handle in moment.who}
    sentences = [
        _opening([it for it in summary.tallies if it.took_part and it.handle not in latecomers], cast),
        *_story(moments, summary, cast),
        _other_falls(moments, summary, cast),
        _ending(summary),
        *_losses(summary, cast),
        *_loot(summary, players),
    ]
    paragraphs = [state.title or _("A fight"), " ".join(map(_capitalised, filter(None, sentences)))]
    spoils = [] if players else report.spoils(rules, summary)
    return "\n\n".join([*paragraphs, *filter(None, ["\n".join(spoils)])]) + "\n"


def campaign_recap(title: str, fights: Iterable[tuple[Game, History]], *, players: bool = False) -> str:
    recaps = []
    for game, history in fights:
        with game.terms():
            recaps.append(recap(game, history, players=players))
    return "\n".join([f"{title}\n", *(recaps or [_("No fight has been played yet.") + "\n"])])


def _opening(present: Sequence[Tally], cast: Cast) -> str:
    party = [it.handle for it in present if it.side == PARTY]
    foes = [it.handle for it in present if it.side != PARTY]
    if not (party and foes):
        return _("The fight brings together {who}.", who=cast.introduced(party + foes)) if present else ""
    message = N_("{who} faces {foes}.") if len(party) == 1 else N_("{who} face {foes}.")
    return _(message, who=cast.introduced(party), foes=cast.introduced(foes))


def _story(moments: Sequence[Moment], summary: Summary, cast: Cast) -> Iterator[str]:
    in_round, told = None, 0
    for moment in moments:
        told, in_round = told + 1 if moment.round == in_round else 0, moment.round
        if told:
            when = _("Moments later") if told % 2 else _("After that")
        elif summary.state.queue.clock is None:
            when = _("In round {n}", n=moment.round)
        else:
            when = _("On day {n}", n=moment.round)
        who = {"arrives": cast.introduced, "falls": cast.falling}.get(moment.kind, cast.named)(moment.who)
        by = cast.named([moment.by]) if moment.by else ""
        yield _(_wording(moment), when=when, who=who, by=by, n=moment.amount, source=translate(moment.source))


def _wording(moment: Moment) -> str:
    if moment.kind == "first-blow":
        return N_("{when}, {by} lands the first blow on {who}.")
    if moment.kind == "heavy-blow" and moment.source:
        return N_("{when}, {by} hits {who} with {source} for {n} damage.")
    if moment.kind == "heavy-blow":
        return N_("{when}, {by} hits {who} for {n} damage.")
    if moment.amount and moment.source:
        return N_("{when}, {by} brings down {who} with {source}, for {n} damage.")
    if moment.amount:
        return N_("{when}, {by} brings down {who} with a blow of {n} damage.")
    if moment.by:
        return N_("{when}, {by} brings down {who}.")
    of_one, of_several = _SENTENCES[moment.kind]
    return of_one if len(moment.who) == 1 else of_several


def _other_falls(moments: Sequence[Moment], summary: Summary, cast: Cast) -> str:
    """The foes who fell, unless the turning points have told of them all."""
    told = {handle for moment in moments if moment.kind == "falls" for handle in moment.who}
    foes = [it.handle for it in summary.fallen if it.side != PARTY]
    return "" if told.issuperset(foes) else _("In all, the other side loses {who}.", who=cast.named(foes))


def _ending(summary: Summary) -> str:
    queue = summary.state.queue
    if queue.phase == "setup":
        return _("The fight has not begun.")
    if queue.phase == "running":
        return _("The fight is not over yet.")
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


def _losses(summary: Summary, cast: Cast) -> Iterator[str]:
    party = [it for it in summary.fallen if it.side == PARTY]
    if dead := [it.handle for it in party if it.status == "dead"]:
        yield _(N_("{who} lies dead.") if len(dead) == 1 else N_("{who} lie dead."), who=cast.named(dead))
    if down := [it.handle for it in party if it.status != "dead"]:
        message = N_("{who} is still down.") if len(down) == 1 else N_("{who} are still down.")
        yield _(message, who=cast.named(down))


def _loot(summary: Summary, players: bool) -> Iterator[str]:
    if won := summary.winnings:
        yield _("The party comes away with {things}.", things=joined(report.amounts(won)))
    if not players and (left := summary.loot):
        yield _("The fallen still carry {things}.", things=joined(report.amounts(left)))


def _capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
