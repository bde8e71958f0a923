"""Importing a file, a folder or pasted text, with a look at what would come in before it does."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.events import Event
from textual.message import Message
from textual.widgets import ContentSwitcher, Input, OptionList, ProgressBar
from textual.worker import Worker, WorkerState

from gmconsole.commands.game import Game
from gmconsole.i18n import N_, Refusal, _, ngettext, quote
from gmconsole.storage.importers.decoding import ENCODINGS, UnknownEncoding
from gmconsole.storage.importers.preview import Preview
from gmconsole.storage.importers.reading import read_pasted, read_path
from gmconsole.storage.library.saving import save_to_library
from gmconsole.tui.background import background_job
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.screens.importing.path_field import PathField
from gmconsole.tui.screens.importing.preview import PreviewPane
from gmconsole.tui.widgets.footer import KeyFooter
from gmconsole.tui.widgets.item_list import ItemList
from gmconsole.tui.widgets.stock import Text

_PROGRESS_STEPS = 50


class ImportScreen(Dialog[tuple[str, ...]]):
    """The import's dialog, which is dismissed with the names of the entries that it saved."""

    CSS_PATH = "import.tcss"
    HELP = N_(
        "Type a path, drop a file or a folder here, or paste a stat block or rows of a spreadsheet. "
        "An entry that is in the library already is updated."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "save", N_("import"), id="import.save", priority=True),
        Binding("up", "move(-1)", N_("choose"), id="import.up"),
        Binding("down", "move(1)", N_("choose"), id="import.down"),
        Binding("tab,enter", "complete", N_("open"), id="import.complete", priority=True),
        Binding("ctrl+f", "read_folder", N_("the whole folder"), id="import.read_folder"),
        Binding("pagedown", "page(1)", N_("read on"), id="import.page_down"),
        Binding("tab", "encoding(1)", N_("another encoding"), id="import.next_encoding"),
        Binding(
            "shift+tab", "encoding(-1)", N_("previous encoding"), id="import.previous_encoding", show=False
        ),
        Binding("f5", "read", N_("read again"), id="import.read_again"),
        Binding("pageup", "page(-1)", N_("read back"), id="import.page_up", show=False),
    ]

    @dataclass
    class Advanced(Message):
        done: int
        total: int

    def __init__(self, game: Game, pasted: str = "") -> None:
        super().__init__()
        self._game = game
        self._pasted = pasted
        self._encoding: str | None = None
        """The one that the GM has chosen."""
        self._reading: Worker[Preview | Refusal | None] | None = None
        self._pressed_at = self._shown_at = 0.0
        """When the latest key arrived, and when the stage last changed."""
        self._path = PathField(placeholder=_("type a path, drop a file, or paste what you want to import"))
        self._files = ItemList[str](lambda name, _width: [[(name, "")]], focusable=False, id="files")
        self._files.empty_text = _("No folder or file to import begins so.")
        self._bar = ProgressBar(show_eta=False, id="reading")
        self._problem = Text(id="problem")
        self._preview = PreviewPane(game)
        self._preview.id = "preview"
        self._stage = ContentSwitcher(self._files, self._bar, self._problem, self._preview, initial="files")

    def compose(self) -> ComposeResult:
        yield DialogBox(self._path, self._stage, title=_("Import for {game}", game=_(self._game.title)))
        yield KeyFooter()

    def on_mount(self) -> None:
        self.app.input_signal.subscribe(self, self._note_time, immediate=True)
        if self._pasted:
            self.action_read()
        else:
            self._follow_path()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_browsing = self._stage.current == "files"
        return {
            "save": not is_browsing,
            "complete": is_browsing,
            "read_folder": is_browsing and self._path.is_folder,
            "page": self._stage.current == "preview",
            "move": self._stage.current in ("files", "preview"),
            "encoding": not is_browsing and not self._pasted,
            "read": not is_browsing and not self._pasted,
        }.get(action, True)

    def action_move(self, by: int) -> None:
        (self._files if self._stage.current == "files" else self._preview.entries).move(by)

    def action_page(self, by: int) -> None:
        self._preview.page.turn(by)

    @on(OptionList.OptionSelected, "#files")
    def action_complete(self) -> None:
        if name := self._files.current:
            self._path.complete(name)

    def action_read_folder(self) -> None:
        self.action_read()

    def action_encoding(self, by: int) -> None:
        outcome = self._reading.result if self._reading else None
        now = self._encoding or (outcome.encoding if isinstance(outcome, Preview) else "")
        place = ENCODINGS.index(now) + by if now in ENCODINGS else min(by, 0)
        self._encoding = ENCODINGS[place % len(ENCODINGS)]
        self.action_read()

    def action_read(self) -> None:
        if self._pasted:
            self._reading = self._read(partial(read_pasted, self._pasted, self._game))
        else:
            self._reading = self._read(partial(read_path, self._path.path, self._game, self._encoding))
        self._bar.update(total=1, progress=0)
        self._show("reading")

    async def action_save(self) -> None:
        """Keys that are typed ahead wait for this, so that they reach the console after the import."""
        if self._stage.current == "problem" or self._reading is None:
            self.action_read()
            return
        is_seen = self._stage.current == "preview" and self._pressed_at > self._shown_at
        preview = await self._reading.wait()
        if not isinstance(preview, Preview) or not preview.items or not (is_seen or _is_plain(preview)):
            return
        self.app.say(_("Saving to the library…"))
        with self.app.saying_refusals():
            await asyncio.to_thread(save_to_library, self._game, preview.entries)
            self.dismiss(tuple(entry.name for entry in preview.entries))
            saved = ngettext(
                "{n} entry saved to the library: add {name} brings it into the fight.",
                "{n} entries saved to the library: add {name} brings the first into the fight.",
                len(preview.entries),
                name=quote(preview.entries[0].name),
            )
            left = len(preview.skipped)
            skipped = ngettext("{n} was skipped.", "{n} were skipped.", left) if left else ""
            self.app.say(f"{saved} {skipped}".strip(), "good")

    @on(PathField.TextPasted)
    def _read_paste(self, pasted: PathField.TextPasted) -> None:
        with self._path.prevent(Input.Changed):
            self._path.value = ""
        self._pasted = pasted.text
        self.action_read()

    @on(Input.Changed)
    def _follow_path(self) -> None:
        self._pasted, self._encoding, self._reading = "", None, None
        if self._path.is_file:
            self.action_read()
        else:
            self.workers.cancel_node(self)
            self._files.show(self._path.completions())
            self._show("files")

    @work(thread=True, exclusive=True)
    def _read(self, read: Callable[[Callable[[int, int], None]], Preview]) -> Preview | Refusal | None:
        with background_job(self) as pause:

            def progress(done: int, total: int) -> None:
                pause()
                if not done % max(1, total // _PROGRESS_STEPS):
                    self.post_message(self.Advanced(done, total))

            try:
                return read(progress)
            except Refusal as refusal:
                return refusal
        return None

    @on(Advanced)
    def _advance(self, advanced: Advanced) -> None:
        self._bar.update(total=advanced.total, progress=advanced.done)

    @on(Worker.StateChanged)
    def _show_outcome(self, changed: Worker.StateChanged) -> None:
        if changed.worker is not self._reading or changed.state != WorkerState.SUCCESS:
            return
        if isinstance(outcome := changed.worker.result, Preview):
            self._preview.show(outcome)
            self._show("preview")
            return
        problem = str(outcome or "")
        if isinstance(outcome, UnknownEncoding):
            key = self.app.key_for("import.next_encoding")
            problem = _("The file's encoding is not known: press {key} until the names read right.", key=key)
        tried = _("read as {encoding}", encoding=self._encoding) if self._encoding else ""
        self._problem.show([[(problem, "error")], [(tried, "quiet")]])
        self._show("problem")

    def _note_time(self, event: Event) -> None:
        self._pressed_at = event.time

    def _show(self, stage: str) -> None:
        self._stage.current, self._shown_at = stage, Message().time
        self.refresh_bindings()


def _is_plain(preview: Preview) -> bool:
    """Whether all was understood, so that the GM need not see the preview before it is saved."""
    doubts = (it.warnings or it.partly_applied or it.not_applied for it in preview.items)
    return not (preview.skipped or preview.notices or preview.encoding_assumed or any(doubts))
