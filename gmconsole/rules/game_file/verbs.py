"""The verbs of a game file, each with only the keys, flags and rolls that the file gives a meaning."""

from attrs import evolve

from gmconsole.commands.act import Act
from gmconsole.commands.common.attack import WITH, attack_verb
from gmconsole.commands.common.check import check_verb
from gmconsole.commands.common.health import check_curable
from gmconsole.commands.verb import MOD, VS, Flag, Verb
from gmconsole.dice import Call
from gmconsole.engine.ability_use import rolled_amount
from gmconsole.engine.schema.value_types import Choice
from gmconsole.i18n import N_, Refusal, _
from gmconsole.rules.game_file.definition import Definition, Test
from gmconsole.rules.game_file.health import HealthModel
from gmconsole.rules.game_file.rolling import ATTACK_RULE, CHECK_RULE, Rolling, offers_advantage

_ADVANTAGE = (
    Flag("adv", N_("roll the die twice and keep the better"), ("advantage",)),
    Flag("dis", N_("roll the die twice and keep the worse"), ("disadvantage",)),
)
_CRIT = Flag("crit", N_("it is a critical hit, whatever the dice say"))


def _reload(act: Act) -> None:
    act.log.confide("The game file is read again, and applies from here on")


RELOAD = Verb("reload", N_("Read the game file again, and play on by it"), _reload)
"""`Fight` changes the game before it runs."""


def verbs_of(definition: Definition, rolling: Rolling, reloads: bool) -> tuple[Verb, ...]:
    return _attack(definition, rolling), _check(definition, rolling), *([RELOAD] if reloads else [])


def healing_by_type(heal: Verb, health: HealthModel) -> Verb:
    """`heal WHO 2 fear` fills the first pool that this type of damage empties."""

    def run(act: Act) -> None:
        dice = act.dice("amount")
        pools = next(filter(None, map(health.pools_of, dice.labels)), ())
        if not pools and heal.run:
            heal.run(act)
            return
        if len(dice.labels) > 1:
            raise Refusal(_("Heal one type of damage at a time."))
        patients = [check_curable(who) for who in act.several()]
        amount = rolled_amount(act.scene, Call("dmg", dice, N_("healing")))
        for who in patients:
            act.log.announce("{who} is healed", who=who)
            health.refill(who, pools[0], amount)
            who.settle()

    return evolve(heal, run=run)


def _flags(test: Test) -> tuple[Flag, ...]:
    own = (
        Flag(key, summary, (key,) * (key != key.lower() or not key.isascii()))
        for key, summary in test.flags.items()
    )
    return (*(_ADVANTAGE if offers_advantage(test) else ()), *own)


def _attack(definition: Definition, rolling: Rolling) -> Verb:
    attack, test = definition.attack, definition.attack.test
    has_defence = test and test.vs and test.vs.sample.pools
    verb = attack_verb(
        rolling.strike,
        keys=(VS,) if test else (),
        flags=(*_flags(test), *[_CRIT] * bool(test.critical))
        if test
        else tuple(map(Flag, attack.flags, attack.flags.values())),
        rolls=("hit", *["def"] * bool(has_defence), "dmg", *["soak"] * bool(attack.soak)),
        rule=ATTACK_RULE,
    )
    idle = [*([] if definition.weapons.rows else [WITH]), *([] if test else [MOD])]
    return evolve(verb, keys=tuple(key for key in verb.keys if key not in idle))


def _check(definition: Definition, rolling: Rolling) -> Verb:
    numbers = [it for it in definition.sheet.keys.values() if it.holds in ("number", "pool")]
    keys, aka, labels = [it.key for it in numbers], {it.key: it.aka for it in numbers}, definition.labels
    stat = Choice(*keys, what=N_("value"), aka=aka, labels={key: labels[key] for key in keys})
    stat.hint = "STAT"
    tests = (definition.check, *(kind.test for kind in definition.other_checks))
    flags = {flag.key: flag for test in tests for flag in _flags(test)}
    return check_verb(rolling.check, stat, stat, flags=tuple(flags.values()), rule=CHECK_RULE)
