"""What came of some runs."""

from collections import Counter

from attrs import Factory, define


@define
class Tally:
    """Counts alone, so that the order in which runs are added up makes no difference."""

    rounds: Counter[int] = Factory(Counter)
    wins: Counter[str] = Factory(Counter)
    """By side."""
    down: Counter[str] = Factory(Counter)
    """By handle, as is `dead`."""
    dead: Counter[str] = Factory(Counter)

    @property
    def runs(self) -> int:
        return self.rounds.total()

    def add(self, other: "Tally") -> None:
        self.rounds.update(other.rounds)
        self.wins.update(other.wins)
        self.down.update(other.down)
        self.dead.update(other.dead)
