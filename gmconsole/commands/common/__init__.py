"""The verbs that every game has."""

from gmconsole.combat.ruleset import RuleSet
from gmconsole.commands.common import conditions, corrections, health, joining, table, turns
from gmconsole.commands.verb import Verb


def common_verbs(rules: RuleSet) -> tuple[Verb, ...]:
    return (
        *joining.verbs(rules),
        *corrections.verbs(rules),
        *turns.verbs(rules),
        *health.VERBS,
        *conditions.VERBS,
        *table.verbs(rules),
    )
