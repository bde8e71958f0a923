"""Fifth edition: a d20 against armour class, by the System Reference Document 5.2.1."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from gmconsole.rules.fifth import (
    actions,
    attacks,
    concentration,
    condition_changes,
    conditions,
    d20,
    descriptions,
    display,
    encounter,
    health,
    keys,
    legendary_resistance,
    rest,
    sheet,
    spells,
    tactics,
    traits,
    turns,
    using,
    verbs,
)
from gmconsole.rules.kit import (
    N_,
    Ability,
    Act,
    Article,
    Attempt,
    Check,
    Damage,
    Effect,
    Fighter,
    Game,
    Health,
    Number,
    Parts,
    QueueNote,
    Refusal,
    Row,
    Scene,
    SheetLine,
    Status,
    Table,
    Track,
    Value,
    Values,
    Verb,
    _,
    abilities,
)

if TYPE_CHECKING:
    from gmconsole.rules.importing import StatBlockReader


def _bestiary() -> Mapping[str, Mapping[str, Any]]:
    from gmconsole.rules.fifth.bestiary import CREATURES

    return CREATURES


class FifthEdition(Game):
    title = N_("Fifth edition")
    summary = N_("A d20 against armour class, with conditions, spells and 330 creatures")
    fields = sheet.FIELDS
    tables: Mapping[str, Table] = {
        "spells": spells.TABLE,
        "budgets": Table(
            N_("XP budget of a character, by level"), dict.fromkeys(("low", "moderate", "high"), Number(0))
        ),
    }
    lazy_tables: ClassVar = {"creatures": _bestiary, "spells": spells.load_table}
    creature_search = ("type", "cr")
    turns = turns.ByD20()
    marks = (
        *actions.MARKS,
        *concentration.MARKS,
        *health.MARKS,
        *traits.MARKS,
        *legendary_resistance.MARKS,
        "surprised",
    )
    lasting_marks = (*health.MARKS, *concentration.MARKS)
    rolled_from: Mapping[str, str] = {"max_hp": "hit_dice"}
    pool_sets_cap = True
    actions = tuple(map(str, actions.KINDS))
    actions_out_of_turn = ("reaction", "none")
    actions_between_turns = ("legendary",)
    effect_keys = keys.EFFECT_KEYS
    ability_keys = keys.ABILITY_KEYS
    shared_keys = keys.SHARED_KEYS
    leading_conditions = ("grappled", "poisoned", "charmed", "frightened")
    extra_rolls = ("conc", "sv")
    verbs = (using.ATTACK, using.USE, using.INVOKE, *verbs.VERBS)

    def derive(self, who: Fighter) -> Mapping[str, Value | Parts]:
        return sheet.derive(who)

    def status(self, who: Fighter) -> Status:
        return health.status(who)

    def health(self, who: Fighter) -> Health:
        return health.health(who)

    def damage_type(self, label: str, scene: Scene) -> str:
        return sheet.DAMAGE_TYPE.read(label, scene)

    def damage_types(self) -> Sequence[str]:
        return sheet.DAMAGE_TYPES

    def halved(self, damage: Damage) -> Damage:
        return damage._replace(parts={kind: amount // 2 for kind, amount in damage.parts.items()})

    def resist(self, who: Fighter, damage: Damage) -> Damage:
        return health.resist(who, damage)

    def wound(self, who: Fighter, amount: int, damage: Damage) -> None:
        health.wound(who, amount, damage)

    def heal(self, who: Fighter, amount: int) -> None:
        health.heal(who, amount)

    def corrected(self, who: Fighter, before: Values) -> None:
        if "hp" in before:
            health.stop_dying(who)
        if not who["hp"]:
            concentration.end(who)

    def died(self, who: Fighter, by: Fighter | None) -> None:
        concentration.end(who)
        traits.remind(who, "death")

    def joined(self, who: Fighter) -> None:
        traits.begin_innate_effect(who)

    def roll_check(self, who: Fighter, check: Check, name: str, label: str) -> Attempt:
        return d20.roll_check(who, check, name, label)

    def evades(self, who: Fighter, save: Check) -> bool:
        return traits.evades(who, save)

    def failed_save(
        self, who: Fighter, before: Values, spared: Damage | None, effects: Sequence[Effect]
    ) -> None:
        legendary_resistance.note_consequences(who, before, spared, effects)

    def failed_to_end(self, who: Fighter, effect: Effect) -> None:
        name = condition_changes.worsen(who, effect)
        if who["failed_save"]:
            who.mark(would_end=name)
            legendary_resistance.offer(who)

    def spend_action(self, who: Fighter, action: str) -> None:
        actions.spend(who, action)

    def check_ability(self, who: Fighter, ability: Ability) -> None:
        named = [name for slot in keys.listed(ability.keys, "multiattack") for name in slot.split("|")]
        for name in (*named, *keys.listed(ability.keys, "with")):
            if abilities.find(who, name) is None:
                raise Refusal(_("{who} has no ability “{word}”: define that one first.", who=who, word=name))

    def is_usable(self, ability: Ability) -> bool:
        return super().is_usable(ability) and "trait" not in ability.keys

    def condition(self, scene: Scene, name: str) -> tuple[str, Values] | None:
        return conditions.find(name)

    def condition_names(self, scene: Scene) -> Sequence[str]:
        return tuple(conditions.READY_MADE)

    def is_immune(self, who: Fighter, effect: Effect) -> bool:
        return effect.name in conditions.defences(who, "immune") and effect.name not in sheet.DAMAGE_TYPES

    def escapes(self, who: Fighter, keys: Values) -> bool:
        return attacks.is_too_large(who, keys)

    def effect_begun(self, who: Fighter, effect: Effect) -> None:
        concentration.effect_begun(who, effect)
        condition_changes.effect_begun(who, effect)
        if effect.name == "exhaustion":
            health.exhaust(who, effect)

    def effect_ended(self, who: Fighter, effect: Effect) -> None:
        concentration.effect_ended(who, effect)

    def turn_begins(self, who: Fighter) -> None:
        if who.abilities:
            legendary_resistance.forget_save(who)
            traits.regenerate(who)

    def rested(self, act: Act) -> None:
        rest.rested(act)

    def adapt_verb(self, verb: Verb) -> Verb:
        return verbs.adapted(verb)

    def queue_note(self, who: Fighter) -> QueueNote:
        return display.queue_note(who)

    def stat_block(self, who: Fighter) -> Iterable[SheetLine]:
        return display.lines(who)

    def ability_group(self, who: Fighter, ability: Ability) -> str:
        return display.group_of(ability)

    def describe_ability(self, who: Fighter, ability: Ability) -> str:
        return descriptions.of_ability(who, ability)

    def describe_row(self, row: Row) -> Sequence[tuple[str, str]] | None:
        return descriptions.of_spell(row) if row.table == "spells" else None

    def tracks(self, who: Fighter) -> Iterable[Track]:
        return health.tracks(who)

    def header_note(self, scene: Scene) -> str:
        return encounter.difficulty(scene) if scene.queue.phase == "setup" else ""

    def spoils(self, scene: Scene) -> Iterable[str]:
        return encounter.spoils(scene)

    def articles(self) -> Iterable[Article]:
        for name, condition in conditions.READY_MADE.items():
            yield Article(name, N_("condition"), condition.summary, names=condition.aka, command="effect ")

    def tactic(self, who: Fighter, enemy: Fighter) -> str | None:
        return tactics.attack(who, enemy)

    def usual_targets(self, who: Fighter, ability: Ability) -> int:
        return tactics.usual_targets(who, ability)

    def stat_block_reader(self) -> "StatBlockReader":
        from gmconsole.rules.fifth.stat_blocks.formats import FifthEditionReader

        return FifthEditionReader(self.book["creatures"])
