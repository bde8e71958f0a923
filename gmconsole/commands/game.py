"""A rule set together with its verbs: what a package offers under the `gmconsole.rules` entry point."""

from functools import cached_property
from typing import ClassVar

from gmconsole.commands.common import common_verbs
from gmconsole.commands.verb import Verb
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.ruleset import RuleSet
from gmconsole.i18n import fold


class Game(RuleSet):
    verbs: ClassVar[tuple[Verb, ...]] = ()
    """Its own, `attack` and `check` among them. One with the name of a common verb takes its place."""

    @cached_property
    def all_verbs(self) -> tuple[Verb, ...]:
        return tuple({verb.name: verb for verb in (*common_verbs(self), *self.verbs)}.values())

    @cached_property
    def verbs_by_name(self) -> dict[str, Verb]:
        others = {fold(name): verb for verb in self.all_verbs for name in (*verb.aka, verb.letter) if name}
        return others | {verb.name: verb for verb in self.all_verbs}

    def tactic(self, who: Fighter, enemy: Fighter) -> str | None:
        """For the simulator: the next command by which `who`, whose turn it is, goes for `enemy`.

        It is asked again after each command, until it gives None or a command is refused.
        """
        return f"attack {enemy.handle}"
