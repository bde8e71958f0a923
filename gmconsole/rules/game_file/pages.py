"""What a game file says of itself in lookup and on the sheet."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from gmconsole.commands.game import Article
from gmconsole.dice import Call, Parts, summed
from gmconsole.display.spans import signed_parts
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.schema.value_types import as_text
from gmconsole.engine.views import SheetLine
from gmconsole.i18n import N_, _
from gmconsole.model.limits import MAX_NUMBER
from gmconsole.model.state import Values
from gmconsole.rules.game_file import rolling
from gmconsole.rules.game_file.definition import Definition, HealthRules, Test
from gmconsole.rules.game_file.scope import Scope
from gmconsole.rules.game_file.template import RollTemplate


def roll_lines(definition: Definition, who: Fighter, wound: Parts) -> Iterator[SheetLine]:
    """The rolls of an attack with the usual weapon, as far as the sheet alone settles them."""
    group, attack, scope = _("Attack and defence"), definition.attack, Scope(definition.labels, who)
    scope.given = {name: {} for name in (*attack.flags, "natural", "margin")}
    if test := attack.test:
        line = _roll_line(group, _("to hit"), test.roll, scope)
        if test.under and test.vs and not _needs_a_target(test.vs):
            dice, mods, _pool = test.vs.fill(scope)
            line = evolve(
                line, value=f"{line.value} ≤ {Call('', dice, '', mods=mods).formula()}", why=_why(mods)
            )
        yield line
    if not (attack.damage.text == "{damage}" and "damage" in definition.sheet.keys):
        yield _roll_line(group, _("damage"), attack.damage, scope)
    if any(wound.values()):
        yield SheetLine(_("Condition"), _("modifier"), f"{sum(wound.values()):+}", ", ".join(map(_, wound)))


def _roll_line(group: str, label: str, roll: RollTemplate, scope: Scope) -> SheetLine:
    if _needs_a_target(roll):
        return SheetLine(group, label, roll.text)
    dice, mods, pool = roll.fill(scope)
    unknown = [_(name) for name in (N_("natural"), N_("margin")) if name in roll.names]
    known = Call("", dice, "", mods=mods).formula()
    value = " + ".join([known, *unknown] if known != "0" or not unknown else unknown)
    return SheetLine(group, label, value, _why(summed(pool, mods)))


def _needs_a_target(roll: RollTemplate) -> bool:
    """A target's conditions count as absent, but its numbers cannot be guessed."""
    return any(name.startswith("target.") and not name.startswith("target.is.") for name in roll.names)


def _why(parts: Parts) -> str:
    return signed_parts({name: amount for name, amount in parts.items() if amount})


def rule_pages(definition: Definition) -> list[Mapping[str, Any]]:
    """The entries that follow from the file's tables, and then its own."""
    made = {
        rolling.CHECK_RULE: (N_("Checks"), _checks(definition), "check"),
        rolling.ATTACK_RULE: (N_("Attacks"), _attack(definition), "attack"),
        rolling.DAMAGE_RULE: (N_("Damage"), _damage(definition), "armour"),
        rolling.TURNS_RULE: (N_("Turns"), _turns(definition), "initiative"),
        rolling.HEALTH_RULE: (N_("Health"), _health(definition.health), "wounds"),
    }
    pages = [
        {"number": number, "title": title, "text": " ".join(sentences), "aka": (aka,), "origin": "text"}
        for number, (title, sentences, aka) in made.items()
    ]
    own = enumerate(definition.pages, len(pages) + 1)
    return [*pages, *({"number": number, "origin": "text", **page} for number, page in own)]


def condition_articles(conditions: Mapping[str, Values]) -> Iterator[Article]:
    for name, keys in conditions.items():
        facts = [(key, as_text(value)) for key, value in keys.items() if key != "text"]
        yield Article(name, N_("condition"), as_text(keys.get("text", "")), facts, command="effect ")


