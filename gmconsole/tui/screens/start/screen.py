"""The start screen: resume a fight, begin one, or pick among the saved fights, campaigns and samples."""

import os
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from gmconsole.fight import Fight
from gmconsole.i18n import N_, Refusal, _
from gmconsole.storage import campaigns
from gmconsole.storage.saves import fight_files
from gmconsole.storage.saves.listing import Listed, listing_problem
from gmconsole.tui.rows import Row
from gmconsole.tui.screens.base import BaseScreen
from gmconsole.tui.screens.opening import is_in_play, open_fight, open_replay
from gmconsole.tui.screens.start.banner import Banner
from gmconsole.tui.screens.start.browser import FightBrowser
from gmconsole.tui.screens.start.cards import name_of
from gmconsole.tui.screens.start.fight_lists import (
    CAMPAIGNS,
    DELETED,
    LONGEST_TITLE,
    SAMPLES,
    SAVED,
    FightLists,
)
from gmconsole.tui.widgets.footer import KeyFooter, hints_without_arrows


class StartScreen(BaseScreen[None]):
    CSS_PATH = "start.tcss"
    AUTO_FOCUS = "ItemList"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012 (Textual declares it)
    HELP = N_("Every fight saves itself after each step. A sample opens as a copy, so try anything in it.")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", N_("open"), id="start.open", show=False, priority=True),
        Binding("n,plus", "new", N_("new"), id="start.new", show=False),
        Binding("g", "new_campaign", N_("new campaign"), id="start.new_campaign", show=False),
        Binding("s", "samples", N_("Samples"), id="start.samples", show=False),
        Binding("u,ctrl+z", "undelete", N_("bring back"), id="start.undelete"),
        Binding("p", "replay", N_("replay"), id="start.replay"),
        Binding("r", "rename", N_("rename"), id="start.rename"),
        Binding("c", "copy", N_("copy"), id="start.copy"),
        Binding("d,delete", "delete", N_("delete"), id="start.delete"),
        Binding("q", "app.quit", N_("quit"), id="start.quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._lists = FightLists()
        self._banner = Banner()
        self._browser = FightBrowser(self._lists)
        self._deleted: dict[Path, Path] = {}
        """The fights and campaigns that were deleted here, each with the path that it had."""

    def compose(self) -> ComposeResult:
        yield self._banner
        yield self._browser
        yield KeyFooter(lambda: hints_without_arrows(self))

    def on_mount(self) -> None:
        self._describe_keys()
        self.call_after_refresh(self._read_files)

    def on_key(self) -> None:
        self._lists.note_key()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        chosen, shown = self._browser.chosen is not None, self._browser.list_name
        return {
            **dict.fromkeys(("rename", "delete"), chosen and shown in (SAVED, CAMPAIGNS)),
            "copy": chosen and shown == SAVED,
            "open": not self._browser.is_searching,
            "undelete": bool(self._deleted),
            "replay": chosen and shown != CAMPAIGNS,
            "back": self.app.fight is not None,
        }.get(action, True)

    @on(OptionList.OptionSelected)
    def action_open(self) -> None:
        chosen, shown = self._browser.chosen, self._browser.list_name
        with self.app.saying_refusals():
            if chosen is None:
                (self.action_new_campaign if shown == CAMPAIGNS else self.action_new)()
            elif shown == DELETED:
                self._restore(chosen.path)
            elif shown == CAMPAIGNS or campaigns.is_campaign(chosen.path):
                self._open_campaign(chosen.path)
            else:
                open_fight(self.app, chosen.path)

    def action_new(self) -> None:
        from gmconsole.tui.screens.start.new_fight import NewFight

        self.app.push_screen(NewFight(self._lists.games_played()))

    def action_new_campaign(self) -> None:
        from gmconsole.tui.screens.start.new_fight import NewCampaign

        self.app.push_screen(NewCampaign(self._lists.games_played()), self._open_campaign)

    def action_samples(self) -> None:
        self._browser.show(SAMPLES)

    def action_replay(self) -> None:
        if chosen := self._browser.chosen:
            with self.app.saying_refusals():
                open_replay(self.app, chosen.path)

    def action_rename(self) -> None:
        from gmconsole.tui.screens.text_prompt import TextPrompt

        if chosen := self._browser.chosen:
            if self._browser.list_name == CAMPAIGNS:
                heading, rename = _("Rename the campaign"), self._rename_campaign
            else:
                heading, rename = _("Rename the fight"), self._rename
            prompt = TextPrompt(heading, self._lists.card_now(chosen).title, _("its new title"))
            self.app.push_screen(prompt, partial(rename, chosen))

    def action_copy(self) -> None:
        if chosen := self._browser.chosen:
            with self.app.saying_refusals():
                copy = fight_files.duplicate(chosen.path)
                self._list_again(SAVED, copy, _("Copied, with dice of its own: Enter plays the copy."))

    def action_delete(self) -> None:
        if chosen := self._browser.chosen:
            with self.app.saying_refusals():
                if is_in_play(self.app, chosen.path):
                    raise Refusal(_("This fight is open: open another one before you delete it."))
                title = name_of(chosen.path, self._lists.card(chosen))
                shown = self._browser.list_name
                delete = campaigns.delete_campaign if shown == CAMPAIGNS else fight_files.delete
                self._deleted[delete(chosen.path)] = chosen.path
                key = self.app.key_for("start.undelete")
                self._list_again(
                    shown, None, _("Deleted {title}: {key} brings it back.", title=title, key=key)
                )

    def action_undelete(self) -> None:
        with self.app.saying_refusals():
            self._restore(next(reversed(self._deleted)))

    def _restore(self, path: Path) -> None:
        former = self._deleted.pop(path, None)
        if former and path.suffix == campaigns.DELETED_SUFFIX:
            self._list_again(CAMPAIGNS, campaigns.restore_campaign(path, former))
        else:
            restored = fight_files.restore(path, former.parent if former else None)
            self._list_again(SAVED, restored, _("It is back among the saved fights."))

    def _rename_campaign(self, file: Listed, title: str | None) -> None:
        if title:
            with self.app.saying_refusals():
                campaigns.rename_campaign(file.path, title[:LONGEST_TITLE])
                self._list_again(CAMPAIGNS, file.path)

    def _rename(self, file: Listed, title: str | None) -> None:
        if title is None:
            return
        in_play = self.app.fight if is_in_play(self.app, file.path) else None
        with self.app.saying_refusals():
            with nullcontext(in_play) if in_play else Fight.open(file.path) as fight:
                if error := fight.execute(f"title {title[:LONGEST_TITLE]}").error:
                    raise Refusal(error)
            if not in_play:
                with suppress(OSError):  # Renaming is not playing, so the fight keeps its place in the list.
                    os.utime(file.path, ns=(file.played_ns, file.played_ns))
            self._list_again(SAVED, file.path, "" if in_play else " ".join(fight.notices))

    def _open_campaign(self, path: Path | None) -> None:
        from gmconsole.tui.screens.campaign.screen import CampaignScreen

        if path:
            with self.app.saying_refusals():
                self.app.push_screen(CampaignScreen(path), lambda _result: self._list_again(CAMPAIGNS, path))

    def _list_again(self, name: str, chosen: Path | None, message: str = "") -> None:
        self._lists.list_again()
        self._browser.show(name, chosen)
        self._read_files()
        self.app.say(message, "good")

    @work(exclusive=True)
    async def _read_files(self) -> None:
        lists, show = self._lists, self._browser.redraw
        await lists.read_fights(show, depth=self.size.height)
        await lists.read_campaigns(show)
        if not lists.game_titles:
            problems = await lists.load_games()
            if self.is_active and (
                text := " ".join([listing_problem(), *problems, *self.app.problems]).strip()
            ):
                self.app.say(text, "warning")
                self.app.problems.clear()
        await lists.read_fights(show)
        await lists.prepare_search()

    @on(FightBrowser.Moved)
    def _describe_keys(self) -> None:
        chosen, shown = self._browser.chosen, self._browser.list_name
        first: tuple[str, Row] = ("samples", [(_("Try a sample fight"), "")])
        if chosen:
            card = self._lists.card(chosen)
            sentences = {SAMPLES: _("Play a copy of {title}"), DELETED: _("Bring back {title}")}
            if card is None or card.phase == "running":
                sentences[SAVED] = _("Resume {title}")
            before, _mark, after = sentences.get(shown, _("Open {title}")).partition("{title}")
            first = ("open", [(before, ""), (name_of(chosen.path, card), "strong"), (after, "")])
        self._banner.choices = [
            first,
            ("new", [(_("Begin a new fight"), "")]),
            ("new_campaign", [(_("Begin a new campaign"), "")]),
        ]
        self.refresh_bindings()
