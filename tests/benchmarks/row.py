from dataclasses import dataclass


@dataclass
class Row:
    what: str
    measured: float
    baseline: float
    unit: str
    target: float
    at_least: bool = False

    @property
    def ratio(self):
        return self.measured / self.baseline if self.baseline else self.measured

    @property
    def met(self):
        return self.ratio >= self.target if self.at_least else self.ratio <= self.target

    def __str__(self):
        target = f"{'≥' if self.at_least else '≤'} {self.target:g}×"
        figures = [
            f"{self.measured:.3g} {self.unit}",
            f"{self.baseline:.3g} {self.unit}",
            f"{self.ratio:.2f}×",
            target,
        ]
        if not self.baseline:
            figures[1:] = ["", "", "none"]
        return f"| {self.what} | {' | '.join(figures)}{'' if self.met else ' MISSED'} |"
