"""From the keys of `effect` or of an ability to the effect that they describe."""

import re
from collections.abc import Container

from gmconsole.dice import Call, parse_dice
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import as_text
from gmconsole.i18n import N_, Refusal, _
from gmconsole.model.state import Effect, Value, Values

COMMON_KEYS = ("until", "of", "attack", "defence", "bleed", "regen", "ends", "needs", "skip", "secret")
USER, TARGET = N_("user"), N_("target")
"""What `of=` and `needs=` of an ability may say in place of a name."""
WHILE = "while"
"""The key by which an effect lasts only as long as another of its bearer's."""
_SELF_EVIDENT = ("text", "spell", "magical", "concentration")
_SPAN = re.compile(r"([0-9]+)m")


def with_duration(scene: Scene, keys: Values) -> Values:
    """The same keys with dice for `rounds` rolled, so that all the bearers share one roll."""
    rounds = keys.get("rounds")
    if not isinstance(rounds, str) or not rounds or _SPAN.fullmatch(rounds):
        return keys
    return {**keys, "rounds": max(1, scene.roll(Call("rounds", parse_dice(rounds), N_("rounds"))).total)}


def effect_from(
    name: str, keys: Values, bearer: Fighter, user: Fighter | None = None, ignored: Container[str] = ()
) -> Effect:
    """The keys are laid over those of the game's condition of that name, if it has one.

    `ignored` are keys that mean something else here, though the sheet has numbers of the same names.
    """
    scene, rules = bearer.scene, bearer.scene.rules
    keys = {key: value for key, value in keys.items() if key not in ignored}
    if condition := rules.condition(scene, name):
        name, keys = condition[0], with_duration(scene, {**condition[1], **keys})
    numbers = {key: value for key, value in keys.items() if isinstance(value, int)}
    span = _SPAN.fullmatch(str(keys.get("rounds", "")))
    own_keys = {field.key for field in rules.effect_keys}
    return Effect(
        name,
        numbers.get("rounds") or None,
        "start" if keys.get("until") == "start" else "end",
        anchor=_handle(keys.get("of", ""), bearer, user),
        expires=(scene.queue.clock or 0) + int(span[1]) if span else None,
        attack=numbers.get("attack", 0),
        defence=numbers.get("defence", 0),
        bleed=numbers.get("bleed", 0),
        bleed_dice="" if "bleed" in numbers else str(keys.get("bleed", "")),
        skip=bool(keys.get("skip")),
        adds={
            key: value
            for key, value in numbers.items()
            if value and key in rules.adjustable_keys and key not in COMMON_KEYS and key not in own_keys
        },
        regen=numbers.get("regen", 0),
        ends=str(keys.get("ends", "")),
        needs=_handle(keys.get("needs", ""), bearer, user),
        secret=bool(keys.get("secret")),
        keys={
            key: value
            for key, value in keys.items()
            if (key in own_keys or key in ("text", WHILE)) and not (key in COMMON_KEYS and key in numbers)
        },
    )


def powers_of(effect: Effect) -> str:
    """What an effect does, as it would be typed."""
    keys: dict[str, Value] = {
        "attack": effect.attack,
        "defence": effect.defence,
        "bleed": effect.bleed_dice or effect.bleed,
        "regen": effect.regen,
        "ends": effect.ends,
        **effect.adds,
    }
    words = [f"{key}={value}" for key, value in keys.items() if value]
    words += [
        key if value == 1 else f"{key}={as_text(value)}"
        for key, value in effect.keys.items()
        if key not in _SELF_EVIDENT
    ]
    return " ".join(words + ["skip"] * effect.skip + ["secret"] * effect.secret)


def _handle(value: Value, bearer: Fighter, user: Fighter | None) -> str:
    if value == TARGET:
        return bearer.handle
    if value == USER:
        return user.handle if user else ""
    if not value or str(value).startswith("@"):
        return str(value).removeprefix("@")
    for handle, other in bearer.scene.state.combatants.items():
        if other.name == value:
            return handle
    raise Refusal(_("{name} is not in this fight: define the ability again without them.", name=value))
