"""Commands that wait for a round, or for a minute of the clock."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from gmconsole.dice import BadDice
from gmconsole.engine.scene import Scene
from gmconsole.i18n import Refusal, _
from gmconsole.model.events import CommandScheduled, CommandUnscheduled, Reminded
from gmconsole.model.limits import MAX_SCHEDULED
from gmconsole.model.state import Scheduled


def time_of(scheduled: Scheduled) -> int:
    """Its round or, in a game with a clock, its minute."""
    return scheduled.round or scheduled.clock or 0


def present(scene: Scene) -> int:
    """The round under way or, in a game with a clock, the minute. It is 0 until the fight starts."""
    if not scene.running:
        return 0
    return (scene.queue.clock or 0) if scene.rules.turns.has_clock else scene.queue.round


def add(scene: Scene, scheduled: Scheduled) -> None:
    """Commands of the same time run in the order in which they were typed."""
    waiting = scene.state.scheduled
    if len(waiting) >= MAX_SCHEDULED:
        raise Refusal(
            _("A fight holds {most} scheduled commands at most: cancel some first.", most=MAX_SCHEDULED)
        )
    scene.record(CommandScheduled(sum(time_of(it) <= time_of(scheduled) for it in waiting), scheduled))


def cancel(scene: Scene, place: int) -> None:
    scene.log.confide("No longer scheduled: {command}", command=scene.state.scheduled[place].command)
    scene.record(CommandUnscheduled(place))


def next_time(scene: Scene) -> int | None:
    """When the first scheduled command runs, if there is one and this scene can run it."""
    waiting = scene.state.scheduled
    return time_of(waiting[0]) if waiting and scene.run_command else None


def run_due(scene: Scene) -> None:
    """Run each command whose time has come. One that is refused becomes a reminder."""
    run = scene.run_command
    while run and scene.running and (time := next_time(scene)) is not None and time <= present(scene):
        scheduled = scene.state.scheduled[0]
        scene.record(CommandUnscheduled(0))
        with between_turns(scene):
            _run(scene, scheduled, run)


@contextmanager
def between_turns(scene: Scene) -> Iterator[None]:
    """While time moves on, nothing that happens may pass the turn as well."""
    was, scene.between_turns = scene.between_turns, True
    try:
        yield
    finally:
        scene.between_turns = was


def _run(scene: Scene, scheduled: Scheduled, run: Callable[[str, Mapping[str, str]], None]) -> None:
    forced = scene.forced
    try:
        with scene.all_or_nothing():
            if not scheduled.command.startswith("remind "):  # A reminder has its own line.
                scene.log.confide("As scheduled: {command}", command=scheduled.command)
            run(scheduled.command, scheduled.named)
    except Refusal as refusal:
        if isinstance(refusal, BadDice) and "=" not in scheduled.command:
            raise  # The dice were typed just now, so the GM can correct them.
        reason = _("“{command}” could not run: {reason}", command=scheduled.command, reason=refusal)
        scene.record(Reminded(reason))
    finally:
        scene.forced = forced
