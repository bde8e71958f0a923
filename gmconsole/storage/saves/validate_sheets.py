"""Whether the sheets in a save hold values that its game can work with. The reader alone cannot tell."""

from collections.abc import Container, Iterator
from contextlib import suppress

from gmconsole.dice import BadDice, parse_dice
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import DiceText, Item, Kind, ListOf, Number, Who, as_text
from gmconsole.i18n import Refusal, _
from gmconsole.model.events import Changed, Joined, RowUsed
from gmconsole.model.history import History
from gmconsole.model.state import State, Value
from gmconsole.storage.saves.errors import brief

Name = tuple[str, str]
"""A table and the id of a row in it, or `_COMBATANTS` and a handle."""
_COMBATANTS = "@"
_MOST_WARNINGS = 3


def validate_sheets(rules: RuleSet, history: History) -> list[str]:
    """Refuse a value that the game cannot use, and give a warning for each sheet that its health does not match."""
    _check_values(rules, history)
    return _health_warnings(rules, history.state)


def _health_warnings(rules: RuleSet, state: State) -> list[str]:
    scene, warnings = Scene(rules, state, quiet=True), []
    for handle, who in state.combatants.items():
        if not who.gauge or who.hazard:
            continue
        with suppress(Refusal):  # Whatever needs a row that is gone says so when it is played.
            if (gauge := rules.health(scene[handle]).gauge) != who.gauge:
                warnings.append(
                    _(
                        "The queue shows {who} at {saved}, but the sheet gives {gauge}, as when the save or a "
                        "table was edited: the sheet counts, and the queue follows at its next change.",
                        who=who.name,
                        saved=who.gauge,
                        gauge=gauge,
                    )
                )
    return warnings[:_MOST_WARNINGS]


def _check_values(rules: RuleSet, history: History) -> None:
    """A missing key passes, so that a game may gain fields."""
    kinds = {field.key: field.kind for field in rules.fields}
    known = {(table, row_id) for table, rows in rules.book.items() for row_id in rows}
    first_seen: dict[tuple[str, Value], int] = {}
    for number, event in _events(history):
        if isinstance(event, RowUsed):
            known.add((event.table, event.id))
            continue
        if isinstance(event, Joined):
            known.add((_COMBATANTS, f"@{event.who}"))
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
            return all(
                (_COMBATANTS, link) in known for link in (value if isinstance(value, tuple) else (value,))
            )
        case Number():
            return isinstance(value, int)
        case DiceText():
            try:
                parse_dice(as_text(value))
            except BadDice:
                return False
    return True
