"""The kinds of value that a GM can write. One reader serves commands, sheets, rosters and house tables."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, ClassVar

from gmconsole.dice import parse_dice
from gmconsole.i18n import N_, Refusal, _, fold, translate, unknown
from gmconsole.i18n.language import language
from gmconsole.i18n.names import answers_to, as_key, names_of, typed_name, typed_names
from gmconsole.i18n.text import is_slip_for
from gmconsole.model.limits import MAX_NAME, MAX_NUMBER
from gmconsole.model.state import FOES, PARTY, SIDES, SIDES_AKA, Value

if TYPE_CHECKING:
    from gmconsole.engine.fighter import Fighter
    from gmconsole.engine.scene import Scene

HINT_WORD = re.compile(r"\b[A-Z]{2,}\b")
_NOTHING = ("", "none", "-", "auto")
_SIDES_AT_THE_TABLE = {
    PARTY: (
        "players",
        "heroes",
        "pc",
        "pcs",
        "jugadores",
        "pj",
        "pjs",
        "joueurs",
        "héros",
        "игроки",
        "герои",
    ),
    FOES: ("enemies",),
}
"""As GMs name them. On a side of their own, the heroes would not be asked for dice or carried on."""


def as_text(value: object) -> str:
    """A stored value as it would be typed."""
    if isinstance(value, tuple | list):
        return ",".join(map(as_text, value))
    return str(int(value) if isinstance(value, bool) else value)


def translated_hint(hint: str) -> str:
    """A line of usage with its words in capitals, such as WHO, in the GM's language."""
    return HINT_WORD.sub(lambda found: translate(found[0]), hint)


def is_nothing(text: str) -> bool:
    return fold(text) in _NOTHING


def side_aka(text: str, *, legacy: bool = False) -> str:
    """The party or the foes, if that is one of their other names. Release 1.0.0 knew only those on screen."""
    known = chain(SIDES_AKA.items(), () if legacy else _SIDES_AT_THE_TABLE.items())
    return next((side for side, names in known if fold(text) in map(fold, names)), "")


class Kind:
    hint = "TEXT"
    """Stands for the value in a line of usage."""
    empty: ClassVar[Value] = ""
    spans: ClassVar[bool] = False
    """It may take several words of a command without quotes."""

    @property
    def is_free_name(self) -> bool:
        """Whether it takes any words at all as a name, and so could swallow a part of the command."""
        return self.spans and isinstance(self, Name)

    def hint_on_screen(self) -> str:
        """The hint with its choices as the GM would type them."""
        return "|".join(map(typed_name, self.hint.split("|")))

    def read(self, text: str, scene: "Scene") -> Value:
        """The value that `text` means, or a refusal."""
        return text

    def read_quoted(self, text: str, scene: "Scene") -> Value:
        """The same for a word that was in double quotes."""
        return self.read(text, scene)

    def choices(self, scene: "Scene") -> Iterable[str]:
        """What to offer for completion."""
        return ()

    def offers(self, scene: "Scene", who: "Fighter | None") -> Iterable[tuple[str, str]]:
        """The choices for a command about `who`, each with a few words to show beside it."""
        labels = ((choice, self.label_of(choice, scene)) for choice in self.choices(scene))
        return [(choice, "" if as_key(label) == as_key(choice) else label) for choice, label in labels]

    def knows_phrase(self, text: str, scene: "Scene") -> bool:
        """Whether these several words are surely one value, so that they need no quotes."""
        return False

    def show(self, value: Value, scene: "Scene") -> str:
        return as_text(value)

    def label_of(self, choice: str, scene: "Scene") -> str:
        """One of the choices as the screen shows it."""
        try:
            return self.show(self.read(choice, scene), scene) or choice
        except Refusal:
            return choice


class Text(Kind):
    """Free words."""

    spans = True


class Name(Kind):
    hint = "NAME"

    def read(self, text: str, scene: "Scene") -> str:
        if not fold(text):
            raise Refusal(_("A name cannot be empty: type at least one letter."))
        if len(text := text.strip()) > MAX_NAME:
            raise Refusal(
                _("“{name}…” is too long: use {most} characters at most.", name=text[:20], most=MAX_NAME)
            )
        return text


