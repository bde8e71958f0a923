"""The conditions that an attack or a failed save brings, and how long they last."""

import re

from gmconsole.rules.fifth.stat_blocks.prose import Prose
from gmconsole.rules.fifth.stat_blocks.vocabulary import CONDITION, any_of, pattern
from gmconsole.rules.kit import Value

Keys = dict[str, Value]

TARGET = r"(?:the target|the creature|a creature|a target|that creature|it)\b"
_LIST = rf"{CONDITION}(?:(?:,|,? and) {CONDITION}){{0,3}}"
_GAINS = (
    rf"(?:(?:also )?(?:has|have) the (?P<named>{_LIST}) conditions?|"
    rf"(?:is|be|becomes?|falls?) (?:also )?(?:magically )?(?:knocked )?(?P<plain>{_LIST})\b)"
)
_CONDITION = pattern(rf" (?:{TARGET} )?{_GAINS}")
_BARE_CONDITION = pattern(rf" (?P<plain>{_LIST})\b")
_ESCAPE = pattern(r" \(escape DC (?P<dc>[0-9]{1,2})\)")
_HELD_BY = pattern(r" from (?:one of|both|all) [\w\s']{1,40}(?=[,.])")
_UNTIL_TURN = pattern(
    r" until the (?P<until>start|end) of (?:(?P<target>its|the target's|the creature's)|(?:the )?[\w\s-]{1,30}?'s?)"
    r" next turn"
)
_ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600}
_FOR = pattern(rf" for (?P<count>[0-9]{{1,2}}) (?P<unit>{any_of(_ROUNDS_IN)})s?\b")
_QUALIFIED = pattern(r" ,? \b(?:if|unless|instead|only)\b")
_DURING_GRAPPLE = pattern(r" until (?:the|this) grapple ends")
_WHILE = pattern(
    rf" (?:until (?:the|this) (?P<during>grapple|poison) ends|while (?P<while>{CONDITION})(?: in this way)?),"
    rf" {TARGET} (?:also )?{_GAINS}"
)
_ALSO_WHILE = pattern(rf" the (?P<while>{CONDITION}) (?:target|creature) {_GAINS}")
_SAVE_AGAIN = r"(?:can repeat|repeats|repeat) the sav(?:e|ing throw)"
_EACH_TURN = r"at the end of each of its turns"
_REPEATS = pattern(
    rf" (?:(?:{TARGET}|(?:the|a) {CONDITION} (?:target|creature))? {_SAVE_AGAIN} {_EACH_TURN}|"
    rf"{_EACH_TURN}, {TARGET} {_SAVE_AGAIN}),? ending the (?:effect|poison|condition)(?: on itself)? on a success"
)
_ENDS_BY_ITSELF = pattern(r" after (?P<count>[0-9]{1,2}) minutes?, it succeeds automatically")


def read_condition(prose: Prose, keys: Keys) -> bool:
    """Add the condition that comes next to `keys`. An ability's conditions all last equally long."""
    start = prose.place
    found = prose.take(_CONDITION) or ("effect" in keys and prose.take(_BARE_CONDITION)) or None
    if found is None:
        return False
    escape = prose.take(_ESCAPE)
    limbs = prose.take(_HELD_BY)
    with_grapple = prose.take(_DURING_GRAPPLE)
    duration = _read_duration(prose)
    earlier = {key: keys[key] for key in ("rounds", "until", "of") if key in keys}
    if prose.peek(_QUALIFIED) or ("effect" in keys and not with_grapple and duration != earlier):
        prose.place = start
        return False
    prose.leave(limbs[0] if limbs else "")
    _add_conditions(keys, found)
    keys |= duration | ({"escape": int(escape["dc"])} if escape else {})
    return True


def read_sequel(prose: Prose, keys: Keys) -> bool:
    """Read what follows from conditions that are in `keys` already: a further one, or the save that ends them."""
    if "effect" not in keys:
        return False
    start = prose.place
    if found := prose.take(_WHILE) or prose.take(_ALSO_WHILE):
        during = (found["while"] or found["during"]).lower()
        if during in str(keys["effect"]) and not prose.peek(_QUALIFIED):
            _add_conditions(keys, found)
            return True
    elif "save" in keys and prose.take(_REPEATS):
        keys["ends"] = keys["save"]
        return True
    elif "ends" in keys and (found := prose.take(_ENDS_BY_ITSELF)):
        keys["rounds"] = int(found["count"]) * _ROUNDS_IN["minute"]
        return True
    prose.place = start
    return False


def _add_conditions(keys: Keys, found: re.Match[str]) -> None:
    names = re.findall(CONDITION, f"{keys.get('effect', '')} {found['plain'] or found['named']}".lower())
    keys["effect"] = ",".join(dict.fromkeys(names))


def _read_duration(prose: Prose) -> Keys:
    if found := prose.take(_UNTIL_TURN):
        return {"rounds": 1, "until": found["until"].lower(), "of": "target" if found["target"] else "user"}
    if found := prose.take(_FOR):
        return {"rounds": int(found["count"]) * _ROUNDS_IN[found["unit"].lower()]}
    return {}
