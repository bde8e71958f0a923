"""Whether the sheets in a save hold values that its game can work with. The reader alone cannot tell."""

from collections.abc import Container, Iterator

from gmconsole.dice import BadDice, parse_dice
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.schema.value_types import DiceText, Item, Kind, ListOf, Number, Who, as_text
from gmconsole.i18n import Refusal, _
from gmconsole.model.events import Changed, Joined, RowUsed
from gmconsole.model.history import History
from gmconsole.model.state import Value
from gmconsole.storage.saves.records import brief

Name = tuple[str, str]
"""A table and the id of a row in it, or `_CAST` and a handle."""
_CAST = "@"


def validate_sheets(rules: RuleSet, history: History) -> None:
    """A missing key passes, so that a game may gain fields."""
    kinds = {field.key: field.kind for field in rules.fields}
    known = {(table, row_id) for table, rows in rules.book.items() for row_id in rows}
    first_seen: dict[tuple[str, Value], int] = {}
    for number, event in _events(history):
        if isinstance(event, RowUsed):
            known.add((event.table, event.id))
            continue
        if isinstance(event, Joined):
            known.add((_CAST, f"@{event.who}"))
        for key, value in (event.sheet or {}).items():
            if key in kinds and value != "":
                first_seen.setdefault((key, value), number)
    for (key, value), number in first_seen.items():
        if not _fits(kinds[key], value, known):
            raise Refusal(
                _(
                    "Step {step} gives {key} the value {value}, which the game does not know: mend it.",
                    step=number,
                    key=key,
                    value=brief(as_text(value)),
                )
            )


def _events(history: History) -> Iterator[tuple[int, Joined | Changed | RowUsed]]:
    for step in history.steps:
        for part in step.redone or (step,):
            for event in part.events:
                if isinstance(event, (Changed, Joined, RowUsed)):
                    yield step.number, event


def _fits(kind: Kind, value: Value, known: Container[Name]) -> bool:
    match kind:
        case ListOf():
            if not isinstance(value, tuple) or len(value) not in (0, kind.length or len(value)):
                return False
            return all(_fits(kind.kind, part, known) for part in value)
        case Item():
            return (kind.table, value) in known
        case Who():
            return all((_CAST, link) in known for link in (value if isinstance(value, tuple) else (value,)))
        case Number():
            return isinstance(value, int)
        case DiceText():
            try:
                parse_dice(as_text(value))
            except BadDice:
                return False
    return True
