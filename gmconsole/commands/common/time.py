"""Commands that wait for their round, and reminders."""

import re
from typing import cast

from gmconsole.commands.act import Act
from gmconsole.commands.common import newcomers
from gmconsole.commands.parsing.parser import parse
from gmconsole.commands.parsing.vocabulary import Grammar
from gmconsole.commands.verb import BY, Command, CommandText, Param, Verb
from gmconsole.engine import entries, schedule
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.duration import Duration
from gmconsole.engine.schema.value_types import Kind, Number, Text
from gmconsole.engine.views import hours
from gmconsole.i18n import N_, Refusal, _, ngettext
from gmconsole.model.events import Reminded
from gmconsole.model.limits import MAX_COMBATANTS, MAX_SCHEDULED
from gmconsole.model.state import Scheduled

_LAST_ROUND = 9999
_PASSING_TIME = ("start", "next", "turn", "delay", "wait")


class _Time(Kind):
    """A round or, with a clock, the time since the start. It reads as that number, and 1 if it counts from now."""

    hint = "ROUND"

    def read(self, text: str, scene: Scene) -> tuple[int, int]:
        has_clock = scene.rules.turns.has_clock
        if not has_clock and not text.lstrip("+-").isdecimal():
            message = N_("“{text}” is no round: type at 3 COMMAND, or at +2 COMMAND to count from now.")
            raise Refusal(_(message, text=text[:40]))
        kind = Duration() if has_clock else Number(0, _LAST_ROUND)
        return kind.read(text.removeprefix("+"), scene), int(text.startswith("+"))

    def choices(self, scene: Scene) -> list[str]:
        if scene.rules.turns.has_clock:
            return ["+1h", "+6h", "+24h"]
        return [str(schedule.present(scene) + ahead) for ahead in (1, 2, 3)]


class _Place(Number):
    """A place in the schedule, counted from 1."""

    def choices(self, scene: Scene) -> list[str]:
        return [str(place) for place, _it in enumerate(scene.state.scheduled, 1)]

    def label_of(self, choice: str, scene: Scene) -> str:
        return scene.state.scheduled[int(choice) - 1].command


def at(act: Act) -> None:
    scene, line = act.scene, act.word("command")
    time = _time_of(act.command, scene, schedule.present(scene), is_under_way=scene.running)
    command = _checked_command(act, line, time)
    # Who belongs to a side or matches a pattern is settled only when the command runs.
    named = {
        text: handles
        for text, handles in scene.resolver.named.items()
        if not any(map(scene.resolver.is_group, text.split(",")))
    }
    if scene.rules.turns.has_clock:
        schedule.add(scene, Scheduled(line, clock=time, named=named))
        act.log.confide("Scheduled for {time} after the start: {command}", time=hours(time), command=line)
    else:
        schedule.add(scene, Scheduled(line, round=time, named=named))
        act.log.confide("Scheduled for round {n}: {command}", n=time, command=line)
        if _needs_a_turn(Act(scene, command)):
            act.log.explain("nobody has the turn then: for someone to act in it, give by=WHO and force")


def _needs_a_turn(act: Act) -> bool:
    """A hazard may act between turns, and so may those who attack as a group."""
    if BY not in act.command.verb.keys and act.command.verb.name != "attack":
        return False
    actors = act.several("by")
    return not actors or not (actors[0].hazard or actors[1:] or "force" in act)


def _time_of(command: Command, scene: Scene, now: int, is_under_way: bool) -> int:
    """The round or the minute that an `at` names, which must still be to come."""
    number, from_now = cast("tuple[int, int]", command.values["time"])
    time = now + number if from_now else number
    if scene.rules.turns.has_clock:
        if is_under_way and time <= now:
            message = N_("The clock stands at {now} by then: give a later time, or count from it, as in +2h.")
            raise Refusal(_(message, now=hours(now)))
    elif time <= now:
        raise Refusal(
            _("It is too late for round {n}: give round {first} or a later one.", n=time, first=now + 1)
        )
    return time


def _checked_command(act: Act, line: str, time: int) -> Command:
    """Read the command now, and any that it schedules in turn. Each of those is shorter and later, so they end."""
    scene = act.scene
    while (command := parse(cast(Grammar, scene.rules), line, scene)).verb.run is at:
        line, time = str(command.values["command"]), _time_of(command, scene, time, is_under_way=True)
    verb = command.verb
    if verb.run is None or verb.question or verb.name in _PASSING_TIME:
        raise Refusal(_("{verb} cannot be scheduled: schedule a remind instead.", verb=verb.name))
    if verb.name == "add":
        # The name is looked up now as well, so that a slip in it shows at once.
        adding = Act(scene, command, act.entry_source)
        if adding["copies"] > MAX_COMBATANTS:
            entries.check_room(scene, adding["copies"])
        act.bring(lambda: [entry for entry, _name in newcomers.identify(adding).entries])
    return command


def remind(act: Act) -> None:
    text = act.word("text")
    act.scene.record(Reminded(text[1:-1] if re.fullmatch(r'"[^"]+"', text) else text))


def cancel(act: Act) -> None:
    waiting = len(act.scene.state.scheduled)
    if not waiting:
        raise Refusal(_("Nothing is scheduled: schedule a command with at."))
    if act["place"] > waiting:
        raise Refusal(
            ngettext(
                "Only {n} command is scheduled: give its number in the queue.",
                "Only {n} commands are scheduled: give one of their numbers in the queue.",
                waiting,
            )
        )
    schedule.cancel(act.scene, act["place"] - 1)


VERBS = (
    Verb(
        "at",
        N_("Run a command as a later round begins; +2 counts from now"),
        at,
        (Param("time", _Time()), Param("command", CommandText(), rest=True)),
        example="at 3 enter Guard*",
    ),
    Verb(
        "remind",
        N_("Raise a banner that stays until it is dismissed; schedule it with at"),
        remind,
        (Param("text", Text(), rest=True),),
        example="remind the bridge falls",
    ),
    Verb(
        "cancel",
        N_("Drop a scheduled command, by its number in the queue"),
        cancel,
        (Param("place", _Place(1, MAX_SCHEDULED)),),
        example="cancel 1",
    ),
)
