"""A combatant while a command is being decided: a working copy that the rules read and change."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gmconsole.dice import Call, Dice, Parts, summed
from gmconsole.engine.damage import Damage
from gmconsole.engine.schema.tables import Readable, Row
from gmconsole.i18n import N_, fold
from gmconsole.model.events import Hurt
from gmconsole.model.state import Combatant, Effect, Status, Value, Values

if TYPE_CHECKING:
    from gmconsole.engine.scene import Scene

KILLED = "killed"
_NEWS = {"down": N_("{who} is down"), "dead": N_("{who} is dead")}
_CHANGING = (
    "name",
    "side",
    "hidden",
    "out",
    "initiative",
    "sheet",
    "marks",
    "effects",
    "abilities",
    "counters",
    "mob",
    "alias",
    "_derived",
    "_status",
)


class Fighter(Readable):
    """`who["hp"]` reads a number as it stands; `word`, `words`, `numbers` and `dice` read the other kinds."""

    __slots__ = ("_derived_keys", "_known_keys", "before", "handle", "hazard", "scene", *_CHANGING)

    def __init__(self, scene: "Scene", before: Combatant) -> None:
        self.scene = scene
        self.before = before
        self.handle = before.handle
        self.name = before.name
        self.side = before.side
        self.hidden = before.hidden
        self.out = before.out
        self.initiative = before.initiative
        self.mob = before.mob
        self.alias = before.alias
        self.hazard = before.hazard
        # These five are replaced, never changed in place, so a copy of the fighter is cheap.
        self.sheet = before.sheet
        self.marks = before.marks
        self.effects = before.effects
        self.abilities = before.abilities
        self.counters = before.counters
        self._derived: Values | None = None
        self._status = before.status
        self._derived_keys, self._known_keys = scene.rules.derived_keys, scene.rules.known_keys

    def __str__(self) -> str:
        return self.name

    def value(self, key: str) -> Value:
        if key in self._derived_keys:
            return (self._derived or self.derived)[key]
        if key in self.sheet:
            value = self.sheet[key]
            return value + self.added(key) if self.effects and isinstance(value, int) else value
        if key not in self._known_keys and key not in self.marks:
            self.scene.rules.check_key(key)
        return self.marks.get(key, "")

    def __getitem__(self, key: str) -> int:
        # The rules' commonest call, so it does the work of `value` itself.
        if key in self._derived_keys:
            value = (self._derived or self.derived)[key]
        elif key in self.sheet:
            value = self.value(key) if self.effects else self.sheet[key]
        else:
            value = self.marks.get(key, 0) if key in self._known_keys else self.value(key)
        return value if isinstance(value, int) else 0

    def added(self, key: str) -> int:
        """What effects add to a number of the sheet."""
        return sum(effect.adds[key] for effect in self.effects if key in effect.adds)

    def given(self, key: str) -> int | None:
        """A number of the sheet with what effects add, before anything is derived; None if it was left empty."""
        value = self.sheet.get(key)
        if not isinstance(value, int):
            if key not in self._known_keys:
                self.scene.rules.check_key(key)
            return None
        return (
            value + self.added(key) if self.effects and key not in self.scene.rules.computed_keys else value
        )

    def given_or(self, key: str, parts: Parts) -> Parts:
        """The parts of a derived value, unless the sheet gives it directly."""
        value = self.given(key)
        return parts if value is None else {N_("given"): value}

    def item(self, key: str, table: str) -> Row | None:
        """The row of a piece of kit, if there is one."""
        row_id = self.word(key)
        return self.scene.tables.row(table, row_id) if row_id else None

    def other(self, key: str) -> "Fighter | None":
        """The combatant that a value names, if it is still in the fight."""
        handle = self.word(key).removeprefix("@")
        return self.scene[handle] if handle in self.scene.state.combatants else None

    @property
    def derived(self) -> Values:
        if self._derived is None:
            self._derived = {
                key: sum(value.values()) if isinstance(value, dict) else value  # type: ignore[misc]
                for key, value in self.derive().items()
            }
        return self._derived

    def derive(self) -> Mapping[str, Value | Parts]:
        """What the game derives from the sheet, with each effect that adds to it as a part of its own."""
        rules = self.scene.rules
        derived = rules.derive(self)
        for effect in self.effects:
            for key in rules.computed_keys.intersection(effect.adds):
                value = derived.get(key, 0)
                parts = value if isinstance(value, dict) else {"": value if isinstance(value, int) else 0}
                derived = {**derived, key: dict(summed(parts, {effect.name: effect.adds[key]}))}
        return derived

    @property
    def is_derived(self) -> bool:
        return self._derived is not None

    @property
    def status(self) -> Status:
        return self._status

    @property
    def up(self) -> bool:
        return not self.out and self._status in ("ok", "wounded")

    def set(self, /, **values: Value) -> None:
        """Change values of the sheet."""
        self.sheet = {**self.sheet, **values}
        if not self.scene.rules.counters.issuperset(values):
            self._derived = None

    def gain(self, key: str, amount: int) -> int:
        """Add to a pool, as far as its cap allows. Gives what was really gained."""
        cap, now = self.scene.rules.caps.get(key), self[key]
        gained = max(0, min(amount, self[cap] - now)) if cap else amount
        self.set(**{key: now + gained})
        return gained

    def spend(self, key: str, amount: int = 1) -> None:
        """Take from a pool, which stops at 0."""
        self.set(**{key: max(0, self[key] - amount)})

    def cap_pools(self) -> None:
        """No pool passes its maximum, and one left empty is full."""
        for key, cap in self.scene.rules.caps.items():
            now = self.given(key)
            if now is None or now > self[cap]:
                self.set(**{key: self[cap]})

    def mark(self, /, **marks: Value) -> None:
        """Keep the rules' own notes, which read like values of the sheet but are no part of it."""
        for key, new in marks.items():
            if key not in self._known_keys:
                self.scene.rules.check_key(key)
            if new != (old := self.marks.get(key)) and (new or old):
                self.marks = {**self.marks, key: new}
                self._derived = None

    def call(self, name: str, dice: Dice, label: str, mods: Parts | None = None) -> Call:
        """A roll of this one's, for `Scene.roll`."""
        return Call(name, dice, label, self.handle, mods or {})

    def hurt(self, amount: int, by: "Fighter | None" = None, armour: int = 0) -> int:
        """Take damage, less `armour`, by the rules of the game. Gives what came through."""
        return self.take(Damage({"": amount}, by), armour)

    def take(self, damage: Damage, armour: int = 0) -> int:
        """`hurt`, for damage that has labels, a source or a critical hit behind it."""
        rules, by = self.scene.rules, damage.by
        damage = rules.resist(self, damage)
        amount = damage.amount
        taken = max(0, amount - armour)
        labels = {label: part for label, part in damage.parts.items() if label}
        self.scene.record(
            Hurt(
                self.handle,
                taken,
                by.handle if by else "",
                amount - taken,
                labels,
                damage.source,
                damage.critical,
            )
        )
        if taken:
            rules.wound(self, taken, damage)
            self.settle(by)
        return taken

    def kill(self, by: "Fighter | None" = None) -> None:
        self.mark(killed=1)
        self.settle(by)

    def settle(self, by: "Fighter | None" = None) -> None:
        """Bring the status up to date. Hurting, effects and the end of each command do it by themselves."""
        status: Status = "dead" if self.marks.get(KILLED) else self.scene.rules.status(self)
        was, self._status = self._status, status
        if status == was:
            return
        if status in _NEWS:
            self.scene.log.tell(_NEWS[status], who=self)
        elif was in _NEWS:
            self.scene.log.tell("{who} is up again", who=self)
        if status == "dead":
            self.mark(killed=1)
            self.scene.rules.died(self, by)
        if status in _NEWS:
            self.scene.fallen.append(self)

    def refresh(self) -> None:
        """Derive everything again, because something outside the sheet has changed: an effect, an option."""
        self.sheet = {**self.sheet}
        self._derived = None
        self.settle()

    def effect(self, name: str) -> Effect | None:
        for effect in self.effects:
            if fold(effect.name) == fold(name):
                return effect
        return None

    def from_effects(self, key: str) -> dict[str, int]:
        """What each effect adds to `attack`, to `defence`, or to a value of the sheet."""
        if not self.effects:
            return {}
        if key in ("attack", "defence"):
            return {effect.name: added for effect in self.effects if (added := getattr(effect, key))}
        return {effect.name: effect.changes[key] for effect in self.effects if key in effect.changes}

    def snapshot(self) -> tuple[Any, ...]:
        return tuple(getattr(self, name) for name in _CHANGING)

    def restore(self, snapshot: tuple[Any, ...]) -> None:
        for name, value in zip(_CHANGING, snapshot, strict=True):
            setattr(self, name, value)