class Word(Name):
    """Any one word, in lower case, with some to suggest."""

    def __init__(self, *usual: str) -> None:
        self._usual = usual

    def read(self, text: str, scene: "Scene") -> str:
        word = super().read(text, scene)
        known = next((known for known in self.choices(scene) if fold(known) == fold(word)), None)
        return known or self._translated(word, scene) or word.lower()

    def knows_phrase(self, text: str, scene: "Scene") -> bool:
        return bool(self._translated(text, scene))

    def _translated(self, text: str, scene: "Scene") -> str:
        return "" if scene.legacy else next((usual for usual in self._usual if answers_to(text, usual)), "")

    def choices(self, scene: "Scene") -> Iterable[str]:
        return self._usual


class Side(Word):
    hint = "SIDE"

    def read(self, text: str, scene: "Scene") -> str:
        side = super().read(text, scene)
        if side in self.choices(scene):
            return side
        if meant := [usual for usual in SIDES if is_slip_for(side, usual)]:
            raise unknown(text, N_("side"), meant)
        return side_aka(side, legacy=scene.legacy) or side

    def show(self, value: Value, scene: "Scene") -> str:
        return translate(str(value))

    def choices(self, scene: "Scene") -> Iterable[str]:
        present = (who.side for who in scene.state.combatants.values() if not who.hazard)
        return dict.fromkeys((*map(str, SIDES), *present))


