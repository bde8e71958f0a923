"""The start screen: resume, begin a fight, or pick one of the saved fights or the samples."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from time import monotonic

from textual.geometry import Region

from gmconsole.i18n import Refusal, _
from gmconsole.i18n.keyboard_layouts import sign_twin
from gmconsole.storage.saves import fight_files as fights
from gmconsole.storage.saves.listing import Listed
from gmconsole.tui.pane import Pane
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key, named
from gmconsole.tui.parts.rows import Row
from gmconsole.tui.screens.start.dialogs import NewFight, Rename
from gmconsole.tui.screens.start.opening import is_in_play, open_fight, open_replay, rename
from gmconsole.tui.screens.start.rows import banner, name_of
from gmconsole.tui.screens.start.shelves import DELETED, SAMPLES, SAVED, Shelves
from gmconsole.tui.screens.start.tabs import FightList
from gmconsole.tui.view import View

_BANNER = 7
_WIDEST = 150
_BANNER_KEYS = {3: "enter", 4: "n", 5: "s"}
"""What a click on each row presses."""


class StartScreen(View[None]):
    def __init__(self) -> None:
        super().__init__()
        self._list = FightList()
        self._deleted: list[tuple[Path, Path]] = []
        """Where each fight deleted here went, and the folder that it came from."""

    def on_mount(self) -> None:
        self.call_after_refresh(self._load)

    def panes(self) -> Iterable[Pane]:
        return (self.body, self._list)

    def place(self, width: int, height: int) -> Mapping[Pane, Region]:
        left, width = max(0, width - _WIDEST) // 2, min(width, _WIDEST)
        return {
            self.body: Region(left, 0, width, _BANNER),
            self._list: Region(left, _BANNER, width, height - _BANNER),
        }

    def draw(self, width: int, height: int) -> Sequence[Row]:
        choices = [
            ("Enter", self._what_enter_does()),
            ("n", [(_("Begin a new fight"), "")]),
            ("s", [(_("Try a sample fight"), "")]),
        ]
        return [[], *banner(choices, width, plain=self.app.ascii)]

    def hints(self) -> Sequence[Hint]:
        if self._list.is_searching:
            return [("enter", _("done")), ("down up", _("select")), ("escape", _("clear"))]
        shelf, chosen = self._list.shelf, self._list.picks.current
        hints = [("u", _("bring back"))] if self._deleted else []
        hints.append(("tab", _("next list")))
        if chosen:
            hints += [("/", _("search")), ("p", _("replay"))]
        if chosen and shelf == SAVED:
            hints += [("r", _("rename")), ("c", _("copy")), ("d", _("delete"))]
        return [*hints, ("escape", _("back")) if self.app.views[:1] != [self] else ("q", _("quit"))]

    def press(self, key: Key) -> None:
        self._shelves.last_key = monotonic()
        try:
            if self._list.is_searching:
                self._search(key)
            elif not self._list.picks.press(key) and (action := self._actions().get(sign_twin(key.name))):
                action()
        except Refusal as refusal:
            self.say(str(refusal), "error")

    def click(self, x: int, y: int) -> None:
        self._list.is_searching = False
        if y in _BANNER_KEYS:
            self.press(named(_BANNER_KEYS[y]))
        else:
            super().click(x, y)

    @property
    def _shelves(self) -> Shelves:
        """Listed after the first frame, or at the first key if that comes sooner."""
        if self._list.shelves is None:
            self._list.shelves = Shelves()
            self._list.show(SAVED if self._list.shelves.fights[SAVED] else SAMPLES)
        return self._list.shelves

    def _load(self) -> None:
        if self in self.app.views:
            # A coroutine made here would never be awaited if the worker were cancelled before it began.
            self.run_worker(self._fill, exclusive=True)  # type: ignore[arg-type]

    async def _fill(self) -> None:
        shelves = self._shelves
        self.redraw()
        await shelves.fill(self._show_progress, depth=self.app.size.height)
        is_first = not shelves.games
        problems = await shelves.load_games()
        if is_first and self.app.top is self and (problems := [*problems, *self.app.problems]):
            self.say(" ".join(problems), "warning")
            self.app.problems.clear()
        await shelves.fill(self._show_progress)
        await shelves.prepare_search()

    def _show_progress(self) -> None:
        if self._list.query_line.text:
            self._show_same()
        self.redraw()

    def _what_enter_does(self) -> Row:
        chosen, shelves = self._list.picks.current, self._list.shelves
        if not (chosen and shelves):
            return [(_("Begin a new fight") if shelves else _("Resume the last fight"), "")]
        card = shelves.card(chosen)
        sentences: Mapping[str, str] = {
            SAVED: _("Resume {title}") if card is None or card.phase == "running" else _("Open {title}"),
            SAMPLES: _("Play a copy of {title}"),
            DELETED: _("Bring back {title}"),
        }
        before, _mark, after = sentences[self._list.shelf].partition("{title}")
        return [(before, ""), (name_of(chosen, card), "strong"), (after, "")]

    def _actions(self) -> dict[str, Callable[[], object]]:
        actions: dict[str, Callable[[], object]] = {
            **dict.fromkeys(("tab", "right"), partial(self._list.turn_tab, 1)),
            **dict.fromkeys(("shift+tab", "left"), partial(self._list.turn_tab, -1)),
            **dict.fromkeys(("n", "+", "enter"), self._begin),
            **dict.fromkeys(("u", "ctrl+z"), self._undelete),
            **dict.fromkeys(("/", "f", "ctrl+f"), self._begin_search),
            "s": partial(self._list.show, SAMPLES),
            "q": self.app.exit,
            "escape": self._go_back,
        }
        if chosen := self._list.picks.current:
            enter = self._restore if self._list.shelf == DELETED else partial(open_fight, self.app)
            actions |= {
                "enter": partial(enter, chosen.path),
                "p": partial(open_replay, self.app, chosen.path),
            }
        if chosen and self._list.shelf == SAVED:
            actions |= dict.fromkeys(("d", "delete"), partial(self._delete, chosen))
            actions |= {"r": partial(self._ask_title, chosen), "c": partial(self._duplicate, chosen)}
        return actions

    def _go_back(self) -> None:
        if self._list.query_line.text:
            self._list.query_line.set("")
            self._show_same()
        elif self.app.views[0] is not self:
            self.answer(None)

    def _begin_search(self) -> None:
        self._list.is_searching = True

    def _search(self, key: Key) -> None:
        if key.name in ("enter", "escape"):
            self._list.is_searching = False
            if key.name == "escape" and self._list.query_line.text:
                self._go_back()
        elif key.name == "tab":
            self._list.turn_tab(1)
        elif self._list.query_line.press(key):
            self._list.show(self._list.shelf)
        else:
            self._list.picks.press(key)

    def _show_same(self) -> None:
        chosen = self._list.picks.current
        self._list.show(self._list.shelf, chosen.path if chosen else None)

    def _begin(self) -> None:
        latest = next(iter(self._shelves.fights[SAVED]), None)
        card = self._shelves.card(latest) if latest else None
        self.open(NewFight(card.rules if card else ""))

    def _ask_title(self, fight: Listed) -> None:
        self.open(Rename(self._shelves.card_now(fight).title), partial(self._rename, fight))

    def _rename(self, listed: Listed, title: str | None) -> None:
        if title is None:
            return
        try:
            notices = rename(self.app, listed, title)
        except Refusal as refusal:
            self.say(str(refusal), "error")
        else:
            self._changed(listed.path, " ".join(notices))

    def _duplicate(self, fight: Listed) -> None:
        self._changed(fights.duplicate(fight.path), _("Copied, with dice of its own: Enter plays the copy."))

    def _delete(self, fight: Listed) -> None:
        if is_in_play(self.app, fight.path):
            raise Refusal(_("This fight is open: open another one before you delete it."))
        title = name_of(fight, self._shelves.card(fight))
        self._deleted.append((fights.delete(fight.path), fight.path.parent))
        self._changed(None, _("Deleted {title}: u brings it back.", title=title))

    def _undelete(self) -> None:
        if not self._deleted:
            raise Refusal(_("Nothing was deleted just now: older ones are in the Deleted list."))
        self._restore(self._deleted[-1][0])

    def _restore(self, path: Path) -> None:
        folder = dict(self._deleted).get(path)
        self._deleted = [pair for pair in self._deleted if pair[0] != path]
        self._changed(fights.restore(path, folder), _("It is back among the saved fights."))

    def _changed(self, chosen: Path | None, message: str) -> None:
        self._shelves.list_again()
        self._list.show(SAVED, chosen, near=self._list.picks.index)
        self._load()
        self.say(message, "good")
