"""One table of a game file while it is read. A mistake is noted and reading goes on, so that all are found."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from gmconsole.i18n import N_, Refusal, _, printable, unknown
from gmconsole.model.limits import MAX_NAME, MAX_NUMBER
from gmconsole.rules.game_file.formula import Formula
from gmconsole.rules.game_file.template import Names, RollTemplate

MAX_TEXT = 5_000
MAX_SUMMARY = 200
MAX_ENTRIES = 20
"""Of a list: levels, stages, pools or outcomes."""
MAX_MISTAKES = 50

T = TypeVar("T")
Keys = tuple[str | int, ...]
"""The way to a value from the top of the file. A number is a place in a list, from 0."""


class Mistake(NamedTuple):
    keys: Keys
    reason: str


class Mistakes(Refusal):
    """All that is wrong with a game file. As a sentence it gives the first."""

    def __init__(self, found: list[Mistake]) -> None:
        key = ".".join(map(str, found[0].keys))
        super().__init__(_("{key}: {reason}", key=key, reason=found[0].reason))
        self.found = found


class Section:
    def __init__(self, data: Mapping[str, Any], keys: Keys, mistakes: list[Mistake]) -> None:
        self.data = data
        self.keys = keys
        self.mistakes = mistakes

    def __contains__(self, key: str) -> bool:
        return key in self.data

    def note(self, key: str | None, reason: object) -> None:
        """Note a mistake at `key`, or with None at the table itself."""
        self.mistakes.append(Mistake(self.keys if key is None else (*self.keys, key), str(reason)))
        if len(self.mistakes) >= MAX_MISTAKES:
            raise Mistakes(self.mistakes)

    @contextmanager
    def noting(self, key: str | None) -> Iterator[None]:
        """A refusal inside becomes a mistake at `key`."""
        try:
            yield
        except Mistakes:
            raise
        except Refusal as refusal:
            self.note(key, refusal)

    def allow(self, *known: str) -> None:
        for key in self.data:
            if key not in known:
                self.note(key, unknown(key, N_("key"), known))

    def require(self, *keys: str) -> None:
        for key in keys:
            if key not in self.data:
                self.note(None, _("“{key}” is missing: add it.", key=key))

    def first_keys(self, most: int = MAX_ENTRIES) -> list[str]:
        """The keys of a table whose names the author chooses, as far as the limit goes."""
        if len(self.data) > most:
            self.note(None, _("The list is too long: give {most} entries at most.", most=most))
        return list(self.data)[:most]

    def table(self, key: str) -> "Section":
        data = self._typed(key, dict, N_("This must be a table: write it as [{key}], with its keys below."))
        return Section(data or {}, (*self.keys, key), self.mistakes)

    def tables(self, key: str, most: int = MAX_ENTRIES) -> list["Section"]:
        found = self.entries(key, most)
        if not all(isinstance(it, dict) for it in found):
            self.note(key, _("This must be a list of tables: write each as [[{key}]].", key=key))
            return []
        return [Section(it, (*self.keys, key, place), self.mistakes) for place, it in enumerate(found)]

    def entries(self, key: str, most: int = MAX_ENTRIES) -> list[Any]:
        found = self._typed(key, list, N_("This must be a list: put it in square brackets.")) or []
        if len(found) > most:
            self.note(key, _("The list is too long: give {most} entries at most.", most=most))
        return found[:most]

    def words(self, key: str) -> tuple[str, ...]:
        """A list of names. One alone needs no brackets."""
        found = [self.data[key]] if isinstance(self.data.get(key), str) else self.entries(key)
        return tuple(filter(None, (Section({key: it}, self.keys, self.mistakes).text(key) for it in found)))

    def text(self, key: str, default: str = "", most: int = MAX_NAME) -> str:
        """One line of text. With more room than a name has, it may have several."""
        text = self._typed(key, str, N_("This must be text: put it in quotes."))
        if text is None:
            return default
        if len(text) > most or not text.strip():
            self.note(key, _("Give 1 to {most} characters.", most=most))
        return ("\n" if most == MAX_TEXT else " ").join(map(printable, text[:most].strip().splitlines()))

    def switch(self, key: str) -> bool:
        return bool(self._typed(key, bool, N_("Write true or false, without quotes.")))

    def number(self, key: str) -> int:
        number = self._typed(key, int, N_("This must be a whole number.")) or 0
        if abs(number) > MAX_NUMBER:
            self.note(key, _("Keep the number within {most}.", most=MAX_NUMBER))
            return 0
        return number

    def choice(self, key: str, *choices: str) -> str:
        """The first is the default."""
        if (word := self.text(key, choices[0])) not in choices:
            self.note(key, unknown(word, N_("choice"), choices))
            return choices[0]
        return word

    def formula(self, key: str, names: Names) -> Formula | None:
        with self.noting(key):
            if (text := self._source(key)) is not None:
                return number_formula(text, names)
        return None

    def comparison(self, key: str, names: Names, example: str) -> Formula | None:
        """A formula that says whether something holds. A number alone would hold always or never."""
        formula = self.formula(key, names)
        if formula and not formula.names:
            self.note(
                key, _('A number alone says nothing here: write a test, such as "{test}".', test=example)
            )
        return formula

    def formulas(self, key: str, names: Names) -> tuple[Formula, ...]:
        found = (Section({key: it}, self.keys, self.mistakes).formula(key, names) for it in self.entries(key))
        return tuple(formula or Formula("0") for formula in found)

    def roll(self, key: str, names: Names) -> RollTemplate | None:
        with self.noting(key):
            if (text := self._source(key)) is not None:
                return RollTemplate(text, names)
        return None

    def _source(self, key: str) -> str | None:
        if type(self.data.get(key)) is int:
            return str(self.number(key))
        return self._typed(key, str, N_("This must be a whole number, or a formula in quotes."))

    def _typed(self, key: str, kind: type[T], message: str) -> T | None:
        value = self.data.get(key)
        if type(value) is kind and isinstance(value, kind):
            return value
        if value is not None:
            self.note(key, _(message, key=".".join(str(it) for it in (*self.keys, key))[:60]))
        return None


def number_formula(text: str, names: Names) -> Formula:
    """A formula outside a roll, where no name may hold dice."""
    if "{" in text and len(text) < MAX_TEXT:
        raise Refusal(_("This is a formula, not a roll: leave out the braces."))
    formula = Formula(text)
    formula.check_names(names)
    if with_dice := [name for name in formula.names if names[name]]:
        raise Refusal(
            _("“{name}” holds dice, so it must stand alone in its braces in a roll.", name=with_dice[0])
        )
    return formula


def check_key(key: str, taken: Collection[str]) -> None:
    """Refuse a key that formulas and commands could not spell, or that means something else."""
    if not key.isidentifier() or not key.replace("_", "").isalnum() or len(key) > MAX_NAME:
        raise Refusal(_("A key is one word: use letters, digits and _, and begin with a letter."))
    if key.lower() in taken:
        raise Refusal(_("“{key}” already means something else: choose another key.", key=key))
