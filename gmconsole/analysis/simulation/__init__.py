"""The simulator: the real rules, played to the end many times."""

from gmconsole.analysis.simulation.report import Report
from gmconsole.analysis.simulation.runs import MOST_RUNS, USUAL_RUNS, check, simulate

__all__ = ["MOST_RUNS", "USUAL_RUNS", "Report", "check", "simulate"]
