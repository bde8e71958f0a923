"""A stat block's traits and actions, read as abilities.

Each ability keeps under `text` the words that the console does not apply, and under `source` its whole prose.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from gmconsole.i18n import fold
from gmconsole.rules.fifth.stat_blocks.actions import read_attack, read_healing, read_qualifiers, read_save
from gmconsole.rules.fifth.stat_blocks.block import Feature
from gmconsole.rules.fifth.stat_blocks.conditions import Keys
from gmconsole.rules.fifth.stat_blocks.damage import with_dice_mended
from gmconsole.rules.fifth.stat_blocks.multiattack import RoutineReader
from gmconsole.rules.fifth.stat_blocks.prose import Prose
from gmconsole.rules.fifth.stat_blocks.spellcasting import (
    SPELL_LIST,
    Spells,
    casting_numbers,
    read_casting,
    read_spell_lists,
)
from gmconsole.rules.fifth.stat_blocks.titles import Title, read_title
from gmconsole.rules.fifth.stat_blocks.traits import read_passive_trait

MAX_PROSE = 4_000
_APPLIED = ("to_hit", "save", "damage", "effect", "heal", "multiattack", "spell")
_OF_ONE_USE = ("action", "cost", "recharge", "uses", "short_rest", "source")
_BREATH_OPTIONS = re.compile(r"one of the following breath", re.IGNORECASE)
_BREATH_TITLE = re.compile(r"(?<=[.:]) (?=[A-Z][a-z]+ Breath\. )")


def is_applied(keys: Keys) -> bool:
    """Whether the console does anything with an ability beyond showing its text."""
    if keys.get("trait") == "note":
        return "source" in keys
    return "trait" in keys or any(key in keys for key in _APPLIED)


class AbilityReader:
    def __init__(self, features: Sequence[Feature], inherited: dict[str, Keys]) -> None:
        self.abilities = dict(inherited)
        """In the order of the stat block."""
        self.casting: Keys = {}
        """As `casting_numbers` gives them."""
        self.slots: dict[int, int] = {}
        self._inherited = {fold(name): name for name in inherited}
        self._taken: set[str] = set()
        unread = [self._add(feature) for feature in _with_breaths_apart(features)]
        # An action may be made of others that are printed after it.
        for name, feature in filter(None, unread):
            self._read_routine(name, feature)

    def _add(self, feature: Feature) -> tuple[str, Feature] | None:
        """Read one feature. If nothing of it is understood, give it back with the name that it got."""
        title, prose = read_title(feature.title), _prose_of(feature)
        keys, *riders = self._read(feature, title, prose)
        prose = prose if keys else _prose_of(feature)
        name = self._free_name(title.name or "?", feature.section)
        spells = Spells() if keys else self._read_spells(title, prose)
        if len(spells.by_name) == 1 and not SPELL_LIST.search(prose.text):
            keys = spells.by_name.popitem()[1]
        if keys or spells.by_name:
            read_qualifiers(prose, keys)
        use = _use_of(feature, title, keys)
        if spells.by_name:
            keys, use, spell_use = {"trait": "note"}, {}, {**use, **keys}
            self.abilities[name] = _with_words(keys, title, prose, applied=True)
            self._add_spells(spells, spell_use, feature)
            return None
        self.abilities[name] = _with_words({**keys, **use}, title, prose, applied=bool(keys))
        for rider in riders:
            self.abilities[self._free_name(f"{name} save", feature.section)] = {
                "on": "hit",
                "with": name,
                **rider,
            }
        return None if keys or feature.section == "trait" else (name, feature)

    def _read(self, feature: Feature, title: Title, prose: Prose) -> list[Keys]:
        if feature.section == "trait" and (trait := read_passive_trait(title.name, prose)):
            return [trait]
        if parts := read_attack(prose):
            return parts
        if title.name.lower() == "multiattack":
            return [{}]
        healing = {} if feature.section == "trait" else read_healing(prose)
        return [healing or read_save(prose)]

    def _read_spells(self, title: Title, prose: Prose) -> Spells:
        numbers = casting_numbers(prose.text)
        spells = read_spell_lists(prose)
        spells = spells if spells.by_name else read_casting(prose)
        if not spells.by_name:
            prose.place = 0
            return spells
        is_main = title.name.lower() == "spellcasting"
        self.casting = {**self.casting, **numbers} if is_main else {**numbers, **self.casting}
        self.slots |= spells.slots
        return spells

    def _add_spells(self, spells: Spells, use: Keys, feature: Feature) -> None:
        use = {key: value for key, value in use.items() if key != "trait" and value != "none"}
        for name, keys in spells.by_name.items():
            self.abilities[self._free_name(name, feature.section)] = {**use, **keys}

    def _read_routine(self, name: str, feature: Feature) -> None:
        title, prose = read_title(feature.title), _prose_of(feature)
        parts = {
            other: keys
            for other, keys in self.abilities.items()
            if other != name and not {"trait", "on", "cost", "multiattack"} & keys.keys()
        }
        slots = RoutineReader(prose, parts).read()
        if not slots:
            return
        keys: Keys = {"multiattack": ",".join("|".join(slot) for slot in slots)}
        if not any("to_hit" in parts[part] for slot in slots for part in slot):
            # With no attack among its parts, it can only stand for one other ability.
            used = parts[slots[0][0]]
            if keys["multiattack"] != slots[0][0] or not is_applied(used) or "recharge" in used:
                return
            keys = {key: value for key, value in used.items() if key not in _OF_ONE_USE}
            prose.leave(str(keys.pop("text", "")))
        read_qualifiers(prose, keys)
        self.abilities[name] = _with_words(
            {**keys, **_use_of(feature, title, keys)}, title, prose, applied=True
        )

    def _free_name(self, wanted: str, section: str) -> str:
        """A legendary Bite must not replace the ordinary one, but either replaces one that is inherited."""
        names = (wanted, f"{wanted} ({section})")
        numbered = (f"{wanted} {number}" for number in count(2))
        name = next((it for it in names if fold(it) not in self._taken), None)
        name = name or next(it for it in numbered if fold(it) not in self._taken)
        self._taken.add(fold(name))
        return self._inherited.get(fold(name), name)


def _prose_of(feature: Feature) -> Prose:
    return Prose(with_dice_mended(feature.text[:MAX_PROSE].removeprefix(f"{feature.title}. ")))


def _use_of(feature: Feature, title: Title, keys: Keys) -> Keys:
    """What using a feature takes, and how often it can be used."""
    if feature.section == "legendary":
        return {"action": "legendary", "cost": f"legendary:{title.cost}", **title.limits}
    if feature.section in ("bonus", "reaction"):
        return {"action": feature.section, **title.limits}
    if feature.section == "action" or "to_hit" in keys or "trait" in keys:
        return title.limits
    is_usable = keys or title.limits or feature.section == "lair"
    return {"action": "none", **title.limits} if is_usable else {"trait": "note"}


def _with_words(keys: Keys, title: Title, prose: Prose, *, applied: bool) -> Keys:
    asides = f"({', '.join(title.asides)})" if title.asides else ""
    left = f"{asides} {prose.left() if applied else prose.text}".strip()[:MAX_PROSE]
    if not applied:
        return {**keys, "text": left or title.name}
    return {**keys, **({"text": left} if left else {}), "source": prose.text}


def _with_breaths_apart(features: Sequence[Feature]) -> Iterator[Feature]:
    """A metallic dragon of 2014 has two breaths under one title. Each gets the title's recharge."""
    limits = ""
    for feature in features:
        if _BREATH_OPTIONS.search(feature.text[:100]):
            limits = feature.title.partition(" (")[2]
            intro, *breaths = _BREATH_TITLE.split(feature.text)
            yield Feature("trait", feature.title.partition(" (")[0], intro)
            for title, _dot, text in (breath.partition(". ") for breath in breaths):
                yield Feature(feature.section, f"{title} ({limits}" if limits else title, text)
        elif limits and feature.title.endswith("Breath"):
            yield Feature(feature.section, f"{feature.title} ({limits}", feature.text)
        else:
            yield feature
