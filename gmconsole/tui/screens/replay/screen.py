"""A fight played back on the console's own panes. It changes nothing; a fork goes into a new save."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from attrs import evolve as replace
from textual.geometry import Region
from textual.timer import Timer

from gmconsole.display.step_log import one_line
from gmconsole.fight import Fight
from gmconsole.i18n import Refusal, _
from gmconsole.i18n.keyboard_layouts import sign_twin
from gmconsole.model.state import Combatant
from gmconsole.model.step import Step
from gmconsole.rules.absent import AbsentGame
from gmconsole.storage.saves.fight_files import copy_of
from gmconsole.tui.happenings import last_hurt
from gmconsole.tui.pane import Canvas, Pane
from gmconsole.tui.panes.board import Board
from gmconsole.tui.panes.shown import Shown
from gmconsole.tui.parts.editor import LineEditor
from gmconsole.tui.parts.footer import Hint
from gmconsole.tui.parts.keys import Key
from gmconsole.tui.parts.rows import Row, cells, joined, spread
from gmconsole.tui.screens.replay.keys import ReplayKeys
from gmconsole.tui.screens.replay.reel import Reel
from gmconsole.tui.screens.replay.timeline import draw_timeline, place_at
from gmconsole.tui.view import View

_STEPS_A_SECOND = (0.5, 1, 2, 4, 10)
_JUMPS = {
    "[": ("turn", -1),
    "]": ("turn", 1),
    "shift+left": ("turn", -1),
    "shift+right": ("turn", 1),
    "pageup": ("round", -1),
    "pagedown": ("round", 1),
    "b": ("wound", -1),
    "w": ("wound", 1),
}


class ReplayScreen(View[None]):
    """Opened `alone` it begins at the start; over a live fight, at the present."""

    def __init__(self, fight: Fight, alone: bool = False) -> None:
        super().__init__()
        self._fight, self._alone = fight, alone
        self._reel = Reel(fight)
        self._board = Board(fight.game, Shown(fight.display()))
        self._board.queue.on_choose = self._select
        self._board.log.on_choose = lambda number: self._go(self._reel.place_of(number))
        self._board.log.is_undone = self._is_undone
        self._timeline = Canvas(self._draw_timeline)
        self._speed = 1
        self._player: Timer | None = None
        self._question: tuple[str, Callable[[str], None]] | None = None
        self._editor = LineEditor()
        self._sought = ""
        self._go(min(1, len(self._reel.steps)) if alone else len(self._reel.steps))

    def panes(self) -> Iterable[Pane]:
        return (*self._board.panes(), self._timeline)

    def place(self, width: int, height: int) -> Mapping[Pane, Region]:
        board, timeline = Region(0, 0, width, height).split_horizontal(-3)
        return {**self._board.place(board), self._timeline: timeline}

    def hints(self) -> Sequence[Hint]:
        if self._question:
            return [("enter", _("go")), ("escape", _("back"))]
        return [
            ("right left", _("step")),
            ("space", _("pause") if self._player else _("play")),
            ("?", _("keys")),
            ("f", _("fork")),
            ("w", _("wound")),
            ("/", _("search")),
            ("] [", _("turn")),
            ("pagedown pageup", _("round")),
            ("g", _("go to")),
            ("o", _("only one")),
            ("u", _("undone")),
            ("+ -", _("speed")),
            ("escape", _("quit") if self._alone else _("back")),
        ]

    def press(self, key: Key) -> None:
        reel, name = self._reel, sign_twin(key.name)
        if self._question:
            self._type(key, self._question[1])
            return
        if name in ("+", "-"):
            self._change_speed(-1 if name == "-" else 1)
            return
        was_playing = self._pause()
        actions: dict[str, Callable[[], object]] = {
            "left": lambda: self._go(reel.neighbour(-1)),
            "right": lambda: self._go(reel.neighbour(1)),
            "home": lambda: self._go(0),
            "end": lambda: self._go(len(reel.steps)),
            "space": lambda: None if was_playing else self._play(),
            "g": lambda: self._ask(_("Go to step"), self._go_to_number),
            "/": lambda: self._ask(_("Search"), self._search),
            "n": lambda: self._search("") if self._sought else self._ask(_("Search"), self._search),
            "o": self._filter,
            "u": self._toggle_undone,
            "f": self._fork,
            "tab": self._toggle_sheet,
            **dict.fromkeys(("up", "k"), lambda: self._move(-1)),
            **dict.fromkeys(("down", "j"), lambda: self._move(1)),
            **dict.fromkeys(("?", "f1"), lambda: self.open(ReplayKeys())),
            **dict.fromkeys(("escape", "q"), lambda: self.answer(None)),
        }
        if name in _JUMPS:
            self._jump(*_JUMPS[name])
        elif name in actions:
            actions[name]()

    def click(self, x: int, y: int) -> None:
        if self.pane_at(x, y) is self._timeline:
            self._go(min(len(self._reel.steps), place_at(self._reel, x - 1, self._timeline.area.width - 2)))
        else:
            super().click(x, y)

    def wheel(self, x: int, y: int, by: int) -> None:
        if (pane := self.pane_at(x, y)) in (self._board.log, self._board.sheet):
            pane.wheel(by)
        else:
            self._go(self._reel.neighbour(by))

    def _go(self, place: int | None) -> None:
        if place is None:
            return
        reel, board = self._reel, self._board
        reel.place = place
        state, step, before = reel.state(), reel.step, reel.state(max(0, place - 1)).combatants
        changed = (it for it, who in state.combatants.items() if _looks(who) != _looks(before.get(it)))
        hurt = last_hurt(step) if step and not reel.only else None
        choices = (reel.only, state.queue.turn, *state.queue.order)
        selected = next((it for it in choices if it in state.combatants), None)
        wounded = hurt if hurt in state.combatants else None
        board.show(Shown(self._fight.display(state), selected, wounded, frozenset(changed)))
        board.log.show(reel.steps[:place], lambda shown: self._fight.log(shown, state))
        board.log.marked, board.log.only = step.number if step else None, reel.only
        name = reel.only and self._fight.state.names.get(reel.only, state.names.get(reel.only))
        board.log.caption = _("Dice log · only {who}", who=name) if name else ""
        board.header.status = [(_("replay"), "accent strong")]

    def _jump(self, kind: str, by: int) -> None:
        place = self._reel.next_mark(kind, by)
        if place is None and kind == "wound":
            self.say(_("There is no wound after this.") if by > 0 else _("There is no wound before this."))
        else:
            self._go(place or (len(self._reel.steps) if by > 0 else 0))

    def _select(self, handle: str) -> None:
        shown = self._board.shown
        self._board.show(Shown(shown.display, handle, changed=shown.changed))

    def _move(self, by: int) -> None:
        shown = self._board.shown
        order = shown.state.queue.order
        if self._board.sheet.active:
            self._board.sheet.wheel(by)
        elif shown.selected:
            self._select(order[(order.index(shown.selected) + by) % len(order)])

    def _toggle_sheet(self) -> None:
        self._board.sheet.active = not self._board.sheet.active

    def _filter(self) -> None:
        selected = self._board.shown.selected
        self._reel.only = None if self._reel.only == selected else selected
        self._go(self._reel.place)

    def _toggle_undone(self) -> None:
        old, self._reel = self._reel, Reel(self._fight, not self._reel.with_undone)
        self._reel.only = old.only
        self._go(self._reel.place_of(old.step.number if old.step else 0))

    def _is_undone(self, step: Step) -> bool:
        """The step at hand is read in full, even if it was taken back later."""
        in_force = self._fight.history.place_of(step.number) is not None
        return step.kind == "do" and not in_force and step is not self._reel.step

    def _play(self) -> None:
        if self._reel.neighbour(1) is None:
            self._go(0)
        self._player = self.app.set_interval(1 / _STEPS_A_SECOND[self._speed], self._play_on)

    def _play_on(self) -> None:
        self._go(self._reel.neighbour(1))
        if self._reel.neighbour(1) is None or self.app.top is not self:
            self._pause()
        self.redraw()

    def _pause(self) -> bool:
        """Whether it was playing."""
        player, self._player = self._player, None
        if player:
            player.stop()
        return player is not None

    def _change_speed(self, by: int) -> None:
        self._speed = max(0, min(len(_STEPS_A_SECOND) - 1, self._speed + by))
        if self._pause():
            self._play()

    def _ask(self, label: str, then: Callable[[str], None]) -> None:
        self._question, self._editor = (label, then), LineEditor()

    def _type(self, key: Key, then: Callable[[str], None]) -> None:
        if key.name in ("enter", "escape"):
            self._question = None
        else:
            self._editor.press(key)
        if key.name == "enter":
            then(self._editor.text.strip())

    def _go_to_number(self, text: str) -> None:
        last = self._fight.state.step
        if not text.isdecimal() or len(text) > 9 or int(text) > last:
            self.say(_("There is no step {step}: give 0 to {last}.", step=text[:20], last=last), "error")
            return
        self._go(self._reel.place_of(number := int(text)))
        if number != (self._reel.step.number if self._reel.step else 0):
            self.say(_("Step {step} is not in force: press u to see such steps too.", step=number))

    def _search(self, text: str) -> None:
        self._sought = text or self._sought
        if (place := self._reel.find(self._sought)) is None:
            self.say(_("Nothing in the log has “{text}”: try fewer words.", text=self._sought), "warning")
        self._go(place)

    def _fork(self) -> None:
        if isinstance(self._fight.game, AbsentGame):
            self.say(" ".join(self._fight.notices), "error")
            return
        try:
            header = self._fight.header
            title = header.title and _("{title} (fork)", title=header.title)
            path = copy_of(replace(header, title=title), self._reel.steps_in_force())
            fork = Fight.open(path)
        except Refusal as refusal:
            self.say(str(refusal), "error")
            return
        app = self.app
        app.play(fork)
        app.views[-1].say(_("Playing on in a new save, {file}. The original is unchanged.", file=path.name))

    def _draw_timeline(self, width: int, height: int) -> list[Row]:
        return [
            [(" ", ""), *row] for row in (*draw_timeline(self._reel, width - 2), self._caption(width - 2))
        ]

    def _caption(self, width: int) -> Row:
        if self._question:
            label = self._question[0] + ": "
            return [(label, "accent"), *self._editor.row(width - cells(label))]
        reel, step = self._reel, self._reel.step
        last = reel.steps[-1].number if reel.steps else 0
        place = _("step {step} of {last}", step=step.number if step else 0, last=last)
        speed = f"{_('playing') if self._player else _('paused')} ×{_STEPS_A_SECOND[self._speed]:g}"
        left = joined([[(place, "strong")], [(one_line(step) if step else "", "")]])
        right = joined([[(_("with undone") if reel.with_undone else "", "warning")], [(speed, "quiet")]])
        return spread(left, right, width)


def _looks(who: Combatant | None) -> object:
    """What the queue shows of someone, apart from the turn."""
    return who and (who.name, who.side, who.hidden, who.out, who.status, who.gauge, who.filled, who.effects)
