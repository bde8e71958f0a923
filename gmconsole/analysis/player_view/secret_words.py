"""Finding, in the GM's own words, the name of a combatant that the players do not know."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from gmconsole.analysis.player_view.names import kind_of
from gmconsole.engine.names import split_number
from gmconsole.i18n import fold
from gmconsole.model.state import State

_LETTER = "a-zа-яα-ω"
"""Of the scripts that put spaces between words. In any other, a name counts wherever it stands."""
_WORDS = re.compile(r"[^\W_]+")
_PARTICLES = frozenset(("the", "of", "le", "la", "el", "de", "du", "del", "von", "van", "из"))
_SHORT_ENDINGS = "s|es|e|en|ish|x|a|as"
_RUSSIAN_ENDINGS = "[аеиоуыьэюя]{1,2}[вмх]?и?"
_LEAST_STEM = 4
"""A shorter name counts only with a grammatical ending, so that an imp does not hide "impaled"."""


class SecretWords:
    """The names of the hidden, the true names behind aliases, and the numbers that would show a gap."""

    def __init__(self, state: State, shown: Mapping[str, str]) -> None:
        """`shown` has the players' name for each combatant that they know of, by the GM's handle."""
        names = [*state.names.items(), *state.former_names]
        open_names = {name for who, name in names if kind_of(shown.get(who, "")) == kind_of(state.names[who])}
        known = frozenset(map(kind_of, (*shown.values(), *open_names)))
        secret = frozenset(kind_of(name) for _who, name in names) - known
        # "Guard 2" beside a visible guard: the kind is no secret, but the number is.
        numbered = ((name, split_number(name)[1]) for who, name in names if shown.get(who) != name)
        self._numbered = {(kind_of(name), number) for name, number in numbered if number is not None}
        self._handles = {who for who in state.names if who not in shown and not who.isalpha()}
        self._secret, self._known = _patterns(secret, known)
        self._found: dict[str, bool] = {}

    def are_in(self, text: str) -> bool:
        if text not in self._found:
            self._found[text] = self._search(fold(text))
        return self._found[text]

    def _search(self, text: str) -> bool:
        if self._handles.intersection(_WORDS.findall(text)):
            return True
        numbers = {int(it) for it in re.findall(r"(?<![0-9])[0-9]{1,6}(?![0-9])", text)}
        for kind, number in self._numbered:
            if number in numbers and re.search(rf"{_forms(kind)}[^\W\d]*[\W_]*0*{number}(?![0-9])", text):
                return True
        if self._secret is None:
            return False
        return bool(self._secret.search(self._known.sub(" ", text) if self._known else text))


@lru_cache(maxsize=8)
def _patterns(
    secret: frozenset[str], known: frozenset[str]
) -> tuple[re.Pattern[str] | None, re.Pattern[str] | None]:
    """One that finds a secret name, and one that finds the known names that hold such a name."""
    if not secret:
        return None, None
    known_words = {word for name in known for word in _WORDS.findall(name)}
    parts = {word for name in secret for word in _telling_words(name)} - known_words
    pattern = _any_of(_forms(name) for name in secret | parts)
    # The players know the "Lich servant", though not the "Lich".
    holding = [re.escape(name) + f"(?![{_LETTER}])" for name in known if pattern.search(name)]
    return pattern, _any_of(holding) if holding else None


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(sorted(patterns, key=len, reverse=True)))


def _telling_words(name: str) -> list[str]:
    """The words that give a long name away by themselves: "Vex" of "Lord Vex" and of "Vex the Cruel"."""
    words = _WORDS.findall(name)
    telling = words[:1] if _PARTICLES.intersection(words[1:2]) else words[1:][-1:]
    return [word for word in telling if len(word) > 2]


@lru_cache(maxsize=2048)
def _forms(name: str) -> str:
    """A pattern for a name in any case or number, with any signs between its words."""
    words = _WORDS.findall(name)
    if not words:
        return re.escape(name)
    start = f"(?<![{_LETTER}])" if re.match(f"[{_LETTER}]", words[0]) else ""
    return start + r"[\W_]*".join(map(_word_forms, words))


def _word_forms(word: str) -> str:
    if re.search("[а-я]$", word):
        stem = re.sub("(?<=...)[аеиоуыьэюя]{1,2}$", "", word)
        # The last vowel may drop out: "стрелок", "стрелка"; "лев", "льва".
        dropped = re.sub("[ео]([вклнцс])$", r"[ьи]?\1", stem)
        endings = _RUSSIAN_ENDINGS
        others = [f"{dropped}(?:{endings})(?![{_LETTER}])"] if dropped != stem else []
    elif re.search(f"[{_LETTER}]$", word):
        stem, endings = word, _SHORT_ENDINGS
        plural = re.sub("y$", "ies", re.sub("fe?$", "ves", re.sub("man$", "men", word)))
        others = [plural] if plural != word else []
    else:
        return re.escape(word)
    ending = f"[{_LETTER}]*" if len(stem) >= _LEAST_STEM else f"(?:{endings})?(?![{_LETTER}])"
    return f"(?:{'|'.join([stem + ending, *others])})"
