"""The sheet, and the columns of the tables."""

from gmconsole.rules.kit import N_, Choice, Field, ListOf, Number, Table, hands, one_of
from gmconsole.rules.pyramid.wounds import check_row

_SCORE = Number(0, 99)

ATTRIBUTES = (
    Field("strength", N_("strength"), Number(1, 99), aka=("сила",)),
    Field("agility", N_("agility"), Number(1, 99), aka=("ловкость",)),
)
SKILLS = tuple(
    Field(key, label, _SCORE, N_("Skills"), aka=aka)
    for key, label, aka in (
        ("brawl", N_("brawl"), ()),
        ("sword", N_("sword"), ("меч",)),
        ("axe", N_("axe"), ()),
        ("spear", N_("spear"), ()),
        ("knife", N_("knife"), ()),
        ("bow", N_("bow"), ("лук",)),
        ("throwing", N_("throwing"), ("метание",)),
        ("martial", N_("martial arts"), ("боевые-искусства",)),
    )
)
FIELDS = (
    *ATTRIBUTES,
    *SKILLS,
    hands.IN_HAND,
    hands.weapons_field("оружие"),
    Field("armour", N_("armour"), _SCORE, N_("Kit"), aka=("armor",)),
    Field("arrows", N_("arrows"), Number(0, 9999), N_("Kit"), "optional", aka=("стрелы",)),
    Field("wounds", N_("wounds"), ListOf(_SCORE), N_("Condition"), "pool", vital=True, aka=("ранения",)),
    Field("modifier", N_("modifier"), Number(), N_("Condition"), "reported"),
)
LABELS = {field.key: field.label for field in FIELDS}

ATTRIBUTE = one_of(ATTRIBUTES, N_("attribute"))
SKILL = one_of(SKILLS, N_("skill"))

TABLES = {
    "weapons": Table(
        N_("Weapons"),
        {"skill": SKILL, "dice": _SCORE, "missile": Choice("no", "shot", "thrown"), "blocks": _SCORE},
        required=("skill", "dice"),
    ),
    "pyramids": Table(
        N_("Pyramids"),
        {
            "strength": _SCORE,
            "circles": ListOf(Number(1, 12)),
            "thresholds": ListOf(Number(1)),
            "killed_above": Number(1),
            "modifiers": ListOf(Number(-99, 99)),
        },
        required=("strength", "circles", "thresholds", "killed_above", "modifiers"),
        check=check_row,
    ),
}
