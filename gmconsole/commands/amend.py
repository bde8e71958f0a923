"""Replacing an earlier step, and deciding the later ones again with the people and the dice that they had."""

import re
from collections.abc import Iterable, Mapping

from attrs import evolve as replace

from gmconsole.commands.act import EntrySource
from gmconsole.commands.decide import decide
from gmconsole.commands.game import Game
from gmconsole.commands.parse import clean_line, find_verb
from gmconsole.commands.tokens import tokenize
from gmconsole.dice import BadDice, Call, Roll, Seeded, Source, Throw, Typed, WithTyped, parse_dice, throw
from gmconsole.dice.typed import from_lump
from gmconsole.i18n import Refusal, _, fold
from gmconsole.model.events import Event, Joined, Rolled
from gmconsole.model.evolve import evolve_all
from gmconsole.model.history import History
from gmconsole.model.state import State
from gmconsole.model.step import Step

_GONE = "?"


def amend(
    game: Game, history: History, number: int, line: str, seed: str, entry_source: EntrySource
) -> tuple[Step, ...]:
    """Step `number` with `line` for its command, and every later step in force, decided again."""
    place = _place(history, number)
    state = history.after(place)
    successors: dict[str, str] = {}
    redone: list[Step] = []
    for old in history.in_force[place:]:
        new = (
            _again(game, state, old, seed, successors)
            if redone
            else _instead(game, state, old, line, seed, entry_source)
        )
        arrivals = iter(_arrivals(new.events))
        successors |= {handle: next(arrivals, _GONE) for handle in _arrivals(old.events)}
        state = evolve_all(state, new.events)
        redone.append(new)
    return tuple(redone)


def with_real_dice(step: Step) -> str:
    """The step's last command with the results that were typed at a prompt, so that those can be corrected too."""
    words = [step.command.rpartition("\n")[2]]
    given = {fold(token.key or "") for token in tokenize(words[0])}
    for roll in step.events:
        if isinstance(roll, Rolled) and roll.name.isalnum() and not {roll.name, f"{roll.name}1"} & given:
            typed = _as_typed(roll)
            if typed.numbers:
                words.append(f"{roll.name}={typed}")
    return " ".join(words)


def _as_typed(roll: Rolled) -> Typed:
    """It has no numbers if the console rolled."""
    if roll.finished:
        return Typed((roll.total,), finished=True)
    return Typed(tuple(_faces(roll)[: roll.typed]) if roll.lump is None else (roll.lump,))


def _faces(roll: Rolled) -> list[int]:
    return [int(face) for face in re.findall("[0-9]+", roll.faces)]


def _place(history: History, number: int) -> int:
    if (place := history.place_of(number)) is not None:
        return place
    if number > len(history.steps):
        raise Refusal(_("There is no step {step}: take its number from the log.", step=number))
    if (kind := history.steps[number - 1].kind) != "do":
        raise Refusal(
            _("Step {step} is {verb}, which cannot be amended: use undo instead.", step=number, verb=kind)
        )
    raise Refusal(_("Step {step} was undone: only a step still in force can be amended.", step=number))


def _instead(game: Game, state: State, old: Step, line: str, seed: str, entry_source: EntrySource) -> Step:
    *earlier, last = old.command.split("\n")
    verb = _verb(game, line)
    # The rest of a form stands: only its last command is replaced, or one of its rows given again.
    if verb == _verb(game, last):
        lines, rolls = [*earlier, line], _rolls(old, {})
    elif verb in (_verb(game, it) for it in earlier):
        lines, rolls = [*earlier, line, last], _rolls(old, {})
    else:
        lines, rolls = [line], {}
    console = Seeded(f"{seed}/{old.number}")
    decision = decide(
        game, state, lines, old.number, lambda typed: _Kept(rolls, typed, console, True), entry_source
    )
    if decision.command.verb.question:
        raise Refusal(
            _("{verb} cannot be part of another command: type it alone.", verb=decision.command.verb.name)
        )
    return decision.step


def _again(game: Game, state: State, old: Step, seed: str, successors: Mapping[str, str]) -> Step:
    pinned = {
        word: " ".join(successors.get(it, it) for it in named.split()) for word, named in old.named.items()
    }
    pinned = {**{it: new for it, new in successors.items() if it != new}, **pinned}
    rolls, console = _rolls(old, successors), Seeded(f"{seed}/{old.number}")
    lines = old.command.split("\n")
    try:
        return decide(
            game,
            state,
            lines,
            old.number,
            lambda typed: _Kept(rolls, typed, console, False),
            None,
            pinned,
            old.brought,
        ).step
    except Refusal as refusal:
        message = _(
            "Step {step} ({command}) would become impossible: {reason}",
            step=old.number,
            command=lines[0],
            reason=refusal,
        )
        raise Refusal(message) from None


def _verb(game: Game, line: str) -> str:
    return find_verb(game, tokenize(clean_line(line))[0].text).name


def _arrivals(events: Iterable[Event]) -> list[str]:
    return [event.who for event in events if isinstance(event, Joined)]


def _rolls(step: Step, successors: Mapping[str, str]) -> dict[str, Rolled]:
    def renamed(name: str) -> str:
        return re.sub(r"(?<=^init:)[^#]+", lambda found: successors.get(found[0], found[0]), name)

    return {renamed(event.name): event for event in step.events if isinstance(event, Rolled)}


class _Kept(Source):
    """The dice that a step had. With `typed_first`, results typed now take their place."""

    def __init__(
        self, old: Mapping[str, Rolled], typed: Mapping[str, Typed], console: Seeded, typed_first: bool
    ) -> None:
        self._old = old
        self._typed = WithTyped(typed, console)
        self._console = console
        self._typed_first = typed_first

    def knows(self, name: str) -> bool:
        return name in self._old or self._typed.knows(name)

    def roll(self, call: Call) -> Roll:
        old, typed = self._old.get(call.name), self._typed.answers(call)
        if typed and self._typed_first:
            return self._typed.roll(call)
        if old and parse_dice(old.dice).first_throw == call.dice.first_throw:
            return Roll(call, self._same_faces(call, old))
        if typed and not old:
            try:
                return self._typed.roll(call)
            except BadDice:
                pass  # It was typed for a roll that was not needed then, and does not fit this one.
        return Roll(call, self._console.roll(call).throw, anew=True)

    def _same_faces(self, call: Call, old: Rolled) -> Throw:
        if old.finished:
            return Throw(finished=old.total)
        faces = _faces(old)[::-1]
        more = self._console.draw_for(call)

        def draw(sides: int) -> int:
            return min(faces.pop(), sides) if faces else more(sides)

        if old.lump is not None:
            return from_lump(call.dice, old.lump, draw)
        again = throw(call.dice, draw)
        return replace(again, typed=min(old.typed, len(again.faces)))
