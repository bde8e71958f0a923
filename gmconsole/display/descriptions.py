"""Health, counters, abilities and effects, each in a few words."""

import re
from collections.abc import Mapping

from gmconsole.engine.schema.value_types import as_text
from gmconsole.engine.views import day_and_time
from gmconsole.i18n import _, ngettext, translate
from gmconsole.i18n.names import typed_name
from gmconsole.model.state import ABILITY_FLAGS, Ability, Combatant, Counter, Effect, Value

_LABEL = re.compile(r"\s*\[([^]]*)](\s*\+\s*)?")


def round_or_time(round_number: int | None, clock: int | None) -> str:
    """A moment of a fight: its round or, in a game with a clock, its day and time."""
    return _("round {n}", n=round_number) if clock is None else day_and_time(clock)


def health_word(who: Combatant) -> str:
    return _("dead") if who.status == "dead" else translate(who.health)


def health_penalty(who: Combatant) -> str:
    """What the stage of health that has been reached costs."""
    stages = (tier for tier in who.pyramid.tiers if tier.name == who.health)
    return next((translate(tier.penalty) for tier in stages if who.status != "dead"), "")


def counts_wounds(who: Combatant, value: Value) -> bool:
    """Whether a value of the sheet is the list of how many circles of each tier are filled."""
    return who.pyramid.circles and value == who.filled


def wounds_in_words(who: Combatant) -> str:
    """The filled circles, worst first: "heavy wound, light wound ×2"."""
    tiers = reversed(list(zip(who.pyramid.tiers, who.filled, strict=False)))
    return ", ".join(
        translate(tier.name) + (f" ×{count}" if count > 1 else "") for tier, count in tiers if count
    )


def counter_value(counter: Counter) -> str:
    return f"{counter.value}/{counter.full}" if counter.refill else str(counter.value)


def ability_state(ability: Ability) -> str:
    """What limits an ability just now: "2/3", "recharge 5+"."""
    parts = [] if ability.uses_left is None else [f"{ability.uses_left}/{ability.keys['uses']}"]
    if (recharge := ability.keys.get("recharge")) == 1:
        parts.append(_("spent this round") if ability.spent else _("once a round"))
    elif recharge:
        needs = f"{recharge}+" if recharge != 6 else "6"
        parts.append(_("spent, back on {n}", n=needs) if ability.spent else _("recharge {n}", n=needs))
    return ", ".join(parts)


def describe_ability(ability: Ability) -> str:
    """What an ability does, from the keys that every game has. Any other key is given as typed."""
    keys = {key: value for key, value in ability.keys.items() if key not in ("uses", "recharge", "source")}
    parts = [_("on a hit")] if keys.pop("on", "") else []
    if check := keys.pop("check", ""):
        parts.append(_("check {check}", check=_spaced(check)))
    if damage := keys.pop("damage", ""):
        parts.append(_("{dice} damage", dice=_labels_in_words(damage)))
    if keys.pop("armour", ""):
        parts.append(_("less armour"))
    if heal := keys.pop("heal", ""):
        parts.append(_("heals {dice}", dice=heal))
    if effect := as_text(keys.pop("effect", "")):
        rounds = keys.pop("rounds", "")
        parts.append(translate(effect) + (f" ({rounds})" if rounds else ""))
    if save := keys.pop("save", ""):
        halves = keys.pop("half", "")
        parts.append(
            _("save {check} for half", check=_spaced(save))
            if halves
            else _("save {check}", check=_spaced(save))
        )
    if cost := keys.pop("cost", ""):
        pool, _colon, amount = as_text(cost).partition(":")
        parts.append(_("costs {n} {pool}", n=amount or 1, pool=translate(pool)))
    text = as_text(keys.pop("text", ""))
    parts += [
        typed_name(key) if key in ABILITY_FLAGS else f"{typed_name(key)}={typed_name(as_text(value))}"
        for key, value in keys.items()
    ]
    return ", ".join([*parts, *([_("not applied: {text}", text=text)] if text else [])])


def describe_effect(effect: Effect, names: Mapping[str, str] | None = None) -> str:
    """How long an effect lasts and what it does: "2 rounds, bleeds 3". `names` are the combatants', by handle."""
    parts = []
    if effect.rounds:
        parts.append(ngettext("{n} round", "{n} rounds", effect.rounds))
    if effect.expires is not None:
        parts.append(_("until {when}", when=day_and_time(effect.expires)))
    if effect.attack:
        parts.append(_("attack {n}", n=f"{effect.attack:+}"))
    if effect.defence:
        parts.append(_("defence {n}", n=f"{effect.defence:+}"))
    if effect.bleed or effect.bleed_dice:
        parts.append(_("bleeds {n}", n=effect.bleed_dice or effect.bleed))
    if effect.regen:
        parts.append(_("heals {dice}", dice=effect.regen))
    if effect.skip:
        parts.append(_("loses turns"))
    parts += [f"{key} {amount:+}" for key, amount in (*effect.changes.items(), *effect.adds.items())]
    keys = {key: value for key, value in effect.keys.items() if key != "magical"}
    text, spell = as_text(keys.pop("text", "")), as_text(keys.pop("spell", ""))
    parts += [spell] if spell.casefold() not in ("", effect.name.casefold()) else []
    parts += [key if value == 1 else f"{key} {as_text(value)}" for key, value in keys.items()]
    if effect.ends:
        parts.append(_("ends on {check}", check=_spaced(effect.ends)))
    if effect.needs:
        parts.append(_("needs {who}", who=(names or {}).get(effect.needs, effect.needs)))
    if effect.secret:
        parts.append(_("secret"))
    return " · ".join(filter(None, (", ".join(parts), translate(text))))


def _labels_in_words(dice: Value) -> str:
    """
    >>> _labels_in_words("1d10+8[slashing]+2d4[fire]")
    '1d10+8 slashing + 2d4 fire'
    """
    return _LABEL.sub(lambda it: f" {translate(it[1])}{' + ' if it[2] else ''}", as_text(dice))


def _spaced(check: Value) -> str:
    """A check as it is read out: "rogue 9" for `rogue:9`."""
    stats, _colon, number = as_text(check).partition(":")
    return f"{' + '.join(map(translate, stats.split(',')))} {number}".strip()
