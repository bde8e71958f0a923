"""Recognising a save whose tables a formatter has sorted. It is still whole, but cannot be read seal by seal."""

from gmconsole.model.history import History
from gmconsole.model.state import State
from gmconsole.storage.saves.codec import step_from
from gmconsole.storage.saves.errors import SaveFormatError
from gmconsole.storage.saves.header import Header
from gmconsole.storage.saves.text import parse
from gmconsole.storage.saves.validate_steps import StepChecker


def history_in_any_order(header: Header, text: str) -> History | None:
    """The fight in `text`, read as one TOML document. None unless every step is there, sealed and sound."""
    history = History(State(header.rules, header.title))
    checker = StepChecker(history)
    try:
        data = parse(text)
        tables = data.pop("step", None)
        if data or type(tables) is not dict:
            return None
        for number in range(1, len(tables) + 1):
            table = tables.get(str(number))
            if type(table) is not dict or table.pop("end", None) != {} or "number" in table:
                return None
            checker.add(step_from(number, table, history.steps))
    except SaveFormatError:
        return None
    return history
