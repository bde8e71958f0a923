"""From the text of a command to its odds."""

from collections.abc import Callable, Mapping

from gmconsole.analysis.odds.answers import AttackOdds, Odds, RollOdds
from gmconsole.analysis.odds.chances import gathered
from gmconsole.analysis.odds.endings import Ending, endings, named_in
from gmconsole.analysis.odds.stages import thresholds
from gmconsole.analysis.odds.work import Work
from gmconsole.commands.game import Game
from gmconsole.commands.parse import parse
from gmconsole.commands.verb import Command
from gmconsole.engine.scene import Scene
from gmconsole.i18n import Refusal, _
from gmconsole.model.state import State


def odds(game: Game, state: State, line: str, pause: Callable[[], None] | None = None) -> Odds:
    """The odds of the command `line`, or the refusal that it would get.

    `pause` is called between small pieces of work, and may raise to give up.
    """
    command = subject(game, state, line)
    if not command.verb.rolls or command.verb.initiative:
        raise _no_odds(command)
    if any(len(handles) > 1 for handles in named_in(command)):
        raise Refusal(
            _("Exact odds are for one attacker and one target: for a group, run the simulator (simulate).")
        )
    found = endings(game, state, command, Work(pause))
    if blow := next((ending for ending in found if ending.target), None):
        return _attack_odds(game, state, blow, found)
    if results := [(ending.result, chance) for ending, chance in found.items() if ending.result]:
        judged = any(success is not None for (_total, success), _chance in results)
        return RollOdds(
            gathered((total, chance) for (total, _success), chance in results),
            gathered((total, chance) for (total, success), chance in results if success) if judged else None,
        )
    raise _no_odds(command)


def subject(game: Game, state: State, line: str) -> Command:
    """The command that `line` asks about. It may begin with `odds`, or not."""
    scene = Scene(game, state, quiet=True)
    command = parse(game, line, scene)
    while command.verb.name == "odds":
        command = parse(game, str(command.values["command"]), scene)
    return command


def _no_odds(command: Command) -> Refusal:
    return Refusal(
        _(
            "There are no odds for this “{verb}”: ask about an attack, a spell, a check or a roll.",
            verb=command.verb.name,
        )
    )


def _attack_odds(game: Game, state: State, blow: Ending, found: Mapping[Ending, float]) -> AttackOdds:
    target = state.combatants[blow.target]

    def ends(*statuses: str) -> float:
        return sum(chance for it, chance in found.items() if (it.status or target.status) in statuses)

    return AttackOdds(
        attacker=state.combatants[blow.who],
        target=target,
        hit=sum(chance for ending, chance in found.items() if ending.landed),
        drop=ends("down", "dead"),
        kill=ends("dead"),
        damage=gathered((ending.damage, chance) for ending, chance in found.items()),
        thresholds=thresholds(game, state, blow.target),
    )
