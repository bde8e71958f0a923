"""Verbs about the fight as a whole: loose rolls, notes, house rules, and going back."""

import re

from gmconsole.commands.act import Act
from gmconsole.commands.verb import Param, Verb
from gmconsole.dice import Call
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import DiceText, Kind, Number, Text, Who
from gmconsole.i18n import N_, Refusal, _, fold
from gmconsole.model.events import FightChanged, Noted


class _Label(Text):
    hint = "LABEL"

    def read(self, text: str, scene: Scene) -> str:
        # What looks like more dice is a slip in the dice, and must not pass for a label.
        if re.match(r"[-+*/!0-9]|[dкдw](%|[0-9]|$)|k[hl]([0-9]|$)", fold(text)):
            raise Refusal(_("Cannot read “{text}” as dice: write them like 2d6+3 or 4d6kh3.", text=text[:40]))
        return text


class CommandText(Kind):
    """Another command, inside this one."""

    hint = "COMMAND"


class _StepNumber(Number):
    hint = "STEP"


def roll(act: Act) -> None:
    act.report(act.scene.roll(Call("roll", act.dice("dice"), act.word("label") or N_("roll"))), None)


def note(act: Act) -> None:
    act.scene.record(Noted(act.word("text"), act.who("of").handle if "of" in act else ""))


def title(act: Act) -> None:
    text = act.word("text")
    text = text[1:-1] if re.fullmatch(r'"[^"]+"', text) else text
    act.scene.record(FightChanged(title=text))
    act.log.confide("The fight is called {title}", title=text)


def option(act: Act) -> None:
    chosen = {key: act.word(key) for key in act.command.texts}
    if not chosen:
        raise Refusal(_("Nothing to set: type {usage}.", usage=act.command.verb.usage()))
    act.scene.record(FightChanged(options=chosen))
    for known in act.scene.rules.all_options:
        if known.key in chosen:
            act.log.confide(
                "From here on, {option}={value}", known.rule, option=known.key, value=chosen[known.key]
            )
    for who in act.scene.everyone:
        who.refresh()


def verbs(rules: RuleSet) -> tuple[Verb, ...]:
    text = Param("text", Text(), rest=True)
    command = Param("command", CommandText(), rest=True)
    options = tuple(Param(it.key, it.kind, it.summary) for it in rules.all_options)
    return (
        Verb(
            "roll",
            N_("Roll any dice, into the log"),
            roll,
            (Param("dice", DiceText()), Param("label", _Label(), optional=True)),
            rolls=("roll",),
            letter="r",
            example="roll 2d6+3 morale",
        ),
        Verb(
            "note",
            N_("Write a note in the log, or on someone's sheet"),
            note,
            (text,),
            (Param("of", Who(), N_("whose sheet it goes on; put it before the text")),),
            example="note of=g2 has the key",
        ),
        Verb(
            "odds",
            N_("The exact odds of an attack, a spell, a check or a roll"),
            None,
            (command,),
            question=True,
            example="odds attack g2",
        ),
        Verb(
            "option", N_("Set a house rule, from here on"), option, keys=options, example="option dice=party"
        ),
        Verb("title", N_("Name the fight"), title, (text,), example="title Ambush at the ford"),
        Verb("undo", N_("Take back the last step"), None, letter="u"),
        Verb("redo", N_("Bring back what was undone, with the same dice"), None, letter="y"),
        Verb(
            "amend",
            N_("Replace an earlier step; the later ones are decided again with their dice"),
            None,
            (Param("step", _StepNumber(1, 10**9)), command),
            example="amend 4 attack g2",
        ),
    )
