"""Turns by choice: nobody rolls, and `next WHO` names who goes next. A bare `next` follows the order of joining."""

from collections.abc import Sequence

from gmconsole.dice import Dice, Parts
from gmconsole.engine import effects
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import Option
from gmconsole.engine.turns import order
from gmconsole.engine.turns.base import check_able, check_may_pass, is_present, with_hazards
from gmconsole.engine.turns.rounds import Rounds
from gmconsole.i18n import Refusal, _


class Chosen(Rounds):
    has_totals = False

    @property
    def options(self) -> tuple[Option, ...]:
        return ()

    def initiative(self, who: Fighter) -> tuple[Dice, Parts]:
        return Dice(), {}

    def roll_initiative(self, scene: Scene, fighters: Sequence[Fighter]) -> None:
        self.sort(scene)

    def set_initiative(self, who: Fighter, total: int) -> None:
        raise _nobody_rolls()

    def admit(self, scene: Scene, newcomers: Sequence[Fighter], total: int | None) -> None:
        """A newcomer can always be chosen in the round under way."""
        if total is not None:
            raise _nobody_rolls()
        self.sort(scene)

    def pass_to(self, who: Fighter) -> None:
        """End the turn under way and begin that of `who`, in a new round if everyone else has acted."""
        scene = who.scene
        check_may_pass(scene)
        if not self.takes_turn(who):
            check_able(who)
        self.end_turn(scene)
        if not self._waiting(scene):
            while handle := self.next_in_line(scene):
                if self.take_turn(scene[handle]):  # Its turn began by bringing it back to its feet.
                    return
            effects.round_ends(scene)
            if not self.begin_round(scene):
                return
        if is_present(who):
            self._check_hazards(who)
            self.check_has_turn(who)
        if not (is_present(who) and self.take_turn(who, insist=scene.forced)):
            self.advance(scene)

    def _waiting(self, scene: Scene) -> list[Fighter]:
        queue = scene.queue
        return [
            who
            for who in with_hazards(scene)
            if (who.handle not in queue.begun or queue.is_open(who.handle))
            and self.takes_turn(who)
            and not effects.loses_turn(who)
        ]

    def _check_hazards(self, who: Fighter) -> None:
        for hazard in self._waiting(who.scene):
            if order.end_of(hazard) > max(0, order.end_of(who)):
                who.scene.forbid("{hazard} goes first in every round: go on with next.", hazard=hazard)


def _nobody_rolls() -> Refusal:
    return Refusal(_("Nobody has an initiative in this game: name who goes next with next WHO."))
