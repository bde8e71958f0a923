"""Every key of the replay, on one page."""

from gmconsole.i18n import _
from gmconsole.tui.parts.keys import Key, label_of
from gmconsole.tui.parts.rows import Row, box, cells, joined, pad
from gmconsole.tui.screens.replay.timeline import SIGNS
from gmconsole.tui.view import View


class ReplayKeys(View[None]):
    def draw(self, width: int, height: int) -> list[Row]:
        keys = {
            "left right": _("a step back or on"),
            "[ ]": _("a turn back or on; also shift with an arrow"),
            "pageup pagedown": _("a round back or on"),
            "b w": _("the wound before, the next wound"),
            "home end g": _("the start, the end, a step by its number"),
            "space - +": _("play or pause, slower, faster"),
            "/ n": _("search the log, the next match"),
            "up down tab": _("select someone, look through the sheet"),
            "o": _("only what is about the selected one"),
            "u": _("show undone steps too"),
            "f": _("fork: play on from here in a new save"),
        }
        labels = [" ".join(map(label_of, names.split())) for names in keys]
        room = max(map(cells, labels)) + 3
        rows: list[Row] = [
            [(pad(label, room), "key"), (text, "")] for label, text in zip(labels, keys.values(), strict=True)
        ]
        words = {"death": _("a death"), "wound": _("a wound"), "round": _("a new round")}
        legend = joined([[SIGNS[kind], (f" {word}", "")] for kind, word in words.items()], ("   ", ""))
        return box([*rows, [], legend], width, height, _("Keys of the replay"))

    def press(self, key: Key) -> None:
        self.answer(None)
