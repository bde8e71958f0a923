"""The prose of an attack, a forced save or a healing, read as the keys of an ability.

Reading is cautious. Once something has been passed over, what follows may depend on it, so no further damage or
condition is taken; only what qualifies those already read is, such as half damage on a success.
"""

import re

from gmconsole.rules.fifth.stat_blocks.conditions import TARGET, Keys, read_condition, read_sequel
from gmconsole.rules.fifth.stat_blocks.damage import AMOUNT, amount_of, read_damage
from gmconsole.rules.fifth.stat_blocks.prose import Prose
from gmconsole.rules.fifth.stat_blocks.targets import read_reach, read_targets
from gmconsole.rules.fifth.stat_blocks.vocabulary import SCORE, SIZE, SUBJECT, pattern

ATTACK = pattern(
    r"(?=\w)(?P<melee>melee )?(?:or )?(?P<ranged>ranged )?(?:weapon |spell )?attack(?: roll)? [:.] "
    r"(?P<bonus>[-+] [0-9]{1,2})(?![0-9])(?: to hit)?"
)
TERSE_ATTACK = pattern(r"(?P<melee>melee,? )?(?P<ranged>ranged,? )?(?P<bonus>[-+][0-9]{1,2}) to hit")
"""As a GM's own notes have it: "+4 to hit, 1d6+2 slashing"."""
_BEFORE_DICE = pattern(r"(?=(?:\b[0-9]{1,3} \( |\b)[0-9]{1,3}d[0-9])")
_HIT = pattern(r"(?<!to\s)h i t :")
_SAVE_2024 = pattern(rf" (?P<score>{SCORE}) saving throw : DC (?P<dc>[0-9]{{1,2}})(?![0-9])")
_FAILURE = pattern(r" (?:first )?failure :")
_SAVE_2014 = pattern(
    rf" (?:must (?:then )?(?:succeed on|make(?: on)?)|makes) an? "
    rf"DC (?P<dc>[0-9]{{1,2}}) (?P<score>{SCORE}) sav(?:ing throw|e)"
    r"(?: against (?:this magic|disease|poison))?"
)
_ON_FAILURE = pattern(r" (?:,? or\b|, (?=taking)|\. on a (?:failed save|failure),)")
_TAKES = pattern(rf" (?:{TARGET} )?(?:takes?|taking)(?= {AMOUNT})")
_HALF = pattern(
    r" (?:on a failed save,? or half as much(?: damage)? on a success(?:ful (?:one|save))?|"
    r"on a fail(?:ure)?,? (?:or|and) half(?: as much)?(?: damage)? on a success|"
    r"success : half damage(?: only)?|"
    rf"on a success(?:ful save)?, {TARGET} takes (?:only )?half (?:as much|the) damage)"
)
_ON_FAILED_SAVE = pattern(r" on a (?:failed save|failure)")
_AND = pattern(r" (?:,? and\b|,)")
_IF_TARGET = pattern(
    rf" if the target is (?:an? )?(?:creature|(?P<size>{SIZE}) or smaller(?: creature)?|"
    r"(?P<kind>humanoid|non-\w+ creature|creature (?:that isn't|other than) an? \w+(?: or \w+)?)),"
)
_FOLLOWING = pattern(rf" {TARGET} (?:is subjected to|must make) the following (?:effect|saving throw) \.")
_MOVED = pattern(
    rf" (?:(?:{TARGET} )?(?:is|be) (?:pushed|pulled)|{SUBJECT} (?:pushes|pulls) the target) (?:up to )?[0-9]+ "
    rf"(?:feet|ft\.) (?:straight )?(?:away from|toward) {SUBJECT}(?=,? and\b)"
)
_THE_TARGET = pattern(rf" {TARGET}")
_ONCE_A_ROUND = pattern(
    rf" (?:failure or success : )?{SUBJECT} can't take this action again until the start of its next turn"
)
_HEALS = pattern(rf" {SUBJECT} (?:magically )?regains (?P<amount>{AMOUNT}) hit points(?= (?:\.|$|and\b))")
_FULL_STOP = re.compile(r"\. [A-Z]")
_TOUCHES = pattern(rf"{SUBJECT} touches another creature[^.]{{0,40}}\.")


def read_attack(prose: Prose) -> list[Keys]:
    """The attack, then a rider if a save guards a second condition. Empty if the prose is no attack."""
    found = prose.take(ATTACK) or prose.take(TERSE_ATTACK)
    if found is None:
        return []
    attack: Keys = {"to_hit": int(found["bonus"].replace(" ", ""))}
    if found["ranged"] and not found["melee"]:
        attack["ranged"] = 1
    hit = _HIT.search(prose.text, prose.place) or _BEFORE_DICE.search(
        prose.text, prose.place, prose.sentence_end()
    )
    if hit is None:
        return [attack]
    attack |= read_reach(prose, hit.start())
    if (
        not found["melee"]
        and re.search(r"\brange\b", prose.text[: hit.start()])
        and " or " not in str(attack.get("range"))
    ):
        attack["ranged"] = 1
    prose.place = hit.end()
    attack |= read_damage(prose, "damage", of_attack=True)
    parts = [attack]
    if "damage" in attack and not prose.take(_AND) and not prose.take_full_stop():
        prose.pass_over_sentence()
    else:
        while not prose.at_end and _read_on_hit(prose, parts):
            pass
    read_qualifiers(prose, parts[-1])
    return parts


