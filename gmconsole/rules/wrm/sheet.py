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
    Row,
    Scene,
    Switch,
    Table,
    Value,
    Word,
    _,
    fold,
    hands,
    one_of,
    summed,
)

_SCORE = Number(0, 99)
_POINTS = Number(0, 9999)
_SKILLS = (
    N_("awareness"),
    N_("herbalism"),
    N_("thaumaturgy"),
    N_("unarmed"),
    N_("axes"),
    N_("blunt"),
    N_("swords"),
    N_("polearms"),
    N_("daggers"),
    N_("thrown"),
    N_("bows"),
    N_("firearms"),
)
_SKILLS_AKA = {
    # As a skill of the GM's own, `sword` would do nothing.
    **{skill.removesuffix("s"): str(skill) for skill in _SKILLS if skill.endswith("s")},
    "alerta": "awareness",
    "herbalismo": "herbalism",
    "daga": "daggers",
    "dagas": "daggers",
}


class _Skill(Word):
    """One of the game's skills, or any word of the GM's own."""

    hint = "SKILL"

    def read(self, text: str, scene: Scene) -> str:
        return _SKILLS_AKA.get(fold(text)) or super().read(text, scene)

    def show(self, value: Value, scene: Scene) -> str:
        return _(str(value))


SKILL = _Skill(*map(str, _SKILLS))
ATTRIBUTES = (
    Field("warrior", N_("warrior"), _SCORE, aka=("guerrero",)),
    Field("rogue", N_("rogue"), _SCORE, aka=("pícaro", "ladrón")),
    Field("mage", N_("mage"), _SCORE, aka=("mago",)),
)
ATTRIBUTE = one_of(ATTRIBUTES, N_("attribute"))
FIELDS = (
    *ATTRIBUTES,
    Field("skills", N_("skills"), ListOf(SKILL), aka=("habilidades", "habilidad")),
    Field(
        "hp",
        N_("hit points"),
        _POINTS,
        N_("Condition"),
        "pool",
        "max_hp",
        True,
        aka=("puntos-de-golpe", "pg"),
    ),
    Field("mana", N_("mana"), _POINTS, N_("Condition"), "pool", "max_mana"),
    Field("fate", N_("fate"), _POINTS, N_("Condition"), "pool", "max_fate"),
    Field("defence", N_("defence"), _POINTS, N_("Attack and defence"), "derived", aka=("defensa", "defense")),
    Field("attacks", N_("attacks a turn"), Number(1, 99), N_("Attack and defence"), aka=("ataques",)),
    hands.weapons_field("arma", "armas"),
    Field(
        "armour", N_("armour"), Item("armour", N_("armour"), "ARMOUR"), N_("Kit"), "optional", aka=("armor",)
    ),
    Field("shield", N_("shield"), Item("shields", N_("shield"), "SHIELD"), N_("Kit"), "optional"),
    Field("damage", N_("natural damage"), DiceText(), N_("Kit"), "optional", aka=("daño",)),
    Field(
        "max_hp",
        N_("most hit points"),
        Number(1, 9999),
        N_("Maximums"),
        "derived",
        aka=("puntos-de-golpe-máximos",),
    ),
    Field("max_mana", N_("most mana"), _POINTS, N_("Maximums"), "derived"),
    Field("max_fate", N_("most fate"), _POINTS, N_("Maximums"), "derived"),
)

_PROTECTION = {"defence": _SCORE, "mana": _SCORE}
TABLES = {
    "weapons": Table(
        N_("Weapons"),
        {
            "skill": SKILL,
            "attribute": ATTRIBUTE,
            "damage": DiceText(),
            "halved": Switch(),
            "range": _POINTS,
            "reload": Switch(),
        },
        required=("skill", "attribute", "damage"),
    ),
    "armour": Table(N_("Armour"), _PROTECTION, required=("defence",)),
    "shields": Table(N_("Shields"), _PROTECTION, required=("defence",)),
    "circles": Table(N_("Circles of magic"), {"difficulty": _SCORE, "mana": _SCORE}, ("difficulty", "mana")),
    "spells": Table(
        N_("Spells"),
        {
            "circle": Number(1, 99),
            "effect": Choice("damage", "healing"),
            "amount": DiceText(),
            "enhancement": _SCORE,
            "several": Switch(),
        },
        required=("circle", "effect", "amount"),
    ),
    "difficulties": Table(N_("Difficulties"), {"value": _SCORE}, required=("value",)),
}


def worn(who: Fighter) -> list[Row]:
    return [row for row in (who.item("armour", "armour"), who.item("shield", "shields")) if row]


def derive(who: Fighter) -> dict[str, Parts]:
    number = who.scene.number
    defence: Parts = {
        N_("base"): number("base-defence"),
        N_("half of warrior and rogue"): (who["warrior"] + who["rogue"]) // 2,
        **{row.label: row["defence"] for row in worn(who)},
    }
    least_fate = number("least-fate")
    fate: Parts = {N_("rogue"): who["rogue"]} if who["rogue"] >= least_fate else {N_("minimum"): least_fate}
    return {
        "max_hp": who.given_or("max_hp", {N_("base"): number("base-hp"), N_("warrior"): who["warrior"]}),
        "max_mana": who.given_or("max_mana", {N_("mage"): number("mana-per-mage") * who["mage"]}),
        "max_fate": who.given_or("max_fate", fate),
        "defence": summed(who.given_or("defence", defence), who.from_effects("defence")),
    }
