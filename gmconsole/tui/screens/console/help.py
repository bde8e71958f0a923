"""Help for this pane and this game, made from the tables of actions and verbs."""

from collections.abc import Sequence

from gmconsole.commands.game import Game
from gmconsole.i18n import N_, _, translate
from gmconsole.tui.actions import ACTIONS
from gmconsole.tui.dialog import Dialog
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.lists import Scroller
from gmconsole.tui.parts.rows import Row, paragraph, ruled, wrap

_KEYS_WIDTH = 11
_PLACES = {
    "queue": (
        N_("Initiative"),
        N_(
            "▶ acts now, and › is selected. The letters before a name are its handle: type them wherever a "
            "command asks who. #2 is the number that the players see. Once you move the selection, the keys "
            "for attack, damage, heal and effect type that handle for you."
        ),
    ),
    "log": (
        N_("Dice log"),
        N_(
            "The arrows mark a step, and Enter opens the rules behind it. In a roll, (3) was dropped and 6! "
            "exploded. A step with ✗ was undone."
        ),
    ),
    "sheet": (
        N_("Sheet"),
        N_("Beside each value that the rules work out stands how it comes about. The arrows scroll."),
    ),
    "map": (
        N_("Map"),
        N_(
            "The arrows move the cursor. Enter moves the selected one there, or attacks whoever stands there; "
            "Space selects that one instead."
        ),
    ),
    "bar": (
        N_("Command bar"),
        N_(
            "Tab completes a word, and again takes the next suggestion. The arrows bring back earlier lines. "
            "The line below says what Enter will do. Real dice go in by name: hit=4,8,3 gives the faces, and "
            "hit==17 a finished total."
        ),
    ),
}


class HelpScreen(Dialog[None]):
    def __init__(self, game: Game, actions: Sequence[str], place: str) -> None:
        super().__init__()
        self._game = game
        self._actions = actions
        self._place = place
        self._scroller = Scroller()
        self._pages: dict[int, list[Row]] = {}

    def heading(self) -> str:
        return _("Help · {game}", game=translate(self._game.title))

    def footnote(self) -> str:
        return self._scroller.note

    def wanted(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 100), height

    def hints(self) -> Sequence[Hint]:
        return [("down up", _("scroll")), ("pagedown pageup", _("page")), ("escape", _("back"))]

    def press(self, key: Key) -> None:
        if self.app.keymap.action_of(key.name) == "help":
            self.answer(None)
        elif not self._scroller.press(Key("pagedown") if key.name == "space" else key):
            super().press(key)

    def draw(self, width: int, height: int) -> Sequence[Row]:
        if width not in self._pages:
            name, about = map(translate, _PLACES[self._place])
            keys, commands = self._key_rows(width), self._command_rows(width)
            rest = [*commands, *keys] if self._place == "bar" else [*keys, *commands]
            self._pages[width] = [
                _heading(name, width),
                *paragraph(about, width),
                *rest,
                *self._option_rows(width),
            ]
        return self._scroller.window(self._pages[width], height)

    def _key_rows(self, width: int) -> list[Row]:
        entries = [
            (self.app.keymap.labels_of(name), translate(ACTIONS[name].summary)) for name in self._actions
        ]
        rows: list[Row] = [[], _heading(_("Keys"), width)]
        for keys, summary in [*entries, ("Esc", _("Go back"))]:
            if keys:
                rows += wrap([(keys.ljust(_KEYS_WIDTH - 1) + " ", "key"), (summary, "")], width, _KEYS_WIDTH)
        return rows

    def _command_rows(self, width: int) -> list[Row]:
        own = {verb.name for verb in self._game.verbs}
        rows: list[Row] = [[], _heading(_("Commands"), width)]
        for verb in sorted(self._game.all_verbs, key=lambda verb: verb.name not in own):
            rows += wrap([(verb.name, "key"), (verb.usage().removeprefix(verb.name), "quiet")], width, 6)
            example = [(" · ", "quiet"), (verb.example, "dice")] if verb.example else []
            rows += wrap([("    " + translate(verb.summary), ""), *example], width, 4)
        return rows

    def _option_rows(self, width: int) -> list[Row]:
        rows: list[Row] = [[], _heading(_("Options"), width)]
        for option in self._game.all_options:
            rows += wrap([(f"option {option.key}=", "key"), ("|".join(option.choices), "quiet")], width, 6)
            rows += wrap([("    " + translate(option.summary), "")], width, 4)
        return rows


def _heading(text: str, width: int) -> Row:
    return ruled(text, width, "title")
