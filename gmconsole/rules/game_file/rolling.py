"""The attack and the check of a game file."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import evolve

from gmconsole.commands.act import Act, counts_actions
from gmconsole.dice import Call, Dice, Parts, Pool, Roll, summed
from gmconsole.engine import hands
from gmconsole.engine.checks import Check
from gmconsole.engine.damage import Damage
from gmconsole.engine.fighter import Fighter
from gmconsole.i18n import N_, Refusal, Term, _
from gmconsole.rules.game_file.definition import DAMAGE_TYPE, Definition, Test
from gmconsole.rules.game_file.formula import Formula
from gmconsole.rules.game_file.health import HealthModel
from gmconsole.rules.game_file.scope import Scope
from gmconsole.rules.game_file.template import RollTemplate

CHECK_RULE, ATTACK_RULE, DAMAGE_RULE, TURNS_RULE, HEALTH_RULE = 1, 2, 3, 4, 5
"""The numbers of the lookup entries that are made from the file."""


class Verdict(NamedTuple):
    success: bool | None
    """None where there was nothing to beat."""
    critical: bool = False
    name: str = ""
    """What the log calls it, if it is more than a plain success or failure."""


class Rolling:
    def __init__(self, definition: Definition, health: HealthModel) -> None:
        self._rules = definition
        self._health = health
        in_damage = definition.attack.damage.names | definition.attack.critical_damage.names
        self._damage_reads_the_roll = not in_damage.isdisjoint(("natural", "margin"))

    def check(self, act: Act, who: Fighter) -> None:
        test, labels = self._test_of(act), self._rules.labels
        scope = _scope(labels, act, test.flags, who)
        stats = [act.word(key) for key in ("stat", "skill") if key in act]
        scope.given["stat"] = summed({}, *({labels[stat]: who[stat]} for stat in stats))
        vs = self._number_to_beat(act, test, scope)
        helps = summed({N_("GM"): act["mod"]}, self._health.modifier(who))
        call, vs = self._aimed(act, test, scope, "roll", N_("roll"), helps, vs)
        roll = act.scene.roll(call, vs=vs, under=test.under, rule=CHECK_RULE)
        verdict = _judged(test, scope, roll, None if vs is None else sum(vs.values()), ties_win=True)
        act.report(roll, verdict.success)
        if verdict.name:
            act.log.conclude("{outcome}", outcome=Term(verdict.name))
        if not act.scene.attempt:  # Whoever called for the check has yet to end its line.
            _explain_inner_values(scope)

    def _test_of(self, act: Act) -> Test:
        """The first stat says which kind of check it is. Words that belong to another kind are refused."""
        stat = act.word("stat")
        test = self._rules.check_of(stat)
        own = (*test.flags, "force", *(("adv", "dis") if offers_advantage(test) else ()))
        if foreign := sorted(flag for flag in act.command.flags if flag not in own):
            raise Refusal(_("A check of {stat} takes no “{flag}”: leave it out.", stat=stat, flag=foreign[0]))
        answer = Check.parse(act.word("against").partition(":")[2]).stat
        if answer and self._rules.check_of(answer).under != test.under:
            raise Refusal(
                _(
                    "Only one of {one} and {other} is rolled under: check each by itself.",
                    one=stat,
                    other=answer,
                )
            )
        return test

    def strike(self, act: Act, attacker: Fighter, target: Fighter) -> None:
        attack, scene = self._rules.attack, act.scene
        scope = _scope(self._rules.labels, act, attack.flags, attacker, target)
        if self._rules.weapons.rows:
            weapon = scope.weapon = act.row("with", "weapons") or hands.held(attacker)
            hands.check_carries(attacker, weapon)
            act.log.announce(
                "{who} attacks {target} · {weapon}", ATTACK_RULE, who=attacker, target=target, weapon=weapon
            )
        else:
            act.log.announce("{who} attacks {target}", ATTACK_RULE, who=attacker, target=target)
        if counts_actions(attacker):
            scene.rules.spend_action(attacker, "")
        blow = scene.next_blow()
        if attack.test is None:
            if f"hit{blow}" in act.command.typed:
                raise Refusal(_("Every attack lands in this game: give the damage with dmg=."))
            verdict = Verdict(True)
        else:
            verdict = self._roll_to_hit(act, attack.test, scope, target, blow)
        scene.struck(attacker, target, bool(verdict.success), verdict.name)
        if verdict.success:
            damage = attack.critical_damage if verdict.critical else attack.damage
            self._deal_damage(act, scope, target, damage, blow, verdict.critical)
        else:
            _explain_inner_values(scope)

    def _roll_to_hit(self, act: Act, test: Test, scope: Scope, target: Fighter, blow: str) -> Verdict:
        attack, scene, who = self._rules.attack, act.scene, scope.who
        ties_win, guards = not attack.defender_wins_ties, target.from_effects("defence")
        helps = summed({N_("GM"): act["mod"]}, self._health.modifier(who), who.from_effects("attack"))
        defence = self._defence(act, test, scope, target, blow)
        if defence is None:
            number = summed(self._number_to_beat(act, test, scope) or {}, _towards(test, guards))
            aim, vs = self._aimed(act, test, scope, f"hit{blow}", N_("hit"), helps, number)
            hit = scene.roll(aim, vs=vs, under=test.under)
            to_beat = sum((vs or {}).values())
        else:
            aim, _vs = self._aimed(act, test, scope, f"hit{blow}", N_("hit"), helps, None)
            hit = scene.roll(aim, opposed_by=defence, under=test.under)
            answer = scene.roll(defence, opposing=True)
            if not self._reads_the_roll(test):
                lead = hit.compare(answer) * (-1 if test.under else 1)
                return _with_crit_flag(act, Verdict(lead > 0 or (lead == 0 and ties_win)))
            to_beat = answer.total
        verdict = _with_crit_flag(act, _judged(test, scope, hit, to_beat, ties_win))
        if verdict.success and self._damage_reads_the_roll:
            _note_roll(test, scope, hit.total, hit.call.added, to_beat)
        return verdict

    def _reads_the_roll(self, test: Test) -> bool:
        """Whether more is asked of the two rolls than which is the higher."""
        return bool(self._damage_reads_the_roll or test.critical or test.fumble or test.outcomes)

    def _defence(self, act: Act, test: Test, scope: Scope, target: Fighter, blow: str) -> Call | None:
        """The target's roll, if `vs` holds dice and the GM has not given a number in its place."""
        if "vs" in act or test.vs is None or not test.vs.sample.pools:
            return None
        helps = summed(self._health.modifier(target), target.from_effects("defence"))
        return self._call(test.vs, scope, target, f"def{blow}", N_("defence"), _towards(test, helps))

    def _number_to_beat(self, act: Act, test: Test, scope: Scope) -> Parts | None:
        if "vs" in act:
            return {"": act["vs"]}
        if test.vs is None:
            return None
        dice, mods, _pool = test.vs.fill(scope)
        return summed({"": dice.bonus}, mods) if dice.bonus or not mods else mods

    def _aimed(
        self, act: Act, test: Test, scope: Scope, name: str, label: str, helps: Parts, vs: Parts | None
    ) -> tuple[Call, Parts | None]:
        """A roll and its number to beat, with all that helps counted in the one or the other."""
        if test.under and vs is not None and not self._rules.modifiers_are_dice:
            vs, helps = summed(vs, helps), {}
        call = self._call(test.roll, scope, scope.who, name, label, _towards(test, helps))
        if edge := ("adv" in act) - ("dis" in act):
            call.dice = _twice(call.dice, keep=-edge if test.under else edge)
        return call, vs

    def _call(
        self, roll: RollTemplate, scope: Scope, who: Fighter, name: str, label: str, added: Parts
    ) -> Call:
        as_dice = self._rules.modifiers_are_dice and bool(roll.sample.pools)
        dice, mods, pool = roll.fill(scope, sum(added.values()) if as_dice else 0)
        if as_dice:
            return Call(name, dice, label, who.handle, mods, pool=summed(pool, added))
        return Call(name, dice, label, who.handle, summed(mods, added), pool=pool)

    def _deal_damage(
        self, act: Act, scope: Scope, target: Fighter, roll: RollTemplate, blow: str, critical: bool
    ) -> None:
        attack, scene = self._rules.attack, act.scene
        call = self._call(roll, scope, scope.who, f"dmg{blow}", N_("damage"), {})
        damage = scene.roll(call, rule=DAMAGE_RULE)
        labels, are_read = call.dice.labels, self._rules.health.types or not scene.quiet
        # Modifiers are of the one type that there is.
        parts = damage.by_label if labels[1:] and are_read else {labels[0] if labels else "": damage.total}
        if scope.weapon and (of_weapon := scope.weapon.word(DAMAGE_TYPE)):
            parts = dict(summed({}, *({label or of_weapon: n} for label, n in parts.items())))
        armour = max(0, scope.value(attack.armour)) if attack.armour else 0
        if attack.soak:
            soak = self._call(attack.soak, scope, target, f"soak{blow}", N_("armour"), {})
            armour += max(0, scene.roll(soak).total if soak.dice.pools else soak.added)
        _explain_inner_values(scope)
        target.take(Damage(parts, scope.who, critical=critical), armour)


