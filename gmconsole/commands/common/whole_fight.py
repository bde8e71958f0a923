"""Verbs about the fight as a whole: notes, house rules, and going back."""

import re

from gmconsole.commands.act import Act
from gmconsole.commands.common.rolls import ROLL
from gmconsole.commands.parsing.slots import Incomplete
from gmconsole.commands.verb import CommandText, Param, Verb
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.schema.value_types import Number, Text, Who
from gmconsole.i18n import N_, Refusal, _, ngettext
from gmconsole.model.events import FightChanged, NoteChanged, Noted


class _StepNumber(Number):
    hint = "STEP"


def note(act: Act) -> None:
    if "edit" in act and "remove" in act:
        raise Refusal(_("{one} and {other} rule each other out: keep one.", one="edit=", other="remove="))
    if "remove" in act and "text" in act:
        raise Refusal(
            _(
                "“{word}” is left over: type {usage}.",
                word=act.word("text")[:40],
                usage="note of=WHO remove=N",
            )
        )
    if "remove" not in act and "text" not in act:
        raise Incomplete(_("{what} is missing: type {usage}.", what=_("TEXT"), usage="note [of=WHO] TEXT"))
    if number := act["edit"] or act["remove"]:
        _change_note(act, number)
    else:
        act.scene.record(Noted(act.word("text"), act.who("of").handle if "of" in act else ""))


def _change_note(act: Act, number: int) -> None:
    if "of" not in act:
        raise Refusal(_("Say whose note it is with of=WHO. To change a note in the log, use amend."))
    who = act.who("of")
    # An earlier line of the same step may have changed them.
    notes = list(who.before.notes)
    for event in act.scene.events:
        if isinstance(event, Noted) and event.who == who.handle:
            notes.append(event.text)
        elif isinstance(event, NoteChanged) and event.who == who.handle:
            notes[event.place : event.place + 1] = filter(None, [event.text])
    if number > len(notes):
        raise Refusal(
            ngettext(
                "{who} has {n} note, so there is no note {number}.",
                "{who} has {n} notes, so there is no note {number}.",
                len(notes),
                who=who,
                number=number,
            )
        )
    if text := act.word("text"):
        act.log.confide("A note on {who} now reads “{text}”", who=who, text=text)
    else:
        act.log.confide("A note on {who} is removed: “{text}”", who=who, text=notes[number - 1])
    act.scene.record(NoteChanged(who.handle, number - 1, text))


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
        ROLL,
        Verb(
            "note",
            N_("Write a note in the log, or on someone's sheet"),
            note,
            (Param("text", Text(), optional=True, rest=True),),
            (
                Param("of", Who(hazard_too=True), N_("whose sheet it goes on; put it before the text")),
                Param("edit", Number(1), N_("the number of the note that the text replaces")),
                Param("remove", Number(1), N_("the number of the note to take off the sheet")),
            ),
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