def _test(definition: Definition, test: Test) -> Iterator[str]:
    if test.vs is None:
        yield _("Roll {roll}.", roll=test.roll)
    elif test.under:
        yield _("Roll {roll}, which must stay at or under {vs}.", roll=test.roll, vs=test.vs)
    else:
        yield _("Roll {roll}, which must reach {vs}.", roll=test.roll, vs=test.vs)
    if test.critical:
        yield _("It is a critical success if {formula}.", formula=test.critical)
    if test.fumble:
        yield _("It is a fumble if {formula}.", formula=test.fumble)
    for outcome in test.outcomes:
        yield _("It is “{name}” if {formula}.", name=outcome.name, formula=outcome.when)
    if definition.modifiers_are_dice:
        yield _("Modifiers add dice to the pool, or take them away.")


def _checks(definition: Definition) -> Iterator[str]:
    yield from _test(definition, definition.check)
    for kind in definition.other_checks:
        yield f"\n\n{', '.join(definition.labels[stat] for stat in kind.stats)}:"
        yield from _test(definition, kind.test)


def _attack(definition: Definition) -> Iterator[str]:
    attack = definition.attack
    if attack.test is None:
        yield _("Every attack lands.")
        return
    yield from _test(definition, attack.test)
    yield _("A tie goes to the defender.") if attack.defender_wins_ties else _("A tie goes to the attacker.")


def _damage(definition: Definition) -> Iterator[str]:
    attack = definition.attack
    yield _("A hit deals {roll}.", roll=attack.damage)
    if attack.critical_damage is not attack.damage:
        yield _("A critical hit deals {roll}.", roll=attack.critical_damage)
    for armour in filter(None, (attack.armour, attack.soak)):
        yield _("Armour takes off {amount}.", amount=armour)


def _turns(definition: Definition) -> Iterator[str]:
    turns = definition.turns
    if turns.order == "chosen":
        yield _("Nobody rolls: next WHO names who goes next.")
    else:
        by_side = turns.order == "side"
        yield (
            _("Each side rolls {roll}.", roll=turns.roll)
            if by_side
            else _("Each one rolls {roll}.", roll=turns.roll)
        )
        yield _("The lowest goes first.") if turns.lowest_first else _("The highest goes first.")
    if turns.each_round:
        yield _("Initiative is rolled every round.")
    yield (
        _("Actions a turn: {formula}.", formula=turns.actions)
        if turns.actions
        else _("Actions are not counted.")
    )


def _health(health: HealthRules) -> Iterator[str]:
    if pyramid := health.pyramid:
        yield _(
            "Each blow fills one circle, on the highest level that its damage reaches, or above if that is full."
        )
        for name, circles, least, modifier in zip(
            pyramid.names, pyramid.circles, pyramid.thresholds, pyramid.modifiers, strict=True
        ):
            values = {"name": _(name), "least": least, "circles": circles, "modifier": modifier}
            yield _("“{name}” begins at {least} damage (circles: {circles}, modifier: {modifier}).", **values)
        if pyramid.killed_above.text != str(MAX_NUMBER):
            yield _("Damage above {formula} kills.", formula=pyramid.killed_above)
    else:
        yield _(
            "Damage comes off {pools}, and healing goes to {first}.",
            pools=" → ".join(health.pools),
            first=health.pools[0],
        )
    for stage in health.stages:
        yield _(
            "“{name}” begins at {at} or less (modifier: {modifier}).",
            name=stage.name,
            at=stage.at,
            modifier=stage.modifier,
        )
    if health.loss:
        yield _("A blow of some amount costs {formula}.", formula=health.loss)
    for name, pools in health.types.items():
        yield _("Damage of the type {type} comes off {pools}.", type=name, pools=" → ".join(pools))
    for trigger in health.triggers:
        keys = " ".join([*(f"{key}={value}" for key, value in trigger.keys.items()), trigger.reminder]).strip(
            " ."
        )
        yield _("After a blow, if {formula}: {keys}.", formula=trigger.when, keys=keys)
    if health.down:
        yield _("One is down if {formula}.", formula=health.down)
    if health.dead:
        yield _("One is dead if {formula}.", formula=health.dead)
