"""Exact odds. They know no game: the real command is run once for each way that its dice can fall."""

from gmconsole.analysis.odds.answers import AttackOdds
from gmconsole.analysis.odds.question import odds

__all__ = ["AttackOdds", "odds"]
