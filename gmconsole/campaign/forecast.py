"""How a prepared fight is likely to go for the party as it is now."""

from collections.abc import Callable, Mapping
from pathlib import Path

from attrs import frozen

from gmconsole.campaign.carrying import carry, party_of
from gmconsole.fight import Fight
from gmconsole.i18n import Refusal, _
from gmconsole.model.state import PARTY
from gmconsole.storage.loading import load_game
from gmconsole.storage.saves import read_save

USUAL_RUNS = 300
_WORTH_NAMING = 0.1
_MOST_NAMED = 2


@frozen
class Forecast:
    wins: float
    """The share of the runs that the party won."""
    drops: Mapping[str, float]
    """For each member who begins on their feet, the share in which they ended down or dead. The highest is first."""
    rounds: float

    def text(self) -> str:
        at_risk = [(name, share) for name, share in self.drops.items() if share >= _WORTH_NAMING]
        drops = (
            _("{who} drops {n}%", who=name, n=round(100 * share)) for name, share in at_risk[:_MOST_NAMED]
        )
        return " · ".join([_("wins {n}%", n=round(100 * self.wins)), *drops])


def forecast(source: Path | None, prepared: Path, runs: int, progress: Callable[[int], None]) -> Forecast:
    """Simulate `prepared` with the party of `source` in it. Neither file is changed."""
    from gmconsole.analysis.simulation import simulate

    saved = read_save(prepared)
    trial = Fight(load_game(saved.header.rules, saved.history)[0], saved, None, None)
    library = trial.entry_source
    if source and party_of(source, trial):
        carry(source, trial)
    standing = {who.name: who.side for who in trial.state.combatants.values() if who.up}
    if PARTY not in standing.values():
        raise Refusal(_("Nobody in the party is up to fight: add or heal them in the current fight."))
    report = simulate(
        trial.game, trial.state, runs, saved.header.seed, cores=1, progress=progress, entry_source=library
    ).as_json()
    drops = {who["name"]: who["drop"] for who in report["combatants"] if standing.get(who["name"]) == PARTY}
    worst_first = dict(sorted(drops.items(), key=lambda item: -item[1]))
    return Forecast(report["wins"][PARTY], worst_first, report["mean_rounds"])
