"""Carrying the party from one saved fight into another. It is an ordinary `party` step there."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gmconsole.commands.parsing.parser import find_verb
from gmconsole.fight import Fight
from gmconsole.i18n import Refusal, _, quote
from gmconsole.model.step import Entry, Step
from gmconsole.storage.campaigns import relative_name
from gmconsole.storage.entry_source import FileEntrySource
from gmconsole.storage.saves.finding import find_save


class _KnownFight(FileEntrySource):
    """Whatever file a step names, the party comes from this one. The working folder may hold a namesake."""

    def __init__(self, fight: Fight, source: Path) -> None:
        super().__init__(fight.game)
        self._source = source

    def find_fight(self, file: str) -> Path:
        return self._source


def carry(source: Path, fight: Fight) -> Sequence[str]:
    """Bring the party of `source` into the fight. Those who are there already are brought up to date."""
    return _execute(fight, source, _party_command(source, fight))


def carry_again(source: Path, fight: Fight) -> Sequence[str]:
    """Amend the step that brought the party, so that all that has happened to it since still counts."""
    step = _carrying_step(source, fight)
    if step is None:
        return carry(source, fight)
    if not is_outdated(source, fight):
        return ()
    return _execute(fight, source, f"amend {step.number} {_party_command(source, fight)}", again=True)


def is_outdated(source: Path, fight: Fight) -> bool:
    """Whether the fight took its party from `source`, which has changed since."""
    step = _carrying_step(source, fight)
    return step is not None and step.brought != tuple(party_of(source, fight))


def party_of(source: Path, fight: Fight) -> Sequence[Entry]:
    return _KnownFight(fight, source).party(str(source))


def file_carried_by(step: Step, fight: Fight) -> str | None:
    """The file that a `party` step names. None for any other step."""
    verb, _space, file = step.command.strip().partition(" ")
    with suppress(Refusal):
        if step.brought and find_verb(fight.game, verb).name == "party":
            return file
    return None


def _carrying_step(source: Path, fight: Fight) -> Step | None:
    folder = _folder_of(fight)
    for step in reversed(fight.history.in_force):
        if file := file_carried_by(step, fight):
            with suppress(Refusal, OSError):
                beside = folder / file.strip('"')
                if source.samefile(beside if os.path.lexists(beside) else find_save(file, folder)):
                    return step
    return None


def _party_command(source: Path, fight: Fight) -> str:
    return f"party {quote(relative_name(source, _folder_of(fight)))}"


def _folder_of(fight: Fight) -> Path:
    return fight.path.parent.resolve() if fight.path else Path()


def _execute(fight: Fight, source: Path, line: str, again: bool = False) -> Sequence[str]:
    fight.entry_source = _KnownFight(fight, source)
    outcome = fight.execute(line, bring_again=True) if again else fight.execute(line)
    if not outcome.ok:
        name = fight.state.title or fight.path or _("A fight")
        raise Refusal(
            _("The party cannot be carried into “{fight}”. {reason}", fight=name, reason=outcome.error)
        )
    return outcome.log
