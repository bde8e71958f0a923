"""The verbs that every game has."""

from gmconsole.commands.common import (
    abilities,
    conditions,
    corrections,
    counters,
    hazards,
    health,
    joining,
    party,
    presence,
    secrets,
    time,
    turns,
    use,
    whole_fight,
)
from gmconsole.commands.verb import Verb
from gmconsole.engine.ruleset import RuleSet


def common_verbs(rules: RuleSet, check: Verb | None) -> tuple[Verb, ...]:
    """`check` is the game's own verb of that name, by which saves are read."""
    return (
        joining.verb(rules),
        party.VERB,
        hazards.verb(rules),
        *presence.verbs(rules),
        *secrets.VERBS,
        *corrections.verbs(rules),
        *turns.verbs(rules),
        *time.VERBS,
        *health.verbs(check),
        *conditions.verbs(rules, check),
        abilities.ability_verb(rules, check),
        *use.VERBS,
        *counters.VERBS,
        *whole_fight.verbs(rules),
    )