def read_save(prose: Prose) -> Keys:
    """An action or trait that forces a save. What leads up to the save is left to the GM, but for its area."""
    if found := _SAVE_2024.search(prose.text):
        failure = _FAILURE.search(prose.text, found.end())
        prose.pass_over(found.start())
        prose.place = found.end()
        keys = _save_of(found) | read_targets(prose, failure.start() if failure else prose.sentence_end())
        has_outcome = prose.take(_FAILURE)
    elif found := _SAVE_2014.search(prose.text):
        keys = _save_of(found) | read_targets(prose, found.start())
        prose.place = found.end()
        has_outcome = prose.take(_ON_FAILURE)
    else:
        return {}
    if has_outcome:
        _read_outcome(prose, keys)
    if not {"damage", "effect"} & keys.keys() and len(_FULL_STOP.findall(prose.text, 0, found.start())) > 1:
        return {}  # So deep in the text, it may be a side issue, or the creature's own save.
    read_qualifiers(prose, keys)
    return keys


def read_healing(prose: Prose) -> Keys:
    prose.take(_TOUCHES)
    if found := prose.take(_HEALS):
        return {"heal": amount_of(found["amount"])}
    prose.place = 0
    return {}


def read_qualifiers(prose: Prose, keys: Keys) -> None:
    """Read to the end, taking only the sentences that qualify what `keys` holds already."""
    while not prose.at_end:
        if "save" in keys and prose.take(_HALF):
            keys["half"] = 1
        elif prose.take(_ONCE_A_ROUND):
            keys["recharge"] = 1
        else:
            read_sequel(prose, keys)
        prose.finish_sentence()


def _read_on_hit(prose: Prose, parts: list[Keys]) -> bool:
    """Read one sentence of what a hit does. False if the next one cannot be taken on trust."""
    start, last = prose.place, parts[-1]
    if read_sequel(prose, last):
        return _finish(prose)
    if "save" in last:
        return False
    guard = prose.take(_IF_TARGET)
    keys: Keys = {}
    if not (_read_save_on_hit(prose, keys) or ("effect" not in last and _read_clauses(prose, keys, ""))):
        prose.place = start
        return False
    _add_guard(prose, guard, keys)
    if "effect" in last:
        parts.append({("damage" if key == "save_damage" else key): value for key, value in keys.items()})
    else:
        last |= keys
    return _finish(prose)


def _read_save_on_hit(prose: Prose, keys: Keys) -> bool:
    """A save counts only if what it guards is understood: a roll that changes nothing would mislead."""
    start = prose.place
    prose.take(_FOLLOWING)
    if found := prose.take(_SAVE_2024):
        prose.take_full_stop()
        has_outcome = prose.take(_FAILURE)
    else:
        found = prose.take(_THE_TARGET) and prose.take(_SAVE_2014)
        has_outcome = found and prose.take(_ON_FAILURE)
    guarded = _save_of(found) if found else {}
    if has_outcome and _read_clauses(prose, guarded, "save_damage"):
        keys |= guarded
        return True
    prose.place = start
    return False


def _read_outcome(prose: Prose, keys: Keys) -> None:
    """What a failed save does, for as many sentences as are understood."""
    understood = _read_clauses(prose, keys, "damage") and _finish(prose)
    while understood and not prose.at_end and "effect" not in keys:
        start = prose.place
        guard = prose.take(_IF_TARGET)
        if not _read_clauses(prose, keys, ""):
            prose.place = start
            return
        _add_guard(prose, guard, keys)
        understood = _finish(prose)


def _add_guard(prose: Prose, guard: re.Match[str] | None, keys: Keys) -> None:
    """The console checks the target's size. That a condition spares the undead, say, is left to the GM."""
    if guard and guard["size"]:
        keys["max_size"] = guard["size"].lower()
    if guard and guard["kind"]:
        prose.leave(f"{guard[0].rstrip(',')}…")


def _read_clauses(prose: Prose, keys: Keys, damage_key: str) -> bool:
    """Damage and conditions, joined by "and", up to the first clause that is not understood."""
    first = end = prose.place
    while True:
        if moved := prose.take(_MOVED):
            prose.take(_AND)
        has_damage = damage_key and damage_key not in keys and _read_taken_damage(prose, keys, damage_key)
        if not (has_damage or read_condition(prose, keys) or read_sequel(prose, keys)):
            prose.place = end
            return end > first
        prose.leave(moved[0] if moved else "")
        end = prose.place
        if not prose.take(_AND):
            return True


def _read_taken_damage(prose: Prose, keys: Keys, damage_key: str) -> bool:
    start = prose.place
    prose.take(_TAKES)
    damage = read_damage(prose, damage_key)
    if not damage:
        prose.place = start
        return False
    keys |= damage
    if prose.take(_HALF):
        keys["half"] = 1
    prose.take(_ON_FAILED_SAVE)
    return True


def _finish(prose: Prose) -> bool:
    """Move to the next sentence, and say whether this one was understood to its end."""
    if prose.take_full_stop():
        return True
    prose.pass_over_sentence()
    return False


def _save_of(found: re.Match[str]) -> Keys:
    return {"save": f"{found['score'][:3].lower()}:{int(found['dc'])}"}
