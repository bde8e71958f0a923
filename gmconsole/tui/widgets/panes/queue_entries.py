"""What the queue says about each combatant and each mob."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gmconsole.analysis.player_view.names import players_numbers
from gmconsole.display.descriptions import health_penalty, health_word
from gmconsole.display.state_display import by_mob
from gmconsole.engine.views import QueueNote
from gmconsole.i18n import _, translate
from gmconsole.model.state import Combatant, Effect, Queue, State
from gmconsole.tui.rows import Piece, Row
from gmconsole.tui.widgets.panes.base import Shown
from gmconsole.tui.widgets.panes.styles import health_style, share_style, side_style


class Place(NamedTuple):
    """One entry of the queue: a combatant, or a whole mob."""

    handle: str
    """Of a mob, the member whom selecting it selects."""
    members: Sequence[Combatant] = ()
    is_heading: bool = False
    """It is a mob whose members are listed under it."""

    def stands_for(self, handle: str | None) -> bool:
        if self.members:
            return not self.is_heading and any(who.handle == handle for who in self.members)
        return handle == self.handle


class Entry(NamedTuple):
    handle: str
    group: str
    marker: str
    selected: bool
    changed: bool
    shown_handle: str
    name: Row
    initiative: Piece
    actions: str
    share: float | None
    """How full the meter is. A hazard has none."""
    gauge: Piece
    word: str
    """Health in words, which is left out first while all is well."""
    is_well: bool
    remarks: Sequence[Piece]
    """State and effects, which are never left out."""
    details: Sequence[Piece] = ()


def places_in(state: State, open_mob: str) -> list[Place]:
    places: list[Place] = []
    for members in by_mob(state):
        if not (mob := members[0].mob):
            places.append(Place(members[0].handle))
            continue
        acting = (who for who in members if who.handle == state.queue.turn)
        first = next(acting, None) or next((who for who in members if who.up), members[0])
        places.append(Place(first.handle, members, mob == open_mob))
        if mob == open_mob:
            places += [Place(who.handle) for who in members]
    return places


class QueueEntries:
    """The maker of the queue's entries, which keeps the players' numbers from one step to the next."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._numbered: object = None

    def describe(self, shown: Shown, places: Iterable[Place]) -> list[Entry]:
        state = shown.state
        aliases = [who.alias for who in state.combatants.values()]
        if self._numbered != (state.seen, state.names, aliases):
            self._numbered, self._numbers = (state.seen, state.names, aliases), players_numbers(state)
        return [_mob(shown, place) if place.members else self._one(shown, place) for place in places]

    def _one(self, shown: Shown, place: Place) -> Entry:
        queue, who = shown.state.queue, shown.state.combatants[place.handle]
        note, acts = shown.display.queue_note(who.handle), who.handle == queue.turn
        style = "struck" if who.status == "dead" else side_style(who) if who.up else "quiet"
        name = [("  " if who.mob else "", ""), (who.name, f"{style} strong" if acts else style)]
        if who.handle in self._numbers:
            name.append((f" #{self._numbers[who.handle]}", "quiet"))
        remarks = [(word, "typed") for word in _flags(who, queue)]
        if who.status != "dead":
            remarks += [(_effect(effect), "dice") for effect in who.effects]
        selected = who.handle == shown.selected
        return Entry(
            handle=who.handle,
            group=note.group,
            marker="▶" if acts else "›" if selected else " ",
            selected=selected,
            changed=who.handle in shown.changed,
            shown_handle=who.handle,
            name=name,
            initiative=(_initiative(who, note), "" if who.up else "quiet"),
            actions="" if who.hazard else note.actions,
            share=None if who.hazard else 0 if who.status == "dead" else who.vigour / 100,
            gauge=("" if who.hazard else who.gauge, health_style(who)),
            word="" if who.hazard else health_word(who),
            is_well=who.status == "ok" and not health_penalty(who),
            remarks=remarks,
            details=[(it, "quiet") for it in note.details if who.status != "dead" and not who.hazard],
        )


def _mob(shown: Shown, place: Place) -> Entry:
    queue, members = shown.state.queue, place.members
    first, note = shown.state.combatants[place.handle], shown.display.queue_note(place.handle)
    up, living = sum(who.up for who in members), [who for who in members if who.status != "dead"]
    acts, selected = first.handle == queue.turn, place.stands_for(shown.selected)
    style = side_style(first) if up else "quiet" if living else "struck"
    flags = Counter(word for who in living for word in _flags(who, queue))
    effects = Counter(translate(effect.name) for who in living for effect in who.effects)
    return Entry(
        handle=place.handle,
        group=note.group,
        marker="▶" if acts and not place.is_heading else "›" if selected else " ",
        selected=selected,
        changed=any(who.handle in shown.changed for who in members),
        shown_handle="▾" if place.is_heading else "▸",
        name=[
            (first.mob, f"{style} strong" if acts else style),
            (f" {up}/{len(members)}", share_style(100 * up // len(members)) + " strong"),
        ],
        initiative=(_initiative(first, note), "" if up else "quiet"),
        actions="",
        share=up / len(members),
        gauge=("", share_style(100 * up // len(members))),
        word="",
        is_well=True,
        remarks=[*_counted(flags, len(living), "typed"), *_counted(effects, len(living), "dice")],
    )


def _initiative(who: Combatant, note: QueueNote) -> str:
    if note.initiative is not None:
        return note.initiative
    return "" if who.initiative is None else str(who.initiative)


def _counted(counts: Counter[str], everyone: int, style: str) -> list[Piece]:
    return [(word if count == everyone else f"{word} ×{count}", style) for word, count in counts.items()]


def _flags(who: Combatant, queue: Queue) -> list[str]:
    flags = []
    if who.hazard:
        flags.append(_("hazard"))
    if who.out:
        flags.append(_("out"))
    if who.hidden:
        flags.append(_("hidden"))
    if who.alias:
        flags.append(_("as “{alias}”", alias=who.alias))
    if who.handle in queue.delayed:
        flags.append(_("delays"))
    if who.handle in queue.interrupted:
        flags.append(_("resumes"))
    return flags


def _effect(effect: Effect) -> str:
    return f"{translate(effect.name)} {effect.rounds or ''}".rstrip()
