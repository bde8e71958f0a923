"""One forgiving search: whatever the case and accents, by the start of each word, and through one slip."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from gmconsole.lookup.topic import Topic
from gmconsole.words import fold
from gmconsole.words.layout import latin_twin

# What it costs to match one word of the query in each way. The cheapest topic comes first.
_WHOLE, _START, _INSIDE, _IN_TEXT, _SLIP, _SLIP_IN_START = 0, 2, 5, 6, 7, 8
_WHOLE_NAME, _START_OF_TITLE = -4, -1
_MOST_WORDS, _LONGEST_WORD = 8, 30
_NEAREST = 8
_WORD = re.compile(r"[^\W_]+")


class Found(NamedTuple):
    topics: list[Topic]
    nearest: bool = False
    """Nothing matched, and these only come closest."""


class _Words:
    """Words in order, each with the places of the topics that have it."""

    def __init__(self, by_topic: Iterable[Iterable[str]]) -> None:
        self.topics: dict[str, list[int]] = defaultdict(list)
        for place, words in enumerate(by_topic):
            for word in words:
                self.topics[word].append(place)
        self.words = sorted(self.topics)
        self._lines = "".join(f"\n{word}" for word in self.words)

    def starting(self, start: str) -> list[str]:
        return self.words[bisect_left(self.words, start) : bisect_left(self.words, start + "\U0010ffff")]

    def matching(self, pattern: str) -> list[str]:
        return re.findall(f"\n({pattern})$", self._lines, re.MULTILINE)

    def having(self, words: Iterable[str], cost: int) -> dict[int, int]:
        return dict.fromkeys(chain.from_iterable(self.topics.get(word, ()) for word in words), cost)


class Index:
    def __init__(self, topics: Iterable[Topic]) -> None:
        """Topics that match equally well keep the order in which they are given."""
        self.topics = list(topics)
        names = [[_plain(name) for name in (topic.title, *topic.names)] for topic in self.topics]
        self._titles = _Words(own[:1] for own in names)
        self._names = _Words(names)
        self._words = _Words(" ".join(own).split() for own in names)
        self._text = _Words(set(_words_of(topic.about)) if topic.about else () for topic in self.topics)

    def search(self, query: str, most: int = 200) -> Found:
        words = _words_of(query)
        if not words:
            return Found(self.topics[:most])
        costs = self._costs(words)
        if not costs and not query.isascii():  # It may be English, typed on a Russian layout.
            costs = self._costs(_words_of(latin_twin(query)))
        if not costs:
            return Found(self._nearest(words), nearest=True)
        return Found([self.topics[place] for place in sorted(sorted(costs), key=costs.__getitem__)[:most]])

    def _costs(self, words: Sequence[str]) -> dict[int, int]:
        if not words:
            return {}
        first, *more = (word[:_LONGEST_WORD] for word in words[:_MOST_WORDS])
        costs = self._costs_of(first)
        for word in more:
            others = self._costs_of(word)
            costs = {place: costs[place] + others[place] for place in costs.keys() & others.keys()}
        name = " ".join(words)
        for bonus in (
            self._titles.having(self._titles.starting(name), _START_OF_TITLE),
            self._names.having([name], _WHOLE_NAME),
        ):
            for place in bonus.keys() & costs.keys():
                costs[place] += bonus[place]
        return costs

    def _costs_of(self, word: str) -> dict[int, int]:
        known = self._words
        started = known.starting(word)
        costs: dict[int, int] = {}
        if len(word) >= 3 and not word.isdigit():
            slips = _with_one_slip(word)
            if len(word) >= 4 and not started:
                costs |= known.having(known.matching(f"{slips}.+"), _SLIP_IN_START)
            costs |= known.having(known.matching(slips), _SLIP)
            costs |= self._text.having(self._text.starting(word), _IN_TEXT)
            costs |= known.having([it for it in known.words if word in it], _INSIDE)
        costs |= known.having(started, _START)
        return costs | known.having([word], _WHOLE)

    def _nearest(self, words: Sequence[str]) -> list[Topic]:
        """Those with a word that shares most pairs of letters with the query."""
        pairs = sorted({pair for word in words[:_MOST_WORDS] for pair in _pairs(word[:_LONGEST_WORD])})
        shared = Counter(chain.from_iterable(self._by_pair.get(pair, ()) for pair in pairs))
        closest = sorted(shared.most_common(50), key=lambda it: -it[1] / (len(it[0]) + len(pairs)))
        places = list(self._words.having((word for word, _count in closest[:_NEAREST]), 0))
        return [self.topics[place] for place in places[:_NEAREST]] or self.topics[:_NEAREST]

    @cached_property
    def _by_pair(self) -> dict[str, list[str]]:
        by_pair = defaultdict(list)
        for word in self._words.words:
            for pair in _pairs(word):
                by_pair[pair].append(word)
        return by_pair


def _words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def _plain(name: str) -> str:
    return " ".join(_words_of(name))


def _pairs(word: str) -> set[str]:
    return {f" {word} "[place : place + 2] for place in range(len(word) + 1)}


def _with_one_slip(word: str) -> str:
    """A pattern for `word` with a letter wrong, extra, missing, or swapped with the next."""
    pattern = ".?"
    for place in reversed(range(len(word))):
        letter, after = word[place], word[place + 1 :]
        swapped = f"|{after[0]}{letter}{after[1:]}" if after else ""
        pattern = f"(?:{letter}{pattern}|.?{after}|.{letter}{after}{swapped})"
    return pattern