def offers_advantage(test: Test) -> bool:
    """Whether the roll begins with one plain die, which can be rolled twice."""
    first = test.roll.sample.pools[:1]
    return bool(first) and isinstance(first[0], Pool) and first[0].is_plain and first[0].count == 1


def _twice(dice: Dice, keep: int) -> Dice:
    if not dice.pools or not isinstance(first := dice.pools[0], Pool) or not first.is_sum:
        return dice
    return evolve(
        dice, pools=(evolve(first, count=first.count + 1, keep=keep * first.count), *dice.pools[1:])
    )


def _scope(
    labels: Mapping[str, str], act: Act, flags: Mapping[str, str], who: Fighter, target: Fighter | None = None
) -> Scope:
    scope = Scope(labels, who, target)
    for flag in flags:
        scope.given[flag] = {flag: int(flag in act.command.flags)}
    return scope


def _explain_inner_values(scope: Scope) -> None:
    if scope.inner_values and not scope.who.scene.quiet:
        values = ", ".join(f"{label} = {number}" for label, number in scope.inner_values.items())
        scope.who.scene.log.explain("where {values}", who=scope.who, values=values)


def _towards(test: Test, parts: Parts) -> Parts:
    """`parts` with the sign that helps a roll: negative where low is good."""
    return {label: -amount for label, amount in parts.items()} if test.under else parts


