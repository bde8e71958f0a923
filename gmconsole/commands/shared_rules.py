"""What the common rules add to any verb, so that they hold in a game that has never heard of them."""

from collections.abc import Callable, Sequence

from attrs import evolve as replace

from gmconsole.commands.act import Act
from gmconsole.commands.verb import Verb

_RIDER_ROLLS = ("sv", "extra", "roll", "rounds")


def with_further_rolls(verb: Verb, after_damage: Sequence[str]) -> Verb:
    """Let real dice be typed for the abilities that follow a hit, and for the game's rolls `after_damage`."""
    further: tuple[str, ...] = _RIDER_ROLLS if "hit" in verb.rolls else ()
    if "hit" in verb.rolls or "dmg" in verb.rolls:
        further += tuple(after_damage)
    taken = (*verb.rolls, *(param.key for param in verb.keys))
    new = [name for name in dict.fromkeys(further) if name not in taken]
    return replace(verb, rolls=(*verb.rolls, *new)) if new else verb


def with_rest(verb: Verb, rested: Callable[[Act], None]) -> Verb:
    """Let `rested` follow the verb, if it is `rest`."""
    if verb.name != "rest" or (run := verb.run) is None:
        return verb

    def rest(act: Act) -> None:
        run(act)
        if not act.scene.legacy:
            rested(act)

    return replace(verb, run=rest)
