"""What the queue, the sheet and the map show."""

from collections.abc import Iterator

from gmconsole.rules.kit import (
    Cell,
    Fighter,
    Map,
    QueueNote,
    Scene,
    SheetLine,
    _,
    day_and_time,
    hands,
    hours,
    ngettext,
    now,
    time_of_day,
)
from gmconsole.rules.olympia import blows, grid, ground, life, turns
from gmconsole.rules.olympia.sheet import dice_of

_MOST_DOTS = 3


def queue_note(who: Fighter) -> QueueNote:
    scene = who.scene
    malus = (_("malus {n}", n=who["malus"]),) if who["malus"] and who.status != "dead" else ()
    if not (scene.running and who.up):
        waits = who.up and who["next_turn"]
        return QueueNote(initiative=f"+{hours(who['next_turn'])}" if waits else "", details=malus)
    left, spent = who["actions"], max(0, who["a"] - who["actions"])
    actions = "●" * left + "○" * spent if left + spent <= _MOST_DOTS else f"{left}●"
    steps = (ngettext("{n} step", "{n} steps", who["steps"]),) if who["steps"] else ()
    return QueueNote(
        initiative=f"+{hours(who['next_turn'] - now(scene))}",
        actions=actions,
        details=(*_cooldowns(who), *malus, *steps),
    )


def _cooldowns(who: Fighter) -> list[str]:
    waiting = turns.cooldowns(who)
    if waiting and who.scene.option("cooldown") == "any-target":
        return [_("attacks from {time}", time=time_of_day(max(waiting.values())))]
    present = who.scene.state.combatants
    return [
        _("{target} from {time}", target=handle, time=time_of_day(ready))
        for handle, ready in waiting.items()
        if handle in present and present[handle].status != "dead"
    ]


def sheet_lines(who: Fighter) -> Iterator[SheetLine]:
    scene, condition = who.scene, _("Condition")
    mana = f"{who['mana']}/{who['max_mana']}"
    yield SheetLine(condition, _("mana"), mana, _(life.concentration(who)), "mana", idle=not who["max_mana"])
    if scene.running and who.up:
        yield SheetLine(condition, _("next turn"), day_and_time(who["next_turn"]))
    if waiting := _cooldowns(who):
        yield SheetLine(condition, _("may attack"), ", ".join(waiting))
    length = _("{base} hours -{n} speed", base=scene.number("turn"), n=who["spd"])
    yield SheetLine(_("Each turn"), _("turn length"), hours(turns.CLOCK.length(who)), length)
    share = scene.number("better-share")
    yield _defence(who, _("melee defence"), blows.melee_defence(who)[1], _("the better of melee and agility"))
    mix = _(
        "{share}% of the better of melee and agility, {rest}% of the other", share=share, rest=100 - share
    )
    yield _defence(who, _("shot defence"), blows.ranged_defence(who)[1], mix)
    yield _defence(who, _("spell defence"), who["fm"], _("will"))


def _defence(who: Fighter, label: str, score: int, why: str) -> SheetLine:
    mods = {name: amount for name, amount in blows.defence_mods(who).items() if amount}
    formula = who.call("def", dice_of(who, score), label, mods).formula()
    return SheetLine(
        _("Defence"), label, formula, " ".join([why, *(f"{n:+} {_(name)}" for name, n in mods.items())])
    )


def map_of(scene: Scene, selected: Fighter | None) -> Map:
    places = {who.handle: cell for cell, who in grid.occupants(scene).items()}
    things: dict[Cell, tuple[str, ...]] = {}
    for it in ground.lying(scene):
        things[it.cell] = (*things.get(it.cell, ()), str(ground.named(scene, it.item)))
    move, attack = "move {x},{y} by={who}", "attack {target} by={who}"
    if not selected or selected.handle not in places:
        return Map(places, things, move=move, attack=attack)
    sight = selected["p"]
    reach = (1, 1) if hands.held(selected).word("kind") == "melee" else (2, sight)
    return Map(places, things, sight, reach, selected["steps"], move, attack)
