"""A seeded fight in which every verb of a game is accepted at least once, which mere chance does not ensure."""

from random import Random

from tests.support.random_fight import GAME_LINES, TABLE_LINES, random_command, table_command

PARTY_FILE = "party.toml"
"""The saved fight that the verb `party` reads. The test puts it beside the fight."""
_TRIES = 40
_PASSES = 3
# For each verb that needs its moment, the commands that bring the moment about. {new} is a fresh name.
_MOMENTS = {
    "ambush": ("end; ambush {who}", "option advanced=on; ambush {other} by={who}"),
    "amend": ("note once; amend {following} note twice",),
    "assess": ("add {new} at=90,{n}; add {new}b at=91,{n}; assess {new}b by={new}",),
    "back": ("add {new} out; back {new}",),
    "breather": ("end; breather {who} force",),
    "cancel": ("at {when} remind it; cancel 1",),
    "clear": ("effect {who} dazed; clear {who} dazed",),
    "disarm": ("option advanced=on; add {new} weapon=mace; disarm {new} by={who} force",),
    "draw": ("add {new} weapon={weapon},{spare}; draw {spare} by={new} force",),
    "enter": ("add {new} hidden out; enter {new}",),
    "fate": ("add {new}; damage {new} 99; fate {new}",),
    "give": ("count {who} coins 5; give {who} {other} 2 coins",),
    "init": ("init {who} 9000h",),
    "invoke": ("ability {who} nod action=none; invoke nod by={who} force",),
    "loot": ("add {new} bag=coins; kill {new}; loot {new} by={who} force",),
    "odds": ("odds roll 2d6",),
    "party": (f"party {PARTY_FILE}",),
    "pickup": (
        "pickup {weapon} by={who} force",
        "add {new} at=80,{n} bag=coins; kill {new}; add {new}b at=80,{n}; pickup by={new}b",
    ),
    "redo": ("note again; undo; redo",),
    "reload": ("reload", "add {new} weapon=crossbow; attack {who} by={new} force; reload by={new} force"),
    "resist": ("add {new} from=adult-red-dragon; damage {new} 8 fire save=dex:99 half; resist {new}",),
    "reveal": ("add {new} hidden; reveal {new}",),
    "split": ("add {new}; turn {new}; split",),
    "stabilize": ("add {new} side=party max_hp=9; damage {new} 9; stabilize {new}",),
    "start": ("end; start",),
    "use": ("ability {who} nod action=none; use nod by={who} force",),
    "throw": ("add {new} weapon=knife; throw {who} by={new} force",),
}


def verb_tour(fight, seed, played):
    """Commands for `fight`, each to be executed before the next is taken. `played` gathers the accepted verbs."""
    random = Random(f"tour/{fight.game.id}/{seed}")
    lines = [*TABLE_LINES, *GAME_LINES.get(fight.game.id, ())]
    for _pass in range(_PASSES):
        wanted = [*lines, *(verb for verb in fight.game.all_verbs if verb.name not in played)]
        lines = []
        for item in random.sample(wanted, len(wanted)):
            for command in _visit(fight, item, random, played):
                if fight.preview(command).ok:
                    played.add(command.split()[0])
                    yield command


def _visit(fight, item, random, played):
    """`item` is a line to fill in, or a verb."""
    if not isinstance(item, str) and item.name in played:
        return
    yield from _keep_going(fight, random)
    if isinstance(item, str):
        yield _accepted(fight, lambda: table_command(fight, item, random))
        return
    for moment in _MOMENTS.get(item.name, ()):
        if item.name not in played:
            yield from _filled(fight, moment, random).split("; ")
    if item.name not in played:
        yield _accepted(fight, lambda: random_command(fight, item, random))


def _keep_going(fight, random):
    """Two are up on each side, and the turns go round."""
    for side in ("party", "foes"):
        up = (it for it in fight.state.combatants.values() if it.side == side and it.up)
        for _missing in range(2 - sum(1 for _who in up)):
            yield f"add Extra side={side}"
    if fight.state.queue.phase != "running":
        yield "start"
    if not fight.state.queue.turn or random.random() < 0.4:
        yield "next"


def _accepted(fight, make):
    for _try in range(_TRIES):
        if fight.preview(command := make()).ok:
            break
    return command


def _filled(fight, moment, random):
    who, other = random.sample([it.handle for it in fight.state.combatants.values() if it.up], 2)
    weapons = [
        it for it in fight.game.book.get("weapons", ()) if it not in ("unarmed", "improvised", "shield")
    ]
    weapon, spare = random.sample(weapons, 2) if len(weapons) > 1 else ("", "")
    n, when = fight.state.step, "+3h" if fight.game.turns.has_clock else "+1"
    people = {"who": who, "other": other, "new": f"New{n}"}
    return moment.format(**people, n=n, following=n + 1, when=when, weapon=weapon, spare=spare)
