"""Plain data by which a rule set asks for things on screen. All text in it is ready to show."""

from collections.abc import Mapping, Sequence
from typing import Literal

from attrs import Factory, frozen

from gmconsole.i18n import _
from gmconsole.model.limits import DAY_IN_MINUTES
from gmconsole.model.state import Pyramid, Tier

Cell = tuple[int, int]


@frozen
class Health:
    """A combatant's health. `word` is a term; the rest is as on `Combatant`."""

    word: str
    gauge: str
    vigour: int
    pyramid: Pyramid
    filled: tuple[int, ...]


@frozen
class Stage:
    """A stage of health in a game of hit points: it is reached at `top` points or fewer."""

    name: str
    top: int
    penalty: str = ""


def health_in_points(points: int, most: int, stages: Sequence[Stage], unhurt: str) -> Health:
    """Health by `stages`, lightest first. The last is the end, and a stage with no room is left out."""
    tiers, filled, word = [], [], unhurt
    for stage, below in zip(stages, [*stages[1:], None], strict=True):
        top = min(stage.top, most)
        size = top - below.top if below else 1
        if size > 0:
            tiers.append(Tier(stage.name, size, f"≤{top}", stage.penalty))
            filled.append(max(0, min(size, top - points + 1)))
            word = stage.name if points <= top else word
    vigour = max(0, min(100, -(-100 * points // max(most, 1))))
    return Health(word, f"{points}/{most}", vigour, Pyramid(tuple(tiers)), tuple(filled))


@frozen
class QueueNote:
    """What a game adds to one row of the queue."""

    group: str = ""
    """A heading that neighbouring rows share: a side, a phase."""
    initiative: str | None = None
    """Shown in place of the initiative total."""
    actions: str = ""
    """What is left to spend, in a few characters."""
    details: tuple[str, ...] = ()
    """An intention, a cooldown: the most useful first."""


@frozen
class SheetLine:
    group: str
    label: str
    value: str
    why: str = ""
    """How the value comes about."""
    key: str = ""
    idle: bool = False
    """It is empty or zero, and may be left out where room is short."""
    layout: Literal["", "score", "headline"] = ""
    """In a stat block, scores stand side by side, each label over its value and `why`. A headline has no label."""


@frozen
class Track:
    """A few boxes to tick beside a combatant's health, such as death saves."""

    label: str
    filled: int
    size: int
    good: bool = False
    """Filling it is good for its owner."""


@frozen
class RoundSteps:
    names: tuple[str, ...]
    current: int


@frozen
class Map:
    """A square grid without edges, on which distance is the larger of the two differences."""

    places: Mapping[str, Cell]
    """Where each combatant stands, by handle."""
    ground: Mapping[Cell, tuple[str, ...]] = Factory(dict)
    sight: int = 0
    """How far the selected one sees."""
    reach: tuple[int, int] = (1, 1)
    """The least and the greatest distance at which the selected one can attack."""
    steps: int = 0
    """How far the selected one can still move."""
    move: str = ""
    """The command that moves someone, with `{who}`, `{x}` and `{y}`."""
    attack: str = ""
    """The command that attacks, with `{who}` and `{target}`."""


@frozen
class FormCell:
    key: str
    """The answer goes into the command as `key=answer`, or bare if there is no key."""
    answer: str
    choices: tuple[tuple[str, str], ...] | None = None
    """Pairs of an answer and its label; the empty answer is left out. None asks for free text, to go in quotes."""
    when: str = ""
    """It is asked only while the row's first answer is this one."""


@frozen
class FormRow:
    who: str
    command: str
    """The start of this row's command, to which the cells add their words."""
    cells: tuple[FormCell, ...]


@frozen
class Form:
    """Questions for everybody at once. Its commands, and `then` after them, make one step.

    The answers that it opens with are in force already, so only changed rows send a command.
    """

    title: str
    columns: tuple[str, ...]
    rows: tuple[FormRow, ...]
    then: str = ""


def hours(minutes: int) -> str:
    """A length of time as it is typed: `4h45`."""
    return f"{minutes // 60}h{minutes % 60:02}"


def time_of_day(clock: int) -> str:
    return f"{clock % DAY_IN_MINUTES // 60:02}:{clock % 60:02}"


def day_and_time(clock: int) -> str:
    return _("day {day}, {time}", day=clock // DAY_IN_MINUTES + 1, time=time_of_day(clock))
