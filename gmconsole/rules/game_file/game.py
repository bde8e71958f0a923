"""The game that a game file defines."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from gmconsole.commands.common.conditions import USUAL
from gmconsole.commands.game import Article, Game
from gmconsole.commands.verb import Verb
from gmconsole.dice import Parts
from gmconsole.engine import effects
from gmconsole.engine.damage import USUAL_TYPES, Damage
from gmconsole.engine.fight_tables import row_key
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.hands import UNARMED
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.tables import GameTables
from gmconsole.engine.views import Health, QueueNote, SheetLine
from gmconsole.i18n import Refusal, _, plural
from gmconsole.model.events import FightChanged
from gmconsole.model.state import Status, Value, Values
from gmconsole.rules.game_file import fields, pages
from gmconsole.rules.game_file.definition import Definition
from gmconsole.rules.game_file.health import health_model
from gmconsole.rules.game_file.rolling import Rolling
from gmconsole.rules.game_file.scope import Scope
from gmconsole.rules.game_file.sheet_reader import ACTIONS_SPENT
from gmconsole.rules.game_file.turns import turns_of
from gmconsole.rules.game_file.verbs import healing_by_type, verbs_of

RECOVER = "recover"
"""The key of a condition for the check that may end it as its bearer's turn begins."""
_MOST_DOTS = 4


