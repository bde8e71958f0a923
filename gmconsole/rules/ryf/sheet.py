"""The sheet, what is derived from it, and the columns of the tables."""

from gmconsole.rules.kit import (
    N_,
    Choice,
    DiceText,
    Field,
    Fighter,
    Item,
    ListOf,
    Number,
    Parts,
    Switch,
    Table,
    Text,
    Value,
    Who,
    hands,
    one_of,
    summed,
)

_SCORE = Number(0, 999)
_BONUS = Number(-999, 999)
_POINTS = Number(0, 99_999)
_KIT, _COMBAT, _CONDITION = N_("Kit"), N_("Attack and defence"), N_("Condition")

ATTRIBUTES = (
    Field("physique", N_("physique"), Number(1, 99_999), role="derived", aka=("físico",)),
    Field("agility", N_("agility"), aka=("agilidad",)),
    Field("mind", N_("mind"), aka=("mente",)),
    Field("perception", N_("perception"), aka=("percepción",)),
)
SKILLS = tuple(
    Field(key, label, _SCORE, N_("Skills"), aka=aka)
    for key, label, aka in (
        ("melee", N_("melee"), ("cuerpo-a-cuerpo",)),
        ("ranged", N_("ranged"), ("a-distancia",)),
        ("dodge", N_("dodge"), ("esquivar",)),
        ("reflexes", N_("reflexes"), ("reflejos",)),
        ("ride", N_("ride"), ("cabalgar",)),
        ("stealth", N_("stealth"), ("sigilo",)),
        ("notice", N_("notice"), ("advertir",)),
        ("power", N_("power"), ("poder",)),
    )
)
FIELDS = (
    *ATTRIBUTES,
    *SKILLS,
    Field("attack", N_("attack"), _BONUS, _COMBAT, "optional", aka=("ataque",)),
    Field("damage", N_("damage"), DiceText(), _COMBAT, "optional", aka=("daño",)),
    Field("precision", N_("precision"), _BONUS, _COMBAT, "optional", aka=("precisión",)),
    Field("defence", N_("defence"), _BONUS, _COMBAT, "derived", aka=("defensa", "defense")),
    Field("absorption", N_("absorption"), _SCORE, _COMBAT, "derived", aka=("absorción",)),
    Field("encumbrance", N_("encumbrance"), _SCORE, _COMBAT, "derived", aka=("estorbo",)),
    Field("initiative", N_("initiative"), _BONUS, _COMBAT, "derived", aka=("iniciativa",)),
    hands.IN_HAND,
    hands.weapons_field("arma", "armas"),
    Field("armour", N_("armour"), Item("armour", N_("armour")), _KIT, "optional", aka=("armadura", "armor")),
    Field("shield", N_("shield"), Item("shields", N_("shield")), _KIT, "optional", aka=("escudo",)),
    Field("mount", N_("mount"), Who(), _KIT, "optional", aka=("montura", "caballo")),
    Field(
        "hp", N_("hp"), Number(), _CONDITION, "pool", "max_hp", vital=True, aka=("salud", "puntos-de-salud")
    ),
    Field("mana", N_("mana"), _POINTS, _CONDITION, "pool", "max_mana", aka=("maná", "puntos-de-maná")),
    Field(
        "energy",
        N_("energy"),
        _POINTS,
        _CONDITION,
        "pool",
        "max_energy",
        aka=("energía", "puntos-de-energía"),
    ),
    Field("major", N_("major actions"), _SCORE, _CONDITION, "pool", lasting=False, aka=("mayor",)),
    Field("minor", N_("minor actions"), _SCORE, _CONDITION, "pool", lasting=False, aka=("menor",)),
    Field("max_hp", N_("max hp"), Number(1, 99_999), _CONDITION, "derived"),
    Field("max_mana", N_("max mana"), _POINTS, _CONDITION, "derived"),
    Field("max_energy", N_("max energy"), _POINTS, _CONDITION, "derived"),
)
LABELS = {field.key: field.label for field in FIELDS}

