"""How rules write to the log. Messages are recorded as data and put into words on display."""

from collections.abc import Iterable

from gmconsole.engine.fighter import Fighter
from gmconsole.engine.schema.tables import Row
from gmconsole.i18n import Plural, Term
from gmconsole.model.events import Event, Told, Tone

Message = str | Plural
Rules = int | Iterable[int]
"""The numbered rule or rules behind a line, which lead to their lookup entries."""


def cite(rule: Rules) -> str:
    return " ".join(
        str(number) for number in dict.fromkeys([rule] if isinstance(rule, int) else rule) if number
    )


class Narrator:
    """A placeholder takes a fighter, a table row, a term, a number or the GM's own text.

    The players may see what is announced, told or concluded, unless it has a number and names a foe.
    They never see what is confided or explained.
    """

    def __init__(self, events: list[Event], quiet: bool) -> None:
        self._events = events
        self._quiet = quiet

    def announce(self, message: Message, /, rule: Rules = 0, **values: object) -> None:
        """A headline: "{who} attacks {target}"."""
        self.write(message, "head", True, rule, values)

    def tell(self, message: Message, /, rule: Rules = 0, **values: object) -> None:
        """A line under the headline."""
        self.write(message, "detail", True, rule, values)

    def conclude(self, message: Message, /, rule: Rules = 0, **values: object) -> None:
        """A few words at the end of the last line: "light wound"."""
        self.write(message, "verdict", True, rule, values)

    def confide(self, message: Message, /, rule: Rules = 0, **values: object) -> None:
        """A headline for the GM alone."""
        self.write(message, "head", False, rule, values)

    def explain(self, message: Message, /, rule: Rules = 0, **values: object) -> None:
        """A line under the headline, for the GM alone."""
        self.write(message, "detail", False, rule, values)

    def write(
        self, message: Message, tone: Tone, public: bool, rule: Rules, values: dict[str, object]
    ) -> None:
        if self._quiet:
            return
        who: dict[str, str] = {}
        terms: dict[str, str] = {}
        plain: dict[str, int | str] = {}
        for key, value in values.items():
            if isinstance(value, Fighter):
                who[key] = value.handle
            elif isinstance(value, Row | Term):
                terms[key] = str(value.label if isinstance(value, Row) else value)
            else:
                plain[key] = value if isinstance(value, int) else str(value)
        text, plural = message if isinstance(message, Plural) else (message, "")
        self._events.append(Told(str(text), plural, tone, public, cite(rule), who, terms, plain))
