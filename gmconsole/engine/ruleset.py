"""What the fight asks of a game. `gmconsole.commands.game.Game` adds the game's own verbs to it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from gmconsole.dice import Parts
from gmconsole.engine.checks import Attempt, Check
from gmconsole.engine.damage import USUAL_TYPES, Damage
from gmconsole.engine.fighter import KILLED, Fighter
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import Field, Option, Table
from gmconsole.engine.schema.tables import GameTables
from gmconsole.engine.schema.value_types import Number
from gmconsole.engine.turns.base import Turns
from gmconsole.engine.views import Form, Health, Map, QueueNote, RoundSteps, SheetLine, Track
from gmconsole.i18n import N_, Term, fold
from gmconsole.model.state import Ability, Effect, Status, Value, Values

COMMON_MARKS = (KILLED, "empty_handed")
DICE_OPTION = Option(
    "dice",
    N_("Whose rolls the screen asks for"),
    ("console", "party", "table"),
    effects={
        "console": N_("The console rolls every die."),
        "party": N_("The players roll real dice, and you type the faces."),
        "table": N_("Everyone rolls real dice, you too."),
    },
)


class RuleSet(ABC):
    """The defaults suit a game with a pool called `hp`. Only the first three methods must be written."""

    title: str
    summary: str = ""
    fields: tuple[Field, ...]
    tables: Mapping[str, Table] = {}
    """All but `numbers`, `sheets` and `creatures`, whose columns are known."""
    options: tuple[Option, ...] = ()
    turns: Turns
    marks: tuple[str, ...] | None = None
    """The keys of `Fighter.mark`; one that ends in `*` stands for all that start so. Once a game has declared
    them, any key that is neither a mark nor a field raises `KeyError`. Until then it reads as 0."""
    lasting_marks: tuple[str, ...] = ()
    """The marks that a party carries into its next fight."""
    rolled_from: Mapping[str, str] = {}
    """For each number that `add … KEY=roll` may roll, the key that holds its dice."""
    pool_sets_cap: bool = False
    """Whether a bare `hp=` also gives a default sheet its maximum."""
    actions: tuple[str, ...] = ()
    """What `action=` of an ability takes beside `none`."""
    actions_out_of_turn: tuple[str, ...] = ()
    """Those of `actions` that answer what someone else does. The simulator never takes them."""
    actions_between_turns: tuple[str, ...] = ()
    """Those that the simulator takes after the turns of others."""
    in_a_blast: int = 4
    """How many the simulator lets an area catch."""
    effect_keys: tuple[Field, ...] = ()
    """The game's own keys of `effect`, which end up in `Effect.keys`. One whose kind is `Switch` is a flag."""
    ability_keys: tuple[Field, ...] = ()
    """The same for `ability`."""
    shared_keys: tuple[str, ...] = ()
    """Those of its `effect_keys` that an ability may have without an effect."""
    leading_conditions: tuple[str, ...] = ()
    """When an ability names one of these first, its other effects last only while that one does."""
    extra_rolls: tuple[str, ...] = ()
    """The names of rolls that damage may call for, which every verb that can hurt then takes."""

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
        self.adjustable_keys = frozenset(
            f.key for f in settable if f.role != "pool" and isinstance(f.kind, Number)
        )
        """The numbers to which an effect may add."""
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
        """Set the hit points, and log the change and the stage of health that it crosses into."""
        if who.scene.quiet:
            who.set(hp=hp)
            return
        log, before, stage = who.scene.log, who["hp"], (self.status(who), self.health(who).word)
        log.conclude("{before} → {after} hp", who=who, before=before, after=hp)
        who.set(hp=hp)
        status, word = self.status(who), self.health(who).word
        if hp < before and status in ("wounded", "down") and (status, word) != stage and word:
            log.conclude("{stage}", who=who, stage=Term(word))

    def armour(self, who: Fighter) -> int:
        """What comes off `damage WHO N armour`."""
        return 0

    def damage_type(self, label: str, scene: Scene) -> str:
        """The type of damage that a label of the dice stands for. This may refuse."""
        return label

    def damage_types(self) -> Sequence[str]:
        """The labels that may follow a plain number without quotes."""
        return USUAL_TYPES

    def halved(self, damage: Damage) -> Damage:
        return damage.halved()

    def roll_check(self, who: Fighter, check: Check, name: str, label: str) -> Attempt:
        """Make a save or another check that a rule calls for. `Game` answers with its own `check`."""
        raise NotImplementedError

    def evades(self, who: Fighter, save: Check) -> bool:
        """Whether `who` takes no damage on a success and half on a failure, where others take half and all."""
        return False

    def failed_save(
        self, who: Fighter, before: Values, spared: Damage | None, effects: Sequence[Effect]
    ) -> None:
        """`who`, whose sheet was `before`, has suffered a failed save. A success would have meant the `spared`
        damage, and none of the `effects`."""

    def failed_to_end(self, who: Fighter, effect: Effect) -> None:
        """`who` has failed the check that would have ended an effect."""

    def spend_action(self, who: Fighter, action: str) -> None:
        """Take one of `actions` or, if it is empty, what an attack takes. Forbid it if there is none left."""

    def check_ability(self, who: Fighter, ability: Ability) -> None:
        """The GM defines an ability. This may refuse."""

    def escapes(self, who: Fighter, keys: Values) -> bool:
        """Whether the effect of an ability with these keys cannot take on `who`."""
        return False

    def is_usable(self, ability: Ability) -> bool:
        """Whether it is used by name, and does not apply by itself."""
        return "on" not in ability.keys

    def usual_targets(self, who: Fighter, ability: Ability) -> int:
        """For the simulator: how many it catches. One that allows a save is taken for a blast."""
        return self.in_a_blast if "save" in ability.keys else 1

    def condition(self, scene: Scene, name: str) -> tuple[str, Values] | None:
        """The proper name of a ready-made condition, and its keys as `effect` would take them."""
        return None

    def condition_names(self, scene: Scene) -> Sequence[str]:
        """What completion offers for `effect`, in place of the usual conditions."""
        return ()

    def is_immune(self, who: Fighter, effect: Effect) -> bool:
        return False

    def effect_begun(self, who: Fighter, effect: Effect) -> None: ...

    def effect_ended(self, who: Fighter, effect: Effect) -> None: ...

    def turn_begins(self, who: Fighter) -> None:
        """Effects have counted down and bled. It is called for a turn that is skipped too."""

    def turn_ends(self, who: Fighter) -> None: ...

    def spoils(self, scene: Scene) -> Iterable[str]:
        """Lines for the summary of a fight, such as the experience won."""
        return ()

    def complete_sheet(self, given: Values, scene: Scene) -> Values:
        """Add to a newcomer's given values, before the defaults fill the rest."""
        return given

    def joined(self, who: Fighter) -> None:
        """A newcomer's sheet and pools are ready."""

    def corrected(self, who: Fighter, before: Values) -> None:
        """The GM has `set` the keys of `before`, which holds their old values. This may refuse."""

    def died(self, who: Fighter, by: Fighter | None) -> None: ...

    def started(self, scene: Scene) -> None:
        """A fight starts, before initiative is rolled."""

    def ended(self, scene: Scene) -> None: ...

    def queue_note(self, who: Fighter) -> QueueNote:
        return QueueNote()

    def sheet_lines(self, who: Fighter) -> Iterable[SheetLine]:
        """Lines beside those of the fields. One with a field's `key` takes the place of that field's line."""
        return ()

    def stat_block(self, who: Fighter) -> Iterable[SheetLine]:
        """The whole sheet as the game prints it. If there is one, only the editor lists the fields."""
        return ()

    def ability_group(self, who: Fighter, ability: Ability) -> str:
        """The heading under which the sheet lists an ability. The empty one is the common heading."""
        return ""

    def describe_ability(self, who: Fighter, ability: Ability) -> str | None:
        """The game's own wording of an ability for the sheet. None leaves it to the common one."""
        return None

    def tracks(self, who: Fighter) -> Iterable[Track]:
        """What the wound pane shows in place of its bar, such as death saves."""
        return ()

    def header_note(self, scene: Scene) -> str:
        """A few words for the header, such as the difficulty of the fight."""
        return ""

    def round_steps(self, scene: Scene) -> RoundSteps | None:
        return None

    def map(self, scene: Scene, selected: Fighter | None) -> Map | None:
        return None

    def form(self, scene: Scene) -> Form | None:
        """The form that the GM should fill in at this moment."""
        return None
