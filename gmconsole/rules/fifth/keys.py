"""The keys and flags that this game adds to `effect` and to `ability`."""

from gmconsole.rules.fifth.sheet import DAMAGE_TYPE, IMMUNITIES, RESISTANCES, SAVES, SCORES, SIZE
from gmconsole.rules.kit import (
    N_,
    Choice,
    DamageAmount,
    Field,
    ListOf,
    Number,
    NumberOrDice,
    Scene,
    Switch,
    Text,
    Value,
    Values,
)

TRAITS = (
    *("note", "magic-resistance", "regeneration", "undead-fortitude"),
    *("legendary-resistance", "pack-tactics", "evasion", "absorption", "frenzy", "innate"),
)
OCCASIONS = {
    "target-hurt": N_("the target is hurt"),
    "target-held": N_("it holds the target"),
    "bloodied": N_("it is bloodied"),
    "first-round": N_("it is the first round"),
}
"""What `adv_if` may say."""
_FLAG = Switch()
_BONUS = NumberOrDice(-99, 99)


class _CommaText(ListOf):
    """A list that is kept as it is typed, as all the keys of an ability are."""

    def __init__(self, listed: ListOf) -> None:
        super().__init__(listed.kind)

    def read(self, text: str, scene: Scene) -> Value:
        words = super().read(text, scene)
        return ",".join(map(str, words)) if isinstance(words, tuple) else words


_TEST = Choice("attacks", "saves", "checks", "death_save", *SAVES, *(f"{it}_check" for it in SCORES))
_TEST.hint = "attacks|saves|checks|dex_save"
_TESTS = _CommaText(ListOf(_TEST))
_TYPES = _CommaText(ListOf(DAMAGE_TYPE))
_MAIN = N_("What it does")
_EDGE = Choice("adv", "dis", aka={"adv": ("advantage",), "dis": ("disadvantage",)})

EFFECT_KEYS = (
    Field("attack", N_("a number or dice added to the bearer's attacks"), _BONUS),
    Field("saves", N_("a number or dice added to the bearer's saves"), _BONUS),
    Field("checks", N_("a number or dice added to the bearer's checks"), _BONUS),
    Field("advantage", N_("the rolls on which the bearer has advantage"), _TESTS, caption=N_("advantage on")),
    Field(
        "disadvantage",
        N_("the rolls on which the bearer has disadvantage"),
        _TESTS,
        caption=N_("disadvantage on"),
    ),
    Field(
        "against",
        N_("attacks against the bearer have advantage, or disadvantage"),
        _EDGE,
        caption=N_("attacked with"),
    ),
    Field("resist", N_("the types of damage that the bearer resists"), _CommaText(RESISTANCES)),
    Field("immune", N_("the damage and conditions that cannot touch the bearer"), _CommaText(IMMUNITIES)),
    Field("vulnerable", N_("the types of damage that the bearer takes double"), _CommaText(RESISTANCES)),
    Field("extra_damage", N_("added to the damage of the bearer's attacks"), DamageAmount()),
    Field(
        "hunted",
        N_("added to the damage of attacks on the bearer by the one named in of="),
        DamageAmount(),
        caption=N_("extra damage taken"),
    ),
    Field(
        "least_ac",
        N_("the bearer's armour class is at least this"),
        Number(0, 99),
        caption=N_("lowest armour class"),
    ),
    Field("escape", N_("the DC to break free, as a reminder"), Number(0, 99), caption=N_("DC to escape")),
    Field(
        "worsens",
        N_("the condition that it becomes when the repeated save fails"),
        Choice("paralyzed", "petrified", "unconscious"),
        caption=N_("worsens into"),
    ),
    Field("spell", N_("the spell that it comes from, or that the ability casts"), Text()),
    Field("adv", N_("the bearer attacks with advantage"), _FLAG, caption=N_("attacks with advantage")),
    Field("dis", N_("the bearer attacks with disadvantage"), _FLAG, caption=N_("attacks with disadvantage")),
    Field("fragile", N_("it ends when the bearer takes damage"), _FLAG, caption=N_("ends on damage")),
    Field(
        "once",
        N_("it ends with the first attack that it changes"),
        _FLAG,
        caption=N_("ends after one attack"),
    ),
    Field("concentration", N_("it ends when the concentration of the one named in of= does"), _FLAG),
    Field("magical", N_("it is magic, for resistances and for Magic Resistance"), _FLAG),
)
ABILITY_KEYS = (
    Field("to_hit", N_("it is an attack, with this bonus"), Number(-99, 99), _MAIN),
    Field(
        "adv_if",
        N_("when the attack has advantage by itself"),
        Choice(*OCCASIONS),
        caption=N_("advantage when"),
    ),
    Field(
        "advantage_damage",
        N_("added to the damage when the attack has advantage"),
        DamageAmount(),
        caption=N_("extra with advantage"),
    ),
    Field(
        "bloodied_damage",
        N_("the damage while its user is bloodied"),
        DamageAmount(),
        caption=N_("damage when bloodied"),
    ),
    Field(
        "save_damage",
        N_("further damage after a hit, against which the target saves"),
        DamageAmount(),
        caption=N_("extra on a failed save"),
    ),
    Field("max_size", N_("the largest size on which its effect takes"), SIZE, caption=N_("largest target")),
    Field(
        "multiattack",
        N_("the attacks that it makes, with commas between them; A|B is a choice"),
        Text(),
        _MAIN,
    ),
    Field(
        "with", N_("the one attack that it follows, with on=hit"), Text(), caption=N_("follows the attack")
    ),
    Field("level", N_("the level at which it casts its spell"), Number(0, 9), caption=N_("spell level")),
    Field("trait", N_("it applies by itself, as this trait"), Choice(*TRAITS)),
    Field(
        "unless",
        N_("the types of damage that stop its regeneration"),
        _TYPES,
        caption=N_("regeneration stopped by"),
    ),
    Field(
        "absorbs",
        N_("the types of damage that heal its owner, with trait=absorption"),
        _TYPES,
        caption=N_("healed by"),
    ),
    Field(
        "drains",
        N_("the types of its damage that also lower the target's maximum hit points"),
        _TYPES,
        caption=N_("drains max hp with"),
    ),
    Field(
        "remind",
        N_("the log recalls it on its owner's turn, on each enemy's, or at its owner's death"),
        Choice("turn", "enemy-turn", "death"),
        caption=N_("reminder at"),
    ),
    Field("range", N_("its reach or range, which is only shown"), Text(), _MAIN),
    Field("source", N_("the words in which it was imported"), Text(), caption=N_("imported text")),
    Field("ranged", N_("it is a ranged attack"), _FLAG, _MAIN),
    Field("area", N_("it strikes everyone in an area"), _FLAG, _MAIN),
    Field(
        "short_rest", N_("its uses come back at a short rest too"), _FLAG, caption=N_("back at a short rest")
    ),
)
SHARED_KEYS = ("spell", "magical", "concentration", "regen", "escape")


def listed(keys: Values, key: str) -> list[str]:
    """The words of a key that holds a list with commas."""
    return [word.strip() for word in str(keys[key]).split(",")] if key in keys else []
