"""From the text of a command to its odds."""

from collections.abc import Callable, Mapping

from attrs import evolve

from gmconsole.analysis.odds.answers import AttackOdds, GroupOdds, Odds, RollOdds
from gmconsole.analysis.odds.chances import gathered
from gmconsole.analysis.odds.endings import endings, named_in
from gmconsole.analysis.odds.stages import thresholds
from gmconsole.analysis.odds.trial import Ending, Focus
from gmconsole.analysis.odds.work import Work
from gmconsole.commands.common.rolls import RepeatedDice
from gmconsole.commands.game import Game
from gmconsole.commands.parsing.parser import parse
from gmconsole.commands.verb import Command
from gmconsole.dice import parse_repeated
from gmconsole.engine.scene import Scene
from gmconsole.i18n import Refusal, _, ngettext
from gmconsole.model.state import State


def odds(game: Game, state: State, line: str, pause: Callable[[], None] | None = None) -> Odds:
    """The odds of the command `line`, or the refusal that it would get.

    `pause` is called between small pieces of work, and may raise to give up.
    """
    command, work = _rolled_once(subject(game, state, line)), Work(pause)
    if not command.verb.rolls or command.verb.initiative:
        raise _no_odds(command)
    named = named_in(command)
    attackers = named.pop("by", [])
    several = next((handles for handles in named.values() if len(handles) > 1), [])
    each: dict[str, AttackOdds | RollOdds] = {}
    for handle in several or [""]:
        focus = Focus(handle, frozenset(several) - {handle})
        if found := _answer(game, state, endings(game, state, command, focus, work), len(attackers)):
            each[state.names.get(handle, "")] = found
    if not each:
        raise _no_odds(command)
    first = next(iter(each.values()))
    # Healing is one roll for all of them.
    is_one_roll = isinstance(first, RollOdds) and command.verb.name != "check"
    return first if not several or is_one_roll else GroupOdds(each)


def subject(game: Game, state: State, line: str) -> Command:
    """The command that `line` asks about. It may begin with `odds`, or not."""
    scene = Scene(game, state, quiet=True)
    command = parse(game, line, scene)
    while command.verb.name == "odds":
        command = parse(game, str(command.values["command"]), scene)
    return command


def _rolled_once(command: Command) -> Command:
    """The repeats of `roll 6x4d6k3` all have the odds of the first."""
    repeated = (word.key for word in command.verb.words if isinstance(word.kind, RepeatedDice))
    once = {key: str(parse_repeated(str(command.values[key]))[1]) for key in repeated}
    return evolve(command, values={**command.values, **once}) if once else command


def _no_odds(command: Command) -> Refusal:
    return Refusal(
        _(
            "There are no odds for this “{verb}”: ask about an attack, a spell, a check or a roll.",
            verb=command.verb.name,
        )
    )


def _answer(
    game: Game, state: State, found: Mapping[Ending, float], attackers: int
) -> AttackOdds | RollOdds | None:
    if blow := next((ending for ending in found if ending.target), None):
        return _attack_odds(game, state, blow, found, attackers)
    results = [(ending.result, chance) for ending, chance in found.items() if ending.result]
    if not results:
        return None
    judged = any(success is not None for (_total, success), _chance in results)
    return RollOdds(
        gathered((total, chance) for (total, _success), chance in results),
        gathered((total, chance) for (total, success), chance in results if success) if judged else None,
    )


def _attack_odds(
    game: Game, state: State, blow: Ending, found: Mapping[Ending, float], attackers: int
) -> AttackOdds:
    target = state.combatants[blow.target]

    def ends(*statuses: str) -> float:
        return sum(chance for it, chance in found.items() if (it.status or target.status) in statuses)

    attacker = state.combatants.get(blow.who)
    return AttackOdds(
        attacker=attacker,
        target=target,
        hit=sum(chance for ending, chance in found.items() if ending.landed),
        drop=ends("down", "dead"),
        kill=ends("dead"),
        damage=gathered((ending.damage, chance) for ending, chance in found.items()),
        thresholds=thresholds(game, state, blow.target),
        group=ngettext("{n} attacker", "{n} attackers", attackers) if attackers > 1 else "",
        by_save=any(ending.by_save for ending in found),
    )
