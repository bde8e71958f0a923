"""`gmconsole campaign`: fights in order, and the party that goes through them."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gmconsole.cli.options import FIGHT, GAME, SAVE, json_option
from gmconsole.cli.output import say, say_json, warn
from gmconsole.cli.usage import TranslatedGroup
from gmconsole.i18n import N_, Refusal, _, translate

if TYPE_CHECKING:
    from gmconsole.campaign import Campaign, CampaignFight

_ROLES = {"played": N_("played"), "current": N_("current"), "prepared": N_("prepared")}


@click.group(
    "campaign", cls=TranslatedGroup, help=N_("Keep fights in order, and carry the party through them.")
)
def campaign_command() -> None:
    pass


@campaign_command.command("new", help=N_("Begin a campaign in a new FILE."))
@click.argument("file", type=SAVE)
@click.option("--rules", type=GAME, required=True, help=N_("The game that is played."))
@click.option("--title", default="", metavar="TEXT", help=N_("Its title: the name of the file unless given."))
def new(file: Path, rules: str, title: str) -> None:
    from gmconsole.campaign import Campaign

    campaign = Campaign.new(file, rules, title)
    say(_("The campaign “{title}” is in {file}: add its fights next.", title=campaign.title, file=file))


@campaign_command.command("add", help=N_("Put saved fights at the end. The first is the current one."))
@click.argument("file", type=SAVE)
@click.argument("saves", nargs=-1, required=True, type=FIGHT, metavar="SAVE…")
def add(file: Path, saves: tuple[Path, ...]) -> None:
    say("\n".join(_fight_lines(_open(file).add(*saves))))


@campaign_command.command("next", help=N_("Carry the party into SAVE, or into the first prepared fight."))
@click.argument("file", type=SAVE)
@click.argument("save", required=False)
def next_fight(file: Path, save: str | None) -> None:
    campaign = _open(file)
    log = campaign.next(None if save is None else _path_in(campaign, save))
    current = campaign.current
    say("\n".join([*log, _("The party is now in “{fight}”.", fight=current and current.title)]))


@campaign_command.command("carry", help=N_("Carry the party again, after an earlier fight has changed."))
@click.argument("file", type=SAVE)
def carry(file: Path) -> None:
    say("\n".join(_open(file).carry_again()) or _("Every fight has the party as the one before left it."))


@campaign_command.command("remove", help=N_("Take a fight off the list. Its file stays."))
@click.argument("file", type=SAVE)
@click.argument("save")
def remove(file: Path, save: str) -> None:
    campaign = _open(file)
    if (fight := campaign.find(_path_in(campaign, save))) is None:
        raise Refusal(_("{file} is not in the campaign: see its fights with campaign show.", file=save))
    campaign.remove(fight)
    say(_("“{fight}” is off the list, and its file is untouched.", fight=fight.title))


@campaign_command.command("show", help=N_("Print the fights, and the party as it stands."))
@click.argument("file", type=SAVE)
@json_option
def show(file: Path, as_json: bool) -> None:
    campaign = _open(file)
    outdated = campaign.outdated()
    if as_json:
        say_json({**campaign.snapshot(), "outdated": [fight.file for fight in outdated]})
    else:
        say("\n\n".join("\n".join(lines) for lines in _paragraphs(campaign) if lines))
    for fight in campaign.fights:
        if fight.problem:
            warn(fight.problem)
    for fight in outdated:
        warn(
            _(
                "The fight before “{fight}” has changed since the party left it: "
                "carry the party again with gmconsole campaign carry.",
                fight=fight.title,
            )
        )


def _open(file: Path) -> "Campaign":
    from gmconsole.campaign import Campaign
    from gmconsole.storage.saves.finding import find_campaign

    return Campaign.open(find_campaign(str(file)))


def _path_in(campaign: "Campaign", name: str) -> Path:
    """A path comes first, then the file or title of one of the campaign's fights, then any saved fight."""
    from gmconsole.storage.saves.finding import find_among, find_save

    fights = campaign.fights
    if listed := next((it for it in fights if it.file == name and not os.path.lexists(name)), None):
        return listed.path  # Its file may be missing.
    titled = {fight.path: fight.title for fight in fights}
    return (not os.path.lexists(name) and find_among(name, titled)) or find_save(name, campaign.path.parent)


def _paragraphs(campaign: "Campaign") -> Iterator[list[str]]:
    from gmconsole.display.columns import lined_up

    yield [f"{campaign.title} · {campaign.rules}"]
    yield _fight_lines(campaign.fights) or [_("The campaign has no fights yet: add one.")]
    yield lined_up(
        [
            [
                who.name,
                translate(who.health),
                who.gauge,
                ", ".join(
                    [
                        *(translate(it.name) for it in who.effects),
                        *(f"{it.name} {it.value}" for it in who.counters),
                    ]
                ),
            ]
            for who in campaign.party()
        ],
        right={2},
    )


def _fight_lines(fights: "list[CampaignFight]") -> list[str]:
    from gmconsole.display.columns import lined_up

    phases = {
        "setup": _("not started"),
        "running": _("running"),
        "over": _("over"),
        None: _("cannot be read"),
    }
    rows = [
        [
            ">" if it.role == "current" else " ",
            it.title,
            translate(_ROLES[it.role]),
            phases[it.phase],
            it.file,
        ]
        for it in fights
    ]
    return lined_up(rows)
