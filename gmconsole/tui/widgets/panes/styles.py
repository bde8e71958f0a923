"""The styles in which a combatant's name and health are drawn."""

from gmconsole.model.state import PARTY, Combatant


def side_style(who: Combatant) -> str:
    return "warning" if who.hazard else "party" if who.side == PARTY else "foe"


def health_style(who: Combatant) -> str:
    if who.status in ("down", "dead"):
        return "danger"
    return share_style(who.vigour if who.status == "ok" else min(who.vigour, 70))


def share_style(percent: int) -> str:
    return "danger" if percent <= 30 else "warning" if percent <= 70 else "good"
