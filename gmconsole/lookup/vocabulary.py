"""The words of many topics, and which of them a typed word may have meant."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from gmconsole.i18n import fold

_LONGEST_ENDING = 5
_WORD = re.compile(r"[^\W_]+")


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


class Vocabulary:
    def __init__(self, by_topic: Iterable[Iterable[str]]) -> None:
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, words in enumerate(by_topic):
            for word in words:
                self._places[word].append(place)
        self._words = sorted(self._places)

    def topics_with(self, words: Iterable[str], cost: int) -> dict[int, int]:
        """The places of the topics that have any of these words, each at that cost."""
        return dict.fromkeys(chain.from_iterable(self._places.get(word, ()) for word in words), cost)

    def starting(self, start: str) -> list[str]:
        return self._words[bisect_left(self._words, start) : bisect_left(self._words, start + "\U0010ffff")]

    def forms_of(self, stems: Iterable[str]) -> list[str]:
        """The words that are one of these stems and an ending."""
        return [
            word for stem in stems for word in self.starting(stem) if len(word) - len(stem) <= _LONGEST_ENDING
        ]

    def containing(self, part: str) -> list[str]:
        return [word for word in self._words if part in word]

    def one_slip_from(self, typed: str) -> tuple[list[str], list[str]]:
        """The words that are one slip away, and those whose start is."""
        # Wherever the slip is, one half of the word is right.
        middle = len(typed) // 2
        suspects = self.starting(typed[:middle]) + (
            self.containing(typed[middle + 1 :]) if middle > 1 else []
        )
        whole, started = [], []
        letters, reach = set(typed), len(typed) + 1
        for word in suspects:
            if len(letters.difference(word[:reach])) > 1:  # A quick way to clear most of them.
                continue
            for rest, meant in _rests(typed, word):
                if meant == rest:
                    whole.append(word)
                elif meant.startswith(rest):
                    started.append(word)
        return whole, started

    def likenesses(self, typed: str) -> Iterator[tuple[float, str]]:
        """The words that share most runs of letters with it, each with the share."""
        runs = [typed[place : place + 3] for place in range(max(1, len(typed) - 2))][:8]
        shared = Counter(chain(self.starting(typed[:2]), *map(self.containing, runs)))
        return ((count / (len(word) + len(typed)), word) for word, count in shared.most_common(30))


def _rests(typed: str, word: str) -> tuple[tuple[str, str], ...]:
    """What is left of each past their first difference, had that been a wrong, extra, missing or swapped letter."""
    same = 0
    for one, other in zip(typed, word, strict=False):
        if one != other:
            break
        same += 1
    typed, word = typed[same:], word[same:]
    return (typed[1:], word[1:]), (typed[1:], word), (typed, word[1:]), (typed[1::-1] + typed[2:], word)
