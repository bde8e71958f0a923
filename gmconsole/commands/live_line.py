"""The live line: what Enter will do. It never gives away a face, nor anything that follows from one."""

from collections.abc import Iterator

from gmconsole.commands.decide import Decision
from gmconsole.commands.parsing.vocabulary import Vocabulary
from gmconsole.dice import Typed
from gmconsole.display.log import lines_of
from gmconsole.display.mob_lines import merged_for_mobs
from gmconsole.display.step_log import one_line
from gmconsole.engine.names import in_runs
from gmconsole.engine.schema.value_types import Who
from gmconsole.i18n import _, translate
from gmconsole.model.events import Event, Rolled, Told
from gmconsole.model.history import History
from gmconsole.model.state import SIDES, State
from gmconsole.model.step import Step

_MOST_LINES = 4


def describe(decision: Decision, after: State) -> str:
    before, events = decision.before, decision.step.events
    first = next((place for place, event in enumerate(events) if isinstance(event, Rolled)), len(events))
    told: tuple[Event, ...] = events[:first]
    parts = [line.text.strip() for line in merged_for_mobs(lines_of(told, after), after)]
    if len(parts) > _MOST_LINES:
        parts[_MOST_LINES - 1 :] = ["…", parts[-1]]
    parts[:0] = _whom_it_takes(decision, " ".join(parts))
    if _is_by_a_whole_mob(decision):
        parts.insert(0, _("The whole mob attacks"))
    says_so = any(isinstance(event, Told) and "default sheet" in event.text for event in told)
    if decision.command.verb.name == "add" and not (decision.step.brought or says_so):
        parts.append(_("with the default sheet"))
    side = decision.command.values.get("side")
    if side and side not in SIDES and all(who.side != side for who in before.combatants.values()):
        parts.append(_("a new side"))
    if first < len(events) and isinstance(roll := events[first], Rolled):
        parts.append(_first_roll(decision, roll))
    parts += [_understood(name, typed, decision) for name, typed in decision.command.typed.items()]
    return " · ".join(parts)


def describe_return(step: Step, history: History) -> str:
    """What an undo or a redo will do."""
    if step.kind == "undo" and (subject := history.to_undo):
        return _("Undo step {step}: {command}", step=subject.number, command=one_line(subject))
    subject = history.to_redo or step
    return _("Redo step {step}: {command}", step=subject.number, command=one_line(subject))


def _whom_it_takes(decision: Decision, told: str) -> Iterator[str]:
    """Everyone in each group that the command names, and anyone else whom the line would not yet mention."""
    command, before = decision.command, decision.before
    for param in (*command.verb.words, *command.verb.keys):
        value = command.values.get(param.key)
        if not (isinstance(param.kind, Who) and isinstance(value, tuple)):
            continue
        typed = command.spelling.get(param.key) or command.texts.get(param.key, "")
        names = [before.names[handle] for it in value if (handle := str(it)[1:]) in before.names]
        if any(map(decision.scene.resolver.is_group, typed.split(","))) and typed not in names:
            yield f"{typed} = {in_runs(names)}"
        elif not all(name in told for name in names):
            yield in_runs(names)


def _is_by_a_whole_mob(decision: Decision) -> bool:
    command, before = decision.command, decision.before
    acting = before.combatants.get(before.queue.turn or "")
    is_mobs_attack = command.verb.name == "attack" and "by" not in command.values and acting and acting.mob
    return bool(is_mobs_attack) and isinstance(command.values.get("target"), tuple)


def _first_roll(decision: Decision, roll: Rolled) -> str:
    call = decision.scene.rolls[roll.name].call
    if call.is_initiative:
        return _("initiative is rolled")
    dice = call.formula()
    if answer := decision.scene.opposed.get(roll.name):
        return _(
            "{dice} against {defence} {other}",
            dice=dice,
            defence=translate(answer.label),
            other=answer.formula(),
        )
    if roll.vs and roll.under:
        return _("{dice} needs {n} or less", dice=dice, n=sum(roll.vs.values()))
    if roll.vs:
        return _("{dice} against {n}", dice=dice, n=sum(roll.vs.values()))
    return f"{translate(call.label)} {dice}"


def _understood(name: str, typed: Typed, decision: Decision) -> str:
    key = name.split(":", 1)[-1]
    if ":" in name:
        key = decision.scene.state.names.get(key, key)
    else:
        key = Vocabulary(decision.command.verb).key_on_screen(key)
    if typed.finished:
        return _("{roll}: finished total {n}", roll=key, n=typed.numbers[0])
    if len(typed.numbers) == 1:
        return _("{roll}: the dice show {n}", roll=key, n=typed.numbers[0])
    return _("{roll}: faces {faces}", roll=key, faces=" ".join(map(str, typed.numbers)))
