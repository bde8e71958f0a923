"""Initiative in a game of rounds: rolling it, and finding each combatant a place by it."""

from abc import abstractmethod
from collections.abc import Sequence

from gmconsole.dice import Call, Dice, Parts
from gmconsole.engine import mobs
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.names import split_number
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import Option
from gmconsole.engine.turns import order
from gmconsole.engine.turns.base import Turns, require_running
from gmconsole.i18n import N_, Refusal, _, fold
from gmconsole.model.events import Turned
from gmconsole.model.state import PARTY

OPTION = Option(
    "initiative",
    N_("Whether initiative is rolled once or every round"),
    ("once", "each-round"),
    effects={
        "once": N_("The order that is rolled at the start holds for the whole fight."),
        "each-round": N_("Initiative is rolled again as each round begins."),
    },
)


class ByInitiative(Turns):
    """The half of `Rounds` that settles the order."""

    each_round = False
    """Initiative is rolled anew each round."""
    lowest_first = False
    party_wins_ties = False
    initiative_rule = 0

    @abstractmethod
    def initiative(self, who: Fighter) -> tuple[Dice, Parts]:
        """The dice and the modifiers of an initiative roll."""

    def rank(self, who: Fighter) -> tuple[int, ...]:
        """The higher goes first. The order of joining settles what is still tied."""
        total = -(who.initiative or 0) if self.lowest_first else who.initiative or 0
        return (total, who.side == PARTY) if self.party_wins_ties else (total,)

    def is_ordered(self, scene: Scene) -> bool:
        """Whether this round's initiative is settled."""
        return scene.running and not (scene.between_turns and self.rolls_this_round(scene))

    @property
    def options(self) -> tuple[Option, ...]:
        return () if self.each_round else (OPTION,)

    def rolls_each_round(self, scene: Scene) -> bool:
        return self.each_round or scene.state.options.get(OPTION.key) == "each-round"

    def rolls_this_round(self, scene: Scene) -> bool:
        return scene.queue.round == 1 or self.rolls_each_round(scene)

    def roll_initiative(self, scene: Scene, fighters: Sequence[Fighter]) -> None:
        """A mob rolls once, and a hazard keeps its count."""
        rolling = [who for who in fighters if not who.hazard]
        for group in mobs.grouped(rolling):
            total = self._roll_for(scene, group)
            for who in group:
                who.initiative = total
                who.mark(preset=0)
        order.release(scene, rolling)
        self.sort(scene)

    def sort(self, scene: Scene) -> None:
        order.sort(scene, self.rank)

    def set_initiative(self, who: Fighter, total: int) -> None:
        scene, group = who.scene, mobs.members(who)
        for member in group:
            member.initiative = total
            member.mark(preset=int(not self.is_ordered(scene)))
        if who.hazard:
            who.mark(place="")
        if self.is_ordered(scene):
            order.release(scene, group)
            self.sort(scene)
            self._await(group)

    def reorder(self, who: Fighter, other: Fighter, after: bool) -> None:
        scene = who.scene
        require_running(scene)
        if not self.is_ordered(scene):
            raise Refusal(_("This round has no order yet: roll initiative with next, or set it with init."))
        if other in mobs.members(who):
            raise Refusal(_("{who} and {other} have the same turn: name someone else.", who=who, other=other))
        if self.by_side and who.side != other.side:
            raise Refusal(_("Sides take turns here: name someone of the same side as {who}.", who=who))
        order.move(who, other, after)
        self._await(mobs.members(who))

    def admit(self, scene: Scene, newcomers: Sequence[Fighter], total: int | None) -> None:
        if total is not None:
            for who in newcomers:
                who.initiative = total
                who.mark(preset=1)
        if self.is_ordered(scene):
            self.roll_initiative(scene, [who for who in newcomers if not who.hazard])
            self.pass_over_latecomers(scene, newcomers)

    def pass_over_latecomers(self, scene: Scene, newcomers: Sequence[Fighter]) -> None:
        """A newcomer acts this round only if placed after the one acting."""
        before = _before_the_one_acting(scene)
        for who in newcomers:
            if who.handle in before:
                scene.record(Turned(who.handle, "missed"))

    def change_side(self, who: Fighter) -> None:
        was_in_mob = bool(who.mob)
        super().change_side(who)
        if was_in_mob and self.is_ordered(who.scene):
            self.sort(who.scene)

    def _roll_for(self, scene: Scene, group: list[Fighter]) -> int | None:
        typed = [who for who in group if scene.dice.knows(f"init:{who.handle}")]
        who = mobs.leader(typed or group)
        if who["preset"]:
            return who.initiative
        # One who is down may well be up again before a roll that holds for the whole fight is needed.
        sits_out = who.status == "down" and self.rolls_each_round(scene) and not self.takes_turn(who)
        if (who.status == "dead" or sits_out) and not typed:
            return None
        dice, mods = self.initiative(who)
        name = fold(split_number(who.name)[0] if who.mob else who.name)
        call = Call(f"init:{who.handle}", dice, N_("initiative"), who.handle, mods, alias=f"init:{name}")
        return scene.roll(call, rule=self.initiative_rule).total

    def _await(self, group: list[Fighter]) -> None:
        """A latecomer who is moved behind the one acting gets this round's turn after all."""
        scene = group[0].scene
        awaited = scene.queue.late - scene.queue.begun - _before_the_one_acting(scene)
        for who in group:
            if who.handle in awaited:
                scene.record(Turned(who.handle, "awaited"))


def _before_the_one_acting(scene: Scene) -> set[str]:
    handles, turn = scene.queue.order, scene.queue.turn
    return set(handles[: handles.index(turn)]) if turn else set()
