"""Names and handles for newcomers. Neither a number nor a handle ever comes back."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, groupby, product
from string import ascii_lowercase

from gmconsole.i18n import Refusal, _, fold
from gmconsole.i18n.text import spelling
from gmconsole.model.limits import MAX_NAME
from gmconsole.model.state import State

_NUMBERED = re.compile(r"(.*\S) +([0-9]{1,6})")


def split_number(name: str) -> tuple[str, int | None]:
    """
    >>> split_number("goblin 12")
    ('goblin', 12)
    """
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, None)


def new_names(state: State, name: str, copies: int | None) -> list[str]:
    """The names under which `name` joins, once or as numbered copies."""
    used = {spelling(known) for known in state.names.values()}
    used |= {spelling(former) for _who, former in state.former_names if split_number(former)[1] is not None}
    stem = split_number(name)[0] if spelling(name) in used and not copies else name
    taken = [number or 1 for known, number in map(split_number, used) if known == spelling(stem)]
    taken += [1] if spelling(name) in used else []
    if not taken and not copies:
        return [name]
    first = max(taken, default=0) + 1
    names = [f"{stem} {number}" for number in range(first, first + (copies or 1))]
    if len(names[-1]) > MAX_NAME:
        raise Refusal(
            _("“{name}…” is too long: use {most} characters at most.", name=name[:20], most=MAX_NAME)
        )
    return names


def new_handle(state: State, name: str) -> str:
    """The name's first letter and its number, with more letters where that is taken."""
    stem, number = split_number(name)
    # An exact name beats a handle, so a handle that spells someone's name would be of no use.
    shadowed = {fold(who.name) for who in state.combatants.values()}
    handles = (f"{letters}{'' if number is None else number}" for letters in _beginnings(stem))
    return next(handle for handle in handles if handle not in state.names and handle not in shadowed)


def _beginnings(stem: str) -> Iterator[str]:
    if not stem.isascii():
        from anyascii import anyascii

        stem = anyascii(stem)
    letters = re.sub("[^a-z]", "", stem.lower())[:4] or "x"
    yield from (letters[:length] for length in range(1, len(letters) + 1))
    for length in count(1):
        yield from (letters[0] + "".join(more) for more in product(ascii_lowercase, repeat=length))


def in_runs(names: Iterable[str]) -> str:
    """Every name, with three or more numbers in a row as one.

    >>> in_runs(["Ana", "rat 1", "rat 2", "rat 3", "rat 5"])
    'Ana, rat 1–3, rat 5'
    """

    def run_of(item: tuple[int, str]) -> tuple[str, int | None]:
        stem, number = split_number(item[1])
        return stem, None if number is None else number - item[0]

    parts = []
    for _run, items in groupby(enumerate(names), run_of):
        run = [name for _place, name in items]
        parts += [f"{run[0]}–{split_number(run[-1])[1]}"] if len(run) > 2 else run
    return ", ".join(parts)
