"""The sheet, the columns of the tables, and what equipment and effects make of a characteristic."""

import re

from gmconsole.rules.kit import (
    N_,
    Choice,
    Dice,
    Field,
    Fighter,
    Item,
    ListOf,
    Number,
    Parts,
    Row,
    Scene,
    Table,
    Value,
    Word,
    hands,
    one_of,
    pool_of,
)


class _Cell(ListOf):
    spans = True

    def read(self, text: str, scene: Scene) -> Value:
        return super().read(re.sub(r"\s*[,;]\s*|\s+", ",", text.strip()), scene)


CELL = _Cell(Number(), 2, "X,Y")
_SCORE, _AMOUNT = Number(0, 900), Number(0)
_FIGHTING, _MAGIC, _TURN = N_("Fighting"), N_("Magic"), N_("Each turn")
_CONDITION, _KIT = N_("Condition"), N_("Kit")

CHARACTERISTICS = (
    Field("cc", N_("melee"), _SCORE, _FIGHTING, "adjusted", aka=("corps-à-corps",)),
    Field("ct", N_("shooting"), _SCORE, _FIGHTING, "adjusted", aka=("tir",)),
    Field("f", N_("strength"), _SCORE, _FIGHTING, "adjusted", aka=("strength", "force")),
    Field("e", N_("endurance"), _SCORE, _FIGHTING, "adjusted", aka=("endurance",)),
    Field("agi", N_("agility"), _SCORE, _FIGHTING, "adjusted", aka=("agility", "agilité")),
    Field("p", N_("sight"), _SCORE, _FIGHTING, "adjusted", aka=("sight", "vision")),
    Field("fm", N_("will"), _SCORE, _MAGIC, "adjusted", aka=("will", "volonté")),
    Field("m", N_("magic"), _SCORE, _MAGIC, "adjusted", aka=("magic", "magie")),
    Field("spd", N_("speed"), Number(0, 33), _TURN, "adjusted", aka=("speed", "vitesse")),
    Field("a", N_("actions a turn"), _SCORE, _TURN, "adjusted"),
    Field("mvt", N_("steps a turn"), _SCORE, _TURN, "adjusted"),
    Field("r", N_("life a turn"), _SCORE, _TURN, "adjusted"),
    Field("rm", N_("mana a turn"), _SCORE, _TURN, "adjusted"),
)
FIELDS = (
    Field("hp", N_("life"), _AMOUNT, _CONDITION, "pool", cap="max_hp", vital=True),
    Field("mana", N_("mana"), _AMOUNT, _CONDITION, "pool", cap="max_mana"),
    Field("malus", N_("malus"), _AMOUNT, _CONDITION, "pool"),
    Field("actions", N_("actions left"), _SCORE, _CONDITION, "pool", lasting=False),
    Field("steps", N_("steps left"), _SCORE, _CONDITION, "pool", lasting=False),
    Field("at", N_("cell"), CELL, _CONDITION, "optional", lasting=False, aka=("case", "position", "pos")),
    hands.IN_HAND,
    hands.weapons_field("arme"),
    Field("wear", N_("worn"), ListOf(Item("wear", N_("piece of equipment"))), _KIT),
    Field("ammo", N_("ammunition"), _AMOUNT, _KIT, aka=("munitions",)),
    Field("bag", N_("bag"), ListOf(Word(), hint="ITEM,…"), _KIT, aka=("inventaire",)),
    *CHARACTERISTICS,
    Field("max_hp", N_("full life"), Number(1), N_("Standing"), aka=("pv",)),
    Field("max_mana", N_("full mana"), _AMOUNT, N_("Standing"), aka=("pm",)),
    Field("rank", N_("rank"), _SCORE, N_("Standing"), aka=("rang",)),
    Field("xp", N_("experience"), _AMOUNT, N_("Standing"), aka=("expérience",)),
)
LABELS = {field.key: field.label for field in FIELDS}
_KEYS = tuple(field.key for field in CHARACTERISTICS)

CHARACTERISTIC = one_of(CHARACTERISTICS, N_("characteristic"))
CHANGES = dict.fromkeys(_KEYS, Number(-99, 99))
_WEAPON_KIND = Choice(
    "melee", "missile", "thrown", aka={"melee": ("corps-à-corps",), "missile": ("tir",), "thrown": ("jet",)}
)
TABLES = {
    "weapons": Table(N_("Weapons"), {"kind": _WEAPON_KIND, **CHANGES}, required=("kind",)),
    "wear": Table(N_("Equipment"), CHANGES),
    "items": Table(N_("Items"), dict.fromkeys(("hp", "mana", "malus"), _AMOUNT)),
    "effects": Table(N_("Effects of spells"), CHANGES),
    "spells": Table(
        N_("Spells"),
        {
            "mana": _AMOUNT,
            "kind": Choice(
                "offensive", "defensive", aka={"offensive": ("offensif",), "defensive": ("défensif",)}
            ),
            "range": Choice("sight", "melee", "self", aka={"self": ("soi",)}),
            "bonus": _SCORE,
            "heals": CHARACTERISTIC,
            "effect": Item("effects", N_("effect")),
        },
        required=("mana", "kind"),
    ),
}


def changes_of(row: Row) -> dict[str, int]:
    """What a weapon, a piece of equipment or an effect adds to each characteristic."""
    return {key: row[key] for key in row.values if key in CHANGES and row[key]}


def characteristics(who: Fighter, weapon: Row) -> dict[str, Value | Parts]:
    """As they stand with `weapon` in hand, what is worn, and effects. None goes below 0."""
    worn = (who.scene.tables.row("wear", piece) for piece in who.words("wear"))
    sources = [(str(row.label), changes) for row in (weapon, *worn) if (changes := changes_of(row))]
    sources += [(effect.name, dict(effect.changes)) for effect in who.effects]
    changed: dict[str, dict[str, int]] = {}
    for source, changes in sources:
        for key, amount in changes.items():
            parts = changed.setdefault(key, {N_("base"): who.given(key) or 0})
            parts[source] = parts.get(source, 0) + amount
    for parts in changed.values():
        if (total := sum(parts.values())) < 0:
            parts[N_("never below 0")] = -total
    return {key: changed.get(key) or who.given(key) or 0 for key in _KEYS}


def wielding(who: Fighter, weapon: Row, key: str) -> int:
    """A characteristic as it would stand with `weapon` in hand."""
    if weapon.id == hands.in_hand(who):
        return who[key]
    value = characteristics(who, weapon)[key]
    return sum(value.values()) if isinstance(value, dict) else int(str(value))


def dice_of(who: Fighter, score: int) -> Dice:
    """Rule 6: a characteristic is so many dice, summed."""
    return pool_of(score, who.scene.number("die"))
