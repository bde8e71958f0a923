"""What the console says about itself: in the footer, in the closed command bar and in the header."""

from gmconsole.display.step_log import one_line
from gmconsole.i18n import _, translate
from gmconsole.i18n.names import typed_name
from gmconsole.model.state import State
from gmconsole.tui.rows import Row
from gmconsole.tui.screens.console.bindings import CONSOLE_BINDINGS
from gmconsole.tui.screens.console.command_runner import whose_dice
from gmconsole.tui.screens.console.play import PlayScreen
from gmconsole.tui.screens.console.selection import has_abilities
from gmconsole.tui.widgets.footer import Hint, active_keys, hints_for

_IN_SETUP = ("redo", "add", "next", "bar", "sheet", "undo", "lookup", "palette", "simulate", "roll", "help")
_RUNNING = (
    *("form", "next", "attack", "abilities", "redo", "map", "damage", "undo", "heal", "effect", "add"),
    *("lookup", "palette", "amend", "sheet", "roll", "turn"),
    *("odds", "why", "replay", "next_pane", "zoom", "help"),
)
_OVER = ("redo", "campaign", "bar", "replay", "fights", "heal", "undo", "sheet", "lookup", "palette", "help")
_IN_BAR = ("help", "lookup", "odds", "undo", "back")
_IN_LOG = ("amend", "filter", "zoom", "next_pane", "help", "back")
_IN_OTHER_PANES = ("sheet", "zoom", "next_pane", "help", "back")


def useful_actions(console: PlayScreen) -> list[str]:
    """The ids of the console's actions, without those that could do nothing in this fight just now."""
    user, _target = console.selection.user_and_target(console.fight)
    useful = {
        "map": console.board.map,
        "form": console.form_is_due,
        "turn": not console.fight.game.turns.has_clock,
        "abilities": user and has_abilities(console.fight, user),
        "dismiss": console.reminders.texts,
        "reload": console.game_file_changed,
    }
    return [name for name in CONSOLE_BINDINGS if useful.get(name, True)]


def _timely_actions(console: PlayScreen) -> list[str]:
    """The useful actions, without those that have nothing to act on yet."""
    history, someone = console.fight.history, bool(console.fight.state.combatants)
    timely = {"undo": history.to_undo, "redo": history.to_redo, "next": someone, "simulate": someone}
    return [name for name in useful_actions(console) if timely.get(name, True)]


def footer_hints(console: PlayScreen) -> list[Hint]:
    """The keys of the focused widget, and then the console's that matter most at this point of the fight."""
    board, phase = console.board, console.fight.state.queue.phase
    active = active_keys(console)
    of_widget = hints_for({it: keys for it, keys in active.items() if it.id not in CONSOLE_BINDINGS})
    names: tuple[str, ...] = {"setup": _IN_SETUP, "over": _OVER}.get(phase, _RUNNING)
    texts = {"next": _("start")} if phase == "setup" else {}
    if console.bar.is_open:
        names, texts = _IN_BAR, {"back": _("close")}
    elif console.pane is not board.queue or board.zoomed:
        names = _IN_LOG if console.pane is board.log_pane else _IN_OTHER_PANES
        arrows = [keys[0] for it, keys in active.items() if it.id in ("up", "down")]
        of_widget.insert(0, Hint(arrows, _("step") if console.pane is board.log_pane else _("scroll")))
    keys, useful = {it.id: keys[:1] for it, keys in active.items()}, _timely_actions(console)
    own = [
        Hint(keys[name], texts.get(name) or translate(CONSOLE_BINDINGS[name].description))
        for name in names
        if name in keys and name in useful
    ]
    return [*own[:2], *of_widget, *own[2:]] if names is _RUNNING else [*of_widget, *own]


def resting_line(console: PlayScreen) -> Row:
    board, key_for = console.board, console.app.key_for
    if board.map and board.map.command:
        return [(board.map.command, "")]
    if board.log_pane.marked and (step := console.step_in_view()):
        return [(f"{step.number}: ", "quiet"), (one_line(step), "")]
    if news := _news(console):
        return [news]
    if console.fight.state.queue.phase == "over":
        return [(_("{key} carries the party into the next fight.", key=key_for("campaign")), "accent")]
    if console.form_is_due and (form := board.shown.display.form()):
        return [(_("{key} opens the form: {title}", key=key_for("form"), title=form.title), "accent")]
    if (turn := console.fight.state.queue.turn) and console.fight.state.combatants[turn].mob:
        return [(_("Name one target and one member attacks; attack party sends them all."), "quiet")]
    return [(_("{key} to type a command", key=key_for("bar")), "quiet")]


def under_an_empty_bar(console: PlayScreen) -> tuple[str, str]:
    """A sentence and its style. A newcomer might stay in the bar for the whole fight."""
    if news := _news(console):
        return news
    phase = console.fight.state.queue.phase
    if phase == "over":
        return _("Now the party may rest. For loot, type a line such as count party gold +25."), "quiet"
    if phase != "running":
        return "", ""
    keys = {name: console.app.key_for(name) for name in ("back", "next", "attack")}
    return _("{back} closes the bar. Then {next} passes the turn, and {attack} attacks.", **keys), "quiet"


def _news(console: PlayScreen) -> tuple[str, str] | None:
    """What the GM should see whether the bar is open or closed, and its style."""
    if console.game_file_changed:
        return _("The game file has changed: {key} reloads it.", key=console.app.key_for("reload")), "warning"
    if _is_decided(console.fight.state):
        return _("Only one side is still standing: end stops the fight."), "accent"
    return None


def _is_decided(state: State) -> bool:
    everyone = [who for who in state.combatants.values() if not who.hazard]
    standing = {who.side for who in everyone if who.up}
    return state.queue.phase == "running" and len(standing) == 1 < len({who.side for who in everyone})


def status(console: PlayScreen) -> Row:
    whose = whose_dice(console.app, console.fight)
    dice = [] if whose == "console" else [(f"{typed_name('dice')}={typed_name(whose)}  ", "typed")]
    return [*dice, (_("saved") + " ✓", "good") if console.fight.path else (_("not saved"), "warning")]
