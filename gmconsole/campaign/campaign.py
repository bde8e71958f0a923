"""The door to a campaign. The party lives in the current fight, so the campaign itself stores only the order."""

import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count, pairwise
from pathlib import Path
from typing import Any, Literal, Self

from attrs import frozen

from gmconsole.campaign import carrying
from gmconsole.campaign.copying import copy_set_up
from gmconsole.campaign.forecast import USUAL_RUNS, Forecast, forecast
from gmconsole.fight import Fight
from gmconsole.i18n import Refusal, _
from gmconsole.model.state import PARTY, Combatant, Phase
from gmconsole.storage import campaigns, game_files
from gmconsole.storage.files import check_writable, file_name_for, free_path
from gmconsole.storage.saves.listing import Card, Cards

Role = Literal["played", "current", "prepared"]
PathLike = str | os.PathLike[str]


@frozen
class CampaignFight:
    file: str
    """As the campaign's file writes it."""
    path: Path
    role: Role
    title: str
    """The name of its file, if it has no title or cannot be read."""
    phase: Phase | None = None
    round: int = 0
    problem: str = ""
    """Why it cannot be played, if it is missing, damaged or of another game."""


class Campaign:
    """It holds no lock. Each change is made to the file as it is then, and is saved at once."""

    def __init__(self, path: Path) -> None:
        """Use `new` or `open`."""
        self.path = path
        self._file = campaigns.read_campaign(path)

    @classmethod
    def new(cls, path: PathLike, rules: str, title: str = "") -> Self:
        """A file that exists is refused."""
        campaigns.create_campaign(Path(path), game_files.load(rules).id, title)
        return cls.open(path)

    @classmethod
    def open(cls, path: PathLike, *, noted: bool = True) -> Self:
        """Unless `noted` is false, it moves to the top of the list of campaigns."""
        campaign = cls(Path(path))
        if noted:
            campaigns.note_opened(campaign.path)
        return campaign

    @classmethod
    def holding(cls, save: PathLike) -> Self | None:
        """The campaign, among those known, that lists this save."""
        for path in campaigns.known_campaigns():
            with suppress(Refusal):
                if (campaign := cls(path))._file_at(Path(save)):
                    return campaign
        return None

    @property
    def title(self) -> str:
        return self._file.title

    @property
    def rules(self) -> str:
        return self._file.rules

    @property
    def fights(self) -> list[CampaignFight]:
        return self._described(self._file.fights)

    @property
    def current(self) -> CampaignFight | None:
        return self._described([self._file.current])[0] if self._file.current else None

    @property
    def prepared(self) -> list[CampaignFight]:
        return self._described(self._file.fights[self._begun :])

    def current_fight(self) -> Fight:
        """The fight in which the party lives, read-only."""
        return Fight.open(self._sound(self.current).path, read_only=True)

    def party(self) -> list[Combatant]:
        """Nobody, if there is no current fight that can be read."""
        with suppress(Refusal):
            return [who for who in self.current_fight().state.combatants.values() if who.side == PARTY]
        return []

    def snapshot(self) -> dict[str, Any]:
        """The campaign as `campaign show --json` prints it."""
        current, everyone = self.current, []
        with suppress(Refusal):
            everyone = self.current_fight().snapshot()["combatants"]
        return {
            "title": self.title,
            "rules": self.rules,
            "current": current.title if current else None,
            "fights": [
                {
                    "file": it.file,
                    "title": it.title,
                    "phase": it.phase,
                    "role": it.role,
                    "problem": it.problem or None,
                }
                for it in self.fights
            ],
            "party": [who for who in everyone if who["side"] == PARTY],
        }

    def add(self, *saves: PathLike) -> list[CampaignFight]:
        """Put saved fights at the end, all or none. The first that a campaign gets is its current one."""
        self._reload()
        campaigns.check_room(len(self._file.fights) + len(saves))
        taken, files = {self._file.path_of(file).resolve() for file in self._file.fights}, []
        for path in map(Path, saves):
            if path.resolve() in taken:
                raise Refusal(_("{file} is in the campaign already: copy it to play it twice.", file=path))
            taken.add(path.resolve())
            files.append(self._file.name_for(path))
        for fight in self._described(files):
            self._sound(fight)
        self._write([*self._file.fights, *files])
        return self._described(files)

    def add_new(self, title: str) -> CampaignFight:
        """Begin an empty fight beside the campaign's file, and put it at the end."""
        path = self._new_path(title)
        Fight.new(self.rules, title, path=path).close()
        return self.add(path)[0]

    def copy(self, fight: CampaignFight) -> CampaignFight:
        """Add a prepared copy of the fight's set-up."""
        taken = {other.title for other in self.fights}
        title = next(it for it in (f"{fight.title} {number}" for number in count(2)) if it not in taken)
        copy_set_up(self._sound(fight).path, path := self._new_path(title), title)
        return self.add(path)[0]

    def move(self, fight: CampaignFight, by: int) -> None:
        """Move a prepared fight so many places later, or earlier, as far as it can go among the prepared."""
        files = self._reload()
        place = self._place_of(fight)
        if place < self._begun:
            raise Refusal(
                _("“{fight}” has had the party already: only prepared fights move.", fight=fight.title)
            )
        files.insert(max(self._begun, place + by), files.pop(place))
        self._write(files)

    def remove(self, fight: CampaignFight) -> None:
        """Take it off the list. Its file stays. If it was the current one, the one before it is current again."""
        files, place = self._reload(), self._place_of(fight)
        del files[place]
        was_current = fight.file == self._file.current
        self._write(files, next(iter(files[max(0, place - 1) :]), "") if was_current else None)

    def find(self, save: PathLike) -> CampaignFight | None:
        file = self._file_at(Path(save))
        return self._described([file])[0] if file else None

    def next(self, fight: CampaignFight | PathLike | None = None) -> list[str]:
        """Carry the party into a prepared fight, or the first, which becomes the current one. Gives the log."""
        files, current = self._reload(), self._sound(self.current)
        if current.phase == "running":
            raise Refusal(_("“{fight}” is still running: end it first.", fight=current.title))
        target = self._sound(self._target(fight))
        if target.role == "current" and self._begun > 1:
            return self._carry_again(self._described([files[self._begun - 2]])[0], target)
        if target.role != "prepared":
            raise Refusal(
                _("“{fight}” has had the party already: name a prepared fight.", fight=target.title)
            )
        if target.phase == "over":
            raise Refusal(_("“{fight}” is over: name another fight, or a copy of it.", fight=target.title))
        files = [file for file in files if file != target.file]
        files.insert(self._begun, target.file)
        campaigns.check_room(len(files))
        check_writable(self.path)
        with Fight.open(target.path) as opened:
            log = carrying.carry(current.path, opened)
        self._write(files, target.file)
        return list(log)

    def outdated(self) -> list[CampaignFight]:
        """The fights whose party came from one that has changed since."""
        return [later for earlier, later in self._carries() if self._is_outdated(earlier, later)]

    def carry_again(self) -> list[str]:
        """Bring each outdated fight up to date, and those after it in turn. Gives the log."""
        self._reload()
        carries = (pair for pair in self._carries() if self._is_outdated(*pair))
        return [line for earlier, later in carries for line in self._carry_again(earlier, later)]

    def forecast(
        self,
        fight: CampaignFight,
        runs: int = USUAL_RUNS,
        progress: Callable[[int], None] = lambda done: None,
    ) -> Forecast:
        """It takes seconds. `progress` is told how many runs are done, and may raise to cancel."""
        source = self._sound(self.current).path if fight.role == "prepared" else None
        return forecast(source, self._sound(fight).path, runs, progress)

    def played_fights(self) -> Iterator[Fight]:
        """Each fight that has begun and can be read, in order and read-only."""
        for fight in self.fights:
            if fight.phase in ("running", "over"):
                yield Fight.open(fight.path, read_only=True)

    def recap(self, players: bool = False) -> str:
        from gmconsole.analysis.summary.recap import campaign_recap

        return campaign_recap(
            self.title, ((it.game, it.history) for it in self.played_fights()), players=players
        )

    @property
    def _begun(self) -> int:
        """How many fights the party has been in, the current one included."""
        return self._file.fights.index(self._file.current) + 1 if self._file.current else 0

    def _described(self, files: Sequence[str]) -> list[CampaignFight]:
        cards = Cards(f"campaign-{zlib.crc32(os.fsencode(self.path.resolve())):08x}")
        roles: dict[str, Role] = dict.fromkeys(self._file.fights[: self._begun], "played")
        roles[self._file.current] = "current"
        fights = []
        for file in files:
            path, role = self._file.path_of(file), roles.get(file, "prepared")
            try:
                card = self._of_our_game(cards.of_sound_save(path), path)
                fights.append(
                    CampaignFight(file, path, role, card.title or path.stem, card.phase, card.round)
                )
            except Refusal as refusal:
                fights.append(CampaignFight(file, path, role, path.stem, problem=str(refusal)))
        cards.store_paths(map(self._file.path_of, (*self._file.fights, *files)))
        return fights

    def _of_our_game(self, card: Card, path: Path) -> Card:
        if card.rules != self.rules and self.rules not in game_files.game_ids():
            raise Refusal(
                _(
                    "{file} names the unknown game “{game}”: mend its line “rules”.",
                    file=self.path,
                    game=self.rules,
                )
            )
        if card.rules != self.rules:
            message = _(
                "{file} is a fight of {other}: name one of {game}.",
                file=path,
                other=card.rules,
                game=self.rules,
            )
            raise Refusal(message)
        return card

    def _sound(self, fight: CampaignFight | None) -> CampaignFight:
        if fight is None:
            raise Refusal(_("The campaign has no fights yet: add one."))
        if fight.problem:
            raise Refusal(fight.problem)
        return fight

    def _target(self, fight: CampaignFight | PathLike | None) -> CampaignFight:
        if fight is None:
            if self._begun == len(self._file.fights):
                raise Refusal(_("No fight is prepared after the current one: add one."))
            return self._described([self._file.fights[self._begun]])[0]
        path = fight.path if isinstance(fight, CampaignFight) else Path(fight)
        return self._described([self._file_at(path) or self._file.name_for(path)])[0]

    def _file_at(self, path: Path) -> str | None:
        wanted = path.resolve()
        return next(
            (file for file in self._file.fights if self._file.path_of(file).resolve() == wanted), None
        )

    def _place_of(self, fight: CampaignFight) -> int:
        if fight.file not in self._file.fights:
            raise Refusal(_("“{fight}” is no longer in the campaign: open it again.", fight=fight.title))
        return self._file.fights.index(fight.file)

    def _carries(self) -> list[tuple[CampaignFight, CampaignFight]]:
        begun = self._described(self._file.fights[: self._begun])
        return [
            (earlier, later) for earlier, later in pairwise(begun) if not (earlier.problem or later.problem)
        ]

    def _is_outdated(self, earlier: CampaignFight, later: CampaignFight) -> bool:
        return carrying.is_outdated(earlier.path, Fight.open(later.path, read_only=True))

    def _carry_again(self, earlier: CampaignFight, later: CampaignFight) -> list[str]:
        with Fight.open(later.path) as opened:
            return list(carrying.carry_again(self._sound(earlier).path, opened))

    def _new_path(self, title: str) -> Path:
        campaigns.check_room(len(self._reload()) + 1)
        check_writable(self.path)
        return free_path(self.path.resolve().with_name(f"{file_name_for(title, self.rules)}.toml"))

    def _reload(self) -> list[str]:
        self._file = campaigns.read_campaign(self.path)
        return list(self._file.fights)

    def _write(self, files: Sequence[str], current: str | None = None) -> None:
        current = self._file.current if current is None else current
        campaigns.write_campaign(self._file, files, current or next(iter(files), ""))
        self._reload()
