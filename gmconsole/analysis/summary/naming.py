"""What a recap calls the combatants: "three goblins" and "the wolf" in place of "goblin 1" and "wolf".

Only English can do all this without knowing a name's gender. French and Spanish have their plurals, and
other languages count the copies of a name.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from gmconsole.analysis.summary import french, spanish
from gmconsole.analysis.summary.tallies import Summary, Tally
from gmconsole.i18n import _, ngettext
from gmconsole.i18n.language import language
from gmconsole.model.state import PARTY

_MOST_LISTED = 7
_NUMBERED = re.compile(r"(.+) [0-9]+")
_PLAIN_NAME = re.compile(r"[A-Za-z][A-Za-z' -]*[a-z]")
_COUNTED = {"fr": french.counted, "es": spanish.counted}
_NUMBERS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2))
_PLURAL_ENDINGS = (
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?:(?<=l)|(?<=war)|(?<=thie))f$", "ves"),
    (r"(?<!hu)(?<!sha)(?<!\bro)(?<!\bger)man$", "men"),
    (r"(?:(?<=folk)|(?<=fish)|(?<=sheep)|(?<=deer)|(?<=undead)|(?<=drow)|(?<=men)|(?<=[^asiu]s))$", ""),
    (r"(?:(?<=[sxz])|(?<=[cs]h))$", "es"),
    (r"$", "s"),
)


class Cast:
    def __init__(self, summary: Summary) -> None:
        # A hazard that did no harm has no tally, but may be named.
        self._tallies = {handle: Tally(handle, name) for handle, name in summary.state.names.items()}
        self._tallies |= {tally.handle: tally for tally in summary.tallies}
        self._sizes = Counter(_kind(it) for it in summary.tallies if it.took_part or it.fell is not None)
        self._fallen: dict[str, set[str]] = defaultdict(set)

    def introduced(self, handles: Sequence[str]) -> str:
        """Those who are named for the first time: "three goblins and a wolf"."""
        return self._listed(handles, is_new=True)

    def named(self, handles: Sequence[str]) -> str:
        """Those who are known already: "two of the goblins and the wolf"."""
        return self._listed(handles, is_new=False)

    def falling(self, handles: Sequence[str]) -> str:
        """Those who fall next in the story, so that a second goblin is "another goblin"."""
        first = self._tallies[handles[0]]
        kind = _kind(first)
        earlier, size = self._fallen[kind] - {first.handle}, self._sizes[kind]
        for handle in handles:
            self._fallen[_kind(self._tallies[handle])].add(handle)
        if len(handles) > 1 or not earlier or first.side == PARTY or not _is_english(kind):
            return self.named(handles)
        if len(earlier) + 1 < size:
            return f"another {kind}"
        return f"the other {kind}" if size == 2 else f"the last {kind}"

    def _listed(self, handles: Sequence[str], is_new: bool) -> str:
        groups: dict[str, list[Tally]] = {}
        for tally in (self._tallies[handle] for handle in handles):
            groups.setdefault(_kind(tally), []).append(tally)
        items = [self._phrase(kind, members, is_new) for kind, members in groups.items()]
        if len(items) > _MOST_LISTED + 1:
            others = sum(map(len, list(groups.values())[_MOST_LISTED:]))
            items[_MOST_LISTED:] = [ngettext("{n} other", "{n} others", others)]
        return joined(items)

    def _phrase(self, kind: str, members: Sequence[Tally], is_new: bool) -> str:
        first, count, size = members[0], len(members), self._sizes[kind]
        if count > 1 and language() in _COUNTED and (several := _COUNTED[language()](kind, count)):
            return several
        if not _is_english(kind) or (first.side == PARTY and count == 1):
            return first.name if count == 1 else _("{name} ({n} of them)", name=kind, n=count)
        if count == 1 and (is_new or size <= 1):
            if size <= 1 and kind[0].isupper():  # It may be a proper name.
                return first.name
            return f"{'an' if kind[0] in 'aeiouAEIOU' else 'a'} {kind}" if is_new else f"the {kind}"
        number = "one" if count == 1 else _NUMBERS.get(count, str(count))
        if is_new:
            return f"{number} {plural_of(kind)}"
        if count < size:
            return f"{number} of the {plural_of(kind)}"
        return f"both {plural_of(kind)}" if count == 2 else f"all {number} {plural_of(kind)}"


def plural_of(name: str) -> str:
    """
    >>> [plural_of(name) for name in ("wolf", "harpy", "Swarm of Rats", "lich", "spearman", "lizardfolk")]
    ['wolves', 'harpies', 'Swarms of Rats', 'liches', 'spearmen', 'lizardfolk']
    """
    noun, of, rest = name.partition(" of ")
    ending, plural = next(rule for rule in _PLURAL_ENDINGS if re.search(rule[0], noun, re.IGNORECASE))
    return re.sub(ending, plural, noun, count=1, flags=re.IGNORECASE) + of + rest


def joined(items: Sequence[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    first, last = ", ".join(items[:-1]), items[-1]
    if language() == "es":
        return f"{first} {spanish.and_before(last)} {last}"
    return _("{list} and {last}", list=first, last=last)


def _is_english(name: str) -> bool:
    """Whether it is to be told in English, and can take an article and a plural there."""
    return language() == "en" and bool(_PLAIN_NAME.fullmatch(name)) and not name.lower().startswith("the ")


def _kind(tally: Tally) -> str:
    """The name without the number of its copy."""
    numbered = _NUMBERED.fullmatch(tally.name)
    return numbered[1] if numbered else tally.name
