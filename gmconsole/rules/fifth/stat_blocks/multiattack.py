"""Actions that are made of other actions: Multiattack, and the legendary actions that make an attack."""

import re
from collections.abc import Mapping

from gmconsole.rules.fifth.stat_blocks.conditions import Keys
from gmconsole.rules.fifth.stat_blocks.prose import Prose
from gmconsole.rules.fifth.stat_blocks.vocabulary import COUNT, COUNTS, SUBJECT, pattern

Slot = list[str]
"""One part of a Multiattack: the names of the abilities that may fill it."""

_OPENING = pattern(rf" (?:in\s\w+\sform, )?{SUBJECT} (?=(?:then |can |also )*(?:makes?|uses?)\b)")
_MOVES_FIRST = pattern(
    rf"{SUBJECT} (?:moves|flies|can (?:move|fly|teleport)|teleports)[^.]{{1,80}}?,? and(?= (?:it )?makes)"
)
_VERB = pattern(r" (?:it )?(?:then |can |also )*(?:makes?|uses?)\b(?: either)?")
_COUNT = pattern(rf" (?P<count>{COUNT})")
_ATTACKS = pattern(r" (?:other )?(?P<kind>melee|ranged)? (?:weapon )?attacks?\b")
_WITH = pattern(r" ,? (?:either )?(?:using|with|to)\b")
_ANY_COMBINATION = pattern(r" in any combination")
_LISTED = pattern(r" (?::|—|-)")
_AND = pattern(r" (?:,? and\b|,(?! or\b))")
_OR = pattern(r" ,? or\b")
_NEXT_CHOICE = pattern(r" (?:,? or\b|,)(?: with)?")
_NEXT_OF_ANY = pattern(r" (?:,? (?:or|and)\b|,)")
_BEFORE_NAME = pattern(
    r" (?:\([A-C]\) )?(?:(?:its|her|his|an?)\s)?(?:use of )?(?:\([A-C]\) )?(?:spellcasting to cast )?"
)
_AFTER_NAME = pattern(r"(?: \(level [0-9] version\))?(?: attacks?\b)?(?: if available| if it can)?")
_IN_PLACE_OF = pattern(r" (?:in place|instead) of")
_TIMES = pattern(r" (?P<count>once|twice|three(?= times))(?: times)?")
_REPLACES = pattern(rf" it can replace (?P<count>{COUNT}|any) (?:of (?:those|the|its) )?attacks? with")


class RoutineReader:
    """Reads which of a creature's `abilities` an action is made of."""

    def __init__(self, prose: Prose, abilities: Mapping[str, Keys]) -> None:
        self._prose = prose
        self._abilities = abilities
        # Prose says "claws" for Claw and "claw" for Claws. The longest name that fits is meant.
        self._names = [
            (
                re.compile(re.escape(name.removesuffix("s")) + r"(?:s|es)?(?:\b|(?=attack))", re.IGNORECASE),
                name,
            )
            for name in sorted(abilities, key=len, reverse=True)
        ]

    def read(self) -> list[Slot]:
        """The slots in order, for as many sentences as are understood."""
        prose, slots = self._prose, list[Slot]()
        if moves := prose.peek(_MOVES_FIRST):
            prose.pass_over(moves.end())
        while not prose.at_end:
            start = prose.place
            if not (self._read_replacement(slots) or self._read_sentence(slots)):
                prose.place = start
                break
            prose.finish_sentence()
        return slots

    def _read_sentence(self, slots: list[Slot]) -> bool:
        prose = self._prose
        opening = prose.take(_OPENING)
        routine = self._read_routine() if opening else []
        if not (opening and routine) or (slots and "form" in opening[0]):
            return False
        if "form," in opening[0]:
            prose.leave(opening[0].partition(",")[0] + "…")
        if slots and prose.take(_IN_PLACE_OF):
            return self._offer_instead(slots, routine[0], opening.start())
        start = prose.place
        if prose.take(_OR) and (other := self._read_routine()):
            # Another routine becomes a choice in each slot. That allows mixing the two, so its words stay.
            prose.leave(prose.text[start : prose.place])
            for slot, choice in zip(routine, other, strict=False):
                slot += [name for name in choice if name not in slot]
        else:
            prose.place = start
        slots += routine
        return True

    def _offer_instead(self, slots: list[Slot], names: Slot, start: int) -> bool:
        """The last slot offers these too. Which attacks they may really stand for is left to the GM."""
        slots[-1] += [name for name in names if name not in slots[-1]]
        self._prose.place = start
        return True

    def _read_routine(self) -> list[Slot]:
        prose, slots = self._prose, list[Slot]()
        end = prose.place
        while group := self._read_group():
            slots += group
            end = prose.place
            if not prose.take(_AND):
                break
        prose.place = end
        return slots

    def _read_group(self) -> list[Slot]:
        """One of "two Claw attacks", "two with its claws", "three attacks: …", "uses Constrict"."""
        prose = self._prose
        verb = prose.take(_VERB)
        if verb and "use" in verb[0].lower():
            names, times = self._read_choices(_NEXT_CHOICE), prose.take(_TIMES)
            return _repeated(names, times["count"] if times else "one")
        count = prose.take(_COUNT)
        if count is None:
            return []
        attacks = prose.take(_ATTACKS)
        if attacks and prose.take(_LISTED):
            return self._read_routine()
        if attacks and not prose.peek(_WITH):
            return _repeated(self._attacks(attacks["kind"]), count["count"])
        prose.take(_WITH)
        is_any = _ANY_COMBINATION.search(prose.text, prose.place, prose.sentence_end())
        names = self._read_choices(_NEXT_OF_ANY if is_any else _NEXT_CHOICE)
        prose.take(_ANY_COMBINATION)
        return _repeated(names, count["count"])

    def _read_replacement(self, slots: list[Slot]) -> bool:
        found = self._prose.take(_REPLACES)
        count = found and COUNTS.get(found["count"].lower(), len(slots))
        if not found or (count != 1 and found["count"] != "any"):
            return False
        names = self._read_choices(_NEXT_CHOICE)
        attacks = [slot for slot in slots if "to_hit" in self._abilities[slot[0]]]
        for slot in attacks[-(count or 1) :]:
            slot += [name for name in names if name not in slot]
        return bool(names and attacks)

    def _read_choices(self, between: re.Pattern[str]) -> Slot:
        prose, names = self._prose, list[str]()
        end = prose.place
        while name := self._read_name():
            names.append(name)
            end = prose.place
            if not prose.take(between):
                break
        prose.place = end
        return names

    def _read_name(self) -> str:
        self._prose.take(_BEFORE_NAME)
        name = next((name for spelling, name in self._names if self._prose.take(spelling)), "")
        self._prose.take(_AFTER_NAME)
        return name

    def _attacks(self, kind: str | None) -> Slot:
        """The creature's melee attacks, its ranged ones, or all of them."""
        attacks = {name: keys for name, keys in self._abilities.items() if "to_hit" in keys}
        if (kind or "").lower() == "ranged":
            return [
                name for name, keys in attacks.items() if "ranged" in keys or "or" in str(keys.get("range"))
            ]
        return [name for name, keys in attacks.items() if not (kind and "ranged" in keys)]


def _repeated(names: Slot, count: str) -> list[Slot]:
    return [list(names) for _each in range(COUNTS[count.lower()])] if names else []
