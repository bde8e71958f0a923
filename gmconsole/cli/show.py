"""`gmconsole show`: a saved fight as it stands, or as it stood."""

import shutil
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import click
from rich.cells import cell_len

from gmconsole.cli.options import FIGHT, json_option
from gmconsole.cli.output import open_to_read, say, say_json
from gmconsole.display.columns import lined_up
from gmconsole.display.descriptions import ability_state, counter_value, describe_effect, round_or_time
from gmconsole.display.state_display import Display, by_mob
from gmconsole.display.step_log import one_line
from gmconsole.fight import Fight
from gmconsole.i18n import N_, _, translate
from gmconsole.model.state import Combatant, State


@click.command("show", help=N_("Print the state of a saved fight. It never writes."))
@click.argument("file", type=FIGHT)
@click.option("--at", "step", type=int, metavar="STEP", help=N_("As it stood after this step."))
@click.option("--players", is_flag=True, help=N_("Only what the players may see."))
@json_option
def show_command(file: Path, step: int | None, players: bool, as_json: bool) -> None:
    fight = open_to_read(file)
    state = fight.state if step is None else fight.at(step)
    if players:
        _show_players(fight, step, as_json)
    elif as_json:
        say_json(fight.snapshot(step))
    else:
        say("\n\n".join("\n".join(lines) for lines in _paragraphs(fight, state) if lines))


def _show_players(fight: Fight, step: int | None, as_json: bool) -> None:
    from gmconsole.analysis.player_view import output
    from gmconsole.analysis.player_view.view import players_view

    view = players_view(fight.game, fight.history, step)
    if as_json:
        say_json(output.as_json(view))
    else:
        say(output.as_text(view))


def _paragraphs(fight: Fight, state: State) -> Iterator[list[str]]:
    display = fight.display(state)
    yield [" · ".join(filter(None, _heading(state, fight.state.step)))]
    rows = [row for group in by_mob(state) for row in _rows(group, display)]
    yield lined_up(rows, right={4, 6}) or [_("Nobody has joined yet.")]
    yield list(_schedule(state))
    for handle in state.queue.order:
        yield list(_sheet(state.combatants[handle], display))
    if state.step:
        last = fight.history.steps[state.step - 1]
        heading = _("Step {step}: {command}", step=last.number, command=one_line(last))
        yield [heading, *(f"  {line.text}" for line in fight.log(last, state))]


def _heading(state: State, last_step: int) -> list[str]:
    queue = state.queue
    time = round_or_time(queue.round, queue.clock)
    progress = {"setup": [_("not started")], "running": [time], "over": [time, _("over")]}[queue.phase]
    return [state.title, state.rules, *progress, _("step {step} of {last}", step=state.step, last=last_step)]


def _rows(group: Sequence[Combatant], display: Display) -> Iterator[list[str]]:
    """A mob has a row of its own, with its members below it."""
    if mob := group[0].mob:
        up = sum(who.up for who in group)
        yield [
            " ",
            "",
            mob,
            translate(group[0].side),
            _initiative(group[0], display),
            _("mob"),
            f"{up}/{len(group)}",
            "",
        ]
    for who in group:
        flags = [word for word, holds in ((_("hidden"), who.hidden), (_("out"), who.out)) if holds]
        flags += [_("seen as “{alias}”", alias=who.alias)] if who.alias else []
        yield [
            ">" if who.handle == display.state.queue.turn else " ",
            who.handle,
            f"  {who.name}" if mob else who.name,
            _("hazard") if who.hazard else "" if mob else translate(who.side),
            "" if mob else _initiative(who, display),
            "" if who.hazard else translate(who.health),
            "" if who.hazard else who.gauge,
            ", ".join([*flags, *(translate(effect.name) for effect in who.effects)]),
        ]


def _initiative(who: Combatant, display: Display) -> str:
    noted = display.queue_note(who.handle).initiative
    return noted if noted is not None else "" if who.initiative is None else str(who.initiative)


def _schedule(state: State) -> Iterator[str]:
    if state.scheduled:
        yield _("Scheduled")
    for number, it in enumerate(state.scheduled, 1):
        when = round_or_time(it.round, it.clock)
        yield f"  {number}. " + _("{key}: {reason}", key=when, reason=it.command)


def _sheet(who: Combatant, display: Display) -> Iterator[str]:
    yield f"{who.name} ({who.handle})"
    for _group, lines in groupby(display.sheet_in_use(who.handle), key=lambda line: line.group):
        yield from _wrapped([f"{line.label} {line.value}".strip() for line in lines])
    if who.counters:
        yield from _wrapped([f"{counter.name} {counter_value(counter)}" for counter in who.counters])
    for ability in who.abilities:
        name = translate(ability.name)
        name = f"{name} ({limits})" if (limits := ability_state(ability)) else name
        yield _described(name, display.describe_ability(who.handle, ability))
    for effect in who.effects:
        yield _described(translate(effect.name), describe_effect(effect, display.state.names))
    yield from ("  " + _("Note: {text}", text=note) for note in who.notes)


def _described(name: str, description: str) -> str:
    return "  " + (_("{key}: {reason}", key=name, reason=description) if description else name)


def _wrapped(items: list[str]) -> Iterator[str]:
    """Lines that break only between items."""
    width = shutil.get_terminal_size().columns
    line = f"  {items[0]}"
    for item in items[1:]:
        if cell_len(f"{line} · {item}") < width:
            line += f" · {item}"
        else:
            yield line
            line = f"  {item}"
    yield line
