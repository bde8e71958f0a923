"""Carrying the party from a fight that is over into the next one."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from gmconsole.campaign import Campaign, CampaignFight
from gmconsole.fight import Fight
from gmconsole.i18n import N_, Refusal, _, quote
from gmconsole.storage.saves.fight_files import new_save_path
from gmconsole.tui.base_app import BaseApp
from gmconsole.tui.screens.base import Dialog, DialogBox
from gmconsole.tui.screens.campaign.fight_list import FightList
from gmconsole.tui.screens.opening import is_in_play, open_fight
from gmconsole.tui.screens.start.game_options import set_options, usual_options
from gmconsole.tui.screens.text_prompt import TextPrompt
from gmconsole.tui.widgets.footer import KeyFooter


class IntoWhichFight(Dialog[None]):
    DEFAULT_CSS = """
    IntoWhichFight DialogBox {
        width: 90;
        padding: 1;
    }
    """
    HELP = N_("The party goes on with its wounds, effects, abilities and counters. Summons stay behind.")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go_on", N_("carry the party there"), id="onward.go_on", priority=True),
    ]

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._fights = FightList()

    def compose(self) -> ComposeResult:
        yield DialogBox(self._fights, title=_("Into which fight?"))
        yield KeyFooter()

    def on_mount(self) -> None:
        self._fights.show_fights(self._campaign, [*self._campaign.prepared, None])

    @on(OptionList.OptionSelected)
    def action_go_on(self) -> None:
        if fight := self._fights.current:
            with self.app.saying_refusals():
                carry_party_into(self.app, self._campaign, fight)
        else:
            self.app.push_screen(title_prompt(), self._go_into_new)

    def _go_into_new(self, title: str | None) -> None:
        if title:
            with self.app.saying_refusals():
                carry_party_into(self.app, self._campaign, add_new_fight(self.app, self._campaign, title))


def title_prompt() -> TextPrompt:
    return TextPrompt(_("A new fight"), placeholder=_("its title"))


def add_new_fight(app: BaseApp, campaign: Campaign, title: str) -> CampaignFight:
    """Add an empty fight, with the options of the current one, or else those that the GM usually plays by."""
    options: Mapping[str, str] = {}
    with suppress(Refusal):
        options = campaign.current_fight().state.options
    added = campaign.add_new(title)
    with Fight.open(added.path) as fight:
        set_options(fight, {**usual_options(fight.game, app.settings), **options})
    return added


def carry_party_into(app: BaseApp, campaign: Campaign, fight: CampaignFight) -> None:
    with closed_meanwhile(app, [fight.path]):
        campaign.next(fight)
    open_fight(app, fight.path)
    app.say(_("The party is here, as it stood."), "good")


@contextmanager
def closed_meanwhile(app: BaseApp, paths: Iterable[Path]) -> Iterator[None]:
    """If the console has one of these saves open, it lets go of it, and then opens it again."""
    path = next((it for it in paths if is_in_play(app, it)), None)
    if path and app.fight:
        app.fight.close()
    try:
        yield
    finally:
        if path:
            app.play(Fight.open(path))


def carry_into_new_fight(app: BaseApp, old: Fight) -> None:
    """Outside a campaign, the party goes on into an empty fight with the same options."""
    if old.path is None:
        raise Refusal(_("This fight is not saved, so its party cannot be carried on."))
    command = f"party {quote(str(old.path.resolve()))}"
    # A fight that is never saved tries it first, so that a refusal leaves no empty save behind.
    if error := Fight.new(old.state.rules).execute(command).error:
        raise Refusal(error)
    title = old.state.title and _("After {title}", title=old.state.title)
    new = Fight.new(old.state.rules, title, path=new_save_path(title, old.state.rules))
    set_options(new, old.state.options)
    outcome = new.execute(command)
    app.play(new)
    app.say(outcome.error or _("A new fight, with the party as it stood. Add its foes."))
