"""The commands worth comparing with an attack: each other weapon, ability, spell, flag and target."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from attrs import evolve

from gmconsole.analysis.odds.answers import AttackOdds, Odds
from gmconsole.analysis.odds.question import odds, subject
from gmconsole.commands.common.attack import WITH
from gmconsole.commands.game import Game
from gmconsole.commands.verb import FORCE, Command
from gmconsole.engine import hands
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.scene import Forbidden, Scene
from gmconsole.engine.schema.value_types import DiceText, Item, Who, as_text
from gmconsole.i18n import Refusal, _, fold, quote, translate
from gmconsole.model.state import State


class Choice(NamedTuple):
    label: str
    """How it differs from the command that was asked about."""
    line: str
    odds: Odds | None = None
    """Of a command that needs `force`, these are the odds that it would have with it."""
    refusal: str = ""


def choices(game: Game, state: State, line: str, pause: Callable[[], None] | None = None) -> Iterator[Choice]:
    """The command itself, which may be refused, and then the others as each is counted."""
    asked = odds(game, state, line, pause)
    scene, command = Scene(game, state, quiet=True), subject(game, state, line)
    yield Choice(_("as typed"), _written(command, scene), asked)
    if not isinstance(asked, AttackOdds) or asked.attacker is None:
        return

    def weigh(label: str, other: Command) -> Choice:
        choice = Choice(label, _written(other, scene))
        try:
            return choice._replace(odds=odds(game, state, choice.line, pause))
        except Refusal as refusal:
            overruled = isinstance(refusal, Forbidden) and FORCE.key not in other.flags
            forced = weigh(label, evolve(other, flags=other.flags | {FORCE.key})).odds if overruled else None
            return choice._replace(odds=forced, refusal=str(refusal))

    attacker = scene[asked.attacker.handle]
    abilities = () if asked.group else _abilities(game, command, attacker, asked.target.handle)
    for label, other in (*_weapons(command, attacker), *_spells(command, scene), *abilities):
        if isinstance((choice := weigh(label, other)).odds, AttackOdds):
            yield choice
    for label, attempts in _flags(command):
        weighed = (weigh(label, other) for other in attempts)
        yield from filter(None, [next((choice for choice in weighed if not choice.refusal), None)])
    slot = next((word.key for word in command.verb.words if isinstance(word.kind, Who)), "")
    for enemy in scene.everyone:
        if slot and enemy.up and enemy.side != attacker.side and enemy.handle != asked.target.handle:
            yield weigh(f"→ {enemy.name}", _with(command, slot, f"@{enemy.handle}"))


def _weapons(command: Command, attacker: Fighter) -> Iterator[tuple[str, Command]]:
    if WITH not in command.verb.keys:
        return
    wielded = command.values.get(WITH.key) or hands.in_hand(attacker)
    for weapon in dict.fromkeys((*attacker.words("weapon"), hands.UNARMED)):
        if weapon != wielded:
            other = evolve(command, texts={**command.texts, WITH.key: weapon})
            yield WITH.kind.show(weapon, attacker.scene), other


def _abilities(game: Game, command: Command, attacker: Fighter, target: str) -> Iterator[tuple[str, Command]]:
    """Each other ability of the attacker's, used on the same target."""
    verb = game.verbs_by_name.get("invoke")
    in_use = {as_text(command.values.get(key, "")) for key in ("text", WITH.key)}
    texts = {key: text for key, text in command.texts.items() if key == "by"}
    for ability in attacker.abilities:
        if verb and game.is_usable(ability) and fold(ability.name) not in map(fold, in_use):
            values = {verb.words[0].key: ability.name, verb.words[1].key: f"@{target}"}
            yield translate(ability.name), Command(verb, values, command.flags & {FORCE.key}, texts=texts)


def _spells(command: Command, scene: Scene) -> Iterator[tuple[str, Command]]:
    """Whatever else a word of the command could take from one of the game's tables."""
    for word in command.verb.words:
        if isinstance(word.kind, Item):
            for row_id in word.kind.choices(scene):
                if row_id != command.values.get(word.key):
                    yield word.kind.show(row_id, scene), _with(command, word.key, row_id)


def _flags(command: Command) -> Iterator[tuple[str, list[Command]]]:
    """Each flag taken off or put on. One that rules out another, as two defences do, takes its place."""
    flags = command.flags
    for flag in command.verb.flags:
        if flag is FORCE:
            continue
        if flag.key in flags:
            yield _("without {flag}", flag=flag.key), [evolve(command, flags=flags - {flag.key})]
        else:
            kept = [flags, *(flags - {other} for other in sorted(flags - {FORCE.key}))]
            yield _label(flag.key), [evolve(command, flags=others | {flag.key}) for others in kept]


def _label(flag: str) -> str:
    return flag if translate(flag) == flag else f"{translate(flag)} ({flag})"


def _with(command: Command, key: str, value: str) -> Command:
    return evolve(command, values={**command.values, key: value})


def _written(command: Command, scene: Scene) -> str:
    words = [command.verb.name]
    for word in command.verb.words:
        text = as_text(command.values.get(word.key, ""))
        if text and isinstance(word.kind, Who):
            names = [scene[handle].name for handle in text.split(",")]
            words.append(quote(names[0] if len(names) == 1 else command.spelling[word.key]))
        elif text:
            words.append(text if isinstance(word.kind, DiceText) else quote(text))
    words += [f"{key}={text if key in command.typed else quote(text)}" for key, text in command.texts.items()]
    return " ".join([*words, *(flag.key for flag in command.verb.flags if flag.key in command.flags)])
