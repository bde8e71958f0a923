"""Replacing an earlier step, and deciding the later ones again with the people, dice and tables that they had."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from gmconsole.commands.act import EntrySource
from gmconsole.commands.amending.kept_dice import KeptDice, rolls_of
from gmconsole.commands.amending.past_tables import PastGames
from gmconsole.commands.decide import Precedent, decide
from gmconsole.commands.game import Game
from gmconsole.commands.parsing.parser import clean_line, parse, split_verb
from gmconsole.commands.parsing.tokens import tokenize
from gmconsole.dice import Seeded
from gmconsole.engine.names import split_number
from gmconsole.engine.scene import Scene
from gmconsole.i18n import Refusal, _, fold
from gmconsole.model.events import Event, Joined
from gmconsole.model.evolve import evolve_all
from gmconsole.model.history import History
from gmconsole.model.state import State
from gmconsole.model.step import SYNTAX, Entry, Step

_GONE = "?"
"""Takes the place of the handle of one who no longer joins."""


class Cancelled(Refusal):
    """The caller no longer wants the answer."""


class Amendment(NamedTuple):
    redone: tuple[Step, ...]
    """The amended step and every later one in force."""
    before: State
    """The fight as it stands without the amendment."""
    after: State


class Amender:
    """Works out one amendment. It changes nothing, and may run in another thread than the fight's."""

    def __init__(
        self,
        games: PastGames,
        entry_source: EntrySource,
        seed: str,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> None:
        self._games = games
        self._entry_source = entry_source
        self._seed = seed
        self._cancelled = cancelled
        self._successors: dict[str, str] = {}
        """The handle that each newcomer has now, by the one that it had."""
        self._brought: dict[str, Sequence[Entry]] = {}
        """What each line brought in, for a scheduled one that now runs within another step."""

    def amend(self, history: History, number: int, line: str, bring_again: bool = False) -> Amendment:
        """With `bring_again`, the amended step reads the library or the other fight afresh."""
        if (since := history.since(number)) is None:
            raise _cannot_amend(history, number)
        old_state, steps, latest = since
        new_state = old_state
        for step in steps:
            self._brought |= {it: entries for it, entries in _brought_by_line(step).items() if entries}
        redone: list[Step] = []
        for old in steps:
            if self._cancelled():
                raise Cancelled
            if redone and new_state == old_state:
                return Amendment((*redone, *steps[len(redone) :]), latest, latest)
            old_after = evolve_all(old_state, old.events)
            if redone:
                new = self._later_step(self._games.at(old, old_after), old, old_state, new_state)
            else:
                game = self._games.at(old, old_after, with_new_rows=True)
                new = self._amended_step(game, old, old_state, clean_line(line), bring_again)
            self._follow_arrivals(old, new)
            old_state, new_state = old_after, evolve_all(new_state, new.events)
            redone.append(new)
        return Amendment(tuple(redone), latest, new_state)

    def _amended_step(self, game: Game, old: Step, state: State, line: str, bring_again: bool) -> Step:
        *earlier, last = old.command.split("\n")
        if line == last and old.syntax == SYNTAX and not bring_again:
            return old
        verb = _verb_of(game, line)
        # The rest of a form stands: only its last command is replaced, or one of its rows given again.
        if verb == _verb_of(game, last):
            lines, rolls = [*earlier, line], rolls_of(old)
        elif verb in (_verb_of(game, it) for it in earlier):
            lines, rolls = [*earlier, line, last], rolls_of(old)
        else:
            lines, rolls = [line], {}
        brought = {} if bring_again else self._brought | _brought_by_line(old)
        had = brought.pop(line, None) if line == last else brought.get(last)
        same_source = _source_of(game, state, line) == _source_of(game, state, last) != ""
        if had is not None and same_source and (had or old.syntax == SYNTAX):
            brought[line] = had
        else:
            brought.pop(line, None)
        console = Seeded(f"{self._seed}/{old.number}")
        decision = decide(
            game,
            state,
            lines,
            old.number,
            lambda typed: KeptDice(rolls, typed, console, typed_first=True),
            self._entry_source,
            Precedent(brought=brought),
        )
        if decision.command.verb.question:
            raise Refusal(
                _("{verb} cannot be part of another command: type it alone.", verb=decision.command.verb.name)
            )
        return decision.step

    def _later_step(self, game: Game, old: Step, old_state: State, new_state: State) -> Step:
        new: Step | Refusal = self._decided(game, old, new_state, self._successors)
        if old.syntax < SYNTAX:
            # Today's code may read the line otherwise, so it only serves to tell whether the amendment matters.
            unamended = self._decided(game, old, old_state, {})
            if isinstance(unamended, Step):
                if isinstance(new, Step) and new.events == unamended.events:
                    return old
            elif all(old_state.combatants.get(it) == new_state.combatants.get(it) for it in _concerned(old)):
                return old
        if isinstance(new, Refusal):
            raise Refusal(
                _(
                    "Step {step} ({command}) would become impossible: {reason}",
                    step=old.number,
                    command=old.command.partition("\n")[0],
                    reason=new,
                )
            )
        return new

    def _decided(self, game: Game, old: Step, state: State, successors: Mapping[str, str]) -> Step | Refusal:
        named = {handle: new for handle, new in successors.items() if handle != new}
        for word, handles in old.named.items():
            now = [successors.get(handle, handle) for handle in handles.split()]
            # A side or a pattern can do with fewer. Those named one by one must all be there.
            remaining = [] if "," in word else [handle for handle in now if handle != _GONE]
            named[word] = " ".join(remaining or now)
        precedent = Precedent(named, self._brought | _brought_by_line(old), old.syntax)
        rolls, console = rolls_of(old, successors), Seeded(f"{self._seed}/{old.number}")
        try:
            return decide(
                game,
                state,
                old.command.split("\n"),
                old.number,
                lambda typed: KeptDice(rolls, typed, console, typed_first=False),
                self._entry_source,
                precedent,
            ).step
        except Refusal as refusal:
            return refusal

    def _follow_arrivals(self, old: Step, new: Step) -> None:
        """Pair those who joined with those who join now: by name as far as that goes, and then in order."""
        before, now = _arrivals(old.events), _arrivals(new.events)
        if _stems(before) == _stems(now) and len(_stems(now)) == 1:  # Numbered copies keep their order.
            namesakes = {}
        else:
            namesakes = {before[name]: now[name] for name in before if name in now}
        others = (handle for handle in now.values() if handle not in namesakes.values())
        self._successors |= {
            handle: namesakes.get(handle) or next(others, _GONE) for handle in before.values()
        }


def _cannot_amend(history: History, number: int) -> Refusal:
    if number > len(history.steps):
        return Refusal(_("There is no step {step}: take its number from the log.", step=number))
    if (kind := history.steps[number - 1].kind) != "do":
        return Refusal(
            _("Step {step} is {verb}, which cannot be amended: use undo instead.", step=number, verb=kind)
        )
    return Refusal(_("Step {step} was undone: only a step still in force can be amended.", step=number))


def _brought_by_line(step: Step) -> dict[str, Sequence[Entry]]:
    if not step.brought_by:
        return dict.fromkeys(step.command.split("\n"), step.brought)
    by_line: dict[str, Sequence[Entry]] = {}
    rest = step.brought
    for line, count in step.brought_by.items():
        by_line[line], rest = rest[:count], rest[count:]
    return by_line


def _verb_of(game: Game, line: str) -> str:
    return split_verb(game, tokenize(line))[0].name


def _source_of(game: Game, state: State, line: str) -> str:
    """The creature, library entry or file from which a line would bring someone in."""
    with suppress(Refusal):
        values = parse(game, line, Scene(game, state, quiet=True)).values
        return fold(str(values.get("from") or values.get("file") or values.get("name", "")))
    return ""


def _concerned(step: Step) -> set[str]:
    """The handles of those whom a step changed, or who rolled in it."""
    return {who for event in step.events if isinstance(who := getattr(event, "who", ""), str) and who}


def _arrivals(events: Iterable[Event]) -> dict[str, str]:
    return {event.name: event.who for event in events if isinstance(event, Joined)}


def _stems(names: Iterable[str]) -> set[str]:
    return {split_number(name)[0] for name in names}
