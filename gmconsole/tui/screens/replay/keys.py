"""The keys of the replay."""

from textual.binding import Binding, BindingType

from gmconsole.i18n import N_


def _key(keys: str, action: str, name: str, word: str, tooltip: str, show: bool = True) -> Binding:
    return Binding(keys, action, word, show, id=f"replay.{name}", tooltip=tooltip)


BINDINGS: list[BindingType] = [
    _key("right", "step(1)", "step_on", N_("step"), N_("Go on a step")),
    _key("left", "step(-1)", "step_back", N_("step"), N_("Go back a step")),
    _key("space", "play", "play", N_("play"), N_("Play the fight step by step")),
    _key("space", "pause", "pause", N_("pause"), N_("Stop playing")),
    _key("f", "fork", "fork", N_("fork"), N_("Play on from here in a new save")),
    _key("w", "jump('wound', 1)", "wound_on", N_("wound"), N_("Go to the next wound")),
    _key("b", "jump('wound', -1)", "wound_back", N_("wound"), N_("Go to the wound before")),
    _key("slash", "search", "search", N_("search"), N_("Search the log and the commands")),
    _key("n", "search_again", "search_again", "", N_("Go to the next match"), False),
    _key("right_square_bracket,shift+right", "jump('turn', 1)", "turn_on", N_("turn"), N_("Go on a turn")),
    _key("left_square_bracket,shift+left", "jump('turn', -1)", "turn_back", N_("turn"), N_("Go back a turn")),
    _key("pagedown", "jump('round', 1)", "round_on", N_("round"), N_("Go on a round")),
    _key("pageup", "jump('round', -1)", "round_back", N_("round"), N_("Go back a round")),
    _key("home", "go_to_end(-1)", "start", "", N_("Go to the start"), False),
    _key("end", "go_to_end(1)", "end", "", N_("Go to the end"), False),
    _key("g", "ask_step", "go_to", N_("go to"), N_("Go to a step by its number")),
    _key("o", "filter", "only", N_("only one"), N_("Keep to the steps about the selected combatant")),
    _key("u", "toggle_undone", "undone", N_("undone"), N_("Show undone steps too")),
    _key("enter", "toggle_rolls", "rolls", "", N_("Show each roll of a mob's attacks, or their sum"), False),
    _key("z", "zoom", "zoom", "", N_("Give the focused pane the whole screen"), False),
    _key("plus", "speed(1)", "faster", N_("speed"), N_("Play faster")),
    _key("minus", "speed(-1)", "slower", N_("speed"), N_("Play slower")),
    _key("q", "back", "quit", "", N_("Leave the replay"), False),
]
