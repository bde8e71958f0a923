"""What the fight asks of a game. `gmconsole.commands.game.Game` adds the game's own verbs to it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import ClassVar

from gmconsole.dice import Parts
from gmconsole.engine.damage import Damage
from gmconsole.engine.fighter import KILLED, Fighter
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import Field, Option, Table
from gmconsole.engine.schema.tables import GameTables
from gmconsole.engine.schema.value_types import Number
from gmconsole.engine.turns.base import Turns
from gmconsole.engine.views import Form, Health, Map, QueueNote, RoundSteps, SheetLine
from gmconsole.i18n import N_, fold
from gmconsole.model.state import Status, Value, Values

COMMON_MARKS = (KILLED, "empty_handed")
DICE_OPTION = Option("dice", N_("Whose rolls the screen asks for"), ("console", "party", "table"))


class RuleSet(ABC):
    """The defaults suit a game with a pool called `hp`. Only the first three methods must be written."""

    title: ClassVar[str]
    summary: ClassVar[str] = ""
    fields: ClassVar[tuple[Field, ...]]
    tables: ClassVar[Mapping[str, Table]] = {}
    """All but `numbers`, `sheets` and `creatures`, whose columns are known."""
    options: ClassVar[tuple[Option, ...]] = ()
    turns: ClassVar[Turns]
    marks: ClassVar[tuple[str, ...] | None] = None
    """The keys of `Fighter.mark`; one that ends in `*` stands for all that start so. Once a game has declared
    them, any key that is neither a mark nor a field raises `KeyError`. Until then it reads as 0."""
    lasting_marks: ClassVar[tuple[str, ...]] = ()
    """The marks that a party carries into its next fight."""
    rolled_from: ClassVar[Mapping[str, str]] = {}
    """For each number that `add … KEY=roll` may roll, the key that holds its dice."""
    pool_sets_cap: ClassVar[bool] = False
    """On the default sheet, `hp` without `max_hp` sets both."""

    def __init__(self, game_id: str, book: GameTables) -> None:
        self.id = game_id
        self.book = book
        self.numbers = {row_id: row["value"] for row_id, row in book.get("numbers", {}).items()}
        fields = self.fields
        settable = [field for field in fields if field.role != "reported"]
        self.fields_by_name = {
            fold(name).replace(" ", "_").replace("-", "_"): field
            for names in (lambda field: field.aka, lambda field: (field.key,))
            for field in settable
            for name in names(field)
        }
        self.derived_keys = frozenset(f.key for f in fields if f.role in ("derived", "adjusted", "reported"))
        self.computed_keys = frozenset(f.key for f in fields if f.role in ("derived", "reported"))
        """Those to which an effect adds after `derive`. To the others it adds before."""
        marks = (*COMMON_MARKS, *self.turns.marks, *(self.marks or ()), *self.lasting_marks)
        self.known_keys = frozenset((*(field.key for field in fields), *marks))
        self._mark_prefixes = tuple(mark[:-1] for mark in marks if mark.endswith("*"))
        self.counters = frozenset(f.key for f in fields if f.role == "pool" and isinstance(f.kind, Number))
        """Pools that change all the time, and on which `derive` may therefore not rest."""
        self.caps = {field.key: field.cap for field in fields if field.cap}
        own = {option.key for option in self.options}
        self.all_options = (
            *self.options,
            *(it for it in self.turns.options if it.key not in own),
            DICE_OPTION,
        )
        self.option_defaults = {option.key: option.choices[0] for option in self.all_options}
        columns = {field.key: field.kind for field in settable}
        self.all_tables = {
            **self.tables,
            "creatures": Table(N_("Creatures"), columns),
            "sheets": Table(N_("The default sheet"), columns),
            "numbers": Table(N_("Numbers of the rules"), {"value": Number()}, ("value",)),
        }

    def check_key(self, key: str) -> None:
        """Raise for a key that is not among `known_keys`, so that a slip in a rule does not read as 0."""
        if self.marks is not None and not key.startswith(self._mark_prefixes):
            raise KeyError(f"{key!r} is neither a field nor a mark of the game {self.id}")

    @abstractmethod
    def derive(self, who: Fighter) -> Mapping[str, Value | Parts]:
        """Every derived, adjusted and reported value. A dict of parts is summed, and explained on the sheet."""

    @abstractmethod
    def status(self, who: Fighter) -> Status: ...

    @abstractmethod
    def health(self, who: Fighter) -> Health: ...

    def resist(self, who: Fighter, damage: Damage) -> Damage:
        """Adjust damage by its labels, before armour."""
        return damage

    def wound(self, who: Fighter, amount: int, damage: Damage) -> None:
        """`hurt`, for a game that needs to know more of the damage than its amount."""
        self.hurt(who, amount)

    def hurt(self, who: Fighter, amount: int) -> None:
        """Apply damage that has come past armour."""
        self.move_hp(who, max(0, who["hp"] - amount))

    def heal(self, who: Fighter, amount: int) -> None:
        self.move_hp(who, min(who["max_hp"], who["hp"] + amount))

    def move_hp(self, who: Fighter, hp: int) -> None:
        who.scene.log.conclude("{before} → {after} hp", who=who, before=who["hp"], after=hp)
        who.set(hp=hp)

    def armour(self, who: Fighter) -> int:
        """What comes off `damage WHO N armour`."""
        return 0

    def complete_sheet(self, given: Values, scene: Scene) -> Values:
        """Add to a newcomer's given values, before the defaults fill the rest."""
        return given

    def joined(self, who: Fighter) -> None:  # noqa: B027
        """A newcomer's sheet and pools are ready."""

    def corrected(self, who: Fighter, before: Values) -> None:  # noqa: B027
        """The GM has `set` the keys of `before`, which holds their old values. This may refuse."""

    def died(self, who: Fighter, by: Fighter | None) -> None: ...  # noqa: B027

    def started(self, scene: Scene) -> None:  # noqa: B027
        """A fight starts, before initiative is rolled."""

    def ended(self, scene: Scene) -> None: ...  # noqa: B027

    def queue_note(self, who: Fighter) -> QueueNote:
        return QueueNote()

    def sheet_lines(self, who: Fighter) -> Iterable[SheetLine]:
        """Lines beside those of the fields. One with a field's `key` takes the place of that field's line."""
        return ()

    def round_steps(self, scene: Scene) -> RoundSteps | None:
        return None

    def map(self, scene: Scene, selected: Fighter | None) -> Map | None:
        return None

    def form(self, scene: Scene) -> Form | None:
        """The form that the GM should fill in at this moment."""
        return None
