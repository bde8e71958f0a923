"""What the panes show of a state, beyond what the state itself holds."""

import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext

from attrs import evolve as replace

from gmconsole.dice import Parts
from gmconsole.display.log import signed_parts
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import Field
from gmconsole.engine.schema.value_types import as_text
from gmconsole.engine.views import Form, Map, QueueNote, RoundSteps, SheetLine, Track, day_and_time
from gmconsole.i18n import _, ngettext, translate
from gmconsole.model.state import ABILITY_FLAGS, Ability, Combatant, Counter, Effect, State, Value

Terms = Callable[[], AbstractContextManager[object]]

_LABEL = re.compile(r"\s*\[([^]]*)](\s*\+\s*)?")


class Display:
    """Values come from the state, so an old fight shows as it was; the rule set only explains them."""

    def __init__(self, rules: RuleSet, state: State, terms: Terms = nullcontext) -> None:
        """Within `terms`, text is translated with this game's own words."""
        self.state = state
        self._terms = terms
        self._rules = rules
        self._scene = Scene(rules, state, quiet=True)

    def queue_note(self, handle: str) -> QueueNote:
        with self._terms():
            return self._rules.queue_note(self._scene[handle])

    def round_steps(self) -> RoundSteps | None:
        with self._terms():
            return self._rules.round_steps(self._scene)

    def map(self, selected: str | None = None) -> Map | None:
        with self._terms():
            return self._rules.map(self._scene, self._scene[selected] if selected else None)

    def form(self) -> Form | None:
        with self._terms():
            return self._rules.form(self._scene)

    def header_note(self) -> str:
        with self._terms():
            return self._rules.header_note(self._scene)

    def tracks(self, handle: str) -> list[Track]:
        with self._terms():
            return list(self._rules.tracks(self._scene[handle]))

    def has_pyramid(self) -> bool:
        """Whether wounds in this fight fill a pyramid of circles, and not a pool of points."""
        return next((who.pyramid.circles for who in self.state.combatants.values() if not who.hazard), False)

    def describe_ability(self, handle: str, ability: Ability) -> str:
        with self._terms():
            own = self._rules.describe_ability(self._scene[handle], ability)
            return describe_ability(ability) if own is None else own

    def ability_group(self, handle: str, ability: Ability) -> str:
        with self._terms():
            return self._rules.ability_group(self._scene[handle], ability) or _("Abilities")

    def stat_block(self, handle: str) -> list[SheetLine]:
        """The sheet as its game prints it. Most games have no such form, and a hazard has none."""
        who = self._scene[handle]
        with self._terms():
            return [] if who.before.hazard else list(self._rules.stat_block(who))

    def sheet_in_use(self, handle: str) -> list[SheetLine]:
        """The sheet to read: the stat block, or else the lines that are not idle."""
        return self.stat_block(handle) or [line for line in self.sheet(handle) if not line.idle]

    def sheet(self, handle: str) -> list[SheetLine]:
        """Every line of a sheet, group by group. A hazard has none."""
        with self._terms():
            return self._sheet(self._scene[handle])

    def _sheet(self, who: Fighter) -> list[SheetLine]:
        stats = who.before.stats
        if who.before.hazard:
            return []
        if not self._rules.fields:
            return [
                SheetLine("", key, as_text(value), key=key, idle=not value) for key, value in stats.items()
            ]
        derived = who.derive()
        lines = {
            field.key: self._line(who, field, stats, derived.get(field.key)) for field in self._rules.fields
        }
        # A pool reads "3/10", so its maximum needs no line of its own.
        for pool in (field for field in self._rules.fields if field.cap in lines):
            lines[pool.key] = replace(lines[pool.key], why=lines[pool.cap].why)
            lines[pool.cap] = replace(lines[pool.cap], idle=True)
        for line in self._rules.sheet_lines(who):
            lines[line.key or f"{line.group}/{line.label}"] = line
        groups = list(dict.fromkeys(line.group for line in lines.values()))
        return sorted(lines.values(), key=lambda line: groups.index(line.group))

    def _line(
        self, who: Fighter, field: Field, stats: Mapping[str, Value], parts: Value | Parts | None
    ) -> SheetLine:
        value = stats.get(field.key, "")
        text = field.kind.show(value, self._scene) if value != "" else ""
        line = SheetLine(translate(field.group), translate(field.label), text or "-", key=field.key)
        if counts_wounds(who.before, value):
            return replace(line, value=wounds_in_words(who.before) or "-", idle=not any(who.before.filled))
        if field.cap:
            return replace(line, value=f"{text}/{stats.get(field.cap, '')}", idle=not stats.get(field.cap))
        if isinstance(parts, dict) and sum(parts.values()) == value:
            counted = {label: amount for label, amount in parts.items() if amount}
            as_given = field.role == "adjusted" and value == who.given(field.key) and len(counted) < 2
            why = signed_parts(counted) if len(counted) > 1 else translate(next(iter(counted), ""))
            line = replace(line, why="" if as_given else why)
        return replace(line, idle=not value)


def by_mob(state: State) -> list[list[Combatant]]:
    """The order of turns, with the members of each mob together and everyone else alone."""
    groups: dict[tuple[str, str], list[Combatant]] = {}
    for handle in state.queue.order:
        who = state.combatants[handle]
        groups.setdefault((who.mob, "" if who.mob else handle), []).append(who)
    return list(groups.values())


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
    parts += [key if key in ABILITY_FLAGS else f"{key}={as_text(value)}" for key, value in keys.items()]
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
