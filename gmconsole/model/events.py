"""The closed vocabulary of events that serves every game. Their tags and fields are the save format."""

from collections.abc import Mapping
from typing import Literal

from attrs import Factory, frozen

from gmconsole.model.state import Ability, Counter, Effect, Phase, Pyramid, Scheduled, Status, Values

Tone = Literal["head", "detail", "verdict", "forced", "sum"]
"""Under a `sum`, the lines of the step so far are folded."""


@frozen
class Joined:
    who: str
    name: str
    side: str
    hidden: bool = False
    out: bool = False
    sheet: Values = Factory(dict)
    hazard: bool = False


@frozen
class Left:
    who: str


@frozen
class Changed:
    """New values of one combatant. What is None or missing stays as it was."""

    who: str
    name: str | None = None
    side: str | None = None
    hidden: bool | None = None
    out: bool | None = None
    status: Status | None = None
    initiative: int | Literal[""] | None = None
    health: str | None = None
    gauge: str | None = None
    vigour: int | None = None
    filled: tuple[int, ...] | None = None
    sheet: Values | None = None
    derived: Values | None = None
    marks: Values | None = None
    pyramid: Pyramid | None = None
    mob: str | None = None
    alias: str | None = None


@frozen
class EffectSet:
    """An effect begins, is replaced, or counts down."""

    who: str
    effect: Effect


@frozen
class EffectEnded:
    who: str
    name: str


@frozen
class AbilitySet:
    """An ability is defined, replaced, used or regained."""

    who: str
    ability: Ability


@frozen
class AbilityRemoved:
    who: str
    name: str


@frozen
class AbilityUsed:
    """An ability is used or a spell is cast, for the summary to count."""

    who: str
    name: str


@frozen
class CounterSet:
    who: str
    counter: Counter


@frozen
class CounterRemoved:
    who: str
    name: str


@frozen
class CommandScheduled:
    place: int
    """Its index among the scheduled commands."""
    scheduled: Scheduled


@frozen
class CommandUnscheduled:
    """A scheduled command has run, or is cancelled."""

    place: int


@frozen
class Reminded:
    text: str


@frozen
class PhaseBegun:
    phase: Phase


@frozen
class RoundBegun:
    round: int


@frozen
class StageBegun:
    stage: str


@frozen
class ClockMoved:
    clock: int


@frozen
class Ordered:
    order: tuple[str, ...]


@frozen
class Turned:
    """Something happens to one combatant's turn.

    A turn taken `aside` or `skipped` leaves the marker alone. A newcomer has `missed` this round, or is
    `awaited` after all.
    """

    who: str
    how: Literal[
        "begun",
        "resumed",
        "ended",
        "delayed",
        "interrupted",
        "aside",
        "alongside",
        "skipped",
        "missed",
        "awaited",
    ]


@frozen
class FightChanged:
    title: str | None = None
    options: Mapping[str, str] | None = None
    marks: Values | None = None
    game_file: str | None = None


@frozen
class RowUsed:
    table: str
    id: str
    row: Values


@frozen
class Noted:
    text: str
    who: str = ""


@frozen
class NoteChanged:
    """A note on a sheet gets another text or, with none, is removed."""

    who: str
    place: int
    text: str = ""


@frozen
class Rolled:
    name: str
    label: str
    dice: str
    total: int
    who: str = ""
    faces: str = ""
    """In the order rolled: `(2)` was dropped and `6!` exploded."""
    typed: int = 0
    lump: int | None = None
    finished: bool = False
    under: bool = False
    """It succeeds at or under `vs`, not at or above."""
    opposing: bool = False
    """It answers the roll before it."""
    anew: bool = False
    rule: str = ""
    """The numbers of the rules behind it, with spaces between."""
    mods: Mapping[str, int] = Factory(dict)
    vs: Mapping[str, int] = Factory(dict)
    pool: Mapping[str, int] = Factory(dict)
    """What the number of dice is made of, where the sheet gives it."""


@frozen
class Struck:
    """A blow or an offensive spell lands or fails. `verdict` is a term, such as "dodged"."""

    who: str
    target: str
    landed: bool
    verdict: str = ""
    rule: str = ""
    unopposed: bool = False
    """Nothing was rolled to decide it, so the log has no verdict to give."""


@frozen
class Hurt:
    who: str
    amount: int
    by: str = ""
    absorbed: int = 0
    labels: Mapping[str, int] = Factory(dict)
    """How much of the amount each label of the dice stands for, such as "fire"."""
    source: str = ""
    """The name of the ability or the effect that dealt it."""
    critical: bool = False


@frozen
class Told:
    """A line of the log: an English message and what goes in its placeholders."""

    text: str
    plural: str = ""
    tone: Tone = "detail"
    public: bool = False
    rule: str = ""
    who: Mapping[str, str] = Factory(dict)
    terms: Mapping[str, str] = Factory(dict)
    values: Mapping[str, int | str] = Factory(dict)


Event = (
    Joined
    | Left
    | Changed
    | EffectSet
    | EffectEnded
    | AbilitySet
    | AbilityRemoved
    | AbilityUsed
    | CounterSet
    | CounterRemoved
    | CommandScheduled
    | CommandUnscheduled
    | Reminded
    | PhaseBegun
    | RoundBegun
    | StageBegun
    | ClockMoved
    | Ordered
    | Turned
    | FightChanged
    | RowUsed
    | Noted
    | NoteChanged
    | Rolled
    | Struck
    | Hurt
    | Told
)

TAGS: Mapping[str, type[Event]] = {
    "joined": Joined,
    "left": Left,
    "changed": Changed,
    "effect-set": EffectSet,
    "effect-ended": EffectEnded,
    "ability-set": AbilitySet,
    "ability-removed": AbilityRemoved,
    "ability-used": AbilityUsed,
    "counter-set": CounterSet,
    "counter-removed": CounterRemoved,
    "scheduled": CommandScheduled,
    "unscheduled": CommandUnscheduled,
    "reminded": Reminded,
    "phase-begun": PhaseBegun,
    "round-begun": RoundBegun,
    "stage-begun": StageBegun,
    "clock-moved": ClockMoved,
    "ordered": Ordered,
    "turn": Turned,
    "fight-changed": FightChanged,
    "row-used": RowUsed,
    "noted": Noted,
    "note-changed": NoteChanged,
    "rolled": Rolled,
    "struck": Struck,
    "hurt": Hurt,
    "told": Told,
}