def _note_roll(test: Test, scope: Scope, total: int, added: int, vs: int) -> None:
    scope.given["natural"] = {N_("natural"): total - added}
    scope.given["margin"] = {N_("margin"): vs - total if test.under else total - vs}


def _judged(test: Test, scope: Scope, roll: Roll, vs: int | None, ties_win: bool) -> Verdict:
    added, finished = roll.call.added, roll.finished

    def holds(formula: Formula | None) -> bool:
        if formula is None or (finished and "natural" in formula.names):
            return False  # A finished total does not say what the dice showed.
        return (vs is not None or "margin" not in formula.names) and bool(scope.value(formula))

    def verdict(total: int) -> Verdict:
        margin = 0 if vs is None else vs - total if test.under else total - vs
        success = None if vs is None else margin > 0 or (margin == 0 and ties_win)
        if not (test.critical or test.fumble or test.outcomes):
            return Verdict(success)
        _note_roll(test, scope, total, added, vs or 0)
        name = next((outcome.name for outcome in test.outcomes if holds(outcome.when)), "")
        if holds(test.fumble):
            return Verdict(False, name=N_("fumble"))
        return Verdict(True, True, N_("critical")) if holds(test.critical) else Verdict(success, name=name)

    return roll.judge(verdict)


def _with_crit_flag(act: Act, verdict: Verdict) -> Verdict:
    return Verdict(True, True, N_("critical")) if "crit" in act else verdict
