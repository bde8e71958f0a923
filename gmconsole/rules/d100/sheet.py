"""The sheet, and the columns of the tables."""

from gmconsole.rules.kit import (
    N_,
    Choice,
    DiceText,
    Either,
    Field,
    Fighter,
    Item,
    Number,
    Row,
    Switch,
    Table,
    hands,
)

_PERCENT = Number(0, 999)
_MODIFIER = Number(-999, 999)

ATTRIBUTES = (
    Field("dexterity", N_("dexterity"), Number(0, 999), aka=("dextérité",)),
    Field("endurance", N_("endurance"), Number(1, 999)),
)
SKILLS = (
    Field("brawl", N_("brawl"), _PERCENT, N_("Skills"), aka=("mains-nues",)),
    Field("melee", N_("melee"), _PERCENT, N_("Skills"), aka=("corps-à-corps",)),
    Field("shoot", N_("shoot"), _PERCENT, N_("Skills"), aka=("tir",)),
    Field("dodge", N_("dodge"), _PERCENT, N_("Skills"), aka=("esquive",)),
)
FIELDS = (
    *ATTRIBUTES,
    *SKILLS,
    Field(
        "hp",
        N_("hit points"),
        Number(0, 9999),
        N_("Condition"),
        "pool",
        "max_hp",
        True,
        aka=("points-de-vie", "pv"),
    ),
    hands.IN_HAND,
    hands.weapons_field("arme", "armes"),
    Field(
        "armour",
        N_("armour"),
        Either(Number(0, 999), Item("armour", N_("armour"), "ARMOUR")),
        N_("Kit"),
        "optional",
        aka=("armure", "points-d'armure", "armor"),
    ),
    Field("max_hp", N_("most hit points"), Number(1, 9999), N_("Maximums"), "derived"),
)

TABLES = {
    "weapons": Table(
        N_("Weapons"),
        {
            "skill": Choice(
                "brawl", "melee", "shoot", what=N_("skill"), aka={it.key: it.aka for it in SKILLS}
            ),
            "damage": DiceText(),
            "range": Number(0, 99999),
            "firearm": Switch(),
        },
        required=("skill", "damage"),
    ),
    "armour": Table(N_("Armour"), {"points": Number(0, 999)}, required=("points",)),
    "ranges": Table(
        N_("Ranges"), {"up_to": Number(1), "modifier": _MODIFIER}, required=("up_to", "modifier")
    ),
    "light": Table(N_("Light"), {"modifier": _MODIFIER}, required=("modifier",)),
    "cover": Table(N_("Cover"), {"modifier": _MODIFIER}, required=("modifier",)),
}


def armour_points(who: Fighter) -> int:
    worn = who.item("armour", "armour")
    return worn["points"] if worn else who["armour"]


def is_missile(weapon: Row) -> bool:
    return weapon.word("skill") == "shoot" or weapon["range"] > 0


def is_bare_handed(weapon: Row) -> bool:
    return weapon.word("skill") == "brawl"
