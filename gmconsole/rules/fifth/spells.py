"""Rule 10: the table of spells, and a spell's figures for one caster and one slot."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import tomli
from attrs import evolve as replace

from gmconsole.rules.fifth.keys import EFFECT_KEYS, listed
from gmconsole.rules.fifth.sheet import SCORE, caster_level
from gmconsole.rules.kit import (
    N_,
    Choice,
    Dice,
    DiceText,
    Fighter,
    Number,
    Refusal,
    Row,
    Switch,
    Table,
    Text,
    Value,
    Values,
    _,
    parse_dice,
)

_ACTION = Choice("action", "bonus", "reaction", "none")
EFFECT_COLUMNS = {
    "effect": Text(),
    "rounds": Number(1, 99_999),
    "until": Choice("end", "start"),
    "of": Choice("user", "target"),
    "bleed": DiceText(),
    **dict.fromkeys(("ac", "regen", "dex_save", "perception", "stealth"), Number()),
    **{field.key: field.kind for field in EFFECT_KEYS if field.key not in ("spell", "magical")},
}
TABLE = Table(
    N_("Spells"),
    {
        "level": Number(0, 9),
        "action": _ACTION,
        "again": _ACTION,
        "spell_attack": Choice(N_("melee"), N_("ranged")),
        "save": SCORE,
        **dict.fromkeys(("damage", "heal", "temp", "per_level"), DiceText()),
        **dict.fromkeys(("beams", "armour_base", "most_hp"), Number(1, 999)),
        **dict.fromkeys(
            ("half", "area", "self", "adds_mod", "repeats_save", "scales", "follows_hit"), Switch()
        ),
        "special": Choice("darts", "drains", "heals-all", "kills", "raises-max", "revives", "stabilizes"),
        **dict.fromkeys(("types", "cures", "text"), Text()),
        **EFFECT_COLUMNS,
    },
    ("level",),
    search=("level",),
)
_CANTRIP_STEPS = (5, 11, 17)


@cache
def load_table() -> dict[str, dict[str, Any]]:
    return tomli.loads(Path(__file__).with_name("spells.toml").read_text(encoding="utf-8"))


class Casting(NamedTuple):
    spell: Row
    level: int
    damage_type: str = ""
    dc: int | None = None
    action: str | None = None
    """What it takes, if not the spell's or the ability's own action."""


def is_only_logged(spell: Row) -> bool:
    return spell.columns.keys() <= {"level", "action", "concentration"}


def keys_of(who: Fighter, casting: Casting) -> Values:
    """The spell as the keys of an ability, with the caster's numbers."""
    spell = casting.spell
    keys: dict[str, Value] = {
        key: value for key, value in spell.columns.items() if key in EFFECT_COLUMNS and value
    }
    keys["magical"] = 1
    if spell.word("effect"):
        keys = {
            "of": "user",
            "spell": str(spell.label),
            **keys,
            **({"needs": "user"} if spell["concentration"] else {}),
        }
        if "resist" not in keys and spell.word("types") and not spell.word("damage"):
            keys["resist"] = _chosen_type(casting)
    if score := spell.word("save"):
        keys["save"] = f"{score}:{casting.dc or who['spell_dc']}"
        keys |= {"half": 1} if spell["half"] else {}
    if spell["repeats_save"]:  # Without a first save, the later ones are of Constitution.
        keys["ends"] = f"{score or 'con'}:{casting.dc or who['spell_dc']}"
    if reach := spell.word("spell_attack"):
        keys |= {"to_hit": who["spell_attack"], **({"ranged": 1} if reach == "ranged" else {})}
    for key in ("damage", "heal", "temp"):
        if spell.word(key):
            keys[key] = str(_amount(who, casting, key))
    if spell.word("special") == "raises-max":
        keys["max_hp"] = parse_dice(str(keys["heal"])).bonus
    return keys


def beams_of(who: Fighter, casting: Casting) -> int:
    spell = casting.spell
    return spell["beams"] + _steps(who, casting) if spell["beams"] else 1


def _steps(who: Fighter, casting: Casting) -> int:
    """How many times the spell grows: by the slot's level, or for a cantrip by the caster's."""
    if casting.spell["level"]:
        return casting.level - casting.spell["level"]
    return sum(caster_level(who) >= level for level in _CANTRIP_STEPS)


def _amount(who: Fighter, casting: Casting, key: str) -> Dice:
    spell = casting.spell
    dice = spell.dice(key)
    more = spell.dice(key) if spell["scales"] else spell.dice("per_level")
    dice = grown(dice, more, _steps(who, casting))
    if spell["adds_mod"]:
        dice += Dice((), who["spell_mod"])
    usual = _chosen_type(casting) if spell.word("types") else next(iter(dice.labels), "")
    return dice.labelled(usual) if key == "damage" else dice


def grown(dice: Dice, more: Dice, times: int) -> Dice:
    """`dice` with `more` added so many times, each to the dice of its own type."""
    more = more.labelled(next(iter(dice.labels), ""))
    for _time in range(times):
        dice += more
    in_order = sorted(dice.pools, key=lambda term: (*dice.labels, "").index(term.label))
    return sum((Dice((term,)) for term in in_order), replace(dice, pools=()))


def _chosen_type(casting: Casting) -> str:
    types = listed(casting.spell.values, "types")
    if casting.damage_type and casting.damage_type not in types:
        choices = ", ".join(map(_, types))
        raise Refusal(
            _("{spell} cannot be of that type: choose from {choices}.", spell=casting.spell, choices=choices)
        )
    return casting.damage_type or types[0]
