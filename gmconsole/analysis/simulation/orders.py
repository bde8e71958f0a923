"""Giving commands to the fighters of a scene that nobody watches."""

from collections.abc import Sequence
from contextlib import suppress

from gmconsole.commands.act import Act
from gmconsole.commands.game import Game
from gmconsole.commands.parsing.parser import parse
from gmconsole.commands.verb import Command
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.name_resolver import ACTOR, NameResolver
from gmconsole.engine.scene import Scene
from gmconsole.i18n import Refusal
from gmconsole.model.state import Ability, Value

_MOST_REMEMBERED = 4096


class Orders:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._parsed: dict[str, Command] = {}

    def follow_tactic(self, who: Fighter, enemy: Fighter) -> bool:
        """Carry out the game's next command against `enemy`. False if it has none, or it is refused."""
        if (line := self._game.tactic(who, enemy)) is None:
            return False
        scene = who.scene
        usual = scene.resolver
        if scene.queue.turn != who.handle:  # A tactic has no by=, and a mob's marker is on one member only.
            scene.resolver = NameResolver(scene, {ACTOR: who.handle})
        try:
            forget_command(scene)
            Act(scene, self._parsed.get(line) or self._parse(line, scene)).run()
        except Refusal:
            return False
        finally:
            scene.resolver = usual
        return True

    def use(self, who: Fighter, ability: Ability, targets: Sequence[Fighter], force: bool = False) -> bool:
        """False, with nothing spent, if it is refused."""
        scene = who.scene
        values: dict[str, Value] = {"text": ability.name, "by": f"@{who.handle}"}
        values["targets"] = tuple(f"@{target.handle}" for target in targets)
        forget_command(scene)
        with suppress(Refusal), scene.all_or_nothing():
            Act(
                scene, Command(self._game.verbs_by_name["invoke"], values, frozenset(["force"] * force))
            ).run()
            return True
        return False

    def _parse(self, line: str, scene: Scene) -> Command:
        if len(self._parsed) >= _MOST_REMEMBERED:
            self._parsed.clear()
        # Tactics name people by handle, which must not be taken for someone else's name.
        handles = {word: word for word in line.split() if word in scene.state.combatants}
        self._parsed[line] = parse(
            self._game, line, Scene(self._game, scene.state, quiet=True, pinned=handles)
        )
        return self._parsed[line]


def forget_command(scene: Scene) -> None:
    scene.events.clear()
    scene.rolls.clear()
    scene.results.clear()
    scene.blows = 0
