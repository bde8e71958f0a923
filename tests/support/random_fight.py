"""Seeded random commands for any game, made from its verb table so that every verb gets its turn."""

from random import Random

from gmconsole import Fight
from gmconsole.commands.common.whole_fight import CommandText
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema import value_types
from gmconsole.engine.schema.duration import Duration
from gmconsole.i18n import quote
from gmconsole.model.state import State

NAMES = ("Ana", "Пётр", "Élodie", "Old Tom", "D'Arcy", "[b]x[/]", "龍王", "grunt")
# Most commands of a real fight are these, and a fight of nothing but corrections would go nowhere.
WEIGHTS = {"attack": 10, "next": 12, "add": 2, "effect": 2, "undo": 1.5, "end": 0.3, "odds": 0.1, "kill": 0.5}
# Words taken at random seldom make a sound ability or schedule, so these lines are tried as well.
TABLE_LINES = (
    "ability {who} blast damage=2d6 save={check} half recharge=5",
    "ability {who} hex check={check} effect=cursed rounds=1d3 ends={check} bleed=1d3 uses=2",
    "ability {who} salve heal=1d4 action=none",
    "ability {group} venom on=hit save={check} effect=poisoned rounds=2 bleed=1 needs=user",
    "use {ability} {group} by={user} force",
    "use {ability} {who}",
    "invoke {ability} {who} by={user} force",
    "count {group} coins +1d6",
    "count {who} charges 2 refill=turn",
    "give {who} {other} 1 coins",
    "clear {who} {ability}",
    "effect {who} mending 2 regen=2 secret",
    "effect {who} held ends={check} needs={other} skip",
    "damage {group} 1d6 save={check} half",
    "check {group} {stat}",
    "check {who} {stat} against={other}",
    "add rat x3 mob",
    "add bat x1d3 mob for=1",
    "add wolf for=1d2 of={who}",
    "add guard hidden out",
    "enter {who}",
    "hazard Rockfall {place}",
    "attack party by=foes",
    "attack foes by={group} force",
    "at {when} add imp x2 mob",
    "at {when} damage {group} 1d4",
    "at {when} remove {who}",
    "at {when} at {when} remind the roof falls",
    "at {when} hazard Fire {place}",
    "cancel 1",
    "order {who} before {other}",
    "order {who} after {other}",
    "alias {who} Stranger",
    "option initiative=each-round",
)
GAME_LINES = {
    "5e": (
        *(f"add {it}" for it in ("goblin x2", "wolf", "zombie", "troll", "ghoul", "adult-red-dragon")),
        "add mage side=party",
        "attack {other} by={who} adv cover=half force",
        "attack {other} by={who} all force",
        "attack {other} by={who} reaction crit",
        "cast fire-bolt {other} by={who} force",
        "cast fireball {group} by={who} level=4 force",
        "cast hold-person {other} by={who} force",
        "cast cure-wounds {other} by={who} force",
        "damage {who} 2d6 fire",
        "effect {who} prone",
        "effect {who} paralyzed 1",
        "save {group} dex vs=12",
        "concentrate {who} bless",
        "rest {group} short",
    ),
    "d100": (
        "add army-rifleman",
        "declare {who} attack {other} else=dodge force",
        "attack {other} by={who} finish force",
    ),
    "olympia": (
        "spell weakness kind=offensive mana=2 f=-2",
        "cast weakness {other} by={who} force",
        "use healing-potion by={who} force",
        "wait 7h",
    ),
    "pyramid": ("add hill-ogre", "add hired-knife", "option weapons=points blocking=like"),
    "ryf": (
        "power flame-burst {group} by={who} force",
        "power deep-sleep {other} by={who} force",
        "count {group} healing-potion 2",
        "use healing-potion by={who} force",
        "move 2 squares",
    ),
    "wrm": ("add drake", "cast firebolt {group} by={who} force", "cast healing-hand {other} by={who} force"),
}
"""What only one game understands."""


def random_fight(rules, seed, length=80, path=None):
    fight = Fight.new(rules, seed=seed, path=path)
    for command in random_commands(fight, seed, length):
        fight.execute(command)
    return fight


def random_commands(fight, seed, length=80):
    """Commands that suit the fight as it stands, so each must be executed before the next is taken.

    Many are refused, as they should be.
    """
    random = Random(f"{fight.game.id}/{seed}")
    for place, name in enumerate(random.sample(NAMES, 4)):
        yield f"add {quote(name)} {'side=party' if place < 2 else random.choice(['', 'x2', 'hidden'])}"
    verbs, lines = fight.game.all_verbs, (*TABLE_LINES, *GAME_LINES.get(fight.game.id, ()))
    weights = [WEIGHTS.get(verb.name, 1) for verb in verbs]
    for _step in range(length):
        if fight.state.queue.phase != "running" and random.random() < 0.4:
            yield "start"
        elif random.random() < 0.25 and (move := _tactic(fight, random)):
            yield move
        elif random.random() < 0.3 and fight.state.combatants:
            yield table_command(fight, random.choice(lines), random)
        else:
            yield random_command(fight, random.choices(verbs, weights)[0], random)


