"""The keys of the console, the commonest first. The footer, help, palette and manual are made from them.

Each id is the name under which the GM rebinds the action, so it never changes.
"""

from textual.binding import Binding

from gmconsole.i18n import N_
from gmconsole.tui.keymap import UNBOUND

_TABLE = (
    ("next", "n", "next", N_("next"), N_("Pass the turn; before the fight, start it")),
    ("attack", "a", "begin('attack')", N_("attack"), N_("Attack someone")),
    ("abilities", "x", "abilities", N_("abilities"), N_("Use an ability or a spell of the one who acts")),
    ("damage", "d", "begin('damage')", N_("damage"), N_("Deal damage")),
    ("heal", "h", "begin('heal')", N_("heal"), N_("Heal someone")),
    ("effect", "e", "begin('effect')", N_("effect"), N_("Put a condition on someone")),
    ("add", "plus", "begin('add')", N_("add"), N_("Add someone to the fight")),
    ("undo", "u,ctrl+z", "run('undo')", N_("undo"), N_("Take back the last step")),
    ("redo", "y,ctrl+y", "run('redo')", N_("redo"), N_("Bring back what was undone")),
    ("bar", "enter,colon", "open_bar", N_("command"), N_("Open the command bar, until Escape")),
    ("form", "f", "form", N_("form"), N_("Open the form that this step of the round asks for")),
    ("map", "m", "map", N_("map"), N_("Move or aim on the map")),
    ("roll", "r", "begin('roll')", N_("roll"), N_("Roll any dice")),
    ("turn", "t", "begin('turn')", N_("turn"), N_("Give someone the turn now")),
    ("amend", "c", "amend", N_("amend"), N_("Correct the marked step, or the last one")),
    ("lookup", "l,slash,f2", "lookup", N_("lookup"), N_("Look up a rule, a creature or a command")),
    ("why", "w", "why", N_("rules"), N_("Read the rules behind the marked step, or the last one")),
    ("odds", "o,f3", "odds", N_("odds"), N_("Weigh the odds of an attack before making it")),
    ("sheet", "s", "edit_sheet", N_("edit"), N_("Edit the selected one's sheet")),
    ("create", UNBOUND, "create", N_("create"), N_("Make a new combatant in the sheet editor")),
    ("dismiss", "i,ctrl+g", "dismiss_reminders", N_("dismiss"), N_("Dismiss the reminders")),
    ("reload", "ctrl+r", "run('reload')", N_("reload"), N_("Play on with the game file as it now is")),
    (
        "campaign",
        "g",
        "campaign",
        N_("go on"),
        N_("Carry the party into the next fight, or open the campaign"),
    ),
    ("next_pane", "tab", "app.focus_next", N_("pane"), N_("Go to the next pane")),
    ("previous_pane", "shift+tab", "app.focus_previous", N_("pane"), N_("Go to the previous pane")),
    ("zoom", "z", "zoom", N_("zoom"), N_("Give the whole window to this pane, or bring the others back")),
    ("log_up", "pageup", "turn_log(-1)", N_("older"), N_("Scroll the log back")),
    ("log_down", "pagedown", "turn_log(1)", N_("newer"), N_("Scroll the log forward")),
    (
        "filter",
        "v",
        "filter_log",
        N_("filter"),
        N_("Show only the selected one's steps in the log, or all again"),
    ),
    ("replay", "p", "replay", N_("replay"), N_("Replay the fight, step by step")),
    ("summary", UNBOUND, "summary", N_("summary"), N_("Sum up the fight so far")),
    ("simulate", UNBOUND, "simulate", N_("simulate"), N_("Play the fight out many times, to see who wins")),
    ("share", UNBOUND, "share", N_("Share with the players"), N_("Show the fight on their phones")),
    ("import", UNBOUND, "import", N_("import"), N_("Import a roster or stat blocks into the library")),
    ("fights", "ctrl+o", "fights", N_("fights"), N_("Open another fight, or begin a new one")),
    ("palette", "ctrl+p", "palette", N_("palette"), N_("Search every action, command, theme and language")),
    ("help", "question_mark,f1", "help", N_("help"), N_("Show the keys and commands of this game")),
    ("back", "escape", "back", N_("back"), N_("Go back")),
    ("quit", "ctrl+q", "app.quit", N_("quit"), N_("Quit; every step is already saved")),
)

CONSOLE_BINDINGS = {
    name: Binding(keys, action, description, id=name, tooltip=tooltip)
    for name, keys, action, description, tooltip in _TABLE
}

SCREEN_ACTIONS = {
    *("lookup", "why", "odds", "sheet", "create", "form", "abilities", "replay", "summary", "simulate"),
    *("share", "campaign", "import", "fights", "palette", "help", "quit"),
}
"""Those that open a screen. The command bar takes them too, by name or by letter."""
