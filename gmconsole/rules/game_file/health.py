"""Health in a game file: pools that damage empties in turn, or a wound pyramid."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from itertools import accumulate

from attrs import evolve

from gmconsole.dice import Parts
from gmconsole.engine.ability_use import Harm, inflict
from gmconsole.engine.checks import Check
from gmconsole.engine.fighter import KILLED, Fighter
from gmconsole.engine.views import Health, Stage, health_in_points
from gmconsole.engine.wound_pyramid import Shape
from gmconsole.i18n import N_, Term, fold
from gmconsole.model.events import Reminded
from gmconsole.model.limits import MAX_NUMBER
from gmconsole.model.state import Pyramid, Status, Tier
from gmconsole.rules.game_file.definition import HealthRules, HealthStage, PyramidRules
from gmconsole.rules.game_file.scope import Scope

_MOST_CIRCLES = 100


class HealthModel(ABC):
    def __init__(self, rules: HealthRules, labels: Mapping[str, str]) -> None:
        self._rules = rules
        self._labels = labels
        self._types = {fold(name): pools for name, pools in rules.types.items()}

    def pools_of(self, label: str) -> tuple[str, ...]:
        """The pools that damage with this label empties, if the file gives it some of its own."""
        return self._types.get(fold(label), ())

    def status(self, who: Fighter) -> Status:
        rules, scope = self._rules, Scope(self._labels, who)
        if rules.dead and scope.value(rules.dead):
            return "dead"
        status = self._own_status(scope)
        if rules.down is None:
            return status
        return "down" if scope.value(rules.down) else "wounded" if status == "down" else status

    def suffer(self, who: Fighter, amount: int, parts: Mapping[str, int]) -> None:
        """Take a blow that has come past armour, and then whatever it triggers. `parts` has its labels."""
        rules = self._rules
        if not (rules.loss or rules.triggers):
            self._lose_by_type(who, amount, parts)
            return
        scope, before = Scope(self._labels, who), who.sheet
        scope.given["amount"] = {"": amount}
        if loss := max(0, scope.value(rules.loss)) if rules.loss else amount:
            self._lose_by_type(who, loss, parts)
        else:
            who.scene.log.conclude("no wound")
        for key, was in before.items():
            if isinstance(was, int) and isinstance(now := who.sheet[key], int):
                scope.given[f"lost.{key}"] = {"": was - now}
        has_fallen = who[KILLED] or self.status(who) in ("down", "dead")
        for trigger in [it for it in rules.triggers if scope.value(it.when)]:
            if trigger.reminder:
                who.scene.record(Reminded(f"{who.name}: {trigger.reminder}"))
            if (keys := trigger.keys) and not has_fallen:
                save = Check.parse(keys["save"])._replace(saving=True) if "save" in keys else None
                inflict(Harm(save=save, keys=keys), [who])

    def refill(self, who: Fighter, pool: str, amount: int) -> None:
        self._move(who, pool, max(0, min(amount, who[f"max_{pool}"] - who[pool])))

    def _lose_by_type(self, who: Fighter, amount: int, parts: Mapping[str, int]) -> None:
        """The parts take their share of `amount` in turn, so what armour has stopped comes off the last."""
        usual = 0
        for place, (label, part) in enumerate(parts.items() if self._types else (), 1):
            share = amount if place == len(parts) else max(0, min(part, amount))
            amount -= share
            if pools := self.pools_of(label):
                self._empty(who, pools, share)
            else:
                usual += share
        if usual + amount:
            self._lose(who, usual + amount)

    def _empty(self, who: Fighter, pools: tuple[str, ...], amount: int) -> None:
        for pool in pools:
            if lost := min(amount, who.given(pool) or 0):
                self._move(who, pool, -lost)
                amount -= lost

    def _move(self, who: Fighter, pool: str, by: int) -> None:
        before = who.sheet[pool]
        assert isinstance(before, int)
        after = max(0, before + by)
        log, stage = who.scene.log, self._stage_name(who)
        if pool == "hp":
            log.conclude("{before} → {after} hp", who=who, before=before, after=after)
        else:
            label = Term(self._labels[pool])
            log.conclude("{pool} {before} → {after}", who=who, pool=label, before=before, after=after)
        who.set(**{pool: after})
        if by < 0 and (reached := self._stage_name(who)) not in ("", stage):
            log.conclude("{stage}", who=who, stage=Term(reached))

    def _stage_name(self, who: Fighter) -> str:
        """For the log: the stage of health of one who is still up, if the game has stages."""
        return ""

    @abstractmethod
    def _own_status(self, scope: Scope) -> Status:
        """The status, where the file has no formulas for it."""

    @abstractmethod
    def modifier(self, who: Fighter) -> Parts:
        """What the worst wound adds to checks, attacks and defence rolls."""

    @abstractmethod
    def _lose(self, who: Fighter, amount: int) -> None: ...

    @abstractmethod
    def heal(self, who: Fighter, amount: int) -> None: ...

    @abstractmethod
    def view(self, who: Fighter) -> Health: ...

    def fit(self, who: Fighter, given: bool) -> None:
        """Make the wounds fit a sheet that is new or has changed. Those that the GM has `given` may be refused."""


class Pools(HealthModel):
    def _own_status(self, scope: Scope) -> Status:
        if all(scope.who[pool] <= 0 for pool in self._rules.pools):
            return "down"
        return "wounded" if self._stage(scope) else "ok"

    def modifier(self, who: Fighter) -> Parts:
        if not self._rules.stages:
            return {}
        stage = self._stage(scope := Scope(self._labels, who))
        return {stage.name: scope.value(stage.modifier)} if stage else {}

    def _lose(self, who: Fighter, amount: int) -> None:
        self._empty(who, self._rules.pools, amount)

    def heal(self, who: Fighter, amount: int) -> None:
        self.refill(who, self._rules.pools[0], amount)

    def view(self, who: Fighter) -> Health:
        scope, (first, *others) = Scope(self._labels, who), self._rules.pools
        now, most = who[first], who[f"max_{first}"]
        stages = [
            Stage(it.name, scope.value(it.at), _signed(scope.value(it.modifier))) for it in self._rules.stages
        ]
        stages = sorted([Stage(N_("hurt"), most - 1), *stages], key=lambda stage: -stage.top)
        stages = [stage for stage in stages if stage.top >= 0]
        is_down = who.status in ("down", "dead")
        health = health_in_points(now, most, [*stages, Stage(N_("down"), 0)], N_("unhurt"))
        stage = self._stage(scope)
        is_whole = all(who[pool] >= who[f"max_{pool}"] for pool in (first, *others))
        word = N_("down") if is_down else stage.name if stage else N_("unhurt") if is_whole else N_("hurt")
        if not others:
            return evolve(health, word=word)
        # The later pools stand where the first one's end would.
        sizes = {pool: max(1, who[f"max_{pool}"]) for pool in others}
        above = health.pyramid.tiers[:-1] if stages[1:] else [Tier(self._labels[first], max(1, most), "", "")]
        lost = health.filled[:-1] if stages[1:] else [most - now]
        tiers = (*above, *(Tier(self._labels[pool], size, "", "") for pool, size in sizes.items()))
        left, whole = [now, *(who[pool] for pool in others)], most + sum(sizes.values())
        filled = (*lost, *(size - who[pool] for pool, size in sizes.items()))
        filled = tuple(max(0, min(tier.size, count)) for tier, count in zip(tiers, filled, strict=True))
        vigour = max(0, min(100, -(-100 * sum(left) // max(1, whole))))
        return Health(word, f"{'+'.join(map(str, left))}/{whole}", vigour, Pyramid(tiers), filled)

    def _stage_name(self, who: Fighter) -> str:
        if who.scene.quiet or self.status(who) != "wounded":
            return ""
        stage = self._stage(Scope(self._labels, who))
        return stage.name if stage else ""

    def _stage(self, scope: Scope) -> HealthStage | None:
        """The worst that has been reached, which is the one that begins lowest."""
        worst, lowest = None, MAX_NUMBER
        for stage in self._rules.stages:
            if scope.who[self._rules.pools[0]] <= (at := scope.value(stage.at)) <= lowest:
                worst, lowest = stage, at
        return worst


class WoundPyramid(HealthModel):
    def __init__(self, rules: HealthRules, labels: Mapping[str, str], pyramid: PyramidRules) -> None:
        super().__init__(rules, labels)
        self._pyramid = pyramid
        entries = (*pyramid.circles, *pyramid.thresholds, *pyramid.modifiers, pyramid.killed_above)
        self._names = tuple(dict.fromkeys(name for formula in entries for name in formula.names))
        self._shapes: dict[tuple[int, ...], Shape] = {}

    def shape(self, who: Fighter) -> Shape:
        scope = Scope(self._labels, who)
        numbers = tuple(map(scope.number, self._names))
        if numbers not in self._shapes:
            self._shapes[numbers] = self._worked_out(scope)
        return self._shapes[numbers]

    def _worked_out(self, scope: Scope) -> Shape:
        """A weak sheet can make formulas meet or cross. Then a level begins no lower than the one before it."""
        pyramid = self._pyramid
        return Shape(
            pyramid.names,
            tuple(max(1, min(_MOST_CIRCLES, scope.value(it))) for it in pyramid.circles),
            tuple(accumulate((max(1, scope.value(it)) for it in pyramid.thresholds), max)),
            tuple(map(scope.value, pyramid.modifiers)),
            scope.value(pyramid.killed_above),
        )

    def _own_status(self, scope: Scope) -> Status:
        return self.shape(scope.who).status(scope.who)

    def modifier(self, who: Fighter) -> Parts:
        return self.shape(who).modifier(who) if any(who.numbers("wounds")) else {}

    def _lose(self, who: Fighter, amount: int) -> None:
        self.shape(who).take(who, amount)

    def heal(self, who: Fighter, amount: int) -> None:
        self.shape(who).mend(who, amount)

    def view(self, who: Fighter) -> Health:
        shape = self.shape(who)
        health = shape.health(who)
        if shape.killed_above < MAX_NUMBER:
            return health
        return evolve(health, pyramid=Pyramid(health.pyramid.tiers, circles=True))

    def fit(self, who: Fighter, given: bool) -> None:
        shape = self.shape(who)
        if given:
            shape.check_wounds(who)
        who.set(wounds=shape.filled(who))


def health_model(rules: HealthRules, labels: Mapping[str, str]) -> HealthModel:
    return WoundPyramid(rules, labels, rules.pyramid) if rules.pyramid else Pools(rules, labels)


def _signed(number: int) -> str:
    return f"{number:+}" if number else ""
