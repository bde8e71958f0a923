"""The sheet: six scores, and the bonuses that follow from them."""

from collections.abc import Iterable
from fractions import Fraction

from gmconsole.rules.kit import (
    N_,
    Choice,
    DiceText,
    Either,
    Field,
    Fighter,
    Kind,
    ListOf,
    Number,
    Parts,
    Refusal,
    Scene,
    Text,
    Value,
    _,
    fold,
    unknown,
)

SCORES = {
    "str": N_("strength"),
    "dex": N_("dexterity"),
    "con": N_("constitution"),
    "int": N_("intelligence"),
    "wis": N_("wisdom"),
    "cha": N_("charisma"),
}
SHORT_NAMES = dict(
    zip(SCORES, (N_("STR"), N_("DEX"), N_("CON"), N_("INT"), N_("WIS"), N_("CHA")), strict=True)
)
SAVES = {
    "str_save": N_("strength save"),
    "dex_save": N_("dexterity save"),
    "con_save": N_("constitution save"),
    "int_save": N_("intelligence save"),
    "wis_save": N_("wisdom save"),
    "cha_save": N_("charisma save"),
}
SKILLS = {
    "acrobatics": ("dex", N_("acrobatics")),
    "animal_handling": ("wis", N_("animal handling")),
    "arcana": ("int", N_("arcana")),
    "athletics": ("str", N_("athletics")),
    "deception": ("cha", N_("deception")),
    "history": ("int", N_("history")),
    "insight": ("wis", N_("insight")),
    "intimidation": ("cha", N_("intimidation")),
    "investigation": ("int", N_("investigation")),
    "medicine": ("wis", N_("medicine")),
    "nature": ("int", N_("nature")),
    "perception": ("wis", N_("perception")),
    "performance": ("cha", N_("performance")),
    "persuasion": ("cha", N_("persuasion")),
    "religion": ("int", N_("religion")),
    "sleight_of_hand": ("dex", N_("sleight of hand")),
    "stealth": ("dex", N_("stealth")),
    "survival": ("wis", N_("survival")),
}
"""Each with its score and its label."""
LABELS = {**SCORES, **SAVES, **{key: label for key, (_score, label) in SKILLS.items()}}
SIZES = (N_("tiny"), N_("small"), N_("medium"), N_("large"), N_("huge"), N_("gargantuan"))
WEAPON_TYPES = (N_("bludgeoning"), N_("piercing"), N_("slashing"))
DAMAGE_TYPES = (
    *WEAPON_TYPES,
    *(N_("acid"), N_("cold"), N_("fire"), N_("force"), N_("lightning")),
    *(N_("necrotic"), N_("poison"), N_("psychic"), N_("radiant"), N_("thunder")),
)
CONDITIONS = (
    *(N_("blinded"), N_("charmed"), N_("deafened"), N_("frightened"), N_("grappled")),
    *(N_("incapacitated"), N_("invisible"), N_("paralyzed"), N_("petrified"), N_("poisoned")),
    *(N_("prone"), N_("restrained"), N_("stunned"), N_("unconscious")),
)
_NONMAGICAL = (N_("bludgeoning-nonmagical"), N_("piercing-nonmagical"), N_("slashing-nonmagical"))
_CHALLENGES = ("0", "1/8", "1/4", "1/2", *map(str, range(1, 31)))
_XP = (
    *(10, 25, 50, 100, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000),
    *(11500, 13000, 15000, 18000, 20000, 22000, 25000, 33000, 41000, 50000, 62000, 75000, 90000),
    *(105000, 120000, 135000, 155000),
)
_XP_BY_CHALLENGE = dict(zip(_CHALLENGES, _XP, strict=True))


