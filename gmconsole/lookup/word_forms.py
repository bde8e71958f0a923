"""The words of a query in the four languages: which say nothing, and the stem that finds the other forms of one."""

from functools import lru_cache

import snowballstemmer

from gmconsole.i18n import fold

_SHORTEST_STEM = 3
_FILLERS = (
    "a an and are at by can do does for from how i if in is it my of on or the to what when with",
    "al como con cuando de del el en es la las lo los para por que se su sus un una y",
    "au aux avec ce comment d dans des du et l le les ou par pour quand son sur une",
    "в во для до за и из к как когда на о об от по под при с со у что",
)
FILLER_WORDS = frozenset(word for words in _FILLERS for word in words.split())


@lru_cache(maxsize=1024)
def stems_of(word: str) -> frozenset[str]:
    """The folded stems that a word has in each language that it could be in. Give it with its accents.

    >>> sorted(stems_of("пирамидке")), "tirad" in stems_of("tiradas")
    (['пирамидк'], True)
    """
    is_cyrillic = any("а" <= letter <= "я" for letter in word)
    languages = ("russian",) if is_cyrillic else ("english", "spanish", "french")
    stems = (fold(snowballstemmer.stemmer(language).stemWord(word)) for language in languages)
    return frozenset(stem for stem in stems if len(stem) >= _SHORTEST_STEM and stem != fold(word))
