"""Every step of a fight, which of them are in force, and the state at any of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from threading import Lock

from attrs import evolve as replace

from gmconsole.model.evolve import evolve_all
from gmconsole.model.state import State
from gmconsole.model.step import HouseRows, Step

CHECKPOINT_EVERY = 32
_MANY_EVENTS = 64
"""The state is also kept after a step with more than these, such as the arrival of a mob."""


class _Moment:
    """The fight after one step in force. Moments form a tree, since undo and amend branch off."""

    __slots__ = ("before", "checkpoint", "depth", "step")

    def __init__(self, before: "_Moment | None", step: Step, state: State) -> None:
        self.before = before
        self.step = step
        self.depth: int = before.depth + 1 if before else 0
        is_kept = self.depth % CHECKPOINT_EVERY == 0 or len(step.events) > _MANY_EVENTS
        self.checkpoint = state if is_kept else None

    def state(self) -> State:
        since: list[Step] = []
        moment = self
        while moment.checkpoint is None and moment.before:
            since.append(moment.step)
            moment = moment.before
        assert moment.checkpoint is not None
        return evolve_all(moment.checkpoint, (event for step in reversed(since) for event in step.events))


class History:
    def __init__(self, beginning: State) -> None:
        root = _Moment(None, Step(0, ""), beginning)
        self._steps: list[Step] = []
        self._after = [root]
        self._done: list[tuple[_Moment, Step]] = [(root, root.step)]
        self._undone: list[tuple[_Moment, Step]] = []
        self._line = [root]
        self._in_force: list[Step] = []
        self._subjects: dict[int, Step] = {}
        self._latest: State | None = beginning
        self._state: State | None = beginning
        self._recording_house_rows: list[Step] = []
        self._lock = Lock()
        """Lets a background thread read `state` and `since` while a step is being added."""

    @property
    def steps(self) -> Sequence[Step]:
        """All of them, as in the save: undo, redo and amend too."""
        return self._steps

    @property
    def in_force(self) -> Sequence[Step]:
        """The steps that make the fight what it is now, each as last amended. The list is live."""
        return self._in_force

    @property
    def state(self) -> State:
        with self._lock:
            if self._state is None:
                self._state = replace(self._current(), step=len(self._steps))
            return self._state

    @property
    def to_undo(self) -> Step | None:
        return self._done[-1][1] if len(self._done) > 1 else None

    @property
    def to_redo(self) -> Step | None:
        return self._undone[-1][1] if self._undone else None

    def subject_of(self, step: Step) -> Step:
        """The step that an undo or redo step took back or brought back."""
        return self._subjects[step.number]

    def at(self, number: int) -> State:
        """The fight as it stood when step `number` had just been taken."""
        return replace(self._after[number].state(), step=number)

    def after(self, count: int) -> State:
        """The fight after the first `count` steps in force."""
        moment = self._line[count]
        return replace(moment.state(), step=moment.step.number)

    def in_force_at(self, number: int) -> list[Step]:
        steps = []
        moment = self._after[number]
        while moment.before:
            steps.append(moment.step)
            moment = moment.before
        return steps[::-1]

    def place_of(self, number: int) -> int | None:
        """Where step `number` stands among those in force, if it does."""
        place = bisect_left(self._in_force, number, key=lambda step: step.number)
        return place if place < len(self._in_force) and self._in_force[place].number == number else None

    def since(self, number: int) -> tuple[State, list[Step], State] | None:
        """If step `number` is in force: the state before it, the steps from it on, and the state after those."""
        with self._lock:
            if (place := self.place_of(number)) is None:
                return None
            return self._line[place].state(), self._in_force[place:], self._current()

    def house_rows_at(self, number: int) -> HouseRows:
        """The GM's house tables as they were when step `number` was first taken."""
        steps = self._recording_house_rows
        count = bisect_right(steps, number, key=lambda step: step.number)
        return (steps[count - 1].house_rows or {}) if count else {}

    def add(self, step: Step) -> None:
        """Raises `LookupError` if the step does not fit those before it."""
        with self._lock:
            self._add(step)

    def _add(self, step: Step) -> None:
        if step.kind in ("undo", "redo"):
            if (subject := self.to_undo if step.kind == "undo" else self.to_redo) is None:
                raise LookupError(step.kind)
            source, sink = (self._done, self._undone) if step.kind == "undo" else (self._undone, self._done)
            sink.append(source.pop())
            self._subjects[step.number] = subject
            self._latest = None
        else:
            self._take(step)
        self._steps.append(step)
        if step.house_rows is not None:
            self._recording_house_rows.append(step)
        self._after.append(self._done[-1][0])
        self._follow(self._done[-1][0])
        self._state = None

    def _current(self) -> State:
        if self._latest is None:
            self._latest = self._line[-1].state()
        return self._latest

    def _take(self, step: Step) -> None:
        taken: Sequence[Step] = (step,)
        if step.kind == "amend":
            if (place := self.place_of(step.redone[0].number)) is None:
                raise LookupError(step.kind)
            moment, taken = self._line[place], step.redone
            state = moment.state()
        else:
            moment, state = self._line[-1], self._current()
        for one in taken:
            state = evolve_all(state, one.events)
            moment = _Moment(moment, one, state)
        self._latest = state
        self._done.append((moment, step))
        self._undone.clear()

    def _follow(self, head: _Moment) -> None:
        new: list[_Moment] = []
        while head.before and (head.depth >= len(self._line) or self._line[head.depth] is not head):
            new.append(head)
            head = head.before
        del self._line[head.depth + 1 :], self._in_force[head.depth :]
        for moment in reversed(new):
            self._line.append(moment)
            self._in_force.append(moment.step)
