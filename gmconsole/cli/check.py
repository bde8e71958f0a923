"""`gmconsole check`: whether a save is sound, and the way out if it is not."""

from pathlib import Path

import click

from gmconsole.cli.options import FIGHT
from gmconsole.cli.output import say, warn
from gmconsole.i18n import N_, Refusal, _, ngettext
from gmconsole.storage.files import free_path
from gmconsole.storage.loading import load_game
from gmconsole.storage.saves import Damaged, Reordered, Saved, read_save, validate_sheets
from gmconsole.storage.saves.fight_files import copy_of


@click.command("check", help=N_("Say whether a save is sound. The status is 1 if it is not."))
@click.argument("file", type=FIGHT)
@click.option("--rescue", is_flag=True, help=N_("Copy the steps before the damage to a new file beside it."))
def check_command(file: Path, rescue: bool) -> None:
    try:
        saved = read_save(file)
    except Damaged as damage:
        saved = damage.saved
        if isinstance(damage, Reordered) and not rescue:
            say(str(damage))
            raise click.exceptions.Exit(1) from None
        say(damage.diagnosis)
    else:
        if not saved.notices:
            _report_sound(file, saved)
            return
        say(saved.notices[0])
        if saved.torn:
            say(_("Opening the fight moves that torn tail to a file beside it."))
        else:
            say(_("Opening the fight moves that text to a file beside it."))
    _offer_rescue(file, saved, rescue)
    raise click.exceptions.Exit(1)


def _report_sound(file: Path, saved: Saved) -> None:
    try:
        game, _problems = load_game(saved.header.rules, saved.history)
    except Refusal as refusal:
        say(_("{file} can be shown and replayed, but not played on. {reason}", file=file, reason=refusal))
    else:
        for warning in validate_sheets(game, saved.history):
            warn(warning)
    say(
        ngettext(
            "{file} is sound: format {format}, game {game}, {n} step.",
            "{file} is sound: format {format}, game {game}, {n} steps.",
            len(saved.history.steps),
            file=file,
            format=saved.format,
            game=saved.header.rules,
        )
    )


def _offer_rescue(file: Path, saved: Saved, rescue: bool) -> None:
    steps = saved.history.steps
    if rescue:
        copy = copy_of(saved.header, steps, free_path(file.with_name(f"{file.stem}-rescued.toml")))
        say(
            ngettext(
                "{n} step is rescued in {file}.", "{n} steps are rescued in {file}.", len(steps), file=copy
            )
        )
    elif steps:
        say(
            ngettext(
                "{n} step before it is whole: add --rescue to get it as a copy.",
                "{n} steps before it are whole: add --rescue to get them as a copy.",
                len(steps),
            )
        )
