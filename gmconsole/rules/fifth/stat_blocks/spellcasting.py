"""A creature's spells: its numbers, its slots, and an ability for each spell."""

import re

from attrs import Factory, define

from gmconsole.rules.fifth.spells import load_table
from gmconsole.rules.fifth.stat_blocks.conditions import Keys
from gmconsole.rules.fifth.stat_blocks.prose import Prose
from gmconsole.rules.fifth.stat_blocks.vocabulary import SCORE, SUBJECT, pattern

SPELL_LIST = pattern(
    r"(?:cantrips(?: \(at will\))?|at will|prepared|(?P<uses>[1-9]) / day(?P<each> each)?|"
    r"(?P<level>[1-9])(?:st|nd|rd|th)?[-\s]?level(?: \((?P<slots>[0-9]) slots?\))?) :"
)
_SAVE_DC = pattern(r"spell save DC (?P<dc>[0-9]{1,2})")
_ATTACK_BONUS = pattern(r"(?P<bonus>[-+][0-9]{1,2}) to hit with spell attacks")
_SCORE = pattern(rf"spellcasting ability is (?P<is>{SCORE})|using (?P<using>{SCORE}) as (?:the|its) spell")
_SPELL = re.compile(
    r"(?P<name>[A-Za-z][A-Za-z' /-]{1,40}?)\*?(?: ?\((?P<aside>[^()]*)\))?\*? ?(?:, ?|\.? ?$)"
)
_LEVEL = pattern(r"level (?P<level>[1-9]) version")
_NAME = r"[A-Z][a-z'/]+(?: (?:(?:of|from|and|with|without|to|the) )*[A-Z][A-Za-z'/]+)*"
_CASTS = pattern(rf"{SUBJECT} (?:uses spellcasting to cast|casts|can (?:innately )?cast) (?:the\s)?")
_NAMED_SPELL = re.compile(rf"(?P<name>{_NAME})(?: spell)?(?: \(level (?P<level>[1-9]) version\))?")
_OR = re.compile(r",? or |, ")
_HOW = pattern(
    r"(?: on itself)?(?: in response to (?:the|that) spell's trigger)?"
    r"(?:,? (?:and )?(?:requiring no [\w\s]{1,20}? components|using the same spellcasting ability as spellcasting|"
    rf"using {SCORE} as (?:the|its) spell-?casting ability))*(?: \(spell save DC [0-9]+\))?"
)
_SMALL_WORDS = ("of", "from", "and", "with", "without", "to", "the")


@define
class Spells:
    by_name: dict[str, Keys] = Factory(dict)
    slots: dict[int, int] = Factory(dict)
    """How many of each level."""


def casting_numbers(text: str) -> Keys:
    """The sheet's `spell_dc` and `spell_attack`, and under `score` the ability that they rest on."""
    numbers: Keys = {}
    if found := _SAVE_DC.search(text):
        numbers["spell_dc"] = int(found["dc"])
    if found := _ATTACK_BONUS.search(text):
        numbers["spell_attack"] = int(found["bonus"])
    if found := _SCORE.search(text):
        numbers["score"] = (found["is"] or found["using"])[:3].lower()
    return numbers


def read_spell_lists(prose: Prose) -> Spells:
    """Lists such as "1/Day Each: …" and "2nd level (3 slots): …". What comes before them holds only numbers."""
    spells = Spells()
    headings = list(SPELL_LIST.finditer(prose.text))
    ends = [*(heading.start() for heading in headings[1:]), len(prose.text)]
    for heading, end in zip(headings, ends, strict=False):
        if heading["slots"]:
            spells.slots[int(heading["level"])] = int(heading["slots"])
        listed, place = prose.text[heading.end() : end].strip(" •"), 0
        listed, star, footnote = listed.partition(" * ") if " * " in listed else listed.partition(" *The")
        while found := _SPELL.match(listed, place):
            spells.by_name[spell_name(found["name"])] = _listed_spell(found, heading["uses"])
            place = found.end()
        prose.leave(listed[place:])
        prose.leave(star + footnote)
        prose.place = end
    return spells


def read_casting(prose: Prose) -> Spells:
    """An action that casts one spell, or one of a few."""
    spells, end = Spells(), prose.place
    if prose.take(_CASTS):
        while found := prose.take(_NAMED_SPELL):
            level: Keys = {"level": int(found["level"])} if found["level"] else {}
            spells.by_name[found["name"]] = {**_spell_keys(found["name"]), **level}
            prose.take(_HOW)
            end = prose.place
            if not prose.take(_OR):
                break
    prose.place = end
    return spells


def spell_id(name: str) -> str:
    """
    >>> spell_id("Hunter's Mark"), spell_id("Blindness/Deafness")
    ('hunters-mark', 'blindness-deafness')
    """
    return "-".join(re.findall("[a-z0-9]+", name.lower().replace("'", "")))


def spell_name(printed: str) -> str:
    """
    >>> spell_name("ray of frost")
    'Ray of Frost'
    """
    return " ".join(word if word in _SMALL_WORDS else word[0].upper() + word[1:] for word in printed.split())


def _spell_keys(name: str) -> Keys:
    """The table drops a wizard's name from a spell's, or says "Arcane" for it. An unknown spell is only text."""
    without_wizard = spell_id(name.partition("'s ")[2])
    names = (spell_id(name), without_wizard, f"arcane-{without_wizard}")
    known = next((it for it in names if it in load_table()), "")
    return {"spell": known} if known else {"text": spell_name(name)}


def _listed_spell(found: re.Match[str], uses: str | None) -> Keys:
    keys = _spell_keys(found["name"])
    if level := _LEVEL.fullmatch(found["aside"] or ""):
        keys["level"] = int(level["level"])
    elif found["aside"]:
        keys["text"] = found["aside"]
    return keys | ({"uses": int(uses)} if uses else {})
