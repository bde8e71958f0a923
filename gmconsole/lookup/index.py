"""One forgiving search: whatever the case, accents and word form, by the start of each word, and through one slip.

A phrase that few topics match as a whole also finds the topics that match the most of it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import isqrt
from typing import NamedTuple

from gmconsole.i18n.keyboard_layouts import latin_twin
from gmconsole.lookup.query import Condition, Query, Word, read_query
from gmconsole.lookup.topic import Topic
from gmconsole.lookup.vocabulary import Vocabulary, words_of
from gmconsole.lookup.word_forms import FILLER_WORDS

# What it costs to match one word of the query in each way. The cheapest topic comes first.
_WHOLE, _START, _OTHER_FORM, _INSIDE, _IN_TEXT, _SLIP, _FORM_IN_TEXT, _SLIP_IN_START = 0, 2, 3, 5, 6, 7, 8, 8
_MISSING, _MISSING_RAREST, _MISSING_FILLER = 7, 8, 1
_WHOLE_NAME, _START_OF_TITLE = -4, -1
_MOST_FOUND, _NEAREST, _ENOUGH = 200, 8, 5


class Found(NamedTuple):
    topics: list[Topic]
    nearest: bool = False
    """Nothing matched, and these only come closest."""


def search(text: str, *indexes: "Index") -> Found:
    """Topics that match equally well keep the order of the indexes, and their order within each."""
    figures = {name for index in indexes for name in index.figures}
    query = read_query(text, figures)
    if not (query.words or query.conditions):
        return Found([topic for index in indexes for topic in index.topics])
    # What is not ASCII may be English, typed on a Russian layout.
    readings = [query] if text.isascii() else [query, read_query(latin_twin(text), figures)]
    for reading in readings:
        if found := [pair for index in indexes for pair in index.matches(reading)]:
            break
    else:
        reading = query
    if len(found) < _ENOUGH and len(reading.words) > 1 and not reading.conditions:
        found = [pair for index in indexes for pair in index.matches(reading, in_part=True)] or found
    if found:
        return Found(_cheapest(found))
    longest = max((word.text for word in query.words), key=len, default="")
    near = _cheapest(pair for index in indexes for pair in index.nearest(longest))
    return Found((list(dict.fromkeys(near)) or indexes[0].topics)[:_NEAREST], nearest=True)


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
        self._text = Vocabulary(set(words_of(topic.about)) for topic in self.topics)
        self.figures: dict[str, dict[Fraction, list[int]]] = defaultdict(lambda: defaultdict(list))
        """The places of the topics, by the name and the value of each of their figures."""
        for place, topic in enumerate(self.topics):
            for name, value in topic.figures:
                self.figures[name][value].append(place)

    def matches(self, query: Query, in_part: bool = False) -> list[tuple[float, Topic]]:
        """The best of the topics that match every word or, `in_part`, some of them. Each has its cost."""
        telling = [word for word in query.words if word.text not in FILLER_WORDS] or query.words
        costs = self._costs_in_part(telling) if in_part else self._costs_of_all(telling)
        if query.conditions:
            meeting = set.intersection(*map(self._meeting, query.conditions))
            costs = {place: costs.get(place, 0) for place in meeting if place in costs or not telling}
        for word in query.words:
            if word not in telling:
                having = self._words.topics_with(self._words.starting(word.text), 0)
                costs = {
                    place: cost + _MISSING_FILLER * (place not in having) for place, cost in costs.items()
                }
        name = " ".join(word.text for word in query.words)
        for bonus in (
            self._titles.topics_with(self._titles.starting(name) if name else (), _START_OF_TITLE),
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

    def _meeting(self, condition: Condition) -> set[int]:
        by_value = self.figures.get(condition.name, {})
        return {place for value, places in by_value.items() if condition.holds(value) for place in places}

    def _costs_of_all(self, words: Sequence[Word]) -> dict[int, int]:
        costs = self._costs_of(words[0]) if words else {}
        for word in words[1:]:
            others = self._costs_of(word) if costs else {}
            costs = {place: costs[place] + others[place] for place in costs.keys() & others.keys()}
        return costs

    def _costs_in_part(self, words: Sequence[Word]) -> dict[int, int]:
        """A topic needs one of the words among its names, or two of them anywhere."""
        each = [self._costs_of(word) for word in words]
        counts = Counter(place for costs in each for place in costs)
        named = {place for costs in each for place, cost in costs.items() if cost <= _OTHER_FORM}
        places = (place for place, count in counts.items() if count >= min(2, len(words)) or place in named)
        # The fewer topics have a word, the more it tells, and the more it costs to lack it.
        missing = [_MISSING + _MISSING_RAREST // max(1, isqrt(len(costs))) for costs in each]
        return {
            place: sum(costs.get(place, lack) for costs, lack in zip(each, missing, strict=True))
            for place in places
        }

    def _costs_of(self, word: Word) -> dict[int, int]:
        known, text, typed = self._words, self._text, word.text
        started = known.starting(typed)
        costs: dict[int, int] = {}
        if len(typed) >= 3 and not typed.isdigit():
            slipped, start_slipped = known.one_slip_from(typed)
            if len(typed) >= 4 and not started:
                costs |= known.topics_with(start_slipped, _SLIP_IN_START)
            costs |= text.topics_with(text.forms_of(word.stems), _FORM_IN_TEXT)
            costs |= known.topics_with(slipped, _SLIP)
            costs |= text.topics_with(text.starting(typed), _IN_TEXT)
            costs |= known.topics_with(known.containing(typed), _INSIDE)
            costs |= known.topics_with(known.forms_of(word.stems), _OTHER_FORM)
        return costs | known.topics_with(started, _START) | known.topics_with([typed], _WHOLE)
