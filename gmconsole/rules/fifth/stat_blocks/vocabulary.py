"""The words that stat blocks use, and the patterns that match them."""

import re
from collections.abc import Iterable

SCORES = ("str", "dex", "con", "int", "wis", "cha")
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
WEAPON_DAMAGE = ("bludgeoning", "piercing", "slashing")
# fmt: off
DAMAGE_TYPES = (
    *WEAPON_DAMAGE, "acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant",
    "thunder",
)
CONDITIONS = (
    "blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible", "paralyzed",
    "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
)
SKILLS = (
    "acrobatics", "animal_handling", "arcana", "athletics", "deception", "history", "insight", "intimidation",
    "investigation", "medicine", "nature", "perception", "performance", "persuasion", "religion",
    "sleight_of_hand", "stealth", "survival",
)
# fmt: on
COUNTS = {
    word: count
    for count, words in enumerate(
        ("one a an once", "two twice", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1
    )
    for word in words.split()
}


def any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(words)})"


def pattern(text: str) -> re.Pattern[str]:
    """A pattern of prose. Case does not matter, and neither do spaces, which text from a PDF loses and gains."""
    return re.compile(text.replace(" ", r"\s?"), re.IGNORECASE)


SCORE = any_of(("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma", *SCORES))
SIZE = any_of(SIZES)
DAMAGE_TYPE = any_of(DAMAGE_TYPES)
CONDITION = any_of(CONDITIONS)
COUNT = rf"\b{any_of(COUNTS)}\b"
SUBJECT = r"(?:it|she|he|the [\w'-]+(?:\s[\w'-]+){0,2}?|[\w'-]+)\b"
"""The creature itself: "it", "the hill giant", or a name."""
