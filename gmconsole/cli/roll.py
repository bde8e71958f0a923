"""`gmconsole roll`: dice, outside any fight."""

from random import SystemRandom

import click

from gmconsole.cli.options import seed_option
from gmconsole.cli.output import say
from gmconsole.commands.common.rolls import roll_dice
from gmconsole.dice import Seeded, parse_repeated
from gmconsole.display.log import lines_of
from gmconsole.engine.scene import Scene
from gmconsole.i18n import N_
from gmconsole.model.state import State
from gmconsole.rules.absent import AbsentGame


@click.command(
    "roll",
    help=N_("Roll dice, such as 2d6+3 or 4d6kh3."),
    context_settings={"ignore_unknown_options": True},  # As in `2d6 -1`.
)
@click.argument("dice", nargs=-1, required=True, metavar="DICE")
@seed_option
def roll_command(dice: tuple[str, ...], seed: int | None) -> None:
    seed = SystemRandom().getrandbits(48) if seed is None else seed
    scene = Scene(AbsentGame("", {}), State(""), Seeded(f"{seed}/1"))
    times, parsed = parse_repeated(" ".join(dice))
    for _time in range(times):
        roll_dice(scene, parsed, label="")
    for line in lines_of(scene.events, scene.state):
        say(line.text.strip())
