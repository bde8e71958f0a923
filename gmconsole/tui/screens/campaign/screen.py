"""A campaign: its fights in order, and the party as it stands."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import OptionList

from gmconsole.campaign import Campaign, CampaignFight, Forecast
from gmconsole.display.charts import decimal, percent
from gmconsole.fight import Fight
from gmconsole.i18n import N_, Refusal, _
from gmconsole.storage.saves.listing import Card, read_card
from gmconsole.tui.base_app import BaseApp
from gmconsole.tui.rows import Row, joined
from gmconsole.tui.screens.base import BaseScreen
from gmconsole.tui.screens.campaign import carrying
from gmconsole.tui.screens.campaign.dialogs import AddFight, RecapScreen
from gmconsole.tui.screens.campaign.fight_list import FightList
from gmconsole.tui.screens.campaign.party import party_drawing
from gmconsole.tui.screens.opening import is_in_play, open_fight, open_replay
from gmconsole.tui.screens.start.cards import CardPane
from gmconsole.tui.widgets.footer import KeyFooter, hints_without_arrows
from gmconsole.tui.widgets.stock import Page, Text


def carry_party_on(app: BaseApp, fight: Fight) -> None:
    """Go on from a fight: to the next one of its campaign, to the campaign itself, or else to a new fight."""
    with app.saying_refusals():
        campaign = Campaign.holding(fight.path) if fight.path else None
        if campaign is None:
            carrying.carry_into_new_fight(app, fight)
        elif (
            campaign.current and is_in_play(app, campaign.current.path) and fight.state.queue.phase == "over"
        ):
            app.push_screen(carrying.IntoWhichFight(campaign))
        else:
            app.push_screen(CampaignScreen(campaign.path))


class CampaignScreen(BaseScreen[None]):
    CSS_PATH = "campaign.tcss"
    AUTO_FOCUS = "FightList"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (130, "-wide")]  # noqa: RUF012 (Textual declares it)
    HELP = N_(
        "The party lives in the current fight: rest, loot and new levels are ordinary steps there. "
        "Open a prepared fight to add its foes, and its forecast appears beside it."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", N_("open"), id="campaign.open", priority=True),
        Binding("u", "carry_again", N_("carry the party again"), id="campaign.carry_again"),
        Binding("g", "go_on", N_("go on"), id="campaign.go_on"),
        Binding("n,plus", "new", N_("new"), id="campaign.new"),
        Binding("a", "add", N_("add"), id="campaign.add"),
        Binding("c", "copy", N_("copy"), id="campaign.copy"),
        Binding("left,shift+up", "move(-1)", N_("move"), id="campaign.earlier", priority=True),
        Binding("right,shift+down", "move(1)", N_("move"), id="campaign.later", priority=True),
        Binding("r", "recap", N_("recap"), id="campaign.recap"),
        Binding("d,delete", "remove", N_("remove"), id="campaign.remove"),
        Binding("p", "replay", N_("replay"), id="campaign.replay"),
    ]

    outdated: var[list[CampaignFight]] = var(list, bindings=True)
    """The fights whose party came from a fight that has been changed since."""

    @dataclass
    class Checked(Message):
        outdated: list[CampaignFight]

    @dataclass
    class CardRead(Message):
        fight: CampaignFight
        card: Card

    def __init__(self, path: Path) -> None:
        """Raises `Refusal` if the file cannot be read."""
        super().__init__()
        self._campaign = Campaign.open(path)
        self._notice = Text(id="notice")
        self._fights = FightList(classes="pane")
        self._details = Text(id="details")
        self._party = Text()
        self._card = CardPane(classes="pane")
        self._warned_of: CampaignFight | None = None
        """The fight whose removal has been warned of."""

    def compose(self) -> ComposeResult:
        campaign = self._campaign
        title = Text(classes="bar")
        title.show(
            joined([[(campaign.title or campaign.path.parent.name, "title")], [(campaign.rules, "quiet")]])
        )
        party = Page(self._party, classes="pane", id="party")
        party.border_title, self._fights.border_title = Content(_("The party")), Content(_("Fights"))
        yield from (title, self._notice, Container(self._fights, Vertical(self._card, party)), self._details)
        yield KeyFooter(lambda: hints_without_arrows(self))

    def on_mount(self) -> None:
        self._fights.empty_text = _(
            "No fight yet: {new} makes one, and {add} adds one that you have saved. The first is the current one.",
            new=self.app.key_for("campaign.new"),
            add=self.app.key_for("campaign.add"),
        )
        self._reload(self._campaign.current)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        fight, fights = self._fights.current, [it for it in self._fights.items if it]
        is_prepared = fight is not None and fight.role == "prepared"
        return {
            "carry_again": bool(self.outdated),
            "go_on": is_prepared or any(it.role == "current" and it.phase == "over" for it in fights),
            "move": is_prepared and sum(it.role == "prepared" for it in fights) > 1,
            **dict.fromkeys(("copy", "remove", "replay", "recap"), fight is not None),
        }.get(action, True)

    @on(OptionList.OptionSelected)
    def action_open(self) -> None:
        if fight := self._fights.current:
            with self.app.saying_refusals():
                open_fight(self.app, fight.path)
        else:
            self.action_new()

    def action_go_on(self) -> None:
        if (fight := self._fights.current) and fight.role == "prepared":
            with self.app.saying_refusals():
                carrying.carry_party_into(self.app, self._campaign, fight)
        else:
            self.app.push_screen(carrying.IntoWhichFight(self._campaign))

    def action_carry_again(self) -> None:
        app, campaign = self.app, self._campaign
        with app.saying_refusals():
            with carrying.closed_meanwhile(app, [it.path for it in campaign.fights if it.role != "prepared"]):
                campaign.carry_again()
            if self.is_active:
                self._fights.forecasts.clear()
                self._reload(self._fights.current)
            else:  # The console has opened its fight again, in place of this screen.
                app.push_screen(CampaignScreen(campaign.path))
            app.say(_("The party has been carried again."), "good")

    def action_new(self) -> None:
        self.app.push_screen(carrying.title_prompt(), self._add_new)

    def action_add(self) -> None:
        self.app.push_screen(AddFight(self._campaign), self._add_saved)

    def action_copy(self) -> None:
        if fight := self._fights.current:
            with self.app.saying_refusals():
                self._reload(self._campaign.copy(fight))

    def action_move(self, by: int) -> None:
        if fight := self._fights.current:
            with self.app.saying_refusals():
                self._campaign.move(fight, by)
                self._reload(fight)

    def action_remove(self) -> None:
        """A prepared fight is easily added again. The place of any other in the story is not."""
        if (fight := self._fights.current) is None:
            return
        if fight.role != "prepared" and fight != self._warned_of:
            self._warned_of = fight
            warning = _(
                "The party has been in {title}: {key} again takes it out of the campaign.",
                title=fight.title,
                key=self.app.key_for("campaign.remove"),
            )
            self.app.say(warning, "warning")
            return
        with self.app.saying_refusals():
            self._campaign.remove(fight)
            if fight.role == "current":
                self._fights.forecasts.clear()
            self._reload(None)
            key = self.app.key_for("campaign.add")
            self.app.say(_("{title} has left the campaign: {key} adds it again.", title=fight.title, key=key))

    def action_recap(self) -> None:
        self.app.push_screen(RecapScreen(self._campaign))

    def action_replay(self) -> None:
        if fight := self._fights.current:
            with self.app.saying_refusals():
                open_replay(self.app, fight.path)

    def watch_outdated(self, outdated: list[CampaignFight]) -> None:
        self._notice.display = bool(outdated)
        if outdated:
            notice = _(
                "An earlier fight has changed since the party went on to {title}: {key} carries the party again.",
                title=outdated[0].title,
                key=self.app.key_for("campaign.carry_again"),
            )
            self._notice.update(notice)

    def _add_new(self, title: str | None) -> None:
        if title:
            with self.app.saying_refusals():
                self._reload(carrying.add_new_fight(self.app, self._campaign, title))

    def _add_saved(self, path: Path | None) -> None:
        if path:
            with self.app.saying_refusals():
                self._campaign.add(path)
                self._reload(self._campaign.fights[-1])

    def _reload(self, chosen: CampaignFight | None) -> None:
        campaign, fights = self._campaign, self._campaign.fights
        places = (place for place, it in enumerate(fights) if chosen and it.path == chosen.path)
        self._fights.show_fights(campaign, list(fights), next(places, self._fights.highlighted or 0))
        self._party.update(party_drawing(campaign))
        self._describe_fight()
        self._check()

    @work(thread=True, exclusive=True)
    def _check(self) -> None:
        self.post_message(self.Checked(self._campaign.outdated()))

    @on(Checked)
    def _note_outdated(self, checked: Checked) -> None:
        self.outdated = checked.outdated

    @on(OptionList.OptionHighlighted)
    def _describe_fight(self) -> None:
        fight = self._fights.current
        self._details.show(_details_of(fight, self._fights.forecasts.get(fight.path)) if fight else [])
        if fight:
            self._read_card(fight)
        else:
            self._card.show(None, None, "")
        self.refresh_bindings()

    @work(thread=True, exclusive=True, group="card")
    def _read_card(self, fight: CampaignFight) -> None:
        self.post_message(self.CardRead(fight, read_card(fight.path)))

    @on(CardRead)
    def _show_card(self, read: CardRead) -> None:
        if read.fight == self._fights.current:
            self._card.show(Path(read.fight.file), read.card, self._campaign.rules)


def _details_of(fight: CampaignFight, forecast: Forecast | Refusal | None) -> Row:
    if fight.problem:
        return [(fight.problem, "error")]
    if not isinstance(forecast, Forecast):
        is_current = fight.role == "current"
        remark = _("The party is here: open it to play, rest or share out loot.") if is_current else ""
        return [(str(forecast if forecast and fight.phase != "over" else remark), "quiet")]
    drops = ", ".join(f"{name} {percent(chance)}" for name, chance in forecast.drops.items())
    sentence = _(
        "As it is now, the party wins {wins} of the time, in {rounds} rounds on average.",
        wins=percent(forecast.wins),
        rounds=decimal(forecast.rounds),
    )
    return [(sentence, ""), (" " + _("Who drops: {chances}", chances=drops) if drops else "", "quiet")]
