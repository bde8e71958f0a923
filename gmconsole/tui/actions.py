"""The one table of actions and their keys. The footer, the help, the palette and the manual are made from it."""

from typing import NamedTuple

from textual.keys import Keys

from gmconsole.i18n import N_, _, translate, unknown
from gmconsole.i18n.keyboard_layouts import sign_twin
from gmconsole.storage.settings import Settings
from gmconsole.tui.parts.keys import label_of, typed


class Action(NamedTuple):
    name: str
    """As the settings file spells it."""
    keys: tuple[str, ...]
    label: str
    summary: str


_TABLE = (
    Action("next", ("n",), N_("next"), N_("Pass the turn; before the fight, start it")),
    Action("attack", ("a",), N_("attack"), N_("Attack someone")),
    Action("damage", ("d",), N_("damage"), N_("Deal damage")),
    Action("heal", ("h",), N_("heal"), N_("Heal someone")),
    Action("effect", ("e",), N_("effect"), N_("Put a condition on someone")),
    Action("add", ("+",), N_("add"), N_("Add someone to the fight")),
    Action("roll", ("r",), N_("roll"), N_("Roll any dice")),
    Action("turn", ("t",), N_("turn"), N_("Give someone the turn now")),
    Action("undo", ("u", "ctrl+z"), N_("undo"), N_("Take back the last step")),
    Action("redo", ("y", "ctrl+y"), N_("redo"), N_("Bring back what was undone")),
    Action("bar", ("enter", ":"), N_("command"), N_("Open the command bar, until Escape")),
    Action("lookup", ("l", "/", "f2"), N_("lookup"), N_("Look up a rule, a creature or a command")),
    Action("why", ("w",), N_("rules"), N_("Read the rules behind the marked step, or the last one")),
    Action("amend", ("c",), N_("amend"), N_("Correct the marked step, or the last one")),
    Action("odds", ("o", "f3"), N_("odds"), N_("Weigh the odds of an attack before making it")),
    Action("sheet", ("s",), N_("edit"), N_("Edit the selected one's sheet")),
    Action("create", (), N_("create"), N_("Make a new combatant in the sheet editor")),
    Action("form", ("f",), N_("form"), N_("Open the form that this step of the round asks for")),
    Action("map", ("m",), N_("map"), N_("Move or aim on the map")),
    Action("up", ("up", "k"), N_("up"), N_("Select the one above")),
    Action("down", ("down", "j"), N_("down"), N_("Select the one below")),
    Action("next_pane", ("tab",), N_("pane"), N_("Go to the next pane")),
    Action("previous_pane", ("shift+tab",), N_("pane"), N_("Go to the previous pane")),
    Action("log_up", ("pageup",), N_("older"), N_("Scroll the log back")),
    Action("log_down", ("pagedown",), N_("newer"), N_("Scroll the log forward")),
    Action("filter", ("v",), N_("filter"), N_("Show only the selected one's steps in the log, or all again")),
    Action("replay", ("p",), N_("replay"), N_("Replay the fight, step by step")),
    Action("summary", (), N_("summary"), N_("Sum up the fight so far")),
    Action("simulate", (), N_("simulate"), N_("Play the fight out many times, to see who wins")),
    Action("import", (), N_("import"), N_("Import a roster into the library")),
    Action("fights", ("ctrl+o",), N_("fights"), N_("Open another fight, or begin a new one")),
    Action("palette", ("ctrl+p",), N_("palette"), N_("Search every action, command, theme and language")),
    Action("help", ("?", "f1"), N_("help"), N_("Show the keys and commands of this game")),
    Action("quit", ("ctrl+q",), N_("quit"), N_("Quit; every step is already saved")),
)
ACTIONS = {action.name: action for action in _TABLE}

_UNSAFE = {"escape", "ctrl+c", "ctrl+h", "ctrl+i", "ctrl+j", "ctrl+m"}


class Keymap:
    """The table's keys, with those of the GM's settings in their place."""

    def __init__(self, settings: Settings) -> None:
        self.problems: list[str] = []
        chosen: dict[str, str] = {}
        rebound = set()
        for name, written in settings.keys.items():
            keys = [typed(key).name if len(key) == 1 else key.lower() for key in written]
            if reason := _fault(name, keys, chosen):
                self.problems.append(settings.problem(("keys", name), reason))
            else:
                rebound.add(name)
                chosen |= dict.fromkeys(keys, name)
        usual = {key: it.name for it in _TABLE if it.name not in rebound for key in it.keys}
        self._actions = usual | chosen

    def action_of(self, key: str) -> str | None:
        return self._actions.get(key) or self._actions.get(sign_twin(key))

    def keys_of(self, action: str) -> list[str]:
        return [key for key, name in self._actions.items() if name == action]

    def labels_of(self, action: str) -> str:
        return " ".join(map(label_of, self.keys_of(action)))

    def hint(self, action: str, label: str = "", typing: bool = False) -> tuple[str, str]:
        """For the footer. While `typing`, keys that type something are of no use."""
        keys = (key for key in self.keys_of(action) if not (typing and len(key) == 1))
        return next(keys, ""), label or translate(ACTIONS[action].label)


def _fault(name: str, keys: list[str], taken: dict[str, str]) -> object:
    if name not in ACTIONS:
        return unknown(name, N_("action"), ACTIONS)
    for key in keys:
        if key in _UNSAFE or key.startswith("alt+"):
            return _("{key} is reserved, or terminals cannot send it: choose another key.", key=key)
        if len(key) > 1 and key not in (known := [it.value for it in Keys]):
            return unknown(key, N_("key"), known)
        if key in taken:
            return _("{key} is already given to {action}: choose another key.", key=key, action=taken[key])
    return None
