"""A fight at one moment. It holds all that is needed to show it, even without its rule set."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from attrs import Factory, frozen

from gmconsole.i18n import N_

Value = int | str | tuple[int, ...] | tuple[str, ...]
"""What a sheet can hold. The empty string is "nothing", and `@HANDLE` is another combatant."""
Values = Mapping[str, Value]
Status = Literal["ok", "wounded", "down", "dead"]
Phase = Literal["setup", "running", "over"]

PARTY = "party"
FOES = "foes"
SIDES = (N_("party"), N_("foes"))
"""The two that need no introduction. The GM may name any others."""
SIDES_AKA = {PARTY: ("grupo", "groupe", "отряд"), FOES: ("enemigos", "ennemis", "враги")}
"""As the screen names them. Typed back, these must not make a third side that looks the same."""


@frozen
class Effect:
    name: str
    rounds: int | None = None
    until: Literal["end", "start", "round"] = "end"
    """It counts down as its anchor's turn ends, as that turn starts, or as a whole round ends."""
    anchor: str = ""
    fresh: bool = False
    """The turn or round under way began before the effect did, and does not count."""
    expires: int | None = None
    """The minute of the game's clock at which it ends."""
    attack: int = 0
    defence: int = 0
    bleed: int = 0
    skip: bool = False
    changes: Mapping[str, int] = Factory(dict)
    """What it adds to values of the sheet, where the game's `derive` asks for it."""
    adds: Mapping[str, int] = Factory(dict)
    """What the engine itself adds to numbers of the sheet, in any game."""
    bleed_dice: str = ""
    """Rolled in place of `bleed` each time."""
    regen: int = 0
    ends: str = ""
    """The check, as `STAT[,SKILL][:N]`, by which the bearer may end it as each of its turns ends."""
    needs: str = ""
    """The handle of the one who keeps it up: it ends when that one is down, dead or gone."""
    secret: bool = False
    summons: bool = False
    """Its bearer was summoned, and is removed when it ends."""
    keys: Values = Factory(dict)
    """The keys and flags that the game adds to `effect`."""


ABILITY_FLAGS = frozenset(("armour", "half", "skip", "secret", "ranged", "magical", "concentration", "area"))
"""The keys of an ability that are flags, in any game. JSON and TOML write them as booleans."""


@frozen
class Ability:
    """A breath, a spell, a potion or a venom."""

    name: str
    keys: Values = Factory(dict)
    """The keys of the `ability` command as they would be typed, with 1 for each flag."""
    used: int = 0
    """How many of its `uses` are gone."""
    spent: bool = False
    """It waits for its `recharge`."""

    @property
    def uses_left(self) -> int | None:
        uses = self.keys.get("uses")
        return max(0, uses - self.used) if isinstance(uses, int) else None

    @property
    def ready(self) -> bool:
        return not self.spent and self.uses_left != 0


@frozen
class Counter:
    """Arrows, coins, spell slots: any number that a table keeps beside the sheet."""

    name: str
    value: int = 0
    refill: Literal["", "turn", "rest"] = ""
    full: int = 0
    """The value to which it is refilled."""


@frozen
class Scheduled:
    """A command that waits for a round, or for a minute of the clock."""

    command: str
    round: int | None = None
    clock: int | None = None
    named: Mapping[str, str] = Factory(dict)
    """The handles that its words stood for when it was typed."""


@frozen
class Tier:
    """One stage of health. `name` and `penalty` are terms."""

    name: str
    size: int
    threshold: str
    penalty: str = ""


@frozen
class Pyramid:
    """A combatant's stages of health, lightest first."""

    tiers: tuple[Tier, ...] = ()
    circles: bool = False
    """A tier's size counts wounds, each drawn as a circle. Otherwise it counts points."""
    limit: str = ""
    """A message with `{n}`, such as "killed above {n}"."""
    limit_at: int = 0


@frozen
class Combatant:
    handle: str
    name: str
    side: str = FOES
    hidden: bool = False
    out: bool = False
    status: Status = "ok"
    initiative: int | None = None
    sheet: Values = Factory(dict)
    """As written: attributes, kit and pools."""
    derived: Values = Factory(dict)
    """What the rules work out from the sheet. It overlays the sheet."""
    marks: Values = Factory(dict)
    """The rules' own bookkeeping, such as who is aiming."""
    effects: tuple[Effect, ...] = ()
    notes: tuple[str, ...] = ()
    pyramid: Pyramid = Pyramid()
    filled: tuple[int, ...] = ()
    """How much of each tier is filled."""
    filled_before: tuple[int, ...] = ()
    """The same before it last changed, so that the latest wound can stand out."""
    health: str = ""
    """Health in a word or two: a term."""
    gauge: str = ""
    """Health in a few digits, such as `15/20`."""
    vigour: int = 100
    """Health in percent."""
    abilities: tuple[Ability, ...] = ()
    counters: tuple[Counter, ...] = ()
    mob: str = ""
    """The name of the mob with which it takes its turn."""
    alias: str = ""
    """What the players see in place of its name."""
    hazard: bool = False
    """It has a turn, but is never a target or part of a side."""

    @property
    def stats(self) -> dict[str, Value]:
        return {**self.sheet, **self.derived}

    @property
    def up(self) -> bool:
        return not self.out and self.status in ("ok", "wounded")


class Queue(NamedTuple):
    """Who acts, and when. Everyone is named by handle."""

    phase: Phase = "setup"
    round: int = 0
    stage: str = ""
    """The step of the round, in a game that has them."""
    clock: int | None = None
    """Minutes, in a game that has a clock."""
    turn: str | None = None
    order: tuple[str, ...] = ()
    begun: frozenset[str] = frozenset()
    """Those whose turn of this round has begun, or was skipped."""
    late: frozenset[str] = frozenset()
    """Newcomers who missed this round."""
    interrupted: tuple[str, ...] = ()
    delayed: tuple[str, ...] = ()
    alongside: frozenset[str] = frozenset()
    """Members of a mob whose turn is open while the marker is on another member."""

    def is_open(self, handle: str) -> bool:
        """Whether this one's turn has begun and not yet ended."""
        if self.clock is not None:
            return handle in self.begun
        return (
            handle == self.turn
            or handle in self.interrupted
            or handle in self.delayed
            or handle in self.alongside
        )


@frozen
class State:
    rules: str
    title: str = ""
    step: int = 0
    queue: Queue = Factory(Queue)
    combatants: Mapping[str, Combatant] = Factory(dict)
    """By handle, in the order of joining."""
    names: Mapping[str, str] = Factory(dict)
    """The name of everyone who ever joined, by handle."""
    former_names: tuple[tuple[str, str], ...] = ()
    """Each a handle, and a name that it had."""
    seen: tuple[str, ...] = ()
    """Those whom the players know of, as they appeared. Hiding takes one off the list; leaving does not."""
    options: Mapping[str, str] = Factory(dict)
    marks: Values = Factory(dict)
    """The rules' bookkeeping for the whole fight."""
    rows: Mapping[str, Mapping[str, Values]] = Factory(dict)
    """The rows of the game's tables that this fight has used, and the GM's own weapons."""
    scheduled: tuple[Scheduled, ...] = ()
    """In the order in which they will run."""
    game_file: str = ""
    """The text of the game file that is in force, in a game that is made from one."""
