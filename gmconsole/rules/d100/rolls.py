"""Rule 1: a d100, at or under a skill."""

from gmconsole.rules.d100.sheet import ATTRIBUTES, SKILLS
from gmconsole.rules.kit import (
    N_,
    Act,
    Fighter,
    Parts,
    Roll,
    Scene,
    Term,
    check_verb,
    one_of,
    pool_of,
    summed,
)

_D100 = pool_of(1, 100)
_ATTRIBUTE_KEYS = frozenset(attribute.key for attribute in ATTRIBUTES)


def chance(who: Fighter, key: str, *mods: Parts) -> Parts:
    """A skill or an attribute in percent, with its modifiers. Those that share a name add up."""
    times = who.scene.number("attribute-times") if key in _ATTRIBUTE_KEYS else 1
    return summed({key: who[key] * times}, *mods)


def needed(scene: Scene, parts: Parts) -> int:
    """Some rolls always succeed and some always fail, whatever the chance."""
    return max(scene.number("always-succeeds"), min(sum(parts.values()), scene.number("always-fails") - 1))


def roll_under(who: Fighter, name: str, label: str, parts: Parts, rule: tuple[int, ...]) -> Roll:
    scene = who.scene
    beyond = needed(scene, parts) - sum(parts.values())
    shown = {**parts, N_("always a chance") if beyond > 0 else N_("never certain"): beyond}
    return scene.roll(who.call(name, _D100, label), vs=shown, under=True, rule=(*rule, 1))


def succeeds(scene: Scene, roll: Roll, parts: Parts) -> bool:
    return not roll.reaches(needed(scene, parts) + 1)


def _check(act: Act, who: Fighter) -> None:
    act.log.announce("{who} checks {what}", rule=1, who=who, what=Term(act.word("stat")))
    parts = chance(who, act.word("stat"), {N_("GM"): act["mod"]})
    roll = roll_under(who, "roll", N_("roll"), parts, rule=())
    act.report(roll, succeeds(act.scene, roll, parts))


_CHECKED = (*SKILLS, *ATTRIBUTES)
CHECK = check_verb(
    _check,
    one_of(_CHECKED, N_("skill")),
    keys=(),
    example="check Luc dexterity mod=-10",
    rule=1,
)