class Abbreviable(Choice):
    """One of some words, or the start of just one of them."""

    def __init__(self, words: Iterable[str], what: str, hint: str) -> None:
        super().__init__(*map(str, words), what=what, aka={"paralyzed": ("paralysed",)})
        self.hint = hint

    def read(self, text: str, scene: Scene) -> str:
        try:
            return super().read(text, scene)
        except Refusal:
            begun = [
                it for it in self.words if any(fold(name).startswith(fold(text)) for name in (it, _(it)))
            ]
            begun = [it for it in begun if "-" not in it] or begun
            if len(begun) > 1:
                choices = ", ".join(map(_, begun))
                raise Refusal(
                    _("“{word}” could be {choices}: type more of it.", word=text, choices=choices)
                ) from None
            if not begun:
                raise
            return begun[0]


class _Challenge(Kind):
    hint = "CR"

    def read(self, text: str, scene: Scene) -> str:
        try:
            rating = (
                str(Fraction(fold(text).replace("⁄", "/").replace(",", ".")))
                if len(text) < 7 and "e" not in text.lower()
                else ""
            )
        except (ValueError, ZeroDivisionError):
            rating = ""
        if rating not in _CHALLENGES:
            raise unknown(text, N_("challenge rating"), _CHALLENGES)
        return rating

    def choices(self, scene: Scene) -> Iterable[str]:
        return _CHALLENGES


DAMAGE_TYPE = Abbreviable(DAMAGE_TYPES, N_("damage type"), "TYPE")
RESISTANCES = ListOf(Abbreviable((*DAMAGE_TYPES, *_NONMAGICAL, N_("all")), N_("damage type"), "TYPE"))
IMMUNITIES = ListOf(
    Abbreviable(
        (*DAMAGE_TYPES, *_NONMAGICAL, *CONDITIONS, N_("exhaustion")), N_("damage type or condition"), "TYPE"
    )
)
SIZE = Choice(*map(str, SIZES), what=N_("size"))
_FULL_NAMES = {key: (str(label),) for key, label in LABELS.items()}
SCORE = Choice(*SCORES, what=N_("ability score"), aka=_FULL_NAMES)
TESTED = Choice(*SCORES, *SKILLS, *SAVES, what=N_("score or skill"), aka=_FULL_NAMES)
TESTED.hint = "SCORE|SKILL"

_BONUS = Number(-99, 99)
COMBAT, SCORE_GROUP, DETAILS = N_("Combat"), N_("Scores"), N_("Details")
_PROFICIENT = ListOf(Choice(*SAVES, *SKILLS, what=N_("save or skill"), aka=_FULL_NAMES), hint="SKILL,…")
FIELDS = (
    Field("ac", N_("armour class"), Number(0, 99), COMBAT, aka=("armor_class", "armour_class")),
    Field("max_hp", N_("max hp"), Number(1, 99_999), COMBAT, vital=True),
    Field("hp", N_("hp"), Number(0, 99_999), COMBAT, "pool", "max_hp", vital=True, aka=("hit_points",)),
    Field("temp_hp", N_("temporary hp"), Number(0, 99_999), COMBAT, "pool", aka=("temp",)),
    Field("init_bonus", N_("initiative bonus"), _BONUS, COMBAT, "derived"),
    Field("speed", N_("speed"), Either(Number(0, 9999), Text()), COMBAT),
    Field("attacks", N_("attacks"), Number(1, 20), COMBAT),
    Field("exhaustion", N_("exhaustion"), Number(0, 6), COMBAT, "pool", vital=True),
    *(Field(key, label, Number(0, 99), SCORE_GROUP, aka=(str(label),)) for key, label in SCORES.items()),
    Field("resist", N_("resists"), RESISTANCES, DETAILS, aka=("resistances",)),
    Field("immune", N_("immune to"), IMMUNITIES, DETAILS, aka=("immunities",)),
    Field("vulnerable", N_("vulnerable to"), RESISTANCES, DETAILS, aka=("vulnerabilities",)),
    Field("level", N_("level"), Number(1, 20), DETAILS),
    Field("cr", N_("challenge"), _Challenge(), DETAILS, "optional", aka=("challenge",)),
    Field("xp", N_("XP"), Number(0, 1_000_000), DETAILS, "derived"),
    Field("size", N_("size"), SIZE, DETAILS),
    Field("type", N_("type"), Text(), DETAILS, "optional"),
    Field("alignment", N_("alignment"), Text(), DETAILS, "optional"),
    Field("hit_dice", N_("hit dice"), DiceText(), DETAILS, "optional"),
    Field("senses", N_("senses"), Text(), DETAILS, "optional"),
    Field("languages", N_("languages"), Text(), DETAILS, "optional"),
    Field("gear", N_("gear"), Text(), DETAILS, "optional"),
    Field("proficiency", N_("proficiency"), _BONUS, DETAILS, "derived"),
    Field("proficient", N_("proficient in"), _PROFICIENT, DETAILS),
    Field("spell_dc", N_("spell DC"), Number(0, 99), N_("Magic"), "derived"),
    Field("spell_attack", N_("spell attack"), _BONUS, N_("Magic"), "derived"),
    Field("spell_mod", N_("spell modifier"), _BONUS, N_("Magic"), "derived"),
    *(Field(key, label, _BONUS, N_("Saves"), "derived") for key, label in SAVES.items()),
    *(Field(key, LABELS[key], _BONUS, N_("Skills"), "derived") for key in SKILLS),
    Field("death_successes", N_("death saves passed"), Number(), COMBAT, "reported"),
    Field("death_failures", N_("death saves failed"), Number(), COMBAT, "reported"),
    Field("stable", N_("stable"), Number(), COMBAT, "reported"),
    Field("concentrating", N_("concentrating on"), Text(), COMBAT, "reported"),
)


