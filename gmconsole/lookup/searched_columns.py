"""The columns by whose values a row or a sheet is found, as in `undead cr 2`."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from gmconsole.commands.game import Game
from gmconsole.engine.schema.fields import column_label
from gmconsole.engine.schema.value_types import as_text
from gmconsole.i18n import translate
from gmconsole.i18n.language import in_every_language
from gmconsole.lookup.query import as_figure
from gmconsole.lookup.vocabulary import words_of
from gmconsole.lookup.word_forms import FILLER_WORDS
from gmconsole.model.state import Values


class SearchedColumns:
    def __init__(self, game: Game, keys: Sequence[str]) -> None:
        def names(key: str) -> set[str]:
            labels = " ".join(in_every_language(column_label(game.fields, key)))
            return {key, *words_of(labels)} - FILLER_WORDS

        self._names = {key: names(key) for key in keys}

    def label(self, start: str, values: Values) -> str:
        """`start`, and after it the values that are searched: "Creatures · undead, cr 2"."""
        parts = [
            translate(text) if as_figure(text) is None else f"{key} {text}" for key, text in self._of(values)
        ]
        return f"{start} · {', '.join(parts)}" if parts else start

    def words(self, values: Values) -> list[str]:
        texts = (text for _key, text in self._of(values) if as_figure(text) is None)
        return [name for text in texts for name in in_every_language(text)]

    def figures(self, values: Values) -> tuple[tuple[str, Fraction], ...]:
        figures = ((key, as_figure(text)) for key, text in self._of(values))
        return tuple(
            (name, figure) for key, figure in figures if figure is not None for name in self._names[key]
        )

    def _of(self, values: Values) -> Iterator[tuple[str, str]]:
        return ((key, text) for key in self._names if (text := as_text(values.get(key, ""))))
