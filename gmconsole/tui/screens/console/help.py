"""The help of the console: the focused pane, the keys, and this game's commands and options."""

from collections.abc import Iterable

from textual.widget import Widget

from gmconsole.commands.game import Game
from gmconsole.commands.on_screen import line_on_screen
from gmconsole.commands.verb import Verb
from gmconsole.i18n import N_, _, translate
from gmconsole.i18n.names import typed_name
from gmconsole.tui.screens.console.bindings import CONSOLE_BINDINGS
from gmconsole.tui.screens.console.command_bar import CommandBar
from gmconsole.tui.screens.console.hints import useful_actions
from gmconsole.tui.screens.console.play import PlayScreen
from gmconsole.tui.screens.help import Paragraph, Section, keys_section
from gmconsole.tui.widgets.footer import active_keys
from gmconsole.tui.widgets.panes import LogPane, MapPane, QueuePane, SheetPane

_COMMONEST = (
    *("add", "start", "next", "attack", "use", "damage", "heal"),
    *("effect", "check", "roll", "undo", "amend", "end"),
)
_COMMONEST_KEYS = (
    *("next", "attack", "abilities", "damage", "heal", "effect", "add", "undo", "redo"),
    *("bar", "form", "map", "lookup", "palette", "quit"),
)
_ABOUT: dict[type[Widget], tuple[str, str]] = {
    QueuePane: (
        N_("Initiative"),
        N_(
            "▶ acts now, and › is selected. The letters before a name are its handle: type them wherever a "
            "command asks who. #2 is the number that the players see. Once you move the selection, the keys "
            "for attack, damage, heal and effect type that handle for you."
        ),
    ),
    LogPane: (
        N_("Dice log"),
        N_(
            "The arrows mark a step, and Enter opens the rules behind it. In a roll, (3) was dropped and 6! "
            "exploded. A step with ✗ was undone."
        ),
    ),
    SheetPane: (
        N_("Sheet"),
        N_("Beside each value that the rules work out stands how it comes about. The arrows scroll."),
    ),
    MapPane: (
        N_("Map"),
        N_(
            "The arrows move the cursor. Enter moves the selected one there, or attacks whoever stands there; "
            "Space selects that one instead."
        ),
    ),
    CommandBar: (
        N_("Command bar"),
        N_(
            "Tab completes a word, and again takes the next suggestion. The arrows bring back earlier lines. "
            "The line below says what Enter will do. Real dice go in by name: hit=4,8,3 gives the faces, and "
            "hit==17 a finished total."
        ),
    ),
}


def console_help(console: PlayScreen) -> tuple[str, list[Section]]:
    game, focused = console.fight.game, console.focused or console.pane
    name, about = map(translate, _ABOUT.get(type(focused), _ABOUT[QueuePane]))
    useful = {*useful_actions(console), "abilities"}
    keys = {it: console.app.keys_of(action) for action, it in CONSOLE_BINDINGS.items() if action in useful}
    common_keys, more_keys = (
        keys_section(
            heading,
            {it: names for it, names in keys.items() if names and (it.id in _COMMONEST_KEYS) == first},
        )
        for heading, first in ((_("Keys"), True), (_("More keys"), False))
    )
    of_pane = {it: names for it, names in active_keys(console).items() if it.id not in CONSOLE_BINDINGS}
    pane = [Section(name, [Paragraph([(about, "")])]), keys_section("", of_pane)]
    common_commands, *more_commands = _command_sections(game)
    if console.bar.is_open:
        sections = [*pane, common_commands, *more_commands, common_keys, more_keys]
    elif focused is console.board.queue:
        sections = [common_keys, *pane, common_commands, more_keys, *more_commands]
    else:
        sections = [*pane, common_keys, common_commands, more_keys, *more_commands]
    title = _("Help · {game}", game=translate(game.title))
    return title, [*sections, _options_section(game)]


def _command_sections(game: Game) -> list[Section]:
    common = [game.verbs_by_name[name] for name in _COMMONEST if name in game.verbs_by_name]
    own = [verb for verb in game.verbs if verb.name not in _COMMONEST]
    listed = {verb.name for verb in (*common, *own)}
    return [
        _verbs_section(game, _("Common commands"), common),
        _verbs_section(game, _("Commands of this game"), own),
        _verbs_section(
            game, _("More commands"), (verb for verb in game.all_verbs if verb.name not in listed)
        ),
    ]


def _verbs_section(game: Game, heading: str, verbs: Iterable[Verb]) -> Section:
    paragraphs = []
    for verb in verbs:
        example = [(" · ", "quiet"), (line_on_screen(game, verb.example), "dice")] if verb.example else []
        name = typed_name(verb.name)
        paragraphs += [
            Paragraph([(name, "key"), (verb.usage().removeprefix(name), "quiet")], 6),
            Paragraph([("    " + translate(verb.summary), ""), *example], 4),
        ]
    return Section(heading, paragraphs)


def _options_section(game: Game) -> Section:
    paragraphs = []
    for option in game.all_options:
        paragraphs += [
            Paragraph([(f"option {option.key}=", "key"), ("|".join(option.choices), "quiet")], 6),
            Paragraph([("    " + translate(option.summary), "")], 4),
        ]
    return Section(_("Options"), paragraphs)
