"""What the players call each combatant. Numbers go by first appearance, so a gap gives nobody away."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from gmconsole.engine.names import new_handle, split_number
from gmconsole.i18n import fold
from gmconsole.model.state import PARTY, State


def players_names(state: State, aliases: Mapping[str, str]) -> dict[str, str]:
    """The players' name for everyone that they know of. It and `aliases` are by the GM's handle."""
    renumbered = {kind_of(name) for handle, name in state.names.items() if not _is_open_ally(handle, state)}
    renumbered |= {kind_of(alias) for alias in aliases.values()}
    met: Counter[str] = Counter()
    names = {}
    for handle in state.seen:
        name = aliases.get(handle) or state.names[handle]
        kind = kind_of(name)
        met[kind] += 1
        stem, number = split_number(name)
        stays = kind not in renumbered or (number is None and met[kind] == 1)
        names[handle] = name if stays else f"{stem} {met[kind]}"
    return names


def players_numbers(state: State) -> dict[str, int]:
    """The number that the players see, for each combatant where it differs from the GM's."""
    aliases = {handle: who.alias for handle, who in state.combatants.items() if who.alias}
    return {
        handle: split_number(name)[1] or 1
        for handle, name in players_names(state, aliases).items()
        if name != aliases.get(handle, state.names[handle])
    }


def players_handles(names: Mapping[str, str]) -> dict[str, str]:
    """New handles, since the GM's show which letters and numbers a hidden combatant has taken."""
    known: dict[str, str] = {}
    nobody_else = State("", names=known)
    handles = {}
    for handle, name in names.items():
        handles[handle] = new_handle(nobody_else, name)
        known[handles[handle]] = name
    return handles


def players_mobs(state: State, names: Mapping[str, str]) -> dict[str, str]:
    """The players' name for the mob of each combatant. Members look like a mob only if they look alike."""
    groups: dict[tuple[str, str], list[str]] = {}
    for handle, name in names.items():
        if (who := state.combatants.get(handle)) and who.mob:
            groups.setdefault((who.mob, split_number(name)[0]), []).append(handle)
    met: Counter[str] = Counter()
    mobs: dict[str, str] = {}
    for (_mob, stem), handles in groups.items():
        if len(handles) > 1:
            met[stem] += 1
            mobs |= dict.fromkeys(handles, stem if met[stem] == 1 else f"{stem} ({met[stem]})")
    return mobs


@lru_cache(maxsize=2048)
def kind_of(name: str) -> str:
    """
    >>> kind_of("Goblin 12")
    'goblin'
    """
    return fold(split_number(name)[0])


def _is_open_ally(handle: str, state: State) -> bool:
    who = state.combatants.get(handle)
    return who is not None and who.side == PARTY and not who.hidden and not who.alias