def a_check(game, random):
    """A stat of the game's check, and the same as a save that can succeed or fail."""
    verb = game.verbs_by_name["check"]
    stat = quote(random.choice(list(verb.words[1].kind.choices(Scene(game, State(game.id))))))
    return stat, f"{stat}:{random.randint(4, 12)}" if any(key.key == "vs" for key in verb.keys) else stat


def table_command(fight, line, random):
    """One of `TABLE_LINES` or `GAME_LINES`, filled in to suit the fight."""
    everyone, turns = list(fight.state.combatants.values()), fight.game.turns
    user = random.choice([who for who in everyone if who.abilities] or everyone)
    stat, check = a_check(fight.game, random)
    places = ["init=first", "init=last", *["init=10"] * (turns.has_totals and not turns.by_side)]
    return line.format(
        who=random.choice(everyone).handle,
        other=random.choice(everyone).handle,
        group=random.choice(["party", "foes"]),
        user=user.handle,
        ability=quote(random.choice([it.name for it in user.abilities] or ["blast"])),
        stat=stat,
        check=check,
        when=random.choice(["+3h", "+20h"] if turns.has_clock else ["+1", "+1", "+2"]),
        place="every=7h" if turns.has_clock else random.choice(places),
    )


def random_command(fight, verb, random):
    scene = Scene(fight.game, fight.state, quiet=True)
    words = [verb.name]
    for word in verb.words:
        if word.optional and random.random() < 0.3:
            break
        if isinstance(word.kind, CommandText):
            words.append(
                random_command(fight, fight.game.verbs_by_name[random.choice(["attack", "damage"])], random)
            )
        elif word.key == "step":
            words.append(str(max(1, fight.state.step - random.randrange(6))))
        else:
            text = _value(word.kind, scene, random)
            words.append(f'"{text}"' if word.quoted else text if word.rest else quote(text))
    if verb.words and verb.words[-1].rest:
        return " ".join(words)
    needs_a_key = verb.name in ("set", "option", "weapon")
    keys = random.sample(
        verb.keys, min(len(verb.keys), random.choice([1, 2] if needs_a_key else [0, 0, 1, 2]))
    )
    keys = [key for key in verb.keys if key in keys or (key.key == "by" and not fight.state.queue.turn)]
    fields = {field.key: field.kind for field in fight.game.fields} if verb.name in ("add", "set") else {}
    words += [f"{key.key}={quote(_value(fields.get(key.key, key.kind), scene, random))}" for key in keys]
    words += ["x2" if flag.key == "xN" else flag.key for flag in verb.flags if random.random() < 0.15]
    words += [
        f"{name}={random.choice(['=', ''])}{random.randint(1, 12)}"
        for name in verb.rolls
        if random.random() < 0.1
    ]
    return " ".join(words)


def _tactic(fight, random):
    scene = Scene(fight.game, fight.state, quiet=True)
    acting = scene[scene.queue.turn] if scene.queue.turn else None
    enemies = [who for who in scene.everyone if acting and who.up and who.side != acting.side]
    return enemies and acting.up and not acting.hazard and fight.game.tactic(acting, random.choice(enemies))


def _value(kind, scene, random):
    choices = list(kind.choices(scene))
    match kind:
        case value_types.Who() if kind.several and random.random() < 0.2:
            return random.choice(["party", "foes", "*"])
        case value_types.Either():
            return _value(random.choice(kind.kinds), scene, random)
        case value_types.ListOf():
            return ",".join(
                _value(kind.kind, scene, random) for _part in range(kind.length or random.randint(1, 3))
            )
        case _ if choices:
            return random.choice(choices)
        case value_types.Number():
            return str(max(kind.least, min(kind.most, random.choice([-2, 0, 1, 1, 2, 2, 3, 4, 6, 9, 15]))))
        case value_types.DiceText():
            return random.choice(["3", "7", "1d6", "2d6!+1", "4d6kh3"])
        case Duration():
            return random.choice(["45m", "4h45", "20h"])
        case value_types.Name():
            return random.choice([*NAMES, *scene.rules.book.get("creatures", ())])
    return random.choice(["2", "the rope", "flame"])
