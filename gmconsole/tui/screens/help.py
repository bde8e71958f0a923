"""The help page of a screen, made from its bindings."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from gmconsole.i18n import N_, _, translate
from gmconsole.tui.keys import label_of
from gmconsole.tui.rows import Row, cells, pad, ruled, wrap
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.widgets.footer import KeyFooter, active_keys
from gmconsole.tui.widgets.stock import Page, Text

_WIDTH = 104
_FRAME_WIDTH = 5  # The box's border and padding, and the scroll bar.


class Paragraph(NamedTuple):
    row: Row
    indent: int = 0
    """Of its lines after the first."""


class Section(NamedTuple):
    heading: str
    paragraphs: Sequence[Paragraph]


class HelpScreen(Dialog[None]):
    DEFAULT_CSS = f"""
    HelpScreen DialogBox {{ width: {_WIDTH}; }}
    HelpScreen Page {{ height: auto; max-height: 100%; }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "turn_page", N_("page"), id="help.page", tooltip=N_("Go down a page")),
        Binding("question_mark,f1", "back", show=False, id="help"),
    ]

    def __init__(self, title: str, sections: Iterable[Section]) -> None:
        super().__init__()
        self._heading = title
        self._sections = [section for section in sections if section.paragraphs]

    def compose(self) -> ComposeResult:
        with DialogBox(title=self._heading), Page():
            yield Text()
        yield KeyFooter()

    def on_resize(self) -> None:
        width = min(self.size.width, _WIDTH) - _FRAME_WIDTH
        rows: list[Row] = []
        for heading, paragraphs in self._sections:
            rows += [[], ruled(heading, width, "title")] if heading else []
            rows += [line for row, indent in paragraphs for line in wrap(row, width, indent)]
        self.query_one(Text).show(rows if rows and rows[0] else rows[1:])

    def action_turn_page(self) -> None:
        self.query_one(Page).action_page_down()


def screen_help(screen: Screen[Any]) -> tuple[str, list[Section]]:
    """The title and the sections of the help for any screen: its `HELP`, and its keys."""
    about = [Paragraph([(translate(screen.HELP), "")])] if screen.HELP else []
    return _("Help"), [Section("", about), keys_section(_("Keys"), active_keys(screen))]


def keys_section(heading: str, keys: Mapping[Binding, Sequence[str]]) -> Section:
    labels = {
        it: " ".join(map(label_of, names)) for it, names in keys.items() if it.tooltip or it.description
    }
    column = max(map(cells, labels.values()), default=0) + 2
    return Section(
        heading,
        [
            Paragraph([(pad(label, column), "key"), (translate(it.tooltip or it.description), "")], column)
            for it, label in labels.items()
        ],
    )