class Number(Kind):
    hint = "N"
    empty = 0

    def __init__(self, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> None:
        self.least, self.most = least, most

    def read(self, text: str, scene: "Scene") -> int:
        if not re.fullmatch(r"[-+]?[0-9]{1,18}", plain := fold(text)):
            raise Refusal(_("“{text}” is not a whole number: type one in digits.", text=text[:40]))
        if not self.least <= (number := int(plain)) <= self.most:
            raise Refusal(
                _(
                    "{number} is out of range: give {least} to {most}.",
                    number=number,
                    least=self.least,
                    most=self.most,
                )
            )
        return number


class Choice(Kind):
    """One of a few words. `aka` gives the other names of each, such as those of the rule book.

    A word also answers to its translations, and to those of its entry in `labels`.
    """

    def __init__(
        self,
        *words: str,
        what: str = N_("choice"),
        aka: Mapping[str, Sequence[str]] | None = None,
        labels: Mapping[str, str] | None = None,
    ) -> None:
        self.labels = labels or {}
        self.words = words
        self.what = what
        self.aka = aka or {}
        self.hint = "|".join(words)

    def read(self, text: str, scene: "Scene") -> str:
        if (word := self._find(text)) is not None:
            return word
        labels = {self._name_on_screen(word): word for word in self.words}
        raise unknown(text, self.what, self.words, labels)

    def knows_phrase(self, text: str, scene: "Scene") -> bool:
        return self._find(text) is not None

    def hint_on_screen(self) -> str:
        if language() == "en":
            return self.hint
        return "|".join(self._name_on_screen(word).lower().replace(" ", "-") for word in self.hint.split("|"))

    def label_of(self, choice: str, scene: "Scene") -> str:
        return self._name_on_screen(choice)

    def _name_on_screen(self, word: str) -> str:
        return translate(self.labels[word]) if word in self.labels else next(iter(typed_names(word)), word)

    def _find(self, text: str) -> str | None:
        wanted = as_key(text)
        own = (word for word in self.words if wanted in map(as_key, (word, *self.aka.get(word, ()))))
        labelled = (word for word, label in self.labels.items() if wanted in names_of(label))
        translated = (word for word in self.words if wanted in names_of(word))
        return next(chain(own, labelled, translated), None)

    def choices(self, scene: "Scene") -> Iterable[str]:
        return self.words


class Switch(Kind):
    """Yes or no, kept as 1 or 0."""

    hint = "yes|no"
    empty = 0
    _CHOICE = Choice("yes", "no", aka={"yes": ("1", "true", "on"), "no": ("0", "false", "off")})

    def read(self, text: str, scene: "Scene") -> int:
        return int(self._CHOICE.read(text, scene) == "yes")

    def choices(self, scene: "Scene") -> Iterable[str]:
        return self._CHOICE.words

    def show(self, value: Value, scene: "Scene") -> str:
        return _("yes") if value else _("no")


class Item(Kind):
    """The id of a row in one of the game's tables."""

    def __init__(self, table: str, what: str, hint: str = "ITEM") -> None:
        self.table = table
        self.what = what
        self.hint = hint

    def read(self, text: str, scene: "Scene") -> str:
        if row := scene.tables.find_translated(self.table, text):
            return row.id
        labels = {str(row): row.id for row in scene.tables.rows(self.table)}
        raise unknown(text, self.what, labels.values(), labels)

    def knows_phrase(self, text: str, scene: "Scene") -> bool:
        return scene.tables.find_translated(self.table, text) is not None

    def choices(self, scene: "Scene") -> Iterable[str]:
        return scene.tables.ids(self.table)

    def show(self, value: Value, scene: "Scene") -> str:
        row = scene.tables.find(self.table, str(value))
        return translate(row.label) if row else str(value)


class Either(Kind):
    """The first of several kinds that can read the text."""

    def __init__(self, *kinds: Kind) -> None:
        self.kinds = kinds
        self.hint = "|".join(kind.hint for kind in kinds)

    def read(self, text: str, scene: "Scene") -> Value:
        refusals: dict[bool, Refusal] = {}
        for kind in self.kinds:
            try:
                return kind.read(text, scene)
            except Refusal as refusal:
                refusals.setdefault(isinstance(kind, Number), refusal)
        raise refusals.get(fold(text).lstrip("+-")[:1].isdigit()) or next(iter(refusals.values()))

    def choices(self, scene: "Scene") -> Iterable[str]:
        return [choice for kind in self.kinds for choice in kind.choices(scene)]

    def knows_phrase(self, text: str, scene: "Scene") -> bool:
        return any(kind.knows_phrase(text, scene) for kind in self.kinds)

    def show(self, value: Value, scene: "Scene") -> str:
        kind = next(
            (kind for kind in self.kinds if isinstance(kind, Number) == isinstance(value, int)), Kind()
        )
        return kind.show(value, scene)


class ListOf(Kind):
    """Values with commas between them."""

    empty = ()

    def __init__(self, kind: Kind, length: int | None = None, hint: str = "") -> None:
        self.kind = kind
        self.length = length
        self.hint = hint or f"{kind.hint},…"

    def read(self, text: str, scene: "Scene") -> Value:
        parts = [] if is_nothing(text) else [part.strip() for part in text.split(",")]
        if self.length is not None and len(parts) != self.length:
            raise Refusal(_("Cannot read “{text}”: write it as {form}.", text=text[:40], form=self.hint))
        return tuple(self.kind.read(part, scene) for part in parts)  # type: ignore[return-value]

    def choices(self, scene: "Scene") -> Iterable[str]:
        return self.kind.choices(scene)

    def knows_phrase(self, text: str, scene: "Scene") -> bool:
        parts = (part.strip() for part in text.split(","))
        return all(self.kind.knows_phrase(part, scene) for part in parts if " " in part)

    def show(self, value: Value, scene: "Scene") -> str:
        parts = value if isinstance(value, tuple) else ()
        return ("," if isinstance(self.kind, Number) else ", ").join(
            self.kind.show(part, scene) for part in parts
        )


class DiceText(Kind):
    hint = "DICE"
    spans = True

    def read(self, text: str, scene: "Scene") -> str:
        return str(parse_dice(text))

    def knows_phrase(self, text: str, scene: "Scene") -> bool:
        try:
            self.read(text, scene)
        except Refusal:
            return False
        return True


class Who(Kind):
    """One combatant or, with `several`, a list, a pattern or a side. It reads as `@HANDLE`, or a tuple of them."""

    hint = "WHO"

    def __init__(
        self, several: bool = False, hint: str = "WHO", out_too: bool = False, hazard_too: bool = False
    ) -> None:
        self.hazard_too = hazard_too
        self.several = several
        self.out_too = out_too
        self.hint = hint

    def read(self, text: str, scene: "Scene") -> Value:
        found = scene.resolver.find(text, self.several, self.out_too, self.hazard_too)
        handles = tuple(f"@{handle}" for handle in found)
        return handles if self.several else handles[0]

    def choices(self, scene: "Scene") -> Iterable[str]:
        return [it for it in scene.queue.order if self.hazard_too or not scene.state.combatants[it].hazard]

    def show(self, value: Value, scene: "Scene") -> str:
        return scene.state.names.get(str(value).removeprefix("@"), str(value))