class FileGame(Game):
    pool_sets_cap = True
    marks = (ACTIONS_SPENT,)

    def __init__(self, game_id: str, book: GameTables, definition: Definition, source: str) -> None:
        """`source` is the file's text, which saves will hold. It is empty for a bundled game."""
        self.definition = definition
        self.source = source
        self.title, self.summary = definition.title, definition.summary
        self.fields = fields.fields_of(definition)
        self.tables = fields.tables_of(definition)
        self.turns = turns_of(definition)
        self._health = health_model(definition.health, definition.labels)
        self._rolling = Rolling(definition, self._health)
        self.verbs = verbs_of(definition, self._rolling, reloads=bool(source))
        keys = definition.sheet.keys
        self.rolled_from = {key: it.rolled for key, it in keys.items() if it.rolled}
        super().__init__(game_id, book)
        self._conditions = {row_key(name): (name, row) for name, row in definition.conditions.items()}
        self._derives = any(it.formula for it in keys.values())
        # A pool that a formula reads must have the sheet derived again whenever it changes.
        self.counters -= fields.names_in_formulas(definition)

    def with_book(self, book: GameTables) -> "FileGame":
        return FileGame(self.id, book, self.definition, self.source)

    def take_over(self, scene: Scene) -> None:
        if not self.source or scene.state.game_file == self.source:
            return
        scene.record(FightChanged(game_file=self.source))
        blank = fields.blank_sheet(self)
        for handle in scene.state.combatants:
            who = scene[handle]
            who.set(**{key: value for key, value in blank.items() if key not in who.sheet})
            who.cap_pools()
            self._health.fit(who, given=False)
            who.refresh()

    def derive(self, who: Fighter) -> Mapping[str, Value | Parts]:
        if not self._derives:
            return {}
        sheet = self.definition.sheet
        numbers: dict[str, int] = {}
        derived: dict[str, Parts] = {}
        scope = Scope(self.definition.labels, who, sheet=numbers)
        for key in sheet.order:
            entry, given = sheet.keys[key], who.given(key)
            if entry.formula:
                parts = derived[key] = dict(
                    who.given_or(key, scope.parts(entry.formula) if given is None else {})
                )
                given = sum(parts.values()) + sum(effect.adds.get(key, 0) for effect in who.effects)
            elif given is None:
                given = (
                    numbers[f"max_{key}"]
                    if entry.holds == "pool"
                    else entry.default
                    if isinstance(entry.default, int)
                    else 0
                )
            numbers[key] = given
        return derived

    def status(self, who: Fighter) -> Status:
        return self._health.status(who)

    def health(self, who: Fighter) -> Health:
        return self._health.view(who)

    def hurt(self, who: Fighter, amount: int) -> None:
        self._health.suffer(who, amount, {})

    def wound(self, who: Fighter, amount: int, damage: Damage) -> None:
        self._health.suffer(who, amount, damage.parts)

    def damage_types(self) -> Sequence[str]:
        return tuple(dict.fromkeys((*self.definition.health.types, *USUAL_TYPES)))

    def adapt_verb(self, verb: Verb) -> Verb:
        has_types = verb.name == "heal" and self.definition.health.types
        return healing_by_type(verb, self._health) if has_types else verb

    def heal(self, who: Fighter, amount: int) -> None:
        self._health.heal(who, amount)

    def armour(self, who: Fighter) -> int:
        """With no attacker, the attacker's numbers count as 0 and the weapon as `unarmed`."""
        if (formula := self.definition.attack.armour) is None:
            return 0
        weapon = who.scene.tables.row("weapons", UNARMED) if self.definition.weapons.rows else None
        return max(0, Scope(self.definition.labels, who, who, weapon, sheet={}).value(formula))

    def joined(self, who: Fighter) -> None:
        self._health.fit(who, given=False)

    def corrected(self, who: Fighter, before: Values) -> None:
        self._health.fit(who, given="wounds" in before)

    def turn_begins(self, who: Fighter) -> None:
        for effect in who.effects:
            condition = self.condition(who.scene, effect.name)
            if condition and RECOVER in condition[1] and who.up:
                effects.try_to_end(who, effect, str(condition[1][RECOVER]))

    def spend_action(self, who: Fighter, action: str) -> None:
        allowed = self._actions(who)
        if allowed == 0:
            who.scene.forbid("{who} has no action this turn.", who=who)
        elif allowed is not None and who[ACTIONS_SPENT] >= allowed:
            message = plural(
                "{who} has used the {n} action of this turn.", "{who} has used the {n} actions of this turn."
            )
            who.scene.forbid(message, who=who, n=allowed)
        who.mark(**{ACTIONS_SPENT: who[ACTIONS_SPENT] + 1})

    def tactic(self, who: Fighter, enemy: Fighter) -> str | None:
        """Where actions are not counted, the simulator makes one attack a turn."""
        allowed = self._actions(who)
        return f"attack {enemy.handle}" if who[ACTIONS_SPENT] < (1 if allowed is None else allowed) else None

    def condition(self, scene: Scene, name: str) -> tuple[str, Values] | None:
        return self._conditions.get(row_key(name))

    def condition_names(self, scene: Scene) -> Sequence[str]:
        return (*self.definition.conditions, *USUAL)

    def queue_note(self, who: Fighter) -> QueueNote:
        group = _(who.side) if self.turns.by_side and who.scene.running else ""
        with suppress(Refusal):
            if who.scene.running and who.up and (allowed := self._actions(who)) is not None:
                left = max(0, allowed - who[ACTIONS_SPENT])
                dots = "●" * left + "○" * (allowed - left) if allowed <= _MOST_DOTS else f"{left}/{allowed}"
                return QueueNote(group, actions=dots)
        return QueueNote(group)

    def sheet_lines(self, who: Fighter) -> Iterable[SheetLine]:
        # A formula that cannot be worked out says so when it is played.
        with suppress(Refusal):
            yield from pages.roll_lines(self.definition, who, self._health.modifier(who))

    def rule_pages(self) -> Sequence[Mapping[str, Any]]:
        with self.terms():
            return pages.rule_pages(self.definition)

    def articles(self) -> Iterable[Article]:
        return pages.condition_articles(self.definition.conditions)

    def _actions(self, who: Fighter) -> int | None:
        formula = self.definition.turns.actions
        return None if formula is None else max(0, Scope(self.definition.labels, who).value(formula))
