"""One forgiving search: whatever the case and accents, by the start of each word, and through one slip."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gmconsole.i18n.keyboard_layouts import latin_twin
from gmconsole.lookup.topic import Topic
from gmconsole.lookup.vocabulary import Vocabulary, words_of

# What it costs to match one word of the query in each way. The cheapest topic comes first.
_WHOLE, _START, _INSIDE, _IN_TEXT, _SLIP, _SLIP_IN_START = 0, 2, 5, 6, 7, 8
_WHOLE_NAME, _START_OF_TITLE = -4, -1
_MOST_WORDS, _MOST_FOUND, _NEAREST = 8, 200, 8


class Found(NamedTuple):
    topics: list[Topic]
    nearest: bool = False
    """Nothing matched, and these only come closest."""


def search(query: str, *indexes: "Index") -> Found:
    """Topics that match equally well keep the order of the indexes, and their order within each."""
    words = words_of(query)[:_MOST_WORDS]
    if not words:
        return Found([topic for index in indexes for topic in index.topics])
    found = _matches(words, indexes)
    if not found and not query.isascii():  # It may be English, typed on a Russian layout.
        found = _matches(words_of(latin_twin(query))[:_MOST_WORDS], indexes)
    if found:
        return Found(found)
    near = _cheapest(pair for index in indexes for pair in index.nearest(max(words, key=len)))
    return Found((list(dict.fromkeys(near)) or indexes[0].topics)[:_NEAREST], nearest=True)


def _matches(words: Sequence[str], indexes: Sequence["Index"]) -> list[Topic]:
    return _cheapest(pair for index in indexes for pair in index.matches(words)) if words else []


def _cheapest(costed: Iterable[tuple[float, Topic]]) -> list[Topic]:
    return [topic for _cost, topic in sorted(costed, key=lambda pair: pair[0])]


class Index:
    """Topics made ready for `search`. A large library has one to itself, which outlasts the changes of a fight."""

    def __init__(self, topics: Iterable[Topic]) -> None:
        self.topics = list(topics)
        names = [[" ".join(words_of(name)) for name in (topic.title, *topic.names)] for topic in self.topics]
        self._titles = Vocabulary(own[:1] for own in names)
        self._names = Vocabulary(names)
        self._words = Vocabulary(" ".join(own).split() for own in names)
        self._text = Vocabulary(words_of(topic.about) for topic in self.topics)

    def matches(self, words: Sequence[str]) -> list[tuple[float, Topic]]:
        """The best of the topics that match every word, each with its cost."""
        costs = self._costs_of(words[0])
        for word in words[1:]:
            others = self._costs_of(word) if costs else {}
            costs = {place: costs[place] + others[place] for place in costs.keys() & others.keys()}
        name = " ".join(words)
        for bonus in (
            self._titles.topics_with(self._titles.starting(name), _START_OF_TITLE),
            self._names.topics_with([name], _WHOLE_NAME),
        ):
            for place in bonus.keys() & costs.keys():
                costs[place] += bonus[place]
        best = sorted(sorted(costs), key=costs.__getitem__)[:_MOST_FOUND]
        return [(costs[place], self.topics[place]) for place in best]

    def nearest(self, typed: str) -> list[tuple[float, Topic]]:
        return [
            (-likeness, self.topics[place])
            for likeness, word in self._words.likenesses(typed)
            for place in list(self._words.topics_with([word], 0))[:_NEAREST]
        ]

    def _costs_of(self, word: str) -> dict[int, int]:
        known = self._words
        started = known.starting(word)
        costs: dict[int, int] = {}
        if len(word) >= 3 and not word.isdigit():
            slipped, start_slipped = known.one_slip_from(word)
            if len(word) >= 4 and not started:
                costs |= known.topics_with(start_slipped, _SLIP_IN_START)
            costs |= known.topics_with(slipped, _SLIP)
            costs |= self._text.topics_with(self._text.starting(word), _IN_TEXT)
            costs |= known.topics_with(known.containing(word), _INSIDE)
        return costs | known.topics_with(started, _START) | known.topics_with([word], _WHOLE)