ATTRIBUTE = one_of(ATTRIBUTES, N_("attribute"))
SKILL = one_of(SKILLS, N_("skill"))

_OUTCOME = {
    **dict.fromkeys(("damage", "heal"), DiceText()),
    **dict.fromkeys(("armour", "half", "skip"), Switch()),
    **dict.fromkeys(("save", "effect", "ends"), Text()),
    **dict.fromkeys(("rounds", "bleed", "regen"), _SCORE),
    **dict.fromkeys(("attack", "defence", "absorption", "agility", "perception"), _BONUS),
}
"""What a power or a potion does, as keys of `ability`."""
TABLES = {
    "powers": Table(
        N_("Powers"),
        {"cost": Number(1, 999), "difficulty": _SCORE, "technique": Switch(), **_OUTCOME},
        required=("cost", "difficulty"),
    ),
    "potions": Table(N_("Potions"), _OUTCOME),
    "weapons": Table(
        N_("Weapons"),
        {
            "damage": DiceText(),
            "precision": _BONUS,
            "light": Switch(),
            "ranges": ListOf(Number(1), 3, "SHORT,MEDIUM,LONG"),
            "shots": _SCORE,
            "reload": Choice("major", "minor"),
        },
        required=("damage",),
    ),
    "armour": Table(N_("Armour"), {"absorption": _SCORE, "encumbrance": _SCORE}, required=("absorption",)),
    "shields": Table(N_("Shields"), {"defence": _SCORE, "cover": _SCORE, "encumbrance": _SCORE}),
    "distances": Table(N_("Distances"), {"difficulty": _SCORE}, required=("difficulty",)),
    "cover": Table(N_("Cover"), {"difficulty": _SCORE}, required=("difficulty",)),
}

MAXIMA = {
    "max_hp": ("physique", "hp-per-physique"),
    "max_mana": ("mind", "mana-per-mind"),
    "max_energy": ("physique", "energy-per-physique"),
}
"""Each pool's maximum: an attribute, and the number that multiplies it."""


def scores(who: Fighter, *keys: str) -> dict[str, int]:
    return {LABELS[key]: who[key] for key in keys if key}


def derive(who: Fighter) -> dict[str, Value | Parts]:
    number, physique = who.scene.number, _physique(who)
    encumbrance = who.given_or("encumbrance", _worn(who, "encumbrance"))
    defence = {**scores(who, "agility", "dodge"), N_("base"): number("base-defence"), **_worn(who, "defence")}
    derived: dict[str, Value | Parts] = {
        "physique": physique,
        "defence": _with_stances(who, who.given_or("defence", defence)),
        "absorption": who.given_or("absorption", _worn(who, "absorption")),
        "encumbrance": encumbrance,
        "initiative": initiative(who, sum(encumbrance.values()) + who.added("encumbrance")),
        "in_hand": hands.in_hand(who),
    }
    for key, (attribute, times) in MAXIMA.items():
        given = who.given(key)
        # Effects reach physique itself only after this, since it is derived too.
        score = max(1, physique + who.added(attribute)) if attribute == "physique" else max(0, who[attribute])
        derived[key] = score * number(times) if given is None else given
    return derived


def initiative(who: Fighter, encumbrance: int) -> Parts:
    return who.given_or(
        "initiative", {**scores(who, "perception", "reflexes"), N_("encumbrance"): -encumbrance}
    )


def _physique(who: Fighter) -> int:
    """A creature's line has none, so it follows from the hit points."""
    if given := who.given("physique"):
        return given
    if max_hp := who.given("max_hp"):
        return -(-max_hp // who.scene.number("hp-per-physique"))
    return who.scene.tables.row("sheets", "default")["physique"] or 1


def _worn(who: Fighter, column: str) -> Parts:
    """What the armour and the shield give."""
    worn = (who.item("armour", "armour"), who.item("shield", "shields"))
    return {row.label: row[column] for row in worn if row}


def _with_stances(who: Fighter, defence: Parts) -> Parts:
    if who["defending"]:
        defence = {**defence, N_("defending"): who.scene.number("defend")}
    return summed(defence, who.from_effects("defence"))