def modifier(who: Fighter, score: str) -> int:
    return (who[score] - 10) // 2


def score_behind(key: str) -> str:
    """The score on which a save or a skill rests."""
    return SKILLS[key][0] if key in SKILLS else key.removesuffix("_save")


def caster_level(who: Fighter) -> int:
    """A creature's challenge stands in for a level."""
    return max(who["level"], int(Fraction(who.word("cr") or 0)))


def derive(who: Fighter) -> dict[str, Value | Parts]:
    by_level: Parts = {N_("challenge") if who.word("cr") else N_("level"): 2 + (caster_level(who) - 1) // 4}
    proficiency = who.given_or("proficiency", by_level)
    trained: Parts = {N_("proficiency"): sum(proficiency.values()) + who.added("proficiency")}
    proficient = who.words("proficient")

    def bonus(key: str, score: str) -> Parts:
        plain: Parts = {SCORES[score]: modifier(who, score)}
        return who.given_or(key, {**plain, **trained} if key in proficient else plain)

    casting = _casting_modifier(who, sum(trained.values()))
    return {
        "proficiency": proficiency,
        "init_bonus": bonus("init_bonus", "dex"),
        "xp": who.given_or("xp", {"": _XP_BY_CHALLENGE.get(who.word("cr"), 0)}),
        "spell_mod": casting,
        "spell_attack": who.given_or("spell_attack", {**casting, **trained}),
        "spell_dc": who.given_or("spell_dc", {"": 8, **casting, **trained}),
        **{key: bonus(key, score_behind(key)) for key in (*SAVES, *SKILLS)},
        "death_successes": who["successes"],
        "death_failures": who["failures"],
        "stable": who["stabilized"],
        "concentrating": who.word("concentration"),
    }


def _casting_modifier(who: Fighter, proficiency: int) -> Parts:
    """As given, or as it follows from a given DC or attack bonus, or else the best of the mental scores."""
    if (difficulty := who.given("spell_dc")) is not None:
        usual: Parts = {N_("spell modifier"): difficulty - 8 - proficiency}
    elif (to_hit := who.given("spell_attack")) is not None:
        usual = {N_("spell modifier"): to_hit - proficiency}
    else:
        best = max(("int", "wis", "cha"), key=who.__getitem__)
        usual = {SCORES[best]: modifier(who, best)}
    return who.given_or("spell_mod", usual)
