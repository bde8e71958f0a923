"""What the players call each combatant. Numbers go by first appearance, so a gap gives nobody away."""

import re
from collections import Counter
from functools import lru_cache

from gmconsole.engine.names import new_handle, split_number
from gmconsole.i18n import fold
from gmconsole.model.state import PARTY, State


def players_names(state: State) -> dict[str, str]:
    """The name on the players' screen of everyone whom they know of, by the GM's handle."""
    renumbered = {_kind(name) for handle, name in state.names.items() if not _is_open_ally(handle, state)}
    met: Counter[str] = Counter()
    names = {}
    for handle in state.seen:
        name = state.names[handle]
        kind = _kind(name)
        met[kind] += 1
        stem, number = split_number(name)
        stays = kind not in renumbered or (number is None and met[kind] == 1)
        names[handle] = name if stays else f"{stem} {met[kind]}"
    return names


def players_numbers(state: State) -> dict[str, int]:
    """The number that the players see, of those for whom it is not the GM's."""
    numbers = {}
    for handle, name in players_names(state).items():
        if name != state.names[handle]:
            numbers[handle] = split_number(name)[1] or 1
    return numbers


def players_handles(names: dict[str, str]) -> dict[str, str]:
    """New handles, since the GM's show which letters and numbers someone hidden has taken."""
    known: dict[str, str] = {}
    nobody_else = State("", names=known)
    handles = {}
    for handle, name in names.items():
        handles[handle] = new_handle(nobody_else, name)
        known[handles[handle]] = name
    return handles


class SecretWords:
    """The names of those whom the players do not know of, which the GM's own words may let slip."""

    def __init__(self, state: State) -> None:
        names, seen = [*state.names.items(), *state.former_names], set(state.seen)
        secrets = {_kind(name) for _who, name in names} - {_kind(name) for who, name in names if who in seen}
        self._pattern = (
            re.compile(rf"(?<!\w)({'|'.join(map(re.escape, secrets))})s?(?!\w)") if secrets else None
        )

    def are_in(self, text: str) -> bool:
        return bool(self._pattern and self._pattern.search(fold(text)))


@lru_cache(maxsize=2048)
def _kind(name: str) -> str:
    return fold(split_number(name)[0])


def _is_open_ally(handle: str, state: State) -> bool:
    who = state.combatants.get(handle)
    return who is not None and who.side == PARTY and not who.hidden
