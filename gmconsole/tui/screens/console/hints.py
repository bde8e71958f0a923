"""What the console says about itself at rest: in the footer, and in the closed command bar."""

from typing import TYPE_CHECKING

from gmconsole.display.step_log import one_line
from gmconsole.i18n import _
from gmconsole.model.state import State
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import label_of
from gmconsole.tui.parts.rows import Row
from gmconsole.tui.screens.console.referee import whose_dice

if TYPE_CHECKING:
    from gmconsole.tui.screens.console.screen import ConsoleScreen

_IN_SETUP = ("sheet", "undo", "lookup", "roll", "palette", "help")
_RUNNING = ("attack", "damage", "heal", "effect", "add", "undo", "lookup", "roll", "sheet", "turn", "odds")
_OVER = ("replay", "fights", "heal", "undo", "sheet", "lookup", "palette", "help")


def footer(console: "ConsoleScreen") -> list[Hint]:
    hint, board, back = console.app.keymap.hint, console.board, ("escape", _("back"))
    if console.line.is_open:
        return [
            ("enter", _("do it")),
            ("tab", _("complete")),
            ("up down", _("history")),
            *(hint(name, typing=True) for name in ("lookup", "odds", "undo", "help")),
            ("escape", _("close")),
        ]
    match console.arrows.place:
        case "map" if board.map:
            return board.map.hints()
        case "log":
            return [("up down", _("step")), *map(hint, ("why", "amend", "filter", "next_pane", "help")), back]
        case "sheet":
            return [("up down", _("scroll")), *map(hint, ("sheet", "next_pane", "help")), back]
    match console.fight.state.queue.phase:
        case "setup":
            return [hint("bar"), hint("add"), hint("next", _("start")), *map(hint, _IN_SETUP)]
        case "over":
            return [hint("bar"), *map(hint, _OVER)]
    special = ("form", "next", "map")
    names = (*special, *_RUNNING, "why", "replay", "next_pane", "palette", "help")
    usable = console.usable_actions()
    return [hint(name) for name in names if name in usable]


def resting_line(console: "ConsoleScreen") -> Row:
    if console.bar.pointed:
        return [(console.bar.pointed, "")]
    if console.arrows.place == "log" and (step := console.step_in_view()):
        return [(f"{step.number}: ", "quiet"), (one_line(step), "")]
    keymap = console.app.keymap
    if _is_decided(console.fight.state):
        return [(_("Only one side is still standing: end stops the fight."), "accent")]
    if console.form_is_due and (form := console.board.shown.display.form()):
        key = label_of(keymap.hint("form")[0])
        return [(_("{key} opens the form: {title}", key=key, title=form.title), "accent")]
    return [(_("{key} to type a command", key=label_of(keymap.hint("bar")[0])), "quiet")]


def _is_decided(state: State) -> bool:
    everyone = state.combatants.values()
    standing = {who.side for who in everyone if who.up}
    return state.queue.phase == "running" and len(standing) == 1 < len({who.side for who in everyone})


def status(console: "ConsoleScreen") -> Row:
    whose = whose_dice(console, console.fight)
    dice = [] if whose == "console" else [(f"dice={whose}  ", "typed")]
    return [*dice, (_("saved") + " ✓", "good") if console.fight.path else (_("not saved"), "warning")]
