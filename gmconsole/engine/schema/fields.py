"""What a game declares about its sheet, its tables and its options."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal

import attrs
from attrs import frozen

from gmconsole.engine.schema.tables import Row
from gmconsole.engine.schema.value_types import Choice, Kind, Number, as_text, is_nothing
from gmconsole.i18n import N_, Refusal, _, unknown
from gmconsole.i18n.names import answers_to, as_key
from gmconsole.model.state import Value

if TYPE_CHECKING:
    from gmconsole.engine.scene import Scene

Role = Literal["given", "optional", "derived", "adjusted", "reported", "pool"]
_SCORE = Number(0, 999)


@frozen
class Field:
    """One value of the sheet. Its role says where the value comes from:

    - `given`: written on the sheet, with a default from the `sheets.default` row
    - `optional`: the same, but it may be left empty
    - `derived`: worked out by `RuleSet.derive`, unless it is given directly
    - `adjusted`: given, then changed by `derive`, as by equipment
    - `reported`: worked out by `derive`, and never given
    - `pool`: spent and regained in play; with `cap` it starts full and never passes that key's value
    """

    key: str
    label: str
    kind: Kind = _SCORE
    group: str = N_("Attributes")
    role: Role = "given"
    cap: str = ""
    vital: bool = False
    """It measures health, so setting it can bring back the dead."""
    lasting: bool = True
    """It goes with its owner into the library and the next fight, as a place on the map does not."""
    aka: tuple[str, ...] = ()
    """Its names in the rule book."""
    caption: str = attrs.field(default="", kw_only=True)
    """What a form calls a key of abilities or effects, if the key itself says too little."""

    @property
    def may_be_empty(self) -> bool:
        return self.role in ("optional", "derived") or bool(self.cap)

    def read(self, value: object, scene: "Scene") -> Value:
        text = as_text(value)
        return "" if self.may_be_empty and is_nothing(text) else self.kind.read(text, scene)


def one_of(fields: Sequence[Field], what: str) -> Choice:
    """The key of one of these fields, such as the skill that a check names."""
    return Choice(
        *(field.key for field in fields),
        what=what,
        aka={field.key: field.aka for field in fields},
        labels={field.key: field.label for field in fields},
    )


@frozen
class Table:
    """The columns of one of the game's tables, and those that each row must fill."""

    label: str
    columns: Mapping[str, Kind]
    required: tuple[str, ...] = ()
    check: Callable[[Row], None] | None = None
    """Refuses a row of the GM's whose columns disagree."""
    search: tuple[str, ...] = ()
    """The columns by whose values lookup finds a row."""


@frozen
class Option:
    """A house rule that the GM sets per fight. Its first choice is the default."""

    key: str
    summary: str
    choices: tuple[str, ...]
    origin: str = "house"
    rule: int = 0
    suggested: str = attrs.field(default="", kw_only=True)
    """The choice that the new-fight dialog starts on, if not the default."""
    effects: Mapping[str, str] = attrs.field(factory=dict, kw_only=True, hash=False)
    """A sentence on what each choice does."""

    @property
    def kind(self) -> Kind:
        return Choice(*self.choices)


def column_label(fields: Sequence[Field], key: str) -> str:
    """What a table's column is called in English: the label of the field with this key, or the key in words."""
    words = key.replace("_", " ")
    label = next((field.label for field in fields if field.key == key), words)
    # A weapon's `damage` is not the sheet's "natural damage".
    return words if label.endswith(f" {words}") else label


def find_field(key: str, scene: "Scene") -> Field | None:
    """The field that the GM can give under `key`: its own, the rule book's, or its label in any language."""
    wanted, fields = as_key(key), scene.rules.fields_by_name
    return fields.get(wanted) or next(
        (field for field in fields.values() if answers_to(key, field.label, field.key)), None
    )


def read_sheet(values: Mapping[str, object], scene: "Scene") -> dict[str, Value]:
    """Check a sheet from outside the fight against the game's fields."""
    sheet = {}
    for key, value in values.items():
        if (field := find_field(key, scene)) is None:
            raise unknown(key, N_("key"), (field.key for field in scene.rules.fields_by_name.values()))
        try:
            sheet[field.key] = field.read(value, scene)
        except Refusal as refusal:
            raise Refusal(_("{key}: {reason}", key=key, reason=refusal)) from None
    return sheet
