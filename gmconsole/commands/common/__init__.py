"""The verbs that every game has."""

from gmconsole.commands.common import conditions, corrections, health, joining, turns, whole_fight
from gmconsole.commands.verb import Verb
from gmconsole.engine.ruleset import RuleSet


def common_verbs(rules: RuleSet) -> tuple[Verb, ...]:
    return (
        *joining.verbs(rules),
        *corrections.verbs(rules),
        *turns.verbs(rules),
        *health.VERBS,
        *conditions.VERBS,
        *whole_fight.verbs(rules),
    )
