"""What the panes are fed, and the base of those that show it."""

from attrs import frozen

from gmconsole.display.state_display import Display
from gmconsole.i18n import _, translate
from gmconsole.model.state import PARTY, Combatant, State
from gmconsole.tui.pane import Pane


@frozen
class Shown:
    display: Display
    selected: str | None = None
    wounded: str | None = None
    """Whose wounds to show, if not the selected one's."""
    changed: frozenset[str] = frozenset()
    """The handles of those to flag as changed."""

    @property
    def state(self) -> State:
        return self.display.state


class FightPane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self.shown: Shown | None = None
        self.active = False
        """It takes the arrow keys."""

    def sources(self) -> object:
        return self.shown, self.active


def side_style(who: Combatant) -> str:
    return "party" if who.side == PARTY else "foe"


def health_word(who: Combatant) -> str:
    return _("dead") if who.status == "dead" else translate(who.health)


def health_style(who: Combatant) -> str:
    if who.status in ("down", "dead") or who.vigour <= 30:
        return "danger"
    return "good" if who.status == "ok" and who.vigour > 70 else "warning"
