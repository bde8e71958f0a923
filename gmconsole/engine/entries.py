"""Combatants on their way out of a fight, to the library or the next fight, and on their way in."""

from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve as replace

from gmconsole.engine import effects
from gmconsole.engine.fighter import KILLED, Fighter
from gmconsole.engine.names import new_handle
from gmconsole.engine.ruleset import COMMON_MARKS, RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import find_field, read_sheet
from gmconsole.engine.schema.value_types import Who
from gmconsole.i18n import N_, Refusal, Term, _
from gmconsole.model.events import Joined, Noted
from gmconsole.model.limits import MAX_COMBATANTS
from gmconsole.model.state import Combatant, State, Value, Values
from gmconsole.model.step import Entry

HAZARD_SIDE = N_("hazard")
"""What a hazard has in place of a side."""


def entry_of(rules: RuleSet, state: State, handle: str, *, as_it_stands: bool) -> Entry:
    """One combatant, either with its wounds and effects or as a clean sheet."""
    who = state.combatants[handle]
    sheet: dict[str, Value] = {}
    for field in rules.fields:
        value = who.sheet.get(field.key, "")
        if field.lasting and value != "" and (as_it_stands or field.role != "pool"):
            sheet[field.key] = state.names[str(value)[1:]] if isinstance(field.kind, Who) else value
    carried = sheet.get("weapon")
    weapons = {
        weapon: row
        for weapon, row in state.rows.get("weapons", {}).items()
        if isinstance(carried, tuple) and weapon in carried and row.get("origin") in ("fight", "own")
    }
    entry = Entry(who.name, who.side, sheet, notes=who.notes, weapons=weapons)
    entry = replace(entry, abilities=who.abilities, counters=who.counters, alias=who.alias)
    if not as_it_stands:
        abilities = tuple(replace(it, used=0, spent=False) for it in who.abilities)
        counters = tuple(replace(it, value=it.full) if it.refill else it for it in who.counters)
        return replace(entry, abilities=abilities, counters=counters)
    marks = {
        key: value for key, value in who.marks.items() if value and key in (KILLED, *rules.lasting_marks)
    }
    now = state.queue.clock or 0
    # Handles mean nothing in another fight, so an effect that someone else keeps up is left behind.
    borne = (
        replace(it, anchor="", needs="", fresh=False, expires=it.expires and it.expires - now)
        for it in who.effects
        if it.needs in ("", handle)
    )
    return replace(entry, marks=marks, effects=tuple(borne), hidden=who.hidden, out=who.out)


def check_room(scene: Scene, more: int) -> None:
    if len(scene.state.combatants) + more > MAX_COMBATANTS:
        raise Refusal(_("A fight holds {most} combatants at most: remove some first.", most=MAX_COMBATANTS))


def travels(entry: Entry) -> bool:
    """A summons stays behind when the party moves on."""
    return not any(effect.summons for effect in entry.effects)


def admit(
    scene: Scene, entry: Entry, name: str, side: str, given: Values, hidden: bool, out: bool
) -> Fighter:
    """Bring someone in. `given` overrides the entry's sheet, and that the game's defaults."""
    sheet = _sheet_of(scene, entry, given)
    if maxima := _maxima_for(scene, given, sheet, is_default=not entry.sheet):
        sheet = _sheet_of(scene, entry, {**given, **maxima})
    handle = new_handle(scene.state, name)
    scene.record(Joined(handle, name, side, hidden or entry.hidden, out or entry.out, sheet))
    return _equip(scene[handle], entry)


def admit_hazard(scene: Scene, name: str, hidden: bool, out: bool) -> Fighter:
    """A hazard has the default sheet, which is never shown, so that any game's rules can read it."""
    entry, handle = Entry(name), new_handle(scene.state, name)
    scene.record(
        Joined(handle, name, str(HAZARD_SIDE), hidden, out, _sheet_of(scene, entry, {}), hazard=True)
    )
    return _equip(scene[handle], entry)


def announce(who: Fighter) -> None:
    message = N_("{who} joins, hidden · {side}") if who.hidden else N_("{who} joins · {side}")
    who.scene.log.announce(message, who=who, side=Term(who.side))
    tell_if_out(who)


def tell_if_out(who: Fighter) -> None:
    if who.out:
        who.scene.log.write(N_("out of the fight until enter"), "verdict", False, 0, {})


def update(who: Fighter, entry: Entry) -> None:
    """Give `who` all that the entry has, but for what belongs to this fight, such as a place on the map."""
    rules = who.scene.rules
    sheet = _sheet_of(who.scene, entry, {})
    who.effects, who.hidden, who.out = (), entry.hidden, entry.out
    who.set(**{field.key: sheet[field.key] for field in rules.fields if field.lasting and field.key in sheet})
    who.mark(**dict.fromkeys((*COMMON_MARKS, *rules.lasting_marks), 0))
    _equip(who, entry)


def settle_in(newcomers: Sequence[tuple[Fighter, Entry]]) -> None:
    """What must wait until all have joined: a rider finds its mount, and effects and notes follow."""
    for who, entry in newcomers:
        scene = who.scene
        for key, name in entry.sheet.items():
            if _is_link(key, scene):
                with suppress(Refusal):  # Whoever was not brought along is simply not there.
                    who.set(**{k: who.sheet[k] or v for k, v in read_sheet({key: name}, scene).items()})
        for effect in entry.effects:
            effects.begin(
                who, replace(effect, expires=effect.expires and effect.expires + (scene.queue.clock or 0))
            )
        for note in entry.notes:
            if note not in who.before.notes:
                scene.record(Noted(note, who.handle))
        who.settle()


def cap_pools(who: Fighter) -> None:
    who.cap_pools()


def _sheet_of(scene: Scene, entry: Entry, given: Values) -> Values:
    rules = scene.rules
    for weapon, row in entry.weapons.items():
        if not scene.tables.find("weapons", weapon):
            scene.tables.define("weapons", weapon, row)
    written = read_sheet(
        {key: value for key, value in entry.sheet.items() if not _is_link(key, scene)}, scene
    )
    sheet = {f.key: "" if f.may_be_empty else f.kind.empty for f in rules.fields if f.role != "reported"}
    if default := rules.book.get("sheets", {}).get("default"):
        sheet |= default.columns
    return {**sheet, **rules.complete_sheet({**written, **given}, scene)}


def _maxima_for(scene: Scene, given: Values, sheet: Values, is_default: bool) -> Values:
    """The maxima that follow from pools given without them: `hp=59` is not cut down to 24."""
    rules, maxima = scene.rules, {}
    for pool, cap in () if scene.legacy else rules.caps.items():
        points = given.get(pool)
        if isinstance(points, int) and points > 0 and cap in sheet and given.get(cap, "") == "":
            sets_both = rules.pool_sets_cap and is_default and pool == "hp"
            if sets_both or points > Fighter(scene, Combatant("", "", sheet=sheet))[cap]:
                maxima[cap] = points
    return maxima


def _equip(who: Fighter, entry: Entry) -> Fighter:
    who.mark(**entry.marks)
    who.abilities, who.counters, who.alias = entry.abilities, entry.counters, entry.alias
    who.cap_pools()
    who.scene.rules.joined(who)
    return who


def _is_link(key: str, scene: Scene) -> bool:
    field = find_field(key, scene)
    return field is not None and isinstance(field.kind, Who)
