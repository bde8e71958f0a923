"""The verbs that every game has."""

from gmconsole.commands.common import (
    abilities,
    conditions,
    corrections,
    counters,
    health,
    joining,
    turns,
    use,
    whole_fight,
)
from gmconsole.commands.verb import Verb
from gmconsole.engine.ruleset import RuleSet


def common_verbs(rules: RuleSet, check: Verb | None) -> tuple[Verb, ...]:
    """`check` is the game's own verb of that name, by which saves are read."""
    return (
        *joining.verbs(rules),
        *corrections.verbs(rules),
        *turns.verbs(rules),
        *health.verbs(check),
        *conditions.verbs(rules, check),
        abilities.ability_verb(rules, check),
        *use.VERBS,
        *counters.VERBS,
        *whole_fight.verbs(rules),
    )
